"""A window of keys over the editor, which scrolls, and works by pointer or by arrow keys."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count

import pygame
from pygame import Rect, Surface

from game.assets import palette as ink
from game.audio.cues import Ui
from game.editor.canvas import figures
from game.editor.tools.workbench import Workbench
from game.host.events import Pointer
from game.host.protocol import Frame, Plain
from game.ui import style
from game.ui.bindings import DIRECTIONS
from game.ui.gestures import Scroller
from game.ui.keypad import Keycap, Keypad, draw_key, pitch_for
from game.ui.screen import Screen

MARGIN = 4
PAD = 6


class Panel(Screen):
    """Subclasses give the keys of its head, which stay put, and of its body, which scroll."""

    exclusive = True
    dims = True  # the level behind it

    def __init__(self, bench: Workbench, title: str) -> None:
        self.bench, self.app, self._behind = bench, bench.app, bench.app.top
        self.title, self.page = title, ""  # the tab that is open, if it has tabs
        self.box = Rect()
        self.keypad, self._scroller = Keypad(), Scroller()
        self._head: list[Keycap] = []
        self._body: list[Keycap] = []
        self._room = Rect()
        self._focus = ""
        self._arranged_for: object = None

    @property
    def pitch(self) -> int:
        return pitch_for(self.app.fingers)

    # For subclasses

    def place(self, screen: Rect) -> Rect:
        return screen.inflate(-2 * MARGIN, -2 * MARGIN)

    def head(self, row: Rect) -> Iterable[Keycap]:
        return ()

    def body(self, width: int) -> Iterable[Keycap]:
        """Placed from the top left of the body."""
        raise NotImplementedError

    def draw_head(self, surface: Surface, row: Rect) -> None:
        pass

    def draw_body(self, surface: Surface, left: int, top: int) -> None:
        """Whatever is not a key."""

    def height_for(self, body: int) -> int:
        return self.pitch + 8 + body + PAD

    def refresh(self) -> None:
        self._arranged_for = None

    def turn_to(self, page: str) -> None:
        self.page, self._scroller.offset = page, 0
        self.bench.sound(Ui.PAGE)
        self.refresh()

    def follow(self, name: str) -> None:
        """If arrow keys are in use, have them go on from this key."""
        self._focus = self._focus and name

    def close(self) -> None:
        if self.app.top is self:
            self.app.director.ui(Ui.BACK)
            self.app.pop()

    # The screen

    def enter(self) -> None:
        self.refresh()
        self.app.host.announce(self.title)

    def update(self, frame: Frame) -> None:
        for event in frame.events:
            self._scroller.handle(event)
            if isinstance(event, Pointer) and self.app.top is self:
                self._point(event)
        for nav in self.app.controls.nav:
            key = next((one for one in self._head + self._body if one.name == self._focus), None)
            if nav == "back":
                self.close()
            elif nav != "confirm":
                self._move_focus(key, *DIRECTIONS[nav])
            elif key and key.press and self.app.top is self:
                key.press()
        self.keypad.update(frame.seconds)

    def backdrop(self, surface: Surface) -> None:
        self._behind.backdrop(surface)

    def draw(self, surface: Surface) -> None:
        if self._arranged_for != (surface.size, self.pitch):
            self._arranged_for = surface.size, self.pitch
            self._arrange(surface.get_rect())
        self.backdrop(surface)
        if self.dims:
            style.tint(surface)
        style.panel(surface, self.box)
        room, keypad = self._room, self.keypad
        surface.fill(ink.PETROL, (self.box.left + 1, room.top - 3, self.box.width - 2, 1))
        self.draw_head(surface, self._head_row())
        top = self._scroller.fit(room, max((key.box.bottom for key in self._body), default=0))
        body = [key._replace(box=key.box.move(room.left, top)) for key in self._body]
        body = [key for key in body if key.box.colliderect(room)]
        self._draw_keys(surface, self._head)
        with style.clipped(surface, room):
            self.draw_body(surface, room.left, top)
            self._draw_keys(surface, body)
        self._scroller.draw(surface)
        keypad.keys = self._head + [key._replace(box=key.box.clip(room)) for key in body]
        if keypad.gave_way():
            self.app.echoes.turn()
        keypad.draw_tip(surface)

    def state(self) -> Mapping[str, Plain]:
        return {"buttons": self.keypad.state(), "focus": self._focus}

    def _head_row(self) -> Rect:
        """Left of the key that closes it."""
        box, pitch = self.box, self.pitch
        return Rect(box.left + PAD, box.top + 3, box.width - 2 * PAD - pitch, pitch)

    def _arrange(self, screen: Rect) -> None:
        self.box = box = self.place(screen)
        row = self._head_row()
        corner = Rect(row.topright, (self.pitch, self.pitch))
        close = Keycap("close", corner, self.close, figures.button_icon("close"))
        self._head = [*self.head(row), close]
        top = row.bottom + 5
        self._room = Rect(row.left, top, box.width - 2 * PAD, box.bottom - PAD - top)
        self._body = list(self.body(self._room.width))

    def _draw_keys(self, surface: Surface, keys: Iterable[Keycap]) -> None:
        keypad = self.keypad
        for key in keys:
            pointed = key.name in (keypad.hovered, keypad.held)
            draw_key(surface, key, pointed=pointed, pressed=key.name == keypad.held)
            if key.name == self._focus:
                pygame.draw.rect(surface, ink.WHITE, key.box, 1)

    def _point(self, event: Pointer) -> None:
        if event.phase == "down":
            self._focus = ""
            if self.box and not self.box.collidepoint(event.x, event.y):
                self.close()
        if self._scroller.dragged:
            self.keypad.let_go()
        self.keypad.point(event)

    def _move_focus(self, key: Keycap | None, across: int, down: int) -> None:
        """To the nearest key in a direction."""
        shift = self._room.left, self._room.top
        places = {one.name: one.box for one in self._head}
        places |= {one.name: one.box.move(shift) for one in self._body}
        if key is None:
            self._focus = (self._body or self._head)[0].name
        else:
            (x, y), costs = places[key.name].center, {}
            for name, box in places.items():
                ahead = (box.centerx - x) * across + (box.centery - y) * down
                aside = abs((box.centerx - x) * down) + abs((box.centery - y) * across)
                if ahead > 0:
                    costs[name] = ahead + aside * (8 if across else 0.4)
            self._focus = min(costs, key=costs.__getitem__, default=key.name)
        for one in self._body:
            if one.name == self._focus:
                self._scroller.reveal(one.box.top, one.box.bottom)
        self.app.director.ui(Ui.MOVE)
        self.app.host.announce(self._focus)


def grid(width: int, narrowest: int, height: int) -> Iterator[Rect]:
    """Cells in reading order, without end."""
    columns = width // narrowest
    for row, column in (divmod(number, columns) for number in count()):
        yield Rect(column * (width // columns), row * height, width // columns, height)
