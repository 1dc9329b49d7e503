"""Models made and changed on the diagrams, with no GPSS typed."""
import unittest

from tables import TablesTest

PLAIN = """\
        GENERATE  10
        ADVANCE   4      ; the walk
        TERMINATE 1
        START     3
"""


class Drawing(TablesTest):
    gestures = 0

    def dialog(self, heading):
        self.panel, self.main_window = self.window(heading), self.x_window
        self.focus(heading)

    def fill(self, name, *values):
        """Types into the field, and into those that follow it."""
        self.gestures += 1
        self.click(self.inside("text", name))
        for i, value in enumerate(values):
            self.key("Tab" if i else "ctrl+a")
            self.type(value)

    def pick(self, name, *keys):
        self.gestures += 1
        self.choose(name, *keys)

    def accept(self, button="Add"):
        self.gestures += 1
        self.x_window = self.main_window
        self.answer(self.panel.name, button)

    def add(self, part, heading=None):
        self.gestures += 1
        self.click(self.find("push button", part))
        self.dialog(heading or part)

    def drop(self, part, canvas):
        self.gestures += 1
        self.point_at(self.find("push button", part))
        self.xdotool("mousedown", 1, "mousemove_relative", 0, 30)
        self.point_at(canvas)
        self.screenshot("drawing-drag")
        self.xdotool("mouseup", 1)
        self.dialog(part)

    def figure(self, table, row, column):
        self.show_panel("report", "Report panel")
        return float(self.expect_row(table, row)[column])

    def test_the_barber_shop_is_drawn_in_twelve_gestures(self):
        self.open_model("")
        self.add("Draw a Source", "Source")
        self.fill("Time between arrivals: value", "12", "24")
        self.fill("Run for", "5000")
        self.pick("Measure of the run", "End")
        self.screenshot("drawing-source")
        self.accept()
        self.drop("Queue", self.find("image", "Q-scheme of 2 elements"))
        self.accept()
        self.add("Server")
        self.fill("Name", "Barber")
        self.fill("Service time: value", "12", "20")
        self.inside("label", "Load on Barber: 0.89")
        self.screenshot("drawing-server")
        self.accept()
        self.assertLessEqual(self.gestures, 12)
        self.find("image", "Q-scheme of 4 elements")
        self.activate("run")
        self.screenshot("drawing-shop")
        self.assertAlmostEqual(self.figure("Facilities", "Barber", 2), 16 / 18, delta=0.01)

    def test_a_car_wash_turns_away_the_share_that_theory_gives(self):
        self.open_model("")
        self.add("Draw a Source", "Source")
        self.pick("Time between arrivals", "Down")
        self.fill("Time between arrivals: value", "5")
        self.fill("Run for", "500000")
        self.accept()
        self.add("Server")
        self.pick("Service time", "Down")
        self.fill("Service time: value", "4")
        self.accept()
        self.add("Queue")
        self.accept()
        self.add("Refusal")
        self.fill("At most waiting", "3")
        self.accept()
        self.find("image", "Q-scheme of 5 elements")
        self.activate("run")
        lost = 0.2 * 0.8 ** 4 / (1 - 0.8 ** 5)
        self.assertAlmostEqual(self.figure("Facilities", "Server", 2), 0.8 * (1 - lost), delta=0.01)
        self.assertEqual(self.figure("Queues", "Line", 1), 3)

    def test_blocks_are_edited_by_keys_and_each_gesture_is_one_undo(self):
        self.open_model(PLAIN)
        self.click(self.find("image", "Diagram of 3 blocks"), 0.98, 0.5)
        self.key("Home", "Insert")
        self.dialog("Insert a Block")
        self.fill("Operand A", "0,5")
        self.inside("label", containing="more than one operand")
        self.screenshot("drawing-block")
        self.fill("Operand A", "7", "2")
        self.accept("Insert")
        self.wait(lambda: "        ADVANCE   7,2\n        ADVANCE   4 " in self.text(), "the block")
        self.key("ctrl+Down")
        self.wait(lambda: "the walk\n        ADVANCE   7,2\n" in self.text(), "the move")
        self.key("j", "Up", "Return")
        self.wait(lambda: "7,2\n        TRANSFER  ,Next\n" in self.text(), "the jump")
        self.key("Delete")
        self.wait(lambda: "TRANSFER" not in self.text(), "the jump to go")
        self.key(*["ctrl+z"] * 4)
        self.wait(lambda: self.text() == PLAIN, "the text as it was")

    def test_an_unsafe_gesture_says_why_and_goes_to_the_line(self):
        model = "GENERATE 1\nADVANCE 1\nTRANSFER ,4\nTERMINATE 1\n"
        self.open_model(model)
        self.click(self.find("image", "Diagram of 4 blocks"), 0.98, 0.5)
        self.key("Home", "Down", "Delete")
        self.find("label", containing="finds blocks by their numbers")
        self.assertEqual(self.text(), model)
        self.assertEqual(self.text()[:self.editor().caret].count("\n"), 2)


if __name__ == "__main__":
    unittest.main()
