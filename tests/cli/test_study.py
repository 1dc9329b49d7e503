"""`gpss study`, and the teacher's round of variants and submissions."""
import csv
import io
import json
import os
import signal
import statistics
import subprocess
import time
import unittest
from pathlib import Path
from typing import Any

from harness import GPSS, CommandTest

QUEUE = """\
Gap     EQU 10
Service EQU 5
Booths  STORAGE 1
 RMULT 11,22
 GENERATE (Exponential(1,0,Gap))
 QUEUE Line
 ENTER Booths
 DEPART Line
 ADVANCE (Exponential(2,0,Service))
 LEAVE Booths
 TERMINATE 1
 START 200
"""
# The clock ends at 4 * Gap + Service.
STEADY = "Gap EQU 10\nService EQU 5\n GENERATE Gap\n ADVANCE Service\n TERMINATE 1\n"
ENDLESS = " GENERATE 1\n TERMINATE\n START 1\n"
WAIT = ("--measure", "Wait=QT$Line")


class StudyTest(CommandTest):
    def study(self, text: str, *arguments: object, status: int = 0) -> Any:
        return self.gpss("study", self.write("m.gps", text), *arguments, status=status)

    def study_json(self, text: str, *arguments: object, status: int = 0) -> Any:
        return json.loads(self.study(text, *arguments, "--format=json", status=status).stdout)


class Study(StudyTest):
    def test_csv_has_a_row_for_each_point(self) -> None:
        done = self.study(STEADY, "--start=4", "--vary", "Gap=1,2", "--vary", "Service=0.1:0.5:0.4",
                          "--measure", "End=AC1", "--runs", 3, "--format", "csv", "--lang", "uk")
        self.assertEqual(done.stdout, "Gap,Service,runs,End_mean,End_sd,End_low,End_high\n"
                                      "1,0.1,3,4.1,0,4.1,4.1\n1,0.5,3,4.5,0,4.5,4.5\n"
                                      "2,0.1,3,8.1,0,8.1,8.1\n2,0.5,3,8.5,0,8.5,8.5\n")

    def test_the_interval_is_students(self) -> None:
        wait = self.study_json(QUEUE, *WAIT, "--runs", 20)["points"][0]["measures"]["Wait"]
        half_width = 2.093024 * statistics.stdev(wait["values"]) / 20 ** 0.5
        self.assertAlmostEqual(wait["low"], statistics.mean(wait["values"]) - half_width, 5)
        self.assertAlmostEqual(wait["high"], statistics.mean(wait["values"]) + half_width, 5)

    def test_recorded_seeds_repeat_a_run_through_rmult(self) -> None:
        found = self.study_json(QUEUE, *WAIT, "--runs", 3)
        seeds = f"{found['seeds']['RN1'][2]},{found['seeds']['RN2'][2]}"
        report = self.gpss("run", self.write("again.gps", QUEUE.replace("11,22", seeds))).stdout
        self.assertIn(f" {found['points'][0]['measures']['Wait']['values'][2]:.3f} ", report)

    def test_only_the_seed_changes_the_numbers(self) -> None:
        options = (*WAIT, "--vary", "Booths=1:2", "--precision", "20%")
        alone = self.study(QUEUE, *options, "--jobs", 1).stdout
        self.assertIn("t · s / √n", alone)
        self.assertEqual(self.study(QUEUE, *options, "--jobs", 5).stdout, alone)
        self.assertNotEqual(self.study(QUEUE, *options, "--seed", 2).stdout, alone)

    def test_warmup_and_set(self) -> None:
        found = self.study_json(STEADY, "--start=4", "--set=Gap=20,0", "--warmup=30,0",
                                "--measure=C1")
        self.assertEqual(found["points"][0]["measures"]["C1"]["mean"], 55)

    def test_the_write_up_tells_of_the_warmup_and_of_too_few_runs(self) -> None:
        self.assertNotIn("warm-up", self.study(QUEUE, *WAIT, "--runs=3").stdout)
        told = self.study(QUEUE, *WAIT, "--runs=3", "--warmup=30").stdout
        self.assertIn("resets its statistics at time 30.", told)
        found = self.study_json(QUEUE, *WAIT, "--runs=3", "--warmup=30")
        wait, = found["points"][0]["measures"].values()
        reached = 100 * (wait["high"] - wait["mean"]) / wait["mean"]
        self.assertIn(f"(n = 3), so the relative precision is {round(reached, 1):g}%", told)

    def test_a_kept_study(self) -> None:
        kept = {"name": "Least", "start": 4, "minimise": "End",
                "inputs": [{"name": "Gap", "values": "3,2,1"}],
                "measures": [{"name": "End", "expression": "AC1", "at_least": 10}]}
        self.write("m.workbench", json.dumps({"version": 1, "studies": [kept]}))
        self.assertIn("The best point is Gap = 2", self.study(STEADY).stdout)
        self.assertEqual([(x["runs"], x["feasible"], x["best"])
                          for x in self.study_json(STEADY, "--study=least", "--runs=2")["points"]],
                         [(2, True, False), (2, True, True), (2, False, False)])
        self.assertIn("Least", self.study(STEADY, "--study", "Most", status=2).stderr)

    def test_a_member_of_the_wrong_type_is_named(self) -> None:
        kept = {"name": "Least", "runs": "30", "measures": [{"name": "End", "expression": "AC1"}]}
        self.write("m.workbench", json.dumps({"version": 1, "studies": [kept]}))
        self.assertIn('"Least": runs: found "30"', self.study(STEADY, status=2).stderr)

    def test_failed_runs_set_the_status_and_spare_the_rest(self) -> None:
        done = self.study(STEADY, "--start=4", "--vary=Service=-1,1", "--measure=End=AC1",
                          "--runs=2", "--format=csv", status=3)
        self.assertEqual(done.stdout.splitlines()[1:], ["-1,0,,,,", "1,2,41,0,41,41"])
        self.assertRegex(done.stderr, r"m\.gps:4:\d+: error: Service = -1, run 2: ")
        self.study(ENDLESS, "--measure=AC1", "--runs=2", "--timeout=0.05", status=4)

    def test_without_measures_it_takes_the_usual_ones(self) -> None:
        self.assertIn("QT$Line", self.gpss("study", self.write("usual.gps", QUEUE)).stdout)
        bare = self.write("bare.gps", "GENERATE 1\nTERMINATE 1\nSTART 1\n")
        self.assertIn("nothing to measure", self.gpss("study", bare, status=2).stderr)

    def test_wrong_usage(self) -> None:
        for arguments, part in [
                ((*WAIT, "--runs", "0"), "--runs: Give"),
                ((*WAIT, "--jobs", "x"), "--jobs: Give"),
                ((*WAIT, "--vary", "Gap"), "--vary needs"),
                ((*WAIT, "--warmup=-1"), "--warmup: Give"),
                ((*WAIT, "--warmup=100,000"), "ambiguous"), (("--measure", ""), "needs a name"),
                ((*WAIT, "--precision", "0%"), "not a precision"),
                (("--measure", "W=QT$Lien"), "no name Lien"), (("--measure", "W=1+"), "Measure W"),
                ((*WAIT, "--variants", "none.csv"), "none.csv"),
                ((*WAIT, "--variants", "book.xlsx"), "book.xlsx")]:
            with self.subTest(arguments):
                done = self.study(QUEUE, *arguments, status=2)
                self.assertEqual(done.stdout, "")
                self.assertIn(part, done.stderr)
        self.assertIn("--start", self.study(STEADY, "--measure=AC1", status=2).stderr)
        self.study(" GENERAT 1\n", "--measure=AC1", status=1)

    def test_ukrainian(self) -> None:
        done = self.study(QUEUE, *WAIT, "--lang", "uk")
        self.assertRegex(done.stdout, "Стьюдента.* t = 2,262")


class Teacher(StudyTest):
    def test_thirty_variants_give_a_key(self) -> None:
        rows = "".join(f"{n};{n},5;2\r\n" for n in range(1, 31))
        table = f"Варіанти до лабораторної роботи;;\r\n;;\r\nВаріант;Gap;Service\r\n{rows};;\r\n"
        for encoding in ("utf-8-sig", "cp1251", "utf-16"):
            with self.subTest(encoding):
                done = self.study(STEADY, "--start=4", "--measure=End=AC1", "--format=csv",
                                  "--variants", self.write("v.csv", table.encode(encoding)))
                self.assertEqual([(row["Варіант"], float(row["End_mean"]))
                                  for row in csv.DictReader(io.StringIO(done.stdout))],
                                 [(str(n), 4 * n + 4) for n in range(1, 31)])

    def test_the_key_has_what_a_student_gets(self) -> None:
        options = (*WAIT, "--variants", self.write("v.csv", "No,Gap\nA,8\nB,12\n"))
        point = self.study_json(QUEUE, *options)["points"][1]
        own = f" {point['measures']['Wait']['own']:.3f} "
        self.assertEqual(point["variant"], "B")
        self.assertIn(own, self.gpss("run", "m.gps", "--set", "Gap=12").stdout)
        self.assertIn(own, self.study(QUEUE, *options).stdout.split("Answer key")[1])

    def test_an_interrupted_study_prints_the_runs_that_are_finished(self) -> None:
        self.write("m.gps", "Last EQU 1\n GENERATE 1\n TERMINATE\n GENERATE Last\n TERMINATE 1\n"
                            " START 1\n")
        with subprocess.Popen(
                [os.path.abspath(GPSS), "study", "m.gps", "--vary=Last=7,1e15", "--measure=End=AC1",
                 "--runs=2", "--jobs=1", "--format=json"], cwd=self.folder, stdout=subprocess.PIPE,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as study:
            # Only the second point, which never ends, can use a second of the processor.
            usage = Path(f"/proc/{study.pid}/stat")
            while study.poll() is None and int(usage.read_text().split()[13]) < 100:
                time.sleep(0.05)
            study.send_signal(signal.SIGINT)
            points = json.load(study.stdout)["points"]
        self.assertEqual(study.returncode, -signal.SIGINT)
        self.assertEqual([point["measures"]["End"]["mean"] for point in points], [7, None])

    def test_each_submission_has_its_own_time_limit(self) -> None:
        self.write("class/a.gps", ENDLESS)
        self.write("class/b.gps", b"PK\3\4\0")
        self.write("class/c.gps", " GENERAT 1\n")
        self.write("class/d.gps", " GENERATE 1\n RELEASE Desk\n TERMINATE 1\n START 1\n")
        self.write("class/e.gps", " GENERATE 1\nSpin TRANSFER ,Spin\n START 1\n")
        self.write("class/late/f.gps", STEADY + " START 4\n")
        done = self.gpss("run", "class", "--timeout", 0.5, "--format", "json", status=4)
        self.assertEqual(json.loads(done.stdout.splitlines()[-1])["model"], "class/late/f.gps")
        for name in "abcde":
            self.assertIn(f"class/{name}.gps", done.stderr)

    def test_check_gives_up_on_each_model_that_takes_too_long(self) -> None:
        for name in "ab":
            self.write(f"class/{name}.gps", " GENERATE 1\n" + " ADVANCE 1\n" * 50000)
        done = self.gpss("check", "class", "--timeout", 1e-6, "--format", "json", status=4)
        models = [json.loads(line)["model"] for line in done.stdout.splitlines()]
        self.assertEqual(models, ["class/a.gps", "class/b.gps"])
        self.assertIn("class/b.gps was not checked in time", done.stderr)

    def test_check_within_its_time_limit_finds_the_same(self) -> None:
        self.write("m.gps", " GENERAT 1\n")
        self.assertEqual(self.gpss("check", "m.gps", "--timeout", 1e30, status=1).stdout,
                         self.gpss("check", "m.gps", status=1).stdout)


if __name__ == "__main__":
    unittest.main()
