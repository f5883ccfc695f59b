"""Shots that lead a runner, and meet a jumper where he will be."""

from math import isqrt

from game.engine.columns import FLOOR
from game.engine.sight import Point
from game.engine.units import PIXEL, distance_squared
from game.formats.fields import TILE
from game.things.enemies import senses
from game.things.enemies.effects import CHEST, muzzle, shot_speed
from game.things.enemies.graph import ACTIONS
from game.things.enemies.mind import Mind

REFINEMENTS = 3  # of the time that the shot will take


def lead(enemy: Mind) -> bool:
    """Aim at where he will be, until just before the shot: a change of course then dodges it."""
    world, at, row = enemy.world, enemy.at, enemy.row
    left = at.due[row] - world.status.tick
    if left >= enemy.tuning.steady_ticks and senses.follow(enemy):
        world.budget.spend(20)
        flight = 0
        for _ in range(REFINEMENTS + 1):
            place = _foreseen(enemy, left + flight)
            flight = isqrt(distance_squared(muzzle(enemy), place)) * PIXEL // shot_speed(enemy)
        at.known_x[row], at.known_y[row] = place
    return False


def _foreseen(enemy: Mind, ticks: int) -> Point:
    world, at, player = enemy.world, enemy.at, enemy.player
    x, y = senses.head_of(world, player)
    ticks = min(ticks, enemy.tuning.shot_ticks // 2)
    fall = at.vy[player] * ticks // PIXEL
    if not (at.contact[player] & FLOOR or at.floats[player]):
        fall += world.physics.gravity * ticks * ticks // (2 * PIXEL)
    return x + at.vx[player] * ticks // PIXEL, y + min(fall, _drop(enemy)) + CHEST


def _drop(enemy: Mind) -> int:
    """How far its quarry is above the floor, in pixels."""
    world, player = enemy.world, enemy.player
    x, feet = world.centre(player)[0], world.box(player)[3]
    floor = enemy.ways.landing(world.grid.index(x, feet - 1))
    return 0 if floor is None else world.grid.corner(floor)[1] + TILE - feet


ACTIONS["lead"] = lead
