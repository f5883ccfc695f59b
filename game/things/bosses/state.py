"""What every boss keeps and reports."""

from enum import auto

from game.engine.columns import ALIVE, OwnColumns
from game.engine.events import Happening
from game.engine.sight import Box
from game.engine.world import World
from game.rulesets import Tuning


class BossEvent(Happening):
    BOSS_HURT = auto()  # value: the blows that it has taken, 1 to 3
    CLANG = auto()  # row: a weak spot that was kicked too slowly; value: the chain that it takes
    UNDONE = auto()  # row: what lost its hack; value: the warden


class BossTuning(Tuning, frozen=True):
    section = "bosses"
    volley_speed: int
    ring_speed: int


class BossColumns(OwnColumns):
    wounds: memoryview
    # A warden's
    beat: memoryview
    stance: memoryview
    aim_x: memoryview  # in pixels
    aim_y: memoryview
    lifted: memoryview  # by a leap
    arrived: memoryview
    crashed: memoryview  # into a wall, in this tick
    heard: memoryview  # the radius of the loudest noise that it has yet to answer
    heard_x: memoryview


def things_in(world: World, box: Box, tag: str) -> list[int]:
    rows = world.within(world.rows(ALIVE), *box)
    world.budget.spend(rows.size // 4)
    return [row for row in rows.tolist() if world.things[row].tag == tag]
