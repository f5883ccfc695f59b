"""Where enemies are heading, which way they will turn, and what they have locked."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.assets.palette import AMBER, RED
from game.engine.columns import TARGET, THINKS
from game.engine.grid import LANDING
from game.formats.fields import SECOND, TILE
from game.render import sprites
from game.render.frame import ViewFrame
from game.render.passes import Painter
from game.render.textart import blank, plain_copy
from game.things.enemies.graph import Mood
from game.things.enemies.marks import EARSHOT, MOST_MARKS, draw_bar
from game.things.enemies.mind import EnemyColumns, EnemyTuning, Mind, enemy_at

TURN_WARNING = SECOND // 2
FADE_TICKS, FADE_STEPS = 6 * SECOND, 6
_SEARCHING, _ON_THE_WAY = Mood.SEARCHING.value, {Mood.CURIOUS.value, Mood.WORKING.value}


class Intentions(Painter):
    def draw(self, frame: ViewFrame) -> None:
        world, at = self.world, EnemyColumns.of(self.world)
        if not (rows := frame.near(THINKS, EARSHOT)).size:
            return
        soon = range(frame.tick + 1, frame.tick + 1 + TURN_WARNING)
        hunts: dict[tuple[int, int], int] = {}  # hunters who agree share an outline
        for row in frame.nearest(rows, MOST_MARKS):
            if (mood := at.mood[row]) == _SEARCHING:
                hunts.setdefault((at.known_x[row] // TILE, at.known_y[row] // TILE), row)
            elif mood in _ON_THE_WAY:
                _destination(frame, enemy_at(world, row))
            if at.wait_until[row] in soon or at.due[row] in soon:
                _turning(frame, enemy_at(world, row))
        for row in hunts.values():
            _last_known_place(frame, enemy_at(world, row))
        if not (locked := world.locked_until.nonzero()[0]).size:
            return
        locked = locked[world.locked_until[locked] > frame.tick]
        for row in frame.nearest(frame.among(locked), MOST_MARKS):
            if at.flags[row] & TARGET:
                _padlock(frame, row)


def _padlock(frame: ViewFrame, row: int) -> None:
    box, left = frame.box(row), frame.world.at.locked_until[row] - frame.tick
    place = frame.put(sprites.find("thoughts", "padlock").frame(), midbottom=box.move(0, -4).midtop)
    draw_bar(frame, place, left / EnemyTuning.of(frame.world).lock_ticks, RED)


def _destination(frame: ViewFrame, enemy: Mind) -> None:
    at, row = enemy.at, enemy.row
    known, errand = (at.known_x[row], at.known_y[row]), at.errand[row]
    x, y = frame.on_screen(enemy.world.centre(errand) if errand else known)
    if abs(x - frame.box(row).centerx) > TILE:
        pointer = sprites.find("thoughts", "place").frame(frame.tick)
        frame.put(pointer, midbottom=(x, y - TILE - 2))


def _turning(frame: ViewFrame, enemy: Mind) -> None:
    """An arrow, in the last moments before it turns round."""
    at, row, node, stops = enemy.at, enemy.row, enemy.node, enemy.thing.patrol
    if node.state.action == "patrol" and stops and enemy.behaviour.moves == "walk":
        when, to = at.wait_until[row], enemy.post_x + stops[at.leg[row]].dx * TILE
    elif node.state.action == "peer" and enemy.behaviour.moves != "fixed":
        when, to = at.due[row], enemy.post_x
        if any("turn_round" in enemy.graph.nodes[n].state.enter for _, _, n in node.exits):
            to = enemy.world.box(row)[0] - at.facing[row]
    else:
        return
    turns = (to - enemy.world.box(row)[0]) * at.facing[row] < 0
    if turns and 0 < when - frame.tick <= TURN_WARNING:
        box, arrow = frame.box(row), sprites.find("thoughts", "turning")
        behind = box.centerx - 11 * at.facing[row], box.top - 2
        frame.put(arrow.frame(frame.tick, at.facing[row] < 0), midbottom=behind)


def _last_known_place(frame: ViewFrame, enemy: Mind) -> None:
    at, row, grid = enemy.at, enemy.row, enemy.world.grid
    x, y = at.known_x[row], at.known_y[row]
    if 0 <= x < grid.width * TILE and 0 <= y < grid.height * TILE:
        faded = min((frame.tick - at.changed_at[row]) * FADE_STEPS // FADE_TICKS, FADE_STEPS - 1)
        feet = y + min(grid.room_below(x, y, LANDING), TILE - 1)
        frame.put(_outline(faded), midbottom=frame.on_screen((x, feet)))


@lru_cache(maxsize=FADE_STEPS)
def _outline(faded: int) -> Surface:
    hero = sprites.find("hero", "idle").frame()
    surface = blank(*hero.size)
    edge = pygame.mask.from_surface(plain_copy(hero)).outline()
    pygame.draw.lines(surface, AMBER, True, edge)
    surface.set_alpha(255 - 34 * faded)
    return surface
