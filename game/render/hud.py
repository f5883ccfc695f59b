"""The strip along the top: what the hero holds, how he is doing, and the clock."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.assets.palette import (
    AMBER,
    BLOOD,
    CYAN,
    INK,
    LIME,
    MIST,
    RED,
    SILVER,
    SLATE,
    WHITE,
    YELLOW,
    Colour,
)
from game.engine.columns import AWAKE, THINKS
from game.engine.hacking import KEY_BITS
from game.engine.sight import hidden
from game.engine.world import World
from game.formats.fields import SECOND, as_time
from game.render import font, sprites
from game.render.textart import blank, quick
from game.things.bosses.rules import BossColumns
from game.things.bosses.spec import Boss
from game.things.enemies.graph import Mood
from game.things.enemies.mind import EnemyColumns

MARGIN = 3
CHIP_HEIGHT = 13
BOSS_BLOWS = 3
HURRY = 10 * SECOND

Chip = tuple[Surface | None, str, Colour]


class Hud:
    def __init__(self) -> None:
        self._world: World | None = None
        self._bosses: list[int] = []
        self._held: tuple[int, ...] | None = None  # what `_chips` show
        self._chips: list[Surface] = []

    def draw(
        self, surface: Surface, world: World, ticks: int | None = None, deaths: int = 0
    ) -> None:
        """The clock shows `ticks`, unless that is None. A time limit is always counted down."""
        status = world.status
        held = status.trinkets, status.intel, status.keys, status.cells, status.seen, deaths
        if self._world is not world:
            self._world, self._held = world, None
            self._bosses = [n for n, thing in enumerate(world.things) if type(thing) is Boss]
        if held != self._held:
            self._held, self._chips = held, [_chip(*chip) for chip in _holdings(world, deaths)]
        x = MARGIN
        for chip in self._chips:
            x = surface.blit(chip, (x, MARGIN)).right + 2
        middle = surface.width // 2
        if clock := _clock(world, ticks):
            box = Rect(0, MARGIN, font.width("0" * len(clock[0])) + 4, CHIP_HEIGHT)
            box.left = max(middle - box.width // 2, x)
            surface.blit(_plate(box.width), box)
            font.draw(surface, clock[0], box.center, clock[1], anchor="center")
            x = box.right + 2
        if state := _state(world):
            picture = _chip(*state)
            box = picture.get_rect(midtop=(middle, MARGIN))
            surface.blit(picture, box.move(0, CHIP_HEIGHT + 1) if box.left < x else box)
        if self._bosses:
            self._draw_boss(surface, world)

    def _draw_boss(self, surface: Surface, world: World) -> None:
        at = EnemyColumns.of(world)
        fighting = (n for n in self._bosses if at.flags[n] & AWAKE and at.mood[n] > Mood.IDLE)
        if row := next(fighting, 0):
            bar = Rect(0, 0, 40 * BOSS_BLOWS + 4, 9).move_to(midbottom=surface.get_rect().midbottom)
            bar.y -= 6
            pygame.draw.rect(surface, INK, bar, border_radius=3)
            for blow in range(BOSS_BLOWS):
                whole = blow < BOSS_BLOWS - BossColumns.of(world).wounds[row]
                cell = Rect(bar.left + 3 + 40 * blow, bar.top + 2, 38, 5)
                surface.fill(BLOOD if whole else SLATE, cell)
                surface.fill(RED if whole else SLATE, cell.move_to(height=3))


def _holdings(world: World, deaths: int) -> list[Chip]:
    status = world.status
    chips: list[Chip] = []
    counts = (
        ("trinket", status.trinkets, world.trinket_total),
        ("intel", status.intel, len(world.intel_rows)),
    )
    for name, got, total in counts:
        if total:
            chips.append(
                (sprites.mark(name).frame(), f"{got}/{total}", LIME if got == total else WHITE)
            )
    for colour, bit in KEY_BITS.items():
        if status.keys & bit:
            chips.append((sprites.find("key", f"{colour}_mark").frame(), "", WHITE))
    if status.cells:
        chips.append((sprites.mark("power").frame(), str(status.cells), YELLOW))
    if world.stage.goal == "unseen":
        chips.append((sprites.mark("seen" if status.seen else "unseen").frame(), "", WHITE))
    if deaths:
        chips.append((sprites.mark("skull").frame(), str(deaths), SILVER))
    return chips


def _state(world: World) -> Chip | None:
    moods = world.columns["mood"][world.rows(THINKS | AWAKE)].tolist()
    if Mood.ATTACKING in moods:
        # A boss, and those that it lets out, attack without raising a "!", which is what counts.
        if not world.status.seen:
            return sprites.mark("skull").frame(), "UNDER ATTACK", RED
        return sprites.mark("seen").frame(), "SEEN", RED
    if world.steered != world.hero:
        return None, "REMOTE CONTROL", LIME
    if hidden(world, world.hero):
        return sprites.mark("unseen").frame(), "HIDDEN", CYAN
    if Mood.SEARCHING in moods:
        return sprites.mark("notice").frame(), "HUNTED", AMBER
    return None


def _clock(world: World, ticks: int | None) -> tuple[str, Colour] | None:
    stage, colour = world.stage, MIST
    if stage.goal == "time" and stage.time_limit:
        ticks = max(stage.time_limit - world.status.tick, 0)
        colour = AMBER if ticks < HURRY else WHITE
    if ticks is None:
        return None
    return as_time(ticks)[:-1], colour  # hundredths would only flicker


@lru_cache(maxsize=32)
def _plate(width: int) -> Surface:
    surface = blank(width, CHIP_HEIGHT)
    pygame.draw.rect(surface, INK, surface.get_rect(), border_radius=3)
    pygame.draw.line(surface, SLATE, (2, CHIP_HEIGHT - 1), (width - 3, CHIP_HEIGHT - 1))
    return quick(surface)


@lru_cache(maxsize=32)
def _chip(badge: Surface | None, text: str, colour: Colour) -> Surface:
    indent = 2 + (badge.width if badge else 0)
    surface = blank(indent + (font.width(text) + 6 if text else 2), CHIP_HEIGHT)
    surface.blit(_plate(surface.width))
    if badge:
        surface.blit(badge, badge.get_rect(bottomleft=(2, (CHIP_HEIGHT + badge.height) // 2)))
    font.draw(surface, text, (indent + 2, 1), colour)
    return quick(surface)
