"""Where the players were at each tick: all that a ghost or a trail needs."""

from array import array
from typing import NamedTuple

from game.engine.columns import FLOOR
from game.engine.world import World
from game.formats.fields import TILE

_FIELDS = 3
_AWAY = 16


class Pose(NamedTuple):
    x: int  # of the middle of his feet, in pixels
    y: int
    facing: int
    grounded: bool
    ducked: bool
    climbing: bool
    away: bool = False  # out of play


class Track:
    """The first player's. It holds the `second`'s, which is empty until there is one."""

    def __init__(self, data: bytes = b"", second: bytes = b"", seat: int = 0) -> None:
        self._values, self._second = array("h", data), array("h", second)
        self.seat = seat

    def __len__(self) -> int:
        return len(self._values) // _FIELDS

    def __bytes__(self) -> bytes:
        return self._values.tobytes()

    def __getitem__(self, tick: int) -> Pose:
        """Past its end, the last pose."""
        start = min(tick, len(self) - 1) * _FIELDS
        x, y, bits = self._values[start : start + _FIELDS]
        stance = bool(bits & 2), bool(bits & 4), bool(bits & 8), bool(bits & _AWAY)
        return Pose(x, y, 1 if bits & 1 else -1, *stance)

    @property
    def second(self) -> "Track":
        return Track(self._second.tobytes(), seat=1)

    def copy(self) -> "Track":
        return Track(bytes(self), self._second.tobytes())

    def note(self, world: World) -> None:
        """Record the present tick, in place of any later ones."""
        (first, second), start = world.players, world.status.played * _FIELDS
        self._values[start:] = _pose(world, first)
        if self._second or world.at.flags[second]:
            self._second += array("h", (0, 0, _AWAY)) * ((start - len(self._second)) // _FIELDS)
            self._second[start:] = _pose(world, second)


def _pose(world: World, player: int) -> "array[int]":
    at = world.at
    grounded, ducked = at.contact[player] & FLOOR, at.height[player] < TILE // 2
    bits = (at.facing[player] > 0) + 2 * grounded + 4 * ducked + 8 * at.floats[player]
    bits += 0 if at.flags[player] else _AWAY
    return array("h", (world.centre(player)[0], world.box(player)[3], bits))
