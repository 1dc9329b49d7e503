"""The longest that each action holds the window, with models of 5,000 blocks.

    tests/gui/headless /usr/bin/python3 tests/bench/large/stalls.py [-k line] [-k network]

It needs tests/gui on PYTHONPATH. A hold is the processor time that the main thread takes between
two looks for input, from the action until the program has come to rest.
"""
import contextlib
import functools
import os
import random
import subprocess
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import models
from gi.repository import GLib
from tables import TablesTest, paste
from widget import Node

BLOCKS = int(os.environ.get("BLOCKS", 5000))
DETAILED_BLOCKS = 250
TARGET_MS = 100
REST_SECONDS = 0.3  # longer than the window waits before it translates or redraws
LEAVING = {"close-window", "quit", "open-export"}


class Stalls(TablesTest):
    def test_line(self) -> None:
        self.go_through(models.line(BLOCKS))

    def test_network(self) -> None:
        self.go_through(models.network(BLOCKS))

    def go_through(self, text: str) -> None:
        self.holds: list[tuple[float, str]] = []
        self.tried = set(LEAVING)
        self.uses_leaky_widgets = True
        model = self.write("large.gps", text)
        self.start()
        self.come_to_rest()
        self.program.take_longest_hold()
        self.act("open-file", model.as_uri())
        for part in self.list_parts():
            part()
        self.act("save")
        self.act("use-encoding", "CP1252")
        self.act("open-example", "01-barber-shop.gps")
        self.act("close-tab")
        self.act("close-tab")
        self.detail_the_scheme()
        print((self.home / "stderr").read_text(), end="")
        print("not tried:", *sorted(set(self.actions()) - self.tried))
        assert self.process is not None
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        print("the most memory:", int(status.partition("VmHWM:")[2].split()[0]) // 1024, "MiB")
        worst, name = max(self.holds)
        over = sum(hold > TARGET_MS for hold, _ in self.holds)
        print(f"the longest of {len(self.holds)}: {worst:.0f} ms, {name}; "
              f"over the target of {TARGET_MS} ms: {over}")

    def list_parts(self) -> list[Callable[[], None]]:
        return [self.edit, self.search, self.run_and_read, self.debug, self.draw,
                self.open_menus, self.study, self.read_data, self.fill_shifts, self.export,
                self.arrange_the_scheme, self.point_at_things, self.change_places,
                self.try_the_rest, self.run_long]

    # Measuring

    def is_working(self) -> bool:
        assert self.process is not None
        try:
            return any(path.read_text().rpartition(")")[2].split()[0] in "RD"
                       for path in Path(f"/proc/{self.process.pid}/task").glob("*/stat"))
        except OSError:
            return True  # a thread has just ended

    def come_to_rest(self, most_seconds: float = 300) -> None:
        began = rests_since = time.monotonic()
        while (now := time.monotonic()) < min(rests_since + REST_SECONDS, began + most_seconds):
            rests_since = now if self.is_working() else rests_since
            time.sleep(0.02)

    def step(self, name: str, do: Callable[..., Any], *arguments: Any, most: float = 300) -> None:
        do(*arguments)
        self.come_to_rest(most)
        hold = 1000 * self.program.take_longest_hold()
        self.holds.append((hold, name))
        print(f"{hold:7.0f} ms {'!' if hold > TARGET_MS else ' '} {name}", flush=True)

    def act(self, action: str, *parameter: Any, most: float = 300) -> None:
        self.tried.add(action)
        name = " ".join([action, *(str(x).rpartition("/")[2] for x in parameter)])
        self.step(name, self.activate, action, *parameter, most=most)

    def undo_and_redo(self, what: str) -> None:
        self.activate("go-to-editor")
        self.step(f"undo {what}", self.key, "ctrl+z")
        self.step(f"redo {what}", self.key, "ctrl+shift+z")
        self.step(f"undo {what} again", self.key, "ctrl+z")

    def put_caret(self, at: str) -> None:
        self.activate("go-to-editor")
        self.editor().caret = self.text().index(at) + 1

    def dismiss(self) -> None:
        for window in self.windows()[:-1]:
            window.press()
        self.wait(lambda: len(self.windows()) == 1, "the dialogs to close")
        self.xdotool("windowfocus", self.x_window)
        self.key("Escape")

    def save_with(self, action: str, name: str) -> None:
        self.act(action)
        self.step(f"write {name}", self.choose_file, self.folder / name)
        self.wait((self.folder / name).exists, name)

    # The actions

    def edit(self) -> None:
        self.step("go to the middle", self.put_caret, f"Fa{BLOCKS // 10}")
        self.step("type", self.type, "x")
        self.step("complete", self.key, "BackSpace", "ctrl+space")
        self.step("go to the end", self.key, "Escape", "ctrl+End")
        for action in "align-columns", "toggle-comment":
            self.key("ctrl+a")
            self.act(action)
            self.undo_and_redo(action)
        self.step("cut all", self.key, "ctrl+a", "ctrl+x")
        self.step("paste all", self.key, "ctrl+v")
        self.put_caret("Pace")
        for action in "find-uses", "outline":
            self.act(action)
            self.step(f"type in {action}", self.type, "a")
            self.dismiss()
        self.act("rename")
        self.step("type a name", self.set_text, "Tempo", self.find("text", "New name"))
        self.step("rename in each station", self.answer, "Rename", "Rename")
        self.undo_and_redo("rename")

    def search(self) -> None:
        self.act("replace")
        self.step("search", self.type, "Fa")
        self.act("find-next")
        self.act("find-previous")
        for word in "Desk", "?":
            self.set_text(word, self.find("text", "Replace with"))
            self.step(f"replace all with {word}", self.press, "Replace All")
            self.act("show-panel", "problems")
            self.undo_and_redo("replace all")
        self.press("Close Search")

    def run_and_read(self) -> None:
        self.act("run")
        for panel in "journal", "charts", "report":
            self.act("show-panel", panel)
        self.act("copy-report")
        self.act("restart")
        self.act("run")
        for page in "text", "history", "tables":
            self.act("report-page", page)
        self.save_with("save-report", "report.txt")
        self.act("live")
        self.step("move a slider", setattr, self.find("slider", "Pace"), "value", 4)
        self.act("live")
        self.act("plot", "FR$Fa1")
        self.act("copy-chart")
        self.save_with("export-chart", "chart.png")

    def debug(self) -> None:
        self.act("show-panel", "debug")
        self.put_caret("RELEASE Fa1\n")
        self.act("toggle-breakpoint")
        self.act("restart")
        for page in "chains", "xact", "waits", "watches", "breakpoints", "events":
            self.act("debug-page", page)
            self.act("step-event")
        self.act("step-event-back")
        self.act("follow", GLib.Variant("x", 1))
        self.act("seek", GLib.Variant("x", 1))
        self.act("send", "SHOW AC1")
        self.act("edit-breakpoint", GLib.Variant("(ayi)", (b"\0", 4)))
        self.dismiss()
        self.act("speed", 0.0)
        self.act("clear-breakpoints")
        self.act("show-panel", "watch", most=5)
        self.act("run", most=5)
        self.act("present", most=5)
        self.step("leave the presentation", self.dismiss, most=5)

    def draw(self) -> None:
        self.act("show-panel", "diagram")
        for view, block in ("q-scheme", "GENERATE"), ("blocks", "SEIZE Fa2"):
            self.act("diagram-view", view)
            self.act("run")
            self.step(f"select in {view}", self.put_caret, block)
            for action in "fit", "zoom-in", "actual-size", "delete", "undo":
                self.act(f"diagram-{action}")
            self.step(f"type beside {view}", self.key, "End", "space")
            self.act("copy-diagram")
            self.save_with("export-diagram", f"{view}.pdf")
        for action in "move-down", "undo", "fold", "fit", "actual-size", "fold":
            self.act(f"diagram-{action}")
        self.act("diagram-add-part", 2)
        self.dismiss()

    def study(self) -> None:
        self.act("show-panel", "study")
        self.act("study-add-input", "Pace")
        self.act("study-run")
        self.act("study-duplicate")
        self.panel = self.find_panel("Study panel")
        self.click(self.panel, x=0.005, button=5)
        self.step("scroll to the theory", self.xdotool, "click", "--repeat", 40, "--delay", 20, 5)
        self.step("choose a theory", self.choose, "Theory", "Down")
        self.step("remove a measure", self.press, "Remove Measure 1")
        self.act("study-add-measure", GLib.Variant("(ss)", ("Clock", "AC1")))

    def read_data(self) -> None:
        draw = random.Random(1)
        rows = (f"{draw.gammavariate(3, 2):.3f}" for _ in range(100_000))
        self.act("open-file", self.write("times.csv", "\n".join(["Service", *rows])).as_uri())
        self.offer_to_the_model()
        self.step("put it", self.answer, "Put in the Model", "Put")
        self.undo_and_redo("putting it")
        self.act("overlay-observed", "Service")
        self.dismiss()
        rows = (f"2026-11-{1 + i // 4000:02} {8 + i % 4000 // 400:02}:{i % 400 * 60 // 400:02}"
                for i in range(100_000))
        visits = self.write("visits.csv", "\n".join(["Arrival", *rows]))
        self.act("open-data-file", GLib.Variant.new_bytestring(bytes(visits)))
        self.offer_to_the_model()
        self.dismiss()

    def offer_to_the_model(self) -> None:
        panel = self.find_panel("Data panel")
        self.open_menus_in(panel)
        self.step("press Put in the Model", self.press, "Put in the Model", "push button", panel)

    def fill_shifts(self) -> None:
        """A week by the hour, and then more finely, up to the most that the grid takes."""
        main_window = self.x_window
        for minutes in 60, 20, 15:
            table = "".join(f"{at // 60:02}:{at % 60:02}" +
                            "".join(f"\t{(at // minutes + day) % 2}" for day in range(7)) + "\n"
                            for at in range(0, 1440, minutes))
            subprocess.run(["xclip", "-selection", "clipboard"], input=table, text=True, check=True,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            self.wait(lambda: paste().strip() == table.strip(), "the clipboard")
            self.act("shifts")
            self.step(f"paste shifts of {minutes} minutes", self.press, "Paste a Table")
            self.step("add a row", self.press, "Add a Row")
            self.step("apply them", self.answer, "Shifts", "Apply")
        self.act("shifts")
        self.focus("^Shifts$")
        self.step("go through the shifts", self.key, *["Tab"] * 120)
        self.x_window = main_window
        self.step("close the shifts", self.dismiss)

    def open_menus(self) -> None:
        for panel in "diagram", "report", "charts", "study", "debug":
            self.act("show-panel", panel)
            self.open_menus_in(self.find_panel(f"{panel.title()} panel"))

    def open_menus_in(self, part: Node) -> None:
        """Those in sight. Of its drop-down lists, only the first two."""
        def is_in_sight(node: Node) -> bool:
            return node.showing and 0 <= node.box.y < part.box.y + part.box.height

        buttons = [node for node in self.find_all("push button", within=part)
                   if node.class_name == "GtkMenuButton"]
        lists = [*filter(is_in_sight, self.find_all("combo box", within=part))]
        for node in [*filter(is_in_sight, buttons), *lists[:2]]:
            with contextlib.suppress(GLib.Error):  # it is dimmed
                self.step(f"open {node.name}", self.find("push button", within=node).press)
                self.key("Escape")

    def export(self) -> None:
        main_window = self.x_window
        self.act("export-document")
        self.focus("^Coursework Document$")
        self.open_menus_in(self.window("Coursework Document"))
        self.x_window = main_window
        self.step("press Export", self.press, "Export…")
        self.step("write paper.docx", self.choose_file, self.folder / "paper.docx")
        self.wait((self.folder / "paper.docx").exists, "the document")
        self.dismiss()
        self.act("refresh-export")
        self.dismiss()

    def arrange_the_scheme(self) -> None:
        self.act("show-panel", "diagram")
        self.act("diagram-view", "q-scheme")
        self.step("select the source", self.put_caret, "GENERATE")
        for action in "branch", "edit-element", "hide", "restore":
            self.act(f"diagram-{action}")
            self.dismiss()

    def point_at_things(self) -> None:
        """The actions that name an item, a place or a file."""
        self.act("add-to-document", "table:facilities")
        self.act("copy-placeholder", "table:facilities")
        self.act("toast", GLib.Variant("(sss)", ("A message", "", "")))
        self.act("open-at", GLib.Variant("((ayi)ii)", ((b"\0", BLOCKS // 2), 1, 1)))
        self.act("insert-snippet", "server")
        self.key("Escape")
        self.undo_and_redo("the snippet")
        self.write("rival.gps", self.text())
        self.act("show-panel", "study")
        self.act("study-add-model", "rival.gps")

    def change_places(self) -> None:
        self.act("run")
        for panel in "study", "report":
            self.act("show-panel", panel)
            for action in "two-panels", "two-panels", "new-tab", "close-tab":
                self.act(action)
        self.act("new-window")
        self.step("close the second window", functools.partial(self.activate, window=2),
                  "close-window")
        self.xdotool("windowfocus", self.x_window)

    def detail_the_scheme(self) -> None:
        """Only a smaller model offers the choice."""
        self.act("open-file", self.write("smaller.gps", models.line(DETAILED_BLOCKS)).as_uri())
        self.act("show-panel", "diagram")
        self.act("diagram-view", "q-scheme")
        self.act("diagram-detail")
        self.act("diagram-detail")

    def try_the_rest(self) -> None:
        """Every other action that takes no parameter, as far as its dialog."""
        self.activate("diagram-view", "blocks")
        self.activate("show-panel", "diagram")
        self.put_caret("SEIZE Fa2")
        for action, (_, parameter, state) in sorted(self.call("DescribeAll", None, 1)[0].items()):
            if action in self.tried or parameter or not self.is_enabled(action):
                continue
            if action.startswith("diagram-"):  # only the panel offers them
                self.act("show-panel", "diagram")
            for _ in range(2 if state else 1):
                self.act(action, most=4)  # Watch never rests while it plays
            self.dismiss()

    def run_long(self) -> None:
        """With customers that keep coming, and no START."""
        self.step("replace the text", self.set_text,
                  self.text().replace("100,,,20", "100").replace(" START 20\n", ""))
        self.act("ask-start-count", "run")
        self.set_text("1000000000", self.find("text", "START count"))
        self.step("give the count", self.answer, "How Long Should the Model Run?", "Continue",
                  most=2)
        for panel in "diagram", "report":
            self.act("show-panel", panel, most=2)
        self.act("pause")
        self.act("start-count")
        self.dismiss()
        self.step("add a START", self.set_text, self.text() + " START 1000000000\n")
        self.act("show-panel", "study")
        self.act("study-add-measure", GLib.Variant("(ss)", ("End", "AC1")))  # a new study has none
        self.act("study-run", most=2)
        self.act("study-cancel")


if __name__ == "__main__":
    unittest.main()
