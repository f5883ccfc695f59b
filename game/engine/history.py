"""Every tick of an attempt, kept as inputs and a compressed keyframe every half second."""

from array import array
from collections.abc import Iterator

import numpy as np

from game.engine.snapshot import WorldState, capture, pack, restore, unpack
from game.engine.tick import tick
from game.engine.world import World
from game.formats.run import AWAY, INVINCIBLE, Input, Stretch, Turn

STRETCH = 30  # ticks from one keyframe to the next
STRETCH_WORK = 20_000  # or less, where the ticks between would take too long to play again
KEEP_EVERY = 4  # ticks from one whole state to the next, during play
KEYFRAME_BYTES = 24 * 1024 * 1024  # past this, the oldest go


class History:
    """Some of the ticks around the present are also kept whole, so that stepping back is cheap.

    While rewinding, the stretch before them is simulated again, a little at each step.
    """

    def __init__(self, world: World, inputs: bytes = b"", second: bytes = b"") -> None:
        """`inputs` led to the world as it is, and come from `packed_inputs`."""
        self.world = world
        self._inputs = array("I", inputs)
        self._second = array("I", second)  # it ends where the second player last played
        self._keyframes: dict[int, bytes] = {}  # oldest first
        self._bytes = self._work = 0
        self._states: dict[int, WorldState] = {}
        self._keep_present()

    @property
    def earliest(self) -> int:
        return next(iter(self._keyframes))

    @property
    def latest(self) -> int:
        return len(self._inputs)

    @property
    def size(self) -> int:
        """In bytes."""
        states = sum(state.cells.nbytes + state.values.nbytes for state in self._states.values())
        return self._bytes + states + self._inputs.itemsize * (self.latest + len(self._second))

    def copy(self) -> "History":
        twin = History(self.world, self._inputs.tobytes(), self._second.tobytes())
        twin._keyframes, twin._states = dict(self._keyframes), dict(self._states)
        twin._bytes, twin._work = self._bytes, self._work
        return twin

    def inputs(self) -> Iterator[Input]:
        """The first player's, that lead to the world as it is."""
        return map(_unpacked, self._inputs[: self.world.status.played])

    def packed_inputs(self, seat: int = 0) -> bytes:
        return (self._inputs, self._second)[seat][: self.world.status.played].tobytes()

    def inputs_at(self, when: int) -> Turn:
        codes = self._inputs[when], *self._second[when : when + 1]
        return tuple(_unpacked(code) for code in codes if code != AWAY)

    def stretches(self, seat: int = 0) -> tuple[Stretch, ...]:
        """As a run holds them. In columns: a clear has one frame for it."""
        codes = np.frombuffer(self.packed_inputs(seat), np.int32) & ~INVINCIBLE
        if (codes == AWAY).all():
            return ()
        starts = np.diff(codes, prepend=-1).nonzero()[0]
        lengths, held = np.diff(starts, append=len(codes)), codes[starts]
        columns = lengths, held & 0xFF, held >> 8
        return tuple(zip(*(column.tolist() for column in columns), strict=True))

    def record(self, held: Turn) -> None:
        """Note the tick just taken. After a rewind, this is what discards the old future."""
        now = self.world.status.played
        if now <= self.latest:
            del self._inputs[now - 1 :], self._second[now - 1 :]
            self._work = STRETCH_WORK  # not known any more
            while next(reversed(self._keyframes)) >= now:
                self._bytes -= len(self._keyframes.popitem()[1])
            self._states = {when: state for when, state in self._states.items() if when < now}
        first, *second = [target << 8 | buttons for buttons, target in held]
        self._inputs.append(first)
        if second:
            self._second.extend([AWAY] * (now - 1 - len(self._second)) + second)
        self._work += self.world.budget.spent
        self._keep_present()

    def jump(self, state: WorldState) -> None:
        """Go back to a state of this attempt, even one older than the oldest keyframe."""
        restore(self.world, state)
        if state.status.played < self.earliest:
            self._keyframes, self._states, self._bytes = {}, {}, 0
            del self._inputs[state.status.played :], self._second[state.status.played :]
            self._keep_present()

    def prepend(self, past: "History") -> bool:
        """Reach back through a history of the same inputs, if it leads to the very same state."""
        past.seek(self.earliest)
        if pack(capture(past.world)) != self._keyframes[self.earliest]:
            return False
        older = {when: data for when, data in past._keyframes.items() if when < self.earliest}
        self._keyframes = older | self._keyframes
        self._bytes += sum(map(len, older.values()))
        return True

    def seek(self, wanted: int) -> None:
        wanted = max(self.earliest, min(wanted, self.latest))
        stride = self.world.status.played - wanted
        self._recall(wanted, STRETCH)
        if 0 < stride < STRETCH and (start := self._keyframe_before(wanted)) > self.earliest:
            self._recall(start - 1, stride + 1)
        restore(self.world, self._states[wanted])
        self._forget_states_far_from(wanted)

    def _recall(self, wanted: int, most_ticks: int) -> None:
        """Simulate toward a tick, from the nearest state before it."""
        start = self._keyframe_before(wanted)
        if start not in self._states:
            self._states[start] = unpack(self._keyframes[start])
        known = next(when for when in range(wanted, start - 1, -1) if when in self._states)
        if known < wanted:
            restore(self.world, self._states[known])
        for when in range(known, min(wanted, known + most_ticks)):
            tick(self.world, *self.inputs_at(when))
            self._states[when + 1] = capture(self.world)

    def _keyframe_before(self, tick: int) -> int:
        """Or at it."""
        return next(when for when in range(tick, -1, -1) if when in self._keyframes)

    def _keep_present(self) -> None:
        now = self.world.status.played
        keyframe = now % STRETCH == 0 or self._work >= STRETCH_WORK or not self._keyframes
        if keyframe or now % KEEP_EVERY == 0:
            self._states[now] = capture(self.world)
        if keyframe:
            self._work = 0
            self._keyframes[now] = data = pack(self._states[now])
            self._bytes += len(data)
            while self._bytes > KEYFRAME_BYTES:
                self._bytes -= len(self._keyframes.pop(self.earliest))
            self._forget_states_far_from(now)

    def _forget_states_far_from(self, now: int) -> None:
        for when in [when for when in self._states if abs(when - now) > 2 * STRETCH]:
            del self._states[when]


def _unpacked(code: int) -> Input:
    return Input(code & 0xFF, code >> 8)
