"""The drawn cone is compared with the simulation's own rule, pixel by pixel."""

import random

import numpy as np
import pygame
import pytest
from pygame import Surface

from game.engine import sight
from game.engine.build import load
from game.engine.tick import tick
from game.engine.units import DEGREE, PIXEL
from game.formats.fields import TILE, Point, Region
from game.formats.model import Stage
from game.formats.run import Input
from game.render.frame import still_frame
from game.render.light import Light
from game.things.beams.spec import Lamp
from game.things.carriers.spec import Crate
from game.things.doors.spec import Door
from game.things.enemies import senses
from game.things.enemies.cones import Cones
from game.things.enemies.spec import Camera, Crawler, Drone, Guard, Turret
from game.things.logic.spec import Terminal

SIDE = 9  # tiles
MIDDLE = SIDE // 2
PIXELS = SIDE * TILE


def arena(things, regions=()):
    corner = Point(0, 0)
    return load(
        Stage(
            version=1,
            width=SIDE,
            height=SIDE,
            start=corner,
            exit=corner,
            regions=tuple(regions),
            things=tuple(things),
        )
    )


def random_walls(dice):
    for _ in range(dice.randint(4, 16)):
        x, y = dice.randrange(SIDE), dice.randrange(SIDE)
        kind = dice.choice(["ground", "ground", "ground", "vent", "glass", "ramp"])
        yield Region(kind, x, y, min(x + dice.randint(1, 3), SIDE), y + 1)
    yield Region("empty", MIDDLE, MIDDLE, MIDDLE + 1, MIDDLE + 1)


def lit_by_cones(world, cones=None):
    surface = Surface((PIXELS, PIXELS))
    (cones or Cones(world)).draw(still_frame(surface, world, 0, 0))
    return pygame.surfarray.array3d(surface).any(axis=2)


def where(rule):
    return np.array([[rule((x, y)) for y in range(PIXELS)] for x in range(PIXELS)])


@pytest.mark.parametrize("seed", range(40))
def test_a_cone_lights_exactly_the_pixels_that_the_enemy_can_see(seed):
    dice = random.Random(seed)
    kind = dice.choice([Guard, Drone, Crawler, Turret, Camera])
    facing = dice.choice(["left", "right"])
    enemy = kind(
        MIDDLE, MIDDLE, facing=facing, sight=dice.randint(2, 5), angle=dice.randint(10, 170)
    )
    extras = [
        dice.choice([Crate, Crate, Door])(dice.choice([1, 2, 3, 5, 6]), dice.randrange(1, SIDE))
        for _ in range(3)
    ]
    world = arena([enemy, *extras], random_walls(dice))
    world.x[1] += dice.randint(-10, 10) * PIXEL
    world.y[1] += dice.randint(-10, 10) * PIXEL
    world.columns["pitch"][1] = dice.randint(-120 * DEGREE, 120 * DEGREE)

    cone = senses.cone(senses.enemy_at(world, 1))
    seen = where(lambda point: cone.contains(point) and sight.clear(world, cone.eye, point))
    assert seen.any()
    assert np.array_equal(lit_by_cones(world), seen)


def test_the_hero_is_seen_exactly_when_the_top_of_his_head_is_in_the_drawn_cone():
    world = arena([Camera(7, 1, angle=70), Crate(3, 5)], [Region("ground", 4, 3, 5, 4)])
    lit, seen = lit_by_cones(world), []
    for x in range(0, PIXELS - TILE, 3):
        for y in range(0, PIXELS - TILE, 3):
            world.x[world.hero], world.y[world.hero] = x * PIXEL, y * PIXEL
            seen.append(senses.sees(senses.enemy_at(world, 1), world.hero))
            assert seen[-1] == lit[senses.head_of(world, world.hero)]
    assert set(seen) == {True, False}


def test_a_cone_reaches_through_a_door_once_it_opens():
    things = [
        Terminal(1, 0, links=("door",)),
        Door(4, 5, id="door", height=4),
        Turret(6, 4, sweep=0),
    ]
    world = arena(things)
    cones, beyond = Cones(world), (3 * TILE, 4 * TILE + 5)
    assert not lit_by_cones(world, cones)[beyond]
    tick(world, Input(target=1))
    assert lit_by_cones(world, cones)[beyond]


def test_a_blind_enemy_has_no_cone():
    assert not lit_by_cones(arena([Camera(4, 4, inert=True)])).any()


@pytest.mark.parametrize("seed", range(6))
def test_shadow_is_drawn_exactly_where_no_lamp_lights_it(seed):
    dice = random.Random(seed)
    regions = [*random_walls(dice), Region("shadow", 0, 0, SIDE, SIDE)]
    world = arena([Lamp(MIDDLE, MIDDLE, radius=dice.randint(2, 5))], regions)
    light = Light(world)
    for _ in range(2):  # its pictures must survive a change of surface
        surface = Surface((PIXELS, PIXELS))
        surface.fill((0, 100, 0))
        light.gather(frame := still_frame(surface, world, 0, 0), [])
        light.draw(frame)
    bright = pygame.surfarray.array_green(surface) > 90
    assert np.array_equal(bright, where(lambda point: sight.lit(world, point)))
