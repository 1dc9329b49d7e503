"""The window under Wayland, in a weston of the test's own."""
import os
import subprocess
import time
import unittest
from pathlib import Path

from harness import WindowTest
from test_editor import SHOP

SOCKET = "wayland-test"


class Wayland(WindowTest):
    def start_weston(self, *options):
        with open(self.home / "weston.log", "wb") as log:
            weston = subprocess.Popen(
                ["weston", "--no-config", "--use-pixman", "--width=1366", "--height=768",
                 f"--socket={SOCKET}", *options], stdout=log, stderr=log)
        self.addCleanup(weston.wait)
        self.addCleanup(weston.terminate)
        self.addCleanup(self.stop)
        self.wait(Path(os.environ["XDG_RUNTIME_DIR"], SOCKET).exists, "weston")
        self.variables = {"GDK_BACKEND": "wayland", "WAYLAND_DISPLAY": SOCKET, "DISPLAY": ""}

    def open_with_mouse(self, text):
        """Weston shows its screen in a window of Xvfb, where xdotool can reach it."""
        self.start_weston("--backend=x11-backend.so", "--shell=kiosk-shell.so")
        self.x_window = self.wait(lambda: self.xdotool("search", "--class", "weston").split())[0]
        self.xdotool("windowfocus", "--sync", self.x_window)
        self.open_model(text)

    def opens_menu(self):
        """Weston may give a click to a popup that the program has just closed or moved, and
        nothing tells when it has caught up. So the callers repeat this."""
        self.xdotool("click", 3)
        deadline = time.monotonic() + 4
        self.wait(lambda: self.has_menu() or time.monotonic() > deadline)
        return self.has_menu()

    def has_menu(self):
        return any(item.showing for item in self.find_all("menu item", within=self.editor()))

    def use_context_menu(self):
        """Cuts all of the text, which takes two menus."""
        for item in "Select All", "Cut":
            self.wait(lambda: self.has_menu() or self.opens_menu(), "the menu")
            self.screenshot("wayland-menu")
            self.settled_box(self.find("menu item", item, within=self.editor()))
            self.press(item, "menu item", within=self.editor())
            self.wait(lambda: not self.find_all("menu item", within=self.editor()), "no menu")
        self.wait(lambda: self.text() == "", "the text to go")

    def test_it_starts_and_runs_a_model_with_no_screen(self):
        self.start_weston("--backend=headless-backend.so")
        self.open_model(SHOP)
        self.activate("run")
        self.activate("show-panel", "report")
        self.settled_box(self.find("label", "Tills"))

    def test_the_editor_has_its_menu(self):
        self.open_with_mouse(SHOP)
        self.click(self.editor(), 0.8, 0.9)
        self.use_context_menu()

    def test_the_menu_takes_the_place_of_a_hover(self):
        self.open_with_mouse(SHOP)
        self.settled_box(self.editor())
        self.editor().caret = SHOP.index("RATE")
        word = self.editor().caret_box

        def opens_menu_over_hover():
            for x in word.x, word.x + 2:
                self.xdotool("mousemove", "--window", self.x_window, x, word.y + word.height // 2,
                             "sleep", 0.1)
            self.settled_box(self.find("label", containing="Creates transactions"))
            return self.opens_menu()

        self.wait(lambda: self.has_menu() or opens_menu_over_hover(), "the menu")
        self.use_context_menu()


if __name__ == "__main__":
    unittest.main()
