"""The built-in manual: its contents, links, search and history, in both languages."""
import re
import unittest
from pathlib import Path

from harness import WindowTest

DOCS = Path(__file__).resolve().parents[2] / "docs"


class Manual(WindowTest):
    def choose(self, row):
        self.click(self.find("list item", row, within=self.manual))

    def expect_page(self, heading):
        """The contents may have the same words, so look only beside them."""
        def beside():
            labels = self.find_all("label", heading, within=self.manual)
            return [label for label in labels if label.box.x > 270]
        return self.wait(beside, heading)[0]

    def open_manual(self, title):
        self.manual = self.window(title)
        self.focus(f"^{title}$")

    def test_from_the_welcome_page(self):
        self.start()
        self.screenshot("manual-welcome")
        self.press("New here? Follow your first lab in the manual")
        self.open_manual("User Manual")
        self.expect_page("Your first lab in ten minutes")
        self.screenshot("manual-guide")
        self.click(self.find("label", containing="Install and start"), x=0.02, y=0.2)
        self.expect_page("Installing")
        self.key("alt+Left")
        self.expect_page("Your first lab in ten minutes")
        self.point_at(self.manual, 0.1, 0.6)
        self.xdotool("click", "--repeat", 30, "--delay", 10, 5)
        self.choose("Language reference")
        self.window("Language Reference")

    def test_search(self):
        self.open_model("")
        self.focus()
        self.key("shift+F1")
        self.open_manual("User Manual")
        self.key("ctrl+f")
        self.type("CHI-square  merged")
        self.key("Return")
        heading = self.expect_page("The chi-square test")
        self.wait(lambda: self.top_of(heading) < 100, "the section at the top")
        self.screenshot("manual-search")
        self.key("Escape")
        self.find("list item", "Examples", within=self.manual)
        self.type("zzz")
        nothing = self.find("label", "Nothing was found. Try another word.", within=self.manual)
        self.wait(lambda: nothing.showing, "no match")

    def test_every_ukrainian_page(self):
        self.start(language="uk", dark=True)
        self.screenshot("manual-welcome-uk")
        self.activate("manual")
        self.open_manual("Посібник користувача")
        pages = re.findall(r"^- \[(.*)\]\((.*)\)", (DOCS / "README.uk.md").read_text(), re.M)
        self.choose(pages[0][0])
        for _, file in pages[1:]:
            self.key("Down")
            if file != "reference.uk.md":
                self.key("Return")
                self.expect_page((DOCS / file).read_text().splitlines()[0].removeprefix("# "))
                self.screenshot("manual-" + file)


if __name__ == "__main__":
    unittest.main()
