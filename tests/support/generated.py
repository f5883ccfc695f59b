"""Stages of the usual size that can be cleared by design: a row of rooms, each an obstacle."""

from random import Random

from msgspec.structs import replace

from game.formats.fields import Offset, Point, Region
from game.formats.model import Stage
from game.rulesets import NEWEST
from game.things.carriers.spec import Elevator, Motion
from game.things.doors.spec import Door
from game.things.lockdown.spec import Breach, Desk
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Key, Loot

WIDTH, HEIGHT, ROOM = 120, 34, 16


class Builder:
    def __init__(self, seed):
        self.random = Random(seed)
        self.regions, self.things = [], []
        self.x, self.floor = 0, self.random.randint(20, 28)

    def stage(self):
        start = Point(1, self.floor - 1)
        self.ground(4)
        rooms = [self.gap, self.steps, self.gate, self.locked, self.timed, self.lift, self.ferry]
        rooms += [self.ladder, self.vent, self.ramp, self.sent_lift, self.back_room]
        while self.x < WIDTH - ROOM - 4:
            self.random.choice(rooms)()
            self.ground(2)
        self.ground(WIDTH - self.x)
        return Stage(
            version=1,
            width=WIDTH,
            height=HEIGHT,
            start=start,
            exit=Point(WIDTH - 2, self.floor - 1),
            regions=tuple(self.regions),
            things=tuple(self.things),
        )

    def paint(self, terrain, left, top, width, height):
        self.regions.append(Region(terrain, left, max(top, 0), left + width, top + height))

    def ground(self, width):
        self.paint("ground", self.x, self.floor, width, HEIGHT - self.floor)
        self.x += width

    def door(self, **fields):
        self.paint("ground", self.x, 0, 1, self.floor - 2)
        self.things.append(Door(self.x, self.floor - 1, id=f"door{self.x}", **fields))
        self.ground(1)
        return (self.things[-1].id,)

    def gap(self):
        self.ground(2)
        width = self.random.randint(2, 4)
        self.paint(self.random.choice(["lava", "spikes", "empty"]), self.x, HEIGHT - 1, width, 1)
        self.x += width
        self.floor = min(max(self.floor + self.random.randint(-1, 3), 9), HEIGHT - 3)
        self.ground(1)

    def steps(self):
        for _ in range(3):
            self.floor = min(max(self.floor + self.random.randint(-3, 5), 9), HEIGHT - 3)
            self.ground(self.random.randint(1, 3))

    def gate(self, reset=0):
        x = self.x + 1
        self.ground(self.random.randint(4, 12))
        self.things.append(Terminal(x, self.floor - 1, links=self.door(), reset=reset))

    def timed(self):
        self.gate(reset=150)

    def locked(self):
        colour = self.random.choice(["amber", "cyan", "pink"])
        self.paint("platform", self.x + 1, self.floor - 3, 2, 1)
        self.things.append(Key(self.x + 3, self.floor - 6, colour=colour))
        self.ground(7)
        self.door(needs_key=colour)

    def back_room(self):
        """Its terminal is in a cellar, out of sight."""
        if self.floor > HEIGHT - 6:
            return self.gate()
        x = self.x
        self.ground(10)
        self.paint("empty", x + 1, self.floor + 1, 8, 3)
        self.paint("ladder", x + 1, self.floor, 1, 4)
        return self.things.append(Terminal(x + 8, self.floor + 3, links=self.door()))

    def lift(self, mode="oscillate"):
        rise = self.random.randint(5, 8)
        if self.floor - rise < 8:
            return self.steps()
        name, motion = f"lift{self.x}", Motion(mode, (Offset(dy=1 - rise),))
        self.things.append(Terminal(self.x + 1, self.floor - 1, links=(name,)))
        self.things.append(Elevator(self.x + 3, self.floor - 1, id=name, hacked=motion))
        self.ground(6)
        self.floor -= rise
        return self.ground(1)

    def sent_lift(self):
        self.lift("still")

    def ferry(self):
        mode, speed = self.random.choice(["oscillate", "step"]), self.random.randint(32, 80)
        motion = Motion(mode, (Offset(dx=9),), speed)
        self.things.append(Elevator(self.x, self.floor, normal=motion))
        self.x += 12
        self.ground(1)

    def ladder(self):
        rise = min(self.random.randint(5, 9), self.floor - 8)
        if rise > 0:
            self.paint("ladder", self.x + 1, self.floor - rise, 1, rise)
            self.ground(2)
            self.floor -= rise

    def vent(self):
        self.paint("ground", self.x, 0, 4, self.floor - 1)
        self.paint("vent", self.x, self.floor - 1, 4, 1)
        self.ground(4)

    def ramp(self):
        for _ in range(min(3, self.floor - 8)):
            self.paint("ramp", self.x, self.floor - 1, 1, 1)
            self.ground(1)
            self.floor -= 1


def generated(seed):
    return Builder(seed).stage()


def as_lockdown(stage, crew):
    """With a breach for its start and loot for its exit, and nobody to defend it."""
    ends = Breach(stage.start.x, stage.start.y, waves=crew), Loot(stage.exit.x, stage.exit.y)
    things = *stage.things, *ends, Desk(0, 0, interval=120)
    return replace(stage, version=NEWEST, goal="lockdown", things=things)
