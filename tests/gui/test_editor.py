"""The editor and the Problems list, by keyboard and mouse."""
import time
import unittest

from harness import WindowTest

SHOP = """\
* Перукарня
Tills   STORAGE    2
Gap     FUNCTION   RN1,C3
0,0/.5,1/1,4
        GENERATE   18,,,7      ; клієнти
        QUEUE      Line
        ENTER      Tills
        DEPART     Line
        ADVANCE    16,4
        LEAVE      Tills
        TRANSFER   .3,,Done
        ADVANCE    2,FN$Gap
Done    TERMINATE  1
        START      7
"""


class EditorTest(WindowTest):
    def setUp(self):
        super().setUp()
        self.view = None
        self.xdotool("mousemove", 1300, 760)

    def editor(self):
        if self.view is None:
            self.view = super().editor()
        return self.view

    def page(self):
        """The editor with its bars."""
        return self.editor().parent.parent

    def put_cursor(self, before):
        offset = self.text().index(before)
        self.editor().caret = offset

    def cursor_line(self):
        return self.text()[:self.editor().caret].count("\n") + 1

    def enter(self, text):
        self.type(text)
        self.key("Return")

    def expect_text(self, part):
        self.wait(lambda: part in self.text(), f"{part!r} in the text")

    def expect_hint(self, part):
        self.find("label", containing=part, within=self.page())

    def point_at_line(self, line, x):
        """Lines are 17 pixels high in the test's font, under a margin of 6."""
        box = self.editor().box
        self.point_at(self.editor(), x / box.width, (6 + 17 * line - 8) / box.height)

    def test_problems_lead_to_their_fixes(self):
        self.open_model(SHOP.replace("LEAVE ", "LEVE ").replace("16,4", "10…30"))
        self.find("label", containing="Line 10: ")
        self.screenshot("problems")
        self.press("Change to LEAVE")
        self.expect_text("LEAVE      Tills")
        self.key("F4")
        self.wait(lambda: self.cursor_line() == 9, "the cursor on the range")
        self.key("ctrl+period")
        self.expect_text("ADVANCE    20,10\n")
        self.expect_hint("Waits 10 to 30, uniformly.")

    def test_completion_and_snippets(self):
        self.open_model(SHOP)
        self.key("ctrl+End")
        self.type("ENTER ")
        self.find("label", "Tills")
        self.expect_hint("A, storage")
        self.screenshot("completion")
        self.key("Down", "Return")
        self.expect_text("\nENTER Tills")

        self.activate("insert-snippet", "limited")
        self.expect_text("Q$Line,5,Refused")
        self.type("Hall\t3")
        self.expect_text("TEST L     Q$Hall,3,Refused\n        QUEUE      Hall\n")

        self.key("Escape", "ctrl+End", "Return", "shift+Home")
        self.enter("Last  TERMINATE 1")
        self.type(";")
        self.expect_text("\nLast  TERMINATE 1\n        ;")

    def test_completion_can_be_asked_for_before_any_typing(self):
        self.open_model(SHOP + "        ENTER     ")
        self.key("ctrl+End", "ctrl+space")
        self.find("label", "Tills")

    def list_edges(self):
        """The top and the bottom, on the screen, of the list without its shadow."""
        shown = self.xdotool("search", "--onlyvisible", "--pid", self.process.pid).split()
        popup = [window for window in shown if window != self.x_window][0]
        lines = self.xdotool("getwindowgeometry", "--shell", popup).split()
        box = dict(line.split("=") for line in lines)
        contents = self.find("label", "ASSEMBLE").ancestor("popover").children[0].box
        return int(box["Y"]) + contents.y, int(box["Y"]) + contents.y + contents.height

    def test_completion_leaves_the_hint_bar_and_the_line_in_sight(self):
        self.open_model("\n" + SHOP + "\n" * 60)

        def is_above(top, bottom):
            box, line = self.editor().box, self.editor().caret_box
            return box.y < top and line.y - 20 < bottom <= line.y < box.y + box.height - 10

        def is_below(top, bottom):
            line = self.editor().caret_box
            return 0 <= top - (line.y + line.height) < 20

        for place, fits in ("ctrl+End", is_above), ("ctrl+Home", is_below):
            self.key(place)
            self.type(" A")
            self.find("label", "ASSEMBLE", within=self.page())
            # The list of problems would by then have taken room from the editor.
            time.sleep(2)
            self.find("label", containing="Line 76")
            self.settled_box(self.editor())
            self.wait(lambda: fits(*self.list_edges()), f"the list in its place after {place}")
            self.key("Escape")

    def test_typing_goes_on_below_the_last_line_in_sight(self):
        self.open_model(SHOP * 8)
        for y in 0.9, 0.96, 0.995:
            self.click(self.editor(), 0.9, y)
            self.type("ab")
            self.key("Escape", "Return")
            self.type(" ADVANCE X")
            self.key("Escape", "BackSpace", "Return")
        box = self.settled_box(self.editor())
        self.wait(lambda: self.editor().caret_box.y - box.y in range(box.height), "the cursor")

    def test_completion_brings_the_cursor_into_sight(self):
        self.animate()
        self.open_model(SHOP + "; a line\n" * 200 + " ENTER ")
        box = self.settled_box(self.editor())

        def in_sight():
            return self.editor().caret_box.y - box.y in range(box.height)

        for place, wheel in ("ctrl+End", 4), ("ctrl+Home", 5):
            self.key(place)
            self.wait(in_sight, "the cursor")
            self.point_at(self.editor())
            self.xdotool("click", "--repeat", 30, "--delay", 5, wheel)
            self.wait(lambda: not in_sight(), "the cursor to go")
            self.key("ctrl+space")
            self.wait(in_sight, "the cursor again")
        self.key("ctrl+End", "ctrl+space")
        self.find("label", "Tills")
        self.xdotool("click", "--repeat", 30, "--delay", 5, 4)
        self.wait(lambda: not self.find_all("label", "Tills"), "the list to close")

    def test_ending_while_completion_is_being_prepared(self):
        self.open_model(SHOP)
        self.key("ctrl+End")
        self.type("ENTER T")
        self.stop()  # asserts a clean exit, with no warning

    def test_hover_reads_the_line_and_draws_the_curve(self):
        self.open_model(SHOP)
        self.point_at_line(3, 150)
        self.point_at_line(3, 152)
        self.find("label", "Draws random values from 0 to 4, with a mean of 1.5.")
        self.find(name="The curve of the function")
        self.screenshot("hover")

    def test_names(self):
        self.open_model(SHOP)
        self.put_cursor("Done\n")
        self.key("F12")
        self.wait(lambda: self.cursor_line() == 13, "the definition")

        self.put_cursor("Tills")
        self.key("shift+F12")
        self.find("label", "Tills: 3 places", within=self.page())
        self.screenshot("uses")
        self.enter("leave")
        self.wait(lambda: self.cursor_line() == 10, "the chosen use")

        self.key("F2")
        self.focus("^Rename$")
        self.type("Q1")
        self.find("label", containing="Q1 already means")
        self.screenshot("rename")
        self.enter("_")
        renamed = SHOP.replace("Tills   STORAGE", "Q1_     STORAGE").replace("Tills", "Q1_")
        self.wait(lambda: self.text() == renamed, "the new name")
        self.focus()
        self.key("ctrl+z")
        self.wait(lambda: self.text() == SHOP, "one step to undo it")

        self.key("ctrl+shift+o")
        self.find("label", "Outline", within=self.page())
        self.screenshot("outline")
        self.enter("gap")
        self.wait(lambda: self.cursor_line() == 3, "the chosen landmark")

    def test_changing_the_text(self):
        self.open_model("generate 5\nLongLabel advance 1\nterminate 1\n")
        self.key("ctrl+shift+f")
        self.wait(lambda: self.text().startswith(" "), "aligned columns")
        lines = self.text().upper().splitlines()
        self.assertEqual(lines[0].index("GENERATE"), lines[1].index("ADVANCE"))

        self.key("ctrl+i")
        self.focus("^Go to Line$")
        self.enter("2")
        self.wait(lambda: self.cursor_line() == 2, "line 2")
        self.focus()
        self.key("ctrl+slash")
        self.expect_text("\n* LongLabel")

        self.key("ctrl+h")
        self.type("1")
        self.find("label", "1 of 2", within=self.page())
        self.set_text("7", self.find("text", "Replace with", within=self.page()))
        self.screenshot("search")
        self.press("Replace All", within=self.page())
        self.wait(lambda: self.text().count("7") == 2 and "1" not in self.text(), "both replaced")

    def test_replacing_takes_only_the_keyboard(self):
        self.open_model("GENERATE 5\n")
        self.key("ctrl+h")
        self.type("5")
        self.find("label", "1 of 1", within=self.page())
        self.key("Tab")
        self.enter("7")
        self.expect_text("GENERATE 7")

        top = self.top_of(self.editor())
        self.key("ctrl+1", "Escape")
        self.wait(lambda: self.top_of(self.editor()) < top, "the bar to close")

    def test_a_snippet_can_follow_one_that_is_being_filled_in(self):
        self.open_model("")
        self.activate("insert-snippet", "server")
        self.activate("insert-snippet", "server")
        self.wait(lambda: self.text().count("SEIZE") == 2, "both snippets")

    def test_reference(self):
        self.open_model(SHOP, language="uk", dark=True)
        self.view = self.find("text", "Текст моделі")
        self.put_cursor(",4\n        LEAVE")
        self.expect_hint("Затримка: від 12 до 20, рівномірно.")
        self.screenshot("ukrainian")
        self.key("F1")
        self.focus("^Довідник мови$")
        self.find("label", "ADVANCE A,[B]")
        self.screenshot("reference")
        self.set_text("ланцюг", self.find(name="Пошук у довіднику"))
        self.find("label", "LINK A,B,[C]")
        self.screenshot("reference-search")


if __name__ == "__main__":
    unittest.main()
