"""The buttons that each tick is given."""

from itertools import compress
from typing import Protocol

from game.engine.columns import FLOOR
from game.engine.world import World
from game.formats.run import DOWN, JUMP, LEFT, RIGHT, UP
from game.ui.bindings import Action

BITS: dict[Action, int] = {"left": LEFT, "right": RIGHT, "up": UP, "down": DOWN, "jump": JUMP}
WAYS = LEFT | RIGHT | UP | DOWN


class Buttons(Protocol):
    """All of the controls, or one player's."""

    pressed: list[Action]

    def held(self, action: Action) -> bool: ...


def held_buttons(controls: Buttons) -> int:
    return sum(compress(BITS.values(), map(controls.held, BITS)))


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
        self._held = held_buttons(controls)
        pressed = sum(BITS.get(action, 0) for action in set(controls.pressed))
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
