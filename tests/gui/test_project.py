"""That what is kept beside a model is never lost, and never travels unasked."""

import json
import signal
import unittest

from tables import TablesTest, read_project

MODEL = "Gap EQU 1\n GENERATE Gap ; the solution\n TERMINATE 1\n START 2\n"


def study(name):
    return {"name": name, "runs": 2, "measures": [{"name": "End", "expression": "AC1"}]}


class Project(TablesTest):
    def write_project(self, stem="model", **members):
        return self.write(stem + ".workbench", json.dumps({"version": 1, **members}))

    def kept(self, member, stem="model"):
        entries = read_project(self.folder / stem).get(member, [])
        return [entry["name"] for entry in entries]

    def save_as(self, name):
        self.activate("save-as")
        self.choose_file(self.folder / name)

    def test_a_mended_file_is_read_and_its_changes_are_followed(self):
        self.write_project(studies=[{"name": "Booths", "runs": "30"}])
        self.open_model(MODEL)
        self.find("label", containing='"Booths": runs: found "30"')
        self.write_project(studies=[study("Booths")])
        self.activate("save")
        self.activate("study-new")
        self.wait(lambda: self.kept("studies") == ["Booths", "Study 2"], "both studies")

        self.write_project(studies=[study("Pulled"), study("Booths")],
                           measures=[{"name": "Half", "expression": "AC1/2"}],
                           runs=[{"name": "Theirs", "text": MODEL + "; theirs"}])
        self.activate("run")
        self.wait(lambda: len(self.kept("runs")) == 2, "both runs")
        self.show_panel("report", "Report panel")
        self.expect_row("Your measures", "Half", "AC1/2", "1")
        self.activate("study-new")
        self.wait(lambda: self.kept("studies") == ["Pulled", "Booths", "Study 3"], "all studies")

    def test_two_models_share_one_project(self):
        self.open_model(MODEL, "lab.gps")
        self.activate("study-new")
        self.activate("open-file", str(self.write("lab.txt", MODEL)))
        self.window("lab.txt")
        self.activate("run")
        self.wait(lambda: self.kept("runs", "lab") and self.kept("studies", "lab"), "both")
        studies = self.kept("studies", "lab")
        self.activate("close-tab")
        self.window("lab.gps")
        self.activate("study-new")
        self.stop()
        self.assertEqual(self.kept("studies", "lab")[:-1], studies)
        self.assertEqual(self.kept("runs", "lab"), ["Run 1"])

    def test_a_study_that_cannot_be_written_outlives_a_crash_and_is_asked_about(self):
        self.write_project(studies=[study("Old")]).chmod(0o444)
        path = self.open_model(MODEL)
        self.activate("study-new")
        drafts = self.home / "state/gpss-workbench/drafts"
        self.wait(lambda: any(b"Study 2" in x.read_bytes() for x in drafts.glob("*.draft")))
        self.process.kill()
        self.expect_exit(-signal.SIGKILL)

        path.write_text(MODEL + "; later\n")
        self.start()
        self.find("label", containing="read-only")
        self.assertEqual(self.text(), MODEL + "; later\n")
        self.set_text(MODEL)
        self.activate("quit")
        self.answer("Save Changes?", "Save")
        self.window("Save the Project Elsewhere?")
        self.screenshot("project-elsewhere")
        self.answer("Save the Project Elsewhere?", "Save As…")
        self.choose_file(self.folder / "mine.gps")
        self.expect_exit()
        self.assertEqual(self.kept("studies", "mine"), ["Old", "Study 2"])
        self.assertEqual(list(drafts.glob("*.draft")), [])

    def test_a_handout_gets_no_solution_unasked(self):
        self.open_model(MODEL)
        self.activate("run")
        self.wait(lambda: self.kept("runs"), "the run")
        self.set_text("; your turn\n")
        self.save_as("handout.gps")
        self.window("handout.gps")
        self.activate("study-new")
        self.wait(lambda: self.kept("studies", "handout"), "the study")
        self.assertNotIn("solution", (self.folder / "handout.workbench").read_text())
        self.assertEqual(self.kept("runs"), ["Run 1"])

    def test_save_as_asks_about_pinned_runs_and_the_settings_of_another_model(self):
        self.write_project(runs=[{"name": "Mine", "text": "; earlier", "pinned": True}])
        self.write("lab.txt", MODEL)
        self.write_project("lab", settings={"gpss-pc": True}, runs=[{"name": "Old", "text": ""}])
        self.open_model(MODEL)
        self.save_as("lab.gps")
        self.answer("Replace the Settings?", "Replace")
        self.window("Take the Kept Runs Along?")
        self.screenshot("runs-along")
        self.answer("Take the Kept Runs Along?", "Take Along")
        self.window("lab.gps")
        self.activate("run")
        self.wait(lambda: self.kept("runs", "lab") == ["Old", "Mine", "Run 3"], "all runs")
        self.assertNotIn("gpss-pc", (self.folder / "lab.workbench").read_text())


if __name__ == "__main__":
    unittest.main()
