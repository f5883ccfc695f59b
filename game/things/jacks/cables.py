"""Jacks' cables: at rest behind the things, and in front of them while a plug is on the move."""

from functools import lru_cache, partial
from math import dist

import numpy as np
from pygame import Rect

from game.assets.palette import CIRCUIT_COLOURS, GREEN, SILVER, WHITE, Colour
from game.engine.columns import BODY
from game.engine.events import Event
from game.engine.plugs import cable_reaches, inlets
from game.engine.sight import Point
from game.engine.wiring import Wiring
from game.engine.world import World
from game.formats.fields import TILE
from game.render import sprites, wires
from game.render.cords import Cord, hanging
from game.render.frame import ViewFrame, inside
from game.render.looks import LOOKS, is_unseen, rows_of
from game.render.passes import Painter
from game.render.sightlines import as_rect
from game.things.jacks.rules import JackColumns, JackEvent
from game.things.jacks.spec import Jack

MOST_CABLES = 12  # of the nearest jacks
MOST_FEEDS = 4  # into one jack
MOST_LIT = 12
MOST_SWINGING = 6
SWING_TICKS = 50  # after a plug has been let go
LOOSE_END = 4, 15  # from its jack, of a plug that is in nothing
NEARLY_TAUT = 0.85
SLACK = 32, 128  # around the view: room for an arch or a sag


class LaidCables(Painter):
    """With the wires that feed each jack, so that a player can tell what its signal is."""

    needs = Jack

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._jacks = np.array(rows_of(world, Jack), np.intp)
        self._reach = lru_cache(maxsize=4 * MOST_CABLES)(partial(_reach, world))

    def draw(self, frame: ViewFrame) -> None:
        world, at = self.world, self.world.at
        around, in_stage = frame.surface.get_rect().inflate(SLACK), frame.view.inflate(SLACK)
        for jack in frame.nearest(self._jacks, MOST_CABLES):
            if (reach := self._reach(jack, world.wiring)) and not reach.colliderect(in_stage):
                continue
            start = wires.body_of(frame, jack).center
            spot = Rect(start, (1, 1))
            for source in world.wiring.sources(jack)[:MOST_FEEDS]:
                feeder = wires.body_of(frame, source)
                if spot.union(feeder).colliderect(around) and _stays_in_sight(world, source):
                    colour = GREEN if wires.is_live(world, source) else wires.DEAD
                    wires.draw_wire(frame.surface, wires.route(feeder.center, start), colour)
            if not _swinging(frame, jack):
                for end in _ends(frame, jack):
                    if spot.union(end, (1, 1)).colliderect(around):
                        _draw(frame, jack, hanging(frame, start, end), live=at.active[jack])


class HeldCables(Painter):
    needs = Jack

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._cords: dict[int, Cord] = {}
        self._jacks = rows_of(world, Jack)
        self._moved: dict[int, None] = {}  # the jacks whose plugs may be on the move

    def cut(self) -> None:
        self._cords.clear()
        self._moved = dict.fromkeys(self._jacks)

    def react(self, event: Event) -> None:
        if isinstance(event.what, JackEvent):
            self._moved[event.value or event.row] = None

    def draw(self, frame: ViewFrame) -> None:
        world = self.world
        holders = {world.at.plug[row]: row for row in world.plug.nonzero()[0].tolist()}
        moving = [jack for jack in {**holders, **self._moved} if _swinging(frame, jack)]
        self._moved = dict.fromkeys(moving)
        self._cords = {jack: cord for jack, cord in self._cords.items() if jack in self._moved}
        for jack in moving[:MOST_SWINGING]:
            holder = holders.get(jack)
            if holder in world.players:
                _light_up(frame, jack)
            self._swing(frame, jack, _hand(frame, holder) if holder else _ends(frame, jack)[0])

    def _swing(self, frame: ViewFrame, jack: int, end: Point) -> None:
        at, start = self.world.at, wires.body_of(frame, jack).center
        if jack not in self._cords:
            just_out = at.on[jack] and frame.tick - at.changed_at[jack] < 6
            self._cords[jack] = Cord(frame, start, _last_place(frame, jack) if just_out else end)
        strain = dist(start, end) / at.cable[jack] if at.cable[jack] and at.on[jack] else 0
        points = self._cords[jack].follow(frame, start, end, max(1 - strain, 0) ** 0.5)
        _draw(frame, jack, points, live=at.active[jack], taut=strain > NEARLY_TAUT)


def _reach(world: World, jack: int, wiring: Wiring) -> Rect | None:
    """The part of the stage that a jack and all it is wired to are in, unless one can move."""
    feeders = (row for row in wiring.sources(jack)[:MOST_FEEDS] if _stays_in_sight(world, row))
    rows = jack, *feeders, *wiring.wires[jack][:MOST_FEEDS]
    things = [world.things[row] for row in rows]
    if any(world.at.flags[row] & BODY for row in rows) or any(
        thing.mount or not LOOKS[type(thing)].traced for thing in things
    ):
        return None
    tiles = [Rect(world.home(row), (TILE, TILE)) for row in rows]
    return tiles[0].unionall(tiles + [as_rect(world.box(row)) for row in rows])


def _swinging(frame: ViewFrame, jack: int) -> bool:
    at = frame.world.at
    return bool(at.on[jack] or 0 < at.changed_at[jack] > frame.tick - SWING_TICKS)


def _stays_in_sight(world: World, row: int) -> bool:
    """A wire to a guard would trail after him, and one from another jack is its cable."""
    return not (is_unseen(world, row) or world.at.flags[row] & BODY or world.rules[row].has_plug)


def _ends(frame: ViewFrame, jack: int) -> list[Point]:
    targets = frame.world.wiring.wires[jack][:MOST_FEEDS]
    ends = [wires.body_of(frame, row).center for row in targets]
    return ends or [frame.box(jack).move(LOOSE_END).center]


def _last_place(frame: ViewFrame, jack: int) -> Point:
    """Where a plug was, before it flew to a hand."""
    things = frame.world.things
    first = (row for row, thing in enumerate(things) if thing.id in things[jack].links)
    return wires.body_of(
        frame, JackColumns.of(frame.world).plugged_into[jack] or next(first, jack)
    ).center


def _hand(frame: ViewFrame, holder: int) -> Point:
    box = frame.box(holder)
    return box.centerx - 6 * frame.world.at.facing[holder], box.bottom - 6


def _colour(frame: ViewFrame, jack: int) -> Colour:
    return CIRCUIT_COLOURS.get(frame.world.things[jack].circuit or "", SILVER)


def _draw(frame: ViewFrame, jack: int, points: list[Point], live: int, taut: bool = False) -> None:
    wires.draw_cable(frame.surface, points, WHITE if taut else _colour(frame, jack))
    if live:
        bead = sprites.find("jack", "current").frame()
        left, up = bead.width // 2, bead.height // 2
        places = wires.beads(points, frame.tick % 20, 20, 40)
        frame.surface.fblits([(bead, (x - left, y - up)) for x, y in places])
    plug = sprites.find("jack", f"{frame.world.things[jack].circuit}_plug", "plug")
    frame.put(plug.frame(), center=points[-1])


def _light_up(frame: ViewFrame, jack: int) -> None:
    """Marks all that can take the plug, at the edge of the screen if it is beyond."""
    world, room = frame.world, inside(frame.surface).inflate(-4, -4)
    circuit = world.things[jack].circuit
    for row in frame.nearest(inlets(world, jack), MOST_LIT):
        if cable_reaches(world, jack, row):
            body = wires.body_of(frame, row)
            beacon = sprites.find("jack", f"{circuit}_beacon").frame(frame.clock)
            place = beacon.get_rect(center=body.center).clamp(room)
            frame.surface.blit(beacon, place)
            frame.put(sprites.mark(f"{circuit}_circuit").frame(), center=place.center)
