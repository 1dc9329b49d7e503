"""The Report panel. The models draw no random numbers, so their figures are worked out on paper."""
import re
import unittest
from pathlib import Path

from tables import TablesTest, paste, read_project

# Arrivals at 10, 20, 30, 40 wait 0, 5, 10, 15, and the last leaves at 70.
# The fourth joins the queue just before the third leaves it, which makes its maximum 2.
CLERK = """\
Service EQU 15
Wait    QTABLE Line,0,1,3
Came    GENERATE 10,,,4
        QUEUE Line
        SEIZE Clerk
        DEPART Line
        ADVANCE Service
        RELEASE Clerk
        TERMINATE 1
        START 4
"""

# As a guide prints it. A customer comes every 18 minutes and is served for 16, so nobody waits:
# 26 come before the clock reaches 480.
GUIDE = """\
10  SIMULATE
20  generate  18      ; прихід клієнтів
30  queue     cherga
40  seize     perukar
50  depart    cherga
60  advance   16
70  release   perukar
80  terminate
90  generate  480
100 terminate 1
110 start     1
"""


class ReportTest(TablesTest):
    def run_model(self, text: str, language: str = "en") -> Path:
        path = self.open_model(text, language=language)
        self.activate("run")
        self.show_panel("report", "Панель звіту" if language == "uk" else "Report panel")
        return path

    def test_csv_is_saved_as_a_ukrainian_spreadsheet_reads_it(self) -> None:
        self.run_model(CLERK, language="uk")
        self.wait(lambda: self.is_enabled("save-report"))
        self.activate("save-report")
        path = self.folder / "report.csv"
        self.choose_file(path)
        self.wait(path.exists)
        lines = path.read_text(encoding="utf-8").splitlines()
        self.assertEqual(lines[0], "\ufeffmodel;report;section;name;item;field;value")
        self.assertIn('model.gps;1;queues;LINE;;average_time;"7,5"', lines)

    def test_a_run_gives_its_numbers_as_tables_and_as_text(self) -> None:
        self.run_model(CLERK)
        self.expect_row("Facilities", "Clerk", "4", "0.857", "15.000")
        self.expect_row("Queues", "Line", "2", "0", "4", "1", "0.429", "7.500", "10.000")
        self.screenshot("report-tables")

        self.click(self.find("label", "7.500", within=self.table("Queues")))
        self.inside("label", containing="The mean wait was 7.5 ")
        self.key("ctrl+c")
        self.wait(lambda: "\nLine\t2\t0\t4\t1\t0.429\t" in paste(), "the table as text")
        self.assertIn("<td>7.500</td>", paste("-t", "text/html"))
        self.assertEqual(self.editor().caret, CLERK.index("QUEUE Line") - 8)

        self.press("Apply", within=self.panel)
        self.wait(lambda: "QTABLE Line,0,1,17\n" in self.text(), "better operands")
        self.inside("label", containing="Out of date")

        self.activate("report-page", "text")
        line = " LINE                2    0      4      1     0.429      7.500     10.000   0\n"
        self.wait(lambda: line in self.text(self.find("text", "Classic report")), "the text")
        self.screenshot("report-text")

    def test_the_page_scrolls_a_long_table_and_its_menu_gives_the_focus_back(self) -> None:
        self.run_model("GENERATE 1,,,1\nMore ASSIGN 1+,1\nSEIZE P1\nTEST E P1,3000,More\n"
                       "ADVANCE 9\nTERMINATE\nGENERATE 2\nTERMINATE 1\nSTART 1\n")
        self.expect_row("Facilities", "2")
        table = self.table("Facilities")
        whole = table.parent.parent
        # No row is lower than 22 pixels.
        self.wait(lambda: whole.box.height >= 3000 * 22, "room for every row")
        top = self.top_of(whole)
        self.click(table, y=0.2, button=5)
        self.wait(lambda: self.top_of(whole) < top, "the page to move")
        self.click(self.find("label", "2", within=table), button=3)
        self.find(None, "Original Order")
        self.key("Escape")
        self.wait(lambda: any(row.focused for row in self.find_all("table row", within=table)),
                  "the focus")
        self.key("End")
        self.wait(lambda: 0 < self.find("label", "3000", within=table).box.y < 768, "the last row")
        self.wait(lambda: whole.box.y < -2900 * 22 and table.box.y > 0, "the page and headings")
        self.screenshot("report-long-table")

    def test_the_key_of_a_panel_goes_to_its_start_from_inside_it(self) -> None:
        self.run_model(CLERK)
        self.click(self.find("label", "Clerk", within=self.table("Facilities")))
        self.key("ctrl+3", "Tab", "space")
        self.wait(lambda: "CLERK" in self.text(self.inside("text", "Classic report")), "the text")

    def test_tab_leaves_a_table_at_once_both_ways(self) -> None:
        self.run_model("GENERATE 1,,,1\nSEIZE One\nSEIZE Two\nSEIZE Six\nADVANCE 9\nTERMINATE\n"
                       "GENERATE 2\nTERMINATE 1\nSTART 1\n")
        self.expect_row("Facilities", "Six")
        # Copy is the last button above a table, and the fourth of the section below.
        for row, keys, copied in ("Six", ["shift+Tab"], "Two"), ("One", ["Tab"] * 4, "GENERATE"):
            self.click(self.find("label", row, within=self.table("Facilities")))
            self.key(*keys, "space")
            self.wait(lambda: copied in paste(), f"a table with {copied}")

    def test_a_listing_from_a_guide_tells_how_many_did_not_wait(self) -> None:
        self.run_model(GUIDE, language="uk")
        self.expect_row("Черги", "cherga", "1", "0", "26", "26")
        self.inside("label", "ENTRY(0)\nВходи без\nочікування")
        self.click(self.find("label", "cherga", within=self.table("Черги")))
        self.key("Right", "Right", "Right", "Right")
        self.inside("label", "Не чекали: 26 з 26.")
        self.screenshot("report-ukrainian")

    def test_measures_and_kept_runs_come_back_from_the_project_file(self) -> None:
        path = self.run_model(CLERK)
        self.activate("add-measure")
        self.set_text("QZ$Line/N$Came", self.find("text", "Expression"))
        self.set_text("Lucky", self.find("text", "Name"))
        self.press("Add")
        self.expect_row("Your measures", "Lucky", "QZ$Line/N$Came", "0.250")
        self.set_text(CLERK.replace("EQU 15", "EQU 8"))
        self.activate("run")
        self.expect_row("Your measures", "Lucky", "QZ$Line/N$Came", "1")
        self.activate("save")
        self.wait(lambda: len(read_project(path).get("runs", [])) == 2, "two kept runs")
        self.stop()

        self.start(path)
        self.show_panel("report", "Report panel")
        self.activate("report-page", "history")
        self.expect_row("Changed lines", "1", "Service EQU 15", "Service EQU 8")
        self.expect_row("Results side by side", "Lucky", "0.250", "1", "0.750", "300.0")
        self.screenshot("report-history")

    def test_live_mode_follows_sliders_and_typing_and_writes_nothing(self) -> None:
        writer = ' OPEN ("out.txt")\n WRITE "x"\n CLOSE\n TERMINATE 1\n'
        path = self.open_model(CLERK.replace("TERMINATE 1\n", writer))
        self.show_panel("report", "Report panel")
        self.activate("live")
        self.expect_row("Facilities", "Clerk", "4", "0.857")
        self.find("slider", "Service").value = 5
        self.expect_row("Facilities", "Clerk", "4", "0.444", "5.000")
        self.screenshot("report-live")
        self.set_text(self.text().replace("GENERATE 10", "GENERATE 20"))
        self.expect_row("Facilities", "Clerk", "4", "0.235", "5.000")
        self.press("Put These Values in the Text")
        self.wait(lambda: "Service EQU 5\n" in self.text(), "the slider's value in the text")
        self.stop()
        self.assertEqual(list(self.folder.iterdir()), [path])

    def test_a_newer_project_file_is_reported_and_left_alone(self) -> None:
        newer = self.write("model.workbench", '{"version": 2}')
        self.open_model(CLERK)
        self.activate("run")
        self.find("label", containing="comes from a newer")
        self.activate("study-new")
        self.activate("save")
        self.stop()
        self.assertEqual(newer.read_text(), '{"version": 2}')

    def test_a_measure_stands_beside_its_expected_value(self) -> None:
        path = self.run_model(CLERK)
        self.activate("add-measure")
        self.set_text("AC1", self.find("text", "Expression"))
        self.set_text("10+4#Service", self.find("text", "Expected"))
        self.screenshot("expected-dialog")
        self.press("Add")
        self.expect_row("Your measures", "AC1", "AC1", "70", "70", "0.0")
        self.wait(lambda: read_project(path)["measures"][0]["expected"] == "10+4#Service"
                  if "measures" in read_project(path) else None, "the formula to be kept")

    def test_a_meaning_typed_in_the_table_of_definitions_becomes_a_comment(self) -> None:
        self.open_model(CLERK)
        self.activate("definitions")
        self.focus(self.window("Table of Definitions").name)
        self.click(self.find("text", "Segment 1 (transactions)"))
        self.type("people")
        self.key("Tab")
        self.type("the desk")
        self.screenshot("definitions")
        self.key("Escape")
        self.wait(lambda: re.search(r"GENERATE 10,,,4 +; people\n", self.text()), "the comment")
        self.assertIn("; Clerk - the desk\n", self.text())

    def test_each_report_of_a_run_has_its_own_measures(self) -> None:
        self.write("model.workbench",
                   '{"version": 1, "measures": [{"name": "Half", "expression": "AC1/2"}]}')
        self.run_model(" GENERATE 10\n TERMINATE 1\n START 2\n START 3\n")
        self.expect_row("Your measures", "Half", "AC1/2", "25")
        self.choose("Report on show", "Up")
        self.expect_row("Your measures", "Half", "AC1/2", "10")


if __name__ == "__main__":
    unittest.main()
