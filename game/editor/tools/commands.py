"""What buttons and shortcuts do at the workbench, with the words that explain it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.audio.cues import Ui
from game.editor.model.level import ENDS
from game.editor.model.selection import Clip, Clipboard, Selection
from game.editor.tools.selecting import Select
from game.editor.tools.tool import Tool
from game.editor.tools.toolbox import TOOLS, Toolbox
from game.host.events import CONTROL, SHIFT, Button
from game.ui.bindings import DIRECTIONS

KEY_NAMES = {
    "Equal": "+", "NumpadAdd": "+", "Minus": "-", "NumpadSubtract": "-", "NumpadEnter": "Enter",
    "Backspace": "Delete", "Escape": "Esc",
}  # fmt: skip


class Operation(NamedTuple):
    run: Callable[[], object]
    title: str
    tip: str = ""
    shortcuts: str = ""  # with spaces between. The first is shown


def chord_of(event: Button) -> str:
    """As a shortcut is written. Letters go by what is printed on the key, if that is Latin."""
    name = event.code.removeprefix("Key").removeprefix("Digit").removeprefix("Arrow")
    if event.label in ("+", "-") and not event.code.startswith("Digit"):
        return event.label
    if len(event.label) == 1 and event.label.isascii() and event.label.isalpha():
        name = event.label.upper()
    held = (word for word, bit in (("Ctrl+", CONTROL), ("Shift+", SHIFT)) if event.modifiers & bit)
    return "".join(held) + KEY_NAMES.get(name, name)


class BenchCommands:
    def __init__(self, toolbox: Toolbox, pointer: Callable[[], tuple[int, int] | None]) -> None:
        self._toolbox, self._bench, self._pointer = toolbox, toolbox.bench, pointer

    def table(self) -> dict[str, Operation]:
        level, zoom, travel = self._bench.level, self._bench.view.zoom_by, self._travel
        table = {
            "undo": Operation(partial(travel, level.undo), "Undo", "", "Ctrl+Z"),
            "redo": Operation(partial(travel, level.redo), "Redo", "", "Ctrl+Y Ctrl+Shift+Z"),
            "zoom_in": Operation(partial(zoom, 1), "Zoom in", "Or Ctrl+wheel.", "+"),
            "zoom_out": Operation(partial(zoom, -1), "Zoom out", "Or Ctrl+wheel.", "-"),
            "flip": Operation(self._flip, "Flip", "With Shift, upside down.", "H"),
            "upend": Operation(partial(self._flip, True), "Flip upside down", "", "Shift+H"),
            "copy": Operation(self._copy, "Copy", "It can be pasted into any level.", "Ctrl+C"),
            "cut": Operation(self._cut, "Cut", "", "Ctrl+X"),
            "paste": Operation(lambda: self._paste(Clipboard.clip), "Paste", "", "Ctrl+V"),
            "duplicate": Operation(self._duplicate, "Duplicate", "", "Ctrl+D"),
            "delete": Operation(self._delete, "Delete", "", "Delete"),
            "all": Operation(self._select_all, "Select all", "", "Ctrl+A"),
        }
        for one in TOOLS:
            table[one.name] = Operation(partial(self._use, one), one.title, one.tip, one.shortcut)
        for way, step in DIRECTIONS.items():
            table[way] = Operation(partial(self._nudge, step), "Nudge", "", f"Shift+{way.title()}")
        for place in range(len(self._toolbox.tray)):
            digit = str((place + 1) % 10) if place < 10 else ""
            table[f"tray{place}"] = Operation(partial(self._take, place), "Part", "", digit)
        return table

    def _use(self, tool: type[Tool]) -> None:
        self._toolbox.use(tool)
        self._bench.sound(Ui.TOGGLE)
        self._bench.say(f"{tool.title}: {tool.tip.partition(' So does')[0]}")

    def _take(self, place: int) -> None:
        self._toolbox.take(self._toolbox.tray[place])
        self._bench.sound(Ui.TOGGLE)

    def _travel(self, step: Callable[[], bool]) -> None:
        self._bench.sound(Ui.UNDO if step() else Ui.DENIED)
        self._bench.let_go()

    def _flip(self, vertical: bool = False) -> None:
        if selection := self._bench.selection:
            self._bench.edit(partial(selection.flip, vertical=vertical), Ui.PLACE)

    def _nudge(self, step: tuple[int, int]) -> None:
        if selection := self._bench.selection:
            self._bench.edit(partial(selection.move, *step), Ui.MOVE)

    def _copy(self) -> bool:
        bench = self._bench
        if not bench.selection.area and bench.selection.keys <= set(ENDS):
            return False
        Clipboard.clip, Clipboard.fresh = bench.selection.copy(), True
        bench.sound(Ui.CONFIRM)
        self._toolbox.use(Select)  # which is where the paste button shows
        bench.say("Copied.")
        return True

    def _cut(self) -> None:
        if self._copy():
            self._delete()

    def _paste(self, clip: Clip | None, at: tuple[int, int] | None = None) -> None:
        def paste(clip: Clip) -> None:
            middle = bench.view.spot_at(*at or self._pointer() or bench.view.clear.center)
            bench.selection = Selection.pasted(bench.level, clip, middle)
            bench.say("Drag it into place.")
            bench.tell_of_outside(len(clip.things) - len(bench.selection.keys), "not pasted")

        bench = self._bench
        if clip:
            self._toolbox.use(Select)
            bench.edit(partial(paste, clip), Ui.PLACE)

    def _duplicate(self) -> None:
        if selection := self._bench.selection:
            area = selection.bounds
            beside = area.right + area.width // 2 + 0.5, area.top + area.height // 2 + 0.5
            self._paste(selection.copy(), self._bench.view.point(*beside))

    def _delete(self) -> None:
        self._bench.plugged = None
        self._bench.edit(self._bench.selection.delete, Ui.ERASE)

    def _select_all(self) -> None:
        self._toolbox.use(Select)
        self._bench.selection = Selection.of_area(self._bench.level, self._bench.level.bounds)
