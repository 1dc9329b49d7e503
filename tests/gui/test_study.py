"""The Study panel. Expected figures come from queueing formulas, or are worked out on paper."""
import csv
import json
import unittest
from pathlib import Path

from gi.repository import GLib
from tables import TablesTest, read_project

RESULTS = "Results of the study"
THEORY = "Simulation and theory"

# Cars bring work for two booths. In queues of their own they wait 8 minutes at three booths and 4
# at four (M/M/1); in a shared one, 1.78 and 0.35 (M/M/n).
BORDER = """\
Shared  EQU 0
Booths  STORAGE 2
        GENERATE (EXPONENTIAL(1,0,2))
        ASSIGN Check,(EXPONENTIAL(2,0,4))
        QUEUE Cars
        TEST E Shared,0,Common
        ASSIGN Lane,(DUNIFORM(3,1,R$Booths))
        SEIZE P$Lane
        DEPART Cars
        ADVANCE P$Check
        RELEASE P$Lane
        TERMINATE
Common  ENTER Booths
        DEPART Cars
        ADVANCE P$Check
        LEAVE Booths
        TERMINATE
        GENERATE 2000
        TERMINATE 1
        START 1
"""

QUEUE = """\
Service EQU 400
Spread  EQU 0
Load    EQU 0.9
Gap     EQU Service/Load
Servers STORAGE 1
        GENERATE (EXPONENTIAL(1,0,Gap))
        QUEUE Line
        ENTER Servers
        DEPART Line
        ADVANCE (EXPONENTIAL(2,0,Service))
        LEAVE Servers
        TERMINATE 1
        START 500
"""

# A part comes every 10 minutes, so the machines are busy for 0.6 and 0.8 of the time.
MACHINES = """\
        GENERATE 10,3
        SEIZE Lathe
        ADVANCE 6,2
        RELEASE Lathe
        SEIZE Drill
        ADVANCE 8,2
        RELEASE Drill
        TERMINATE 1
        START 500
"""

# The four wait 0, 1, 2 and 3 times Service - 10, which is 1.5 (Service - 10) on average.
CLERK = """\
        GENERATE 10,,,4
        QUEUE Line
        SEIZE Clerk
        DEPART Line
        ADVANCE 15
        RELEASE Clerk
        TERMINATE 1
        START 4
"""


class StudyTest(TablesTest):
    def open_study(self, text: str) -> Path:
        path = self.open_model(text)
        self.show_panel("study", "Study panel")
        return path

    def fill(self, field: str, text: str) -> None:
        self.set_text(text, self.inside("text", field))

    def vary(self, name: str, values: str) -> None:
        self.activate("study-add-input", name)
        self.fill(f"Values of {name}", values)

    def run_study(self, runs: int) -> None:
        self.activate("study-run")
        self.inside("label", f"Finished: {runs} runs")

    def test_two_strategies_by_four_booth_counts_give_one_table(self) -> None:
        path = self.open_study(BORDER)
        self.vary("Shared", "0; 1")
        self.activate("study-add-input", "Booths")
        self.fill("Upper limit of measure 2", "3")
        self.choose("Objective", "Down", "Down")
        self.screenshot("study-plan")
        self.run_study(160)
        self.inside("label", containing="Shared = 1, Booths = 3")
        self.screenshot("study-results")
        # One booth gets twice the work that it can do.
        self.assertEqual([row[0] for row in self.rows(RESULTS)[-8:]],
                         ["✗↑", "✗", "✗", "✗", "✗↑", "✗", "★✓", "✓"])
        self.inside("label", containing="★\u00a0best;  ✓\u00a0meets the limits;  ✗\u00a0outside")

        self.press("Save as CSV", within=self.table(RESULTS).parent.parent.parent)
        self.choose_file(self.home / "border.csv")
        self.wait((self.home / "border.csv").exists, "the table's file")
        rows = list(csv.DictReader((self.home / "border.csv").read_text("utf-8-sig").splitlines()))
        self.assertEqual([(row["Shared"], row["Booths"]) for row in rows],
                         [(shared, booths) for shared in "01" for booths in "1234"])
        for index, wait in {2: 8, 3: 4, 6: 16 / 9, 7: 8 / 23}.items():
            self.assertAlmostEqual(float(rows[index]["Wait Cars_mean"]) / wait, 1, delta=0.2)
        # The facilities are reached through P$Lane. Four of them share the work of two.
        self.assertAlmostEqual(float(rows[3]["Utilisation 2_mean"]), 0.5, delta=0.05)
        self.assertEqual([i for i, row in enumerate(rows) if "best" in row["remark"]], [6])
        self.assertEqual([*rows[6].items()][-1], ("remark", "best; meets the limits"))
        self.wait(lambda: read_project(path)["studies"][0].get("minimise") == "Booths")
        self.assertEqual(sorted(self.folder.iterdir()), [path, path.with_suffix(".results"),
                                                         path.with_suffix(".workbench")])
        self.assertEqual(path.read_text(), BORDER)
        self.press("Apply to the Model")
        self.wait(lambda: self.text().startswith("Shared  EQU 1\nBooths  STORAGE 3\n"), "the best")

    def test_a_search_takes_more_points_than_a_study_can(self) -> None:
        path = self.open_study(BORDER)
        self.vary("Shared", "0:500")
        self.vary("Booths", "1:30")
        self.fill("Upper limit of measure 2", "3")
        self.choose("Objective", "Down", "Down")
        self.inside("label", containing="search for the best point")
        self.screenshot("search-plan")
        self.press("Search for the Best")
        self.inside("label", containing="Finished: ")
        answer = self.inside("label", containing="Booths = 3, with the least Booths.").name
        self.assertIn("confirm that it meets the limits", answer)
        self.assertIn("The model as written (Shared = 0, Booths = 2)", answer)
        self.screenshot("search-answer")
        self.press("Apply to the Model")
        answer = self.inside("label", containing="earlier values (Shared = 0, Booths = 2)").name
        self.wait(lambda: "Booths  STORAGE 3" in self.text(), "the answer in the text")
        self.activate("save")
        self.wait(lambda: "Booths  STORAGE 3" in path.read_text()
                  and read_project(path)["studies"][0]["inputs"][1].get("earlier") == 2,
                  "the files")
        self.stop()

        self.start(path)
        self.show_panel("study", "Study panel")
        self.inside("label", answer)
        self.inside("label", containing="Finished: ")
        self.set_text(BORDER.replace("GENERATE 2000", "GENERATE 2000000000"))
        self.inside("label", containing="Out of date")
        self.activate("study-run")
        self.inside("label", "Runs: 0 of at most 750")
        self.activate("study-cancel")
        self.inside("label", containing="The search was stopped")

    def theory(self, level: str) -> float:
        def matching() -> list[list[str]]:
            return [row for row in self.rows(THEORY) if row[1:3] == ["Wait Line", level]]

        return float(self.wait(matching, f"the theory at {level}")[0][6])

    def test_theory_stands_beside_the_simulation(self) -> None:
        self.open_study(QUEUE)
        self.vary("Servers", "1:2")
        self.choose("Theory", "Down")
        self.run_study(40)
        self.assertEqual([self.theory("1"), self.theory("2")], [3600, 101.6])

        self.set_text(QUEUE.replace("(EXPONENTIAL(2,0,Service))", "Service,Spread"))
        self.inside("label", containing="Out of date: the model or the plan")
        self.activate("study-new")
        self.vary("Spread", "0; 400")
        self.choose("Theory", "Down", "Down", "Down")
        self.run_study(40)
        self.assertEqual([self.theory("0"), self.theory("400")], [1800, 2400])
        self.screenshot("study-theory")

    def test_twenty_runs_take_one_action_and_repeat_exactly(self) -> None:
        path = self.open_study(MACHINES)
        self.run_study(20)
        names = "Utilisation Lathe", "Utilisation Drill"
        rows = [self.expect_row(RESULTS, name, "20") for name in names]
        for row, utilisation in zip(rows, (0.6, 0.8)):
            mean, deviation, half_width = map(float, row[2:5])
            self.assertAlmostEqual(mean, utilisation, delta=0.01)
            self.assertAlmostEqual(half_width, 2.093 * deviation / 20 ** 0.5, delta=0.0001)
            self.inside("label", containing=f"t · s / √n = 2.093 · {row[3]} / √20 = {row[4]}")
        self.screenshot("study-replications")
        self.stop()

        self.start(path)
        self.show_panel("study", "Study panel")
        self.run_study(20)
        for row in rows:
            self.expect_row(RESULTS, *row)

    def test_a_number_is_varied_a_figure_measured_and_a_point_opened(self) -> None:
        path = self.open_model(CLERK)
        self.activate("run")
        self.show_panel("report", "Report panel")
        self.click(self.find("label", "0.429", within=self.table("Queues")))
        self.inside("label", containing="was 0.429.")
        self.press("To the Study", within=self.panel)
        report, self.panel = self.panel, self.find_panel("Study panel")
        self.inside("text", "Expression of measure 4")

        self.editor().caret = CLERK.index("15")
        self.activate("study-vary-number")
        self.set_text("Service", self.find("text", "Name", within=self.windows()[0]))
        self.answer("Turn a Number into a Constant", "Make a Constant")
        self.fill("Values of Service", "12:16:2")
        self.fill("Number of runs", "two")
        self.inside("label", "Number of runs: give a whole number from 1 up.")
        self.activate("new-tab")
        self.activate("close-tab")
        self.inside("label", containing="Planned: 3 points")
        self.fill("Number of runs", "2")
        self.run_study(6)
        rows = self.rows(RESULTS)[-3:]
        self.assertEqual([float(row[6]) for row in rows], [3, 6, 9])
        self.assertAlmostEqual(float(rows[2][12]), 36 / 74, places=3)
        self.press("Paired comparison", within=self.panel)
        self.assertEqual(float(self.expect_row("Paired comparison", "Wait Line")[4]), -3)

        self.click(self.scroll_to(self.find("label", "16", within=self.table(RESULTS))))
        self.inside("label", "Run 1 · Service = 16")
        self.press("Debug It", within=self.panel)
        self.wait(lambda: len(read_project(path).get("runs", [])) == 2, "the point's run")
        self.activate("show-panel", "report")
        self.panel = report
        self.expect_row("Facilities", "Clerk", "4", "0.865", "16.000")

    def test_ten_thousand_points_are_listed_to_the_last_and_judged_again(self) -> None:
        self.write("model.workbench", json.dumps({"version": 1, "studies": [{
            "name": "Many", "runs": 1, "inputs": [{"name": "Gap", "values": "1:10000"}],
            "measures": [{"name": "End", "expression": "AC1"}], "maximise": "End"}]}))
        self.open_study("Gap EQU 1\n GENERATE Gap\n TERMINATE 1\n START 2\n")
        self.fill("Upper limit of measure 1", "101")
        limit = self.inside("text", "Upper limit of measure 1")
        self.activate("study-run")
        self.inside("label", "Run 1 · Gap = 50")
        self.wait(lambda: not self.is_enabled("study-cancel"), "the end of the study")
        self.inside("label", "Points shown: 20 of 10\u00a0000")
        self.scroll_to(self.table(RESULTS))
        self.fill("Filter of the points", "gap>47 End<101")
        self.wait(lambda: [row[2] for row in self.rows(RESULTS)[-3:]] == ["50", "49", "48"])
        self.screenshot("study-filter")
        self.fill("Filter of the points", "")
        self.choose("Points to list", "Up")
        self.click(self.scroll_to(self.find("label", "6.000", within=self.table(RESULTS))))
        self.inside("label", "Run 1 · Gap = 3")

        def reaches_the_end() -> bool:
            self.key("End")
            return bool(self.find_all("label", "Run 1 · Gap = 10000", within=self.panel))

        self.wait(reaches_the_end, "the last point")
        last_row = self.find("label", "20000.000", within=self.table(RESULTS)).ancestor("table row")
        self.assertEqual(self.labels(last_row)[0], "✗")
        self.screenshot("study-many")
        self.set_text("20000", limit)
        self.wait(lambda: self.labels(last_row)[0] == "★✓", "the new verdict")

    def test_a_study_can_be_rerun_left_and_closed_while_its_figures_are_worked_out(self) -> None:
        self.write("model.workbench", json.dumps({"version": 1, "studies": [{
            "name": "Many", "runs": 2, "inputs": [{"name": "Gap", "values": "1:3000"}],
            "measures": [{"name": "End", "expression": "AC1", "formula": "2#Gap"}],
            "compare": [1, 2], "anova": True, "regression": 2}]}))
        self.open_study("Gap EQU 1\n GENERATE Gap\n TERMINATE 1\n START 2\n")
        for action in "study-run", "study-run", "study-duplicate", "study-run":
            self.activate(action)
        self.wait(lambda: not self.is_enabled("study-cancel"), "the end of the study")
        self.inside("label", containing="Finished: 6")
        self.activate("study-add-measure", GLib.Variant("(ss)", ("Twice", "2#AC1")))
        self.activate("study-run")
        self.activate("close-tab")
        self.wait(lambda: not self.is_enabled("study-run"), "the tab to close")
        self.assertFalse(self.is_enabled("export-chart"))

    def test_the_menu_exports_the_chart_on_show(self) -> None:
        def export(name: str) -> str:
            self.activate("export-chart")
            self.choose_file(self.home / name)
            self.wait((self.home / name).exists, "the chart's file")
            return (self.home / name).read_text("utf-8-sig")

        self.open_study(MACHINES)
        self.activate("run")
        self.wait(lambda: self.state("run-state") == "finished", "the run")
        self.activate("show-panel", "study")
        self.assertFalse(self.is_enabled("export-chart"))
        self.run_study(20)
        self.assertIn("Mean so far", export("study.csv"))
        self.activate("show-panel", "charts")
        self.assertIn("DRILL", export("run.csv"))
        self.activate("show-panel", "study")
        self.assertEqual(export("again.csv"), (self.home / "study.csv").read_text("utf-8-sig"))
        self.activate("show-panel", "report")
        self.assertFalse(self.is_enabled("export-chart"))

    def test_studies_are_duplicated_renamed_and_deleted(self) -> None:
        path = self.open_study(MACHINES)

        def expect_kept(*names: str) -> None:
            self.wait(lambda: names == tuple(
                study["name"] for study in read_project(path).get("studies", [])), "the studies")

        self.run_study(20)
        self.activate("study-duplicate")
        self.run_study(20)
        self.activate("study-rename")
        self.set_text("Second <try>", self.find("text", within=self.window("Rename the Study")))
        self.answer("Rename the Study", "Rename")
        expect_kept("Study 1", "Second <try>")
        self.activate("study-delete")
        self.find("label", containing="“Second <try>” will be lost")
        self.answer("Delete the Study?", "Delete")
        expect_kept("Study 1")
        self.assertEqual(len(list(path.with_suffix(".results").iterdir())), 1)

    def open_three_gaps(self, **members: object) -> None:
        self.write("model.workbench", json.dumps({"version": 1, "studies": [{
            "name": "Gaps", "runs": 2, "inputs": [{"name": "Gap", "values": "1:3"}],
            "measures": [{"name": "End", "expression": "AC1"}], **members}]}))
        self.open_study("Gap EQU 1\n GENERATE Gap\n TERMINATE 1\n START 2\n")

    def test_new_results_are_shown_from_their_top(self) -> None:
        self.open_three_gaps()
        self.run_study(6)
        self.expect_row(RESULTS, "3")
        top = self.top_of(self.table(RESULTS))
        self.scroll_to(self.table(RESULTS))
        self.wait(lambda: self.top_of(self.table(RESULTS)) < top, "the page to scroll")
        self.run_study(6)
        self.wait(lambda: self.top_of(self.table(RESULTS)) == top, "the top of the page")

    def test_the_runs_of_an_answer_key_are_counted(self) -> None:
        self.open_three_gaps(key=True)
        self.inside("label", "Planned: 3 points, 9 runs")
        self.run_study(9)

    def test_the_report_of_a_point_comes_in_front_of_the_history(self) -> None:
        self.open_three_gaps()
        self.activate("report-page", "history")
        self.run_study(6)
        self.press("Show Its Report", within=self.panel)
        self.panel = self.find_panel("Report panel")
        self.inside("label", "Model time 0 to 2 · Run 1 · Gap = 1")

    def test_tab_comes_to_a_row_before_the_button_that_removes_it(self) -> None:
        self.open_study(MACHINES)
        self.click(self.inside("text", "Upper limit of measure 1"))
        self.key("Tab", "Tab")
        self.type("Second")
        self.wait(lambda: self.text(self.inside("text", "Name of measure 2")) == "Second")

    def test_variants_give_a_key_and_cancel_keeps_what_is_finished(self) -> None:
        self.write("model.workbench", '{"version": 1, "studies": [{"name": "Key", "runs": 2, '
                   '"measures": [{"name": "End", "expression": "AC1"}]}]}')
        self.open_study("Gap EQU 1\nMany EQU 1\n GENERATE Gap\n TERMINATE 1\n START Many\n")
        self.activate("study-load-variants")
        variants = "\ufeffLab 1\n\nNo;Gap;Many\nA;2,5;4\nB;1;2000000000\n"
        self.choose_file(self.write("variants.csv", variants))
        self.inside("label", "2 rows")
        self.activate("study-run")
        self.expect_row("Answer key", "A", "2.5", "4", "10.000")
        self.screenshot("study-running")
        self.activate("study-cancel")
        self.inside("label", containing="Cancelled, keeping")
        self.expect_row("Answer key", "A", "2.5", "4", "10.000")


if __name__ == "__main__":
    unittest.main()
