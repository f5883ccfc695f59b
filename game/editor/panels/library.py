"""The drafts, the examples, and the way to files and out of the editor."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from game.assets import palette as ink
from game.audio.cues import Ui
from game.editor import figures, intake
from game.editor.card import thumbnail
from game.editor.keypad import Key
from game.editor.model import sources
from game.editor.model.drafts import UNREADABLE, Entry, library
from game.editor.panels.panel import Panel
from game.host.dialog import Action, Dialog, OpenFile, Text, TextField
from game.host.events import StorageChanged
from game.host.protocol import Frame
from game.screens import routes
from game.stage.errors import StageError
from game.stage.model import Stage
from game.ui.sheet import question
from game.view import font, sprites

if TYPE_CHECKING:
    from game.editor.screen import Editor

NARROWEST, HEIGHT = 120, 82  # of a card
CAPTION = 15
WORDY = 400  # pixels: a narrower head has fewer words


class Library(Panel):
    name = "library"

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "Levels")
        self._examples = not library(self.app.host.storage)
        self._pictures: dict[tuple[str, tuple[int, int]], Surface | None] = {}
        self._may_paint = False

    def update(self, frame: Frame) -> None:
        self._may_paint = True  # one card a frame
        if any(isinstance(event, StorageChanged) for event in frame.events):
            self._pictures.clear()
            self.refresh()
        super().update(frame)

    def head(self, row: Rect) -> Iterator[Key]:
        app, wordy, pitch = self.app, row.width >= WORDY, row.height
        x = row.left
        for name, examples in ("Drafts", False), ("Examples", True):
            box = Rect(x, row.top, font.width(name) + (24 if wordy else 12), pitch)
            press = partial(self._turn, examples)
            yield Key(name, box, press, label=name, lit=examples == self._examples)
            x = box.right
        x = row.right - 4 * wordy
        for icon, label, tip, act in (
            ("home", "Quit", "Quit to the title", partial(routes.title, app)),
            ("download", "Download", "Download this level as a file", self.editor.download),
            ("open", "Open", "Open a file or a link", self._ask_for_level),
        ):
            box = Rect(0, row.top, font.width(label) + 30 if wordy else pitch, pitch).move_to(
                right=x
            )
            yield Key(label, box, act, figures.button_icon(icon), label * wordy, tip)
            x = box.left

    def body(self, width: int) -> Iterator[Key]:
        columns = width // NARROWEST

        def card(number: int) -> Rect:
            row, column = divmod(number, columns)
            return Rect(column * (width // columns), row * HEIGHT, width // columns, HEIGHT)

        new = partial(intake.start_new, self.app)
        yield Key("New level", card(0), new, figures.button_icon("new"), "New level")
        if self._examples:
            for number, name in enumerate(sources.example_names(), 1):
                stage = sources.example(name)
                face = partial(self._draw_card, name, stage.title, partial(sources.example, name))
                yield Key(
                    stage.title, card(number), partial(intake.edit, self.app, stage), face=face
                )
            return
        for number, entry in enumerate(library(self.app.host.storage), 1):
            yield from self._draft_keys(entry, card(number), number)

    def _draft_keys(self, entry: Entry, box: Rect, number: int) -> Iterator[Key]:
        envelope, current = entry.envelope, entry.key == self.editor.keeper.draft.key
        title = envelope.title if envelope else "Unreadable"
        ticked = "✓ " * bool(envelope and envelope.proof)
        face = partial(self._draw_card, entry.key, ticked + title, lambda: entry.open().stage)
        press = self.close if current else partial(self._resume, entry)
        yield Key(f"Draft {number}", box, press, lit=current, face=face)
        corner = Rect(0, 0, self.pitch, self.pitch).move_to(topright=box.move(-2, 2).topright)
        delete = partial(self._offer_to_delete, entry, title)
        yield Key(f"Delete {number}", corner, delete, figures.button_icon("delete"), tip="Delete")

    def _draw_card(
        self, name: str, title: str, stage: Callable[[], Stage], surface: Surface, box: Rect
    ) -> None:
        window = Rect(box.left + 3, box.top + 3, box.width - 6, box.height - 3 - CAPTION)
        if (name, window.size) not in self._pictures and self._may_paint:
            self._may_paint = False
            try:
                self._pictures[name, window.size] = thumbnail(stage(), window.size)
            except StageError:
                self._pictures[name, window.size] = sprites.mark("unknown").frame()
        surface.fill(ink.INK, window)
        if picture := self._pictures.get((name, window.size)):
            surface.blit(picture, picture.get_rect(center=window.center))
        caption = font.fit(title, window.width - 4)
        font.draw(surface, caption, (window.left + 2, window.bottom + 2), ink.WHITE)

    def _turn(self, examples: bool) -> None:
        self._examples = examples
        self.bench.sound(Ui.PAGE)
        self.refresh(scroll_to_top=True)

    def _resume(self, entry: Entry) -> None:
        try:
            entry.open()
        except StageError:
            keep = partial(self.app.host.download, f"{entry.key}.json", entry.data)
            question(self.app, "It does not open", UNREADABLE, {"Download it": keep, "Back": None})
        else:
            intake.resume(self.app, entry)

    def _offer_to_delete(self, entry: Entry, title: str) -> None:
        def delete() -> None:
            if entry.key == self.editor.keeper.draft.key:
                self.app.close_all()
                self.app.host.storage.remove(entry.key)
                intake.edit(self.app)
            else:
                self.app.host.storage.remove(entry.key)
                self.refresh()

        text = f"“{title}” will be gone for good."
        question(self.app, "Delete this draft?", text, {"Keep it": None, "Delete": delete})

    def _ask_for_level(self) -> None:
        items = (
            OpenFile("Choose a stage file"),
            Text("A file can also be dropped on the editor. It becomes a new draft."),
            TextField("code", "Or paste a link or code", multiline=True),
        )
        actions = Action("open", "Open"), Action("", "Cancel")
        self.app.ask(
            Dialog("open", "Open a level", items, actions),
            lambda answer: intake.open_file(self.app, answer.values["code"]),
        )
