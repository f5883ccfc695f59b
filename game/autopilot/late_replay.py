"""Plays inputs as recorded, and again as slower hands would.

A *wait* is at least 12 ticks at rest, standing or ducking. Two understudies repeat the recorded
inputs blindly:

- one starts 12 ticks late, so leaves every wait 12 ticks late, and must clear the stage;
- the other stays 12 ticks longer in the latest wait alone, which also tests the timers that the
  hero started before it. It must get to the next wait, with all that the recording has by then.
"""

from collections.abc import Iterable
from typing import NamedTuple

from game.autopilot.names import name_of, tile_of
from game.engine.build import load
from game.engine.columns import FLOOR
from game.engine.events import Event, Happened
from game.engine.snapshot import WorldState, capture, restore
from game.engine.tick import tick
from game.engine.world import CLEARED, DEAD, PLAYING, World
from game.formats.fields import TILE
from game.formats.model import Stage
from game.formats.run import DOWN, Input, Turn

LATE = 12  # ticks
SHORTEST_WAIT = 12
ASTRAY = 10  # pixels from the recording


class Headway(NamedTuple):
    gains: tuple[int, ...]
    seen: int
    place: tuple[int, int] | None  # None unless on firm ground
    riding: int
    cleared: bool


class Moment(NamedTuple):
    state: WorldState
    last: Input = Input()
    repeats: int = 0  # of `last`
    late_start: WorldState | None = None
    late_leaver: WorldState | None = None


class Departure(NamedTuple):
    played: int  # inputs of the take before it
    state: WorldState
    waiting: Input
    headway: Headway


class Take(NamedTuple):
    inputs: list[Input]
    events: list[Event]
    trail: list[tuple[int, int]]  # the steered body's centre after each tick
    departures: list[Departure]
    end: Moment  # without understudies, until they have followed
    headway: Headway
    turns: list[Turn]  # `inputs`, with those of a second player


class Mishap(Exception):  # noqa: N818
    """What went wrong with a take, in words."""


def headway(world: World) -> Headway:
    status, at = world.status, world.at
    firm = at.contact[world.steered] & FLOOR and not at.riding[world.steered]
    gains = status.trinkets, status.intel, status.keys, status.cells, status.hacks, world.steered
    place = (world.centre(world.steered)[0], world.box(world.steered)[3]) if firm else None
    return Headway(gains, status.seen, place, at.riding[world.steered], status.outcome == CLEARED)


def whereabouts(world: World) -> str:
    return "at {},{}".format(*tile_of(world, world.steered))


def cause_of_death(world: World) -> str:
    """In the tick of the death."""
    death = next(event for event in world.events if event.what is Happened.DEATH)
    if not death.value:
        return f"killed by {'the pit' if death.cause == 'pit' else death.cause}"
    verb = {"beam": "beamed", "shot": "shot"}.get(death.cause, "killed")
    return f"{verb} by {name_of(world, death.value)}"


def _lost_a_player(world: World) -> bool:
    """In this tick, and not just in a recording."""
    died = any(event.what is Happened.DEATH for event in world.events)
    return world.status.outcome == DEAD or (died and len(world.living_players()) < world.seats)


class LateReplay:
    def __init__(self, stage: Stage, *, late: bool, two: bool = False) -> None:
        self.world, self._two = load(stage), two
        self.start = Moment(capture(self.world))
        self._double = load(stage) if late else None
        if self._double:
            for _ in range(LATE):
                tick(self._double, *self._turn(self._double, Input()))
            self.start = self.start._replace(late_start=capture(self._double))

    def play(self, moment: Moment, inputs: Iterable[Input], *, unseen: bool = False) -> Take:
        """From a moment that the world has been restored to. Raises `Mishap`."""
        world, last, repeats = self.world, moment.last, moment.repeats
        played, events, trail, departures = list[Input](), list[Event](), [], []
        turns: list[Turn] = []
        for held in inputs:
            if held != last:
                if self._double and repeats >= SHORTEST_WAIT and self._waiting(last):
                    departures.append(Departure(len(played), capture(world), last, headway(world)))
                last, repeats = held, 0
            repeats += 1
            played.append(held)
            turns.append(self._turn(world, held))
            events += tick(world, *turns[-1])
            trail.append(world.centre(world.steered))
            if _lost_a_player(world):
                raise Mishap(f"{cause_of_death(world)} {whereabouts(world)}")
            if unseen and world.status.seen and not world.status.origin:
                watcher = next(e.row for e in world.events if e.what is Happened.ALERT)
                raise Mishap(f"seen by {name_of(world, watcher)} {whereabouts(world)}")
            if world.status.outcome == CLEARED:
                break
        end = Moment(capture(world), last, repeats)
        return Take(played, events, trail, departures, end, headway(world), turns)

    def follow(self, moment: Moment, take: Take) -> Moment:
        """Have the understudies repeat a take. Raises `Mishap`."""
        if moment.late_start is None:
            return take.end
        late_start = self._repeat(moment.late_start, take.inputs, take.headway, take.end.last)
        leaver, begun, lingering = moment.late_leaver, 0, list[Input]()
        for index, state, waiting, expected in take.departures:
            if leaver:
                self._repeat(leaver, lingering + take.inputs[begun:index], expected, waiting)
            leaver, begun, lingering = state, index, [waiting] * LATE
        if leaver:
            inputs = lingering + take.inputs[begun:]
            leaver = self._repeat(leaver, inputs, take.headway, take.end.last)
        return take.end._replace(late_start=late_start, late_leaver=leaver)

    def _turn(self, world: World, held: Input) -> Turn:
        """The player who is not being followed keeps still, ducked or not."""
        if not self._two:
            return (held,)
        world.followed = seat = self.world.followed
        other = Input(world.at.buttons[world.players[1 - seat]] & DOWN)
        return (other, held) if seat else (held, other)

    def _waiting(self, held: Input) -> bool:
        at, body = self.world.at, self.world.steered
        supported = at.contact[body] & FLOOR or at.floats[body] or at.depth[body]
        still = not (at.vx[body] or at.vy[body])
        return held in (Input(), Input(DOWN)) and bool(supported) and still

    def _repeat(
        self, state: WorldState, inputs: list[Input], expected: Headway, last: Input
    ) -> WorldState:
        world = self._double
        assert world is not None
        restore(world, state)
        world.events = []
        for held in inputs + [last] * (LATE * expected.cleared):
            tick(world, *self._turn(world, held))
            if world.status.outcome != PLAYING or _lost_a_player(world):
                break
        if problem := self._shortfall(world, expected):
            raise Mishap(f"when {LATE} ticks late, {problem} {whereabouts(world)}")
        return capture(world)

    @staticmethod
    def _shortfall(world: World, expected: Headway) -> str:
        got = headway(world)
        if _lost_a_player(world):
            return cause_of_death(world)
        if got.gains != expected.gains:
            return "missed a pickup or a hack"
        if got.seen and not expected.seen:
            return "seen"
        if expected.cleared:
            return "" if got.cleared else "short of the exit"
        if expected.riding and got.place:
            return f"missed {name_of(world, expected.riding)}"
        if expected.place and not got.cleared:
            x, feet = world.centre(world.steered)[0], world.box(world.steered)[3]
            if abs(x - expected.place[0]) > ASTRAY or abs(feet - expected.place[1]) > 2 * TILE:
                return "off course"
        return ""
