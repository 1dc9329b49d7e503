"""Every command shows the same moment of a run."""
import json
import unittest

from harness import CommandTest

# Customer k waits 5(k - 1): the first 4 wait 7.5 on average, and the first 10 wait 22.5.
CLERK = """\
Waits   QTABLE    Line,0,5,12
        GENERATE  10
        QUEUE     Line
        SEIZE     Clerk
        DEPART    Line
        ADVANCE   15
        RELEASE   Clerk
        TERMINATE 1
"""


class ResultTest(CommandTest):
    def show(self, commands):
        """The mean wait by each command that tells it, and the picture with the run's counts."""
        model = self.write("m.gps", CLERK + commands)
        means = set()
        for subject in ("--table", "Waits"), ("--waits", "Line"):
            text = self.gpss("chart", model, *subject, "-o", "h.svg").stdout
            means.add(float(text.splitlines()[1].split()[1]))
        self.gpss("export", model, "--parts", "report", "-o", "lab.md")
        row = [line for line in (self.folder / "lab.md").read_text().splitlines()
               if line.startswith(" WAITS")][-1]
        means.add(float(row.split()[1]))
        self.gpss("diagram", model, "--run", "-o", "d.png")
        return means, (self.folder / "d.png").read_bytes()

    def test_the_result_is_the_last_report(self):
        self.assertEqual(self.show("START 4\nSTART 6,NP\n"), ({7.5}, self.show("START 4\n")[1]))
        report = json.loads(self.gpss("run", "m.gps", "--format", "json").stdout)
        self.assertEqual(report["tables"][0]["mean"], 7.5)

    def test_without_a_report_it_is_the_end(self):
        self.assertEqual(self.show("START 4,NP\nSTART 6,NP\n"),
                         ({22.5}, self.show("START 10\n")[1]))

    def test_a_histogram_of_nothing_is_not_drawn(self):
        model = self.write("m.gps", "GENERATE 10\nQUEUE Quay\nTERMINATE\n"
                           "GENERATE 10,,15\nDEPART Quay\nTERMINATE 1\nSTART 50\n")
        refusal = self.gpss("chart", model, "--waits", "Quay", "-o", "h.svg", status=2).stderr
        self.assertIn("by other transactions", refusal)
        self.gpss("export", model, "--parts", "charts", "-o", "lab.md")
        self.assertNotIn("![", (self.folder / "lab.md").read_text())

    def test_a_histogram_of_some_waits_says_so(self):
        own = ("Waits QTABLE Quay,0,1,9\nGENERATE 10\nQUEUE Quay,2\nADVANCE 6\n"
               "DEPART Quay,2\nTERMINATE\n")
        timer = "GENERATE 10,,15\n{}TERMINATE 1\nSTART 7,NP\nRESET\nSTART 50\n"
        others = "GENERATE 10\nQUEUE Quay\nTERMINATE\n" + timer.format("DEPART Quay\n")
        for subject in ("--table", "Waits"), ("--waits", "Quay"):
            model = self.write("m.gps", own + others)
            self.assertIn("100 of 150", self.gpss("chart", model, *subject, "-o", "h.svg").stderr)
            model = self.write("m.gps", own + timer.format(""))
            self.assertNotIn("Only some", self.gpss("chart", model, *subject, "-o", "h.svg").stderr)

    def test_a_run_that_prints_nothing_says_why(self):
        model = self.write("m.gps", "GENERATE 10\nTERMINATE 1\nSTART 4,NP\n")
        self.assertIn("m.gps wrote no report", self.gpss("run", model).stderr)
        self.assertNotIn("no report", self.gpss("run", model, "--command", "REPORT").stderr)

    def test_a_matrix_that_is_left_out_is_mentioned(self):
        model = self.write("m.gps", "Runs MATRIX ,1,1\nGENERATE 10\nMSAVEVALUE Runs,1,1,5\n"
                           "TERMINATE 1\nSTART 4\nSTART 4\n")
        self.assertEqual(self.gpss("run", model).stderr.count("report-matrices=on"), 1)
        shown = self.gpss("run", model, "--setting", "report-matrices=on")
        self.assertNotIn("report-matrices", shown.stderr)

    def test_the_journals_of_several_models_are_told_apart(self):
        for name, gap in ("a.gps", 10), ("b.gps", 20):
            self.write(name, f"GENERATE {gap}\nTERMINATE 1\nSTART 1\n")
        self.assertRegex(self.gpss("run", "a.gps", "b.gps").stderr,
                         r"a\.gps:\n.* 10\.0+\.\nb\.gps:\n.* 20\.0+\.\n")


if __name__ == "__main__":
    unittest.main()
