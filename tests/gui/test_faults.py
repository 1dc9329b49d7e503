"""What the window says and offers where a fault of GPSS World changes a run."""
import unittest

from tables import TablesTest, read_project

RELATED = """\
* One desk.
        GENERATE  (Exponential(1,0,10))
        ADVANCE   (Exponential(2,0,9))
        TERMINATE 1
        START     100
"""
SEEDED = RELATED.replace("desk.\n", "desk.\n        RMULT     "
                         "1,758484,550083,639138,474336,752636,831884\n")
# With the default seeds, as `RMULT 1,2` gives them.
THEIR_TIME = "Model time 0 to 1048.157"


class FaultsTest(TablesTest):
    def run_model(self, language: str = "en") -> None:
        self.open_model(RELATED, language=language)
        self.activate("run")
        self.show_panel("report", "Панель звіту" if language == "uk" else "Report panel")

    def test_our_seeds_go_into_the_model_and_its_export(self) -> None:
        self.run_model()
        self.find("label", containing="were given unrelated seeds")
        ours = self.find("label", containing="Model time 0 to").name
        self.screenshot("faults-notice")
        exported = self.folder / "teacher.gps"
        self.activate("export-native")
        self.choose_file(exported)
        self.wait(exported.exists)
        self.assertIn(b"1,758484,550083", exported.read_bytes())

        self.press("Put the Seeds in the Model")
        self.wait(lambda: self.text() == SEEDED, "the RMULT line")
        self.wait(lambda: not self.find_all("label", containing="unrelated seeds"), "no notice")
        self.find("label", ours)
        self.click(self.editor())
        self.key("ctrl+z")
        self.wait(lambda: self.text() == RELATED, "one step of undo")

    def test_their_seeds_are_one_click_away_and_back(self) -> None:
        self.run_model()
        self.press("Use GPSS World’s Seeds")
        self.find("label", THEIR_TIME)
        self.find("label", containing="As in GPSS World")
        self.press("Use Unrelated Seeds")
        self.find("label", containing="were given unrelated seeds")

    def test_the_preference_yields_to_a_models_own_setting(self) -> None:
        keys = self.home / "config/glib-2.0/settings/keyfile"
        keys.parent.mkdir(parents=True)
        keys.write_text("[org/gpssworkbench/Workbench]\ngpss-world-faults=true\n")
        self.run_model()
        self.find("label", THEIR_TIME)
        self.press("Use Unrelated Seeds")
        self.find("label", containing="were given unrelated seeds")
        self.stop()
        self.assertEqual(read_project(self.folder / "model.gps")["settings"],
                         {"gpss-world-faults": False})

    def test_a_saved_report_is_tried_both_ways(self) -> None:
        self.run_model()
        self.press("Use GPSS World’s Seeds")
        self.find("label", THEIR_TIME)
        report = self.folder / "theirs.txt"
        self.activate("save-report")
        self.choose_file(report)
        self.wait(report.exists)
        self.press("Use Unrelated Seeds")
        self.find("label", containing="were given unrelated seeds")
        self.activate("compare-report")
        self.choose_file(report)
        self.find("label", containing="(gpss-world-faults=on)")
        self.screenshot("faults-compared")

    def test_the_notice_speaks_ukrainian(self) -> None:
        self.run_model("uk")
        self.find("push button", "Вписати RMULT у модель")
        self.screenshot("faults-notice-uk")


if __name__ == "__main__":
    unittest.main()
