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

    def test_a_project_cannot_reach_outside_its_folder_unasked(self) -> None:
        self.write("outside/b.gps", steady("7"))
        own = self.write("own/a.gps", steady("5"))
        self.write("own/a.workbench", json.dumps({"version": 1, "studies": [
            {"name": "S", "models": ["../outside/b.gps"],
             "measures": [{"name": "End", "expression": "AC1"}]}]}))
        self.assertIn("outside the model’s folder", self.gpss("study", own, status=2).stderr)
        self.assertIn("End is less in a.gps",
                      self.gpss("study", own, "--allow", "outside").stdout)


if __name__ == "__main__":
    unittest.main()
