import json
import os
import unittest
from pathlib import Path

from harness import WindowTest

# The clerk is busy for 30 of 56; with ADVANCE 8, for 40 of 58.
DESK = """\
        GENERATE  10
        SEIZE     Clerk
        ADVANCE   6
        RELEASE   Clerk
        TERMINATE 1
        START     5
"""
READER = """\
        GENERATE  ,,,1
        OPEN      ("in.txt"),1
        READ      Line,1
        SAVEVALUE Pace,(Value(P$Line))
        CLOSE     Fault,1
        TERMINATE
"""
LAST_EXPORT = {"version": 1, "export": {"file": "lab.md", "parts": ["tables"]}}


class Export(WindowTest):
    def setUp(self):
        super().setUp()
        self.take_records()

    def take_records(self):
        cache = Path(os.environ["XDG_CACHE_HOME"])
        records = [x for x in cache.glob("*/outputs/*") if x.stat().st_size == 0]
        for record in records:
            record.unlink()
        return records

    def expect_in(self, name, text):
        """Waits for the export to end, which leaves an empty record that the file was chosen."""
        path, project = self.folder / name, self.folder / "model.workbench"
        self.wait(lambda: path.exists() and text in path.read_text(), f"{text} in {name}")
        self.wait(self.take_records, "the end of the export")
        self.wait(lambda: project.exists()
                  and json.loads(project.read_text()).get("export", {}).get("file") == name, name)
        return path.read_text()

    def test_one_action_refreshes_the_document_but_never_loses_the_users_writing(self):
        self.open_model(DESK)
        self.key("ctrl+e")
        self.press("Export…", within=self.window("Coursework Document"))
        self.choose_file(self.folder / "lab.md")
        self.assertIn("## The model", self.expect_in("lab.md", "0.536"))

        self.set_text(DESK.replace("6", "8"))
        self.activate("refresh-export")
        self.assertNotIn("0.536", self.expect_in("lab.md", "0.690"))

        edited = self.write("lab.md", "My conclusions")
        self.set_text(DESK)
        self.activate("refresh-export")
        self.answer("Replace the Edited Document?", "Save As…")
        self.choose_file(self.folder / "fresh.md")
        self.expect_in("fresh.md", "0.536")
        self.assertEqual(edited.read_text(), "My conclusions")

    def test_a_compared_model_refreshes_the_document_that_shows_it(self):
        """Neither has a START, and the count is that of a run before the program was started."""
        text = DESK.replace("START     5", "")
        main, other = self.write("model.gps", text), self.write("other.gps", text.replace("6", "8"))
        runs = [{"name": "Run 1", "time": "2020-01-01T00:00:00+00:00", "text": text, "start": 5}]
        self.write("lab.md", "{{other.gps/table:facilities}}\n")
        self.write("model.workbench", json.dumps(
            {**LAST_EXPORT, "models": ["other.gps"], "runs": runs}))
        self.start(main, other)
        self.wait(lambda: self.x_windows(other.name), "the tab of the compared model")
        self.activate("refresh-export")
        self.expect_in("lab.md", "0.690")

    def test_the_study_that_a_refresh_runs_comes_to_its_panel(self):
        def is_out_of_date():
            return any(label.showing for label in self.find_all("label", containing="Out of date"))

        self.open_model(DESK)
        self.activate("show-panel", "study")
        self.activate("study-run")
        self.find("label", containing="Finished: ")
        self.key("ctrl+e")
        self.press("Export…", within=self.window("Coursework Document"))
        self.choose_file(self.folder / "lab.md")
        self.expect_in("lab.md", "0.536")

        self.set_text(DESK.replace("6", "8"))
        self.wait(is_out_of_date, "the results to go out of date")
        self.activate("refresh-export")
        self.expect_in("lab.md", "0.690")
        self.wait(lambda: not is_out_of_date(), "the new results")

    def test_the_users_own_file_is_refreshed_and_what_was_kept_is_told(self):
        self.open_model(DESK)
        own = self.write("own.md", "Nothing yet")
        self.activate("use-own-document")
        self.choose_file(own)
        self.answer("“own.md” Has No Placeholders", "Close")
        self.write("own.md", "Served for {{FT$Clerk}} until {{AC1}}.\n\n{{table:facilities}}\n")
        self.activate("use-own-document")
        self.choose_file(own)
        first = self.expect_in("own.md", "0.536")
        self.find("label", containing="3 items were put in place")
        self.screenshot("refresh-toast")

        self.write("own.md", first.replace(">56<", ">an hour<") + "\nMine, {{QT$None}}")
        self.set_text(DESK.replace("6", "8"))
        self.activate("refresh-export")
        self.assertRegex(self.expect_in("own.md", "0.690"), "(?s)>8<.*>an hour<.*Mine")
        told = self.window("Refreshed “own.md”")
        for text in "2 items were refreshed", "“AC1” was edited by hand", "{{QT$None}} is left":
            self.find("label", containing=text, within=told)
        self.screenshot("refresh-notes")
        self.answer("Refreshed “own.md”", "Close")

        self.write(".~lock.own.md#", "Somebody")
        self.activate("refresh-export")
        self.find("label", containing="is open in", within=self.window("Could Not Export"))

    def test_refreshing_reads_the_data_files_again_and_keeps_what_it_replaces(self):
        self.write("model.workbench", json.dumps(LAST_EXPORT))
        self.write("in.txt", "6\n")
        self.open_model(READER + DESK.replace("6", "X$Pace"))
        self.activate("run")
        self.activate("show-panel", "report")
        self.find("label", containing="Clerk")
        self.activate("refresh-export")
        self.expect_in("lab.md", "0.536")
        self.write("in.txt", "8\n")
        self.write("lab.md", "My conclusions")
        self.activate("refresh-export")
        self.answer("Replace the Edited Document?", "Replace")
        self.expect_in("lab.md", "0.690")
        self.assertEqual((self.folder / "lab.old.md").read_text(), "My conclusions")

    def test_refreshing_asks_before_it_leaves_the_models_folder(self):
        (self.folder / "student").mkdir()
        self.write("student/model.workbench", '{"version": 1, "export": {"file": "../lab.md"}}')
        self.open_model(DESK, "student/model.gps")
        self.activate("refresh-export")
        self.answer("Write to This File?", "Cancel")
        self.assertFalse((self.folder / "lab.md").exists())
        self.activate("refresh-export")
        self.answer("Write to This File?", "Write")
        self.wait((self.folder / "lab.md").exists, "the document")

    def test_a_model_that_cannot_end_well_writes_nothing(self):
        self.write("model.workbench", json.dumps(LAST_EXPORT))
        self.open_model(DESK.replace("TERMINATE 1", "TERMINATE"))
        self.activate("refresh-export")
        self.answer("Exporting…", "Cancel")
        self.set_text(DESK.replace("SEIZE ", "QUEUE "))
        self.activate("refresh-export")
        self.find("label", containing="Error stop on line 4 of “model.gps”.",
                  within=self.window("Could Not Export"))
        self.answer("Could Not Export", "Close")
        self.assertFalse((self.folder / "lab.md").exists())

        self.set_text(DESK)
        self.activate("refresh-export")
        self.assertNotIn("## Listing", self.expect_in("lab.md", "0.536"))


if __name__ == "__main__":
    unittest.main()
