"""What the editor draws over the level: wires, cones, paths, grips, warnings and the pointer."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from pygame import Rect, Surface

from game.assets import palette as ink
from game.editor.canvas import figures
from game.editor.canvas.guides import Point, brackets, draw_guides, marquee
from game.editor.canvas.viewport import Viewport
from game.editor.model import placing, wiring
from game.editor.model.area import Area
from game.editor.model.traits import traits_of
from game.editor.model.warnings import Concern
from game.editor.tools.mount import Mount
from game.editor.tools.rooms import DrawRoom, draw_rooms
from game.editor.tools.tool import Gesture
from game.editor.tools.toolbox import Toolbox
from game.editor.tools.wire import Wire
from game.editor.tools.workbench import SMALLEST_GRIPS
from game.formats.fields import TILE
from game.formats.thing import Thing
from game.render import font, sprites, wires
from game.render.textart import plain_copy

MOST_WIRES = 32
MOST_GUIDED = 8  # things, besides the chosen one
MOST_OUTLINES = 64


class Overlays:
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox, bench = toolbox, toolbox.bench
        self._bench, self._view, self._level = bench, bench.view, bench.level
        self._listed: object = None
        self._wires: list[tuple[int, int]] = []
        self._guided: list[Thing] = []
        self._mounts: list[tuple[Thing, Thing]] = []

    def draw_workings(self, surface: Surface, in_view: list[int]) -> None:
        """How the things in view are joined, where they look, and where they go."""
        bench, view, things = self._bench, self._view, self._level.things
        if self._listed is not in_view:
            self._list(in_view)
        draw_rooms(surface, bench, self._toolbox.tool is DrawRoom)
        chosen, key = bench.chosen, bench.selection.only
        for thing in self._guided:
            if thing is not chosen:
                draw_guides(surface, view, self._level, thing, False)
        own = set() if key is None else wiring.wires(self._level, key)
        for source, target in [*self._wires, *islice(own, MOST_WIRES)]:
            lit = (source, target) in own or self._toolbox.tool is Wire
            route = wires.route(_socket(view, things[source]), _socket(view, things[target]))
            wires.draw_wire(surface, route, ink.AMBER if lit else ink.TAN)
            for x, y in wires.beads(route, bench.app.time * 30 % 24, 24, 24 * lit):
                surface.fill(ink.YELLOW, Rect(x - 1, y - 1, 3, 3).clip(view.screen))
        for rider, lift in self._mounts:
            _draw_mount(surface, view, rider, _socket(view, lift))
        if chosen:
            draw_guides(surface, view, self._level, chosen, True)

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
            marquee(surface, view.box(selection.bounds), phase)
        for key in islice(selection.keys, MOST_OUTLINES):
            brackets(surface, _body(view, self._level.things[key]), ink.WHITE)
        for grip in bench.grips():
            _centred(surface, figures.button_icon(f"grip_{grip.role}"), view.point(*grip.place))
        if plug := bench.plug_point():
            _centred(surface, figures.button_icon("grip_wire"), plug)
        if clamp := bench.clamp_point():
            _centred(surface, figures.button_icon("grip_mount"), clamp)
        turned = sprites.pointing(edge := figures.button_icon("edge"), "left")
        for side, point in bench.edge_points().items():
            _centred(surface, edge if side in ("top", "bottom") else turned, point)

    def draw_pointer(self, surface: Surface, gesture: Gesture | None, hover: Point | None) -> None:
        """What the drag is doing, or else what a click would do."""
        bench, view, level = self._bench, self._view, self._level
        at = view.point(*gesture.place) if gesture else hover
        if bench.plugged is not None:
            source = level.things[bench.plugged]
            brackets(surface, _body(view, source), ink.AMBER)
            if at:
                wires.draw_wire(surface, wires.route(_socket(view, source), at), ink.YELLOW)
        if isinstance(gesture, Mount) and at:
            _draw_mount(surface, view, level.things[gesture.key], at)
            if (lift := gesture.target) is not None:
                brackets(surface, _body(view, level.things[lift]), ink.CYAN)
        if gesture and gesture.outline:
            box = view.box(gesture.outline)
            marquee(surface, box, int(bench.app.time * 12))
            size = f"{gesture.outline.width}\N{MULTIPLICATION SIGN}{gesture.outline.height}"
            label = font.render(size, ink.WHITE, outline=True)
            x, y = view.point(*gesture.place)
            above = label.get_rect(midbottom=(x, y - 2 * bench.reach))
            surface.blit(label, above.clamp(view.clear))
        elif at and (not gesture or bench.plugged is not None):
            self._draw_promise(surface, at)

    def _draw_promise(self, surface: Surface, at: Point) -> None:
        bench, view, level = self._bench, self._view, self._level
        tool, spot = self._toolbox.tool if bench.plugged is None else Wire, view.spot_at(*at)
        if (key := tool.target(bench, view.place_at(*at))) is not None:
            brackets(surface, _body(view, level.things[key]), tool.thing_colour)
        elif not (level.bounds.holds(*spot) and tool.tile_colour):
            return
        elif part := tool.preview(bench):
            thing = traits_of(part).shown(placing.fitted(level, part, spot), level.cells)
            x, y = view.point(thing.x, thing.y)
            for piece, across, down in figures.pieces(thing, view.zoom):
                surface.blit(_faint(piece), (x + across, y + down))
        else:
            brackets(surface, view.box(Area.spanning(spot, spot)), tool.tile_colour)

    def _list(self, in_view: list[int]) -> None:
        level, near = self._level, self._view.shown.grown(4)
        self._listed, self._wires, self._guided, self._mounts = in_view, [], [], []
        for key in in_view if self._view.zoom >= SMALLEST_GRIPS else ():
            thing = level.things[key]
            if not near.holds(thing.x, thing.y):
                continue
            if (thing.links or thing.id) and len(self._wires) < MOST_WIRES:
                joined = wiring.wires(level, key).difference(self._wires)
                self._wires += islice(joined, MOST_WIRES - len(self._wires))
            if thing.mount in level.index.named and len(self._mounts) < MOST_WIRES:
                self._mounts.append((thing, level.things[level.index.named[thing.mount]]))
            if traits_of(thing).always_guided and len(self._guided) < MOST_GUIDED:
                self._guided.append(thing)


def _body(view: Viewport, thing: Thing) -> Rect:
    box = figures.body(thing)
    size = box.width * view.zoom // TILE, box.height * view.zoom // TILE
    return Rect(view.point(box.left / TILE, box.top / TILE), size)


def _socket(view: Viewport, thing: Thing) -> Point:
    width, height = thing.footprint
    return view.point(thing.x + min(width, 8) / 2, thing.y + 1 - height / 2)


def _draw_mount(surface: Surface, view: Viewport, rider: Thing, to: Point) -> None:
    x, y = _socket(view, rider)
    wires.draw_wire(surface, [(x, y), (x, to[1]), to], ink.CYAN)


def _centred(surface: Surface, picture: Surface, at: Point) -> None:
    surface.blit(picture, picture.get_rect(center=at))


@lru_cache(maxsize=16)
def _faint(picture: Surface) -> Surface:
    faint = plain_copy(picture)
    faint.set_alpha(150)
    return faint
