"""`gpss verify`, and the forms in which `gpss run` prints a report."""
import csv
import io
import json
import unittest

from harness import SHARED, CommandTest

# Arrivals at 10, 20, 30, 40 wait 0, 5, 10, 15, and the last leaves at 70.
# The fourth joins the queue just before the third leaves it, which makes its maximum 2.
BLOCKS = """\
 GENERATE 10,,,4
 QUEUE Line
 SEIZE Clerk
 DEPART Line
 ADVANCE 15
 RELEASE Clerk
 TERMINATE 1
"""

PASTED = """\
Результати моделювання
START TIME END TIME BLOCKS FACILITIES STORAGES
0,000\t70,000\t7\t1\t0
FACILITY ENTRIES UTIL. AVE. TIME AVAIL. OWNER PEND INTER RETRY DELAY
CLERK 4 0,857 15,000 1 0 0 0 0 0
QUEUE MAX CONT. ENTRY ENTRY(0) AVE.CONT. AVE.TIME AVE.(-0) RETRY
LINE 2 0 4 1 0,429 7,500 10,000 0
Висновок: черга коротка.
"""


class VerifyTest(CommandTest):
    def verify(self, report, *options, model=BLOCKS + " START 4\n", status=0):
        done = self.gpss("verify", self.write("m.gps", model), self.write("r.txt", report),
                         *options, status=status)
        return done.stdout + done.stderr

    def test_a_pasted_report_passes_in_any_encoding(self):
        for encoding in ("utf-8", "utf-16", "cp1251"):
            said = self.verify(PASTED.replace("\n", "\r\n").encode(encoding))
            self.assertIn("comes from this model. Figures checked: 22 of", said)

    def test_both_ways_of_running_are_tried(self):
        model = (BLOCKS.replace("10,,,4", "(Exponential(1,0,10))")
                 .replace("15", "(Exponential(2,0,9))") + " START 100\n")
        self.write("m.gps", model)
        ours = self.gpss("run", "m.gps").stdout
        theirs = self.gpss("run", "m.gps", "--setting", "gpss-world-faults=on").stdout
        for given in ("gpss-world-faults=off", "gpss-world-faults=on"):
            for report, way in ((ours, "off"), (theirs, "on")):
                said = self.verify(report, "--setting", given, model=model)
                self.assertIn(f"(gpss-world-faults={way}).", said)
        said = self.verify(theirs.replace(" 100 ", " 101 "), model=model, status=1)
        self.assertIn("both with and without", said)
        self.assertIn("the report has 101, but the model gives 100", said)

    def test_the_first_difference_is_placed(self):
        said = self.verify(PASTED.replace("7,500", "7,501"), status=1)
        self.assertIn("r.txt:7: QUEUE LINE, AVE.TIME: the report has 7.501, but the model gives "
                      "7.500.", said)

    def test_too_little_proves_nothing(self):
        self.assertIn("no standard report", self.verify("", status=2))
        self.assertIn("no standard report", self.verify(PASTED.split("0,000")[0], status=2))
        general = PASTED.split("FACILITY ")[0]
        self.assertIn("too little", self.verify(general, status=2))
        self.assertIn("too little", self.verify(general * 20, status=2))

    def test_any_report_of_the_run_will_do(self):
        self.verify(PASTED, model=BLOCKS + " START 1\n START 3\n CLEAR\n START 2\n")
        self.verify(PASTED, model=BLOCKS + " START 4,NP\n")
        self.verify(PASTED, "--start", 4, model=BLOCKS)
        self.verify(PASTED, model=BLOCKS, status=2)

    def test_an_endless_model_gets_no_verdict(self):
        said = self.verify(PASTED, "--max-blocks", 999, model=" GENERATE 1\n TERMINATE\n START 1\n",
                           status=4)
        self.assertNotIn("come", said)

    @unittest.skipUnless((SHARED / "conformance").is_dir(), "no real reports at hand")
    def test_a_native_report_of_another_model_fails(self):
        model = self.write("m.gps", BLOCKS + " START 4\n")
        done = self.gpss("verify", model, SHARED / "conformance/files/report-short.gpr", status=1)
        self.assertIn("END TIME: the report has 411.017, but the model gives 70.000", done.stdout)

    def test_json_and_documents_record_the_faults(self):
        model = self.write("m.gps", BLOCKS.replace("10,,,4", "10,5")
                           .replace("15", "(Uniform(2,4,14))") + " START 9\n")
        record = json.loads(self.gpss("run", model, "--format", "json").stdout)["gpss_world_faults"]
        self.assertEqual((record["reproduced"], record["met"]), (False, ["related-streams"]))
        self.gpss("export", model, "-o", "m.md")
        self.assertIn("RMULT " + record["rmult"], (self.folder / "m.md").read_text())

    def test_a_study_records_the_faults_that_its_runs_met(self):
        model = self.write("m.gps", " GENERATE 1\n TRANSFER 0.0001,Done,Rare\nRare ADVANCE 0\n"
                                    "Done TERMINATE 1\n START 5000\n")
        done = self.gpss("study", model, "--measure", "R=N$Rare", "--runs", 3, "--format", "json")
        self.assertIn("exact probability", " ".join(json.loads(done.stdout)["warnings"]))

    def test_json_and_csv_hold_unrounded_figures(self):
        model = self.write("m.gps", BLOCKS + ' START 4\n INITIAL X$Note,"=1,2"\n REPORT\n')
        lines = self.gpss("run", model, "--format", "json").stdout.splitlines()
        first, second = map(json.loads, lines)
        self.assertAlmostEqual(first["facilities"][0]["utilisation"], 60 / 70, places=12)
        self.assertEqual(second["savevalues"], [{"name": "NOTE", "retry": 0, "value": "=1,2"}])

        rows = csv.DictReader(io.StringIO(self.gpss("run", model, "--format", "csv").stdout))
        values = {(r["report"], r["section"], r["name"], r["field"]): r["value"] for r in rows}
        self.assertEqual(values["1", "queues", "LINE", "average_time"], "7.5")
        self.assertEqual(values["2", "savevalues", "NOTE", "value"], "'=1,2")


if __name__ == "__main__":
    unittest.main()
