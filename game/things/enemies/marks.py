"""What is written over an enemy: what it knows, and what it is about to do.

A warning from beyond the screen is shown at its edge, so that nothing is only heard.
"""

from math import hypot

import pygame
from pygame import Rect

from game.assets.palette import AMBER, CYAN, INK, RED, WHITE, Colour
from game.engine.columns import TARGET, THINKS
from game.engine.scalars import scalar
from game.engine.units import UNIT
from game.formats.fields import TILE
from game.render import sprites
from game.render.frame import ViewFrame, inside
from game.render.passes import Painter
from game.render.textart import Animation
from game.things.enemies.effects import muzzle
from game.things.enemies.graph import Mood
from game.things.enemies.mind import EnemyColumns, Mind, enemy_at
from game.things.enemies.senses import cone, head_of
from game.things.enemies.travel import plan

MOST_MARKS = 24
MOST_PATHS = 4
EARSHOT = 10 * TILE  # beyond the screen
_IDLE = scalar(Mood.IDLE)  # numpy is slow to compare with an enum
_MARKS: dict[int, str] = {
    Mood.NOTICING: "notice", Mood.SEARCHING: "notice", Mood.ATTACKING: "alert",
    Mood.STUNNED: "stars", Mood.INERT: "sleep",
}  # fmt: skip


class Marks(Painter):
    def draw(self, frame: ViewFrame) -> None:
        world = frame.world
        if not (rows := world.rows(THINKS)).size:
            return
        roused = rows[world.columns["mood"][rows] != _IDLE]
        for row in frame.nearest(frame.among(roused, EARSHOT), MOST_MARKS):
            if EnemyColumns.of(world).aiming[row]:
                _telegraph(frame, row)
            _mood(frame, row)


class Thoughts(Painter):
    """For the inspector: the edges of cones, paths, and the point of a player that is seen."""

    def draw(self, frame: ViewFrame) -> None:
        for count, row in enumerate(frame.nearest(frame.near(THINKS, 0), MOST_MARKS)):
            _draw_cone(frame, row)
            if count < MOST_PATHS:
                _draw_path(frame, row)
        for player in self.world.living():
            head = frame.on_screen(head_of(self.world, player))
            pygame.draw.circle(frame.surface, WHITE, head, 2)


def _mood(frame: ViewFrame, row: int) -> None:
    at, enemy = EnemyColumns.of(frame.world), enemy_at(frame.world, row)
    mood, box = at.mood[row], frame.box(row)
    fighting = enemy.behaviour.shielded and mood == Mood.ATTACKING
    if not (art := _mark(enemy)) or (fighting and box.colliderect(frame.surface.get_rect())):
        return  # a boss needs its mark only to show which way it has gone
    age = frame.tick - at.changed_at[row]
    hop = max(0, age * (8 - age) // 4)
    picture = art.frame(frame.tick if mood != Mood.ATTACKING else min(age, 16))
    gap = 2 if mood == Mood.STUNNED else 16 if at.flags[row] & TARGET else 7  # over its signal
    place = picture.get_rect(midbottom=(box.centerx, box.top - gap - hop))
    if mood not in (Mood.INERT, Mood.STUNNED):
        place.clamp_ip(inside(frame.surface))
    frame.surface.blit(picture, place)
    state = enemy.node.state
    timed = mood in (Mood.NOTICING, Mood.STUNNED) or state.pose in ("search", "press", "wake")
    if at.due[row] and (timed or state.action == "search"):
        left = (at.due[row] - frame.tick) / state.ticks
        draw_bar(frame, place, *((1 - left, RED) if mood == Mood.NOTICING else (left, AMBER)))


def _mark(enemy: Mind) -> Animation | None:
    mood, errand = enemy.node.mood, enemy.at.errand[enemy.row]
    if mood == Mood.WORKING:
        colleague = isinstance(enemy.world.rules[errand], Mind)
        return sprites.find("thoughts", "help" if colleague else "lamp")
    if mood == Mood.CURIOUS:
        return sprites.find("thoughts", "heard")
    if mood == Mood.SEARCHING and enemy.node.state.pose == "call":
        return sprites.find("thoughts", "radio")
    return sprites.mark(_MARKS[mood]) if mood in _MARKS else None


def draw_bar(frame: ViewFrame, over: Rect, filled: float, colour: Colour) -> None:
    bar = Rect(over.centerx - 6, over.top - 4, 12, 3)
    frame.surface.fill(INK, bar.clip(frame.surface.get_rect()))
    bar.update(bar.left + 1, bar.top + 1, round(10 * filled), 1)
    frame.surface.fill(colour, bar.clip(frame.surface.get_rect()))


def _telegraph(frame: ViewFrame, row: int) -> None:
    """A ring that closes on the muzzle, and a line to where the attack will go."""
    at, enemy, surface = EnemyColumns.of(frame.world), enemy_at(frame.world, row), frame.surface
    left = max(at.due[row] - frame.tick, 0)
    bright = CYAN if at.hacked[row] else RED
    x, y = start = frame.on_screen(muzzle(enemy))
    pygame.draw.circle(surface, bright, start, 3 + left * (1 + enemy.behaviour.shielded) // 3, 1)
    attacks = {e for _, _, to in enemy.node.exits for e in enemy.graph.nodes[to].state.enter}
    if "ring" in attacks:
        return
    known = frame.on_screen((at.known_x[row], at.known_y[row]))
    end = (x, y + 6 * TILE) if "rain" in attacks else known
    length = hypot(end[0] - x, end[1] - y)
    if left < 10:
        pygame.draw.line(surface, WHITE if left < 4 else bright, start, end)
    else:
        for along in range(8 + frame.tick % 6, min(int(length), 20 * TILE), 6):
            dot = x + (end[0] - x) * along / length, y + (end[1] - y) * along / length
            # White, because red alone is lost in the red cone that it runs through.
            pygame.draw.rect(surface, WHITE if along % 12 < 6 else bright, (*dot, 2, 2))
    pygame.draw.circle(surface, bright, end, 4 + left // 6, 1)


def _draw_cone(frame: ViewFrame, row: int) -> None:
    if view := cone(enemy_at(frame.world, row)):
        x, y = eye = frame.on_screen(view.eye)
        upper, lower = (
            (x + across * view.reach // UNIT, y + down * view.reach // UNIT)
            for across, down in (view.upper, view.lower)
        )
        pygame.draw.lines(frame.surface, RED, False, [upper, eye, lower])


def _draw_path(frame: ViewFrame, row: int) -> None:
    world, enemy = frame.world, enemy_at(frame.world, row)
    mood = enemy.at.mood[row]
    travelling = Mood.SEARCHING, Mood.HOMING, Mood.CURIOUS, Mood.WORKING
    if mood not in travelling or not enemy.ways.mobility.cheapest:
        return
    post = enemy.post_x + enemy.behaviour.width // 2, enemy.post_y + enemy.behaviour.height // 2
    goal = post if mood == Mood.HOMING else (enemy.at.known_x[row], enemy.at.known_y[row])
    corners = [world.grid.corner(step.to) for step in plan(enemy, goal).steps]
    points = [frame.on_screen((x + TILE // 2, y + TILE // 2)) for x, y in corners]
    if points:
        pygame.draw.lines(frame.surface, AMBER, False, [frame.box(row).center, *points])
    pygame.draw.circle(frame.surface, AMBER, frame.on_screen(goal), 4, 1)
