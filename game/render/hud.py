"""The strip along the top: what the hero holds, how he is doing, and the clock."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game import families
from game.assets.palette import AMBER, CYAN, INK, LIME, MIST, SILVER, SLATE, WHITE, YELLOW, Colour
from game.engine.hacking import KEY_BITS
from game.engine.sight import hidden
from game.engine.world import World
from game.formats.fields import SECOND, as_time
from game.render import font, sprites
from game.render.chores import Chores
from game.render.textart import blank, quick

MARGIN = 3
CHIP_HEIGHT = 13
HURRY = 10 * SECOND
EVERY = SECOND // 10  # ticks between looks at the clock and the notices

Chip = tuple[str, str, Colour]  # a mark or "", and text
Notice = tuple[int, Chip]  # of these, the one with the highest number shows
Gauge = Callable[[Surface], None]

NOTICES: list[Callable[[World], Notice | None]] = []
GAUGES: list[Callable[[World], Gauge]] = []


class Hud:
    def __init__(self) -> None:
        families.load("look")
        self._world: World | None = None
        self._gauges: list[Gauge] = []
        self._shows: tuple[object, ...] = ()
        self._blits: list[tuple[Surface, Rect]] = []

    def draw(
        self,
        surface: Surface,
        world: World,
        ticks: int | None = None,
        deaths: int = 0,
        chores: Chores | None = None,
    ) -> None:
        """The clock shows `ticks`, unless that is None. A time limit is always counted down."""
        if self._world is not world:
            self._world, self._shows = world, ()
            self._gauges = [gauge(world) for gauge in GAUGES]
        status = world.status
        held = status.trinkets, status.intel, status.keys, status.cells, status.seen, status.hacks
        shows = status.played // EVERY, status.outcome, held, deaths, surface.width
        if shows != self._shows and (
            not (chores and self._shows) or chores.due("hud", 1.5, patience=3)
        ):
            self._shows, self._blits = shows, [*_strip(world, ticks, deaths, surface.width // 2)]
        surface.fblits(self._blits)
        for gauge in self._gauges:
            gauge(surface)


def _strip(
    world: World, ticks: int | None, deaths: int, middle: int
) -> Iterator[tuple[Surface, Rect]]:
    x = MARGIN
    for each in _holdings(world, deaths):
        yield (picture := chip(*each)), picture.get_rect(topleft=(x, MARGIN))
        x += picture.width + 2
    if clock := _clock(world, ticks):
        text, colour = clock
        box = Rect(0, MARGIN, font.width("0" * len(text)) + 4, CHIP_HEIGHT)
        box.left = max(middle - box.width // 2, x)
        yield _plate(box.width), box
        # The tenths are apart, so that the rest is drawn only once a second.
        whole, tenths = font.render(text[:-1], colour), font.render(text[-1], colour)
        place = Rect(0, 0, whole.width + 1 + tenths.width, font.HEIGHT).move_to(center=box.center)
        yield whole, place
        yield tenths, place.move(whole.width + 1, 0)
        x = box.right + 2
    if notices := _notices(world, world.hero):
        picture = chip(*max(notices)[1])
        box = picture.get_rect(midtop=(middle, MARGIN))
        yield picture, box.move(0, CHIP_HEIGHT + 1) if box.left < x else box


def _holdings(world: World, deaths: int) -> list[Chip]:
    status = world.status
    chips: list[Chip] = []
    if total := len(world.loot):
        got = total - world.loot_left
        text = "GET OUT" if got == total else f"{got}/{total}"
        chips.append(("loot" if got else "no_loot", text, LIME if got == total else WHITE))
    if (left := world.hacks_left) is not None:
        chips.append(("hacks", f"{left} left", WHITE if left > 1 else AMBER))
    if not world.stage.rollback:
        chips.append(("no_rollback", "", WHITE))
    trinkets = "trinket", status.trinkets, world.trinket_total
    for name, got, total in trinkets, ("intel", status.intel, len(world.intel_rows)):
        if total:
            chips.append((name, f"{got}/{total}", LIME if got == total else WHITE))
    chips += [(f"{colour}_key", "", WHITE) for colour, bit in KEY_BITS.items() if status.keys & bit]
    if status.cells:
        chips.append(("power", str(status.cells), YELLOW))
    if world.stage.goal == "unseen":
        chips.append(("seen" if status.seen else "unseen", "", WHITE))
    if deaths:
        chips.append(("skull", str(deaths), SILVER))
    return chips


def _notices(world: World, player: int) -> list[Notice]:
    notices = [notice for source in NOTICES if (notice := source(world))]
    if world.at.steers[player] != player:
        notices.append((30, ("", "REMOTE CONTROL", LIME)))
    elif hidden(world, player):
        notices.append((20, ("unseen", "HIDDEN", CYAN)))
    return notices


def _clock(world: World, ticks: int | None) -> tuple[str, Colour] | None:
    stage, colour = world.stage, MIST
    if stage.goal == "time" and stage.time_limit:
        ticks = max(stage.time_limit - world.status.played, 0)
        colour = AMBER if ticks < HURRY else WHITE
    return None if ticks is None else (as_time(ticks)[:-1], colour)  # hundredths would only flicker


@lru_cache(maxsize=32)
def _plate(width: int) -> Surface:
    surface = blank(width, CHIP_HEIGHT)
    pygame.draw.rect(surface, INK, surface.get_rect(), border_radius=3)
    pygame.draw.line(surface, SLATE, (2, CHIP_HEIGHT - 1), (width - 3, CHIP_HEIGHT - 1))
    return quick(surface)


@font.cached(32)
def chip(mark: str, text: str, colour: Colour) -> Surface:
    badge = sprites.mark(mark).frame() if mark else None
    indent = 2 + (badge.width if badge else 0)
    surface = blank(indent + (font.width(text) + 6 if text else 2), CHIP_HEIGHT)
    surface.blit(_plate(surface.width))
    if badge:
        surface.blit(badge, badge.get_rect(bottomleft=(2, (CHIP_HEIGHT + badge.height) // 2)))
    font.draw(surface, text, (indent + 2, 1), colour)
    return quick(surface)
