"""Reading the window's tables and its project file."""
import json
import subprocess
from pathlib import Path
from typing import Any

from harness import WindowTest
from widget import Node


def paste(*options: str) -> str:
    command = ["xclip", "-o", "-selection", "clipboard", *options]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def read_project(model: Path) -> Any:
    file = model.with_suffix(".workbench")
    return json.loads(file.read_text()) if file.exists() else {}


class TablesTest(WindowTest):
    """Searches stay inside one panel."""

    panel: Node

    def find_panel(self, title: str) -> Node:
        return self.find(None, title)

    def show_panel(self, name: str, title: str) -> None:
        self.activate("show-panel", name)
        self.panel = self.find_panel(title)

    def inside(self, role: str, name: str | None = None, *, containing: str = "") -> Node:
        return self.find(role, name, containing=containing, within=self.panel)

    def choose(self, name: str, *keys: str) -> None:
        """Moves through a drop-down list, wherever the page is scrolled to."""
        choices = self.inside("combo box", name)
        self.find("push button", within=choices).press()
        self.find("list", within=choices)
        self.key(*keys, "Return")
        self.wait(lambda: not self.find_all("list", within=choices), "the list to close")

    def scroll_to(self, node: Node) -> Node:
        """Turns the wheel at the panel's edge until the node is well in sight."""
        def is_in_sight() -> bool:
            box = self.settled_box(self.panel)
            if self.top_of(node) < box.y + box.height - 120:
                return True
            self.click(self.panel, x=0.005, button=5)
            return False

        self.wait(is_in_sight, "the page to scroll")
        return node

    def table(self, title: str) -> Node:
        return self.inside("tree table", title)

    def rows(self, title: str) -> list[list[str]]:
        table = self.table(title)
        return [self.labels(row) for row in self.find_all("table row", within=table)]

    def expect_row(self, title: str, *cells: str) -> list[str]:
        """Waits for a row that begins with these cells, and gives all of it."""
        def matching() -> list[list[str]]:
            return [row for row in self.rows(title) if row[:len(cells)] == list(cells)]

        return self.wait(matching, f"{cells} in {title}")[0]
