"""A dialog in the desktop window: a list of rows, worked by keys, mouse or gamepad."""

import io
from collections.abc import Callable
from pathlib import Path

import pygame

from game.arithmetic import clamped
from game.host import dialog as items
from game.host.desktop_files import open_file
from game.host.dialog import Action, Dialog, Item
from game.host.events import CONTROL, SHIFT, Answer, Button, HostEvent

Row = Item | Action
TYPED = (items.TextField, items.OpenFile)
STEPS = {"Up": -1, "Down": 1}
SIDEWAYS = {"Left": -1, "Right": 1}


class DesktopDialog:
    """Once it has closed, `outcome` holds the events for the game."""

    def __init__(self, dialog: Dialog, download: Callable[[str, bytes], str]) -> None:
        """`download` saves a file, and says where it went."""
        self.title = dialog.title
        shown = (item for item in dialog.items if not isinstance(item, items.Install))
        self.rows: list[Row] = [*shown, *dialog.actions]
        self.status = ""
        self.outcome: list[HostEvent] = []
        self.entries = [getattr(row, "value", "") for row in self.rows]  # what is typed in each
        self._dialog = dialog
        self._download = download
        self._stops = [n for n, row in enumerate(self.rows) if not isinstance(row, items.Text)]
        self.focus = self.caret = 0
        self._focus_on(self._stops[0])

    def press(self, button: Button) -> None:
        row = self.rows[self.focus]
        key = button.code.removeprefix("Pad").removeprefix("Stick").removeprefix("Arrow")
        shift, control = button.modifiers & SHIFT, button.modifiers & CONTROL
        if key in STEPS or key == "Tab":
            step = STEPS.get(key, -1 if shift else 1)
            self._focus_on(self._stops[(self._stops.index(self.focus) + step) % len(self._stops)])
        elif key in SIDEWAYS:
            self.caret = clamped(self.caret + SIDEWAYS[key], 0, len(self.entries[self.focus]))
        elif key in ("Backspace", "Delete"):
            self._erase(self.caret - (key == "Backspace"))
        elif control and button.label == "v":
            self.type(pygame.scrap.get_text())
        elif button.repeat:
            return
        elif key in ("Escape", "B"):
            self._close("")
        elif key == "Enter" and isinstance(row, items.TextField) and row.multiline and not control:
            self.type("\n")
        elif key == "Enter" and isinstance(row, items.TextField):
            self._close(self._dialog.actions[0].name)
        elif key in ("Enter", "A") or (key == "Space" and not isinstance(row, TYPED)):
            self.activate(self.focus)

    def type(self, text: str) -> None:
        row, entry = self.rows[self.focus], self.entries[self.focus]
        if not isinstance(row, TYPED):
            return
        text = text.replace("\r", "")
        if not getattr(row, "multiline", False):
            text = text.replace("\n", " ")
        if limit := getattr(row, "max_length", None):
            text = text[: max(limit - len(entry), 0)]
        self.entries[self.focus] = entry[: self.caret] + text + entry[self.caret :]
        self.caret += len(text)

    def drop(self, path: str) -> None:
        for index, row in enumerate(self.rows):
            if isinstance(row, items.OpenFile):
                self.entries[index] = path
                self.activate(index)
                return

    def activate(self, index: int) -> None:
        if index not in self._stops:
            return
        self._focus_on(index)
        match self.rows[index]:
            case Action(name):
                self._close(name)
            case items.Copyable(label, text):
                pygame.scrap.put_text(text)
                self.status = f"{label}: copied."
            case items.Download(_, filename, data):
                self.status = self._download(filename, data)
            case items.Picture(_, width, height, rgba, filename) if filename:
                png = io.BytesIO()
                pygame.image.save(pygame.image.frombytes(rgba, (width, height), "RGBA"), png, "png")
                self.status = self._download(filename, png.getvalue())
            case items.OpenFile(_, purpose) if path := self.entries[index].strip(" \"'"):
                try:
                    opened = open_file(Path(path).expanduser(), purpose)
                except (OSError, RuntimeError) as error:  # the latter for an unknown "~user"
                    self.status = str(error)
                else:
                    self.outcome = [Answer(self._dialog.name, ""), opened]

    def _focus_on(self, index: int) -> None:
        self.focus, self.caret = index, len(self.entries[index])

    def _erase(self, position: int) -> None:
        if isinstance(self.rows[self.focus], TYPED) and position >= 0:
            entry = self.entries[self.focus]
            self.entries[self.focus] = entry[:position] + entry[position + 1 :]
            self.caret = position

    def _close(self, action: str) -> None:
        entered = zip(self.rows, self.entries, strict=True)
        values = {row.name: entry for row, entry in entered if isinstance(row, items.TextField)}
        self.outcome = [Answer(self._dialog.name, action, values)]
