"""`gpss optimise`."""
import json
import os
import unittest

from harness import CommandTest

# Erlang's waits at a load of 2.5 are 7.02, 1.07 and 0.26 for 3, 4 and 5 tills; at a load of 1.5
# they are 3.86, 0.47 and 0.09 for 2, 3 and 4 packers. The cheapest within 2 is 4 and 3, with 1.54.
SHOP = """\
Tills   STORAGE 9
Packers STORAGE 9
 GENERATE (Exponential(1,0,2))
 QUEUE Pay
 ENTER Tills
 DEPART Pay
 ADVANCE (Exponential(1,0,5))
 LEAVE Tills
 QUEUE Pack
 ENTER Packers
 DEPART Pack
 ADVANCE (Exponential(1,0,3))
 LEAVE Packers
 TERMINATE 1
 START 500
"""
MEASURES = ("--measure", "Wait=QT$Pay+QT$Pack", "--measure", "Cost=300#Tills+180#Packers")
STAFF = ("--vary", "Tills=1:12", "--vary", "Packers=1:12", *MEASURES, "--minimise", "Cost")
# The clock ends at 1 + Gap, and the run fails if that is negative.
STEADY = "Gap EQU 1\n GENERATE 1,,,1\n ADVANCE Gap\n TERMINATE 1\n START 1\n"


class Optimise(CommandTest):
    def optimise(self, text, *arguments, status=0):
        return self.gpss("optimise", self.write("m.gps", text), *arguments, status=status)

    def answer(self, text, *arguments, status=0):
        return json.loads(self.optimise(text, *arguments, "--format", "json", status=status).stdout)

    def test_the_answer_is_erlangs_on_any_number_of_cores(self):
        one, three = (self.answer(SHOP, *STAFF, "--limit", "Wait<=2", "--budget", 300, "--jobs", n)
                      for n in (1, 3))
        self.assertEqual(one, three)
        self.assertEqual(one["verdict"], "confirmed")
        self.assertEqual(one["best"]["inputs"], {"Tills": 4, "Packers": 3})
        self.assertLessEqual(one["runs"], 300)
        study = self.gpss("study", self.write("m.gps", SHOP), "--vary", "Tills=4", "--vary",
                          "Packers=3", *MEASURES, "--runs", one["best"]["runs"], "--format", "json")
        self.assertEqual(one["best"]["measures"], json.loads(study.stdout)["points"][0]["measures"])

    def test_it_says_when_nothing_meets_the_limits(self):
        question = (*STAFF, "--limit", "Wait<=2", "--limit", "Cost<=1000", "--budget", 80)
        self.assertIsNone(self.answer(SHOP, *question)["best"])
        self.assertIn("No point that was tried meets", self.optimise(SHOP, *question).stdout)

    def test_a_peak_inside_the_range(self):
        answer = self.answer(STEADY, "--vary", "Gap=0:100:0.5", "--measure",
                             "Gain=0-(AC1-38.5)^2", "--maximise", "Gain")
        self.assertEqual(answer["best"]["inputs"], {"Gap": 37.5})

    def test_points_that_fail_are_ruled_out(self):
        question = ("--measure", "End=AC1", "--minimise", "End")
        result = self.optimise(STEADY, "--vary", "Gap=-3:5", *question)
        self.assertIn("The best point is Gap = 0,", result.stdout)
        self.assertIn("Gap = -", result.stderr)
        self.assertIsNone(self.answer(STEADY, "--vary", "Gap=-3:-1", *question, status=3)["best"])

    def test_the_chart_of_the_answer(self):
        self.optimise(SHOP, *STAFF, "--limit", "Wait<=2", "--budget", 100, "-o", "chart.csv")
        numbers = (self.folder / "chart.csv").read_text("utf-8-sig")
        self.assertIn("Cost,Other points,Frontier", numbers)

    def test_an_export_repeats_a_study_only_when_its_inputs_change(self):
        """The clock ends at Gap and what the file holds."""
        model = ('INCLUDE "gap.gps"\n GENERATE ,,,1\n OPEN ("data.txt")\n READ More\n'
                 " ADVANCE (Gap+Value(P$More))\n TERMINATE 1\n START 1\n")
        for search in False, True:
            self.write("m.gps", model)
            self.write("gap.gps", "Gap EQU 7\n")
            self.write("data.txt", "100\n")
            project = {"version": 1, "studies": [{
                "name": "Soonest", "inputs": [{"name": "Gap", "values": "2:12"}], "runs": 1,
                "measures": [{"name": "End", "expression": "AC1"}], "minimise": "End",
                "search": search}]}
            self.write("m.workbench", json.dumps(project))
            self.gpss("study", "m.gps")
            [kept] = (self.folder / "m.results").iterdir()

            def export(end, *options):
                """Whether it made the runs."""
                os.utime(kept, (0, 0))
                self.gpss("export", "m.gps", "--outline=summary", "-o", "m.md", *options)
                self.assertIn(f"with the least End: {end}", (self.folder / "m.md").read_text())
                return kept.stat().st_mtime > 0

            self.assertFalse(export(102, "--replace"))
            self.write("gap.gps", "Gap EQU 2\n")
            self.assertFalse(export(102))
            self.write("data.txt", "200\n")
            self.assertEqual([export(202), export(202)], [True, False])
            self.write("m.gps", model.replace("(Gap+", "(5#Gap+"))
            self.assertTrue(export(210))
            self.write("m.workbench", json.dumps({**project, "settings": {"tie-stream": 2}}))
            self.assertTrue(export(210))
            kept.write_bytes(kept.read_bytes()[:-9])
            self.assertTrue(export(210))

    def test_mistakes_are_named(self):
        for arguments, cause in [
            (STAFF[:-2], "--minimise or --maximise"),
            ((*STAFF, "--limit", "Wait<2"), "NAME<=VALUE"),
            ((*STAFF, "--limit", "Queue<=2"), "no measure has that name"),
            ((*STAFF, "--vary", "Nobody=1:3"), "Nobody cannot be varied"),
            ((*STAFF, "--budget", 10), "at least 50"),
            (("--vary", "Tills=0:3", *MEASURES, "--minimise", "Cost"), "cannot be 0"),
            ((*MEASURES, "--minimise", "Cost"), "varies from 1"),
        ]:
            self.assertIn(cause, self.optimise(SHOP, *arguments, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
