"""Where the first player was at each tick: all that a ghost or a trail needs."""

from array import array
from typing import NamedTuple

from game.engine.columns import FLOOR
from game.engine.world import World
from game.formats.fields import TILE

_FIELDS = 3


class Pose(NamedTuple):
    x: int  # of the middle of his feet, in pixels
    y: int
    facing: int
    grounded: bool
    ducked: bool
    climbing: bool


class Track:
    def __init__(self, data: bytes = b"") -> None:
        self._values = array("h", data)

    def __len__(self) -> int:
        return len(self._values) // _FIELDS

    def __bytes__(self) -> bytes:
        return self._values.tobytes()

    def __getitem__(self, tick: int) -> Pose:
        """Past its end, the last pose."""
        start = min(tick, len(self) - 1) * _FIELDS
        x, y, bits = self._values[start : start + _FIELDS]
        return Pose(x, y, 1 if bits & 1 else -1, bool(bits & 2), bool(bits & 4), bool(bits & 8))

    def note(self, world: World) -> None:
        """Record the present tick, in place of any later ones."""
        at, hero = world.at, world.hero
        grounded, ducked = at.contact[hero] & FLOOR, at.height[hero] < TILE // 2
        stance = at.facing[hero] > 0, grounded, ducked, at.floats[hero]
        bits = sum(flag << n for n, flag in enumerate(stance))
        pose = array("h", (world.centre(hero)[0], world.box(hero)[3], bits))
        self._values[world.status.tick * _FIELDS :] = pose
