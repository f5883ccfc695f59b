"""What each row is wearing. States are read in columns, and only a row whose state has changed is
dressed again, so a frame runs no Python for each sprite.
"""

from array import array
from collections.abc import Hashable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from game.assets.palette import Colour
from game.engine.budget import Budget
from game.engine.columns import FLOOR, column_names
from game.engine.scalars import ZERO, Ints, Rows, scalar
from game.engine.units import DEGREE
from game.engine.world import World
from game.render.looks import (
    PITCH_STEP,
    SETTLED,
    Part,
    State,
    anchorage,
    has_barrel,
    likeness,
    look,
)
from game.things.enemies.spec import Enemy
from game.things.player.rules import goal_met

GLOW_RADIUS = 20
WARNING_TICKS = 30
MOST_OUTFITS = 4096

SCENERY, GLOW, FIXTURE, BLOCK, PICKUP, ENEMY, SHOT, FLOOD = range(8)
_LAYERS = {
    "decal": SCENERY, "trigger": SCENERY,
    "door": BLOCK, "elevator": BLOCK, "crate": BLOCK, "crumbling": BLOCK, "breakable": BLOCK,
    "trinket": PICKUP, "intel": PICKUP, "key": PICKUP, "shot": SHOT, "flood": FLOOD,
}  # fmt: skip
# The columns that a `State` is made from, in its order.
_SOURCES = ("changed_at", "wounds", "due", "pitch", "vx", "contact", *State._fields[6:-2])
_SHOWN = np.array([column_names().index(name) for name in _SOURCES], np.intp)
_GROUPS = np.array([GLOW, FIXTURE], np.int32)
_SETTLED, _WARNING, _FLOOR = scalar(SETTLED), scalar(WARNING_TICKS), scalar(FLOOR)
_STEP, _HALF_STEP = scalar(PITCH_STEP * DEGREE), scalar(PITCH_STEP * DEGREE // 2)
_UNDRESSED = -1  # no state has this age


class Pieces(NamedTuple):
    """The parts of many looks, in columns, from the back to the front."""

    row: Rows
    ticks: Ints
    length: Ints  # of its `frames`
    x: Ints
    y: Ints
    frames: list[Sequence[Surface]]
    first_glow: int  # scenery comes before it
    first_thing: int


class SpriteCache:
    def __init__(self, world: World) -> None:
        self._world, things = world, world.things
        tags = [thing.tag for thing in things]
        self._enemy = np.array([isinstance(thing, Enemy) for thing in things], np.int32)
        self._bumper = np.array([tag == "bumper" for tag in tags])
        self._barrel = np.zeros(len(things), np.int32)
        for row in self._enemy.nonzero()[0].tolist():
            self._barrel[row] = has_barrel(things[row])
        self.layers = np.array([_LAYERS.get(tag, FIXTURE) for tag in tags], np.int32)
        self.layers[self._enemy != 0] = ENEMY
        self._exit, self._goal_met = tags.index("exit"), False
        self._starts = _SHOWN[:, None] * len(things)  # of the columns, in the flattened table
        self._likeness = cache(partial(likeness, world))
        self._arm = cache(partial(anchorage, world))  # it stays, even if its wall is broken
        self._outfits: dict[Hashable, tuple[bytes, list[Sequence[Surface]]]] = {}
        self._latest: tuple[bytes, Pieces] | None = None
        # For each row: the state that it was dressed for, laid out as the table is, and its parts.
        self._worn = np.full(world.table.size, _UNDRESSED, np.int32)
        self._counts = np.zeros(len(things), np.intp)
        self._numbers = [b""] * len(things)
        self._frames: list[list[Sequence[Surface]]] = [[]] * len(things)

    def look(self, row: int) -> tuple[Part, ...]:
        rows = np.array([row], np.intp)
        numbers = self._states(rows, self._starts + rows).ravel().tolist()
        state = State._make([*numbers, goal_met(self._world), self._arm(row)])
        return look(self._world, row, state)

    def pieces(self, rows: Rows, budget: Budget) -> Pieces:
        """Rows that the budget does not reach keep their old look until a later frame."""
        if goal_met(self._world) != self._goal_met:
            self._goal_met = not self._goal_met
            self._worn[self._starts + self._exit] = _UNDRESSED
            self._latest = None
        cells = self._starts + rows
        states = self._states(rows, cells)
        key = rows.tobytes() + states.tobytes()
        if self._latest and self._latest[0] == key:
            return self._latest[1]
        changed = (states != self._worn[cells]).any(axis=0).nonzero()[0]
        stale = zip(rows[changed].tolist(), states.T[changed].tolist(), strict=True)
        dressed = 0
        for row, state in budget.afford(stale, 3):
            self._dress(row, (*state, self._goal_met and row == self._exit, self._arm(row)), budget)
            dressed += 1
        self._worn[cells] = states
        if dressed < changed.size:
            self._worn[cells[:, changed[dressed:]]], key = _UNDRESSED, b""
        self._latest = key, self._gathered(rows)
        return self._latest[1]

    def _gathered(self, rows: Rows) -> Pieces:
        listed = rows.tolist()
        packed = b"".join(map(self._numbers.__getitem__, listed))
        numbers = np.frombuffer(packed, np.int32).reshape(-1, 5)
        frames = [*chain.from_iterable(map(self._frames.__getitem__, listed))]
        order = numbers[:, 0].argsort(kind="stable")
        layer, ticks, length, x, y = numbers[order].T
        owners = rows.repeat(self._counts[rows])[order]
        frames = [*map(frames.__getitem__, order.tolist())]
        return Pieces(owners, ticks, length, x, y, frames, *layer.searchsorted(_GROUPS).tolist())

    def _states(self, rows: Rows, cells: Rows) -> Ints:
        """A column for each row. What no look would show is zeroed, so that it changes nothing."""
        world, tick, enemy = self._world, self._world.status.tick, self._enemy[rows]
        states: Ints = world.table.ravel()[cells]
        changed, value, due, pitch, vx, contact = states[:6]
        now, plain = scalar(tick), enemy == ZERO
        states[6] |= world.columns["aiming"][rows] | world.columns["friendly"][rows]
        np.copyto(changed, world.columns["bounced_at"][rows], where=self._bumper[rows])
        age = np.minimum(now - changed, _SETTLED)
        changed[:] = np.where(plain & (changed != ZERO), age, _SETTLED)
        value *= enemy
        due[:] = plain & (due > now) & (due - now <= _WARNING)
        pitch[:] = (pitch * self._barrel[rows] + _HALF_STEP) // _STEP
        vx[:] = np.logical_and(vx, world.pace[rows])
        contact[:] = ~contact & _FLOOR if tick else ZERO  # nothing has landed before the first tick
        return states

    def _dress(self, row: int, state: tuple[Hashable, ...], budget: Budget) -> None:
        key = self._likeness(row), state
        if key not in self._outfits:
            if len(self._outfits) == MOST_OUTFITS:
                del self._outfits[next(iter(self._outfits))]
            parts = look(self._world, row, State._make(state))
            budget.spend(sum(10 + p.frames[0].width * p.frames[0].height // 500 for p in parts))
            layered = [*_with_glows(parts, self.layers.item(row))]
            numbers = ((layer, p.ticks, len(p.frames), p.x, p.y) for layer, p in layered)
            packed = array("i", chain.from_iterable(numbers)).tobytes()
            self._outfits[key] = packed, [part.frames for _, part in layered]
        self._numbers[row], self._frames[row] = self._outfits[key]
        self._counts[row] = len(self._frames[row])


def _with_glows(parts: Sequence[Part], layer: int) -> Iterator[tuple[int, Part]]:
    for part in parts:
        yield layer, part
        if part.glow:
            x, y = part.frames[0].get_rect(topleft=(part.x, part.y)).center
            yield GLOW, Part([_halo(part.glow)], 1, x - GLOW_RADIUS, y - GLOW_RADIUS)


@cache
def _halo(colour: Colour) -> Surface:
    """Soft light, to be added to the picture."""
    surface = Surface((2 * GLOW_RADIUS, 2 * GLOW_RADIUS))
    for step, strength in enumerate((5, 10, 17, 26)):
        shade = [channel * strength // 128 for channel in colour]
        pygame.draw.circle(surface, shade, (GLOW_RADIUS, GLOW_RADIUS), GLOW_RADIUS - 3 * step)
    return surface
