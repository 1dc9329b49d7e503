"""What a screen reader gets through AT-SPI. Only this test goes that slow way."""
import unittest
import warnings

import pyatspi
from harness import WindowTest

MODEL = "GENERATE 5\nTERMINATE 1\n"


class ScreenReader(WindowTest):
    def test_the_editor_and_the_controls_have_names(self):
        warnings.simplefilter("ignore", DeprecationWarning)  # pyatspi's own
        self.variables = {"GTK_A11Y": "atspi"}
        self.uses_leaky_widgets = True
        self.open_model(MODEL)
        self.activate("show-panel", "report")

        def named(name):
            return self.wait(lambda: [node for node in [pyatspi.findDescendant(
                pyatspi.Registry.getDesktop(0),
                lambda node: node is not None and node.name == name)]
                if node is not None], name)[0]

        self.assertEqual(named("Model text").queryText().getText(0, len(MODEL)), MODEL)
        for name in "Run", "Speed", "Report panel", "Close Tab":
            named(name)


if __name__ == "__main__":
    unittest.main()
