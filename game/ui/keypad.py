"""Buttons for a mouse or a finger, in menus and in the editor, and their tooltips."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from game.assets import palette as ink
from game.host.events import Pointer
from game.render import font
from game.render.sprites import silhouette
from game.ui import style

PITCH, FINGER_PITCH = 26, 30  # pixels from one to the next; 30 are 44 CSS pixels on a phone
REPEAT_DELAY, REPEAT_GAP = 0.4, 0.08  # seconds
LONG_PRESS = 0.45  # seconds after which a finger is asking for the tooltip
TIP_WIDTH = 190


class Keycap(NamedTuple):
    """One with nothing to `press` is greyed out."""

    name: str
    box: Rect
    press: Callable[[], object] | None
    icon: Surface | None = None
    label: str = ""
    tip: str = ""
    shortcut: str = ""
    lit: bool = False
    repeats: bool = False  # while it is held, unless that is to read its tip
    face: Callable[[Surface, Rect], object] | None = None  # draws in place of icon and label


def pitch_for(fingers: bool) -> int:
    return FINGER_PITCH if fingers else PITCH


class Keypad:
    def __init__(self, slack: int = 30) -> None:
        """A finger may stray from a key by `slack` pixels, and still press it."""
        self._slack = slack
        self.keys: Sequence[Keycap] = ()
        self.hovered = ""
        self.held, self._pointer, self._touch = "", 0, False
        self._held_for, self._repeated = 0.0, False
        self._pressed: tuple[str, int, int] | None = None  # and where

    def named(self, name: str) -> Keycap | None:
        return next((key for key in self.keys if key.name == name), None) if name else None

    def at(self, x: int, y: int) -> Keycap | None:
        return next((key for key in reversed(self.keys) if key.box.collidepoint(x, y)), None)

    def point(self, event: Pointer) -> bool:
        """Whether the event was the keypad's."""
        under = self.at(event.x, event.y)
        self.hovered = under.name if under and not event.touch else ""
        if event.phase == "down" and under:
            self.held, self._pointer, self._touch = under.name, event.id, event.touch
            self._held_for, self._repeated = 0.0, False
            return True
        if not self.held or event.id != self._pointer:
            return False
        if event.phase in ("up", "cancel"):
            key = None if self._being_read() else self.named(self.held)
            self.held = ""
            # The first touch makes keys larger, so another may be under the finger by now.
            slack = 2 * self._slack
            near = key and key.box.inflate(slack, slack).collidepoint(event.x, event.y)
            on_target = near if event.touch else under is key
            if key and key.press and on_target and event.phase == "up" and not self._repeated:
                self.hovered = ""  # its tooltip has done its job
                self._pressed = key.name, event.x, event.y
                key.press()
        return True

    def gave_way(self) -> bool:
        """Whether the key that was just pressed has left its place to something else. Ask once."""
        pressed, self._pressed = self._pressed, None
        under = pressed and self.at(*pressed[1:])
        return pressed is not None and (under is None or under.name != pressed[0])

    def let_go(self) -> None:
        self.held = ""

    def update(self, seconds: float) -> None:
        self._held_for += min(seconds, 0.1)  # a slow frame does not make a tap a long press
        key = self.named(self.held)
        repeats = key and key.repeats and not (self._touch and key.tip)
        if key and key.press and repeats and self._held_for >= REPEAT_DELAY:
            self._held_for, self._repeated = REPEAT_DELAY - REPEAT_GAP, True
            key.press()

    def asked_about(self) -> Keycap | None:
        """The key whose tooltip is wanted."""
        return self._being_read() if self.held else self.named(self.hovered)

    def draw_tip(self, surface: Surface, *, shortcuts: bool = False) -> None:
        if (key := self.asked_about()) and key.tip:
            title, _, text = key.tip.partition("\n")
            draw_tip(surface, key.box, title, text, key.shortcut * shortcuts)

    def state(self) -> dict[str, tuple[int, int]]:
        return {key.name: key.box.center for key in self.keys}

    def _being_read(self) -> Keycap | None:
        """A finger that stays on a key is asking what it does, not for it to be done."""
        key = self.named(self.held)
        return key if key and key.tip and self._touch and self._held_for > LONG_PRESS else None


def draw_key(
    surface: Surface, key: Keycap, *, pointed: bool = False, pressed: bool = False
) -> None:
    box = key.box.inflate(-2, -2).move(0, pressed)
    colour = style.button(surface, box, lit=key.lit, enabled=key.press is not None)
    if pointed and key.press and not key.lit:
        style.plate(surface, box, ink.SLATE, ink.CYAN)
    if key.face:
        key.face(surface, box)
        return
    label = font.fit(key.label, max(0, box.width - 4 - (key.icon.width + 3 if key.icon else 0)))
    gap = 3 * bool(label and key.icon)
    x = box.centerx - (font.width(label) + gap + (key.icon.width if key.icon else 0)) // 2
    if key.icon:
        icon = key.icon if key.press else silhouette(key.icon, ink.SLATE)
        x = surface.blit(icon, icon.get_rect(midleft=(x, box.centery))).left + icon.width + gap
    if label:
        font.draw(surface, label, (x, box.centery), colour, anchor="midleft")


def draw_tip(surface: Surface, about: Rect, title: str, text: str = "", shortcut: str = "") -> None:
    """Beside `about`, toward the middle of the screen."""
    lines = font.wrap(text, TIP_WIDTH) if text else ()
    heading = font.width(title) + (font.width(shortcut) + 16 if shortcut else 0)
    width = max([heading, *map(font.width, lines)]) + 12
    box, screen = Rect(0, 0, width, (len(lines) + 1) * font.LINE + 8), surface.get_rect()
    if about.top < about.height:
        box.midtop = about.centerx, about.bottom + 2
    elif about.left < 8 and about.bottom < screen.height - 2 * about.height:
        box.midleft = about.right + 2, about.centery
    elif about.right > screen.width - 8 and about.bottom < screen.height - 2 * about.height:
        box.midright = about.left - 2, about.centery
    else:
        box.midbottom = about.centerx, about.top - 2
    box.clamp_ip(screen.inflate(-4, -4))
    style.plate(surface, box, ink.INK, ink.TEAL, 3)
    font.draw(surface, title, (box.left + 6, box.top + 4))
    if shortcut:
        style.key_cap(surface, shortcut, ink.YELLOW, topright=(box.right - 4, box.top + 3))
    for number, line in enumerate(lines, 1):
        font.draw(surface, line, (box.left + 6, box.top + 5 + number * font.LINE), ink.SILVER)
