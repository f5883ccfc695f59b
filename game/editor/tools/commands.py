"""What buttons and shortcuts do at the workbench, with the words that explain it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.audio.cues import Ui
from game.editor.model.clipboard import Clipboard
from game.editor.model.level import ENDS
from game.editor.model.selection import Clip, Selection
from game.editor.tools.selecting import Select
from game.editor.tools.tool import Tool
from game.editor.tools.toolbox import TOOLS, Toolbox
from game.editor.tools.workbench import Workbench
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


def bench_commands(
    toolbox: Toolbox, pointer: Callable[[], tuple[int, int] | None]
) -> dict[str, Operation]:
    bench, zoom = toolbox.bench, toolbox.bench.view.zoom_by
    table = {
        "undo": Operation(partial(_travel, bench, bench.level.undo), "Undo", "", "Ctrl+Z"),
        "redo": Operation(
            partial(_travel, bench, bench.level.redo), "Redo", "", "Ctrl+Y Ctrl+Shift+Z"
        ),
        "zoom_in": Operation(partial(zoom, 1), "Zoom in", "Or Ctrl+wheel.", "+"),
        "zoom_out": Operation(partial(zoom, -1), "Zoom out", "Or Ctrl+wheel.", "-"),
        "flip": Operation(partial(_flip, bench, False), "Flip", "With Shift, upside down.", "H"),
        "upend": Operation(partial(_flip, bench, True), "Flip upside down", "", "Shift+H"),
        "copy": Operation(
            partial(_copy, toolbox), "Copy", "It can be pasted into any level.", "Ctrl+C"
        ),
        "cut": Operation(partial(_cut, toolbox), "Cut", "", "Ctrl+X"),
        "paste": Operation(
            lambda: _paste(toolbox, pointer(), Clipboard.clip), "Paste", "", "Ctrl+V"
        ),
        "duplicate": Operation(partial(_duplicate, toolbox), "Duplicate", "", "Ctrl+D"),
        "delete": Operation(partial(_delete, bench), "Delete", "", "Delete"),
        "all": Operation(partial(_select_all, toolbox), "Select all", "", "Ctrl+A"),
    }
    for tool in TOOLS:
        table[tool.name] = Operation(
            partial(_use, toolbox, tool), tool.title, tool.tip, tool.shortcut
        )
    for way, step in DIRECTIONS.items():
        table[way] = Operation(partial(_nudge, bench, step), "Nudge", "", f"Shift+{way.title()}")
    for place in range(len(toolbox.tray)):
        digit = str((place + 1) % 10) if place < 10 else ""
        table[f"tray{place}"] = Operation(partial(_take, toolbox, place), "Part", "", digit)
    return table


def _use(toolbox: Toolbox, tool: type[Tool]) -> None:
    toolbox.use(tool)
    toolbox.bench.sound(Ui.TOGGLE)
    toolbox.bench.say(f"{tool.title}: {tool.tip.partition(' So does')[0]}")


def _take(toolbox: Toolbox, place: int) -> None:
    toolbox.take(toolbox.tray[place])
    toolbox.bench.sound(Ui.TOGGLE)


def _travel(bench: Workbench, step: Callable[[], bool]) -> None:
    bench.sound(Ui.UNDO if step() else Ui.DENIED)
    bench.let_go()


def _flip(bench: Workbench, vertical: bool) -> None:
    if bench.selection:
        bench.edit(partial(bench.selection.flip, vertical=vertical), Ui.PLACE)


def _nudge(bench: Workbench, step: tuple[int, int]) -> None:
    if bench.selection:
        bench.edit(partial(bench.selection.move, *step), Ui.MOVE)


def _copy(toolbox: Toolbox) -> bool:
    bench = toolbox.bench
    if not bench.selection.area and bench.selection.keys <= set(ENDS):
        return False
    Clipboard.clip, Clipboard.fresh = bench.selection.copy(), True
    bench.sound(Ui.CONFIRM)
    toolbox.use(Select)  # which is where the paste button shows
    bench.say("Copied.")
    return True


def _cut(toolbox: Toolbox) -> None:
    if _copy(toolbox):
        _delete(toolbox.bench)


def _paste(toolbox: Toolbox, at: tuple[int, int] | None, clip: Clip | None) -> None:
    def paste(clip: Clip) -> None:
        middle = bench.view.spot_at(*at or bench.view.clear.center)
        bench.selection = Selection.pasted(bench.level, clip, middle)
        bench.say("Drag it into place.")
        bench.tell_of_outside(len(clip.things) - len(bench.selection.keys), "not pasted")

    bench = toolbox.bench
    if clip:
        toolbox.use(Select)
        bench.edit(partial(paste, clip), Ui.PLACE)


def _duplicate(toolbox: Toolbox) -> None:
    if (bench := toolbox.bench).selection:
        clip = bench.selection.copy()
        left, top, _, _ = area = clip.area
        beside = left + area.width + area.width // 2 + 0.5, top + area.height // 2 + 0.5
        _paste(toolbox, bench.view.point(*beside), clip)


def _delete(bench: Workbench) -> None:
    bench.plugged = None
    bench.edit(bench.selection.delete, Ui.ERASE)


def _select_all(toolbox: Toolbox) -> None:
    toolbox.use(Select)
    toolbox.bench.selection = Selection.of_area(toolbox.bench.level, toolbox.bench.level.bounds)
