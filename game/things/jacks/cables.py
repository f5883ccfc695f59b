"""Jacks' cables: at rest behind the things, and in front of them while a plug is on the move."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

import numpy as np
from pygame import Rect

from game.assets.palette import CIRCUIT_COLOURS, GREEN, SILVER, WHITE, Colour
from game.engine.columns import BODY
from game.engine.events import Event
from game.engine.grid import TileGrid
from game.engine.plugs import cable_reaches, inlets
from game.engine.sight import Point
from game.engine.world import World
from game.formats.fields import TILE
from game.render import sprites, wires
from game.render.cords import Cord, at_rest
from game.render.frame import ViewFrame, inside
from game.render.looks import LOOKS, is_unseen, rows_of
from game.render.passes import Painter
from game.things.jacks.rules import JackColumns, JackEvent
from game.things.jacks.spec import Jack

MOST_CABLES = 12  # of the nearest jacks
MOST_FEEDS = 4  # into one jack
MOST_LIT = 12
MOST_SWINGING = 6
SWING_TICKS = 50  # after a plug has been let go
LOOSE_END = 4, 15  # from its jack, of a plug that is in nothing
NEARLY_TAUT = 0.85
_beads = lru_cache(maxsize=256)(wires.beads)


class Cabling(NamedTuple):
    """A jack's wires, in the stage's pixels."""

    feeds: list[tuple[wires.Route, Rect]]  # and the bounds of each
    cables: list[tuple[wires.Route, Rect]]
    reach: Rect


class LaidCables(Painter):
    """With the wires that feed each jack, so that a player can tell what its signal is."""

    needs = Jack

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._jacks = np.array(rows_of(world, Jack), np.intp)
        self._wiring = world.wiring
        self._joined: dict[int, tuple[list[int], bool]] = {}  # its sources, and if all stays put
        self._still: dict[int, Cabling] = {}  # of the jacks whose wires cannot move

    def draw(self, frame: ViewFrame) -> None:
        world, view = self.world, frame.view.inflate(TILE, TILE)
        if self._wiring is not world.wiring:
            self._forget_rewired()
        for jack in frame.nearest(self._jacks, MOST_CABLES):
            feeds, cables, reach = self._still.get(jack) or self._lay_out(frame, jack)
            if not reach.colliderect(view):
                continue
            sources, still = self._joined[jack]
            for source, (points, bounds) in zip(sources, feeds, strict=True):
                if bounds.colliderect(view):
                    colour = GREEN if wires.is_live(world, source) else wires.DEAD
                    wires.lay(frame, points, colour, ringed=True, still=still)
            for points, bounds in () if _swinging(frame, jack) else cables:
                if bounds.colliderect(view):
                    wires.lay(frame, points, _colour(frame, jack), ringed=False, still=still)
                    _draw_fittings(frame, jack, points, frame.view.topleft)

    def _forget_rewired(self) -> None:
        old, new = self._wiring, self.world.wiring
        for jack in [*self._joined]:
            if old.wires[jack] != new.wires[jack] or old.sources(jack) != new.sources(jack):
                del self._joined[jack]
                self._still.pop(jack, None)
        self._wiring = new

    def _lay_out(self, frame: ViewFrame, jack: int) -> Cabling:
        world, (left, top) = self.world, frame.view.topleft
        if jack not in self._joined:
            feeding = world.wiring.sources(jack)[:MOST_FEEDS]
            sources = [row for row in feeding if _stays_in_sight(world, row)]
            joined = jack, *sources, *world.wiring.wires[jack][:MOST_FEEDS]
            self._joined[jack] = sources, all(_stays_put(world, row) for row in joined)
        sources, still = self._joined[jack]
        starts = [wires.body_of(frame, row).move(left, top).center for row in (jack, *sources)]
        ends = [(x + left, y + top) for x, y in _ends(frame, jack)]
        cabling = _cabling(world.grid, starts[0], (*starts[1:],), (*ends,))
        if still:
            self._still[jack] = cabling
        return cabling


@lru_cache(maxsize=2 * MOST_CABLES)
def _cabling(grid: TileGrid, jack: Point, sources: wires.Route, ends: wires.Route) -> Cabling:
    routes = [(*wires.route(source, jack),) for source in sources]
    hung = [at_rest(grid, jack, end) for end in ends]
    feeds, cables = ([(one, wires.bounds_of(one)) for one in some] for some in (routes, hung))
    return Cabling(feeds, cables, cables[0][1].unionall([bounds for _, bounds in feeds + cables]))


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
        if not (holders or self._moved):
            return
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
        colour = WHITE if strain > NEARLY_TAUT else _colour(frame, jack)
        wires.draw_cable(frame.surface, points, colour)
        _draw_fittings(frame, jack, (*points,), (0, 0))


def _stays_put(world: World, row: int) -> bool:
    thing = world.things[row]
    return LOOKS[type(thing)].traced and not (thing.mount or world.at.flags[row] & BODY)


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


def _draw_fittings(frame: ViewFrame, jack: int, points: wires.Route, corner: Point) -> None:
    """The plug, and any current. The screen's top left is at `corner` among the points."""
    left, top = corner
    if frame.world.at.active[jack]:
        bead = sprites.find("jack", "current").frame()
        across, down = left + bead.width // 2, top + bead.height // 2
        places = _beads(points, frame.tick % 20, 20, 40)
        frame.surface.fblits([(bead, (x - across, y - down)) for x, y in places])
    plug = sprites.find("jack", f"{frame.world.things[jack].circuit}_plug", "plug")
    frame.put(plug.frame(), center=(points[-1][0] - left, points[-1][1] - top))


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
