"""Light is compared with the rule for who is hidden, and moods with the places that chose them."""

import random
from typing import get_args

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.assets.palette import GREEN, LIME
from game.engine import sight
from game.engine.build import load
from game.engine.tick import tick
from game.engine.units import PIXEL
from game.formats.fields import TILE, Accent, Region, Sky, Weather
from game.formats.model import Room
from game.formats.run import Input
from game.render import sprites
from game.render.figures import Figures
from game.render.frame import still_frame
from game.render.light import Light
from game.render.sprite_cache import SpriteCache
from game.render.stills import stage_picture
from game.render.terrain.distance import Distance
from game.render.terrain.view import terrain_of
from game.things.beams.spec import Lamp, Laser
from game.things.carriers.spec import Teleporter
from game.things.doors.spec import Door
from game.things.logic.spec import Terminal
from tests.render.test_cones import PIXELS, SIDE, arena, random_walls
from tests.render.test_scene import FLOOR, count
from tests.support.gallery import gallery
from tests.terrain.terrain_pictures import rgb

WALL = Region("backdrop", 0, 0, SIDE, SIDE)


class Layers:
    """What light changes in a world's picture."""

    def __init__(self, world):
        self.world, self.light, self.figures = world, Light(world), Figures(world)
        self.terrain = terrain_of(world.stage, world.cells)

    def draw(self):
        """The pixels that things brighten, and those that shadow darkens, by row."""
        surface = pygame.Surface((PIXELS, PIXELS))
        frame = still_frame(surface, self.world, 0, 0)
        self.light.gather(frame, self.figures.arrange(frame).glowing)
        self.terrain.draw_behind(surface, 0, 0)
        plain = rgb(surface)
        self.terrain.draw_behind(surface, 0, 0, lighting=self.light.lit)
        brightened = (rgb(surface) != plain).any(axis=2)
        surface.fill((0, 100, 0))
        self.light.draw(frame)
        return brightened, rgb(surface)[..., 1] < 90


def hidden_at(world, x, y):
    hero = world.hero
    world.x[hero] = (x - world.width[hero] // 2) * PIXEL
    world.y[hero] = (y - world.height[hero] // 2) * PIXEL
    assert world.centre(hero) == (x, y)
    return sight.hidden(world, hero)


@pytest.mark.parametrize("seed", range(3))
def test_the_hero_is_hidden_exactly_where_it_is_dark_as_doors_open_and_lamps_go_out(seed):
    dice = random.Random(seed)
    things = [
        Terminal(1, 0, links=("door", "lamp")),
        Lamp(2, 4, radius=5),
        Lamp(7, 7, id="lamp", radius=2),
        Door(4, 5, id="door", height=4),
        Laser(6, 8),  # it glows, and reveals nobody
    ]
    clear = Region("empty", 0, 0, 5, 5)
    world = arena(things, [*random_walls(dice), clear, WALL, Region("shadow", 0, 1, 8, SIDE)])
    layers, points = Layers(world), [divmod(n, PIXELS) for n in dice.sample(range(PIXELS**2), 900)]
    before = layers.draw()[1]
    assert [before[y, x] for x, y in points] == [hidden_at(world, x, y) for x, y in points]
    hidden_at(world, 8, 8)
    tick(world, Input(target=1))
    after = layers.draw()[1]
    assert [after[y, x] for x, y in points] == [hidden_at(world, x, y) for x, y in points]
    assert (before != after).any()


@pytest.mark.parametrize("source", [Lamp(3, 4, radius=4), Laser(3, 8), Terminal(3, 4)])
def test_a_source_lights_the_wall_behind_it_and_nothing_beyond_a_partition(source):
    def brightened(*regions):
        return Layers(arena([source], [WALL, *regions])).draw()[0]

    beyond = np.s_[:, 4 * TILE + 6 :]
    assert brightened()[beyond].any()
    cut = brightened(Region("ground", 4, 0, 5, SIDE))
    assert cut[:, 3 * TILE].any()
    assert not cut[beyond].any()


def outdoors(**fields):
    return replace(gallery(things=(), regions=FLOOR), version=2, **fields)


def distance(stage, frame=0, **allowed):
    surface, view = pygame.Surface((480, 270)), Distance(stage)
    view.allow(**{"weather": True, "lightning": False} | allowed)
    view.draw(surface, 0, 0, frame)
    view.draw_near(surface, 0, 0, frame)
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize(("field", "choices"), [("sky", Sky), ("weather", Weather)])
def test_every_sky_and_weather_has_a_look_of_its_own(field, choices):
    names = get_args(choices)[1:]
    assert len({distance(outdoors(**{field: name})) for name in names}) == len(names)


def test_every_accent_has_a_look_of_its_own():
    stage, names = arena([], [WALL]).stage, get_args(Accent)[1:]
    views = (terrain_of(replace(stage, accent=name), load(stage).cells[:4, :4]) for name in names)
    assert len({rgb(view.picture()).tobytes() for view in views}) == len(names)


def test_a_room_has_its_own_mood_and_the_rest_keeps_the_stages():
    mood = {"sky": "dawn", "weather": "snow", "accent": "rose"}
    stages = outdoors(), outdoors(**mood), outdoors(rooms=(Room(0, 0, 12, 17, **mood),))
    usual, chosen, mixed = (rgb(stage_picture(stage)) for stage in stages)
    inside, outside = np.s_[:, : 12 * TILE], np.s_[:, 12 * TILE :]
    assert np.array_equal(mixed[inside], chosen[inside])
    assert np.array_equal(mixed[outside], usual[outside])
    assert not np.array_equal(usual[-TILE:], chosen[-TILE:])


@pytest.mark.parametrize("weather", ["storm", "embers"])
def test_reduced_motion_leaves_out_the_weather(weather):
    calm = distance(outdoors(weather=weather), weather=False, lightning=True)
    assert calm == distance(outdoors(weather="clear"))


def test_lightning_strikes_only_with_flashes_on_and_seldom():
    storm = outdoors(weather="storm")
    frames = range(0, 470, 31)
    assert [n for n in frames if distance(storm, n) != distance(storm, n, lightning=True)] == [
        0,
        465,
    ]


def test_the_two_ends_of_a_teleporter_look_alike_and_pairs_differ_in_colour_and_shape():
    things = [
        Teleporter(2 * n + 1, y, id=f"{n}-{y}", links=(f"{n}-9",) * (y == 4))
        for n in range(5)
        for y in (4, 9)
    ]
    cache = SpriteCache(load(gallery(things=tuple(things), regions=FLOOR)))
    parts = [[rgb(part.frames[0]) for part in cache.look(row + 1)] for row in range(10)]
    for looks in (
        [doorway.tobytes() for doorway, _ in parts],
        [(sign.max(axis=2) > 100).tobytes() for _, sign in parts],
    ):
        assert looks[::2] == looks[1::2]
        assert len(set(looks)) == 5


@pytest.mark.parametrize("tag", ["camera", "crawler", "drone", "turret"])
def test_an_ally_has_none_of_the_heros_green(tag):
    picture = sprites.find(tag, "hacked").frame()
    assert count(picture, GREEN) + count(picture, LIME) == 0


def lamplit_hall():
    lamps = tuple(Lamp(x, 6, radius=3) for x in range(3, 90, 6))
    return gallery(width=90, things=lamps, regions=(Region("backdrop", 0, 0, 90, 17),))


def test_a_still_is_lit_on_both_sides_of_where_its_pages_meet():
    screens = tuple(Terminal(x, y) for x in (31, 60, 63) for y in (4, 12))
    lit, unlit = (rgb(stage_picture(replace(lamplit_hall(), things=t))) for t in (screens, ()))
    for x, y in ((screen.x * TILE, screen.y * TILE) for screen in screens):
        assert (lit != unlit).any(axis=2)[y - 16 : y + 32, x - 8 : x + 24].mean() > 0.9


def test_lamps_are_lit_in_the_very_frame_that_the_camera_jumps_to_them():
    world = load(lamplit_hall())
    light, terrain = Light(world), terrain_of(world.stage, world.cells)

    def shown(left):
        surface = pygame.Surface((480, 270))
        light.gather(still_frame(surface, world, left, 0), [])
        terrain.draw_behind(surface, left, 0, lighting=light.lit)
        return rgb(surface)[:, 140:]  # the chunks that are new to the view

    for _ in range(3):
        shown(0)
    first, *_, settled = (shown(400) for _ in range(20))
    assert np.array_equal(first, settled)
