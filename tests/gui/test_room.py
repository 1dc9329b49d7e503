"""Room to work on a small screen."""
import unittest

from tables import TablesTest

CLERK = """\
 GENERATE 10
 SEIZE Clerk
 ADVANCE 4
 RELEASE Clerk
 TERMINATE 1
 START 4
"""


class Room(TablesTest):
    def test_the_problems_take_room_only_when_there_are_some(self):
        self.open_model(CLERK)
        panels = self.find(None, "Problems and Journal")
        self.wait(lambda: 0 < panels.box.height < 50, "only the tabs")
        self.set_text(CLERK.replace("SEIZE", "SIEZE"))
        self.wait(lambda: panels.box.height >= 130, "the list")
        self.set_text(CLERK)
        self.wait(lambda: panels.box.height < 50, "only the tabs again")
        self.activate("command-line")
        self.wait(lambda: panels.box.height >= 300, "the journal")
        self.set_text(CLERK.replace("SEIZE", "SIEZE").replace("RELEASE", "RELAESE"))
        self.activate("show-panel", "problems")
        self.wait(lambda: 130 <= panels.box.height < 200, "the list, as low as before")

        # The next fix comes under the pointer, which does not move.
        self.click(self.find("push button", "Change to SEIZE"))
        self.wait(lambda: not self.find_all("push button", "Change to SEIZE"), "the first fix")
        self.settled_box(self.find("push button", "Change to RELEASE"))
        self.xdotool("click", 1)
        self.wait(lambda: self.text() == CLERK, "the second fix")

    def test_two_panels_stand_side_by_side_and_the_editor_comes_back(self):
        self.open_model(CLERK)
        self.activate("run")
        self.show_panel("report", "Report panel")
        self.key("ctrl+backslash")
        self.activate("show-panel", "diagram")
        diagram, report = self.find("image", "Diagram of 5 blocks"), self.find_panel("Report panel")
        self.wait(lambda: 0 < diagram.box.x + diagram.box.width <= report.box.x, "both panels")
        self.screenshot("room-two-panels")
        self.activate("two-panels")
        self.wait(lambda: self.state("editor-pane"), "the editor")
        self.activate("editor-pane")
        self.wait(lambda: not self.state("editor-pane"), "no editor")
        self.key("ctrl+1")
        self.wait(lambda: self.state("editor-pane"), "the editor again")

    def test_any_number_gets_a_slider(self):
        self.open_model(CLERK)
        self.key("ctrl+Home", "Down", "Down", "End")
        self.activate("add-slider")
        self.set_text("Service", self.find("text", "Name"))
        self.answer("Turn a Number into a Constant", "Make a Constant")
        self.assertEqual(self.find("slider", "Service").value, 4)
        self.assertIn("ADVANCE Service", self.text())
        self.screenshot("room-live")


if __name__ == "__main__":
    unittest.main()
