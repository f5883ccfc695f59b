"""Maps from other editors, dropped on the page. They open as a draft, or as a pack of drafts."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from game.app.app import App
from game.audio.cues import Ui
from game.editor.open_level import Opener
from game.formats.campaign import by_value
from game.formats.errors import StageError, printable
from game.formats.importers.beside import among
from game.formats.importers.maps import import_map
from game.formats.opening import MAP_PARTS, MAPS, Found
from game.formats.pack import OpenedPack, check_count, gathered
from game.formats.reader import Opened
from game.host.dialog import Action, Dialog, OpenFile, Text
from game.ui.sheet import question

MOST_NOTES = 60

Files = Sequence[tuple[str, Found]]  # with their names


class _Desk:
    """What has been dropped so far, since a map and its tilesets need not come together."""

    def __init__(self) -> None:
        self.parts: dict[str, bytes] = {}
        self.waiting: Files = ()  # maps that lacked a file
        self.missing: list[str] = []

    def fetch(self, path: str) -> bytes | None:
        if (data := among(self.parts)(path)) is None:
            self.missing.append(path)
        return data


_desks: WeakKeyDictionary[App, _Desk] = WeakKeyDictionary()


def import_files(opener: Opener, files: Files) -> None:
    app = opener.app
    desk = _desks.setdefault(app, _Desk())
    for name, found in files:
        if found.kind not in MAPS and isinstance(found.content, bytes):
            desk.parts[name] = found.content
    if not (maps := _maps_among(files) or desk.waiting):
        text = f"{next(found for _, found in files if found.kind in MAP_PARTS).refusal()}"
        question(app, "Now drop the map", f"{text} It is kept for that.", {"OK": None})
        return
    desk.missing = []
    try:
        opened = _imported(maps, desk)
    except StageError as error:
        app.director.ui(Ui.DENIED)
        question(app, "This map does not open", str(error), {"OK": None})
    else:
        opener.open_imported(opened)
        _report(app, opened.notes, lacking=bool(desk.missing))
    desk.waiting = maps if desk.missing else ()


def _maps_among(files: Files) -> Files:
    """Pictures that come with a map, or with a tileset, are its art."""
    kinds = {found.kind for _, found in files}
    wanted = next((kind for kind in MAPS if kind in kinds), None)
    if wanted == "png" and not kinds.isdisjoint(MAP_PARTS):
        return ()
    maps = [(name, found) for name, found in files if found.kind == wanted]
    return maps[:1] if wanted == "ldtk" else sorted(maps, key=lambda one: by_value(one[0]))


def _imported(maps: Files, desk: _Desk) -> Opened | OpenedPack:
    check_count(len(maps))
    levels = []
    for name, found in maps:
        try:
            levels.append(opened := import_map(found.kind, found.content, name, desk.fetch))
        except StageError as error:
            raise StageError(str(error), printable(name[:80])) from None
    single = [level for level in levels if isinstance(level, Opened)]
    return gathered(single, "") if single[1:] else opened


def _report(app: App, notes: Sequence[str], *, lacking: bool) -> None:
    """In the page's own dialog, where a long list scrolls."""
    if not notes:
        app.notify("Imported, with nothing left out.")
        return
    items: list[Text | OpenFile] = []
    if lacking:
        words = "The map names files that did not come with it. Add them, and it is imported again."
        items += Text(words, warning=True), OpenFile("Add its tilesets and templates")
    items += (Text(f"{note[0].upper()}{note[1:]}.") for note in notes[:MOST_NOTES])
    if more := len(notes[MOST_NOTES:]):
        items.append(Text(f"And {more:,} more notes."))
    items += [OpenFile("Open another file")] * (not lacking)  # which also takes a further drop
    app.ask(Dialog("imported", "Imported", tuple(items), (Action("", "Start editing"),)))
