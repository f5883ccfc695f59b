"""Menus that work by keys, gamepad, mouse or finger alone, and speak to screen readers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from game.arithmetic import clamped
from game.assets import palette as ink
from game.audio.cues import Ui
from game.host.events import Pointer
from game.host.protocol import Frame, Plain
from game.render import font
from game.ui import style
from game.ui.bindings import Nav
from game.ui.context import Context
from game.ui.gestures import Scroller
from game.ui.keypad import Keycap, Keypad

GAP = 2
METER = 79  # pixels
ANYWHERE = 10_000  # that a finger may let go of a row, unless it has scrolled them


class Item(NamedTuple):
    """A row. One with nothing to `press` or `slide` is greyed out."""

    label: str
    press: Callable[[], object] | None = None
    value: str = ""
    note: str = ""  # a line of help, shown and spoken while the row has the focus
    on: bool | None = None  # draws a switch
    level: float = 0  # from 0 to 1
    slide: Callable[[float], object] | None = None  # takes a new level

    @property
    def spoken(self) -> str:
        state = "" if self.press or self.slide else "unavailable"
        return ", ".join(filter(None, (self.label, self.value, state, self.note)))


Rows = Callable[[], Sequence[Item]]


def switch(label: str, on: bool, put: Callable[[bool], object], note: str = "") -> Item:
    return Item(label, lambda: put(not on), "On" if on else "Off", note, on=on)


def slider(
    label: str, percent: int, put: Callable[[int], object], least: int = 0, note: str = ""
) -> Item:
    """From `least` to 100%, in ten steps."""

    def slide(level: float) -> None:
        put(least + round(clamped(level, 0, 1) * 10) * (100 - least) // 10)

    level = (percent - least) / (100 - least)
    return Item(label, None, f"{percent}%", note, level=level, slide=slide)


class Menu:
    """Rows that come from `build`, which is asked again whenever anything has happened."""

    def __init__(self, context: Context, build: Rows, *, columns: int = 1) -> None:
        self.columns = columns
        self.focus = 0
        self.active = True  # False hides the focus, while something else on the screen has it
        self.items = build()
        self.boxes: list[Rect] = []  # as last drawn
        self._context, self._build = context, build
        self._scroller = Scroller()
        self._box = Rect()
        self._keypad = Keypad(slack=ANYWHERE)
        self._sliding = self._pressed = False
        self._follow = True

    @property
    def focused(self) -> Item:
        return self.items[self.focus]

    def refresh(self) -> None:
        self.items = self._build()
        self.focus = clamped(self.focus, 0, len(self.items) - 1)

    def focus_on(self, index: int) -> None:
        """Quietly, and with the row in view."""
        self.focus, self._follow = index, True

    def announce(self, heading: str = "") -> None:
        self._context.host.announce(f"{heading} {self.focused.spoken}".strip())

    def state(self) -> dict[str, Plain]:
        """The focused row, and the middle of every row on the screen."""
        rows = zip(self.items, self.boxes, strict=False)
        return {"focus": self.focused.label, "menu": {item.label: box.center for item, box in rows}}

    def height(self) -> int:
        return max((box.bottom for box in self.layout(self._box.width)), default=0)

    def layout(self, width: int) -> list[Rect]:
        """Each item's box, from the top left of the menu."""
        across, pitch = (width + GAP) // self.columns, style.row_height(self._context.fingers)
        places = (divmod(index, self.columns) for index in range(len(self.items)))
        return [Rect(x * across, y * pitch, across - GAP, pitch - GAP) for y, x in places]

    def beyond(self, down: int) -> int:
        """The item below the focused one, or for -1 above it. Each column leads on to the next."""
        order = sorted(range(len(self.items)), key=lambda index: index % self.columns)
        return order[(order.index(self.focus) + down) % len(order)]

    def update(self, frame: Frame) -> None:
        """A press may close the menu, so the rest of that frame's input is dropped."""
        self._pressed = False
        if not all(isinstance(event, Pointer) for event in frame.events):
            self.refresh()
        for event in frame.events:
            self._scroller.handle(event)
            if isinstance(event, Pointer) and not self._pressed:
                self._point(event)
        for nav in self._context.controls.nav:
            if self.active and not self._pressed:
                self._navigate(nav)

    def draw(self, surface: Surface, box: Rect) -> None:
        places, peek = self.layout(box.width), style.row_height(self._context.fingers) // 2
        self._box = box
        self._scroller.fit(box, self.height())
        if self._follow and places:
            self._follow = False
            focused = places[min(self.focus, len(places) - 1)]
            self._scroller.reveal(focused.top - peek, focused.bottom + GAP + peek)
        self.boxes = [one.move(box.left, box.top - round(self._scroller.offset)) for one in places]
        with style.clipped(surface, box):
            for index in box.collidelistall(self.boxes):
                self.draw_item(surface, index, self.active and index == self.focus)
        self._scroller.draw(surface)

    def _navigate(self, nav: Nav) -> None:
        item = self.focused
        sideways = {"left": -1, "right": 1}.get(nav, 0)
        if nav == "confirm" or (sideways and item.on is not None and self.columns == 1):
            self._press()
        elif sideways and item.slide:
            self._slide(item.level + sideways / 10)
        elif sideways and self.columns > 1:
            self._move_to((self.focus + sideways) % len(self.items))
        elif nav in ("up", "down"):
            self._move_to(self.beyond(1 if nav == "down" else -1))
        self._follow = True

    def _point(self, event: Pointer) -> None:
        keypad, down = self._keypad, event.phase == "down"
        if down and event.button:
            return
        keypad.keys = [
            Keycap(str(n), box.union(box.move(GAP, GAP)).clip(self._box), self._tap)
            for n, box in enumerate(self.boxes[: len(self.items)])
        ]
        if down:
            keypad.let_go()
        if not keypad.point(event):
            if event.phase == "move" and keypad.hovered:
                self._move_to(int(keypad.hovered))
            return
        if down:
            self.focus = int(keypad.held)
            grip = _meter(self.boxes[self.focus]).inflate(16, 40)
            self._sliding = bool(self.focused.slide) and grip.collidepoint(event.x, event.y)
        if self._sliding and not self._scroller.dragged:
            self._slide((event.x - _meter(self.boxes[self.focus]).left) / METER)

    def _tap(self) -> None:
        if not (self._sliding or self._scroller.dragged):
            self._press()

    def _move_to(self, index: int) -> None:
        if index != self.focus:
            self.focus = index
            self._context.director.ui(Ui.MOVE)
            self.announce()

    def _press(self) -> None:
        item = self.focused
        if item.press is None:
            self._context.director.ui(Ui.DENIED)
            return
        self._context.director.ui(Ui.CONFIRM if item.on is None else Ui.TOGGLE)
        self._pressed = True
        self._context.patiently(item.press)
        self.refresh()
        if self.focused.label == item.label and self.focused.value != item.value:
            self.announce()

    def _slide(self, level: float) -> None:
        item = self.focused
        if item.slide:
            item.slide(level)
            self.refresh()
        if self.focused.value != item.value:
            self._context.director.ui(Ui.TOGGLE, 0.8 + self.focused.level / 2)
            self.announce()

    def draw_item(self, surface: Surface, index: int, lit: bool) -> None:
        item, box = self.items[index], self.boxes[index]
        colour = style.button(surface, box, lit=lit, enabled=bool(item.press or item.slide))
        y, right = box.centery, box.right - 6
        accent = ink.LIME if lit else ink.TEAL
        if item.slide:
            style.meter(surface, _meter(box), item.level, accent)
        elif item.on is not None:
            style.toggle(surface, box.right - 50, y, item.on, accent)
        if item.value:
            value = font.fit(item.value, box.width // 2)
            shade = ink.LIME if lit else ink.SILVER
            right = font.draw(surface, value, (right, y), shade, anchor="midright").left - 4
        narrow = box.width < font.width(item.label) + 20
        if lit and not narrow:
            nudge = int(self._context.time * 3) % 2
            font.draw(surface, "▶", (box.left + 4 + nudge, y), ink.LIME, anchor="midleft")
        if narrow and not item.value:
            label = font.fit(item.label, box.width - 6)
            font.draw(surface, label, box.center, colour, anchor="center")
        else:
            label = font.fit(item.label, right - box.left - 13)
            font.draw(surface, label, (box.left + 13, y), colour, anchor="midleft")


def _meter(row: Rect) -> Rect:
    return Rect(row.right - 36 - METER, row.centery - 3, METER, 7)
