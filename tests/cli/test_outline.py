"""`gpss export` by an outline: the three to start from, and a project's own."""
import json
import re
import shutil
import subprocess
import unittest
import zipfile

from harness import SOURCE_ROOT, CommandTest
from office import Office

BARBER = "01-barber-shop"
CAPTION = re.compile(r"^(?:Рисунок|Таблиця|Figure|Table) \S+ (?:– )?(.+)", re.MULTILINE)


class Outlines(CommandTest):
    def copy_barber(self, language="en", **project):
        for path in (SOURCE_ROOT / "examples" / language).glob(BARBER + ".*"):
            shutil.copy(path, self.folder)
        if project:
            self.write(BARBER + ".workbench", json.dumps({"version": 1, **project}))
        return BARBER + ".gps"

    def copy_port(self):
        shutil.copytree(SOURCE_ROOT / "tests/cli/port", self.folder, dirs_exist_ok=True)
        return "fixed.gps"

    def markdown(self, *arguments):
        done = self.gpss("export", *arguments, "-o", "out.md", "--replace")
        return (self.folder / "out.md").read_text(), done.stderr

    def pages(self, *arguments):
        """The text of each page of the PDF. None may have only a heading and its number."""
        self.gpss("export", *arguments, "-o", "out.pdf")
        text = subprocess.check_output(["pdftotext", "-layout", self.folder / "out.pdf", "-"],
                                       encoding="utf-8")
        pages = text.split("\f")[:-1]
        for page in pages:
            self.assertGreater(len([line for line in page.splitlines() if line.strip()]), 2, page)
        return pages

    def test_the_lab_report_of_the_barber_shop_is_short(self):
        for language in "en", "uk":
            pages = self.pages(self.copy_barber(language), "--lang", language)
            self.assertLessEqual(len(pages), 6)
            self.assertEqual("".join(pages).count("0.884"), 1)  # the barber's utilisation
        # With the study that the guide makes.
        project = json.loads((self.folder / f"{BARBER}.workbench").read_text("utf-8"))
        project["studies"] = [{"name": "Дослідження 1", "runs": 20, "measures": [
            {"name": name, "expression": expression} for name, expression in (
                ("Використання Barber", "FR$Barber/1000"), ("Очікування Waiting", "QT$Waiting"),
                ("Пропускна здатність", "Throughput(1)"))]}]
        self.assertLessEqual(len(self.pages(self.copy_barber("uk", **project), "--lang", "uk")), 6)
        # The port's second model is run only by the study.
        self.assertNotIn("no random", self.markdown(self.copy_port(), "--start", 1)[0])
        self.assertIn("> State the aim", self.markdown(self.copy_barber())[0])

    def test_the_term_paper_of_the_port_has_both_models_and_true_contents(self):
        for language, appendix, contents in (("uk", "ДОДАТОК А", "ЗМІСТ"),
                                             ("en", "Appendix A", "Contents")):
            arguments = self.copy_port(), "--outline", "paper", "--start", 1, "--lang", language
            pages = self.pages(*arguments)
            first = next(n for n, page in enumerate(pages) if n > 3 and appendix in page)
            self.assertLessEqual(first, 30)
            self.assertNotRegex(pages[0], r"\d")
            self.assertIn(contents, pages[3])
            listed = re.findall(r"(?m)^ *(\S.*?) +(\d+)$", pages[3])
            self.assertGreater(len(listed), 12)
            for heading, number in listed:
                self.assertIn(heading.upper().split(), [
                    words[i:i + len(heading.split())]
                    for words in [pages[int(number) - 1].upper().split()]
                    for i in range(len(words))])
            for heading, number in listed:
                self.assertGreater(len(pages[int(number) - 1].split()), 40, heading)
            text = self.markdown(*arguments)[0]
            # The conclusions have the study's answer.
            self.assertRegex(text, r"## (Висновки|Conclusions)[^#]*«?“?Стратегії[^#]*pooled.gps")
            captions = CAPTION.findall(text)
            self.assertEqual(sum("Таймер" in caption for caption in captions), 1)
            self.assertEqual(len(captions), len(set(captions)))
            for model in "fixed.gps", "pooled.gps":
                self.assertGreater(sum(caption.endswith(f"({model})") for caption in captions), 3)

    def test_a_title_page_leaves_the_outline_to_follow_the_project(self):
        for start in "lab", "paper":
            model = self.copy_barber(
                outline={"start": start, "title_page": "Our school\n\nOur paper"},
                studies=[{"name": "Later", "runs": 2,
                          "measures": [{"name": "Clock", "expression": "AC1"}]}])
            text, _ = self.markdown(model)
            self.assertEqual(text.count("Our school"), 1)
            self.assertIn("Later", text)

    def test_a_summary_opens_with_the_answer(self):
        for language in "en", "uk":
            for model, answer in ((self.copy_port(), r"(?s)pooled\.gps.*fixed\.gps"),
                                  (self.copy_barber(language), r"(?s)Barber.*88[.,]4")):
                pages = self.pages(model, "--outline", "summary", "--lang", language)
                self.assertLessEqual(len(pages), 2)
                self.assertRegex(" ".join(pages[0].split()[:40]), answer)

    def test_a_summary_of_rivals_shows_what_was_changed_and_what_came_of_it(self):
        model = " GENERATE 10\n SEIZE Desk\n ADVANCE {}\n RELEASE Desk\n TERMINATE 1\n START 1\n"
        self.write("a.gps", model.format(5))
        self.write("b.gps", model.format(2))
        measures = [{"name": f"Same{i}", "expression": f"N1+{i}"} for i in range(9)]
        self.write("a.workbench", json.dumps({"version": 1, "studies": [{
            "name": "S", "runs": 2, "models": ["b.gps"],
            "measures": [*measures, {"name": "End", "expression": "AC1"},
                         *({"name": f"Late{i}", "expression": f"AC1+{i}"} for i in range(5))]}]}))
        text, _ = self.markdown("a.gps", "--outline", "summary")
        self.assertRegex(text, r"\| +3 +\| ADVANCE 5 +\| ADVANCE 2 ")
        self.assertRegex(text, r"\| End +\| +15\.0+ ± 0\.0+ +\| +12\.0+ ± 0\.0+ ")
        self.assertIn("no detectable difference in 9 measures", text)
        self.assertIn("differ in 2 more measures", text)
        self.assertNotIn("Same", text)

    def test_a_summary_of_rivals_shows_what_the_input_does_to_each_measure(self):
        for name, count in ("a", 1), ("b", 3):
            self.write(name + ".gps", f"Gap EQU 2\n GENERATE Gap\n TERMINATE 1\n START {count}\n")
        self.write("a.workbench", json.dumps({"version": 1, "studies": [{
            "name": "S", "runs": 2, "models": ["b.gps"],
            "inputs": [{"name": "Gap", "values": "2;4"}],
            "measures": [{"name": "End", "expression": "AC1"},
                         {"name": "Left", "expression": "N2"}]}]}))
        text, _ = self.markdown("a.gps", "--outline", "summary")
        self.assertRegex(text, r"In a.gps, End ranges from 2\.[^(]*\(Gap = 2\) "
                               r"to 4\.[^(]*\(Gap = 4\)")
        self.assertNotIn("Left ranges", text)
        self.assertEqual(re.findall(r"(?m)^Figure .* (\w+) against Gap", text), ["End", "Left"])

    def test_a_tall_scheme_stays_on_the_first_page(self):
        lanes = "".join(f" GENERATE 9\n SEIZE Desk{i}\n ADVANCE 1\n RELEASE Desk{i}\n TERMINATE 1\n"
                        for i in range(12))
        self.write("a.gps", lanes + " START 1\n")
        self.gpss("export", "a.gps", "-o", "out.docx")
        with zipfile.ZipFile(self.folder / "out.docx") as package:
            height = re.search(rb'<wp:extent [^>]*cy="(\d+)"', package.read("word/document.xml"))[1]
        # Of the page's 257 mm, the title, two headings, a prompt and the caption take about 65.
        self.assertTrue(150 < int(height) / 36000 < 257 - 65)

    def test_the_lab_report_of_a_large_model_says_what_it_cuts(self):
        stations = "".join(f" SEIZE Desk{i}\n ADVANCE 1\n RELEASE Desk{i}\n" for i in range(50))
        self.write("a.gps", "Pace EQU 2 ; between parts\n GENERATE Pace\n ASSIGN Kind,7\n"
                   f"{stations} TERMINATE 1\nSpare SEIZE Spare1\n TERMINATE\n START 5\n")
        measures = [{"name": f"Busy{i}", "expression": f"FR$Desk{i}"} for i in range(9)]
        self.write("a.workbench", json.dumps({"version": 1, "studies": [{
            "name": "S", "runs": 2, "anova": True, "inputs": [{"name": "Pace", "values": "2;4"}],
            "measures": [*measures, {"name": "Never", "expression": "N$Spare"}]}]}))
        text, _ = self.markdown("a.gps")
        self.assertRegex(text, r"\| Pace +\| user variable +\| between parts")
        self.assertIn("a comment explains: 1 of 54", text)
        self.assertRegex(text, r"EC XN.*\n(.*\d\n){10}\.\.\.\n(?s:.*)without their parameters")
        self.assertEqual(text.count("Sum of squares"), 1)
        self.assertRegex(text, r"\| Busy8 +\| Pace .*\| significant")
        self.assertEqual(re.findall(".*Never.*", text),
                         ["Measures left out, as every run gave 0 or no value: Never."])
        self.assertRegex(text, r"(?s)## Conclusions.*A\. Block diagram.*B\. Listing")

    def test_the_working_is_of_the_measure_in_which_the_models_differ(self):
        for name, pace in ("a", 2), ("b", 9):
            self.write(name + ".gps", f" GENERATE {pace},1\n TERMINATE 1\n START 9\n")
        measures = {"Came": "N1", "Left": "N2", "End": "AC1", "Twice": "2#AC1"}
        self.write("a.workbench", json.dumps({"version": 1, "studies": [{
            "name": "S", "runs": 5, "models": ["b.gps"],
            "measures": [{"name": x, "expression": y} for x, y in measures.items()]}]}))
        text, _ = self.markdown("a.gps", "--outline", "paper")
        self.assertEqual(re.findall(r"(\w+) = \w+; the number of runs", text), ["End"])
        self.assertEqual(re.findall(r"(?m)^Figure .* (\w+) in each model", text), ["End"])
        self.assertRegex(text, r"(?s)How to reproduce.*Runs and their seeds: End")
        self.assertIn("Working of the intervals (a.gps):", text)

    def test_a_summary_sets_the_best_point_against_the_model_as_written(self):
        self.write("a.gps", "Pace EQU 2\n GENERATE (12/Pace)\n TERMINATE 1\n START 1\n")
        self.write("a.workbench", json.dumps({"version": 1, "studies": [{
            "name": "S", "runs": 2, "inputs": [{"name": "Pace", "values": "1:12"}],
            "minimise": "Cost",
            "measures": [{"name": "Cost", "expression": "50#Pace"},
                         {"name": "End", "expression": "AC1", "at_most": 4}]}]}))
        text, _ = self.markdown("a.gps", "--outline", "summary")
        self.assertRegex(text, r"as written \(Pace = 2\) gives, over 2 runs: Cost = 100; "
                               r"End = 6\.0+\xa0±\xa00\.0+ .*breaks a limit.*greater by 50, or 50%")
        self.assertNotIn("Seeds", text)
        self.assertIn("\nEnd = AC1;", self.markdown("a.gps")[0])  # the working, and not of Cost

    def test_the_projects_outline_gives_the_order_and_the_numbers(self):
        lines = [("title_page", "School\n\nThe <shop>\n\nAuthor\n\nTown"), ("contents", "Contents"),
                 ("chapter", "Results"), ("item", "table:queues"), ("section", "The barber"),
                 ("item", "table:facilities"), ("chapter", "Nothing"), ("item", "table:storages"),
                 ("chapter", "Model"), ("item", "q-scheme"), ("item", "table:queues"),
                 ("item", "definitions"), ("sketch", "from a later version"),
                 ("appendix", "The rest"), ("item", "tables"), ("item", "gone.gps/listing")]
        model = self.copy_barber(outline={
            "added": ["diagram"], "lines": [{"kind": kind, "text": text} for kind, text in lines]})
        text, warnings = self.markdown(model)
        self.assertEqual(re.findall(r"(?m)^(?:#+|Table|Figure) .*", text)[:11], [
            r"# The \<shop\>", "## Contents", "## 1 Results", "Table 1.1. Queues",
            "### 1.1 The barber", "Table 1.2. Facilities", "## 2 Model",
            "Figure 2.1. Q-scheme of the system",
            "Table 2.1. Elements of the model and their meaning",
            "Figure 2.2. Block diagram of the model", "## Appendix A. The rest"])
        self.assertIn("Table A.1. General information", text)
        self.assertEqual(text.count(". Queues"), 1)
        self.assertRegex(warnings, r"(?s)table:storages.*gone\.gps")
        self.assertIn("## 4 Results", self.markdown(model, "--chapter", 4)[0])

        for name, restart in ("out.docx", rb"SEQ Table \\r 1 "), ("out.odt", rb'"ooow:1"[^>]*>1<'):
            self.gpss("export", model, "-o", name)
            document = Office(self.folder / name)
            self.assertEqual(document.lines()[:2], ["School", "The <shop>"])
            self.assertIn("2 Model4", document.lines())  # in the contents, with its page
            self.assertRegex(document.files[document.main], restart)

    def test_a_study_of_many_measures_gets_only_the_chart_of_its_answer(self):
        self.write("m.gps", "Work EQU 1\nGENERATE Work\nTERMINATE 1\nSTART 1\n")
        measures = [{"name": f"Same {i}", "expression": "N1"} for i in range(8)]
        self.write("m.workbench", json.dumps({"version": 1, "studies": [{
            "name": "S", "runs": 2, "inputs": [{"name": "Work", "values": "1;2"}],
            "measures": [*measures, {"name": "End", "expression": "AC1"}]}]}))
        text, _ = self.markdown("m.gps")
        self.assertIn("End against Work", text)
        self.assertNotRegex(text, r"Same \d against")

    def test_a_key_names_the_run_the_moment_and_the_point_that_a_panel_shows(self):
        # Arrivals at 10 and 20. The first is served from 10 to 10 + Work, and the second waits.
        desk = ("Work EQU {}\nRest EQU 0\nGENERATE 10,,,2\nASSIGN Kind,7\nQUEUE Line\nSEIZE Clerk\n"
                "DEPART Line\nADVANCE (Work+Rest)\nRELEASE Clerk\nTERMINATE 1\nSTART 1\nSTART 1\n")
        self.write("m.gps", desk.format(15))
        self.write("m.workbench", json.dumps({"version": 1, "runs": [
            {"name": name, "pinned": True, "text": desk.format(work)}
            for name, work in (("Slow: a/b", 30), ("Fast", 5))], "studies": [{
                "name": "S", "runs": 2, "measures": [{"name": "End", "expression": "AC1"}],
                "inputs": [{"name": "Work", "values": "11;12;13"},
                           {"name": "Rest", "values": "0;100"}]}]}))
        slow = "Slow%3A a%2Fb.run"
        shown = {
            "table:facilities:1": r"Facilities \(Report 1\).*Clerk \| 2 \| 0\.600",
            f"{slow}/table:facilities": r"\(Slow: a/b\).*Clerk \| 2 \| 0\.857 \| 30\.000",
            f"comparison:of:Fast.run;{slow}": r"\| Fast \| Slow: a/b .* 5\.000 \| 30\.000",
            f"comparison:lines-of:Fast.run;{slow}": r"Work EQU 5 \| Work EQU 30",
            "moment:9:chain:future": r"Future events chain at clock 20.*\| 1 \| 25\.000 .*Kind = 7",
            "moment:9:parameters:2": r"transaction 2 at clock 20.*Kind \| 7",
            "moment:9:watches:0:Q$Line;AC1": r"Line \| 1 .*AC1 \| 20 ",
            "chart:plot:Q$Line": r"Figure 1\. .*Line",
            "events": r"SEIZE.*;<br>",
            "moment:end:waits": "at clock 40: empty",
            "study:S:chart:End:by:Rest": r"End against Rest",
            "study:S:runs:at:6": r"\| 236",
            "study:S:all-working:at:6": r"236",
            "study:S:results:only:all:End>233": r"\| 234.*\| 236",
        }
        lines = [{"kind": kind, "text": key} for key in shown for kind in ("heading", "item")]
        project = json.loads((self.folder / "m.workbench").read_text())
        lines += [{"kind": "item", "text": key} for key in (
            "moment:999:waits", "Gone.run/table:queues", "study:S:runs:at:7")]
        self.write("m.workbench", json.dumps({**project, "outline": {"lines": lines}}))
        text, warnings = self.markdown("m.gps")
        parts = text.split("\n## ")[1:]
        self.assertEqual(len(parts), len(shown))
        for part, pattern in zip(parts, shown.values()):
            self.assertRegex(" ".join(part.split()), pattern)
        self.assertNotIn("232", parts[-1])
        self.assertRegex(warnings, "(?s)ends before.*No run named “Gone”.*has no “7”")

        self.write("m.workbench", json.dumps({**project, "studies": [], "outline": {
            "start": "lab", "added": [f"comparison:of:Fast.run;{slow}"]}}))
        self.assertEqual(self.markdown("m.gps")[0].count("differ between the runs"), 1)

    def test_a_plot_says_that_its_queue_keeps_growing(self):
        self.write("m.workbench", json.dumps({"version": 1, "outline": {"lines": [
            {"kind": "item", "text": "chart:plot:Q$Line"}]}}))
        for work, count in (15, 1), (5, 0):  # which comes every 10
            self.write("m.gps", "GENERATE 10\nQUEUE Line\nSEIZE Clerk\nDEPART Line\n"
                                f"ADVANCE {work}\nRELEASE Clerk\nTERMINATE 1\nSTART 200\n")
            self.assertEqual(self.markdown("m.gps")[0].count("Line keeps growing"), count)

    def test_the_parts_of_an_earlier_export_become_its_outline(self):
        model = self.copy_barber(export={"file": "lab.md", "parts": ["tables", "listing"]})
        self.assertEqual(re.findall(r"(?m)^## (.*)", self.markdown(model)[0]),
                         ["Listing", "Simulation results", "How to reproduce the results"])

    def test_a_wrong_choice_of_outline_is_refused(self):
        for options, message in ((["--outline", "thesis"], "summary"),
                                 (["--outline", "lab", "--parts", "listing"], "not both")):
            done = self.gpss("export", self.copy_barber(), "-o", "out.md", *options, status=2)
            self.assertIn(message, done.stderr)


if __name__ == "__main__":
    unittest.main()
