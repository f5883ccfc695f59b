"""The buttons that each tick is given."""

from collections.abc import Iterable
from typing import Protocol

from game.engine.columns import FLOOR
from game.engine.world import World
from game.formats.run import DOWN, JUMP, LEFT, RIGHT, UP
from game.ui.bindings import Action

BITS: dict[Action, int] = {"left": LEFT, "right": RIGHT, "up": UP, "down": DOWN, "jump": JUMP}
WAYS = LEFT | RIGHT | UP | DOWN


class Buttons(Protocol):
    """One player's share of the controls."""

    pressed: list[Action]
    buttons: int

    def held(self, action: Action) -> bool: ...


def buttons_of(actions: Iterable[Action]) -> int:
    return sum(BITS[action] for action in BITS.keys() & actions)


class InputLatch:
    """Presses latch until a tick takes them, so that no tap falls between two ticks."""

    def __init__(self, player: int) -> None:
        self._player = player
        self._held = self._latched = self._unbroken = 0
        self._aiming = False

    @property
    def busy(self) -> bool:
        return bool(self._held or self._latched)

    def read(self, controls: Buttons, aiming: bool) -> None:
        self._held = controls.buttons
        pressed = buttons_of(controls.pressed) if controls.pressed else 0
        self._latched |= pressed & JUMP if aiming else pressed
        self._unbroken = self._unbroken & self._held if aiming else self._held
        self._aiming = aiming

    def take(self, world: World) -> int:
        last = world.at.buttons[self._player]
        buttons = self._held | self._latched
        if self._aiming:
            # Directions are choosing a target. A jump keeps its course; a run, while still held.
            grounded = world.at.contact[world.at.steers[self._player]] & FLOOR
            buttons = buttons & JUMP | (self._unbroken if grounded else last) & WAYS
        # Let go and pressed again since the last tick: the simulation must see both.
        self._latched &= last & JUMP
        return buttons & ~self._latched

    def forget(self) -> None:
        self._latched = 0
