"""The spectacle of a hack: brackets and wires while choosing, then a pulse and a console line."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.assets import palette as ink
from game.assets.palette import Colour
from game.engine.columns import RELAY
from game.engine.events import Event, Happened
from game.engine.hacking import Refusal, Target
from game.engine.plugs import plug_for
from game.engine.sight import Point
from game.engine.world import World
from game.render import font, sprites, wires
from game.render.console import Console, promise
from game.render.far_ends import name_far_ends
from game.render.frame import ViewFrame, inside
from game.render.labels import draw_label
from game.render.looks import look_of
from game.render.names import Names
from game.render.preview import draw_preview, plug_promise
from game.render.reactions import refusal_text
from game.render.textart import blank, quick

MOST_IDLE_WIRES = 24
LOCK_ON_TICKS = 6
WIRE_TICKS = 12  # for the pulse to run down one wire
PULSE_TICKS = 60
LINGER_TICKS = 50  # so that even a quick press at nothing is answered
_BADGES = {Refusal.POWER: "power", Refusal.BUDGET: "hacks"}


class Aim(NamedTuple):
    """Hack is being held."""

    row: int  # the chosen target, or 0
    targets: Sequence[Target] | None = None  # if the caller has them already
    seat: int = 0


class Hacking:
    def __init__(self) -> None:
        self._chosen = self._chosen_at = 0
        self._pulse: tuple[int, int, int] | None = None  # the target, where from, and when
        self._console: Console | None = None
        self._missed_at = -LINGER_TICKS
        self._names = Names()
        # Of this frame, for its words.
        self._target: Target | None = None
        self._routes: list[list[Point]] = []

    def react(self, world: World, event: Event, clock: int, view: Rect) -> None:
        if event.what is Happened.HACK and event.cause:
            return  # a move needs no console
        if event.what in (Happened.HACK, Happened.REFUSED):
            self._console, self._missed_at = Console(world, event, clock), -LINGER_TICKS
        elif self._console:
            self._console.hear(world, event, view)
        if event.what is Happened.HACK:
            self._pulse = event.row, event.value, clock

    def forget(self) -> None:
        """The last hack may have been undone."""
        self._pulse = self._console = None

    def draw_wires(self, frame: ViewFrame, targets: Sequence[Target], chosen: int) -> list[int]:
        """Each target's wires, and all that follows from the chosen one. Returns their ends."""
        world, surface, ends, self._routes = frame.world, frame.surface, [], []
        others = (target.row for target in targets if target.row != chosen)
        idle = ((row, to) for row in others for to in wires.shown_from(world, row))
        for source, target in islice(idle, MOST_IDLE_WIRES):
            ends.append(target)
            wires.draw_wire(surface, wires.between(frame, source, target), ink.TEAL)
        for source, target, _ in wires.circuit(world, chosen) if chosen else ():
            ends.append(target)
            points, power = wires.between(frame, source, target), world.rules[source].supplies_power
            wires.draw_wire(surface, points, ink.AMBER if power else ink.CYAN)
            self._routes.append(points)
            wires.draw_beads(surface, wires.beads(points, frame.clock % 16, 16, 40), ink.WHITE, 4)
        if jack := plug_for(world, frame.player, chosen):
            draw_preview(frame, jack, chosen)
        frame.labels += [wires.body_of(frame, row) for row in ends]
        return ends

    def draw_targets(self, frame: ViewFrame, targets: Sequence[Target], chosen: int) -> None:
        if chosen != self._chosen:
            self._chosen, self._chosen_at = chosen, frame.clock
        for target in targets:
            if target.row != chosen:
                box = _bracket(frame, target.row, ink.SILVER if target.refusal else ink.RED, 0)
                frame.labels.append(box)
                if target.refusal:
                    frame.put(_badge(frame.world, target), center=box.topright)
        self._target = next((target for target in targets if target.row == chosen), None)
        if self._target:
            self._draw_chosen(frame, self._target)
        elif not targets:
            self._missed_at = frame.clock
            _draw_miss(frame)

    def draw_words(self, frame: ViewFrame) -> None:
        """After `draw_targets`, and after all else that could be drawn over them."""
        if self._target:
            _draw_promise(frame, self._target)
            name_far_ends(frame, self._chosen)

    def draw_names(self, frame: ViewFrame, standing_out: Iterable[int]) -> None:
        self._names.draw(frame, self._chosen, standing_out, self._routes)

    def draw_hint(self, frame: ViewFrame, target: Target | None) -> None:
        """Outside hack mode: what a quick press would hack."""
        self._chosen = 0
        if target:
            row, _, refusal = target
            done = frame.world.at.hacked[row]
            colour = ink.SILVER if refusal else ink.GREEN if done else ink.RED
            if refusal or not look_of(frame.world, row).draw_hint(frame):
                _bracket(frame, row, colour, frame.clock // 30 % 2)
        elif frame.clock - self._missed_at < LINGER_TICKS:
            _draw_miss(frame)

    def draw_aftermath(self, frame: ViewFrame) -> Rect | None:
        """Returns where the console line is, if it shows."""
        if self._pulse and frame.clock - self._pulse[2] < PULSE_TICKS:
            _draw_pulse(frame, *self._pulse)
        return self._console.draw(frame) if self._console else None

    def _draw_chosen(self, frame: ViewFrame, target: Target) -> None:
        row = target.row
        path = _signal_path(frame, row, target.via)
        beads = wires.beads(path, 10 + frame.clock // 2 % 5, 5, 120)
        wires.draw_beads(frame.surface, beads, ink.BLOOD if target.refusal else ink.LIME, 1)
        if target.via != frame.steered:
            pygame.draw.circle(frame.surface, ink.LIME, path[1], 9 + frame.clock // 5 % 4, 1)
        closing = max(0, LOCK_ON_TICKS - (frame.clock - self._chosen_at))
        _bracket(frame, row, ink.RED, 2 + 2 * closing + frame.clock // 12 % 2, bold=True)


def _draw_promise(frame: ViewFrame, target: Target) -> None:
    world, row = frame.world, target.row
    box = _around(frame, row, 4)  # the brackets breathe, and the label holds still
    if target.refusal:
        reason = refusal_text(world, row, target.refusal)
        draw_label(frame, reason, ink.AMBER, _badge(world, target), box)
    elif jack := plug_for(world, frame.player, row):
        draw_label(frame, plug_promise(world, jack, row), ink.WHITE, None, box)
    else:
        draw_label(frame, promise(world, row), ink.WHITE, None, box)


def _signal_path(frame: ViewFrame, row: int, via: int) -> list[tuple[int, int]]:
    """From the player to a target, by way of the camera that relays the hack, if one does."""
    relayed = frame.world.at.flags[via] & RELAY
    stops = (frame.steered, via, row) if relayed else (via, row)
    return [wires.body_of(frame, stop).center for stop in stops]


def _badge(world: World, target: Target) -> Surface:
    if target.refusal == Refusal.KEY:
        return sprites.mark(f"{world.things[target.row].needs_key}_key").frame()
    if target.refusal == Refusal.CABLE:
        return sprites.mark(f"{world.things[target.row].circuit or 'white'}_circuit").frame()
    return sprites.mark(_BADGES.get(target.refusal, "cooling")).frame()


def _around(frame: ViewFrame, row: int, wider: int) -> Rect:
    headroom = look_of(frame.world, row).headroom
    box = wires.body_of(frame, row).inflate(8 + 2 * wider, 8 + 2 * wider + headroom)
    box.y -= headroom // 2
    if not box.colliderect(frame.surface.get_rect().inflate(-16, -16)):
        box = Rect(0, 0, 12, 12).move_to(center=box.center).clamp(inside(frame.surface))
    return box


def _bracket(frame: ViewFrame, row: int, colour: Colour, wider: int, bold: bool = False) -> Rect:
    draw_brackets(frame.surface, box := _around(frame, row, wider), colour, bold)
    return box


def draw_brackets(surface: Surface, box: Rect, colour: Colour, bold: bool) -> None:
    corners = _corners(colour, bold)
    left, top, size = box.left - 1, box.top - 1, corners[0].width
    right, bottom = box.right + 1 - size, box.bottom + 1 - size
    places = (left, top), (right, top), (left, bottom), (right, bottom)
    surface.fblits(zip(corners, places, strict=True))


@lru_cache
def _corners(colour: Colour, bold: bool) -> list[Surface]:
    arm, thickness = (7, 2) if bold else (4, 1)
    corner = blank(arm + 2, arm + 2)
    edge, stroke = Rect(0, 0, arm + 2, thickness + 2), Rect(1, 1, arm, thickness)
    for paint, box in (ink.INK, edge), (colour, stroke):
        corner.fill(paint, box)
        corner.fill(paint, (box.topleft, box.size[::-1]))
    both = False, True
    return [quick(pygame.transform.flip(corner, x, y)) for y in both for x in both]


def _draw_miss(frame: ViewFrame) -> None:
    box = frame.box(frame.steered)
    over = box.move_to(bottom=box.top - 2 * font.HEIGHT)  # a sign's bubble may be at his feet
    draw_label(frame, "NO TARGET IN SIGHT", ink.SILVER, None, over)


def _draw_pulse(frame: ViewFrame, row: int, via: int, started: int) -> None:
    surface, age = frame.surface, frame.clock - started
    if age < 8:
        path = _signal_path(frame, row, via)
        colour = (ink.WHITE, ink.LIME, ink.GREEN, ink.PINE)[age // 2]
        pygame.draw.lines(surface, colour, False, path, 2 if age < 4 else 1)
    if not look_of(frame.world, row).passes_hacks:
        return
    for source, target, depth in wires.circuit(frame.world, row):
        progress = age / WIRE_TICKS - min(depth, 2)
        if not 0 <= progress < 3:
            continue
        points = wires.between(frame, source, target)
        wires.draw_wire(surface, points, (ink.LIME, ink.GREEN, ink.PINE)[int(progress)])
        if progress < 1:
            head = wires.length(points) * progress
            for n, bead in enumerate(wires.beads(points, head - 12, 4, 4)):
                pygame.draw.circle(surface, ink.WHITE if n > 1 else ink.LIME, bead, 2 + n // 2)
        elif progress < 2:
            pygame.draw.circle(surface, ink.LIME, points[-1], 4 + 14 * (progress - 1), 1)
