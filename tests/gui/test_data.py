"""The Data panel."""
import json
import random
import re
import subprocess
import unittest
import zipfile

from tables import TablesTest, paste, read_project

MODEL = """* A desk
         GENERATE 9,3
         SEIZE    Desk
         ADVANCE  4,2        ; checking in
         RELEASE  Desk
         ADVANCE  5          ; triage
         TERMINATE 1
         START    100
"""
CLINIC = """\
Nurses   STORAGE  1
Doctors  STORAGE  1
         GENERATE (Exponential(1,0,5))
         QUEUE    TriQ
         ENTER    Nurses
         DEPART   TriQ
         ADVANCE  1          ; triage
         LEAVE    Nurses
         QUEUE    DocQ
         ENTER    Doctors
         DEPART   DocQ
         ADVANCE  1          ; consultation
         LEAVE    Doctors
         TERMINATE
         GENERATE 4000
         TERMINATE 1
         START    1
"""
STAFFING = {
    "name": "Staffing", "minimise": "Cost", "budget": 200,
    "inputs": [{"name": "Nurses", "values": "1:3"}, {"name": "Doctors", "values": "2:5"}],
    "measures": [{"name": "Wait", "expression": "QT$TriQ+QT$DocQ", "at_most": 9},
                 {"name": "Cost", "expression": "350#Nurses+600#Doctors"}],
}


def write_workbook(path, sheets):
    """Each sheet is a list of rows."""
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f"<c><v>{value:.2f}</v></c>"

    with zipfile.ZipFile(path, "w") as book:
        book.writestr("xl/workbook.xml", '<workbook xmlns:r="r:"><sheets>' + "".join(
            f'<sheet name="{name}" r:id="{name}"/>' for name in sheets) + "</sheets></workbook>")
        book.writestr("xl/_rels/workbook.xml.rels", "<Relationships>" + "".join(
            f'<Relationship Id="{name}" Target="{name}.xml"/>' for name in sheets)
            + "</Relationships>")
        for name, rows in sheets.items():
            book.writestr(f"xl/{name}.xml", "<worksheet>" + "".join(
                f"<row>{''.join(map(cell, row))}</row>" for row in rows) + "</worksheet>")


class Data(TablesTest):
    def says(self, words):
        return self.inside("label", containing=words)

    def put(self):
        self.press("Put in the Model", within=self.panel)
        self.answer("Put in the Model", "Put")

    def test_columns_are_fitted_put_and_remembered(self):
        draw = random.Random(1)
        rows = [f"{i};{draw.gammavariate(4, 1.5):.2f};{i if i != 7 else 'five'}".replace(".", ",")
                for i in range(400)]
        data = self.write("visits.csv", "\n".join(["№;Triage, min;Age", *rows]).encode("cp1251"))
        model = self.write("model.gps", MODEL)
        self.start(data, model)
        self.panel = self.find_panel("Data panel")
        self.says("The best fit to the values (400) is")
        ranking = self.table("Ranking of distributions")
        self.click(self.scroll_to(self.find("label", containing="(Gamma(1,0,", within=ranking)))
        answer = self.says("The values (400) also fit (Gamma(1,0,").name
        self.assertEqual(len(self.find_all("text", "Model text")), 1)

        self.put()
        self.wait(lambda: self.text() != MODEL, "the call")
        before, after = MODEL.splitlines(), self.text().splitlines()
        self.assertRegex(after.pop(5),
                         r"^ {9}ADVANCE  \(Gamma\(101,0,1\.\d+,[34]\.\d+\)\) ; triage$")
        self.assertEqual(after, before[:5] + before[6:])

        self.choose("Column of the data", "End")
        self.assertIn("visits.csv:9", self.says("“five”").name)

        two_humps = "\n".join(f"{draw.gauss(draw.choice((5, 15)), 1):.2f}" for _ in range(300))
        subprocess.run(["xclip", "-selection", "clipboard"], input=f"Checking\n{two_humps}",
                       text=True, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.wait(lambda: paste().startswith("Checking"), "the clipboard")
        self.uses_leaky_widgets = True  # GTK 4.8 loses the stream of another program's clipboard
        self.activate("paste-data")
        self.says("No distribution fits the values (300)")
        with_call = self.text()
        self.put()
        self.wait(lambda: "ADVANCE  FN$Checking" in self.text(), "the FUNCTION")
        self.assertIn("* A desk\nChecking FUNCTION RN102,C", self.text())
        self.activate("go-to-editor")
        self.key("ctrl+z")
        self.wait(lambda: self.text() == with_call, "one step to undo")
        self.activate("save")
        self.wait(lambda: model.read_text() == with_call, "the saved model")
        self.wait(lambda: "FN$Checking" in str(read_project(model)), "the project")
        self.stop()

        self.start(model)
        self.show_panel("data", "Data panel")
        self.says("No distribution fits the values (300)")
        self.choose("Source of the data", "Home")
        self.says(answer)
        data.write_text("\n".join(["№;Triage, min;Age", *rows[:350]]))
        self.says("values (350)")

    def test_from_a_workbook_to_the_summary(self):
        """The nurses' load is 6 / 5 and the doctors' 13.5 / 5. By Allen and Cunneen's formula two
        nurses keep a patient 2 minutes; three doctors keep one 17 minutes, and four 2."""
        draw = random.Random(1)
        write_workbook(self.folder / "observed.xlsx", {
            "Nurses": [["Triage, min"], *([draw.gammavariate(4, 1.5)] for _ in range(900))],
            "Doctors": [["Consultation, min"],
                        *([draw.lognormvariate(2.5, 0.45)] for _ in range(800))]})
        self.write("model.workbench", json.dumps(
            {"version": 1, "studies": [STAFFING], "outline": {"start": "summary"}}))
        self.open_model(CLINIC)
        self.activate("open-file", str(self.folder / "observed.xlsx"))
        self.panel = self.find_panel("Data panel")
        self.says("(900) is (Gamma(")
        self.put()
        self.choose("Sheet", "End")
        self.says("(800) is (LogNormal(")
        self.put()
        both = r"(?s)\((Gamma\S+)\) ; triage.*\((LogNormal\S+)\) ; consultation"
        calls = self.wait(lambda: re.findall(both, self.text()), "both calls")[0]
        self.press("Add to the Document", within=self.panel)

        self.show_panel("study", "Study panel")
        self.press("Search for the Best")
        self.says("Finished: ")
        self.press("Apply to the Model")
        self.wait(lambda: self.text().startswith("Nurses   STORAGE  2\nDoctors  STORAGE  4\n"),
                  "the best staffing")

        self.activate("export-document")
        self.find("label", containing="2 pages", within=self.window("Coursework Document"))
        self.focus("^Coursework Document$")
        self.screenshot("data-summary")
        self.key("alt+e")
        self.choose_file(self.folder / "summary.md")
        self.wait((self.folder / "summary.md").exists, "the summary")
        summary = (self.folder / "summary.md").read_text().replace("\\", "")
        self.assertRegex(summary, r"The answer\s+(<!--.*-->\s+)?.*Nurses = 2, Doctors = 4.*3100")
        self.assertIn(f"Triage (observed.xlsx, 900 values): {calls[0]}; "
                      f"Consultation (observed.xlsx, 800 values): {calls[1]}.", summary)
        self.assertIn("Histogram of Consultation, min", summary)


if __name__ == "__main__":
    unittest.main()
