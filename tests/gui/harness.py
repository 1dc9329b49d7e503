"""Drives the real window: widget.py finds and reads, D-Bus activates, xdotool types and clicks.

    tests/gui/headless /usr/bin/python3 tests/gui/test_documents.py [-k NAME]

WORKBENCH names the program, WORKBENCH_SHOTS a folder for screenshots, and WORKBENCH_PATIENCE the
seconds to wait for anything. With WORKBENCH_RETRY set, a test that gives up waiting is tried once
more.
"""
import contextlib
import functools
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from gi.repository import Gio, GLib
from widget import APP_ID, Box, Node, variant

APP_PATH = "/" + APP_ID.replace(".", "/")
ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("WORKBENCH", str(ROOT / "build/src/app/gpss-workbench"))
INSPECTOR = Path(PROGRAM).resolve().parents[2] / "tests/gui/inspector"
# Seconds. A sanitized build on a busy machine is slow.
PATIENCE = float(os.environ.get("WORKBENCH_PATIENCE", 60))
ACCEPT = {"Open", "Save", "Select", "Відкрити", "Зберегти", "Вибрати"}
# Bytes and blocks: GLib abandons its table of quarks each time it outgrows it.
OUTGROWN_QUARKS = {(0, 0), (16384, 1), (32768, 1), (49152, 2)}
# Bytes. GtkSourceView 5.6 loses one each time it draws a line with two marks.
LIST_LINK = 16
LEAK = re.compile(r"^\w+ leak of (\d+) byte\S* in (\d+) .*\n(?: +#.*\n)*", re.MULTILINE)

T = TypeVar("T")


def add_options(variable: str, options: str) -> dict[str, str]:
    return {variable: ":".join(filter(None, [os.environ.get(variable), options]))}


class GaveUp(AssertionError):
    """What a test waited for did not come."""


class WindowTest(unittest.TestCase):
    """Each test has a folder and preferences of its own, and ends with a clean exit."""

    def __init__(self, name: str = "runTest") -> None:
        super().__init__(name)
        if os.environ.get("WORKBENCH_RETRY"):
            setattr(self, name, self.with_retry(getattr(self, name)))

    def with_retry(self, test: Callable[[], None]) -> Callable[[], None]:
        """Keys and clicks go through the display server, and on a busy machine one may arrive
        before its widget. Nothing else is excused: the first try too must end with a clean exit."""
        @functools.wraps(test)
        def tried_twice() -> None:
            try:
                test()
            except GaveUp as failure:
                print(f"Trying {self.id()} again: {failure}", file=sys.stderr)
                self.doCleanups()
                self.setUp()
                test()

        return tried_twice

    def setUp(self) -> None:
        self.assertTrue([*INSPECTOR.glob("*.so")], f"{INSPECTOR} has not been built")
        self.home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.home)
        self.folder = self.home / "models"
        self.folder.mkdir()
        toolkit_settings = Path(os.environ["XDG_CONFIG_HOME"], "gtk-4.0")
        shutil.copytree(toolkit_settings, self.home / "config/gtk-4.0")
        self.bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        self.program = Node(self.bus, PATIENCE)
        self.variables: dict[str, str] = {}  # more of the program's environment
        self.process: subprocess.Popen[bytes] | None = None
        self.uses_leaky_widgets = False  # GTK 4.8's file chooser, drag and drop, and pasting
        self.addCleanup(self.stop)

    # The program

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.folder / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def animate(self) -> None:
        """As on users' desktops. Call it before start()."""
        settings = self.home / "config/gtk-4.0/settings.ini"
        settings.write_text(settings.read_text().replace("animations=0", "animations=1"))

    def start(self, *arguments: Path | str, language: str = "en", dark: bool = False) -> None:
        self.environment = {
            **os.environ,
            "HOME": str(self.home),
            "XDG_CONFIG_HOME": str(self.home / "config"),
            "XDG_STATE_HOME": str(self.home / "state"),
            "GSETTINGS_BACKEND": "keyfile",
            "G_DEBUG": "fatal-warnings",
            "G_SLICE": "always-malloc",
            "GIO_EXTRA_MODULES": str(INSPECTOR),
            "LANGUAGE": language,
            # A sanitizer's error aborts, but a leak leaves the exit status alone.
            **add_options("LSAN_OPTIONS", "exitcode=0:abort_on_error=1"),
            # A fatal warning then shows its stack.
            **add_options("ASAN_OPTIONS", "handle_sigtrap=1"),
            **self.variables,
        }
        if dark:
            self.environment["ADW_DEBUG_COLOR_SCHEME"] = "prefer-dark"
        with open(self.home / "stderr", "wb") as log:
            self.process = subprocess.Popen(
                [PROGRAM, *arguments], env=self.environment, cwd=self.folder, stderr=log
            )
        self.wait(self.windows, "the window")
        if self.environment["GDK_BACKEND"] == "x11":
            self.focus()

    def open_model(self, text: str, name: str = "model.gps", **options: Any) -> Path:
        """Starts the program on that text; the options are those of start()."""
        path = self.write(name, text)
        self.start(path, **options)
        return path

    def stop(self) -> None:
        """Ends the program as logging out does. It leaves main(), so that leaks are reported."""
        if self.process is not None:
            # GTK 4.8 would try to show a pending tooltip over a window that has gone.
            self.xdotool("mousemove", 1365, 767)
            with contextlib.suppress(GLib.Error):
                self.windows()
            self.process.terminate()
            self.expect_exit()

    def is_toolkits(self, leak: re.Match[str]) -> bool:
        """These stacks end inside libraries without frame pointers, so no suppression matches.
        To see a leak's whole stack, set ASAN_OPTIONS=fast_unwind_on_malloc=0."""
        size, count = int(leak[1]), int(leak[2])
        if any(size == quarks + LIST_LINK * (count - tables) for quarks, tables in OUTGROWN_QUARKS):
            return True
        return self.uses_leaky_widgets and " ../src/" not in leak[0]

    def expect_exit(self, status: int = 0) -> None:
        assert self.process is not None
        process, self.process = self.process, None
        try:
            process.wait(PATIENCE)
        finally:
            process.kill()
            process.wait()
            log = (self.home / "stderr").read_text(errors="replace")
            leaks = [leak[0] for leak in LEAK.finditer(log) if not self.is_toolkits(leak)]
            if leaks or process.returncode != status:
                sys.stderr.write(log)
        self.assertEqual(process.returncode, status, "the program's exit status")
        self.assertEqual(len(leaks), 0, "the program's leaks")
        self.assertNotIn("runtime error:", log)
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
        raise GaveUp(f"gave up waiting for {what}")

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
        return self.program.children

    def find_all(
        self, role: str | None = None, name: str | None = None, *, containing: str = "",
        within: Node | None = None,
    ) -> list[Node]:
        """What matches now, without waiting."""
        return (within or self.program).find_all(role, name, containing)

    def find(
        self, role: str | None = None, name: str | None = None, *, containing: str = "",
        within: Node | None = None,
    ) -> Node:
        """Waits for a widget. It may be on a page or a tab that is not on show."""
        return self.wait(lambda: self.find_all(role, name, containing=containing, within=within),
                         f"{role or 'a widget'} named {name or containing!r}")[0]

    def window(self, title: str) -> Node:
        """Waits for the window, message or dialog with that title or heading."""
        return self.wait(lambda: [top for top in self.windows() if top.name == title], title)[0]

    def answer(self, heading: str, button: str) -> None:
        """Presses a button of a message, and gives the keyboard back to the window."""
        self.press(button, within=self.window(heading))
        self.wait(lambda: heading not in [top.name for top in self.windows()], "the message to go")
        self.xdotool("windowfocus", self.x_window)

    def labels(self, within: Node | None = None) -> list[str]:
        return (within or self.program).names("label")

    def press(self, name: str, role: str = "push button", within: Node | None = None) -> None:
        def pressed() -> bool:
            self.find_all(role, name, within=within)[0].press()
            return True

        self.wait(pressed, f"a {role} {name!r} that can be pressed")

    def editor(self) -> Node:
        return self.find("text", "Model text")

    def text(self, node: Node | None = None) -> str:
        return str((node or self.editor()).text)

    def set_text(self, text: str, node: Node | None = None) -> None:
        (node or self.editor()).text = text

    def dump(self) -> None:
        """Prints every widget, for writing tests."""
        for node in self.find_all():
            print(f"{node.role}: {node.name}")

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

    def settled_box(self, node: Node) -> Box:
        """Waits until the widget is showing, and has kept its place for two frames."""
        def settled() -> Box | None:
            box: Box = node.box
            time.sleep(0.04)
            return box if box.width > 0 and box == node.box else None

        box = self.wait(settled, "a widget to show")
        assert box is not None
        return box

    def point_at(self, node: Node, x: float = 0.5, y: float = 0.5) -> None:
        """Moves the mouse to that fraction of a widget in the window that has the focus."""
        box = self.settled_box(node)
        place = int(box.x + box.width * x), int(box.y + box.height * y)
        self.xdotool("mousemove", "--window", self.x_window, *place)

    def click(self, node: Node, x: float = 0.5, y: float = 0.5, button: int = 1) -> None:
        self.point_at(node, x, y)
        self.xdotool("click", button)

    def top_of(self, node: Node) -> int:
        return self.settled_box(node).y

    def is_file_chooser(self, window: Node) -> bool:
        return bool(window.class_name == "GtkFileChooserDialog")

    def choose_file(self, path: Path) -> None:
        """Answers the file chooser that is opening, whether it opens or saves."""
        self.uses_leaky_widgets = True
        chooser = self.wait(lambda: [*filter(self.is_file_chooser, self.windows())], "a chooser")[0]
        title = f"^{chooser.name}$"
        window = self.wait(lambda: self.x_windows(title))[0]
        self.xdotool("windowfocus", "--sync", window)
        self.key("ctrl+l")

        def focused_entries() -> list[Node]:
            entries = self.find_all("text", within=chooser)
            return [node for node in entries if node.focused]

        self.wait(focused_entries, "the name")[0].text = str(path)
        buttons = self.find_all("push button", within=chooser)
        accept = [button for button in buttons if button.name in ACCEPT][-1]

        def has_gone() -> bool:
            return window not in self.xdotool("search", "--onlyvisible", "--name", title).split()

        # A press is ignored until the folder has been read. The program may end after it.
        deadline, next_press = time.monotonic() + PATIENCE, 0.0
        while not has_gone():
            self.assertLess(time.monotonic(), deadline, "the file chooser does not close")
            if time.monotonic() > next_press:
                with contextlib.suppress(GLib.Error):
                    accept.press()
                next_press = time.monotonic() + 1
            time.sleep(0.03)
        self.xdotool("windowfocus", self.x_window)

    def screenshot(self, name: str) -> None:
        """Saves the whole screen for people to look at, if WORKBENCH_SHOTS asks for that."""
        if folder := os.environ.get("WORKBENCH_SHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            time.sleep(0.7)  # nothing tells when the last frame is on the screen
            subprocess.run(["import", "-window", "root", f"{folder}/{name}.png"], check=True)
