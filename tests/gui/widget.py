"""A widget of the running program, read and moved through inspector/, which is loaded into it."""
from dataclasses import dataclass
from typing import Any, NamedTuple

from gi.repository import Gio, GLib

APP_ID = "org.gpssworkbench.Workbench"


class Box(NamedTuple):
    """In the pixels of the widget's window or popover. A widget that is not showing has no size."""
    x: int
    y: int
    width: int
    height: int


def variant(value: str | bool | int | float | GLib.Variant) -> GLib.Variant:
    if isinstance(value, GLib.Variant):
        return value
    return GLib.Variant({str: "s", bool: "b", int: "i", float: "d"}[type(value)], value)


def trait(name: str, kind: Any) -> Any:
    def read(self: "Node") -> Any:
        value = self.call("Get", "s", name)[0]
        return Box(*value) if kind is Box else value

    return property(read, lambda self, value: self.call("Set", "sv", name, variant(kind(value))))


@dataclass
class Node:
    """Every reading is fresh, and raises GLib.Error if the widget has gone."""

    bus: Gio.DBusConnection
    patience: float
    number: int = 0  # the program, whose children are its windows

    name = trait("name", str)
    description = trait("description", str)
    role = trait("role", str)  # inspector/widgets.c lists them
    class_name = trait("class", str)
    box = trait("box", Box)
    showing = trait("showing", bool)
    focused = trait("focused", bool)
    checked = trait("checked", bool)
    selected = trait("selected", bool)
    caret_box = trait("caret-box", Box)
    # These can also be set.
    text = trait("text", str)
    caret = trait("caret", int)
    value = trait("value", float)

    def call(self, method: str, types: str = "", *arguments: Any) -> Any:
        return self.bus.call_sync(
            APP_ID, "/inspector", "org.gpssworkbench.Inspector", method,
            GLib.Variant(f"(u{types})", (self.number, *arguments)), None,
            Gio.DBusCallFlags.NO_AUTO_START, int(self.patience * 1000), None,
        ).unpack()

    def other(self, number: int) -> "Node":
        return Node(self.bus, self.patience, number)

    @property
    def parent(self) -> "Node":
        return self.other(self.call("Parent")[0])

    @property
    def children(self) -> list["Node"]:
        return [*map(self.other, self.call("Children")[0])]

    def ancestor(self, role: str) -> "Node":
        parent = self.parent
        return parent if parent.role == role else parent.ancestor(role)

    def find_all(self, role: str | None, name: str | None, containing: str) -> list["Node"]:
        return [*map(self.other, self.call("Find", "sss", role or "", name or "", containing)[0])]

    def names(self, role: str) -> list[str]:
        return list(self.call("Names", "s", role)[0])

    def targets(self) -> list[tuple[str, int, int]]:
        """The role and the place of all that can be clicked in this window or popover."""
        return list(self.call("Targets")[0])

    def take_longest_hold(self) -> float:
        """The most seconds that the main thread worked without a break, since the last call."""
        return float(self.call("Hold")[0])

    def press(self) -> None:
        self.call("Press")
