"""The drafts, the packs, the examples, and the way to files and out of the editor."""

import time
from collections.abc import Iterator
from functools import partial
from weakref import WeakKeyDictionary

from msgspec.structs import replace
from pygame import Rect, Surface

from game.app.app import App
from game.app.backups import AT_RISK, download_backup
from game.assets import palette as ink
from game.audio.cues import Ui
from game.editor.canvas import figures
from game.editor.model import sources
from game.editor.model.drafts import UNREADABLE, Draft, Entry, bring_back, library
from game.editor.model.packs import new_pack_draft, pack_drafts, read_pack_draft
from game.editor.model.settings import TITLE
from game.editor.open_level import Opener
from game.editor.panels.cards import HEIGHT, NARROWEST, Cards
from game.editor.panels.pack import PackPanel
from game.editor.panels.panel import Panel, grid
from game.editor.share.handover import Handover, maker
from game.editor.tools.commands import chord_of
from game.editor.tools.typing_in import ask_for
from game.editor.tools.workbench import Workbench
from game.formats.errors import StageError
from game.formats.reader import Opened
from game.host.dialog import Action, Dialog, OpenFile, Text, TextField
from game.host.events import Answer, Button, StorageChanged
from game.host.protocol import Frame
from game.render import font
from game.ui.keypad import Keycap
from game.ui.sheet import question

FILES = (
    "A level, a pack, a Tiled map with its tilesets, an LDtk project, or a PNG with a pixel to a "
    "tile. Files can also be dropped on the page. Each level becomes a new draft."
)
WORDY = 400  # pixels: a narrower head has fewer words
AGES = (24 * 60 * 60, "d"), (60 * 60, "h"), (60, "min"), (1, "s")

# They take no storage, since making room may be why they were deleted.
_deleted: WeakKeyDictionary[App, list[Entry]] = WeakKeyDictionary()


class Library(Panel):
    name = "library"

    def __init__(self, bench: Workbench, opener: Opener, handover: Handover) -> None:
        super().__init__(bench, "Levels")
        self._autosave, self._opener, self._handover = handover.autosave, opener, handover
        self._deleted = _deleted.setdefault(self.app, [])
        self.page = "Drafts" if library(self.app.host.storage, self._deleted) else "Examples"
        self._cards = Cards()
        self._shows: object = None

    def update(self, frame: Frame) -> None:
        self._cards.may_paint = True
        autosave = self._autosave
        shows = autosave.saved, len(autosave.unsaved), bool(autosave.prover.proof)
        if shows != self._shows or any(isinstance(one, StorageChanged) for one in frame.events):
            self._shows = shows
            self.refresh()
        for event in frame.events:
            undo = isinstance(event, Button) and event.down and chord_of(event) == "Ctrl+Z"
            if undo and self._deleted:
                self._bring_back(self._deleted[-1])
        super().update(frame)

    def open_pack(self, key: str = "") -> None:
        """By default, a new one."""
        storage, self.page = self.app.host.storage, "Packs"
        if not (pack := read_pack_draft(storage, key)):
            key, pack = new_pack_draft(storage, maker(self.app))
        self._autosave.save()
        self.app.push(PackPanel(self.bench, self._opener, self._handover, key, pack))

    def head(self, row: Rect) -> Iterator[Keycap]:
        wordy, pitch = row.width >= WORDY, row.height
        x = row.left
        for name in "Drafts", "Packs", "Examples":
            box = Rect(x, row.top, font.width(name) + (20 if wordy else 8), pitch)
            yield Keycap(name, box, partial(self.turn_to, name), label=name, lit=name == self.page)
            x = box.right
        x = row.right - 4 * wordy
        for icon, label, tip, act in (
            ("home", "Quit", "Quit to the title", partial(self._handover.quit_to, "title")),
            ("download", "Download", "Download this level as a file", self._handover.download),
            ("open", "Open", "Open a file or a link", self._ask_for_level),
        ):
            width = font.width(label) + 30 if wordy else pitch
            box = Rect(x := x - width, row.top, width, pitch)
            yield Keycap(label, box, act, figures.button_icon(icon), label * wordy, tip)

    def body(self, width: int) -> Iterator[Keycap]:
        cards = grid(width, NARROWEST, HEIGHT + self.pitch * (self.page != "Examples"))
        if self.page == "Packs":
            yield from self._pack_keys(cards)
            return
        new = partial(self._opener.open_example, sources.STARTER)
        first = next(cards).move_to(height=HEIGHT)
        yield Keycap("New level", first, new, figures.button_icon("new"), "New level")
        if self.page == "Examples":
            for name in sources.example_names():
                title = sources.example(name).title
                face = partial(self._cards.draw, name, [title])
                press = partial(self._opener.open_example, name)
                yield Keycap(title, next(cards), press, face=face)
            return
        name, icon = "Back up all", figures.button_icon("download")
        under = first.move_to(top=HEIGHT - 1, height=self.pitch)
        why = "Every draft and save, as one file." if self.app.host.storage.lasting else AT_RISK
        yield Keycap(name, under, partial(download_backup, self.app), icon, name, f"{name}\n{why}")
        entries = library(self.app.host.storage, self._deleted)
        namesakes: dict[str, list[str]] = {}
        for entry in sorted(entries, key=lambda entry: entry.key):
            namesakes.setdefault(entry.title, []).append(entry.key)
        for number, entry in enumerate(entries, 1):
            keys = namesakes[entry.title]
            version = f"Version {keys.index(entry.key) + 1}, " * (len(keys) > 1)
            yield from self._draft_keys(entry, next(cards), number, version)

    def _draft_keys(self, entry: Entry, box: Rect, number: int, version: str) -> Iterator[Keycap]:
        autosave, current = self._autosave, self._is_open(entry)
        if any(entry is one for one in self._deleted):
            face = partial(_draw_deleted, entry.title)
            yield Keycap(f"Bring back {number}", box, partial(self._bring_back, entry), face=face)
            return
        title = "✓ " * bool(current and autosave.prover.proof) + entry.title
        age = _age(entry.envelope.edited) if entry.envelope else ""
        refused = any(one.key == entry.key for one in autosave.unsaved)
        note = version + ("not saved" if refused else age)
        face = partial(self._cards.draw, entry, [title, note] if note else [title])
        press = self.close if current else partial(self._resume, entry)
        yield Keycap(f"Draft {number}", box.move_to(height=HEIGHT), press, lit=current, face=face)
        acts = {"Rename": self._rename, "Duplicate": self._duplicate, "Delete": self._ask_to_delete}
        width = box.width // len(acts)
        for place, (name, act) in enumerate(acts.items()):
            under = Rect(box.left + place * width, box.top + HEIGHT - 1, width, self.pitch)
            icon = figures.button_icon("brush" if name == "Rename" else name.lower())
            yield Keycap(f"{name} {number}", under, partial(act, entry), icon, tip=name)

    def _pack_keys(self, cards: Iterator[Rect]) -> Iterator[Keycap]:
        storage = self.app.host.storage
        new, icon = next(cards).move_to(height=HEIGHT), figures.button_icon("new")
        tip = "New pack\nYour levels in order, with briefings, as one link."
        yield Keycap("New pack", new, self.open_pack, icon, "New pack", tip)
        entries = {entry.key: entry for entry in library(storage)}
        for number, (key, pack) in enumerate(pack_drafts(storage).items(), 1):
            box, count = next(cards), len(pack.members)
            first = entries.get(pack.members[0].draft) if count else None
            words = [pack.title, f"{count} level{'s' * (count != 1)}, {_age(pack.edited)}"]
            face, press = partial(self._cards.draw, first, words), partial(self.open_pack, key)
            yield Keycap(f"Pack {number}", box.move_to(height=HEIGHT), press, face=face)
            under = box.move_to(top=box.top + HEIGHT - 1, height=self.pitch)
            delete, icon = (
                partial(self._delete_pack, key, pack.title),
                figures.button_icon("delete"),
            )
            yield Keycap(f"Delete {number}", under, delete, icon, tip="Delete")

    def _delete_pack(self, key: str, title: str) -> None:
        text = f"“{title}” and its briefings will be gone for good. Its levels stay as drafts."
        answers = {"Keep it": None, "Delete": partial(self.app.host.storage.remove, key)}
        question(self.app, "Delete this pack?", text, answers)

    def _is_open(self, entry: Entry) -> bool:
        return entry.key == self._autosave.draft.key

    def _read(self, entry: Entry) -> Opened | None:
        """Or else say that it cannot be read."""
        try:
            return entry.open()
        except StageError:
            keep = partial(self.app.host.download, f"{entry.key}.json", entry.data)
            question(self.app, "It does not open", UNREADABLE, {"Download it": keep, "Back": None})
            return None

    def _resume(self, entry: Entry) -> None:
        if self._read(entry):
            self._opener.resume(entry)

    def _rename(self, entry: Entry) -> None:
        def rename(opened: Opened, title: str) -> None:
            level = self.bench.level
            if self._is_open(entry):
                self.bench.edit(partial(level.describe, replace(level.header, title=title)))
            else:
                stage = replace(opened.stage, title=title)
                Draft(self.app.host.storage, entry).save(stage, opened.run)
            self._changed()

        if opened := self._read(entry):
            fields = {"value": (TITLE, opened.stage.title)}
            ask_for(self.app, "Rename", fields, partial(rename, opened))

    def _duplicate(self, entry: Entry) -> None:
        if self._read(entry) and entry.envelope:
            Draft(self.app.host.storage, original=entry.original).write(entry.envelope)
            self.app.echoes.turn()  # a Duplicate button may still be under the pointer
            self.app.notify(f"“{entry.title}” now has another version, at the top.")
            self._changed()

    def _ask_to_delete(self, entry: Entry) -> None:
        def delete() -> None:
            app, storage, was_open = self.app, self.app.host.storage, self._is_open(entry)
            if was_open:
                app.close_all()
            self._deleted += [one for one in library(storage) if one.key == entry.key]
            storage.remove(entry.key)
            app.notify("Deleted. Until you close this page, the library can bring it back.")
            if was_open:
                self._opener.edit()
            else:
                self._changed()

        text = f"“{entry.title}” will be gone for good once you close this page."
        question(self.app, "Delete this draft?", text, {"Keep it": None, "Delete": delete})

    def _bring_back(self, entry: Entry) -> None:
        self._deleted.remove(entry)
        bring_back(self.app.host.storage, entry)
        self.bench.sound(Ui.UNDO)
        self._changed()

    def _changed(self) -> None:
        self._autosave.save()
        self._autosave.retry(search=True)
        self.refresh()

    def _ask_for_level(self) -> None:
        def opened(answer: Answer) -> None:
            self._opener.open_found(self.app.catalogue.identify(answer.values["code"]))

        items = (
            OpenFile("Choose a file"),
            Text(FILES),
            TextField("code", "Or paste a link or code", multiline=True),
        )
        actions = Action("open", "Open"), Action("", "Cancel")
        self.app.ask(Dialog("open", "Open a level", items, actions), opened)


def _age(edited: float) -> str:
    seconds = time.time() - edited
    ages = (f"{seconds // span:.0f} {unit} ago" for span, unit in AGES if seconds >= span)
    return next(ages, "just now")


def _draw_deleted(title: str, surface: Surface, box: Rect) -> None:
    icon, (x, y) = figures.button_icon("undo"), box.center
    surface.blit(icon, icon.get_rect(midbottom=(x, y - 4)))
    font.draw(surface, "Bring back", (x, y), anchor="midtop")
    at = x, y + font.LINE
    font.draw(surface, font.fit(title, box.width - 8), at, ink.SILVER, anchor="midtop")
