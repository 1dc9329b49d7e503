"""Drives the real window: AT-SPI to find and read, D-Bus for actions, xdotool for keys and mouse.

    tests/gui/headless /usr/bin/python3 tests/gui/test_documents.py [-k NAME]

WORKBENCH names the program, WORKBENCH_SHOTS a folder for screenshots, and WORKBENCH_PATIENCE the
seconds to wait for anything.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import pyatspi
from gi.repository import Gio, GLib

APP_ID = "org.gpssworkbench.Workbench"
APP_PATH = "/" + APP_ID.replace(".", "/")
ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("WORKBENCH", str(ROOT / "build/src/app/gpss-workbench"))
# Seconds. A sanitized build on a busy machine is slow.
PATIENCE = float(os.environ.get("WORKBENCH_PATIENCE", 60))
ACCEPT = {"Open", "Save", "Select", "Відкрити", "Зберегти", "Вибрати"}
# Bytes and blocks: GLib abandons its table of quarks each time it outgrows it.
OUTGROWN_QUARKS = {("16384", "1"), ("49152", "2")}

Node = Any  # an Atspi.Accessible
T = TypeVar("T")


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node:
        if child is not None:
            yield from walk(child)


def without_mnemonic(label: str) -> str:
    """GTK 4.8 calls a button with a mnemonic "_Save Save"."""
    half = len(label) // 2
    doubled = label[:half].replace("_", "", 1) == label[half + 1:]
    return label[half + 1:] if doubled else label.replace("_", "", 1)


def variant(value: str | bool | int | float | GLib.Variant) -> GLib.Variant:
    if isinstance(value, GLib.Variant):
        return value
    return GLib.Variant({str: "s", bool: "b", int: "i", float: "d"}[type(value)], value)


class WindowTest(unittest.TestCase):
    """Each test has a folder and preferences of its own, and ends with a clean exit."""

    def setUp(self) -> None:
        warnings.simplefilter("ignore", DeprecationWarning)  # pyatspi's own
        self.home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.home)
        self.folder = self.home / "models"
        self.folder.mkdir()
        toolkit_settings = Path(os.environ["XDG_CONFIG_HOME"], "gtk-4.0")
        shutil.copytree(toolkit_settings, self.home / "config/gtk-4.0")
        self.bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        self.process: subprocess.Popen[bytes] | None = None
        self.uses_leaky_widgets = False  # GTK 4.8's file chooser and drag and drop
        self.addCleanup(self.stop)

    # The program

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.folder / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def start(self, *arguments: Path | str, language: str = "en", dark: bool = False) -> None:
        self.environment = {
            **os.environ,
            "HOME": str(self.home),
            "XDG_CONFIG_HOME": str(self.home / "config"),
            "XDG_STATE_HOME": str(self.home / "state"),
            "GSETTINGS_BACKEND": "keyfile",
            "G_DEBUG": "fatal-warnings",
            "LANGUAGE": language,
        }
        if dark:
            self.environment["ADW_DEBUG_COLOR_SCHEME"] = "prefer-dark"
        with open(self.home / "stderr", "wb") as log:
            self.process = subprocess.Popen(
                [PROGRAM, *arguments], env=self.environment, cwd=self.folder, stderr=log
            )
        self.wait(lambda: self.actions() and self.x_windows() and self.windows(), "the window")
        self.focus()

    def open_model(self, text: str, name: str = "model.gps", **options: Any) -> Path:
        """Starts the program on that text; the options are those of start()."""
        path = self.write(name, text)
        self.start(path, **options)
        return path

    def stop(self) -> None:
        """Ends the program as logging out does. It leaves main(), so that leaks are reported."""
        if self.process is not None:
            self.process.terminate()
            self.expect_exit()

    def only_the_toolkit_leaks(self, log: str) -> bool:
        """These stacks end inside libraries without frame pointers, so no suppression matches.
        To see a leak's whole stack, set ASAN_OPTIONS=fast_unwind_on_malloc=0."""
        leak = re.search(r"SUMMARY: \w+: (\d+) byte\(s\) leaked in (\d+) ", log)
        return leak is not None and (self.uses_leaky_widgets or leak.groups() in OUTGROWN_QUARKS)

    def expect_exit(self, status: int = 0) -> None:
        assert self.process is not None
        process, self.process = self.process, None
        try:
            process.wait(PATIENCE)
        finally:
            process.kill()
            process.wait()
            log = (self.home / "stderr").read_text(errors="replace")
            sys.stderr.write("" if self.only_the_toolkit_leaks(log) else log)
        if not self.only_the_toolkit_leaks(log):
            self.assertEqual(process.returncode, status, "the program's exit status")
        self.wait(lambda: not self.actions(), "the bus to let the program go")

    def wait(self, condition: Callable[[], T], what: str = "a condition") -> T:
        """Polls until the condition gives something true, and returns that."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if self.process is not None and self.process.poll() is not None:
                self.fail(f"the program ended with {self.process.returncode}, awaiting {what}")
            try:
                if result := condition():
                    return result
            except (GLib.Error, IndexError):
                pass  # a widget went away while it was being read
            time.sleep(0.03)
        self.screenshot("failure-" + self.id().rpartition(".")[2])
        self.fail(f"gave up waiting for {what}")

    # Actions

    def call(self, method: str, arguments: GLib.Variant | None, window: int) -> Any:
        return self.bus.call_sync(
            APP_ID, f"{APP_PATH}/window/{window}", "org.gtk.Actions", method, arguments, None,
            Gio.DBusCallFlags.NO_AUTO_START, int(PATIENCE * 1000), None,
        ).unpack()

    def actions(self, window: int = 1) -> list[str]:
        try:
            return list(self.call("List", None, window)[0])
        except GLib.Error:
            return []

    def is_enabled(self, action: str, window: int = 1) -> bool:
        return bool(self.call("Describe", GLib.Variant("(s)", (action,)), window)[0][0])

    def state(self, action: str, window: int = 1) -> Any:
        return self.call("Describe", GLib.Variant("(s)", (action,)), window)[0][2][0]

    def activate(self, action: str, *parameter: Any, window: int = 1) -> None:
        """Waits until the window action is enabled, and activates it."""
        self.wait(lambda: self.is_enabled(action, window), f"the action {action}")
        values = [variant(value) for value in parameter]
        self.call("Activate", GLib.Variant("(sava{sv})", (action, values, {})), window)

    # Widgets

    def windows(self) -> list[Node]:
        """The newest first, so that a dialog is searched before its parent."""
        assert self.process is not None
        programs = [node for node in pyatspi.Registry.getDesktop(0) if node is not None]
        ours = [node for node in programs if node.get_process_id() == self.process.pid]
        return [window for node in ours for window in node if window is not None][::-1]

    def matches(
        self, role: str | None, name: str | None, containing: str, within: Node | None
    ) -> Iterator[Node]:
        for top in self.windows() if within is None else [within]:
            for node in walk(top):
                named = name is None or name in (node.name, without_mnemonic(node.name))
                if named and containing in node.name:
                    if role in (None, node.getRoleName()):
                        yield node

    def find_all(
        self, role: str | None = None, name: str | None = None, *, containing: str = "",
        within: Node | None = None,
    ) -> list[Node]:
        """What matches now, without waiting."""
        return list(self.matches(role, name, containing, within))

    def find(
        self, role: str | None = None, name: str | None = None, *, containing: str = "",
        within: Node | None = None,
    ) -> Node:
        """Waits for a widget. Searching `within` a small one is much quicker."""
        def first() -> list[Node]:
            return next(([node] for node in self.matches(role, name, containing, within)), [])

        return self.wait(first, f"{role or 'a widget'} named {name or containing!r}")[0]

    def window(self, title: str) -> Node:
        """Waits for the window, message or dialog with that title or heading."""
        return self.wait(lambda: [top for top in self.windows() if top.name == title], title)[0]

    def answer(self, heading: str, button: str) -> None:
        """Presses a button of a message, and gives the keyboard back to the window."""
        self.press(button, within=self.window(heading))
        self.wait(lambda: heading not in [top.name for top in self.windows()], "the message to go")
        self.xdotool("windowfocus", self.x_window)

    def labels(self, within: Node | None = None) -> list[str]:
        return [node.name for node in self.find_all("label", within=within)]

    def press(self, name: str, role: str = "push button", within: Node | None = None) -> None:
        self.find(role, name, within=within).queryAction().doAction(0)

    def editor(self) -> Node:
        return self.find("text", "Model text")

    def text(self, node: Node | None = None) -> str:
        text = (self.editor() if node is None else node).queryText()
        return str(text.getText(0, text.characterCount))  # an entry does not take -1 for its end

    def set_text(self, text: str, node: Node | None = None) -> None:
        """As an edit, which setTextContents() is not: it would clear the modified flag."""
        node = self.editor() if node is None else node
        node.queryEditableText().deleteText(0, node.queryText().characterCount)
        node.queryEditableText().insertText(0, text, len(text.encode()))

    def dump(self) -> None:
        """Prints every named widget, for writing tests."""
        for node in self.find_all():
            if node.name:
                print(f"{node.getRoleName()}: {node.name}")

    # Keyboard, mouse and screen

    def xdotool(self, *arguments: object) -> str:
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout

    def x_windows(self, title: str = ".") -> list[str]:
        assert self.process is not None
        return self.xdotool(
            "search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name", title
        ).split()

    def focus(self, title: str = ".") -> None:
        """Gives the keyboard to the window whose title matches; there is no window manager."""
        self.x_window = self.wait(lambda: self.x_windows(title), f"a window titled {title}")[0]
        self.xdotool("windowfocus", "--sync", self.x_window)

    def key(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def type(self, text: str) -> None:
        self.xdotool("type", "--delay", 12 if text.isascii() else 60, "--", text)

    def point_at(self, node: Node, x: float = 0.5, y: float = 0.5) -> None:
        """Moves the mouse to that fraction of a widget in the window that has the focus."""
        box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        place = int(box.x + box.width * x), int(box.y + box.height * y)
        self.xdotool("mousemove", "--window", self.x_window, *place)

    def click(self, node: Node, x: float = 0.5, y: float = 0.5, button: int = 1) -> None:
        self.point_at(node, x, y)
        self.xdotool("click", button)

    def top_of(self, node: Node) -> int:
        return int(node.queryComponent().getExtents(pyatspi.WINDOW_COORDS).y)

    def is_file_chooser(self, window: Node) -> bool:
        return any(node.name == "GtkFileChooserWidget" for node in islice(walk(window), 30))

    def choose_file(self, path: Path) -> None:
        """Answers the file chooser that is opening, whether it opens or saves."""
        self.uses_leaky_widgets = True
        chooser = self.wait(lambda: [*filter(self.is_file_chooser, self.windows())], "a chooser")[0]
        window = self.wait(lambda: self.x_windows(f"^{chooser.name}$"))[0]
        self.xdotool("windowfocus", "--sync", window)
        self.key("ctrl+l")

        def focused_entries() -> list[Node]:
            entries = self.find_all("text", within=chooser)
            return [node for node in entries if node.getState().contains(pyatspi.STATE_FOCUSED)]

        self.wait(focused_entries, "the name")[0].queryEditableText().setTextContents(str(path))
        buttons = self.find_all("push button", within=chooser)
        accept = [button for button in buttons if without_mnemonic(button.name) in ACCEPT][-1]

        def accepted() -> bool:
            if window not in self.x_windows():
                return True
            accept.queryAction().doAction(0)  # it is ignored until the folder has been read
            time.sleep(0.2)
            return False

        self.wait(accepted, "the file chooser to close")
        self.xdotool("windowfocus", self.x_window)

    def screenshot(self, name: str) -> None:
        """Saves the whole screen for people to look at, if WORKBENCH_SHOTS asks for that."""
        if folder := os.environ.get("WORKBENCH_SHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            time.sleep(0.7)  # nothing tells when the last frame is on the screen
            subprocess.run(["import", "-window", "root", f"{folder}/{name}.png"], check=True)
