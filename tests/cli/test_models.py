"""Several models in one study, and a project's other models."""
import json
import unittest
from typing import Any

from harness import CommandTest


def shop(service: str, queue: str = "Line", head: str = "") -> str:
    return (f"Gap EQU 10\n{head} GENERATE (Exponential(1,0,Gap))\n QUEUE {queue}\n SEIZE Barber\n"
            f" DEPART {queue}\n ADVANCE {service}\n RELEASE Barber\n TERMINATE 1\n START 200\n")


def steady(service: str) -> str:
    """The clock ends at 4 * Gap + service."""
    return f"Gap EQU 10\n GENERATE Gap\n ADVANCE {service}\n TERMINATE 1\n START 4\n"


WAIT = ("--measure", "Wait=QT$Line")
END = ("--measure", "End=AC1")


class ModelsTest(CommandTest):
    def compare(self, texts: list[str], *arguments: object, status: int = 0) -> Any:
        paths = [self.write(f"{name}.gps", text) for name, text in zip("abc", texts)]
        return self.gpss("study", *paths, *arguments, status=status)

    def keep(self, **members: object) -> None:
        self.write("a.workbench", json.dumps({"version": 1, **members}))


class SeveralModels(ModelsTest):
    def test_measures_that_are_always_zero_do_not_count_as_alike(self) -> None:
        zeros = [f"--measure=Zero{i}=0" for i in range(9)]
        done = self.compare([steady("5"), steady("7")], *END, "--measure=Left=N3", *zeros,
                            "--runs=2")
        self.assertIn("no detectable difference in: Left.", done.stdout)
        self.assertIn("every run gave 0 or no value: 9.", done.stdout)

    def test_csv_begins_with_the_model(self) -> None:
        done = self.compare([steady("5"), steady("7")], *END, "--vary=Gap=1,2", "--runs=2",
                            "--format=csv")
        rows = [line.split(",") for line in done.stdout.splitlines()]
        self.assertEqual(rows[0][:4], ["model", "Gap", "runs", "End_mean"])
        self.assertEqual([(row[0][-5:], row[1], row[3]) for row in rows[1:]],
                         [("a.gps", "1", "9"), ("a.gps", "2", "13"),
                          ("b.gps", "1", "11"), ("b.gps", "2", "15")])

    def test_one_model_keeps_its_fields(self) -> None:
        point = json.loads(self.compare([steady("5")], *END, "--format=json").stdout)["points"][0]
        self.assertNotIn("model", point)

    def test_seeds_are_shared_even_if_one_model_names_more_streams(self) -> None:
        texts = [shop("5"), shop("5", head="Spare VARIABLE RN7\n")]
        a, b = json.loads(self.compare(texts, *WAIT, "--format=json").stdout)["points"]
        self.assertTrue(b["model"].endswith("b.gps"))
        self.assertEqual(a["measures"]["Wait"]["values"], b["measures"]["Wait"]["values"])
        self.assertEqual(len(set(a["measures"]["Wait"]["values"])), 10)

    def test_the_answer_comes_first_then_the_tests(self) -> None:
        text = self.compare([steady("7"), steady("5")], *END, "--measure=Gone=N3").stdout
        self.assertRegex(text, r"\AWhat the study shows\n\nEnd is less in b.gps \(45.0+\) than in "
                               r"a.gps \(47.0+\), by 2.0+ ± 0.0+\.\n"
                               r"The models show no detectable difference in: Gone\.")
        self.assertIn("A is a.gps; B is b.gps.", text)
        self.assertIn("Model affects End", text)
        self.assertEqual((text.count("Analysis of variance"), text.count("Huynh")), (2, 1))

    def test_three_models(self) -> None:
        text = self.compare([steady("7"), steady("5"), steady("5")], *END).stdout
        self.assertRegex(text, r"least in b.gps \(45.0+\) and greatest in a.gps")
        self.assertIn("b.gps does not differ detectably from: c.gps", text)
        self.assertEqual(text.count("Paired comparison"), 2)

    def test_a_reversal_is_not_averaged_away(self) -> None:
        text = self.compare([steady("Gap"), steady("2")], *END, "--vary=Gap=1,10").stdout
        self.assertIn("End is less in b.gps", text)
        self.assertIn("At Gap = 1, though, End is less in a.gps than in b.gps.", text)

    def test_what_one_model_lacks_is_refused(self) -> None:
        for other in shop("5", "Hall"), shop("5", "Hall", "Line EQU 7\n"):
            told = self.compare([shop("5"), other], *WAIT, status=2).stderr
            self.assertIn("b.gps: Measure Wait: QT$Line has a value in a.gps", told)
        told = self.compare([shop("5", "1"), shop("5", "2")], "--measure=QT2", status=2).stderr
        self.assertIn("a.gps: Measure QT2: QT2 has a value in b.gps", told)
        told = self.compare([shop("5", head="K EQU 1\n"), shop("5")], *WAIT, "--vary=K=1,2",
                            status=2).stderr
        self.assertIn("b.gps: K cannot be varied", told)

    def test_a_failure_is_told_in_its_own_file(self) -> None:
        told = self.compare([steady("5"), steady("(0-Gap)")], *END, "--runs=1", status=3).stderr
        self.assertRegex(told, r"b\.gps:3:")


class KeptModels(ModelsTest):
    def keep_study(self, other: str) -> None:
        self.keep(studies=[{"name": "S", "models": [other], "runs": 2, "anova": True,
                            "measures": [{"name": "End", "expression": "AC1"}]}])

    def test_a_model_below_the_folder_has_its_own_files(self) -> None:
        self.keep_study("sub/b.gps")
        self.write("sub/time.txt", "Time EQU 8\n")
        self.write("sub/b.gps", ' INCLUDE "time.txt"\n' + steady("Time"))
        points = json.loads(self.compare([steady("5")], "--format=json").stdout)["points"]
        self.assertEqual([point["measures"]["End"]["mean"] for point in points], [45, 48])

    def test_the_document_has_the_answer_and_both_models(self) -> None:
        self.keep_study("b.gps")
        self.write("b.gps", steady("7"))
        self.gpss("export", self.write("a.gps", steady("5")), "--parts=studies", "-o", "a.md")
        text = (self.folder / "a.md").read_text()
        self.assertIn("End is less in a.gps", text)
        self.assertRegex(text, r"\| Run \| a.gps \| b.gps \|\n.*\n\| 1 \| 45.0+ \| 47.0+ \|")
        self.assertIn("Analysis of variance: End", text)

    def test_a_chart_overlays_another_model(self) -> None:
        self.write("b.gps", steady("7"))
        self.gpss("chart", self.write("a.gps", steady("5")), "--plot=W2", "--compare=b.gps",
                  "-o", "c.csv")
        self.assertRegex((self.folder / "c.csv").read_text(), r"W2 \(a.gps\).*W2 \(b.gps\)")

    def test_a_project_cannot_reach_outside_its_folder_unasked(self) -> None:
        self.write("outside/b.gps", steady("7"))
        own = self.write("own/a.gps", steady("5"))
        self.write("own/a.workbench", json.dumps({"version": 1, "studies": [
            {"name": "S", "models": ["../outside/b.gps"],
             "measures": [{"name": "End", "expression": "AC1"}]}]}))
        self.assertIn("outside the model’s folder", self.gpss("study", own, status=2).stderr)
        self.assertIn("End is less in a.gps",
                      self.gpss("study", own, "--allow", "outside").stdout)


def runs(*bodies: str) -> str:
    return " CLEAR OFF\n".join(f" RMULT {seed + 11}\n{body}" for seed, body in enumerate(bodies))


# The clock ends at Count * Gap + Work.
PACE = "Gap EQU 10\nWork EQU 5\n GENERATE Gap\n ADVANCE Work\n TERMINATE 1\n"
RECORD = " START 4,NP\n MSAVEVALUE Runs,1,1,(AC1)\n"


class Replications(ModelsTest):
    def convert(self, model: str, script: str | None, status: int = 0) -> Any:
        path = self.write("a.gps", model)
        source = self.write("runs.txt", script) if script else path
        done = self.gpss("study", path, "--from", source, "--format=json", status=status)
        return done.stderr if status else json.loads(done.stdout)["points"]

    def summarise(self, points: Any) -> Any:
        return [(*point["inputs"].values(), point["runs"], point["measures"]["AC1"]["mean"])
                for point in points]

    def test_a_command_file(self) -> None:
        script = ("Runs MATRIX ,1,3\n" + runs(RECORD, " INITIAL X$Stock,0\n" + RECORD, RECORD)
                  + " SHOW (MX$Runs(1,1)/3)\n")
        points = self.convert(PACE, script)
        self.assertEqual(self.summarise(points), [(3, 45)])
        self.assertEqual(list(points[0]["measures"]), ["AC1"])

    def test_the_file_overrules_the_models_start_and_constants(self) -> None:
        script = "Work EQU 7\n CLEAR\n" + runs(RECORD, RECORD)
        self.assertEqual(self.summarise(self.convert(PACE + " START 100\n", script)), [(2, 47)])

    def test_runs_in_the_model_are_made_once_each(self) -> None:
        model = PACE + "Runs MATRIX ,1,3\n" + runs(RECORD, "Gap EQU 1.234\n" + RECORD, RECORD)
        self.assertEqual(self.summarise(self.convert(model, None)),
                         [(10, 2, 45), (1.234, 2, 4 * 1.234 + 5)])

    def test_a_timer_that_records_under_the_runs_number(self) -> None:
        model = ("Runs MATRIX ,1,2\n GENERATE 30\n MSAVEVALUE Runs,1,X$Run,AC1\n TERMINATE 1\n"
                 + runs(" INITIAL X$Run,1\n START 1\n", " INITIAL X$Run,2\n START 1\n"))
        self.assertEqual(self.summarise(self.convert(model, None)), [(2, 30)])

    def test_only_the_combinations_that_were_run(self) -> None:
        script = runs(RECORD, "Gap EQU 2\nWork EQU 1\n" + RECORD)
        self.assertEqual(self.summarise(self.convert(PACE, script)),
                         [(10, 5, 10, 45), (2, 1, 10, 9)])

    def test_a_reset_stays_in_each_run(self) -> None:
        run = " START 2,NP\n RESET\n START 4,NP\n SHOW C1\n"
        measures = self.convert(PACE, runs(run, run))[0]["measures"]
        self.assertEqual(measures["C1"]["values"], [40, 40])

    def test_what_a_study_cannot_follow_is_named(self) -> None:
        stocked = PACE.replace("Work\n", "X$Work\n")
        for model, script, told in [
            (PACE, runs(RECORD, " START 5\n"), "runs.txt:6: This run has other STARTs"),
            (PACE, RECORD, "runs.txt: There are no repeated runs"),
            (PACE, runs(RECORD, " STEP 1\n" + RECORD), "runs.txt:6: A study has nothing"),
            (PACE, runs(RECORD, " STRAT 1\n"), "runs.txt:6: "),
            (stocked, runs(RECORD, " INITIAL X$Work,3\n" + RECORD), "runs.txt:6: This changes"),
        ]:
            self.assertIn(told, self.convert(model, script, status=2))


if __name__ == "__main__":
    unittest.main()
