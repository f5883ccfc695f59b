"""Wardens: a picture for each pose, a mark on what the next move will hit, and the weak spot."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.assets.palette import AMBER, CYAN, INK, LILAC, RED, WHITE, YELLOW
from game.engine.events import Event
from game.engine.sight import Box
from game.engine.world import World
from game.formats.fields import TILE
from game.render import sprites
from game.render.frame import ViewFrame
from game.render.looks import ENEMY, LOOKS, SCENERY, Look
from game.render.particles import Ring, Spray, Word
from game.render.passes import PASSES, Painter
from game.render.reactions import BLAST, KICKED_UP, REACTIONS, SPARKS, WRECKAGE, Reaction
from game.render.textart import blank, quick, sheet
from game.things.anchors.look import AnchorLook
from game.things.anchors.rules import AnchorColumns
from game.things.bosses.fight import Beat, Stance
from game.things.bosses.spec import Angler, Auditor, Hound, Root, Warden
from game.things.bosses.state import BossEvent, things_in
from game.things.bosses.tactics import charge_end, meddled_with, muzzle_of
from game.things.bosses.warden import WardenEvent, WardenRules
from game.things.bosses.weak_spots import Core, Hook

MOST_DRAWN = 4
MOST_THREADS = 12
LAST_MOMENT = 16  # ticks before a strike, in which its mark turns white
DROP_TICKS = 10  # that a limb takes to come down over where it is aimed
STRIPE = 8  # pixels
SHOTS = {"spit", "volley", "ring"}


def warden_at(world: World, row: int) -> WardenRules:
    rules = world.rules[row]
    assert isinstance(rules, WardenRules)
    return rules


@LOOKS.of(Hound, Auditor, Angler)
class WardenLook(Look):
    """`body` and `wound1` or `wound2`, if its file has them, are drawn under its pose."""

    layer, shows_hack, deadly, whole_icon = ENEMY, True, True, True
    traced = passes_hacks = False
    unseen_fields = "range", "posts"

    @classmethod
    def shows(cls, thing: Warden) -> dict[str, int]:
        return {"beat": 1, "wounds": 1}

    def likeness(self) -> Hashable:
        return str(self.thing.tag)

    def describe(self) -> list[str]:
        warden = warden_at(self.world, self.row)
        return [warden.beat.name, f"wounds {warden.at.wounds[self.row]}"]

    def dress(self) -> None:
        own, art = self.state.own, sheet(f"sprites/{self.thing.tag}")
        pose = warden_at(self.world, self.row).fight.beats[own["beat"]].move.pose
        scars = (f"wound{blow + 1}" for blow in range(own["wounds"]))
        for name in ("body", *scars, pose):
            if name in art:
                self.add(art[name], flip=self.state.facing < 0)


@LOOKS.of(Core)
class CoreLook(Look):
    layer, verb, command, shows_hack = ENEMY, "SHUT DOWN", "kill -9 1", True

    def dress(self) -> None:
        if self.state.on:
            self.add(self.art("on"), center=self.box.center)


@LOOKS.of(Hook)
class HookLook(AnchorLook):
    layer, verb = ENEMY, "KICK"

    def likeness(self) -> Hashable:
        return Hook

    def dress(self) -> None:
        if self.state.on:
            self.add(sprites.find("anchor", "on"), center=self.box.center)


class Limbs(Painter):
    """They follow the warden's aim, so they are no part of its cached look."""

    needs = Warden

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._rows = np.flatnonzero([isinstance(thing, Warden) for thing in world.things])

    def draw(self, frame: ViewFrame) -> None:
        for row in frame.nearest(self._rows, MOST_DRAWN):
            if (warden := warden_at(self.world, row)).beat.stance != Stance.ASLEEP:
                self.draw_for(frame, warden)

    def draw_for(self, frame: ViewFrame, warden: WardenRules) -> None:
        _draw_limbs(frame, warden)


class Tells(Limbs):
    """In front of everything, and as bright in hack mode."""

    def draw_for(self, frame: ViewFrame, warden: WardenRules) -> None:
        if warden.beat.stance == Stance.WINDING:
            _draw_wind_up(frame, warden)
        _draw_weak_spot(frame, warden)


def _on_screen(frame: ViewFrame, box: Box) -> Rect:
    return Rect(frame.on_screen(box[:2]), (box[2] - box[0], box[3] - box[1]))


def _draw_limbs(frame: ViewFrame, warden: WardenRules) -> None:
    """Each hangs from the top of the arena by its `arm`."""
    tag, middle = warden.thing.tag, frame.box(warden.row).centerx
    shake = frame.tick // 2 % 2 * 2 - 1 if warden.beat.stance == Stance.WINDING else 0
    for limb in (limb for limb in warden.beat.pose.limbs if limb.art):
        box = _on_screen(frame, warden.place_of(limb.extent, aimed=limb.aimed)).move(shake, 0)
        if limb.aimed and warden.beat.stance == Stance.WINDING:
            box.y -= max(DROP_TICKS - warden.age, 0) ** 2
        picture = sprites.find(tag, limb.art).frame(frame.tick, box.centerx > middle)
        place, arm = picture.get_rect(midbottom=box.midbottom), sprites.find(tag, "arm").frame()
        for y in range(place.top + 2, frame.on_screen(warden.arena[:2])[1], -arm.height):
            frame.put(arm, midbottom=(place.centerx, y))
        frame.surface.blit(picture, place)


def _threatened(warden: WardenRules, strike: Beat) -> Iterator[Box]:
    """Where a move will hurt that the wind-up does not. A charge sweeps its limbs along."""
    middle, (first, _, last, _) = warden.world.centre(warden.row)[0], warden.arena
    sweep = charge_end(warden) - middle if strike.move.motion == "charge" else 0
    for limb in strike.pose.limbs:
        if limb.hurts and limb not in warden.beat.pose.limbs:
            left, top, right, bottom = warden.place_of(limb.extent, aimed=limb.aimed)
            yield (
                max(left + min(sweep, 0), first - TILE),
                top,
                min(right + max(sweep, 0), last + TILE),
                bottom,
            )


def _draw_wind_up(frame: ViewFrame, warden: WardenRules) -> None:
    world, beat = warden.world, warden.beat
    strike = warden.fight.beats[beat.exits.get("timeout", warden.at.beat[warden.row])]
    colour = WHITE if beat.move.ticks - warden.age < LAST_MOMENT else RED
    for box in _threatened(warden, strike):
        area = _on_screen(frame, box)
        filled = area.height * min(warden.age + 1, beat.move.ticks) // max(beat.move.ticks, 1)
        shown = Rect(frame.tick // 3 % STRIPE, 0, area.width, filled)
        frame.surface.blit(_stripes(), (area.left, area.bottom - filled), shown)
        pygame.draw.rect(frame.surface, colour, area, 1)
        frame.surface.fill(colour, (area.left, area.bottom - 2, area.width, 2))
    eye = pygame.Vector2(frame.following(warden.row, muzzle_of(warden)))
    if SHOTS.intersection(strike.move.enter):
        aim = frame.on_screen((warden.at.aim_x[warden.row], warden.at.aim_y[warden.row]))
        pygame.draw.circle(
            frame.surface, colour, eye, 3 + max(beat.move.ticks - warden.age, 0) // 3, 1
        )
        if "aim" in beat.move.enter:
            _draw_thread(frame, eye, aim, colour)
    wanted = things_in(world, warden.arena, strike.move.seizes) if strike.move.seizes else []
    for row in wanted[:MOST_THREADS]:
        beam = frame.box(row).inflate(4, 4)
        frame.surface.blit(_stripes(), beam, Rect((frame.tick // 3 % STRIPE, 0), beam.size))
        pygame.draw.rect(frame.surface, colour, beam, 1)
    for row in (wanted + meddled_with(warden) * ("undo" in strike.move.enter))[:MOST_THREADS]:
        _draw_thread(frame, eye, frame.box(row).center, LILAC)
        if row not in wanted:
            pygame.draw.circle(
                frame.surface,
                LILAC,
                frame.box(row).center,
                12 + max(beat.move.ticks - warden.age, 0) // 3,
                2,
            )


def _draw_thread(
    frame: ViewFrame, start: pygame.Vector2, end: tuple[int, int], colour: tuple[int, int, int]
) -> None:
    for along in range(frame.tick % STRIPE, int(start.distance_to(end)), STRIPE):
        x, y = start.move_towards(end, along)
        frame.surface.fill(INK, (x, y + 1, 2, 2))
        frame.surface.fill(colour, (x, y, 2, 2))


@lru_cache(maxsize=1)
def _stripes() -> Surface:
    surface = blank(40 * TILE, 14 * TILE)
    for x in range(0, surface.width + surface.height, STRIPE):
        pygame.draw.line(surface, RED, (x, 0), (x - surface.height, surface.height))
    return quick(surface)


def _draw_weak_spot(frame: ViewFrame, warden: WardenRules) -> None:
    """Corners round it, a sign of what wounds it, and how long it will stay open."""
    beat, surface = warden.beat, frame.surface
    if not beat.pose.weak:
        return
    pulse = frame.clock // 8 % 2 * 2
    spot = _on_screen(frame, warden.place_of(beat.pose.weak)).inflate(4 + pulse, 4 + pulse)
    for colour, width in (INK, 4), (YELLOW, 2):
        for x, across in (spot.left, 6), (spot.right, -6):
            for y, down in (spot.top, 6), (spot.bottom, -6):
                corner = (x + across, y), (x, y), (x, y + down)
                pygame.draw.lines(surface, colour, False, corner, width)
    if beat.move.ticks and beat.stance != Stance.MOVING:
        left = max(beat.move.ticks - warden.age, 0) * spot.width // beat.move.ticks
        surface.fill(INK, (spot.left - 1, spot.bottom + 4, spot.width + 2, 4))
        surface.fill(AMBER, (spot.left, spot.bottom + 5, left, 2))
    chain = AnchorColumns.of(warden.world).chain[frame.steered]
    for link in range(beat.phase.chain):
        unlit = beat.phase.weakness == "kick" and link >= chain + (beat.phase.chain == 1)
        sign = sprites.find("core", "unlit" if unlit else beat.phase.weakness).frame()
        x = spot.centerx + (2 * link + 1 - beat.phase.chain) * (sign.width + 1) // 2
        frame.put(sign, midbottom=(x, spot.top - 3))


@REACTIONS.of(BossEvent.UNDONE)
def _undone(world: World, event: Event) -> Reaction:
    beam = world.centre(event.value), (event.x, event.y), LILAC
    return Reaction((Ring("8LP", 26), Word("UNDONE", LILAC)), shake=2, beam=beam, always=True)


@REACTIONS.of(BossEvent.CLANG)
def _clanged(world: World, event: Event) -> Reaction:
    return Reaction((SPARKS, Word(f"TOO SLOW: CHAIN x{event.value}", CYAN, 80)), shake=2, stop=4)


PASSES["ghosts"].append(Limbs)
PASSES["marks"].append(Tells)
LOOKS[Root] = WardenLook.having(layer=SCENERY)
_DEBRIS = Spray("8765", 20, 52, 30, 3, 24, spread=170)
_WATER = Spray("8cte", 18, 44, 30, 3, 30, spread=120)
REACTIONS.update({
    WardenEvent.ROAR: Reaction((Ring("8RB", 110, 34), Ring("RB", 70, 34)), shake=4),
    WardenEvent.GROWL: Reaction((Ring("RB", 44, 18),)),
    WardenEvent.CHARGE: Reaction((KICKED_UP,), at_feet=True, shake=1),
    WardenEvent.CRASH: Reaction((_DEBRIS, SPARKS), shake=6, stop=5),
    WardenEvent.HOWL: Reaction((Ring("8LP", 80, 40),)),
    WardenEvent.HISS: Reaction((Spray("876", 12, 36, 30, 3, -14),)),
    WardenEvent.STAMP: Reaction((_DEBRIS,), at_feet=True, shake=5, stop=2),
    WardenEvent.GULP: Reaction((Spray("8ct", 10, 30, 30, 2, -16),)),
    WardenEvent.BITE: Reaction((_WATER,), shake=3),
    WardenEvent.FLOP: Reaction((_WATER,), at_feet=True, shake=3),
    WardenEvent.GLARE: Reaction((Ring("8LP", 40, 20),)),
    WardenEvent.SEIZE: Reaction((Ring("8LP", 120, 24),), shake=2),
    WardenEvent.DOWNFALL: Reaction(
        (BLAST, WRECKAGE, Ring("8ymo", 130, 40), Spray("8ymoLP", 40, 110, 60, 5, 60)),
        shake=8, stop=12, flash=WHITE,
    ),
})  # fmt: skip
