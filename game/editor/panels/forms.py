"""Settings, beside the level so that each change can be seen as it is made."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import Rect, Surface

from game import rulesets
from game.assets import palette as ink
from game.audio.cues import Ui
from game.editor.canvas import figures
from game.editor.model import parts, rooms, wiring
from game.editor.model.relevance import overruled, settings_of, with_its_goal
from game.editor.model.settings import Setting
from game.editor.model.traits import traits_of
from game.editor.panels.panel import MARGIN, Panel
from game.editor.share.handover import note_author
from game.editor.tools.typing_in import LONGEST_LINE, ask_for
from game.editor.tools.workbench import Workbench
from game.formats.fields import TILE
from game.formats.model import Room, Stage
from game.formats.thing import Thing
from game.host.dialog import Text
from game.render import font
from game.ui import style
from game.ui.keypad import Keycap

WIDTH = 226
LABEL = 80  # pixels of a row
ROW = 20  # for a mouse


class Form(Panel):
    name = "form"
    dims = False

    def record(self) -> Thing | Stage | Room:
        raise NotImplementedError

    def store(self, record: Any) -> None:
        raise NotImplementedError

    def icon(self) -> Surface:
        return figures.button_icon("settings")

    @property
    def settings(self) -> Sequence[Setting]:
        return settings_of(type(self.record()), self.bench.level.header.version)

    @property
    def row(self) -> int:
        return self.pitch if self.app.fingers else ROW

    def place(self, screen: Rect) -> Rect:
        room = screen.inflate(-2 * MARGIN, -2 * MARGIN)
        height = self.height_for(max((key.box.bottom for key in self.body(WIDTH)), default=0))
        if style.upright(screen):
            size = room.width, min(height, room.height * 2 // 3)
            return Rect((0, 0), size).move_to(midbottom=room.midbottom)
        return Rect(0, 0, WIDTH, min(height, room.height)).move_to(midright=room.midright)

    def draw_head(self, surface: Surface, row: Rect) -> None:
        icon = self.icon()
        surface.blit(icon, icon.get_rect(center=(row.left + 12, row.centery)))
        font.draw(surface, self.title.upper(), (row.left + 28, row.centery), anchor="midleft")

    def draw_body(self, surface: Surface, left: int, top: int) -> None:
        for number, setting in enumerate(self.settings):
            at = left + 2, top + number * self.row + self.row // 2
            font.draw(surface, font.fit(setting.label, LABEL - 2), at, ink.SILVER, anchor="midleft")

    def body(self, width: int) -> Iterator[Keycap]:
        record, row = self.record(), self.row
        for number, setting in enumerate(self.settings):
            box, value = Rect(LABEL, number * row, width - LABEL, row), setting.read(record)
            name, step = setting.label, partial(self._step, setting)
            if why := overruled(record, setting.path[-1]):
                yield Keycap(name, box, None, label=why)
                continue
            if setting.kind == "switch":
                yield Keycap(name, box, partial(step, 1), face=partial(_draw_switch, value))
                continue
            if not setting.is_written:
                for way, word, x in (-1, "less", box.left), (1, "more", box.right - row):
                    press = partial(step, way) if setting.stepped(value, way) != value else None
                    arrow, icon = Rect(x, box.top, row, row), figures.button_icon(word)
                    yield Keycap(f"{name} {word}", arrow, press, icon, repeats=True)
                box = box.inflate(-2 * row, 0)
            typed = setting.is_written or setting.kind == "number"
            press = partial(self._ask, setting) if typed else partial(step, 1)
            yield Keycap(name, box, press, label=setting.shown(value))

    def _set(self, setting: Setting, value: object) -> None:
        record = setting.written(self.record(), value)
        self.bench.edit(partial(self.store, record), Ui.TOGGLE)
        self.app.host.announce(f"{setting.label}: {setting.shown(setting.read(self.record()))}")
        self.refresh()

    def _step(self, setting: Setting, way: int) -> None:
        self._set(setting, setting.stepped(setting.read(self.record()), way))

    def _ask(self, setting: Setting) -> None:
        record, long = self.record(), setting.kind == "text" and setting.high > LONGEST_LINE
        notes = [Text(traits_of(record).text_help)] if long and isinstance(record, Thing) else []
        fields = {"value": (setting, setting.typed(setting.read(record)))}
        ask_for(self.app, self.title, fields, partial(self._set, setting), *notes)


class ThingForm(Form):
    def __init__(self, bench: Workbench, key: int) -> None:
        super().__init__(bench, parts.name_of(bench.level.things[key]))
        self._level, self._key = bench.level, key
        self._looking_at = self.bench.view.place_at(*self.bench.view.clear.center)

    def leave(self) -> None:
        self.bench.view.look_at(self._looking_at)

    def record(self) -> Thing | Stage | Room:
        return self._level.things[self._key]

    def store(self, record: Any) -> None:
        self._level.put(self._key, traits_of(record).adjusted(record, self.record()))
        self.title = parts.name_of(record)

    def icon(self) -> Surface:
        return figures.part_icon(self._level.things[self._key], self._level.header.theme, 22)

    def place(self, screen: Rect) -> Rect:
        box, thing = super().place(screen), self._level.things[self._key]
        upright = style.upright(screen)
        free = Rect(0, 0, screen.width, box.top) if upright else Rect(0, 0, box.left, screen.height)
        self.bench.view.reveal((thing.x + 0.5, thing.y + 0.5), free.inflate(-6 * TILE, -5 * TILE))
        return box

    def body(self, width: int) -> Iterator[Keycap]:
        """The settings, and then a row for each wire."""
        yield from super().body(width)
        level, thing = self._level, self._level.things[self._key]
        for number, link in enumerate(thing.links, len(self.settings)):
            target = level.index.named.get(link)
            name = "nothing" if target is None else parts.name_of(level.things[target]).lower()
            box, icon = Rect(0, number * self.row, width, self.row), figures.button_icon("wire")
            yield Keycap(f"Cut {link}", box, partial(self._cut, link), icon, f"Cut wire to {name}")

    def _cut(self, link: str) -> None:
        self.bench.edit(partial(wiring.cut, self._level, self._key, link), Ui.ERASE)
        self.refresh()


class LevelForm(Form):
    def record(self) -> Thing | Stage | Room:
        return self.bench.level.header

    def store(self, record: Stage) -> None:
        """It grows to the right and upward, away from its floor."""
        level, bounds = self.bench.level, self.bench.level.bounds
        note_author(self.app, level.header.author, record.author)
        level.describe(with_its_goal(level.header, record))
        wanted = bounds._replace(top=bounds.bottom - record.height, right=record.width)
        if wanted != bounds:
            self.bench.resize(wanted)
        self.app.director.stage_music(level.header)

    def body(self, width: int) -> Iterator[Keycap]:
        yield from super().body(width)
        if self.bench.level.header.version < rulesets.NEWEST:
            box = Rect(0, len(self.settings) * self.row, width, self.row)
            yield Keycap("Update", box, self._update, label="Update to the newest rules")

    def _update(self) -> None:
        level = self.bench.level
        updated = replace(level.header, version=rulesets.NEWEST)
        self.bench.edit(partial(level.describe, updated), Ui.TOGGLE)
        self.app.notify("The level now plays by the newest rules. Undo takes it back.")
        self.refresh()


class RoomForm(Form):
    def __init__(self, bench: Workbench, number: int) -> None:
        super().__init__(bench, rooms.name_of(bench.level.header.rooms, number))
        self._number = number

    def record(self) -> Room:
        return self.bench.level.header.rooms[self._number]

    def store(self, record: Room | None) -> None:
        level = self.bench.level
        level.describe(rooms.with_room(level.header, self._number, record))

    def icon(self) -> Surface:
        return figures.button_icon("room")

    def body(self, width: int) -> Iterator[Keycap]:
        yield from super().body(width)
        box = Rect(0, len(self.settings) * self.row, width, self.row)
        yield Keycap("Remove", box, self._remove, figures.button_icon("delete"), "Remove the room")

    def _remove(self) -> None:
        self.close()
        self.bench.edit(partial(self.store, None), Ui.ERASE)


def _draw_switch(on: bool, surface: Surface, box: Rect) -> None:
    style.toggle(surface, box.centerx - 22, box.centery, on)
    font.draw(surface, "Yes" if on else "No", (box.centerx + 3, box.centery), anchor="midleft")
