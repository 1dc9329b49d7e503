"""The window around the documents: welcome page, sessions, preferences and keys."""
import json
import os
import subprocess
import sys
import time
import unittest
from pathlib import Path
from unittest import mock

from gi.repository import GLib
from harness import ROOT, WindowTest
from test_documents import MODEL, container

DRAG_SOURCE = Path(__file__).with_name("drag_source.py")
ENDLESS = "GENERATE 1\nADVANCE 3\nTERMINATE\nGENERATE 1000000000000\nTERMINATE 1\nSTART 1\n"


class Window(WindowTest):
    def titles(self):
        return sorted(window.name for window in self.windows())

    def test_windows_and_tabs_come_back(self):
        first, second, third, gone = (self.write(f"{name}.gps", f"; {name}\n") for name in "abcd")
        self.start(first, second, gone)
        self.activate("open-file", str(first))
        self.activate("bottom-panels")
        self.activate("new-window")
        self.activate("open-file", str(third), window=2)
        self.activate("quit")
        self.expect_exit()

        gone.unlink()
        self.start()
        self.wait(lambda: self.titles() == ["a.gps", "c.gps"], "both windows")
        editors = self.find_all("text", "Model text", within=self.window("a.gps"))
        self.assertEqual([self.text(editor) for editor in editors], ["; a\n", "; b\n"])
        self.assertCountEqual([self.state("bottom-panels", n) for n in (1, 2)], [True, False])

        # A second start hands its file to the first, which shows the tab it already has.
        subprocess.run(self.process.args[:1] + [second], env=self.environment, check=True)
        self.wait(lambda: self.titles() == ["b.gps", "c.gps"], "the second tab")

    def tab_titles(self):
        return [self.labels(tab)[0] for tab in self.find_all(None, "AdwTabBar")[0].find_all(
            "page tab", None, "")]

    def test_of_messages_in_quick_succession_the_last_one_stays(self):
        self.animate()
        self.variables = {"MALLOC_PERTURB_": "95"}
        self.start()
        for number in range(4):
            self.activate("toast", GLib.Variant("(sss)", (f"Message {number}", "", "")))
        time.sleep(1)  # nothing tells when the animations of those that went have ended
        self.find("label", "Message 3")
        self.assertEqual(len(self.find_all("label", containing="Message ")), 1)
        self.activate("toast", GLib.Variant("(sss)", ("First", "", "")))
        self.activate("toast", GLib.Variant("(sss)", ("Then", "Show", "win.show-panel::report")))
        self.activate("toast", GLib.Variant("(sss)", ("Second", "Begin", "win.new-tab")))
        self.find("push button", "Begin").press()
        self.wait(self.tab_titles, "the tab that the button opens")

    def test_tabs_with_like_names_differ_and_the_selected_one_comes_back_in_sight(self):
        self.animate()
        paths = [self.write(f"queueing-lab-{lab}-variant-{n}.gps", "")
                 for lab in (3, 4) for n in range(11, 16)]
        for student in "Іваненко", "Петренко":
            (self.folder / student).mkdir()
            paths.append(self.write(f"{student}/lab.gps", ""))
        self.start(*paths)
        self.wait(lambda: len({title[:9] for title in self.tab_titles()}) == 12, "12 titles")
        self.assertEqual(self.tab_titles()[-1], "Петренко/lab.gps")
        self.activate("open-file", str(paths[8]))
        self.stop()

        self.start()
        bar = self.find(None, "AdwTabBar")
        tab = bar.find_all("page tab", None, "")[8]
        self.wait(lambda: tab.showing and
                  0 <= tab.box.x - bar.box.x <= bar.box.width - tab.box.width, "the tab in sight")
        self.screenshot("tabs")
        self.assertTrue(tab.selected)

    def test_typing_goes_on_where_it_stopped(self):
        long = self.write("long.gps", "\n" * 200)
        self.start(long, self.write("other.gps", ""))
        self.activate("open-file", str(long))
        self.editor().caret = 200
        self.activate("quit")
        self.expect_exit()

        self.start()
        editor = self.editor()
        box = self.settled_box(editor)
        self.wait(lambda: box.height // 2 <= editor.caret_box.y - box.y < box.height,
                  "the last lines in sight")
        self.type(";")
        self.wait(lambda: self.text(editor).endswith("\n;"), "the typing")

    def test_a_tab_a_window_and_the_program_close_in_mid_run(self):
        paths = [self.write(f"{name}.gps", ENDLESS) for name in "abc"]
        self.start()
        self.activate("new-window")
        for path, window in zip(paths, (1, 1, 2)):
            self.activate("open-file", str(path), window=window)
            self.activate("run", window=window)
            self.wait(lambda: self.state("run-state", window) == "running", "the run")
        self.activate("close-tab")
        self.activate("close-window", window=2)
        self.wait(lambda: self.titles() == ["a.gps"])
        self.assertEqual(self.state("run-state"), "running")
        self.activate("close-window")
        self.expect_exit()

    def test_a_saved_report_opens_in_the_report_panel(self):
        rtf = (rb"{\rtf1 FACILITY ENTRIES UTIL. AVE. TIME AVAIL. OWNER PEND INTER RETRY DELAY\par"
               rb" CLERK 101 0.875 16.000 1 0 0 0 0 0\par}")
        self.start(self.write("old.gpr", container(rtf, magic=8003, size=3258)))
        self.find("label", "0.875", within=self.find("panel", "Report panel"))
        self.assertFalse(self.is_enabled("run"))
        self.activate("save-as")
        self.choose_file(self.folder / "old.txt")
        self.wait((self.folder / "old.txt").exists)
        self.assertTrue((self.folder / "old.txt").read_text().startswith("FACILITY ENTRIES"))

    def test_the_welcome_page_offers_recent_files(self):
        self.open_model(MODEL, "a<b>&_c.gps")
        self.press("Close Tab")
        self.window("GPSS Workbench")
        self.assertFalse(self.is_enabled("save"))
        self.screenshot("welcome")
        self.click(self.find("label", "a<b>&_c.gps", within=self.find(name="WbWelcome")))
        self.window("a<b>&_c.gps")

    def test_an_example_opens_as_an_unsaved_copy(self):
        examples = sorted((ROOT / "examples/en").glob("*.gps"))
        text = examples[0].read_text()
        self.start()
        titles = {path.read_text().splitlines()[0].strip("*; ") for path in examples}
        self.wait(lambda: titles <= set(self.labels()), "the title of every example")
        self.click(self.find("label", text.splitlines()[0].strip("*; ")))
        self.assertEqual(self.text(), text)
        self.activate("save")
        self.choose_file(self.folder / "mine.gps")
        self.window("mine.gps")
        project = examples[0].with_suffix(".workbench")
        self.assertEqual((self.folder / "mine.workbench").exists(), project.exists())

    def test_the_first_example_runs_in_ukrainian_where_its_locale_is_missing(self):
        with mock.patch.dict(os.environ, LC_ALL="uk_UA.UTF-8", LOCPATH=str(self.folder)):
            self.start("--example", language="")
        text = min((ROOT / "examples/uk").glob("*.gps")).read_text()
        self.assertEqual(self.text(self.find("text", "Текст моделі")), text)
        self.key("F5")
        self.wait(lambda: self.state("run-state") == "finished", "the run")
        self.screenshot("example")
        self.key("ctrl+w")  # a run alone is nothing to save
        self.wait(lambda: self.titles() == ["GPSS Workbench"], "the welcome page")

    def test_a_dropped_file_opens(self):
        self.open_model(MODEL)
        self.uses_leaky_widgets = True
        command = [sys.executable, DRAG_SOURCE, self.write("b.gps", "")]
        source = subprocess.Popen(command, env={**os.environ, "GTK_A11Y": "none", "G_DEBUG": ""})
        self.addCleanup(source.wait)
        self.addCleanup(source.kill)
        self.wait(lambda: self.xdotool("search", "--onlyvisible", "--name", "Drag Source"))

        def dropped():
            moves = " ".join(f"mousemove {x} {x} sleep 0.05" for x in (40, 60, 80, 200, 250, 260))
            self.xdotool(*f"mousemove 30 30 mousedown 1 {moves} mouseup 1 sleep 0.2".split())
            return self.titles() == ["b.gps"]

        self.wait(dropped, "the drop")

    def drag_first_tab_until(self, titles, x, y):
        """That of the window with the focus, to a place on the screen."""
        def dragged():
            self.xdotool("mousemove", "--window", self.x_window, 60, 66, "mousedown", 1)
            for place in (80, 70), (90, 120), (100, 200), (120, 250), (x, y + 5), (x + 5, y):
                self.xdotool("sleep", 0.2, "mousemove", *place)
            self.xdotool("sleep", 0.4, "mouseup", 1, "sleep", 1)
            return self.titles() == titles

        self.wait(dragged, f"the windows {titles}")

    def test_a_tab_dragged_onto_the_bare_screen_gets_a_window(self):
        self.start(self.write("a.gps", "; a\n"), self.write("b.gps", "; b\n"))
        self.uses_leaky_widgets = True
        self.xdotool("windowsize", "--sync", self.x_window, 1000, 600)
        self.drag_first_tab_until(["a.gps", "b.gps"], 1200, 700)

    def test_a_tab_can_be_dragged_to_another_window(self):
        self.start(self.write("a.gps", "; a\n"), self.write("b.gps", "; b\n"))
        self.uses_leaky_widgets = True
        self.activate("new-window")
        self.activate("open-file", str(self.write("c.gps", "; c\n")), window=2)
        self.xdotool("windowmove", "--sync", self.wait(lambda: self.x_windows("c.gps"))[0], 0, 300)
        self.drag_first_tab_until(["a.gps", "b.gps"], 150, 370)
        self.assertEqual(len(self.find_all("text", "Model text", within=self.window("a.gps"))), 2)

    def test_shortcuts_work_under_a_ukrainian_layout(self):
        subprocess.run(["setxkbmap", "ua"], check=True)
        self.addCleanup(subprocess.run, ["setxkbmap", "us"], check=True)
        path = self.open_model(MODEL)
        editor = self.editor()
        select_all, cut, paste, save = (f"ctrl+{code}" for code in (38, 53, 55, 39))
        self.key(select_all, cut, paste)
        self.wait(lambda: self.titles() == ["• model.gps"] and self.text(editor) == MODEL)
        self.key(paste)
        self.wait(lambda: self.text(editor) == MODEL * 2)
        self.key(save)
        self.wait(lambda: path.read_text() == MODEL * 2, "the save")
        self.key("ctrl+Home", "ctrl+61")  # the slash, which is a period here
        self.wait(lambda: self.text(editor).startswith("*"), "the comment")

    def test_a_setting_is_kept_only_while_it_differs(self):
        self.open_model(MODEL)
        project = self.folder / "model.workbench"
        self.activate("model-settings")
        settings = self.window("Settings of “model.gps”")
        self.screenshot("settings")
        switch = self.find("check box", containing="GPSS/PC", within=settings)
        switch.press()
        self.wait(project.exists)
        kept = json.loads(project.read_text())
        self.assertEqual(kept, {"version": 1, "settings": {"gpss-pc": True}})
        switch.press()
        self.wait(lambda: not project.exists())

    def test_the_wheel_scrolls_the_settings_and_changes_none(self):
        self.open_model(MODEL)
        self.activate("model-settings")
        number = self.find("spin button", within=self.window("Settings of “model.gps”"))
        self.focus("^Settings of")
        page = self.window("Settings of “model.gps”")
        self.wait(lambda: self.click(page, x=0.03, button=5) or
                  self.top_of(number) < page.box.height - 50, "the number in sight")
        top = self.top_of(number)
        self.click(number, x=0.2, button=5)
        self.wait(lambda: self.top_of(number) < top, "the page to move")
        self.stop()
        self.assertFalse((self.folder / "model.workbench").exists())

    def test_keys_work_after_a_submenu(self):
        self.open_model("")
        self.key("F10")
        self.settled_box(self.find("menu item", "View"))
        self.press("View", "menu item")
        self.settled_box(self.find("menu item", "Usual Text Size"))
        self.find("menu item", "Usual Text Size").press()
        self.type("; heard")
        self.wait(lambda: self.text() == "; heard", "the typing")

    def test_keys_work_after_leaving_the_menu(self):
        self.open_model("")
        self.key("F10")
        item = self.find("menu item", "View")
        self.settled_box(item)
        self.key("Escape")
        self.wait(lambda: self.editor().focused, "the keyboard to come back")
        self.type("; heard")
        self.wait(lambda: self.text() == "; heard", "the typing")

    def test_the_shortcuts_forget_their_search(self):
        self.open_model(MODEL)
        self.activate("shortcuts")
        shortcuts = self.window("Keyboard Shortcuts")
        self.focus("^Keyboard Shortcuts$")
        self.type("zzz")

        def holds_search():
            return "zzz" in map(self.text, self.find_all("text", within=shortcuts))

        self.wait(holds_search, "the search")
        self.press("Close", within=shortcuts)
        self.wait(lambda: not self.x_windows("^Keyboard Shortcuts$"), "the window to close")
        self.activate("shortcuts")
        self.focus("^Keyboard Shortcuts$")
        self.wait(lambda: not holds_search(), "the whole list")

    def test_preferences_and_other_windows(self):
        self.open_model(MODEL)
        main = self.x_window
        self.key("ctrl+comma")
        preferences = self.window("Preferences")
        self.press("Add Folder…", within=preferences)
        self.choose_file(self.folder)
        self.find("label", str(self.folder), within=preferences)
        self.focus("Preferences")
        self.click(self.find("label", "Language", within=preferences))
        self.find("label", "Українська", within=preferences)
        self.key("Home", "Down", "Return")
        self.find("label", "Takes effect at the next start", within=preferences)
        self.screenshot("preferences")
        self.key("Escape")

        self.xdotool("windowfocus", main)
        self.activate("shortcuts")
        self.find("label", "Save As", within=self.window("Keyboard Shortcuts"))
        self.screenshot("shortcuts")
        self.activate("about")
        self.find("label", "GPSS Workbench", within=self.window("About"))
        self.stop()
        self.start()
        self.find("page tab", "Звіт")


if __name__ == "__main__":
    unittest.main()
