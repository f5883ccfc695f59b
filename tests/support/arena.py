"""Small stages drawn as text, and a way to play them."""

import msgspec

from game.engine.build import load
from game.engine.hacking import targets
from game.engine.tick import tick
from game.engine.world import DEAD
from game.formats.fields import TILE, Point, Region
from game.formats.model import Stage
from game.formats.run import Input
from game.things.enemies.graph import Mood
from tests.support.stages import updated_if_need_be

TERRAIN = {
    "#": "ground", "%": "glass", "-": "platform", "/": "ramp", "H": "ladder", "^": "spikes",
    "~": "lava", "=": "vent", ":": "shadow", "w": "water",
}  # fmt: skip
FLAT = "\n".join([*["." * 40] * 9, ".@" + "." * 38, "#" * 40])


def stage_of(picture, *things, **fields):
    """`@` is the start and `X` the exit, which is otherwise out of the way."""
    rows = picture.split()
    tiles = {(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row)}
    marks = {char: Point(*place) for place, char in tiles.items()}
    regions = [
        Region(TERRAIN[char], x, y, x + 1, y + 1)
        for (x, y), char in tiles.items()
        if char in TERRAIN
    ]
    stage = Stage(
        version=1,
        width=len(rows[0]),
        height=len(rows),
        start=marks["@"],
        exit=marks.get("X", Point(len(rows[0]) - 1, 0)),
        regions=(*regions, *fields.pop("regions", ())),
        things=things,
    )
    return updated_if_need_be(msgspec.structs.replace(stage, **fields))


class Arena:
    """Things are named by their id, or by their row."""

    def __init__(self, picture, *things, **fields):
        self.world = load(stage_of(picture, *things, **fields))
        self.at = self.world.at
        self.events = []
        self.play(2)

    def row(self, name):
        if name is None:
            return self.world.hero
        ids = [thing.id for thing in self.world.things]
        return ids.index(name) if isinstance(name, str) else name

    def play(self, ticks, buttons=0, target=0):
        for _ in range(ticks):
            self.events += tick(self.world, Input(buttons, target))
        return self

    def until(self, condition, buttons=0, patience=1200):
        """Play until the condition holds, and return how many ticks that took."""
        for ticks in range(patience):
            if condition():
                return ticks
            self.play(1, buttons)
        raise AssertionError("it never happened")

    def hack(self, name):
        return self.play(1, target=self.row(name))

    def targets(self):
        return targets(self.world, self.world.hero)

    def count(self, what):
        return sum(event.what is what for event in self.events)

    def on(self, name):
        return self.at.on[self.row(name)]

    def alive(self, name):
        return bool(self.at.flags[self.row(name)])

    def mood(self, name):
        return Mood(self.at.mood[self.row(name)])

    def x(self, name=None):
        return self.world.centre(self.row(name))[0]

    def feet(self, name=None):
        return self.world.box(self.row(name))[3]

    def tile(self, name=None):
        return self.x(name) // TILE, (self.feet(name) - 1) // TILE

    @property
    def dead(self):
        return self.world.status.outcome == DEAD
