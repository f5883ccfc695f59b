"""Everything that a button or a shortcut can ask of the editor, with the words that explain it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.audio.cues import Ui
from game.editor.model.clipboard import Clipboard
from game.editor.model.level import ENDS
from game.editor.model.selection import Clip, Selection
from game.editor.tools.workbench import Tool, Workbench
from game.host.events import CONTROL, SHIFT, Button
from game.ui.bindings import DIRECTIONS

if TYPE_CHECKING:
    from game.editor.screen import Editor

TOOLS: dict[Tool, tuple[str, str, str]] = {
    "select": ("Select", "Drag a box around anything, then move, copy or flip it.", "V"),
    "brush": ("Brush", "Draws with the chosen part, and picks things up.", "B"),
    "rectangle": ("Rectangle", "Drag out a block of the chosen part.", "R"),
    "fill": ("Fill", "Pours the chosen terrain into a space.", "F"),
    "erase": ("Erase", "Rubs out things or terrain. So does the right button.", "E"),
    "pick": ("Pick", "Takes a part from the level, settings and all. So does Alt+click.", "I"),
    "wire": ("Wire", "Drag from a thing to what it drives. Do it again to cut the wire.", "L"),
    "try": ("Play from a spot", "Choose where the hero drops in.", ""),
}
NOT_SAVED = "This browser is not storing a draft. Download it as a file to keep it."
KEY_NAMES = {
    "Equal": "+", "NumpadAdd": "+", "Minus": "-", "NumpadSubtract": "-", "NumpadEnter": "Enter",
    "Backspace": "Delete", "Escape": "Esc",
}  # fmt: skip


class Command(NamedTuple):
    run: Callable[[], object]
    title: str
    tip: str = ""
    shortcuts: tuple[str, ...] = ()  # the first is shown


def chord_of(event: Button) -> str:
    """As a shortcut is written. Letters go by what is printed on the key, if that is Latin."""
    name = event.code.removeprefix("Key").removeprefix("Digit").removeprefix("Arrow")
    if event.label in ("+", "-") and not event.code.startswith("Digit"):
        return event.label
    if len(event.label) == 1 and event.label.isascii() and event.label.isalpha():
        name = event.label.upper()
    held = (word for word, bit in (("Ctrl+", CONTROL), ("Shift+", SHIFT)) if event.modifiers & bit)
    return "".join(held) + KEY_NAMES.get(name, name)


def commands(editor: Editor) -> dict[str, Command]:
    bench = editor.bench

    def on(action: Callable[..., object], *arguments: object) -> Callable[[], object]:
        return partial(action, bench, *arguments)

    def command(run: Callable[[], object], title: str, tip: str, *shortcuts: str) -> Command:
        return Command(run, title, tip, shortcuts)

    table = {
        "play": command(editor.play, "Play", "The same key brings you back.", "Enter", "PadA"),
        "here": command(editor.play_from_pointer, "Play from the pointer", "", "Shift+Enter"),
        "parts": command(
            editor.open_parts, "All parts", "Terrain, devices, enemies, scenery.", "P"
        ),
        "level": command(editor.open_level, "Level", "Title, theme, music, goal and size.", "T"),
        "library": command(editor.open_library, "Levels", "Drafts, examples and files.", "Ctrl+O"),
        "share": command(editor.share, "Share", "Get a link to this level.", "Shift+S"),
        "download": command(editor.download, "Download", "Save it as a file.", "Ctrl+S"),
        "unsaved": command(editor.download_unsaved, "Not saved", NOT_SAVED, ""),
        "warning": command(editor.next_concern, "Warnings", "Go to the next one.", "N"),
        "undo": command(on(_travel, bench.level.undo), "Undo", "", "Ctrl+Z"),
        "redo": command(on(_travel, bench.level.redo), "Redo", "", "Ctrl+Y", "Ctrl+Shift+Z"),
        "zoom_in": command(partial(bench.view.zoom_by, 1), "Zoom in", "Or Ctrl+wheel.", "+"),
        "zoom_out": command(partial(bench.view.zoom_by, -1), "Zoom out", "Or Ctrl+wheel.", "-"),
        "settings": command(editor.open_thing, "Settings", "Or choose the thing again.", "O"),
        "flip": command(on(_flip, False), "Flip", "With Shift, upside down.", "H"),
        "upend": command(on(_flip, True), "Flip upside down", "", "Shift+H"),
        "copy": command(on(_copy), "Copy", "It can be pasted into any level.", "Ctrl+C"),
        "cut": command(on(_cut), "Cut", "", "Ctrl+X"),
        "paste": command(lambda: _paste(bench, editor.pointer), "Paste", "", "Ctrl+V"),
        "duplicate": command(on(_duplicate), "Duplicate", "", "Ctrl+D"),
        "delete": command(on(_delete), "Delete", "", "Delete"),
        "all": command(on(_select_all), "Select all", "", "Ctrl+A"),
        "back": command(editor.back, "Back", "", "Esc", "PadB", "PadStart"),
    }
    for tool, (title, tip, shortcut) in TOOLS.items():
        table[tool] = command(on(_use, tool), title, tip, shortcut or "Shift+Enter")
    for way, step in DIRECTIONS.items():
        table[way] = command(on(_nudge, step), "Nudge", "", f"Shift+{way.capitalize()}")
    for place in range(10):
        table[f"tray{place}"] = command(on(_take, place), "Part", "", str((place + 1) % 10))
    return table


def _use(bench: Workbench, tool: Tool) -> None:
    bench.use(tool)
    bench.sound(Ui.TOGGLE)
    title, tip, _ = TOOLS[tool]
    bench.say(f"{title}: {tip.partition(' So does')[0]}")


def _take(bench: Workbench, place: int) -> None:
    if place < len(bench.tray):
        bench.take(bench.tray[place])
        bench.sound(Ui.TOGGLE)


def _travel(bench: Workbench, step: Callable[[], bool]) -> None:
    bench.sound(Ui.UNDO if step() else Ui.DENIED)
    bench.let_go()


def _flip(bench: Workbench, vertical: bool) -> None:
    if bench.selection:
        bench.edit(partial(bench.selection.flip, vertical=vertical), Ui.PLACE)


def _nudge(bench: Workbench, step: tuple[int, int]) -> None:
    if bench.selection:
        bench.edit(partial(bench.selection.move, *step), Ui.MOVE)


def _copy(bench: Workbench) -> bool:
    if not bench.selection.area and bench.selection.keys <= set(ENDS):
        return False
    Clipboard.clip, Clipboard.fresh = bench.selection.copy(), True
    bench.sound(Ui.CONFIRM)
    bench.use("select")  # which is where the paste button shows
    bench.say("Copied.")
    return True


def _cut(bench: Workbench) -> None:
    if _copy(bench):
        _delete(bench)


def _paste(bench: Workbench, at: tuple[int, int] | None, clip: Clip | None = None) -> None:
    def paste(clip: Clip) -> None:
        middle = bench.view.spot_at(*at or bench.view.clear.center)
        bench.selection = Selection.pasted(bench.level, clip, middle)
        bench.say("Drag it into place.")
        bench.tell_of_outside(len(clip.things) - len(bench.selection.keys), "not pasted")

    if clip := clip or Clipboard.clip:
        bench.use("select")
        bench.edit(partial(paste, clip), Ui.PLACE)


def _duplicate(bench: Workbench) -> None:
    if bench.selection:
        clip = bench.selection.copy()
        left, top, _, _ = area = clip.area
        beside = left + area.width + area.width // 2 + 0.5, top + area.height // 2 + 0.5
        _paste(bench, bench.view.point(*beside), clip)


def _delete(bench: Workbench) -> None:
    bench.plugged = None
    bench.edit(bench.selection.delete, Ui.ERASE)


def _select_all(bench: Workbench) -> None:
    bench.use("select")
    bench.selection = Selection.of_area(bench.level, bench.level.bounds)
