from functools import cache
from itertools import pairwise
from typing import cast

from game.autopilot.layout import Bouncer, Deck, Port, Spot, Wall
from game.autopilot.mechanics import MECHANICS, Mechanic, upon
from game.autopilot.names import tile_of
from game.autopilot.nav_graph import NavGraph
from game.autopilot.navigation import BOUNCES, NAVIGATION, Navigation
from game.engine.columns import BUSY, FLOOR, NOBODY
from game.engine.world import World
from game.formats.fields import TILE
from game.things.carriers.loads import LoadEvent
from game.things.carriers.rules import CarrierEvent, CarrierTuning, ElevatorRules
from game.things.carriers.spec import Bumper, Canister, Conveyor, Crate, Elevator, Teleporter

BOUNCES.add(CarrierEvent.BOUNCE)
NAVIGATION[Canister] = Navigation


@NAVIGATION.of(Elevator)
class ElevatorNavigation(Navigation[Elevator]):
    def spot(self) -> tuple[float, float]:
        left, top, _, _ = self.world.box(self.row)
        return left / TILE, top / TILE

    def feature(self) -> Deck:
        row, rules = self.row, cast(ElevatorRules, self.world.rules[self.row])
        motion = self.thing.hacked if self.on() else self.thing.normal
        here = x, y = round(self.spot()[0]), round(self.spot()[1])
        stops = rules.stops(motion) if self.at.flags[row] & BUSY else [here]
        stepped, still = motion.mode == "step", motion.mode == "still"
        track = _track(*stops) if stepped else _track(*stops, stops[0])
        if all(max(abs(x - on_x), abs(y - on_y)) > (len(track) > 1) for on_x, on_y in track):
            track = _track(here, stops[0])[:-1] + track
        # One that is on its way to rest will not come back for him.
        ends = (here, stops[0]) if still else tuple(stops[:1] if stepped else stops)
        return Deck(row, self.thing.width, track, ends, stepped or still, motion.speed)


@cache
def _track(*stops: Spot) -> tuple[Spot, ...]:
    track = [stops[0]]
    for (x, y), (to_x, to_y) in pairwise(stops):
        steps = max(abs(to_x - x), abs(to_y - y))
        track += [
            (x + round((to_x - x) * n / steps), y + round((to_y - y) * n / steps))
            for n in range(1, steps + 1)
        ]
    return tuple(track)


@NAVIGATION.of(Crate)
class CrateNavigation(Navigation[Crate]):
    def feature(self) -> Wall | None:
        """While it rests. One crate is as good as another, so the wall is nobody's."""
        at, row = self.at, self.row
        if at.held_by[row] or at.tumbling[row]:
            return None
        if not at.flags[row] or at.carry_x[row] or (at.vy[row] and not at.contact[row] & FLOOR):
            return None
        left, top = (tiles * TILE for tiles in tile_of(self.world, row))
        return Wall(NOBODY, (left, top, left + TILE, top + TILE))


@NAVIGATION.of(Conveyor)
class ConveyorNavigation(Navigation[Conveyor]):
    def feature(self) -> Deck | None:
        """One that is set into the ground is walked over like the rest of it."""
        x, y = here = self.thing.x, self.thing.y
        if all(self.world.grid.is_wall(x + n, y) for n in range(self.thing.width)):
            return None
        return Deck(self.row, self.thing.width, (here,), (here,), True, self.thing.speed)


@NAVIGATION.of(Bumper)
class BumperNavigation(Navigation[Bumper]):
    def feature(self) -> Bouncer | None:
        tuning, spot = CarrierTuning.of(self.world), (self.thing.x, self.thing.y)
        return Bouncer(spot, tuning.bounce_speed, tuning.held_bounce_speed) if self.on() else None


@NAVIGATION.of(Teleporter)
class TeleporterNavigation(Navigation[Teleporter]):
    def feature(self) -> Port | None:
        partner = self.world.wiring.partner.get(self.row, NOBODY)
        here, there = self.thing, self.world.things[partner]
        return Port((here.x, here.y), (there.x, there.y)) if partner and self.on() else None

    def tiles(self, graph: NavGraph) -> list[int]:
        foot = graph.grid.node(self.thing.x, self.thing.y)
        return [graph.ports.get(foot, foot)]


def _conveys(world: World) -> bool:
    """The hero has reversed one, or stands on one."""
    ridden = world.things[world.at.riding[world.steered]]
    return bool(isinstance(ridden, Conveyor) or upon(CarrierEvent.REVERSE)(world))


MECHANICS["throw"] = Mechanic(upon(LoadEvent.THROW))
MECHANICS["conveyor"] = Mechanic(_conveys)
MECHANICS["carry"] = Mechanic(upon(LoadEvent.CATCH), featured=False)
MECHANICS["teleporter"] = Mechanic(upon(CarrierEvent.TELEPORT), featured=False)
