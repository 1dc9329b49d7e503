"""Follows the guide in each language, and takes its pictures into docs/images.

    ninja -C build update-screenshots
"""
import gettext
import subprocess
import time
import unittest
from pathlib import Path

from harness import PROGRAM, ROOT
from tables import TablesTest

CATALOGUES = Path(PROGRAM).parents[2] / "po"


class Guide(TablesTest):
    def test_english(self) -> None:
        self.follow("en")

    def test_ukrainian(self) -> None:
        self.follow("uk")

    def follow(self, language: str) -> None:
        self.images = ROOT / "docs/images" / language
        self.images.mkdir(parents=True, exist_ok=True)
        self.translate = gettext.translation(
            "gpss-workbench", CATALOGUES, [language], fallback=True
        ).gettext
        self.xdotool("mousemove", 1365, 767)
        self.start("--example", language=language)
        self.view = self.find("text", self.translate("Model text"))

        self.make_a_mistake()
        self.run_and_read()
        self.compare()
        self.study()
        self.export()

    def shoot(self, name: str) -> None:
        time.sleep(2)  # nothing tells when the last frame is on the screen
        subprocess.run(["convert", f"x:{self.x_window}", "-shave", "5x5", "+repage", "-strip",
                        "+dither", "-colors", "256", f"PNG8:{self.images / name}.png"], check=True)

    def retype(self, old: str, new: str) -> None:
        start = self.text(self.view).index(old)
        self.set_text(self.text(self.view).replace(old, new, 1), self.view)
        self.view.caret = start + 1

    def run_model(self) -> None:
        self.activate("run")
        self.wait(lambda: self.state("run-state") == "finished", "the run")

    def make_a_mistake(self) -> None:
        self.key("ctrl+End")
        self.retype("RELEASE", "RELESE ")
        self.find("push button", containing="RELEASE")
        self.shoot("mistake")
        self.activate("fix")
        self.retype("RELEASE ", "RELEASE")

    def run_and_read(self) -> None:
        self.activate("bottom-panels")
        self.view.caret = self.text(self.view).index("16,4")
        self.run_model()
        self.shoot("window")

        self.show_panel("report", self.translate("Report panel"))
        self.click(self.find("label", "Waiting", within=self.table(self.translate("Queues"))))
        self.xdotool("mousemove", 1365, 767)
        self.key(*["Right"] * 4)
        self.shoot("report")

        self.activate("show-panel", "charts")
        time.sleep(2)  # a chart is drawn from a run of its own
        self.shoot("charts")

    def compare(self) -> None:
        self.retype("16,4", "17,4")
        self.run_model()
        self.activate("show-panel", "report")
        self.activate("report-page", "history")
        self.inside("label", containing="17,4")
        self.shoot("history")

    def study(self) -> None:
        self.show_panel("study", self.translate("Study panel"))
        self.activate("study-run")
        self.table(self.translate("Results of the study"))
        self.wait(lambda: self.is_enabled("study-run"), "the study")
        self.shoot("study")

    def export(self) -> None:
        self.activate("export-document")
        self.focus(f"^{self.translate('Coursework Document')}$")
        self.shoot("export")


if __name__ == "__main__":
    unittest.main()
