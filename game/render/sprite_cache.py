"""What each row is wearing. States are read in columns, and only a row whose state has changed is
dressed again, so a frame runs no Python for each sprite.
"""

from array import array
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache, partial
from itertools import chain
from operator import getitem

import numpy as np
from msgspec import Struct
from pygame import Surface

from game.engine.budget import Budget
from game.engine.columns import FLOOR, TARGET, column_names
from game.engine.scalars import ONE, Ints, Rows, scalar
from game.engine.world import World
from game.render.chores import Chores
from game.render.looks import FIXTURE, LOOKS, SETTLED, Look, LookState, Shine, Sprite, look_of

WARNING_TICKS = 30
MOST_OUTFITS = 4096
MOST_REHEARSED = MOST_OUTFITS // 4
MOST_GLOWING = 40  # rows
MOST_SHOWN = 4  # of a family's own columns, by one look

# A state's columns, after its clocks.
_COMMON = "vx", "contact", "flags", *LookState._fields[4:-1], "pace"
_OWN = 2 + len(_COMMON)
_PACE = _OWN - 1
_SETTLED, _WARNING = scalar(SETTLED), np.array(WARNING_TICKS, np.uint32)
_MASKS = np.full((_OWN + MOST_SHOWN, 1), -1, np.int32)  # the bits of each that count
_MASKS[[3, 4, _PACE], 0] = FLOOR, TARGET, 0
_WORK_OF_A_CHORE = 20  # in a budget, for a cost of one
_UNDRESSED = -1  # no state has this age
_FOR_EVER = 1 << 30  # the ticks of a part that has one frame
_picture: Callable[[Sequence[Surface], int], Surface] = getitem

Outfit = tuple[bytes, list[Sequence[Surface]], tuple[Shine, ...]]  # numbers, frames and glows


class Pieces(Struct):
    """The parts of many looks, in columns, from the back to the front."""

    row: Rows
    numbers: Ints  # its ticks, how many frames it has, and its x and y
    frames: list[Sequence[Surface]]
    first_thing: int  # scenery comes before it
    glowing: list[tuple[int, tuple[Shine, ...]]]  # rows, and their glows
    beats: bytes = b""  # how far each part had got, when its picture was chosen
    _pictures: list[Surface] = []

    def pictures(self, tick: int) -> list[Surface]:
        beats = scalar(tick) // self.numbers[0]
        if (found := beats.tobytes()) != self.beats:
            shown: list[int] = ((beats + self.row) % self.numbers[1]).tolist()
            self.beats, self._pictures = found, [*map(_picture, self.frames, shown)]
        return self._pictures


class _Cast(Struct):
    """Rows that are in view together."""

    rows: Rows
    cells: Rows  # where their states are in the table
    masks: Ints
    steps: Ints
    halves: Ints
    worn: bytes  # the states that they are dressed for
    watchful: list[int]
    pieces: Pieces | None = None
    held: bytes = b""  # by their columns, while no clock is running that could change a state
    held_since: int = 0


class SpriteCache:
    def __init__(self, world: World) -> None:
        self._world, things = world, world.things
        self._look = cache(partial(look_of, world))
        kinds: dict[tuple[type[Look], tuple[tuple[str, int], ...]], list[int]] = {}
        for row, thing in enumerate(things):
            look = LOOKS[type(thing)]
            kinds.setdefault((look, (*look.shows(thing).items(),)), []).append(row)
        self.layers, self.deadly = np.zeros((2, len(things)), np.int32)
        self._watchful = np.zeros(len(things), np.bool_)
        # Where each row's state is in the flattened table. The first cell is NOBODY's, and zero.
        self._cells = np.zeros((_OWN + MOST_SHOWN, len(things)), np.intp)
        self._steps = np.ones((MOST_SHOWN, len(things)), np.int32)
        for (look, shown), rows in kinds.items():
            self.layers[rows], self.deadly[rows] = look.layer, look.deadly
            self._watchful[rows] = look.watchful
            for n, name in enumerate((look.clock, look.timer, *_COMMON, *dict(shown))):
                if name:
                    self._cells[n, rows] = np.add(rows, column_names().index(name) * len(things))
            for n, (_, step) in enumerate(shown):
                self._steps[n, rows] = step
        self._cast = lru_cache(maxsize=1)(self._cast_of)  # what is in view seldom changes
        self._watched: dict[int, Hashable] = {}  # the likeness that each was dressed for
        self._outfits: dict[Hashable, dict[int, Outfit]] = {}  # by the rest of a state, and its age
        self._unrehearsed = iter(range(1, min(world.players.start, MOST_REHEARSED)))
        # For each row: the state that it was dressed for, and its parts.
        self._worn = np.full(self._cells.shape, _UNDRESSED, np.int32)
        self._counts = np.zeros(len(things), np.intp)
        self._numbers = [b""] * len(things)
        self._frames: list[list[Sequence[Surface]]] = [[]] * len(things)
        self._shines: list[tuple[Shine, ...]] = [()] * len(things)

    def look(self, row: int) -> list[Sprite]:
        return self._parts(row, self._state_of(row))

    def rehearse(self) -> bool:
        """Dress one more of the rows, so that its art is ready. False if none was left."""
        if row := next((row for row in self._unrehearsed if self._world.at.flags[row]), 0):
            self._outfit(row, self._state_of(row), Budget())
        return bool(row)

    def pieces(self, rows: Rows, budget: Budget, chores: Chores) -> Pieces:
        """Rows keep their old look until a later frame if this one is busy, or the budget ends."""
        cast = self._cast(rows.tobytes())
        if cast.pieces and not chores.due("looks", 0.5):
            return cast.pieces
        for row in cast.watchful:
            if (likeness := self._look(row).likeness()) != self._watched.get(row):
                self._worn[:, row], self._watched[row] = _UNDRESSED, likeness
                cast.worn, cast.held = self._worn[:, rows].tobytes(), b""
        columns, tick = self._world.table.ravel()[cast.cells], self._world.status.tick
        if (held := columns.tobytes()) != cast.held or tick < cast.held_since:
            timed, spent = np.count_nonzero(columns[1]), budget.spent
            self._dress(cast, states := self._states(cast, columns), budget)
            chores.spend((budget.spent - spent) / _WORK_OF_A_CHORE)
            settled = tick and not timed and cast.worn.startswith(_SETTLED.tobytes() * rows.size)
            cast.held = held if settled and cast.worn == states.tobytes() else b""
            cast.held_since = tick
        cast.pieces = cast.pieces or self._gathered(rows)
        return cast.pieces

    def _dress(self, cast: _Cast, states: Ints, budget: Budget) -> None:
        if (found := states.tobytes()) == cast.worn:
            return
        worn = np.frombuffer(cast.worn, np.int32).reshape(states.shape)
        changed = set(((states != worn).ravel().nonzero()[0] % cast.rows.size).tolist())
        waiting = len(changed)
        for n in budget.afford(sorted(changed), 3):
            self._change(cast, n, states[:, n].tolist(), budget)
            waiting -= 1
        cast.worn = self._worn[:, cast.rows].tobytes() if waiting else found

    def _change(self, cast: _Cast, n: int, state: list[int], budget: Budget) -> None:
        """Dress one of a cast. If it has as many parts as before, they are swapped in place."""
        row, pieces = cast.rows.item(n), cast.pieces
        before = len(self._frames[row]), self._shines[row]
        outfit, self._worn[:, row] = self._outfit(row, state, budget), state
        if outfit[1] is self._frames[row]:
            return
        self._numbers[row], self._frames[row], self._shines[row] = outfit
        self._counts[row] = count = len(self._frames[row])
        if not pieces or before != (count, self._shines[row]):
            cast.pieces = None
        elif count:
            first = int((pieces.row == row).argmax())
            part = slice(first, first + count)
            pieces.numbers[:, part] = np.frombuffer(self._numbers[row], np.int32).reshape(-1, 4).T
            pieces.frames[part], pieces.beats = self._frames[row], b""

    def _gathered(self, rows: Rows) -> Pieces:
        listed, ordered = rows.tolist(), rows[self.layers[rows].argsort(kind="stable")]
        back_to_front = ordered.tolist()
        packed = b"".join(map(self._numbers.__getitem__, back_to_front))
        numbers = np.frombuffer(packed, np.int32).reshape(-1, 4).T.copy()
        frames = [*chain.from_iterable(map(self._frames.__getitem__, back_to_front))]
        owners = ordered.repeat(self._counts[ordered])
        glowing = [(row, shines) for row in listed if (shines := self._shines[row])][:MOST_GLOWING]
        first_thing = int(self.layers[owners].searchsorted(FIXTURE))
        return Pieces(owners, numbers, frames, first_thing, glowing)

    def _cast_of(self, packed: bytes) -> _Cast:
        rows = np.frombuffer(packed, np.intp)
        steps, worn = self._steps.take(rows, 1), self._worn.take(rows, 1).tobytes()
        masks, watchful = _MASKS.repeat(rows.size, 1), rows[self._watchful[rows]].tolist()
        return _Cast(rows, self._cells.take(rows, 1), masks, steps, steps >> ONE, worn, watchful)

    def _state_of(self, row: int) -> list[int]:
        alone = self._cast_of(np.array([row], np.intp).tobytes())
        state: list[int] = (
            self._states(alone, self._world.table.ravel()[alone.cells]).ravel().tolist()
        )
        return state

    def _states(self, cast: _Cast, states: Ints) -> Ints:
        """Turns what their columns hold into a state for each row, in place."""
        tick = self._world.status.tick
        changed, due, vx = states[0], states[1], states[2]
        now = scalar(tick)
        ages = np.minimum(now - changed, _SETTLED)
        changed[:] = ages if tick >= SETTLED else np.where(changed, ages, _SETTLED)
        due[:] = (due - now - ONE).view(np.uint32) < _WARNING  # what is past wraps round
        vx[:] = np.logical_and(vx, states[_PACE])
        states &= cast.masks
        if not tick:  # nothing has landed yet
            states[3] = FLOOR
        own = states[_OWN:]
        own += cast.halves
        own //= cast.steps
        return states

    def _parts(self, row: int, state: list[int]) -> list[Sprite]:
        look = self._look(row)
        own = dict(zip(look.shows(look.thing), state[_OWN:], strict=False))
        age, imminent, moving, grounded, *columns = state[:_PACE]
        return look.parts(age, LookState._make([imminent, moving, 1 - grounded, *columns, own]))

    def _outfit(self, row: int, state: list[int], budget: Budget) -> Outfit:
        thing = self._world.things[row]
        look, (age, *rest) = self._look(row), state
        key = look.likeness(), thing.circuit, thing.hackable, *rest
        if key not in self._outfits and len(self._outfits) == MOST_OUTFITS:
            del self._outfits[next(iter(self._outfits))]
        if age not in (by_age := self._outfits.setdefault(key, {})):
            parts = self._parts(row, state)
            numbers, loops = array("i"), []
            for frames, ticks, x, y in parts:
                budget.spend(10 + frames[0].width * frames[0].height // 500)
                numbers.extend((ticks if len(frames) > 1 else _FOR_EVER, len(frames), x, y))
                loops.append(frames)
            by_age |= dict.fromkeys(look.ages, (numbers.tobytes(), loops, tuple(look.shines)))
        return by_age[age]
