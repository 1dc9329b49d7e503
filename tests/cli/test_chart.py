"""`gpss chart`."""
import csv
import json
import struct
import unittest
from xml.etree import ElementTree

from harness import CommandTest

# Customer k comes at 10k, waits 5(k - 1), and spends 5k + 10 in the model: 15, 20 ... 210.
OVERLOADED = """\
Transit TABLE     M1,10,10,3
        GENERATE  10
        QUEUE     Line
        SEIZE     Clerk
        DEPART    Line
        ADVANCE   15
        RELEASE   Clerk
        TABULATE  Transit
        TERMINATE 1
        START     40
"""

RANDOM = """\
        GENERATE  (EXPONENTIAL(1,0,10))
        QUEUE     Line
        SEIZE     Clerk
        DEPART    Line
        ADVANCE   8,3
        RELEASE   Clerk
        TERMINATE 1
"""


class ChartTest(CommandTest):
    def chart(self, *arguments, model=OVERLOADED, **options):
        return self.gpss("chart", self.write("m.gps", model), *arguments, **options)

    def rows(self, *arguments, **options):
        self.chart("-o", "out.csv", *arguments, **options)
        with open(self.folder / "out.csv", encoding="utf-8", newline="") as file:
            return list(csv.reader(file))

    def test_every_format(self):
        for suffix in "svg", "pdf", "png":
            self.chart("--table", "transit", "--title", "<Час> & ціна", "--style", "bw",
                       "--size", "300x200", "-o", "h." + suffix)
        self.assertTrue(ElementTree.parse(self.folder / "h.svg").getroot().tag.endswith("svg"))
        self.assertTrue((self.folder / "h.pdf").read_bytes().startswith(b"%PDF"))
        size = struct.unpack(">II", (self.folder / "h.png").read_bytes()[16:24])
        self.assertEqual(size, (900, 600))

    def test_table_is_as_declared_unless_rebinned(self):
        self.assertEqual(self.rows("--table", "Transit"), [
            ["over", "up_to", "frequency", "percent", "cumulative_percent"],
            ["", "10", "0", "0", "0"], ["10", "20", "2", "5", "5"], ["20", "", "38", "95", "100"]])
        self.assertIn("--classes auto", self.chart("--table", "Transit", "-o", "h.svg").stderr)

        rows = self.rows("--table", "Transit", "--classes", "10,50,6")
        self.assertEqual([row[2] for row in rows[1:]], ["0", "10", "10", "10", "10", "0"])
        done = self.chart("--table", "Transit", "--classes", "10,50,6", "--limit", "160",
                          "-o", "h.svg")
        for part in "Transit TABLE M1,10,50,6", "112.500", "25.00":
            self.assertIn(part, done.stdout)

    def test_a_fair_die_is_discrete_and_growing_waits_are_not_tested(self):
        die = ("Faces TABLE P1,1,1,7\n GENERATE 1\n ASSIGN 1,(DUniform(1,1,6))\n"
               " TABULATE Faces\n TERMINATE 1\n START 600\n")
        done = self.chart("--table", "Faces", "--law", "uniform", "-o", "h.svg", model=die)
        self.assertRegex(done.stdout, r"(?s)DUniform\(1,1,6\).*the distribution is not rejected")
        done = self.chart("--table", "Transit", "--law", "uniform", "-o", "h.svg")
        self.assertNotIn("rejected", done.stdout)
        self.assertIn("far enough apart", done.stderr)

    def test_observed_values_judge_the_model(self):
        model = ("Times TABLE P1,0,2,7\n GENERATE 1\n ASSIGN 1,(Uniform(1,0,10))\n"
                 " TABULATE Times\n TERMINATE 1\n START 5000\n")
        data = self.write("seen.csv", "even;low\n" + "".join(
            f"{i / 10 + 0.05:.2f};{i / 20:.2f}\n" for i in range(100)))
        observed = "--table", "Times", "--observed", data, "--column"
        done = self.chart(*observed, "even", "-o", "h.svg", model=model)
        self.assertIn("The model agrees with the observed values", done.stdout)
        done = self.chart(*observed, "low", "-o", "h.svg", model=model)
        self.assertRegex(done.stdout, r"The model differs from the observed values: D = 0\.(49|5)")
        rows = self.rows(*observed, "low", model=model)
        self.assertEqual([row[rows[0].index("compared_frequency")] for row in rows[1:5]],
                         ["1", "40", "40", "19"])
        done = self.chart(*observed, "low", "-o", data, model=model, status=2)
        self.assertIn("would replace the data", done.stderr)

    def test_waits_and_bars(self):
        rows = self.rows("--waits", "line", "--classes", "0,100,3")
        self.assertEqual([row[2] for row in rows[1:]], ["1", "20", "19"])
        heading, clerk = self.rows("--bars", "utilisation")
        self.assertEqual((heading, clerk[0]), (["name", "utilisation"], "CLERK"))
        self.assertAlmostEqual(float(clerk[1]), 600 / 610)

    def test_plot_has_the_time_and_each_series_in_any_language(self):
        rows = self.rows("--plot", "Q$Line", "--plot", "FC$Clerk/2", "--lang", "uk")
        self.assertEqual(rows[0], ["time", "Q$Line", "FC$Clerk/2"])
        self.assertIn(["20", "1", "0.5"], rows)
        self.assertIn(["25", "0", "1"], rows)
        self.assertEqual(rows[-1][0], "610")

    def test_numbers_of_a_long_plot_agree_with_the_report(self):
        rows = self.rows("--plot", "Q$Line", "--start", 50000, model=RANDOM)[1:]
        self.assertGreater(len(rows), 1 << 16)
        times, lengths = zip(*[map(float, row) for row in rows])
        area = sum(q * (end - start) for q, start, end in zip(lengths, times, times[1:]))
        report = self.gpss("run", "m.gps", "--start", 50000).stdout
        figures = report.split("QUEUE ")[-1].splitlines()[1].split()
        self.assertEqual(max(lengths), int(figures[1]))
        self.assertEqual(f"{area / times[-1]:.3f}", figures[5])

    def test_warm_up(self):
        # Customer k leaves at 15k + 10.
        done = self.chart("--plot", "F$Clerk", "--from", 310, "-o", "p.svg")
        self.assertEqual(done.stdout.splitlines()[1].split()[:2], ["F$Clerk", "1.000"])
        self.assertIn("model’s START:\nSTART 20,NP\nRESET\nSTART 20\n", done.stdout)
        done = self.chart("--plot", "F$Clerk", "--from", 9000, "-o", "p.svg")
        self.assertIn("The run lasts from 0 to 610", done.stderr)

    def test_warm_up_of_a_model_without_start(self):
        done = self.chart("--plot", "F$Clerk", "--from", 310, "--start", 40, "-o", "p.svg",
                          model=OVERLOADED.replace("START", ";"))
        self.assertIn("end of the model:\nSTART 20,NP\nRESET\nSTART 20\n", done.stdout)

    def test_warm_up_starts_counters_again(self):
        counting = OVERLOADED.replace("TABULATE  Transit", "ASSIGN 1,Done\nSAVEVALUE P1+,1")
        done = self.chart("--plot", "F$Clerk", "--from", 310, "-o", "p.svg", model=counting)
        self.assertIn("RESET\nINITIAL X$DONE,0\nSTART 20\n", done.stdout)

    def test_kept_run_is_overlaid(self):
        quick = {"name": "Quick", "text": OVERLOADED.replace("15", "5")}
        self.write("m.workbench", json.dumps({"version": 1, "runs": [quick]}))
        rows = self.rows("--table", "Transit", "--compare", "Quick")
        self.assertEqual(rows[1][rows[0].index("compared_frequency")], "40")

    def test_mistakes_are_explained_and_write_nothing(self):
        for arguments, message in [
            ([], "Say what to draw"),
            (["--table", "Transit", "--plot", "AC1"], "Say what to draw"),
            (["--table", "Transt"], "no table “TRANST”"),
            (["--waits", "Clerk"], "queue “CLERK”"),
            (["--plot", "Q$Lien"], "no name Lien"),
            (["--plot", "Q$Line+"], "cannot be plotted"),
            (["--plot", ""], "cannot be plotted"),
            (["--plot", "AC1"] * 9, "is 8"),
            (["--plot", "AC1", "--law", "normal"], "only with --table"),
            (["--plot", "AC1", "--from", "1,500"], "--from: “1,500” is ambiguous"),
            (["--plot", "AC1", "--from", "5", "--to", "5"], "later than"),
            (["--table", "Transit", "--running-mean"], "only with --plot"),
            (["--plot", "AC1", "--runs", "101"], "from 1 to 100"),
            (["--table", "Transit", "--classes", "0,0,5"], "--classes takes"),
            (["--table", "Transit", "--classes", "0,1,1e99"], "--classes takes"),
            (["--table", "Transit", "--size", "99999x400"], "--size takes"),
            (["--table", "Transit", "--compare", "Old"], "“Old”"),
            (["--table", "Transit", "-o", "h.bmp"], ".svg, .pdf, .png or .csv"),
            (["--table", "Transit", "-o", "none/h.svg"], "h.svg"),
        ]:
            with self.subTest(arguments):
                output = [] if "-o" in arguments else ["-o", "h.svg"]
                self.assertIn(message, self.chart(*output, *arguments, status=2).stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["m.gps"])

    def test_exit_status_tells_how_the_run_ended(self):
        plot = "--plot", "AC1", "-o", "p.svg"
        self.chart(*plot, model="GENERATE 1\nSIEZE 1\nSTART 1\n", status=1)
        self.chart(*plot, model=RANDOM, status=2)
        self.chart(*plot, model="GENERATE 1\nRELEASE 1\nTERMINATE 1\nSTART 1\n", status=3)
        self.chart(*plot, "--max-blocks", 20, status=4)
        self.assertFalse((self.folder / "p.svg").exists())


class Timeout(ChartTest):
    def test_it_ends_a_compared_model_that_never_ends(self):
        self.write("endless.gps", OVERLOADED.replace("15", "5").replace("TERMINATE 1", "TERMINATE"))
        for chart in ["--bars", "utilisation"], ["--plot", "Q$Line"]:
            self.chart(*chart, "--compare", "endless.gps", "--timeout", 0.2, "-o", "a.svg",
                       status=4)
            self.assertFalse((self.folder / "a.svg").exists())


if __name__ == "__main__":
    unittest.main()
