import unittest

from gi.repository import GLib
from harness import WindowTest

BLOCKS = """\
        GENERATE  10
        QUEUE     Line
        SEIZE     Barber
        DEPART    Line
        ADVANCE   15
        RELEASE   Barber
        TERMINATE 1
"""
BARBER = BLOCKS + "        START     20\n"
ENDLESS = "        GENERATE  1\n        TERMINATE\n        START     1\n"
SPIN = "PROCEDURE Spin() BEGIN\n  WHILE (1) DO Turns = 1;\nEND;\n"
DEADLOCK = """\
        GENERATE  1,,,1
        SEIZE     Fork
        ADVANCE   5
        SEIZE     Knife
        TERMINATE 1
        GENERATE  3,,,1
        SEIZE     Knife
        ADVANCE   5
        SEIZE     Fork
        TERMINATE 1
        START     2
"""


class Debugging(WindowTest):
    def await_state(self, state):
        self.wait(lambda: self.state("run-state") == state, f"the run to be {state}")

    def submit(self, text):
        self.type(text)
        self.key("Return")

    def reply(self, heading, text, button):
        self.set_text(text, self.find("text", within=self.window(heading)))
        self.answer(heading, button)

    def open_debugger(self, model, page):
        self.open_model(model)
        self.activate("debug-page", page)
        self.panel = self.find("panel", "Debug panel")

    def see(self, text):
        self.find("label", containing=text, within=self.panel)

    def enter(self, field, text):
        self.click(self.find(None, field, within=self.panel))
        self.submit(text)

    def test_an_endless_model_shows_its_clock_pauses_and_stops(self):
        self.open_model(ENDLESS)
        self.key("F5")
        self.await_state("running")
        clock = self.find("label", containing="Clock: ")
        shown = clock.name
        self.wait(lambda: clock.name != shown, "the clock to move")
        self.key("F6")
        self.await_state("paused")

        self.find("slider", "Speed").value = 0
        self.find("label", "1 block/s")
        self.activate("rewind")
        self.wait(lambda: clock.name == "Clock: 0.000", "the start")
        self.key("F5")
        self.wait(lambda: clock.name != "Clock: 0.000", "the first arrival")
        self.assertRegex(clock.name, r"^Clock: \d\d?\.000$")
        self.press("Stop")
        self.await_state("stopped")

    def test_a_model_without_start_asks_for_the_count_and_takes_commands(self):
        self.open_model(BLOCKS + SPIN + 'EXPERIMENT Pilot() BEGIN\n DoCommand("START 1");\nEND;\n')
        self.activate("run")
        self.reply("How Long Should the Model Run?", "4", "Run the Experiment")
        self.await_state("finished")
        self.find("label", "Clock: 25.000")
        self.activate("run")
        self.reply("How Long Should the Model Run?", "4", "Run")
        self.await_state("finished")
        clock = self.find("label", "Clock: 70.000")

        self.activate("go-to-journal")
        self.submit("START 2")
        self.wait(lambda: clock.name == "Clock: 100.000", "two more customers")
        self.submit("SHOW N1#1000+1")
        journal = self.find("text", "Journal of the run")
        self.wait(lambda: "001" in self.text(journal).rpartition("\n")[2], "the answer")
        self.submit("SHOW Spin()")
        self.activate("stop")
        self.await_state("stopped")

    def test_a_typed_include_makes_a_series_of_runs_and_fills_its_matrix(self):
        # A crate lands every Gap, and is taken off the quay 4 later; the shift lasts 100.
        self.write("runs.txt", "Runs MATRIX ,1,3\n" + "".join(
            f"Gap EQU {gap}\nCLEAR OFF\nSTART 1,NP\nMSAVEVALUE Runs,1,{run},QC$Quay\n"
            for run, gap in enumerate((9, 7, 3), 1))
            + "SHOW MX$Runs(1,1)#10000+MX$Runs(1,2)#100+MX$Runs(1,3)\n")
        self.open_model("Gap EQU 1\n GENERATE Gap\n QUEUE Quay\n ADVANCE 4\n DEPART Quay\n"
                        " TERMINATE\n GENERATE 100\n TERMINATE 1\n")
        self.activate("command-line")
        journal = self.find("text", "Journal of the run")
        for times in 1, 2:  # before any run, then on the simulation that is left
            self.submit('INCLUDE "runs.txt"')
            self.wait(lambda: self.text(journal).count("111433") == times, "the three counts")
            self.await_state("finished")

        # Neither the old text nor a run that was already made may get into a series.
        self.write("twice.txt", "START 1,NP\nSHOW AC1+7000\nCLEAR\nSTART 1,NP\n")
        self.set_text(" GENERATE 200\n TERMINATE 1\n")
        for reason in "The model has changed", "a series of runs":
            self.activate("command-line")
            self.submit('INCLUDE "twice.txt"')
            self.wait(lambda: reason in self.text(journal) and "7200" in self.text(journal), reason)
            self.await_state("finished")
            if "changed" in reason:
                self.activate("run")
                self.reply("How Long Should the Model Run?", "1", "Run")
                self.wait(lambda: "7200" not in self.text(journal), "the plain run")
                self.await_state("finished")

    def test_a_breakpoint_then_steps_both_ways(self):
        self.open_debugger(BARBER, "xact")
        self.activate("edit-breakpoint", GLib.Variant("(ayi)", (b"\0", 2)))
        self.reply("Breakpoint on Line 2", "XN1=3", "Set")
        self.activate("run")
        self.see("Breakpoint: transaction 3 entered QUEUE Line (line 2).")

        self.key("ctrl+F7")
        self.activate("follow", GLib.Variant("x", 3))
        self.key("shift+ctrl+F6")
        self.see("Clock 30: transaction 3 entered QUEUE Line (line 2).")
        self.key("shift+F7")
        self.see("Clock 30: transaction 3 entered GENERATE 10 (line 1).")

        self.find(None, "Timeline", within=self.panel).value = 7
        self.see("Clock 20: transaction 2 entered QUEUE Line (line 2).")
        self.activate("clear-breakpoints")
        self.key("F5")
        self.await_state("finished")
        self.see("Clock 310: transaction 20 entered TERMINATE 1")

    def test_a_watch_and_a_break_at_a_time(self):
        self.open_debugger(BARBER, "breakpoints")
        self.enter("Time, transaction or expression", "55")
        self.see("When the clock reaches 55")
        self.activate("debug-page", "watches")
        self.enter("Expression to watch", "AC1#100+N7")
        self.activate("run")
        self.await_state("paused")
        self.see("5502")

    def test_an_error_stop_opens_the_debugger_on_the_deadlock(self):
        self.open_model(DEADLOCK)
        self.activate("run")
        self.await_state("failed")
        self.panel = self.find("panel", "Debug panel")
        self.see("Deadlock: each of these transactions waits for the next")
        self.find("push button", "Report So Far", within=self.panel)

    def test_a_waiting_transaction_stands_apart_from_the_one_it_waits_for(self):
        self.open_debugger(DEADLOCK, "waits")
        self.activate("run")
        self.await_state("failed")
        self.activate("debug-page", "waits")
        table = self.find("tree table", "Who waits for whom", within=self.panel)
        row = self.find("label", "Facility Knife is held by transaction 2.", within=table)
        row = row.ancestor("table row")

        def gap():
            waiting, awaited, _ = (label.box for label in self.find_all("label", within=row))
            return awaited.x - waiting.x - waiting.width

        self.wait(lambda: gap() >= 16, "room between the two numbers")

    def test_the_hint_of_an_empty_journal_keeps_off_the_command_line(self):
        self.open_model(BARBER)
        self.activate("command-line")
        hint = self.find("label", containing="Messages of the run")
        line = self.find("text", "Command line")
        self.wait(lambda: 0 < hint.box.y + hint.box.height <= self.top_of(line), "the hint above")

    def test_a_model_that_answers_in_the_journal_brings_it_up(self):
        self.open_model(BARBER + "SHOW 1234+1\n")
        self.activate("run")
        self.wait(lambda: "1235" in self.text(self.find("text", "Journal of the run")))

    def test_the_journal_opens_on_the_start_of_its_lines(self):
        self.animate()
        self.open_model(' GENERATE 10\n TERMINATE 1\n START 5\n SHOW "hi"\n')
        self.activate("run")
        journal = self.find("text", "Journal of the run")
        self.wait(lambda: "Finished" in self.text(journal))
        box = self.settled_box(journal)
        journal.caret = 0
        self.screenshot("journal")
        self.assertIn(journal.caret_box.x - box.x, range(20))

    def test_a_path_shows_whole_when_its_page_is_first_opened(self):
        self.animate()
        self.open_model("GENERATE 10\n" + "ADVANCE 1\n" * 6 + "ADVANCE 10\nTERMINATE 1\nSTART 2\n")
        self.activate("run")
        self.await_state("finished")
        self.activate("show-panel", "debug")
        self.panel = self.find("panel", "Debug panel")
        self.point_at(self.find("label", "3", within=self.panel))
        self.xdotool("click", "--repeat", 2, "--delay", 20, 1)
        self.find("label", "30.000", within=self.find("tree table", "Path"))
        path = self.find("tree table", "Path")
        box = self.settled_box(path)
        for line in range(1, 8):
            block = self.find("label", containing=f"(line {line})", within=path)
            self.assertIn(self.top_of(block) - box.y, range(box.height))

    def test_only_a_transaction_that_waits_is_asked_why(self):
        self.open_debugger(BARBER, "xact")
        self.activate("run")
        self.await_state("finished")
        questions = (1, "Where is", "has left"), (25, "Why is", "Facility Barber")
        for number, heading, answer in questions:
            self.activate("follow", GLib.Variant("x", number))
            self.see(answer)
            self.see(heading)

    def test_an_error_stop_has_no_english_in_a_ukrainian_journal(self):
        self.open_model("GENERATE 1\nRELEASE 1\nTERMINATE 1\nSTART 1\n", "м", language="uk")
        self.activate("command-line")
        self.activate("run")
        self.await_state("failed")
        self.activate("command-line")
        journal = self.find("text", containing="Журнал")
        self.wait(lambda: "у рядку 2" in self.text(journal), "the place")
        self.assertNotRegex(self.text(journal), "[a-z]")

    def test_a_long_journal_gives_way_to_an_empty_one_with_no_warning(self):
        self.open_model(BARBER + "SHOW AC1\n" * 60 + "SHOW 1234+1\n")
        self.activate("command-line")
        panels = self.find(None, "Problems and Journal")
        top = self.top_of(panels)
        self.point_at(panels, y=0)
        self.xdotool("mousedown", 1, "mousemove_relative", "--", 0, -250)
        self.wait(lambda: self.top_of(panels) < top, "a taller journal")
        self.xdotool("mouseup", 1)
        journal = self.find("text", "Journal of the run")
        self.activate("run")
        self.wait(lambda: "1235" in self.text(journal))
        self.activate("new-tab")
        for _ in range(5):
            self.key("alt+2")
            self.wait(lambda: not self.text(journal))
            self.key("alt+1")
            self.wait(lambda: "1235" in self.text(journal))

    def test_the_type_chosen_for_a_file_changes_its_suffix(self):
        self.open_debugger(BARBER, "events")
        self.see("1 (25): 5→6")
        self.click(self.find("label", "Timing Diagram", within=self.panel))
        self.uses_leaky_widgets = True
        self.activate("export-chart")
        chooser = self.window("Export Timing Diagram")
        self.focus("^Export Timing Diagram$")
        types = self.find_all("combo box", within=chooser)[-1]
        self.find("push button", within=types).press()
        self.find("list", within=types)
        self.key("Down", "Return")
        entries = self.find_all("text", within=chooser)
        self.wait(lambda: "model-timing.png" in map(self.text, entries), "the name of a PNG")

    def test_the_first_events_export_with_no_typing(self):
        self.open_debugger(BARBER, "events")
        self.see("1 (25): 5→6")
        self.press("Export the Events", within=self.panel)
        table = self.folder / "chains.csv"
        self.choose_file(table)
        self.wait(table.exists)
        self.assertEqual(len(table.read_text("utf-8-sig").splitlines()), 11)

        self.click(self.find("label", "Timing Diagram", within=self.panel))
        self.find(None, "Black and white", within=self.panel)
        self.press("Export the Events", within=self.panel)
        picture = self.folder / "timing.svg"
        self.choose_file(picture)
        self.wait(picture.exists)
        self.assertIn("<svg", picture.read_text())

        self.activate("export-chart")
        self.choose_file(self.folder / "menu.svg")
        self.wait((self.folder / "menu.svg").exists)
        self.assertEqual((self.folder / "menu.svg").stat().st_size, picture.stat().st_size)


if __name__ == "__main__":
    unittest.main()
