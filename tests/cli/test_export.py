"""`gpss export`. The documents are read back with no library of ours."""
import hashlib
import json
import re
import subprocess
import unittest
import zipfile
from xml.etree import ElementTree

from harness import CommandTest

# Customers come at 10, 20... 50 and stay for 6: the run ends at 56, with the clerk busy for 30.
DESK = """\
Work    EQU       6       ; time at the desk
        GENERATE  10      ; customers
        QUEUE     Line
        SEIZE     Clerk   ; the only clerk
        DEPART    Line
        ADVANCE   Work
        RELEASE   Clerk
        TERMINATE 1
        START     5
"""
HOSTILE = "=1+2 <b>&amp; | *x* _x0041_"
FORMATS = ["docx", "odt", "md", "pdf", "xlsx"]

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
SHEET = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
ODF = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
TEXT, TABLE = ODF % "text", ODF % "table"


def text_of(node):
    if node.tag == WORD + "instrText":
        return ""
    if node.tag == TEXT + "s":
        return " " * int(node.get(TEXT + "c", 1))
    return (node.text or "") + "".join(text_of(child) + (child.tail or "") for child in node)


class Export(CommandTest):
    def export(self, name, *options, model=DESK, project=None, status=0):
        self.write("desk.gps", model)
        if project:
            self.write("desk.workbench", json.dumps({"version": 1, **project}))
        return self.gpss("export", "desk.gps", "-o", name, *options, status=status)

    def xml(self, name, member):
        """Every part of the package must be well-formed."""
        with zipfile.ZipFile(self.folder / name) as package:
            parts = [part for part in package.namelist() if part.endswith((".xml", ".rels"))]
            return {part: ElementTree.fromstring(package.read(part)) for part in parts}[member]

    def paragraphs(self, name, style):
        return [text_of(p) for p in self.xml(name, "word/document.xml").iter(WORD + "p")
                if p.find(f".//{WORD}pStyle").get(WORD + "val") == style]

    def pdf(self, name, tool="pdftotext", *options):
        return subprocess.check_output([tool, self.folder / name, *options], encoding="utf-8")

    def text(self, name):
        suffix = name.rpartition(".")[2]
        if suffix == "md":
            return (self.folder / name).read_text()
        if suffix == "pdf":
            return self.pdf(name, "pdftotext", "-layout", "-")
        members = {"docx": "word/document.xml", "odt": "content.xml"}
        return text_of(self.xml(name, members.get(suffix, "xl/sharedStrings.xml")))

    def rows(self, name):
        """Those of all the tables."""
        if name.endswith(".md"):
            lines = self.text(name).splitlines()
            return [line[2:-2].split(" | ") for line in lines if line.startswith("| ")]
        member, row, cell = (("word/document.xml", WORD + "tr", WORD + "tc") if "docx" in name else
                             ("content.xml", TABLE + "table-row", TABLE + "table-cell"))
        return [[*map(text_of, cells.iter(cell))] for cells in self.xml(name, member).iter(row)]

    def test_a_lab_report_names_the_bottleneck(self):
        self.write("busy.gps", " GENERATE 10\n SEIZE Desk\n ADVANCE 20\n RELEASE Desk\n"
                               " TERMINATE 1\n START 50\n")
        self.gpss("export", "busy.gps", "-o", "lab.md")
        self.assertRegex((self.folder / "lab.md").read_text("utf-8"),
                         r"(?s)Simulation results.*The bottleneck is facility Desk.*Conclusions")

    def test_a_document_has_real_headings_and_numbered_captions(self):
        self.export("lab.docx")
        self.assertEqual(self.paragraphs("lab.docx", "Heading1"), [
            "Aim and task", "The model", "Listing", "Simulation results", "Conclusions",
            "How to reproduce the results"])
        self.assertEqual(self.paragraphs("lab.docx", "Code")[:9], DESK.splitlines())
        for style, word in ("TableCaption", "Table"), ("FigureCaption", "Figure"):
            numbers = [caption.split(".")[0] for caption in self.paragraphs("lab.docx", style)]
            self.assertGreater(len(numbers), 0)
            self.assertEqual(numbers, [f"{word} {n + 1}" for n in range(len(numbers))])
        self.export("lab.odt", "--parts", "listing,q-scheme")
        headings = self.xml("lab.odt", "content.xml").iter(TEXT + "h")
        self.assertEqual([*map(text_of, headings)],
                         ["Q-scheme", "Listing", "How to reproduce the results"])
        self.assertEqual((self.folder / "lab.odt").read_bytes()[30:77],
                         b"mimetypeapplication/vnd.oasis.opendocument.text")

    def test_the_same_document_gives_the_same_bytes_at_any_time(self):
        for name in "lab.docx", "lab.odt":
            self.export(name)
            first = (self.folder / name).read_bytes()
            self.export(name)
            self.assertEqual((self.folder / name).read_bytes(), first)
            with zipfile.ZipFile(self.folder / name) as package:
                self.assertEqual({entry.date_time for entry in package.infolist()},
                                 {(1980, 1, 1, 12, 0, 0)})

    def test_ukrainian_follows_the_rules_for_coursework(self):
        for name in "lab.docx", "lab.odt", "lab.md", "lab.pdf":
            self.export(name, "--lang", "uk", "--chapter", "4", "--parts", "q-scheme,tables")
            self.assertIn("Рисунок 4.1 – Q-схема системи", self.text(name))
            self.assertIn("Таблиця 4.1 – Загальні відомості", self.text(name))
            self.assertIn("0,536", self.text(name))
        self.assertIn("(A4)", self.pdf("lab.pdf", "pdfinfo"))
        body = self.xml("lab.docx", "word/document.xml")[0]
        page = body.find(f".//{WORD}pgSz")
        self.assertEqual([page.get(WORD + side) for side in "wh"], ["11906", "16838"])
        normal = self.xml("lab.docx", "word/styles.xml").find(WORD + "style")
        self.assertEqual(normal.find(f".//{WORD}sz").get(WORD + "val"), "28")
        self.assertEqual(normal.find(f".//{WORD}spacing").get(WORD + "line"), "360")
        self.assertEqual(normal.find(f".//{WORD}rFonts").get(WORD + "ascii"), "Times New Roman")
        for above, below in zip(body, body[1:]):
            if below.tag == WORD + "tbl":
                self.assertRegex(text_of(above), "^Таблиця")
            if above.find(f".//{WORD}drawing") is not None:
                self.assertRegex(text_of(below), "^Рисунок")

    def test_the_table_of_definitions_comes_from_the_listing(self):
        model = DESK + "GENERATE 7\nASSIGN 2,1 ; colour\nSEIZE 3\nTERMINATE\n"
        for name in "lab.docx", "lab.odt", "lab.md":
            self.export(name, "--parts", "definitions", model=model, project={"time_unit": "min"})
            for row in (["Segment 1", "transactions", "GENERATE 10", "customers"],
                        ["Clerk", "facility", "SEIZE Clerk", "the only clerk"],
                        ["2", "parameter", "ASSIGN 2,1", "colour"],
                        ["Work", "user variable", "EQU 6", "time at the desk"],
                        ["AC1", "unit of model time", "", "min"]):
                self.assertIn(row, self.rows(name))

    def test_the_diagram_follows_the_authors_sections(self):
        model = (";--- Arrivals\nGENERATE 10\nQUEUE Line\n;--- Service\nSEIZE Desk\nDEPART Line\n"
                 "ADVANCE 5\nRELEASE Desk\nTERMINATE 1\n")
        self.export("lab.md", "--parts", "diagram", model=model)
        self.assertEqual(re.findall(r"^Figure .*", self.text("lab.md"), re.M),
                         ["Figure 1. Block diagram: Arrivals", "Figure 2. Block diagram: Service"])

    def test_expected_values_stand_beside_simulated_ones_as_equations(self):
        model = "Gap EQU 10\nGENERATE Gap\nCame TERMINATE\nGENERATE 95\nTERMINATE 1\nSTART 1\n"
        project = {"measures": [{"name": "Came", "expression": "N$Came", "expected": "C1/Gap"}]}
        for name in "lab.docx", "lab.odt", "lab.md":
            self.export(name, "--parts", "expected", model=model, project=project)
            self.assertIn(["Came", "9.500", "9", "-5.3"], self.rows(name))
        self.assertIn(r"\frac{\text{C1}}{\text{Gap}} = 9.500$$", self.text("lab.md"))
        for name, member, fraction in (("lab.docx", "word/document.xml", b"<m:f>"),
                                       ("lab.odt", "content.xml", b"<mfrac>")):
            with zipfile.ZipFile(self.folder / name) as package:
                self.assertIn(fraction, package.read(member))

    def test_a_long_diagram_is_split_into_sheets_of_one_figure(self):
        model = "GENERATE 1\n" + "ADVANCE 1\n" * 200 + "TERMINATE 1\n"
        self.export("lab.md", "--parts", "diagram", model=model)
        pictures = re.findall(r"\]\((.*)\)", self.text("lab.md"))
        self.assertGreater(len(pictures), 1)
        for picture in pictures:
            self.assertRegex(ElementTree.parse(self.folder / picture).getroot().tag, "svg$")
        self.assertIn("Figure 1. Block diagram of the model, sheet 1", self.text("lab.md"))
        self.assertIn(f"Figure 1, sheet {len(pictures)}", self.text("lab.md"))

    def test_a_table_that_runs_over_a_page_repeats_its_headings(self):
        model = "GENERATE 1,,,1\n" + "ADVANCE 1\n" * 60 + "TERMINATE 1\nSTART 1\n"
        for name in "lab.docx", "lab.odt", "lab.pdf":
            self.export(name, "--parts", "tables", "--lang", "uk", model=model)
        for name, member, table, heading in (
                ("lab.docx", "word/document.xml", WORD + "tbl",
                 f"{WORD}tr/{WORD}trPr/{WORD}tblHeader/../.."),
                ("lab.odt", "content.xml", TABLE + "table", TABLE + "table-header-rows/*")):
            longest = max(self.xml(name, member).iter(table), key=len)
            repeated, = longest.findall(heading)
            self.assertIn("BLOCK TYPE", text_of(repeated))
        second_page = self.text("lab.pdf").split("\f")[1]
        self.assertRegex(second_page, r"(?s)Продовження таблиці \d.*LABEL.*ADVANCE")

    def test_a_workbook_has_a_sheet_for_each_table_and_numbers_as_numbers(self):
        self.export("lab.xlsx", "--parts", "tables", "--lang", "uk")
        sheets = self.xml("lab.xlsx", "xl/workbook.xml").iter(SHEET + "sheet")
        self.assertEqual([sheet.get("name") for sheet in sheets][:4],
                         ["Зміст", "1 Загальні відомості", "2 Пристрої", "3 Черги"])
        cell = self.xml("lab.xlsx", "xl/worksheets/sheet3.xml").find(f".//{SHEET}c[@r='C2']")
        self.assertIsNone(cell.get("t"))
        self.assertAlmostEqual(float(text_of(cell)), 30 / 56, 12)

    def test_the_users_text_stays_text(self):
        model = DESK.replace("the only clerk", HOSTILE) + "* \x01\n"
        for suffix in FORMATS:
            self.export("lab." + suffix, "--parts", "definitions,listing", model=model)
        for name in "lab.docx", "lab.odt":
            self.assertIn(["Clerk", "facility", "SEIZE Clerk", HOSTILE], self.rows(name))
        self.assertIn(HOSTILE, self.text("lab.pdf"))
        self.assertIn(r"=1+2 \<b\>\&amp; \| \*x\* \_x0041\_", self.text("lab.md"))
        self.assertIn(HOSTILE.replace("_x0041", "_x005F_x0041"), self.text("lab.xlsx"))
        self.assertIsNone(self.xml("lab.xlsx", "xl/worksheets/sheet2.xml").find(f".//{SHEET}f"))

    def test_every_format_records_the_fingerprint_the_seeds_and_the_version(self):
        model = "RMULT 17,41\nGENERATE 10,5\nADVANCE (Uniform(2,1,2))\nTERMINATE 1\nSTART 5\n"
        version = self.gpss("--version").stdout.split()[-1]
        for suffix in FORMATS:
            self.export("lab." + suffix, "--parts", "tables", model=model)
            for fact in hashlib.sha256(model.encode()).hexdigest()[:16], "RN1 = 17; RN2 = 41":
                self.assertIn(fact, self.text("lab." + suffix))
            self.assertIn(version, self.text("lab." + suffix))

    def test_options_change_the_numbers_and_are_recorded(self):
        self.export("lab.md", "--parts", "tables", "--set", "Work=8")
        self.assertIn("| 0.690 |", self.text("lab.md"))  # 40 of 58
        self.assertIn("Settings and options: WORK = 8", self.text("lab.md"))

    def test_kept_runs_and_several_reports_are_compared(self):
        runs = [{"name": "Slow", "pinned": True, "text": DESK.replace("EQU       6", "EQU 8")},
                {"name": "Passing", "text": DESK.replace("EQU       6", "EQU 9")},
                {"name": "Broken", "pinned": True, "text": "GENERATE 1\nRELEASE 1\nSTART 1\n"}]
        done = self.export("lab.md", "--parts", "comparisons", project={"runs": runs})
        self.assertIn("“Broken” is left out.", done.stderr)
        self.assertIn(["Measure", "Slow", "This run", "Difference", "%"], self.rows("lab.md"))
        self.assertIn(["Facility Clerk: mean holding time", "8.000", "6.000", "-2.000", "-25.0"],
                      self.rows("lab.md"))
        self.export("lab.md", "--parts", "comparisons,report", model=DESK + "START 5\n",
                    project={"runs": []})
        self.assertIn(["Facility Clerk: captures", "5", "10", "5", "100.0"], self.rows("lab.md"))
        self.assertIn("### Report 2", self.text("lab.md"))

    def test_a_long_comparison_keeps_its_main_figures(self):
        desks = "".join(f"SEIZE D{i}\nADVANCE 1\nRELEASE D{i}\n" for i in range(30))
        model = f"GENERATE 100\n{desks}TERMINATE 1\nSTART 1\nSTART 1\n"
        self.export("lab.md", "--parts", "comparisons", model=model)
        # The throughput, the end time, and of each desk its captures and its utilisation.
        self.assertIn("main figures are shown: 32 of the 62 that differ", self.text("lab.md"))
        self.assertNotIn("captures", self.text("lab.md"))
        self.export("lab.xlsx", "--parts", "comparisons", model=model)
        with zipfile.ZipFile(self.folder / "lab.xlsx") as book:
            self.assertTrue(any(b"D29: captures" in book.read(name) for name in book.namelist()))

    def test_a_study_comes_with_its_working_and_its_chart(self):
        study = {"name": "Pace", "runs": 3, "inputs": [{"name": "Work", "values": "4,8"}],
                 "measures": [{"name": "Busy", "expression": "FT$Clerk"}]}
        bad = {"name": "Typo", "measures": study["measures"],
               "inputs": [{"name": "Wrok", "values": "1"}]}
        done = self.export("lab.md", "--parts", "studies", project={"studies": [study, bad]})
        self.assertIn("“Typo” is left out.", done.stderr)
        results = [[*map(float, row[1:4])] for row in self.rows("lab.md")[2:4]]
        self.assertEqual(results, [[4, 3, 4], [8, 3, 8]])
        for piece in "### Pace", "Runs and their seeds", r"\sqrt{", "Figure 1. ", "for “Pace”: 1":
            self.assertIn(piece, self.text("lab.md"))

    def test_a_lab_report_has_the_statistics_after_a_warm_up(self):
        for bounds, count in (({}, 0), ({"from": 100}, 1)):
            charts = [{"kind": "plot", "expressions": ["AC1"], **bounds}]
            self.export("lab.md", project={"charts": charts})
            self.assertEqual(self.text("lab.md").count("| Slope"), count)

    def test_a_saved_chart_comes_with_its_numbers(self):
        charts = [{"kind": "plot", "expressions": ["F$Clerk"], "title": "At work"},
                  {"kind": "table", "name": "GONE"}]
        done = self.export("lab.md", "--parts", "charts", project={"charts": charts})
        self.assertRegex(done.stderr, "GONE” is left out")
        self.assertIn("Figure 1. At work", self.text("lab.md"))
        self.assertEqual(self.rows("lab.md")[2][:2], [r"F\$Clerk", "0.536"])

    def test_a_part_that_was_asked_for_and_is_empty_gets_a_warning(self):
        self.assertIn("No study is saved", self.export("lab.md", "--parts", "studies").stderr)
        self.assertNotIn("## Studies", self.text("lab.md"))
        self.assertIn("only tables", self.export("lab.xlsx", "--parts", "listing").stderr)
        self.assertNotIn("left out", self.export("lab.xlsx").stderr)

    def test_a_failure_has_its_status_and_leaves_the_old_file(self):
        self.write("lab.md", "mine")
        for status, message, model, options in (
                (1, "desk.gps:1:", "GENERAT 1\n", []),
                (2, "--start", "GENERATE 1\nTERMINATE 1\n", []),
                (2, "no part “graphs”", DESK, ["--parts", "listing,graphs"]),
                (2, "from 1 to 99", DESK, ["--chapter", "0"]),
                (2, "--style", DESK, ["--style", "dark"]),
                (3, "desk.gps:2:1: error: ", "GENERATE 1\nRELEASE 1\nTERMINATE 1\nSTART 1\n", []),
                (4, "desk.gps:", DESK, ["--max-blocks", "9"])):
            self.assertIn(message, self.export("lab.md", *options, model=model,
                                               status=status).stderr)
        self.assertEqual(self.text("lab.md"), "mine")
        self.assertIn(".docx", self.export("lab.doc", status=2).stderr)
        self.assertIn("-o", self.gpss("export", "desk.gps", status=2).stderr)
        for suffix in FORMATS:
            done = self.export("nowhere/lab." + suffix, "--parts", "definitions", status=2)
            self.assertIn("nowhere", done.stderr)


if __name__ == "__main__":
    unittest.main()
