"""What the editor draws over the level: wires, cones, paths, grips, warnings and the pointer."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice, pairwise

import pygame
from pygame import Rect, Surface

from game.assets import palette as ink
from game.assets.palette import Colour
from game.editor.canvas import figures
from game.editor.canvas.viewport import Viewport
from game.editor.model import handles, placing, wiring
from game.editor.model.area import Area
from game.editor.model.handles import Place
from game.editor.model.level import START, Level
from game.editor.model.warnings import Concern
from game.editor.tools.gestures import Gesture
from game.editor.tools.workbench import PAINTING, SMALLEST_GRIPS, Workbench
from game.formats.fields import TILE, Offset
from game.formats.thing import Thing
from game.formats.tilemap import TILE_MASK, Tile
from game.render import font, sprites, wires
from game.render.textart import blank, plain_copy
from game.things.beams.spec import Lamp
from game.things.carriers.spec import Elevator
from game.things.enemies.spec import Enemy
from game.things.floods.spec import Flood

MOST_WIRES = 32
MOST_ROUTES = 8  # cones and paths, besides the chosen thing's
MOST_OUTLINES = 64
RAY_DEGREES = 6
CONE_ALPHA = 60
Point = tuple[int, int]


class Overlays:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._view, self._level = bench, bench.view, bench.level
        self._listed: object = None
        self._wires: list[tuple[int, int]] = []
        self._routed: list[Thing] = []

    def draw_workings(self, surface: Surface, in_view: list[int]) -> None:
        """How the things in view are joined, where they look, and where they go."""
        bench, view, things = self._bench, self._view, self._level.things
        if self._listed is not in_view:
            self._list(in_view)
        chosen, key = bench.chosen, bench.selection.only
        for thing in self._routed:
            if thing is not chosen:
                self._draw_routes(surface, thing, lit=False)
        own = set() if key is None else wiring.wires(self._level, key)
        for source, target in [*self._wires, *islice(own, MOST_WIRES)]:
            lit = (source, target) in own or bench.tool == "wire"
            route = wires.route(_socket(view, things[source]), _socket(view, things[target]))
            wires.draw_wire(surface, route, ink.AMBER if lit else ink.TAN)
            for x, y in wires.beads(route, bench.app.time * 30 % 24, 24, 24 * lit):
                surface.fill(ink.YELLOW, Rect(x - 1, y - 1, 3, 3).clip(view.screen))
        if chosen:
            self._draw_routes(surface, chosen, lit=True)

    def draw_concerns(self, surface: Surface, concerns: Sequence[Concern]) -> None:
        mark, shown = figures.button_icon("concern"), self._view.shown
        bob = int(self._bench.app.time * 2) % 2
        for concern in concerns:
            if shown.holds(concern.x, concern.y):
                x, y = self._view.point(concern.x + 1, concern.y + 1)
                surface.blit(mark, (x - 5, y - 7 - bob))

    def draw_selection(self, surface: Surface) -> None:
        bench, view = self._bench, self._view
        selection, phase = bench.selection, int(bench.app.time * 12)
        if selection and selection.only is None:
            _marquee(surface, view.box(selection.bounds), phase)
        for key in islice(selection.keys, MOST_OUTLINES):
            _brackets(surface, _body(view, self._level.things[key]), ink.WHITE)
        for grip in bench.grips():
            _centred(surface, figures.button_icon(f"grip_{grip.role}"), view.point(*grip.place))
        if plug := bench.plug_point():
            _centred(surface, figures.button_icon("grip_wire"), plug)
        edge = figures.button_icon("edge")
        for side, point in bench.edge_points().items():
            _centred(surface, edge if side in ("top", "bottom") else _turned(edge), point)

    def draw_pointer(self, surface: Surface, gesture: Gesture | None, hover: Point | None) -> None:
        """What the drag is doing, or else what a click would do."""
        bench, view, level = self._bench, self._view, self._level
        at = view.point(*gesture.place) if gesture else hover
        if bench.plugged is not None:
            source = level.things[bench.plugged]
            _brackets(surface, _body(view, source), ink.AMBER)
            if at:
                wires.draw_wire(surface, wires.route(_socket(view, source), at), ink.YELLOW)
        if gesture and gesture.outline:
            box = view.box(gesture.outline)
            _marquee(surface, box, int(bench.app.time * 12))
            size = f"{gesture.outline.width}\N{MULTIPLICATION SIGN}{gesture.outline.height}"
            label = font.render(size, ink.WHITE, outline=True)
            x, y = view.point(*gesture.place)
            surface.blit(
                label, label.get_rect(midbottom=(x, y - 2 * bench.reach)).clamp(view.clear)
            )
        elif at and (not gesture or bench.plugged is not None):
            self._draw_promise(surface, at)

    def _draw_promise(self, surface: Surface, at: Point) -> None:
        bench, view, level = self._bench, self._view, self._level
        spot, wiring_up = view.spot_at(*at), bench.plugged is not None or bench.tool == "wire"
        key = None
        if wiring_up or bench.tool in ("select", "brush", "erase", "pick"):
            wholly = bench.tool not in ("brush", "erase")
            key = bench.thing_at(view.place_at(*at), slack=bench.reach * wiring_up, wholly=wholly)
        part = level.things[START] if bench.tool == "try" else bench.part
        if key is not None:
            _brackets(surface, _body(view, level.things[key]), ink.AMBER if wiring_up else ink.CYAN)
        elif not level.bounds.holds(*spot) or wiring_up or bench.tool == "select":
            return
        elif bench.tool in (*PAINTING, "try") and not isinstance(part, str):
            thing = figures.as_shown(level, placing.fitted(level, part, spot))
            x, y = view.point(thing.x, thing.y)
            for piece, across, down in figures.pieces(thing, view.zoom):
                surface.blit(_faint(piece), (x + across, y + down))
        else:
            colour = ink.PINK if bench.tool == "erase" else ink.CYAN
            _brackets(surface, view.box(Area.spanning(spot, spot)), colour)

    def _list(self, in_view: list[int]) -> None:
        level, near = self._level, self._view.shown.grown(4)
        self._listed, self._wires, self._routed = in_view, [], []
        for key in in_view if self._view.zoom >= SMALLEST_GRIPS else ():
            thing = level.things[key]
            if not near.holds(thing.x, thing.y):
                continue
            if (thing.links or thing.id) and len(self._wires) < MOST_WIRES:
                joined = wiring.wires(level, key).difference(self._wires)
                self._wires += islice(joined, MOST_WIRES - len(self._wires))
            if isinstance(thing, Enemy | Elevator) and len(self._routed) < MOST_ROUTES:
                self._routed.append(thing)

    def _draw_routes(self, surface: Surface, thing: Thing, *, lit: bool) -> None:
        view = self._view
        if isinstance(thing, Enemy):
            rays = _rays(self._level, self._level.steps, thing)
            cone, (x, y) = _cone(rays, view.zoom, lit), view.point(*handles.eye_of(thing))
            surface.blit(cone[0], (x + cone[1], y + cone[2]))
            if lit:
                tip = view.point(*handles.along_sight(thing, 0, thing.sight))
                _dotted(surface, [(x, y), tip], ink.LILAC)
        for path in handles.paths_of(thing):
            stops = path.read(thing)
            stops = (Offset(), *stops) if len(stops) == 1 else stops
            points = [view.point(*handles.stop_place(thing, stop)) for stop in stops]
            colour = ink.LIME if path.path[0] == "hacked" else ink.CYAN
            _dotted(surface, points, colour if lit else ink.TEAL)
            if lit and isinstance(thing, Elevator):
                for stop in stops:
                    deck = view.box(Area.under(thing).moved(stop.dx, stop.dy))
                    pygame.draw.rect(surface, colour, (*deck.topleft, deck.width, 4), 1)
        if lit and isinstance(thing, Lamp):
            middle = view.point(thing.x + 0.5, thing.y + 0.5)
            pygame.draw.circle(surface, ink.YELLOW, middle, thing.radius * view.zoom, 1)
        if lit and isinstance(thing, Flood):
            area = Area.under(thing)
            _marquee(surface, view.box(area._replace(top=area.top - thing.rise)), 0, ink.ORANGE)


def _body(view: Viewport, thing: Thing) -> Rect:
    box = figures.body(thing)
    size = box.width * view.zoom // TILE, box.height * view.zoom // TILE
    return Rect(view.point(box.left / TILE, box.top / TILE), size)


def _socket(view: Viewport, thing: Thing) -> Point:
    width, height = thing.footprint
    return view.point(thing.x + min(width, 8) / 2, thing.y + 1 - height / 2)


def _centred(surface: Surface, picture: Surface, at: Point) -> None:
    surface.blit(picture, picture.get_rect(center=at))


def _turned(picture: Surface) -> Surface:
    return sprites.pointing(picture, "left")


def _brackets(surface: Surface, box: Rect, colour: Colour) -> None:
    box = box.inflate(2, 2)
    arm = min(4, box.width // 3, box.height // 3)
    for x, across in (box.left, arm), (box.right - 1, -arm):
        for y, down in (box.top, arm), (box.bottom - 1, -arm):
            pygame.draw.lines(surface, colour, False, [(x + across, y), (x, y), (x, y + down)])


def _marquee(surface: Surface, box: Rect, phase: int, colour: Colour = ink.WHITE) -> None:
    """Dashes that crawl around a box."""
    box = box.clip(surface.get_rect().inflate(4, 4))
    across, down = _dashes(colour, max(surface.size) + 16)
    for y, shift in (box.top, -phase % 8), (box.bottom - 1, phase % 8):
        surface.blit(across, (box.left, y), (shift, 0, box.width, 1))
    for x, shift in (box.left, phase % 8), (box.right - 1, -phase % 8):
        surface.blit(down, (x, box.top), (0, shift, 1, box.height))


def _dotted(surface: Surface, points: Iterable[Point], colour: Colour) -> None:
    screen, dot = surface.get_rect(), _dot(colour)
    for one, other in pairwise(points):
        if shown := screen.clipline(one, other):
            surface.fblits([(dot, at) for at in wires.beads([*shown], 0, 5, 128)])
        pygame.draw.circle(surface, colour, one, 2)
        pygame.draw.circle(surface, colour, other, 2)


@lru_cache
def _dot(colour: Colour) -> Surface:
    dot = Surface((1, 1))
    dot.fill(colour)
    return dot


@lru_cache(maxsize=4)
def _dashes(colour: Colour, length: int) -> tuple[Surface, Surface]:
    strip = Surface((length, 1))
    strip.fill(ink.INK)
    for x in range(0, length, 8):
        strip.fill(colour, (x, 0, 4, 1))
    return strip, pygame.transform.rotate(strip, 90)


@lru_cache(maxsize=16)
def _faint(picture: Surface) -> Surface:
    faint = plain_copy(picture)
    faint.set_alpha(150)
    return faint


@lru_cache(maxsize=64)
def _rays(level: Level, steps: int, enemy: Enemy) -> tuple[Place, ...]:
    """How far it sees across its cone, from its eye, to the nearest half tile."""
    (x, y), count, ends = handles.eye_of(enemy), math.ceil(enemy.angle / RAY_DEGREES), []
    around = Area.under(enemy).grown(enemy.sight + 1).within(level.bounds)
    rows = (level.cells[around.slices] & TILE_MASK == Tile.GROUND.value).tolist()
    for ray in range(count + 1):
        ahead = handles.along_sight(enemy, enemy.angle * (ray / count - 0.5), 0.5)
        across, down, halves = ahead[0] - x, ahead[1] - y, 1
        while halves < 2 * enemy.sight:
            to_x, to_y = x + across * halves, y + down * halves
            if around.holds(to_x, to_y) and rows[int(to_y) - around.top][int(to_x) - around.left]:
                break
            halves += 1
        ends.append((across * halves, down * halves))
    return tuple(ends)


@lru_cache(maxsize=32)
def _cone(rays: tuple[Place, ...], zoom: int, lit: bool) -> figures.Piece:
    points = [(0, 0), *((round(x * zoom), round(y * zoom)) for x, y in rays)]
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    cone = blank(max(xs) - left + 1, max(ys) - top + 1)
    points = [(x - left, y - top) for x, y in points]
    pygame.draw.polygon(cone, ink.LILAC, points)
    pygame.draw.polygon(cone, ink.WHITE, points, 1)
    cone.set_alpha(CONE_ALPHA * (3 if lit else 2) // 2, pygame.RLEACCEL)
    return cone, left, top
