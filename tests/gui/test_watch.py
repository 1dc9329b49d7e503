"""The Watch panel. The model draws no random numbers, so its moments are worked out on paper."""
import unittest

from tables import TablesTest

# Four come at 10, 20, 30 and 40, and are served until 45, 80, 115 and 150.
CLERK = """\
Service EQU 35
        GENERATE 10,,,4
        QUEUE Line
        SEIZE Clerk
        DEPART Line
        ADVANCE Service
        RELEASE Clerk
        TERMINATE 1
        START 4
"""


class Watch(TablesTest):
    def watch(self):
        self.open_model(CLERK)
        self.show_panel("watch", "Watch panel")
        self.press("Run and Watch")
        self.inside("push button", "Pause")
        return self.find("image", "The moving scheme")

    def expect(self, stage, waiting, served):
        text = f"B1 Line: {waiting}; C1 Clerk: {served}"
        self.wait(lambda: stage.description == text, text)

    def test_a_click_on_the_peak_takes_the_run_there_and_changes_no_result(self):
        stage = self.watch()
        self.click(stage, 0.34, 0.85)
        self.expect(stage, 3, 1)
        self.find("label", "Clock: 40.000")
        self.screenshot("watch-peak")
        self.key("Right")
        self.expect(stage, 2, 1)
        self.key("Left", "Left")
        self.expect(stage, 2, 1)
        self.inside("label", "30.00")
        self.activate("run")
        self.find("label", "Clock: 150.000")
        self.show_panel("report", "Report panel")
        self.assertEqual(self.expect_row("Queues", "Line")[6], "37.500")

    def test_presenting_has_the_sliders_and_escape_returns(self):
        stage = self.watch()
        self.click(stage, 0.34, 0.85)
        self.expect(stage, 3, 1)
        self.key("F11")
        screen = self.window("Presentation")
        self.focus("Presentation")
        self.press("Pause", within=screen)
        self.find("slider", "Service", within=screen).value = 5
        self.find("label", "Clock: 45.000")
        self.wait(lambda: stage.description.startswith("B1 Line: 0"), "the run with no queue")
        self.screenshot("watch-presenting")
        self.key("Escape")
        self.wait(lambda: len(self.windows()) == 1, "the presentation to end")
        self.inside("image", "The moving scheme")


if __name__ == "__main__":
    unittest.main()
