"""Lockdown's columns, events and tuning. What there is one of is kept in the absent hero's row."""

from enum import auto

from game.engine.columns import TARGET, OwnColumns
from game.engine.events import Happening
from game.engine.rules import Rules, T
from game.engine.world import World
from game.formats.fields import SECOND
from game.rulesets import Tuning
from game.things.enemies.mind import EnemyColumns

COIN = SECOND * SECOND  # `funds` count in fractions, so that a tick's income is whole
NEVER_TAKEN, TAKEN, REBOOTED = range(3)


class LockdownEvent(Happening):
    ORDER_GIVEN = auto()  # value: its price
    ORDER_REFUSED = auto()  # cause: why
    WAVE_BEGINS = auto()  # value: its number
    INTRUDER_HIT = auto()
    INTRUDER_CAUGHT = auto()  # value: the reward; cause: the hazard
    INTRUDER_GONE = auto()  # he gave up
    OFF_DUTY = auto()
    DEVICE_JAMMED = auto()
    TERMINAL_TAKEN = auto()
    BUILDING_LOST = auto()


class LockdownTuning(Tuning, frozen=True):
    section = "lockdown"
    prices: dict[str, int]  # by what is let out or flipped
    most_funds: int
    reward: int  # for a catch
    shift: int  # catches after which a guard goes off duty. An arrest counts for all of them
    shifts: dict[str, int]  # of the variants that work more than one
    leash: int  # from its flag, beyond which a squad gives up a search
    jam_ticks: int  # for which what an intruder has hacked takes no order
    file_ticks: int  # between intruders out of one breach
    longest_hold: int  # ticks for which a tip can keep the waves back
    most_inside: int
    patience_ticks: int  # without a terminal to show for it, after which an intruder leaves
    reaction_ticks: int  # before intruders notice a laser or an open trapdoor
    memory_ticks: int  # of a cone that they have seen
    turned_ticks: int  # for which a robot is the hacker's
    barrier_toll: int
    worst_toll: int  # at a terminal, for which he does without it
    search_nodes: int
    leap_pace: int
    leap_margin: int


class DefenceColumns(OwnColumns):
    funds: memoryview
    wave: memoryview  # how many have begun
    wave_at: memoryview  # when the next does
    dealt_with: memoryview  # intruders who are caught, or gone
    carried_x: memoryview  # tiles that a flag has been carried, before it is planted
    carried_y: memoryview

    taken: memoryview  # a terminal
    jammed_until: memoryview
    spotted_until: memoryview  # intruders remember an enemy's cone
    spotted_at: memoryview  # the node of its eye then, times its facing
    wear: memoryview  # an enemy's catches, or the hits that an intruder has taken

    objective: memoryview  # the terminal or loot that an intruder makes for
    task: memoryview  # the row that he is at work on
    visits: memoryview  # terminals that he is done with
    passage: memoryview  # the ride on a lift that he is taking, counting from 1
    leaves_at: memoryview


class LockdownColumns(DefenceColumns, EnemyColumns):
    pass


class Unhackable(Rules[T]):
    relays = False

    def start(self) -> None:
        self.world.mark(self.row, TARGET, False)


def earn(world: World, fractions: int) -> None:
    funds, most = LockdownColumns.of(world).funds, LockdownTuning.of(world).most_funds
    funds[world.hero] = min(funds[world.hero] + fractions, most * COIN)
