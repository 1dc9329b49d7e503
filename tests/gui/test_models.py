"""A project's other models, repeated commands as a study, and losses."""
import json
import unittest
from pathlib import Path
from typing import Any

from tables import TablesTest, read_project


def clerk(service: object) -> str:
    """The four wait 1.5 (service - 10) on average."""
    return (" GENERATE 10,,,4\n QUEUE Line\n SEIZE Clerk\n DEPART Line\n"
            f" ADVANCE {service}\n RELEASE Clerk\n TERMINATE 1\n START 4\n")


RUNS = " MSAVEVALUE Runs,1,1,QT$Line\n CLEAR\n RMULT 7\n START 4\n"


def first_study(model: Path) -> Any:
    return read_project(model).get("studies", [{}])[0]


class ModelsTest(TablesTest):
    def test_a_study_compares_models_and_follows_their_files(self) -> None:
        path = self.open_model(clerk(16))
        other = self.write("fast.gps", ' INCLUDE "time.txt"\n' + clerk("Time"))
        self.write("time.txt", "Time EQU 12\n")
        self.show_panel("study", "Study panel")
        self.activate("study-choose-model")
        self.choose_file(other)
        self.inside("label", "Planned: 2 points, 40 runs")
        self.activate("study-run")
        self.inside("label", containing="Wait Line is less in fast.gps (3.00) than in")
        self.inside("label", containing="Model affects")
        self.wait(lambda: first_study(path).get("models") == ["fast.gps"])

        self.write("time.txt", "Time EQU 14\n")
        self.inside("label", containing="Out of date")
        self.activate("study-run")
        self.inside("label", containing="Wait Line is less in fast.gps (6.00) than in")
        other.write_text(clerk(12).replace("Line", "Hall"))
        self.inside("label", containing="fast.gps: Measure Wait Line: QT$Line has a value in")

    def test_results_open_on_a_measure_in_which_the_models_differ(self) -> None:
        self.write("fast.gps", clerk(12))
        measures = [{"name": "Came", "expression": "N1"}, {"name": "Wait", "expression": "QT$Line"}]
        study = {"name": "Both", "models": ["fast.gps"], "measures": measures, "anova": True}
        self.write("model.workbench", json.dumps({"version": 1, "studies": [study]}))
        self.open_model(clerk(16))
        self.show_panel("study", "Study panel")
        self.activate("study-run")
        self.inside("label", containing="Model affects Wait")
        self.inside("image", containing="Wait in each model")
        self.choose("Measure to draw", "Home")
        self.inside("image", containing="Came in each model")

    def test_a_run_of_the_other_model_opens_in_its_tab(self) -> None:
        self.write("fast.gps", clerk(12))
        self.open_model(clerk(16))
        self.show_panel("study", "Study panel")
        self.activate("study-add-model", "fast.gps")
        self.activate("study-run")
        self.inside("label", "Finished: 40 runs")
        row = self.find("label", "fast.gps", within=self.table("Results of the study"))
        self.click(self.scroll_to(row))
        self.inside("label", "Run 1 · fast.gps")
        self.press("Show Its Report")
        self.find("label", containing="Model time 0 to 58 · Run 1 · fast.gps")
        self.show_panel("report", "Report panel")
        self.activate("report-page", "tables")
        self.assertIn("3.000", self.expect_row("Queues", "Line"))

        # An edit there counts before it is saved.
        self.activate("go-to-editor")
        self.key("ctrl+End")
        self.type("; edited")
        self.key("ctrl+Page_Up")
        self.show_panel("study", "Study panel")
        self.inside("label", containing="Out of date")

    def test_history_sets_another_model_beside_the_run(self) -> None:
        self.open_model(clerk(16))
        other = self.write("fast.gps", clerk(12))
        self.activate("run")
        self.show_panel("report", "Report panel")
        self.activate("compare-model")
        self.choose_file(other)

        def waits() -> list[str]:
            rows = self.rows("Results side by side")
            return next((row[1:3] for row in rows if row[0] == "Queue Line: mean wait"), [])

        self.wait(lambda: waits() == ["9.000", "3.000"])
        other.write_text(clerk(14))
        self.wait(lambda: waits() == ["9.000", "6.000"])

    def test_the_models_own_runs_become_a_study(self) -> None:
        text = "Runs MATRIX ,1,3\n" + clerk(16) + 2 * RUNS
        path = self.open_model(text)
        self.show_panel("study", "Study panel")
        self.press("Make Them a Study")
        self.inside("label", "Planned: 1 point, 3 runs")
        self.activate("study-run")
        self.inside("label", containing="Over 3 runs: Wait Line = 9.000")
        self.wait(lambda: first_study(path).get("commands") == "START 4")
        self.assertEqual(path.read_text(), text)

    def test_the_report_shows_losses(self) -> None:
        # Of every three that come, the first is served.
        self.open_model(" GENERATE 10\n GATE NU Desk,Away\n SEIZE Desk\n ADVANCE 25\n"
                        " RELEASE Desk\n TERMINATE\nAway TERMINATE\n"
                        " GENERATE 307\n TERMINATE 1\n START 1\n")
        self.activate("run")
        self.show_panel("report", "Report panel")
        self.activate("report-page", "tables")
        self.wait(lambda: self.rows("Losses and throughput")[-2:]
                  == [["Share lost", "N$Away/N2", "0.667"], ["Throughput", "N6/C1", "0.032573"]])


if __name__ == "__main__":
    unittest.main()
