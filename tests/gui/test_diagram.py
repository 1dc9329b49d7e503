import json
import subprocess
import unittest

from harness import WindowTest

BARBER = """\
Hall    STORAGE   4
        GENERATE  10,,,5     ; Clients arrive
        GATE SNF  Hall,Away  ; Is there a seat?
        ENTER     Hall
        SEIZE     Barber
        LEAVE     Hall
        ADVANCE   16         ; The haircut
        RELEASE   Barber
Away    TERMINATE 1
        START     5
"""


class Diagram(WindowTest):
    def canvas(self, name="Diagram of 8 blocks"):
        return self.find("image", name)

    def expect_description(self, canvas, text):
        self.wait(lambda: text in canvas.description, f"a block described as {text!r}")

    def caret_line(self, editor):
        return self.text(editor)[:editor.caret].count("\n") + 1

    def test_it_follows_the_text_and_keeps_the_last_good_picture(self):
        self.open_model("")
        self.find("label", "No Blocks")
        self.set_text(BARBER)
        canvas = self.canvas()
        self.set_text("        TEST\n" + BARBER)
        self.find("label", containing="the last picture without them")
        self.assertEqual(canvas.name, "Diagram of 8 blocks")
        # The picture is of a text one line shorter, and still leads to the right line.
        self.click(canvas, 0.9, 0.5)
        self.key("Home")
        editor = self.editor()
        self.wait(lambda: self.caret_line(editor) == 3, "the line of GENERATE")
        self.set_text(BARBER + "GENERATE 480\nTERMINATE 5\n")
        self.canvas("Diagram of 10 blocks")

    def test_selection_goes_both_ways_and_zoom_works(self):
        self.open_model(BARBER)
        canvas, editor = self.canvas(), self.editor()
        self.key("ctrl+Home", "Down", "Down", "Down", "Down")
        self.expect_description(canvas, "Block 4: SEIZE Barber")
        self.click(canvas, 0.9, 0.5)
        self.key("End", "Up")
        self.wait(lambda: self.caret_line(editor) == 8, "the line of RELEASE")
        self.key("1", "plus")
        self.find("label", "120%")
        self.activate("diagram-go-to-text")
        self.key("End")
        self.type("2")
        self.wait(lambda: "RELEASE   Barber2" in self.text(editor), "typing to reach the editor")

    def test_a_breakpoint_on_a_block_pauses_the_run_there(self):
        self.open_model(BARBER)
        canvas = self.canvas()
        self.click(canvas, 0.9, 0.5)
        self.key("End", "space", "F5")
        self.expect_description(canvas, "Entries: 1. In the block now: 0.")
        self.screenshot("diagram-paused")
        self.key("space", "F5")
        self.expect_description(canvas, "Entries: 5.")
        self.set_text(BARBER.replace("16", "17"))
        self.find("label", "The numbers are from a run of an earlier text")

    def test_corrections_to_the_scheme_are_kept(self):
        path = self.open_model(BARBER)
        self.activate("diagram-view", "q-scheme")
        canvas = self.canvas("Q-scheme of 5 elements")
        self.key("ctrl+Home", "Down", "Down", "Down")
        self.expect_description(canvas, "C1 Hall")
        self.activate("diagram-edit-element")
        self.set_text("Зала <1>", self.find("text", "Name of the element"))
        self.focus("Element C1")
        self.key("alt+b")
        check = self.find("check box", "Draw this storage as a buffer")
        self.wait(lambda: check.checked, "the tick")
        self.press("Apply")
        self.expect_description(canvas, "B1 Зала <1>")
        project = path.with_suffix(".workbench")
        self.wait(project.exists, "the project file")
        self.assertEqual(
            json.loads(project.read_text(encoding="utf-8"))["diagram"],
            {"storage:HALL": {"name": "Зала <1>", "buffer": True}},
        )

    def test_elements_are_dragged_hidden_and_restored(self):
        project = self.open_model(BARBER).with_suffix(".workbench")

        def saved():
            return project.exists() and json.loads(project.read_bytes()).get("diagram")

        self.activate("diagram-view", "q-scheme")
        canvas = self.canvas("Q-scheme of 5 elements")
        self.click(canvas, 0.5, 0.95)
        self.key("Home", "Right", "Right", "ctrl+Down", "ctrl+Down")
        self.wait(lambda: saved() == {"storage:HALL": {"dy": 24}}, "the new place")
        self.activate("diagram-hide")
        self.canvas("Q-scheme of 4 elements")
        self.activate("diagram-restore")
        self.canvas("Q-scheme of 5 elements")
        self.wait(lambda: not saved(), "no corrections")

        # The channel of this scheme is in the middle of the canvas.
        self.set_text("GENERATE 9\nSEIZE Desk\nADVANCE 5\nRELEASE Desk\nTERMINATE 1\nSTART 1\n")
        self.point_at(self.canvas("Q-scheme of 3 elements"), 0.52, 0.48)
        self.xdotool("mousedown", 1, "mousemove_relative", 0, 20, "mousemove_relative", 0, 40,
                     "mouseup", 1)
        self.assertGreater(self.wait(saved, "the new place")["facility:DESK"]["dy"], 20)
        self.screenshot("diagram-dragged")

    def test_a_large_diagram_opens_at_the_section_of_the_cursor(self):
        section = ";--- Shop {0}\nGENERATE {0}\n" + "ADVANCE 1\n" * 22 + "TERMINATE\n"
        self.open_model("".join(section.format(n) for n in (1, 2, 3)))
        canvas = self.canvas("Diagram of 72 blocks")
        self.key("ctrl+End", "Up")
        self.expect_description(canvas, "Block 72: TERMINATE")
        self.activate("diagram-fit")
        self.screenshot("diagram-folded")
        self.click(canvas, 0.99, 0.99)
        self.key("Home")
        self.expect_description(canvas, "Block 1: GENERATE 1")
        self.key("End")
        self.expect_description(canvas, "Block 24: TERMINATE")

    def test_export_and_copy(self):
        self.open_model(BARBER)
        self.activate("export-diagram")
        self.choose_file(self.folder / "out.pdf")
        self.wait((self.folder / "out.pdf").exists, "the exported file")
        self.assertTrue((self.folder / "out.pdf").read_bytes().startswith(b"%PDF"))
        self.activate("copy-diagram")
        paste = ["xclip", "-o", "-selection", "clipboard", "-t", "image/png"]
        self.wait(
            lambda: subprocess.run(paste, capture_output=True, check=False).stdout[1:4] == b"PNG",
            "a picture on the clipboard",
        )


if __name__ == "__main__":
    unittest.main()
