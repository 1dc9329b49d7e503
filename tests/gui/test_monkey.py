"""Random keys and clicks raise no warning, and leave the window answering.

MONKEY_SEEDS lists the seeds, and MONKEY_MOVES says how many moves each makes. A seed fixes the
choices, but not the moments at which runs end, so a failure prints the last moves.
"""
import contextlib
import os
import random
import re
import shutil
import sys
import unittest

from gi.repository import GLib
from harness import ROOT, WindowTest

SEEDS = os.environ.get("MONKEY_SEEDS", "1 2").split()
MOVES = int(os.environ.get("MONKEY_MOVES", 150))

# The monkey stays in its own home. These actions would print or start another program.
FORBIDDEN = "print open-export"
# Any other window, such as a file chooser or one with links, is closed before the next move.
OPEN_TO_IT = {"WbWindow", "AdwMessageDialog", "AdwWindow", "AdwPreferencesWindow",
              "WbPreferencesWindow", "WbReferenceWindow",
              "WbExportWindow", "WbManualWindow"}

KEYS = """Tab shift+Tab Up Down Left Right Home End Prior Next Return Return space Escape Escape
    BackSpace Delete Menu F1 F2 F4 F5 F5 F6 F7 F9 F10 F12 shift+F5 shift+F7 ctrl+F6 ctrl+F7 ctrl+F9
    ctrl+a ctrl+c ctrl+x ctrl+v ctrl+z ctrl+z ctrl+f ctrl+h ctrl+j ctrl+s ctrl+space ctrl+period
    ctrl+slash ctrl+plus ctrl+minus ctrl+Home ctrl+End ctrl+Next ctrl+1 ctrl+2 ctrl+3 ctrl+4 ctrl+5
    ctrl+6 shift+Down shift+End""".split()
WORDS = "0 1 7 -1 0,5 1e9 1:3 A Q$ AC1 SEIZE ADV ; * ( <b>& _ %s".split()


class Monkey(WindowTest):
    def open_examples(self, language):
        examples = shutil.copytree(ROOT / "examples" / language, self.folder, dirs_exist_ok=True)
        self.variables = {"INSPECTOR_FORBIDS": FORBIDDEN, "PATH": str(self.home / "no programs")}
        self.uses_leaky_widgets = True
        self.start(*self.random.sample(sorted(examples.glob("*.gps")), 2), language=language)
        self.top = None

    def face_top_window(self):
        """There is no window manager, so windows open in the corner and get no focus."""
        while strangers := [top for top in self.windows() if top.class_name not in OPEN_TO_IT]:
            strangers[0].press()
        if (top := self.windows()[0]) != self.top:
            self.settled_box(top)
            self.xdotool("windowfocus", self.x_windows(f"^{re.escape(top.name)}$")[0])
            self.top = top

    def choose_place(self):
        """Each kind of widget is as likely as another, however many labels there are."""
        targets = self.top.targets()
        role = self.random.choice(sorted({role for role, _, _ in targets}) + ["push button"] * 3)
        x, y = self.random.choice([place for kind, *place in targets if kind == role])
        spread = 200 if role in ("text", "image", "window") else 4
        # With no window manager GTK resizes by the edges itself, and loses count of the clicks.
        _, _, *size = self.top.box
        return (min(max(middle + self.random.randint(-spread, spread), 16), limit - 8)
                for middle, limit in zip((x, y), size))

    def use_mouse(self):
        x, y = self.choose_place()
        dx, dy = (self.random.randint(-150, 150) for _ in range(2))
        # A drag in a title bar or a message would move that window away from the corner.
        may_drag = y > 55 and self.top.class_name == "WbWindow"
        gesture = self.random.choice(["click 1"] * 8 + [
            "click 3", "click --repeat 2 --delay 20 1", "click --repeat 4 --delay 5 4",
            "click --repeat 4 --delay 5 5", "keydown ctrl click 1 keyup ctrl", "sleep 0.6",
            f"mousedown 1 mousemove_relative -- {dx} {dy} sleep 0.05 mouseup 1" if may_drag else "",
        ])
        self.send(f"mousemove {x} {y} {gesture}")

    def use_menu(self):
        items = [item for item in self.find_all("menu item", within=self.top) if item.showing]
        if not items:
            return self.use_mouse()
        item = self.random.choice(items)
        self.moves.append(f"menu item {item.name}")
        item.press()

    def use_action(self):
        if self.top.class_name != "WbWindow":
            return self.use_mouse()
        actions = self.call("DescribeAll", None, 1)[0]
        action = self.random.choice(sorted(
            name for name, (enabled, parameter, _) in actions.items()
            if enabled and not parameter and name not in ("quit", "close-window", "new-window")))
        self.moves.append(f"action {action}")
        self.call("Activate", GLib.Variant("(sava{sv})", (action, [], {})), 1)

    def use_key(self):
        self.send("key " + self.random.choice(KEYS))

    def use_word(self):
        self.send("type -- " + self.random.choice(WORDS))

    def send(self, command):
        self.moves.append(command)
        self.xdotool(*command.split())

    def move(self):
        kinds = {self.use_mouse: 8, self.use_menu: 2, self.use_action: 4, self.use_key: 6,
                 self.use_word: 2}
        # A widget may go, or an item be insensitive. If the program hangs, no window answers.
        self.wait(lambda: self.face_top_window() or True, "the windows")
        with contextlib.suppress(GLib.Error, IndexError):
            self.random.choices([*kinds], [*kinds.values()])[0]()

    def has_quit(self):
        with contextlib.suppress(GLib.Error):
            if self.windows():
                return False
        self.expect_exit()
        return True

    def expect_an_answer(self):
        def has_only_main_windows():
            dialogs = [top for top in self.windows() if top.class_name != "WbWindow"]
            for dialog in dialogs[:1]:
                dialog.press()
            return not dialogs

        def is_heard():
            self.key("Escape", "ctrl+n")
            self.type(";heard")
            return ";heard" in map(self.text, self.find_all("text", within=self.top))

        self.wait(has_only_main_windows, "the dialogs to close")
        self.top = None
        self.wait(lambda: self.face_top_window() or True, "the window")
        self.wait(is_heard, "typing in a new tab")

    def play(self, seed):
        self.random, self.moves = random.Random(seed), []
        language = "uk" if seed % 2 else "en"
        if seed % 4 < 2:
            self.animate()
        self.open_examples(language)
        try:
            for _ in range(MOVES):
                self.move()
                if self.has_quit():
                    self.open_examples(language)
            self.screenshot(f"monkey-{seed}")
            self.expect_an_answer()
            self.stop()
        except BaseException:
            print(f"\nSeed {seed}, up to move {len(self.moves)}:", *self.moves[-12:], sep="\n  ",
                  file=sys.stderr)
            raise


for seed in SEEDS:
    setattr(Monkey, f"test_seed_{seed}", lambda self, seed=int(seed): self.play(seed))

if __name__ == "__main__":
    unittest.main()
