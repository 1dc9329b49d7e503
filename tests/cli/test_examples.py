"""Runs every example, and holds both its results and the figures that its text quotes to theory.

One run is a sample, so a tolerance is about three standard errors at that example's length.
"""
import json
import re
import shutil
import unittest
from math import exp, log, sqrt

import theory
from harness import SOURCE_ROOT, CommandTest

EXAMPLES = SOURCE_ROOT / "examples"
NAMES = sorted(path.stem for path in (EXAMPLES / "en").glob("*.gps"))
LANGUAGES = ("en", "uk")
TRANSLATED_MEMBERS = {"name", "title", "time_unit", "minimise", "maximise", "column", "observed"}


def path_of(name, language="en"):
    return EXAMPLES / language / f"{name}.gps"


def text_of(name, language):
    return path_of(name, language).read_text(encoding="utf-8")


def project_of(name, language):
    return json.loads(path_of(name, language).with_suffix(".workbench").read_bytes())


def without_words(node):
    if isinstance(node, dict):
        return {key: None if key in TRANSLATED_MEMBERS else without_words(value)
                for key, value in node.items()}
    return [without_words(item) for item in node] if isinstance(node, list) else node


def gearbox_shop(lathes, fitters):
    """The loads, the units in the shop and the cost of an hour."""
    turned, fitted = 0.1, 0.1 * 0.9 / 0.8
    stations = [(turned, 24, lathes), (fitted, 14, fitters), (fitted, 5, 1)]
    units = turned * 0.9 * 30 + sum(
        rate * (time + theory.mmn_wait(rate, time, n)) for rate, time, n in stations)
    loads = [rate * time / n for rate, time, n in stations]
    return loads, units, 12 * lathes + 10 * fitters + 8 * units


def warehouse_loss(reorder):
    lost = theory.poisson_excess(10, reorder)
    return lost / (40 + lost)


class AllExamples(CommandTest):
    def test_each_has_a_test_of_its_own_and_is_installed(self):
        listed = re.findall(r"'(\d\d-[\w-]+)'", (EXAMPLES / "meson.build").read_text())
        self.assertEqual(listed, NAMES)
        for name in NAMES:
            self.assertIn("test_" + name.replace("-", "_"), dir(EachExample))

    def test_none_draws_a_warning(self):
        paths = [path_of(name, language) for name in NAMES for language in LANGUAGES]
        done = self.gpss("check", *paths)
        self.assertNotRegex(done.stdout + done.stderr, r"\.gps:\d+")

    def test_each_problem_fits_the_editor_on_a_laptop(self):
        for name in NAMES:
            for language in LANGUAGES:
                for line in text_of(name, language).partition("\n\n")[0].splitlines():
                    self.assertLessEqual(len(line), 54, line)

    def test_no_line_runs_past_the_editor_beside_the_counts_of_a_run(self):
        for name in NAMES:
            for language in LANGUAGES:
                for line in text_of(name, language).splitlines():
                    self.assertLessEqual(len(line), 67, line)

    def test_the_languages_differ_in_words_alone(self):
        for name in NAMES:
            with self.subTest(name):
                texts = [text_of(name, language) for language in LANGUAGES]
                listings = [self.gpss("format", "--no-comments", path_of(name, language)).stdout
                            for language in LANGUAGES]
                self.assertEqual(*(re.sub(r"\s*/\*.*\*/", "", text) for text in listings))
                self.assertRegex(texts[1], r"\A\* [А-ЯҐЄІЇ]")
                self.assertEqual(*(without_words(project_of(name, code)) for code in LANGUAGES))
                self.assertTrue(project_of(name, "en")["charts"])


class EachExample(CommandTest):
    def setUp(self):
        super().setUp()
        self.name = self.id().rpartition(".test_")[2].replace("_", "-")
        self.run_model()

    def run_model(self, *options):
        done = self.gpss("run", "--format", "json", path_of(self.name), *options)
        self.journal = done.stderr
        self.report = json.loads(done.stdout.splitlines()[-1])

    def row(self, section, name):
        return next(row for row in self.report[section] if row["name"] == name)

    def wait(self, queue):
        return self.row("queues", queue)["average_time"]

    def entries(self, label):
        return next(row["entries"] for row in self.report["blocks"] if row["label"] == label)

    def assert_near(self, measured, expected, tolerance):
        self.assertAlmostEqual(measured, expected, delta=tolerance * expected)

    def assert_quotes(self, value, decimals):
        for language, point in zip(LANGUAGES, ".,"):
            check = re.split("Check:|Перевірка:", text_of(self.name, language))[1]
            figure = f"{value + 1e-9:.{decimals}f}".replace(".", point)
            self.assertIn(figure, re.findall(r"\d+(?:[.,]\d+)?", check.partition("\n\n")[0]))

    def assert_confirms(self, measured, expected, decimals, tolerance):
        self.assert_quotes(expected, decimals)
        self.assert_near(measured, expected, tolerance)

    def test_01_barber_shop(self):
        self.assert_confirms(self.row("facilities", "BARBER")["utilisation"], 16 / 18, 3, 0.025)

    def test_02_help_desk(self):
        self.assert_confirms(self.wait("REQUESTS"), theory.mmn_wait(0.1, 6), 0, 0.13)

    def test_03_car_wash(self):
        lost = self.entries("REFUSE") / self.entries("ARRIVE")
        self.assert_confirms(lost, theory.mm1_loss(0.8, 3), 3, 0.1)

    def test_04_call_centre(self):
        queue = self.row("queues", "ONHOLD")
        waited = 1 - queue["zero_entries"] / queue["entries"]
        self.assert_confirms(waited, theory.erlang_c(4, 3), 3, 0.08)
        self.assert_confirms(self.wait("ONHOLD"), theory.mmn_wait(1, 3, 4), 2, 0.22)

    def test_05_post_office(self):
        pace = 0.8 * theory.uniform_square(0.5, 1.1) + 0.2 * theory.uniform_square(1.1, 2.5)
        square = (0.5 * 2**2 + 0.3 * 4**2 + 0.2 * 9**2) * pace
        self.assert_quotes(square, 2)
        self.assert_near(self.row("facilities", "CLERK")["average_time"], 4, 0.02)
        wait, = theory.priority_waits([(1 / 6, 4, square)])
        self.assert_confirms(self.wait("LINE"), wait, 1, 0.15)

    def test_06_pharmacy(self):
        table = self.row("tables", "TOTAL")
        late = sum(row["frequency"] for row in table["classes"] if (row["lower"] or 0) >= 40)
        self.assert_confirms(table["mean"], 2 * (5 + theory.mmn_wait(0.1, 5)), 0, 0.09)
        self.assert_confirms(table["deviation"], 10 * sqrt(2), 1, 0.15)
        self.assert_confirms(late / 5000, 5 * exp(-4), 3, 0.4)

    def test_07_rush_hour(self):
        longest = 1800 * (1 / 4 - 1 / 6)
        gone = 5400 + longest / (1 / 6 - 1 / 10)
        queue = self.row("queues", "JAM")
        self.assert_confirms(queue["maximum"], longest, 0, 0.13)
        self.assert_quotes(gone, 0)
        triangle = longest * (gone - 3600) / 2
        self.assert_near(queue["average_content"], triangle / 10800, 0.25)

    def test_08_clinic(self):
        classes = [(1 / 40, 10, theory.uniform_square(5, 15)),
                   (1 / 25, 12, theory.uniform_square(6, 18))]
        urgent, routine = theory.priority_waits(classes)
        self.assert_confirms(self.wait("URGENT"), urgent, 2, 0.05)
        self.assert_confirms(self.wait("ROUTINE"), routine, 1, 0.16)
        self.run_model("--set", "Rank=0")
        self.assert_confirms(self.wait("URGENT"), urgent * 0.75 / 0.27, 1, 0.16)

    def test_09_controller(self):
        work_left = 20**2 / 50 + 2**2 / 10
        job = 20 / 0.8 + work_left / (0.8 * (1 - 0.6))
        self.assert_confirms(self.row("tables", "JOBTIME")["mean"], job, 2, 0.1)
        self.assert_confirms(self.row("tables", "SIGNALTIME")["mean"], 2 / (1 - 0.2), 1, 0.03)

    def test_10_breakdowns(self):
        stay = theory.stay_with_breakdowns(0.1, 6, 180, 20)
        self.assert_confirms(self.row("tables", "STAY")["mean"], stay, 1, 0.13)
        self.assert_quotes(6 + theory.priority_waits([(0.1, 6, 36)])[0], 1)

    def test_11_online_shop(self):
        later = (6 + theory.mmn_wait(0.1, 6)) * (12 - 0.6) / 8
        self.assert_confirms(self.row("tables", "LEADTIME")["mean"], later, 1, 0.08)

    def test_12_print_shop(self):
        shares = {2: 0.6, 10: 0.3, 38: 0.1}
        waits = theory.priority_waits([(0.1 * p, time, time**2) for time, p in shares.items()])
        for wait in waits:
            self.assert_quotes(wait, 1)
        mean = sum(p * wait for p, wait in zip(shares.values(), waits))
        self.assert_confirms(self.wait("JOBS"), mean, 1, 0.16)
        self.run_model("--set", "Sorted=0")
        square = sum(p * time**2 for time, p in shares.items())
        self.assert_confirms(self.wait("JOBS"), *theory.priority_waits([(0.1, 8, square)]), 1, 0.27)

    def test_13_warehouse(self):
        lost = self.entries("LOST") / self.entries("BUYER")
        self.assert_confirms(lost, warehouse_loss(12), 3, 0.23)

    def test_14_terminals(self):
        throughput, response = theory.mean_value_analysis(10, 20, [4 * 0.3, 3 * 0.6])
        self.assert_confirms(self.entries("ANSWER") / (8 * 3600), throughput, 3, 0.025)
        self.assert_confirms(self.row("tables", "RESPONSE")["mean"], response, 2, 0.07)

    def test_15_turnstile(self):
        runs = [cell["value"] for cell in self.row("matrices", "WAITS")["elements"]]
        for level, (time, decimals) in enumerate([(5, 1), (6, 1), (7, 2)]):
            wait, = theory.priority_waits([(0.1, time, time**2)])
            self.assert_confirms(sum(runs[5 * level:5 * level + 5]) / 5, wait, decimals, 0.11)
        self.assertIn("ANOVA", self.journal)

    def test_16_furnace(self):
        first, cooling, heating = (50 * log(gaps) for gaps in (1000 / 320, 680 / 580, 420 / 320))
        cycles, rest = divmod(480 - first, cooling + heating)
        heater = self.row("facilities", "HEATER")
        self.assert_confirms(heater["entries"], 1 + cycles + (rest > cooling), 0, 0)
        on = first + cycles * heating + max(0, rest - cooling)
        self.assert_confirms(heater["utilisation"], on / 480, 3, 0.001)

    def test_17_gearbox_shop(self):
        loads, units, cost = gearbox_shop(3, 2)
        self.assertEqual(self.report["general"]["start_time"], 100 * 60)
        self.assert_confirms(self.row("storages", "LATHES")["utilisation"], loads[0], 1, 0.04)
        self.assert_confirms(self.row("storages", "FITTERS")["utilisation"], loads[1], 3, 0.04)
        self.assert_confirms(self.row("facilities", "INSPECTOR")["utilisation"], loads[2], 3, 0.04)
        self.assert_confirms(self.row("queues", "INSHOP")["average_content"], units, 1, 0.13)
        self.assert_quotes(cost, 0)
        self.assert_quotes(min(gearbox_shop(a, b)[2] for a in (3, 4, 5) for b in (2, 3, 4)), 1)

    def test_18_passport_office(self):
        visit = 5 + theory.mmn_wait(0.4, 5, 3) + 2 + theory.mmn_wait(0.4, 2, 2)
        self.assert_confirms(self.row("tables", "VISIT")["mean"], visit, 1, 0.07)


class KeptStudies(CommandTest):
    """Two runs a point are enough to tell a study that is set up wrongly."""

    def assert_study(self, name, expected, tolerance, best=None):
        """`expected` gives the first measure from the values of the inputs."""
        done = self.gpss("study", path_of(name, "uk"), "--runs", 2, "--format", "json")
        results = json.loads(done.stdout)
        self.assertEqual((results["failures"], results["warnings"]), ([], []))
        for point in results["points"]:
            value = expected(*map(int, point["inputs"].values()))
            measure = next(iter(point["measures"].values()))
            self.assertAlmostEqual(measure["mean"], value, delta=tolerance * value + 0.002)
            if measure["theory"] is not None:
                self.assertAlmostEqual(measure["theory"], value)
        chosen = [tuple(point["inputs"].values()) for point in results["points"] if point["best"]]
        self.assertEqual(chosen, [best] if best else [])

    def test_each_has_a_test_and_an_objective_that_it_defines(self):
        for name in NAMES:
            studies = project_of(name, "en").get("studies", [])
            self.assertEqual(bool(studies), "test_" + name.replace("-", "_") in dir(self))
            for study in studies:
                names = [item["name"] for item in study["inputs"] + study["measures"]]
                self.assertIn(study.get("minimise", study.get("maximise")), [None, *names])

    def test_02_help_desk(self):
        self.assert_study("02-help-desk", lambda service: theory.mmn_wait(0.1, service), 0.3)

    def test_03_car_wash(self):
        self.assert_study("03-car-wash", lambda places: theory.mm1_loss(0.8, places), 0.1, (6,))

    def test_04_call_centre(self):
        self.assert_study("04-call-centre", lambda n: theory.mmn_wait(1, 3, n), 0.2, (6,))

    def test_08_clinic(self):
        self.assert_study("08-clinic", lambda rank: 5.97 if rank else 16.6, 0.1)

    def test_10_breakdowns(self):
        self.assert_study(
            "10-breakdowns", lambda repair: theory.stay_with_breakdowns(0.1, 6, 180, repair), 0.12)

    def test_12_print_shop(self):
        self.assert_study("12-print-shop", lambda by_length: 18.8 if by_length else 44.2, 0.2)

    def test_13_warehouse(self):
        self.assert_study("13-warehouse", warehouse_loss, 0.08, (13,))

    def test_14_terminals(self):
        self.assert_study(
            "14-terminals", lambda n: theory.mean_value_analysis(n, 20, [1.2, 1.8])[1], 0.07, (14,))

    def test_17_gearbox_shop(self):
        self.assert_study("17-gearbox-shop", lambda *staff: gearbox_shop(*staff)[2], 0.08, (4, 3))

    def test_18_passport_office(self):
        """The steps of its comments. Its data come from gamma and lognormal times, with the means 6
        and 3. They load 3 clerks to 0.8, and so the queue makes too many visits late."""
        verdict_alone = "--parts", "chart:table:VISIT:observed"
        for language, verdicts in ("en", ("differs", "agrees")), ("uk", ("розходиться", "узгодж")):
            shutil.copytree(EXAMPLES / language, self.folder / language)
            model = self.folder / language / "18-passport-office.gps"
            summary = "export", model, "--lang", language, "-o", model.with_suffix(".md")
            self.gpss(*summary, *verdict_alone)
            self.assertIn(verdicts[0], model.with_suffix(".md").read_text(encoding="utf-8"))
            model.with_suffix(".md").unlink()

            text = model.read_text(encoding="utf-8")
            for column, mean, family in (2, 5, "gamma"), (3, 2, "lognormal"):
                done = self.gpss("fit", model.with_suffix(".csv"), "--column", column,
                                 "--format", "json")
                best = json.loads(done.stdout)["candidates"][0]
                self.assertEqual(best["distribution"], family)
                text = text.replace(f"(Exponential({column},0,{mean}))",
                                    best["operand"].replace("(1,", f"({column},"))
            model.write_text(text, encoding="utf-8")
            # One search serves both languages.
            self.gpss(*summary, *(verdict_alone if language == "en" else ()))
            document = model.with_suffix(".md").read_text(encoding="utf-8")
            self.assertIn(verdicts[1], document)
        self.assertRegex(document, r"Clerks\s=\s4, Cameras\s=\s2")


if __name__ == "__main__":
    unittest.main()
