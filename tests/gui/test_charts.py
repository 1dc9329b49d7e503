"""The Charts panel, on models whose numbers can be worked out by hand."""
import json
import math
import re
import unittest

from tables import TablesTest

# Customer k waits 5(k - 1), and so spends 5k + 10 in the model: 15, 20 ... 210.
DESK = """\
Transit TABLE     M1,10,10,3   ; a guess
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

# A car comes every 4 seconds and passes in 2, but in 8 from time 2000 to 4000. So the queue is
# empty, then grows by 1/8 a second to 250, then drains by 1/4 a second until time 5000.
ROAD = """\
Passage FUNCTION  AC1,D3
2000,2/4000,8/8000,2
        GENERATE  4
        QUEUE     Road
        SEIZE     Narrows
        DEPART    Road
        ADVANCE   FN$Passage
        RELEASE   Narrows
        TERMINATE
        GENERATE  8000
        TERMINATE 1
        START     1
"""

# X$Saw is the clock's remainder by 100, and changes 100000 times: too often to keep each.
SAW = "GENERATE 1\nSAVEVALUE Saw,(AC1@100)\nTERMINATE 1\nSTART 100000\n"


class ChartsTest(TablesTest):
    def run_model(self, text, **options):
        self.path = self.open_model(text, **options)
        self.show_charts()

    def show_charts(self):
        self.activate("run")
        self.wait(lambda: self.state("run-state") == "finished", "the end of the run")
        self.activate("show-panel", "charts")
        self.panel = self.find(None, "Charts panel")

    def chart(self, title):
        return self.find("image", title, within=self.panel)

    def expect_note(self, part):
        self.wait(lambda: part in self.inside("image", "Time in the office").description, part)

    def expect_label(self, part):
        self.find("label", containing=part, within=self.panel)

    def fill(self, name, text):
        self.find("text", name, within=self.panel).text = text

    def stored(self):
        project = self.path.with_suffix(".workbench")
        return json.loads(project.read_text()).get("charts", []) if project.exists() else []

    def export(self, name):
        path = self.folder / name
        self.activate("export-chart")
        self.choose_file(path)
        return self.wait(lambda: path.exists() and path.read_text(), name)

    def drag(self, node, start, end):
        self.point_at(node, start)
        self.xdotool("mousedown", 1)
        self.point_at(node, (start + end) / 2)
        self.point_at(node, end)
        self.xdotool("mouseup", 1)

    def classic_report(self):
        """Without its first lines, which have the time of day."""
        self.activate("show-panel", "report")
        self.activate("report-page", "text")
        view = self.find("text", "Classic report")
        return self.wait(lambda: self.text(view).partition("START TIME")[2], "the report")

    def test_badly_chosen_table_becomes_a_readable_figure(self):
        self.run_model(DESK)
        self.expect_label("hides the shape of 95 % of the values")
        self.press("Re-bin", within=self.panel)
        self.wait(lambda: self.stored() == [{"kind": "table", "name": "TRANSIT",
                                             "classes": "auto"}], "the classes to be kept")
        rows = [line.split(",") for line in self.export("transit.csv").splitlines()[1:]]
        self.assertGreater(len(rows), 5)
        for over, up_to, frequency, *_ in rows:
            times = [t for t in range(15, 211, 5) if float(over or 0) < t <= float(up_to or 999)]
            self.assertEqual(int(frequency), len(times))
            self.assertLessEqual(len(times), 10)

        chart = self.chart("Histogram of Transit")
        self.click(chart, 0.35, 0.6)
        self.wait(lambda: "Over 50, up to 100" in chart.description, "the bar's tooltip")
        body = self.find("list", within=self.find("filler", "Frequencies", within=self.panel))
        self.wait(lambda: body.children[2].selected, "the bar's row")
        self.assertEqual(self.labels(body.children[2])[:3], ["50", "100", "10"])

        self.drag(chart, 0.975, 0.6)

        def shows_the_share_over_the_limit():
            limit = self.stored()[0].get("limit", 0)
            share = f"{sum(t > limit for t in range(15, 211, 5)) * 2.5:.2f}"
            return 100 < limit < 200 and self.find_all("label", containing=share, within=self.panel)

        self.wait(shows_the_share_over_the_limit, "the limit")
        self.assertEqual(self.text(), DESK)
        self.assertRegex(self.classic_report(), r"20\.000\s+-\s+_\s+38\s")

        self.activate("show-panel", "charts")
        self.click(self.find("push button", "Classes", within=self.panel))
        self.press("Put in the Model", within=self.panel)
        self.wait(lambda: self.text() == DESK.replace("10,10,3", "0,50,7"), "the new operands")

    def test_road_regimes_need_no_measuring_blocks(self):
        self.run_model(ROAD)
        report = self.classic_report()
        self.activate("plot", "Q$Road")
        chart = self.chart("Q$Road over time")
        for place, slope in (0.2, 0), (0.42, 0.125), (0.585, -0.25):
            def cursor_reads_the_slope():
                self.point_at(chart, place)
                reading = re.search(r"slope (\S+)\)", chart.description)
                return reading and abs(float(reading[1].replace("−", "-")) - slope) < 0.02
            self.wait(cursor_reads_the_slope, f"the slope {slope}")

        self.fill("End of the warm-up", "2000")
        self.fill("End of the statistics", "4000")
        self.find("label", "0.125", within=self.panel)
        self.fill("End of the statistics", "5000")
        self.fill("End of the warm-up", "4000")
        self.find("label", "-0.250", within=self.panel)
        self.assertEqual(self.classic_report(), report)

        self.activate("show-panel", "charts")
        self.click(self.find("push button", "Warm-up in the Model", within=self.panel))
        self.press("Put in the Model", within=self.panel)
        self.wait(lambda: "RESET" in self.text(), "the warm-up in the text")
        self.activate("run")
        self.wait(lambda: re.search(r"4000\.000\s+8000\.000", self.classic_report()), "its report")

    def test_charts_come_back_from_the_project_file(self):
        self.run_model(ROAD)
        self.activate("plot", "Q$Road; F$Narrows")
        self.chart("Q$Road; F$Narrows over time")
        self.fill("End of the warm-up", "6000")
        self.click(self.find("push button", "Titles and Units", within=self.panel))
        self.fill("Chart title", "Затор <&>")
        self.chart("Затор <&>")
        self.stop()

        self.start(self.path)
        self.show_charts()
        self.chart("Затор <&>")
        # Once the queue has gone, a car takes 2 seconds of every 4.
        self.find("label", "0.500", within=self.panel)
        self.assertEqual(self.stored(), [{"kind": "plot", "expressions": ["Q$Road", "F$Narrows"],
                                          "title": "Затор <&>", "from": 6000}])

    def test_zooming_into_a_long_plot_gets_every_change(self):
        self.run_model(SAW)
        self.activate("plot", "X$Saw")
        chart = self.chart("X$Saw over time")
        self.point_at(chart)
        self.xdotool("click", "--repeat", 30, "--delay", 10, 4)

        def cursor_is_exact(place):
            self.point_at(chart, place)
            reading = re.search(r"time: ([\d.]+)\nX\$Saw: (\d+)", chart.description)
            return reading and int(float(reading[1])) % 100 == int(reading[2])

        self.wait(lambda: all(cursor_is_exact(x / 20) for x in range(5, 15)), "exact readings")

    def test_observed_values_judge_the_example(self):
        self.start()
        self.activate("open-example", "18-passport-office.gps")
        self.wait(lambda: "Passport office" in self.text(), "the example")
        self.show_charts()
        self.expect_note("The model differs from the observed values")
        self.screenshot("observed")
        self.choose("Distribution to fit and test", "Down")
        self.expect_note("the distribution is")
        self.screenshot("observed-and-fit")

        # A table that draws its own values, and a file with the quantiles of the same.
        self.set_text(self.text().replace("TABLE     M1,", "TABLE     (Exponential(4,0,2)),"))
        self.show_charts()
        times = [-2 * math.log((i + 0.5) / 200) for i in range(200)]
        data = self.write("seen.csv", "Seen\n" + "\n".join(f"{time:.3f}" for time in times))
        self.choose("What to compare with", "End")
        self.choose_file(data)
        self.panel = self.find_panel("Data panel")
        self.inside("label", containing="(200)")
        self.screenshot("observed-data")
        self.press("Compare with the Run", within=self.panel)
        main_window, self.panel = self.x_window, self.window("Compare with the Run")
        self.inside("label", "Choose a histogram")
        self.focus("^Compare with the Run$")
        self.choose("Histogram", "Down")
        self.x_window = main_window
        self.answer("Compare with the Run", "Compare")
        self.panel = self.find_panel("Charts panel")
        self.expect_note("The model agrees with the observed values")

        self.show_panel("study", "Study panel")
        self.activate("study-add-spread")
        self.find("text", "Per cent").text = "99,5"
        self.screenshot("percentile")
        self.answer("A Percentile or a Share", "Add")
        self.wait(lambda: self.inside("text", "Expression of measure 3").text ==
                  "Percentile(ToClerk,99.5)", "the new measure")

    def test_histogram_grows_during_the_run(self):
        self.open_model(DESK.replace("ADVANCE   15", "ADVANCE   5").replace("40", "2000000000"))
        self.activate("show-panel", "charts")
        self.activate("run")
        table = self.find("filler", "Frequencies", within=self.find(None, "Charts panel"))
        seen = set()
        self.wait(lambda: seen.add(tuple(self.labels(table))) or len(seen) > 2, "new counts")
        self.assertEqual(self.state("run-state"), "running")
        self.activate("stop")


if __name__ == "__main__":
    unittest.main()
