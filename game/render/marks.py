"""What is written over things: what an enemy knows and is about to do, and countdowns.

A warning from beyond the screen is shown at its edge, so that nothing is only heard.
"""

from functools import lru_cache
from math import hypot, tau

import pygame
from pygame import Rect, Surface

from game.assets.palette import AMBER, INK, LIME, RED, SLATE, WHITE, Colour
from game.engine.columns import THINKS
from game.formats.fields import SECOND, TILE
from game.render import font, sprites
from game.render.frame import Frame, inside
from game.render.textart import blank, quick
from game.things.enemies.effects import muzzle
from game.things.enemies.graph import Mood
from game.things.enemies.mind import EnemyColumns, enemy_at

MOST_MARKS = 24
MOST_COUNTDOWNS = 12
EARSHOT = 10 * TILE  # beyond the screen
HURRY = 3 * SECOND
CLOCK_STEPS = 24
_MARKS: dict[int, str] = {
    Mood.NOTICING: "notice", Mood.SEARCHING: "notice", Mood.ATTACKING: "alert",
    Mood.STUNNED: "stars", Mood.INERT: "sleep",
}  # fmt: skip


def draw_marks(frame: Frame, console: Rect | None = None) -> None:
    """Countdowns keep clear of the `console` line."""
    world = frame.world
    rows = frame.near(THINKS, EARSHOT)
    for row in frame.nearest(rows[world.columns["mood"][rows] != Mood.IDLE], MOST_MARKS):
        if EnemyColumns.of(world).aiming[row]:
            _telegraph(frame, row)
        _mood(frame, row)
    for row in frame.nearest(world.reset_at.nonzero()[0], MOST_COUNTDOWNS):
        _countdown(frame, row, console)
    if (pilot := world.steered) != world.hero:
        box = frame.box(pilot)
        pointer = sprites.silhouette(sprites.mark("pointer").frame(), LIME)
        frame.put(pointer, midbottom=(box.centerx, box.top - 9 - frame.clock // 15 % 2))


def _mood(frame: Frame, row: int) -> None:
    at, enemy = EnemyColumns.of(frame.world), enemy_at(frame.world, row)
    mood, box = at.mood[row], frame.box(row)
    fighting = enemy.behaviour.shielded and mood == Mood.ATTACKING
    if mood not in _MARKS or (fighting and box.colliderect(frame.surface.get_rect())):
        return  # a boss needs its mark only to show which way it has gone
    age = frame.tick - at.changed_at[row]
    picture = sprites.mark(_MARKS[mood]).frame(
        frame.tick if mood != Mood.ATTACKING else min(age, 16)
    )
    hop = max(0, age * (8 - age) // 4)
    place = picture.get_rect(
        midbottom=(box.centerx, box.top - (2 if mood == Mood.STUNNED else 7) - hop)
    )
    if mood not in (Mood.INERT, Mood.STUNNED):
        place.clamp_ip(inside(frame.surface))
    frame.surface.blit(picture, place)
    if at.due[row] and mood in (Mood.NOTICING, Mood.SEARCHING, Mood.STUNNED):
        left = (at.due[row] - frame.tick) / enemy.node.state.ticks
        filled, colour = (1 - left, RED) if mood == Mood.NOTICING else (left, AMBER)
        bar = Rect(place.centerx - 6, place.top - 4, 12, 3)
        frame.surface.fill(INK, bar.clip(frame.surface.get_rect()))
        bar.update(bar.left + 1, bar.top + 1, round(10 * filled), 1)
        frame.surface.fill(colour, bar.clip(frame.surface.get_rect()))


def _telegraph(frame: Frame, row: int) -> None:
    """A ring that closes on the muzzle, and a line to where the attack will go."""
    at, enemy, surface = EnemyColumns.of(frame.world), enemy_at(frame.world, row), frame.surface
    left = max(at.due[row] - frame.tick, 0)
    bright = LIME if at.hacked[row] else RED
    x, y = start = frame.on_screen(muzzle(enemy))
    pygame.draw.circle(surface, bright, start, 3 + left * (1 + enemy.behaviour.shielded) // 3, 1)
    attacks = {e for _, _, to in enemy.node.exits for e in enemy.graph.nodes[to].state.enter}
    if "ring" in attacks:
        return
    end = (
        (x, y + 6 * TILE)
        if "rain" in attacks
        else frame.on_screen((at.known_x[row], at.known_y[row]))
    )
    length = hypot(end[0] - x, end[1] - y)
    if left < 10:
        pygame.draw.line(surface, WHITE if left < 4 else bright, start, end)
    else:
        for along in range(8 + frame.tick % 6, min(int(length), 20 * TILE), 6):
            dot = x + (end[0] - x) * along / length, y + (end[1] - y) * along / length
            # White, because red alone is lost in the red cone that it runs through.
            pygame.draw.rect(surface, WHITE if along % 12 < 6 else bright, (*dot, 2, 2))
    pygame.draw.circle(surface, bright, end, 4 + left // 6, 1)


def _countdown(frame: Frame, row: int, console: Rect | None) -> None:
    world = frame.world
    left, box = world.at.reset_at[row] - frame.tick, frame.box(row)
    steps = -(-left * CLOCK_STEPS // max(world.things[row].reset, left, 1))
    clock = _clock(-(-left // SECOND), steps, AMBER if left <= HURRY else LIME)
    beat = left % SECOND > SECOND - 4
    ridden = world.at.riding[world.hero] == row != world.hero
    y = box.bottom + 12 if ridden else box.top - 19 - 2 * beat
    place = clock.get_rect(center=(box.centerx, y)).clamp(inside(frame.surface))
    if console and place.colliderect(console):
        place.top = console.bottom + 1
    frame.surface.blit(clock, place)


@lru_cache(maxsize=64)
def _clock(seconds: int, steps: int, colour: Colour) -> Surface:
    surface = blank(20, 20)
    centre = pygame.Vector2(10, 10)
    pygame.draw.circle(surface, INK, centre, 10)
    pygame.draw.circle(surface, SLATE, centre, 9, 2)
    for step in range(2 * steps):
        x, y = centre + pygame.Vector2(0, -8).rotate_rad(-tau * step / (2 * CLOCK_STEPS))
        surface.fill(colour, (round(x) - 1, round(y) - 1, 2, 2))
    text = str(seconds) if seconds < 100 else f"{min(seconds // 60, 9)}m"
    font.draw(surface, text, (10, 10), WHITE, anchor="center")
    return quick(surface)
