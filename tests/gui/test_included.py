"""A model is all its files. Nothing here is random, so the figures are worked out on paper."""
import json
import unittest

from gi.repository import GLib
from tables import TablesTest, read_project

# Four customers come 10 apart. Served for 15, the last leaves at 70; served for 5, at 45.
OFFICE = """\
        INCLUDE "inputs.gps"
        GENERATE 10,,,4
        QUEUE Line
        SEIZE Clerk
        DEPART Line
        INCLUDE "parts/serve.gps"
        TERMINATE 1
        START 4
"""
INPUTS = "Service EQU 15\n"
QUICKER = "Service EQU 5\n"
SERVE = '        ADVANCE Service\n        INCLUDE "leave.gps"\n'
LEAVE = "* The clerk is free\n        RELEASE Clerk\n"
# It ends at the time that in.txt gives, and writes that to out.txt.
READER = """\
        GENERATE ,,,1
        OPEN ("in.txt"),1
        READ Time,1
        ADVANCE (VALUE(P$Time))
        OPEN ("out.txt"),2
        WRITE AC1,2
        CLOSE ,2
        TERMINATE 1
        START 1
"""


class Included(TablesTest):
    def setUp(self):
        super().setUp()
        (self.folder / "parts").mkdir()
        self.office = self.write("office.gps", OFFICE)
        self.inputs = self.write("inputs.gps", INPUTS)
        self.serve = self.write("parts/serve.gps", SERVE)
        self.leave = self.write("parts/leave.gps", LEAVE)

    def editor(self):
        return self.wait(lambda: [node for node in self.find_all("text", "Model text")
                                  if node.showing], "the editor in sight")[0]

    def turn_to(self, path):
        self.activate("open-file", str(path))
        self.wait(lambda: self.x_windows(path.name), f"the tab of {path.name}")

    def run_to(self, clock):
        self.key("F5")
        self.find("label", f"Clock: {clock}.000")
        self.wait(lambda: self.state("run-state") == "finished", "the end")

    def is_old(self):
        return any(node.showing for node in self.find_all("label", containing="Out of date"))

    def expect_part_of(self, name):
        self.wait(lambda: any(node.showing for node in self.find_all("label", f"Part of {name}")),
                  f"a part of {name}")

    def problems(self):
        return [text for text in self.labels(self.find_panel("Problems panel")) if "ine " in text]

    def put_cursor(self, word):
        self.editor().caret = self.text().index(word) + 1

    def test_a_menu_opens_after_a_save_and_may_go_while_it_is_open(self):
        self.start(self.office, self.inputs)
        self.show_panel("study", "Study panel")
        self.set_text(INPUTS + "Spare EQU 1\n")
        self.key("ctrl+s")
        self.window("inputs.gps")
        self.turn_to(self.office)
        self.inside("label", containing="Nothing: the model runs as it is")
        self.click(self.find(None, "Add an Input", within=self.panel))
        self.find(None, "Spare")

        # Another queue changes the measures, so the form is filled anew under the menu.
        self.leave.write_text(LEAVE + " QUEUE Door\n DEPART Door\n")
        self.wait(lambda: not self.find_all(None, "Spare"), "the menu to go")
        self.click(self.editor())
        self.type("* alive")
        self.wait(lambda: "* alive" in self.text(), "the keys to arrive")

    def test_unsaved_text_runs_and_kept_runs_keep_what_they_read(self):
        self.start(self.office, self.inputs)
        self.show_panel("report", "Report panel")
        self.run_to(70)
        self.expect_row("Facilities", "Clerk", "4", "0.857")
        self.set_text(QUICKER)
        self.wait(self.is_old, "an old report")
        self.run_to(45)
        self.key("ctrl+s")
        self.window("inputs.gps")
        self.assertFalse(self.is_old())
        self.wait(lambda: len(read_project(self.office).get("runs", [])) == 2, "two kept runs")
        self.stop()

        self.start()
        self.expect_part_of("office.gps")
        self.show_panel("report", "Report panel")
        self.activate("report-page", "history")
        self.wait(lambda: any(row[1:3] == ["70.000", "45.000"]
                              for row in self.rows("Results side by side")), "both clocks")
        self.expect_row("Changed lines", "1", "Service EQU 15", "Service EQU 5")
        self.assertFalse(self.inputs.with_suffix(".workbench").exists())

    def test_a_breakpoint_fires_and_steps_go_from_file_to_file(self):
        self.start(self.office, self.leave)
        self.activate("debug-page", "breakpoints")
        self.key("F9", "F5")
        self.find("label", containing="transaction 1 entered RELEASE Clerk (leave.gps:2)")
        self.screenshot("included-breakpoint")
        self.activate("step-block")
        self.window("office.gps")
        self.assertEqual(self.editor().caret, OFFICE.index("        TERMINATE"))
        self.key("F5")
        self.window("leave.gps")
        self.find("label", "Clock: 40.000")

        self.key("ctrl+w")
        self.window("office.gps")
        self.run_to(70)

    def test_the_diagram_leads_into_files_and_keeps_the_keyboard(self):
        self.start(self.office)
        self.click(self.find(None, "Diagram of 7 blocks"), 0.98, 0.5)
        for key, name in ("End", "office.gps"), ("Up", "leave.gps"), ("Up", "serve.gps"):
            self.key(key)
            self.window(name)
        self.activate("diagram-breakpoint")
        self.key("F5")
        self.wait(lambda: self.state("run-state") == "paused", "the breakpoint")
        self.find("label", "Clock: 10.000")

    def test_a_file_in_another_window_shows_the_same_results(self):
        self.start(self.office)
        self.activate("new-window")
        self.activate("open-file", str(self.inputs), window=2)
        for window in 2, 1:
            self.activate("show-panel", "report", window=window)
        self.activate("show-panel", "diagram")
        self.activate("run", window=2)
        self.find("label", "0.857", within=self.window("inputs.gps"))
        self.activate("close-window")
        self.activate("run", window=2)
        self.find(None, "office.gps", within=self.window("inputs.gps"))

    def test_each_inclusion_of_a_line_stops_at_its_breakpoint(self):
        wait = self.write("wait.gps", " ADVANCE 3\n")
        self.start(self.write("twice.gps", ' GENERATE 1,,,1\n' + ' INCLUDE "wait.gps"\n' * 2
                              + " TERMINATE 1\n START 1\n"), wait)
        self.activate("toggle-breakpoint")
        for clock in 1, 4:
            self.activate("run")
            self.find("label", f"Clock: {clock}.000")
            self.assertEqual(self.state("run-state"), "paused")

    def test_a_file_opened_alone_brings_its_model_and_has_its_problems(self):
        self.start(self.serve)
        self.expect_part_of("office.gps")
        self.wait(lambda: not self.problems(), "no false warnings")
        self.set_text(SERVE.replace("ADVANCE", "ADVANCEE"))
        self.find("label", containing="parts/serve.gps, line 1")
        self.put_cursor("ADVANCEE")
        self.key("ctrl+period")
        self.wait(lambda: self.text() == SERVE, "the fix")

        self.turn_to(self.office)
        self.key("ctrl+w")
        self.wait(lambda: self.x_windows("serve.gps"))
        self.assertEqual(self.problems(), [])
        self.run_to(70)

    def test_completion_and_error_stops_know_the_whole_model(self):
        self.start(self.office, self.leave)
        self.key("ctrl+End")
        self.type(" DEPART Li")
        self.find("label", "Line", within=self.editor())
        self.key("Down", "Return")
        self.wait(lambda: self.text().endswith("DEPART Line"), "the model's queue")
        self.set_text(self.text() + ",9\n")  # more than it holds
        self.turn_to(self.office)
        self.key("F5")
        self.window("• leave.gps")
        self.assertEqual(self.state("run-state"), "failed")
        self.assertEqual(self.editor().caret, len(LEAVE))

    def test_sliders_and_links_reach_files_that_have_no_tab(self):
        self.start(self.office)
        self.show_panel("report", "Report panel")
        self.activate("live")
        self.find("slider", "Service").value = 5
        self.expect_row("Facilities", "Clerk", "4", "0.444")
        self.press("Put These Values in the Text")
        self.find(None, "• inputs.gps")
        self.assertEqual(self.inputs.read_text(), INPUTS)

        self.put_cursor("serve.gps")
        caret = self.editor().caret_box
        self.xdotool("mousemove", "--window", self.x_window, caret.x, caret.y + caret.height // 2,
                     "keydown", "ctrl", "click", 1, "keyup", "ctrl")
        self.window("serve.gps")
        self.put_cursor("Service")
        self.key("F12")
        self.window("• inputs.gps")
        self.assertEqual(self.text(), QUICKER)

    def test_a_file_that_is_changed_deleted_or_made_outside(self):
        self.start(self.office)
        self.show_panel("report", "Report panel")
        self.run_to(70)
        self.inputs.write_text(QUICKER)
        self.wait(self.is_old, "an old report")
        self.inputs.unlink()
        self.find("label", containing="“inputs.gps” cannot be included")
        self.inputs.write_text(INPUTS)
        self.wait(lambda: not self.is_old() and not self.problems(), "all to be as it was")

    def test_data_that_is_read_outdates_a_run_and_data_that_is_written_does_not(self):
        data, output = self.write("in.txt", "7\n"), self.write("out.txt", "")
        self.start(self.write("reader.gps", READER), output)
        self.show_panel("report", "Report panel")
        self.run_to(7)
        self.wait(lambda: "7" in self.text(), "the output in its tab")
        self.assertFalse(self.is_old())
        data.write_text("8\n")
        self.wait(self.is_old, "an old report")
        self.turn_to(data)
        self.set_text("9\n")
        self.run_to(9)
        self.assertEqual(self.problems(), [])

        self.show_panel("study", "Study panel")
        self.write("reader.workbench", json.dumps({"version": 1, "studies": [
            {"name": "End", "runs": 2, "measures": [{"name": "End", "expression": "AC1"}]}]}))
        self.inside("label", "End")
        self.activate("study-run")
        self.expect_row("Results of the study")
        self.set_text("10\n")
        self.inside("label", containing="Out of date: the model or the plan")

    def test_a_shared_file_goes_with_the_model_that_was_last_in_sight(self):
        branch = self.write("branch.gps", OFFICE.replace("10,,,4", "20,,,4"))
        self.start(self.office, branch, self.inputs)
        self.expect_part_of("branch.gps")
        self.set_text(QUICKER)
        self.run_to(85)
        self.turn_to(self.office)
        self.turn_to(self.inputs)
        self.run_to(45)
        self.click(self.find("label", "Part of office.gps"))
        self.find("label", "Part of branch.gps")
        self.key("Down", "Return")
        self.find("label", "Clock: 85.000")

        self.activate("close-tab")
        self.answer("Save Changes?", "Discard")
        self.turn_to(self.office)
        self.run_to(70)

    def test_a_typed_include_reads_its_tab(self):
        commands = self.write("runs.txt", "SHOW AC1+1000\n")
        self.start(self.office)
        self.run_to(70)
        journal = self.find("text", "Journal of the run")
        for answer in "1070", "2070":
            self.activate("command-line")
            self.type('INCLUDE "runs.txt"')
            self.key("Return")
            self.wait(lambda: answer in self.text(journal), answer)
            self.turn_to(commands)
            self.expect_part_of("office.gps")
            self.set_text("SHOW AC1+2000\n")

        self.set_text("SHOW QT$Line\nSHOW 2+\n")
        unread = self.write("more.txt", "SHOW QM$Line\n")
        self.write("broken.txt", "SHOW QA$Line+\n")
        self.turn_to(self.office)
        self.put_cursor("Line")
        self.activate("rename")
        self.set_text("Hall", self.find("text", "New name"))
        self.find("label", containing="broken.txt: The name stands on a line with an error")
        self.screenshot("rename-in-command-files")
        self.click(self.find("check box", "Also in broken.txt"), x=0.1)
        self.answer("Rename", "Rename")
        self.turn_to(commands)
        self.assertEqual(self.text(), "SHOW QT$Hall\nSHOW 2+\n")
        self.turn_to(unread)
        self.assertEqual(self.text(), "SHOW QM$Hall\n")

    def rename(self, word, name):
        self.put_cursor(word)
        self.activate("rename")
        self.set_text(name, self.find("text", "New name"))
        self.answer("Rename", "Rename")

    def test_renaming_reaches_the_other_files_and_the_project(self):
        def project(queue, constant):
            return {"version": 1,
                    "measures": [{"name": "Line", "expression": f"QT${queue}/{constant}",
                                  "expected": f"7.5/{constant}"}],
                    "diagram": {f"queue:{queue.upper()}": {"name": "Those who wait"}},
                    "outline": {"start": "lab", "added": [f"chart:plot:Q${queue};Q${queue}+1",
                                                          f"chart:waits:{queue.upper()}:values"]},
                    "charts": [{"kind": "plot", "expressions": [f"Q${queue}"]},
                               {"kind": "waits", "name": queue.upper()}],
                    "studies": [{"name": "S", "inputs": [{"name": constant, "values": "5; 15"}],
                                 "measures": [{"name": "Line", "expression": f"QT${queue}"},
                                              {"name": "Twice", "expression": "2#Line"}],
                                 "minimise": constant}]}

        def expect_project(*names):
            self.wait(lambda: read_project(self.office) == project(*names), f"{names} kept")

        self.write("office.workbench", json.dumps(project("Line", "Service")))
        self.start(self.office, self.serve)
        self.activate("edit-breakpoint", GLib.Variant("(ayi)", (b"\0", 3)))
        self.set_text("Q$Line>Service", self.find("text", "Condition"))
        self.answer("Breakpoint on Line 3", "Set")
        self.rename("Service", "Minutes")
        expect_project("Line", "Minutes")
        self.turn_to(self.inputs)
        self.assertEqual(self.text(), "Minutes EQU 15\n")

        self.turn_to(self.office)
        self.rename("Line", "Hall")
        expect_project("Hall", "Minutes")
        self.activate("debug-page", "breakpoints")
        self.find("label", containing="if Q$Hall>Minutes")
        self.activate("go-to-editor")
        self.key("ctrl+z")
        expect_project("Line", "Minutes")

        self.activate("quit")
        for name in "serve.gps", "inputs.gps":
            self.find("label", containing=f"“{name}” has unsaved changes")
            self.press("Discard", within=self.window("Save Changes?"))
        self.expect_exit()
        self.assertEqual(read_project(self.office), project("Line", "Service"))

    def test_save_as_takes_the_files_along(self):
        self.start(self.office, self.inputs)
        self.turn_to(self.inputs)
        self.set_text(QUICKER)
        self.turn_to(self.office)
        (self.folder / "there/parts").mkdir(parents=True)
        there = self.write("there/parts/leave.gps", "RELEASE Clerk\n").parent.parent
        self.activate("save-as")
        self.choose_file(there / "copy.gps")
        self.find("label", containing="have:\ninputs.gps\nparts/serve.gps")
        self.screenshot("files-along")
        self.answer("Copy the Model’s Files Too?", "Take Along")
        self.window("copy.gps")
        self.assertEqual((there / "inputs.gps").read_text(), QUICKER)
        self.assertEqual((there / "parts/serve.gps").read_text(), SERVE)
        self.assertEqual((there / "parts/leave.gps").read_text(), "RELEASE Clerk\n")
        self.assertEqual(self.inputs.read_text(), INPUTS)


if __name__ == "__main__":
    unittest.main()
