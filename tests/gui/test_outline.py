"""The outline window, and Add to the Document."""
import json
import unittest

from tables import TablesTest, paste, read_project

DESK = """\
Work    EQU       6
        GENERATE  10,5
        QUEUE     Line
        SEIZE     Clerk
        DEPART    Line
        ADVANCE   Work
        RELEASE   Clerk
        TERMINATE 1
        START     50
"""
STUDY = {"name": "Pace", "runs": 3, "inputs": [{"name": "Work", "values": "4,8"}],
         "measures": [{"name": "Wait", "expression": "QT$Line"}]}

SAVED_REPORT = """\
              GPSS World Simulation Report - old.1.1

           START TIME           END TIME  BLOCKS  FACILITIES  STORAGES
                0.000            500.000     7        1          0

FACILITY         ENTRIES  UTIL.   AVE. TIME AVAIL. OWNER PEND INTER RETRY DELAY
 CLERK               50    0.123       6.000  1        0    0    0     0      0
"""


class Outline(TablesTest):
    def open_outline(self):
        self.activate("export-document")
        window = self.window("Coursework Document")
        self.focus("^Coursework Document$")
        self.find("label", containing=" page", within=window)
        return window

    def expect_kept(self, model, member, condition):
        def is_kept():
            value = read_project(model).get("outline", {}).get(member)
            return value and condition(value)

        self.wait(is_kept, f"the {member}")

    def expect_lines(self, model, *texts):
        self.expect_kept(model, "lines", lambda lines: [line["text"] for line in lines] == [*texts])

    def test_the_keyboard_arranges_it_and_the_export_follows(self):
        lines = [("chapter", "Model"), ("item", "listing"), ("item", "q-scheme"),
                 ("appendix", "Extra"), ("item", "report")]
        self.write("model.workbench", json.dumps({"version": 1, "outline": {
            "lines": [{"kind": kind, "text": text} for kind, text in lines]}}))
        self.write("old.txt", SAVED_REPORT)
        model = self.open_model(DESK)
        window = self.open_outline()
        self.key("Down", "alt+Down")
        self.expect_lines(model, "Model", "q-scheme", "listing", "Extra", "report")
        self.key("Delete")
        self.expect_lines(model, "Model", "q-scheme", "Extra", "report")
        self.key("ctrl+z", "Up", "Delete")
        self.expect_lines(model, "Model", "listing", "Extra", "report")

        self.key("alt+i")
        self.wait(lambda: self.find("label", "Queues", within=window).showing, "the items")
        self.type("queues")
        self.key("Return")
        self.expect_lines(model, "Model", "listing", "table:queues", "Extra", "report")
        self.key("Home", "F2")
        self.focus("^Chapter$")
        self.type("The desk")
        self.key("Return")
        self.focus("^Coursework Document$")
        self.expect_lines(model, "The desk", "listing", "table:queues", "Extra", "report")

        self.key("alt+i")
        self.wait(lambda: self.find("label", containing="old.txt", within=window).showing, "it")
        self.type("old.txt")
        self.key("Return")
        self.expect_kept(model, "lines", lambda lines: "saved-report:old.txt" in str(lines))

        self.key("alt+e")
        self.choose_file(self.folder / "lab.md")
        self.wait((self.folder / "lab.md").exists, "the document")
        self.assertRegex((self.folder / "lab.md").read_text(),
                         r"(?s)## 1 The desk.*GENERATE.*Table 1\.2\. Queues.*## Appendix A\. Extra")
        self.assertRegex((self.folder / "lab.md").read_text(), r"utilisation +\| +0\.123 ")

    def test_another_start_replaces_an_arranged_outline_only_when_the_user_agrees(self):
        model = self.open_model(DESK)
        window = self.open_outline()
        self.key("Delete")
        self.expect_kept(model, "lines", lambda lines: lines[0]["kind"] == "prompt")
        for answer in "Cancel", "Replace":
            self.assertIn("lines", read_project(model)["outline"])
            self.click(self.find(name="Start from an Outline", within=window))
            self.press("Term paper", "menu item", within=window)
            self.answer("Replace Your Outline?", answer)
        self.find("label", "4 Verification", within=window)
        self.wait(lambda: read_project(model)["outline"] == {"start": "paper"}, "the start")

        # With a title page of its own, it still has no lines, and so follows the project.
        self.find("label", containing=" page", within=window)
        self.focus("^Coursework Document$")
        self.click(self.find("label", "Title Page", within=window))
        self.key("F2")
        self.set_text("Our school\n\nOur paper", self.find("text", "Title Page"))
        self.answer("Title Page", "Save")
        self.wait(lambda: read_project(model)["outline"] ==
                  {"start": "paper", "title_page": "Our school\n\nOur paper"}, "the title page")

    def test_a_model_that_never_ends_does_not_hold_the_window(self):
        self.open_model(DESK.replace("TERMINATE 1", "TERMINATE"))
        self.activate("export-document")
        self.find("label", "Running model.gps", within=self.window("Coursework Document"))
        self.focus("^Coursework Document$")
        self.key("Escape")
        self.wait(lambda: len(self.windows()) == 1, "the window to close")

    def choose_from_menu(self, item):
        self.wait(lambda: [found for found in self.find_all("menu item", item) if found.showing],
                  item)[0].press()
        self.wait(lambda: not any(found.showing for found in self.find_all("menu item")), "no menu")

    def add_from_menu(self, name):
        menus = self.wait(lambda: [node for node in self.find_all(None, name, within=self.panel)
                                   if node.showing and node.class_name == "GtkMenuButton"], name)
        self.find("push button", within=menus[0]).press()
        self.choose_from_menu("Add to the Document")

    def add_section(self, title):
        section = self.inside(None, title)
        while section.class_name != "WbSection":
            section = section.parent
        self.press("Add to the Document", within=section)

    def test_tables_charts_and_diagrams_go_into_the_document(self):
        self.write("model.workbench", json.dumps({"version": 1, "studies": [STUDY]}))
        model = self.open_model(DESK)
        self.activate("run")
        self.show_panel("report", "Report panel")
        self.click(self.table("Facilities"), 0.5, 0.7)
        self.key("Menu")
        self.choose_from_menu("Copy Placeholder")
        self.wait(lambda: paste() == "{{table:facilities}}", "the placeholder")
        self.add_section("Facilities")
        self.show_panel("diagram", "Diagram panel")
        self.add_from_menu("Diagram Options")
        self.show_panel("charts", "Charts panel")
        self.wait(lambda: self.is_enabled("copy-chart"), "a chart")
        self.add_from_menu("Chart Menu")
        self.show_panel("study", "Study panel")
        self.activate("study-run")
        self.add_section("Results of the study")
        chart = self.wait(lambda: [node for node in self.find_all(within=self.panel)
                                   if node.class_name == "WbStudyChart"], "its chart")[0]
        self.press("Add to the Document", within=chart)
        self.show_panel("debug", "Debug panel")
        self.activate("debug-page", "events")
        self.add_from_menu("Add to the Document")
        self.expect_kept(model, "added", lambda keys: len(keys) == 6)
        *keys, events = read_project(model)["outline"]["added"]
        self.assertEqual(keys, ["table:facilities", "diagram", "chart:utilisation",
                                "study:Pace:results", "study:Pace:chart:Wait"])
        self.assertRegex(events, r"^(events|timing):\d+$")

        self.activate("debug-page", "chains")
        self.add_section("Future events chain")
        self.activate("debug-page", "watches")
        self.set_text("Q$Line", self.inside("text", "Expression to watch"))
        self.press("Watch", within=self.panel)
        self.add_from_menu("Add to the Document")
        # A point of the study is not the model's own run.
        self.show_panel("study", "Study panel")
        self.click(self.find("label", "8", within=self.table("Results of the study")))
        self.add_section("Runs and their seeds")
        self.press("Show Its Report", within=self.panel)
        self.show_panel("report", "Report panel")
        self.wait(lambda: self.state("run-state") == "finished", "the run")
        self.wait(lambda: self.rows("Facilities")[0][2] > "0.7", "the point's report")
        self.add_section("Facilities")
        self.expect_kept(model, "added", lambda keys: len(keys) == 10)
        self.assertEqual(read_project(model)["outline"]["added"][6:], [
            "moment:end:chain:future", "moment:end:watches:0:Q$Line", "study:Pace:runs:at:2",
            "Run 1 · Work = 8.run/table:facilities"])
        self.find("label", "Facilities (Run 1 · Work = 8)", within=self.open_outline())


if __name__ == "__main__":
    unittest.main()
