"""`gpss fit`."""
import bisect
import json
import math
import random
import unittest
import zipfile

from harness import CommandTest

R = random.Random()


def failures(p):
    return int(math.log(1 - R.random()) / math.log(1 - p))


def poisson(mean):
    count, time = 0, R.expovariate(1)
    while time < mean:
        count, time = count + 1, time + R.expovariate(1)
    return count


FAMILIES = {
    "exponential": lambda: R.expovariate(1 / 7),
    "gamma": lambda: round(R.gammavariate(4, 1.5), 2),
    "weibull": lambda: R.weibullvariate(9, 2),
    "lognormal": lambda: R.lognormvariate(2.5, 0.45),
    "loglogistic": lambda: 5 * (1 / R.random() - 1) ** (1 / 3),
    "pareto": lambda: 2 * R.paretovariate(3),
    "normal": lambda: R.gauss(-1, 2),
    "uniform": lambda: R.uniform(1e-5, 3e-5),
    "triangular": lambda: R.triangular(1, 6, 2.5),
    "beta": lambda: 2 + 8 * R.betavariate(0.7, 2),
    "shifted-exponential": lambda: 100 + R.expovariate(1),
    "shifted-gamma": lambda: 10 + R.gammavariate(2, 1),
    "shifted-weibull": lambda: 10 + R.weibullvariate(3, 1.7),
    "shifted-lognormal": lambda: 10 + R.lognormvariate(0, 0.8),
    "discrete-uniform": lambda: R.randint(3, 9),
    "poisson": lambda: poisson(4),
    "geometric": lambda: failures(0.3),
    "binomial": lambda: sum(R.random() < 0.6 for _ in range(10)),
    "negative-binomial": lambda: sum(failures(0.4) for _ in range(3)),
    "shifted-poisson": lambda: 5 + poisson(2),
    "shifted-geometric": lambda: 1 + failures(0.3),
}
TIMES = [2.08, 2.27, 3.6, 4.745, 2.51, 1.9, 3.33, 5, 2.9, 3.1, 4.2, 1.5]


class Fit(CommandTest):
    def setUp(self):
        super().setUp()
        R.seed(1)

    def fit_file(self, *arguments):
        return json.loads(self.gpss("fit", *arguments, "--format", "json").stdout)

    def fit(self, values):
        return self.fit_file(self.write("data.txt", "\n".join(map(str, values))))

    def assert_draws(self, candidate, values):
        """The engine's draws pass each decile of the values as often as the values do."""
        values = sorted(values)
        deciles = [values[len(values) * i // 10] for i in range(1, 10)]
        model = candidate["definitions"] + f" GENERATE 1\n ASSIGN 1,{candidate['operand']}\n"
        model += "".join(f" SAVEVALUE {i + 1}+,(P1'LE'({x:.12f}+0.0000000001))\n"
                         for i, x in enumerate(deciles))
        model += " TERMINATE 1\n START 20000\n"
        report = self.gpss("run", self.write("draw.gps", model)).stdout
        counts = [float(line.split()[2])
                  for line in report.split("SAVEVALUE")[-1].splitlines()[1:10]]
        self.assertEqual(len(counts), 9)
        for x, count in zip(deciles, counts):
            self.assertAlmostEqual(count / 20000, bisect.bisect(values, x) / len(values),
                                   delta=0.03, msg=candidate["operand"])

    def test_each_family_is_found_and_drawn(self):
        for name, draw in FAMILIES.items():
            with self.subTest(name):
                values = [draw() for _ in range(3000)]
                candidates = self.fit(values)["candidates"]
                own = next(each for each in candidates if each["distribution"] == name)
                self.assertLess(own["bic"], min(each["bic"] or math.inf for each in candidates) + 6)
                self.assert_draws(own, values)
                if candidates[0] is not own:
                    self.assert_draws(candidates[0], values)

    def test_the_function_comes_first_when_nothing_fits(self):
        for draw in (lambda: R.gauss(R.choice((5, 15)), 1), lambda: R.choice((5, 10, 15)),
                     lambda: R.choice((0, R.expovariate(1))), lambda: R.choice((1, 2, 2, 2, 3))):
            values = [draw() for _ in range(3000)]
            best, *others = self.fit(values)["candidates"]
            self.assertEqual(best["distribution"], "empirical")
            self.assertTrue(all(each["rejected"] for each in others))
            self.assert_draws(best, values)

    def test_times_are_never_drawn_negative(self):
        values = [abs(R.gauss(3, 2)) for _ in range(3000)]
        best = self.fit(values)["candidates"][0]
        self.assertRegex(best["operand"], r"^\(Abs\(Normal")
        self.assert_draws(best, values)

    def test_trend_and_dependence(self):
        noise = [R.random() for _ in range(301)]
        self.assertEqual(self.fit(noise)["notes"], [])
        only_note, = self.fit(x + i / 300 for i, x in enumerate(noise))["notes"]
        self.assertIn("trend", only_note)
        self.assertIn("trend", self.fit(sorted(noise))["notes"][0])
        self.assertIn("depends", self.fit(map(sum, zip(noise, noise[1:])))["notes"][0])

    def workbook(self, style):
        rows = "".join(f'<row r="{i + 2}"><c r="B{i + 2}" s="{style}"><v>{x}</v></c></row>'
                       for i, x in enumerate(TIMES))
        with zipfile.ZipFile(self.folder / "a.xlsx", "w") as book:
            book.writestr("xl/workbook.xml", '<workbook xmlns:r="r:"><sheets>'
                          '<sheet name="S" r:id="a"/></sheets></workbook>')
            book.writestr("xl/_rels/workbook.xml.rels", '<Relationships>'
                          '<Relationship Id="a" Target="s.xml"/></Relationships>')
            book.writestr("xl/sharedStrings.xml", "<sst><si><t>Time</t></si></sst>")
            book.writestr("xl/styles.xml", '<styleSheet><cellXfs><xf numFmtId="2"/>'
                          '<xf numFmtId="14"/></cellXfs></styleSheet>')
            book.writestr("xl/s.xml", '<worksheet><row r="1"><c r="B1" t="s"><v>0</v></c></row>'
                          f"{rows}</worksheet>")
        return "a.xlsx"

    def test_files_as_people_save_them(self):
        clean = self.fit(TIMES)["candidates"]
        commas = [str(x).replace(".", ",") for x in TIMES]
        for text in ("Час;;\r\n;;\r\n№;Час, хв;\r\n1;;\r\n2;н/д;\r\n"
                     + "".join(f"3;{x};\r\n" for x in commas) + "Разом;37,1;\r\n",
                     "Час, хв\n" + "\n".join(commas),
                     "id,Час\n" + "".join(f"1,{x}\n" for x in TIMES)):
            name = self.write("a.csv", text.encode("cp1251"))
            self.assertEqual(self.fit_file(name, "--column", "час")["candidates"], clean)
        self.assertEqual(self.fit_file(self.workbook(0), "--column", "Time")["candidates"], clean)

    def test_refusals(self):
        for text, message in (("T\n1\n2\n3 min\n", "a.csv:4: T is “3 min”"),
                              ("T\n1,5\n1.234\n", "two ways"), ("a;b\n1;2\n", "2  b"),
                              ("4\n" * 20, "Every value is 4"), ("1\n2\n", "at least 10"),
                              ("", "No column"), ("1\n" * 1200000, "more than")):
            self.assertIn(message, self.gpss("fit", self.write("a.csv", text), status=2).stderr)
        self.assertIn("a.xlsx[S]: There is no column",
                      self.gpss("fit", self.workbook(0), "--column", "Wait", status=2).stderr)
        self.assertIn("replace", self.gpss("fit", "a.csv", "-o", "a.csv", status=2).stderr)

    def test_the_timeout_ends_the_work_and_writes_nothing(self):
        for data in self.write("a.csv", "1\n2\n3\n" * 10), self.workbook(0):
            done = self.gpss("fit", data, "-o", "a.svg", "--timeout", 1e-6, status=4)
            self.assertIn("not done within", done.stderr)
            self.assertFalse((self.folder / "a.svg").exists())

    def test_timestamps_become_rates(self):
        """On each of 3 days, 4 come from 9:00 and 2 from 11:00."""
        rows = [f"11/{day}/2026,{time}" for day in (2, 3, 4)
                for time in ("9:00", "9:15", "9:30", "9:59", "11:10", "11:40")]
        name = self.write("a.csv", "\n".join(["Date,Time", *rows]))
        self.assertRegex(self.gpss("fit", name, status=2).stderr,
                         "a.csv:2: .* day or the month first.* --dates month-first")
        result = self.fit_file(name, "--dates", "month-first", "--unit", "seconds", "-o", "a.svg")
        self.assertEqual((result["n"], result["days"], result["start"]), (18, 3, 9))
        self.assertEqual([hour["rate"] for hour in result["hours"]], [0] * 9 + [4, 0, 2] + [0] * 12)
        self.assertIn("(Exponential(1,0,3600/4))", result["gpss"])
        self.assertIn("<svg", (self.folder / "a.svg").read_text())
        self.assertIn("Time 0 is 06:00",
                      self.gpss("fit", name, "--dates", "day-first", "--start", "6").stdout)

    def test_a_shift_is_no_bottleneck(self):
        """In each 100 the desk is closed for 80, and serves for 5 of the other 20."""
        name = self.write("a.gps", " GENERATE 100,0,10\n SEIZE Desk\n ADVANCE 5\n RELEASE Desk\n"
                          " TERMINATE\n GENERATE 100,,20\n SEIZE Desk\n ADVANCE 80\n RELEASE Desk\n"
                          " TERMINATE 1\n START 10\n")
        self.gpss("export", name, "--parts", "findings,table:duty", "-o", "a.md")
        text = (self.folder / "a.md").read_text()
        self.assertIn("| BusyOnDuty(Desk) | 0.250 | 0.200 |", text)
        self.assertRegex(text, r"Desk, works only 25(\.0)?% of its time on duty")
        self.assertIn(" 0.850 ", self.gpss("run", name).stdout)

    def test_chart(self):
        self.gpss("fit", self.workbook(0), "-o", "chart.svg")
        self.assertIn("<svg", (self.folder / "chart.svg").read_text())

    def project(self, advance, **data):
        data |= {"name": "Cut", "column": "Cut", "operands": ["(Uniform(2,1,3))"], "count": 500}
        self.write("m.workbench", json.dumps({"version": 1, "data": [data]}))
        return self.write("m.gps", f" GENERATE 5\n ADVANCE {advance}\n TERMINATE 1\n START 9\n")

    def export(self, model, *options):
        result = self.gpss("export", model, "-o", "m.md", *options)
        text = (self.folder / "m.md").read_text().replace("\\", "")
        return text, result.stderr

    def test_the_working_follows_the_data(self):
        def measure(count):
            self.write("cuts.csv", "Cut\n" + "".join(f"{R.uniform(1, 3)}\n" for _ in range(count)))

        measure(500)
        model = self.project("(Uniform(2,1,3))", file="cuts.csv", distribution="uniform")
        self.write("m.md", "Mine.\n\n{{fit:Cut:tests}}\n\n{{fit:Cut:classes}}\n\n{{fit:Cut:qq}}\n")
        for count in 500, 300:
            measure(count)
            text, _ = self.export(model)
            self.assertRegex(text, r"(?s)^Mine\..*Tests of \(Uniform.*Q-Q plot of Cut")
            rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines()]
            classes = [row for row in rows if len(row) == 5 and row[2].isdigit()]
            pearson, = (row for row in rows if row[:1] == ["Pearson, χ²"])
            self.assertEqual(sum(int(row[2]) for row in classes), count)
            self.assertAlmostEqual(sum(float(row[3]) for row in classes), count, delta=0.2)
            self.assertAlmostEqual(sum(float(row[4]) for row in classes), float(pearson[1]),
                                   delta=0.03)
            # The 97.5% point of χ², by Wilson and Hilferty. The range's ends cost little.
            freedom = len(classes) - 2
            point = freedom * (1 - 2 / (9 * freedom) + 1.96 * math.sqrt(2 / (9 * freedom))) ** 3
            self.assertAlmostEqual(float(pearson[2]) / point, 1, delta=0.1)

    def test_the_summary_names_only_what_the_model_still_draws_from(self):
        sentence = "Cut (cuts.csv, 500 values): Uniform(2,1,3)."
        for advance, is_named in ("( uniform(2, 1, 3) )", True), ("2 ; (Uniform(2,1,3))", False):
            text, _ = self.export(self.project(advance, file="cuts.csv"), "--outline", "summary")
            self.assertEqual(sentence in text, is_named)
            (self.folder / "m.md").unlink()

    def test_the_summary_names_a_shared_source_once(self):
        model = self.project("(Uniform(2,1,3))\n ADVANCE (Uniform(3,1,2))")
        data = [{"name": name, "column": name, "file": "cuts.csv", "operands": [law], "count": 500}
                for name, law in (("Cut", "Uniform(2,1,3)"), ("Dry", "Uniform(3,1,2)"))]
        self.write("m.workbench", json.dumps({"version": 1, "data": data}))
        text, _ = self.export(model, "--parts", "data-sources")
        self.assertIn("(cuts.csv, 500 values each): Cut: Uniform(2,1,3); Dry: Uniform(3,1,2).",
                      text)

    def test_data_that_cannot_be_read_are_left_out(self):
        for data, cause in (({"file": "../cuts.csv"}, "outside"), ({"values": "1 2 x"}, "“x”"),
                            ({}, "not beside the model")):
            _, warnings = self.export(self.project("2", **data), "--parts", "fit:Cut:ranking")
            self.assertIn(cause, warnings)
            (self.folder / "m.md").unlink()


if __name__ == "__main__":
    unittest.main()
