"""Looks are shared and remembered. None of that may show."""

import numpy as np
import pygame
import pytest
from hypothesis import given

from game.engine.budget import Budget
from game.engine.build import load
from game.engine.tick import tick
from game.formats.campaign import load_solution, load_stage
from game.formats.fields import Region
from game.formats.run import RIGHT, Input
from game.render.chores import Chores
from game.render.figures import Figures
from game.render.frame import still_frame
from game.render.sprite_cache import SpriteCache
from game.things.beams.spec import Laser
from game.things.doors.spec import Door
from game.things.enemies.spec import Camera
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Trinket
from tests.render.test_scene import FLOOR
from tests.support.gallery import gallery
from tests.support.strategies import inputs, seeded, stages


def drawn(figures, world):
    surface = pygame.Surface((480, 270))
    x, y = world.centre(world.hero)
    arranged = figures.arrange(still_frame(surface, world, max(x - 240, 0), max(y - 160, 0)))
    arranged.draw_scenery(surface)
    arranged.draw_things(surface)
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("level", ["2-2", "4-5"])
def test_figures_that_have_seen_a_whole_run_draw_what_fresh_ones_do(level):
    world = load(load_stage(level))
    figures = Figures(world)
    for count, held in enumerate(load_solution(level).inputs()):
        tick(world, held)
        if count % 3 == 0:
            picture = drawn(figures, world)
            assert count % 60 or picture == drawn(Figures(world), world), count


def pictures_and_places(cache, rows):
    pieces = cache.pieces(np.array(rows, np.intp), Budget(), Chores())
    sizes = [frames[0].size for frames in pieces.frames]
    return sorted(zip(pieces.row.tolist(), *pieces.numbers[2:].tolist(), sizes, strict=True))


def test_cameras_on_different_walls_do_not_share_an_arm():
    walls = Region("ground", 0, 15, 30, 17), Region("ground", 0, 0, 30, 2)
    places = (3, 14, "left"), (6, 2, "left"), (0, 8, "right"), (29, 8, "left"), (12, 8, "left")
    cameras = tuple(Camera(x, y, facing=way, sweep=0) for x, y, way in places)
    world = load(gallery(things=cameras, regions=walls))
    rows = range(1, len(cameras) + 1)
    alone = [piece for row in rows for piece in pictures_and_places(SpriteCache(world), [row])]
    assert pictures_and_places(SpriteCache(world), rows) == alone


@seeded(25)
@given(stages(), inputs())
def test_a_row_is_dressed_in_a_crowd_as_it_is_alone(stage, script):
    world = load(stage)
    shared = SpriteCache(world)
    for held in script:
        tick(world, held)
    rows = world.flags.nonzero()[0].tolist()[:-1]
    alone = [piece for row in rows for piece in pictures_and_places(SpriteCache(world), [row])]
    assert pictures_and_places(shared, rows) == alone


def test_the_exit_lights_up_though_nothing_else_in_view_has_changed():
    floor = (Region("ground", 0, 15, 30, 17),)
    trinket = Trinket(gallery().start.x + 2, 14)
    world = load(gallery(things=(trinket,), regions=floor, goal="trinkets"))
    cache, exit_row = SpriteCache(world), np.array([2], np.intp)
    dark = cache.pieces(exit_row, Budget(), Chores()).frames
    for _ in range(60):
        tick(world, Input(RIGHT))
    assert world.status.trinkets == 1
    assert (
        cache.pieces(exit_row, Budget(), Chores()).frames
        == SpriteCache(world).pieces(exit_row, Budget(), Chores()).frames
        != dark
    )


def test_a_camera_whose_door_opens_leaves_the_others_their_arms():
    things = Camera(11, 14, facing="right"), Camera(20, 14, facing="right"), Door(10, 14)
    ledge = (Region("ground", 0, 15, 5, 17), Region("ground", 19, 12, 20, 15))
    world = load(gallery(things=things, regions=ledge))
    shared = SpriteCache(world)
    pictures_and_places(shared, [1, 2])
    world.rules[3].hack()
    for _ in range(120):
        tick(world, Input())
        other = [piece for piece in pictures_and_places(shared, [1, 2]) if piece[0] == 2]
        assert other == pictures_and_places(SpriteCache(world), [2])
    assert not world.at.solid[3]


@pytest.mark.parametrize("thing", [Door(9, 14, "it", height=3), Laser(9, 14, "it")])
def test_a_look_that_is_kept_across_ages_is_right_at_each_of_them(thing):
    world = load(gallery(things=(Terminal(5, 14, links=("it",)), thing), regions=FLOOR))
    cache = SpriteCache(world)
    for held in (Input(), Input(target=1), *[Input()] * 20):
        tick(world, held)
        kept = cache.pieces(np.array([2], np.intp), Budget(), Chores())
        parts = cache.look(2)
        assert kept.frames == [part.frames for part in parts]
        assert kept.numbers[2:].T.tolist() == [[part.x, part.y] for part in parts]
