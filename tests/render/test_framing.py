"""The camera, on recorded runs."""

import pygame
import pytest
from msgspec.structs import replace

from game.formats.fields import TILE
from game.formats.model import Region
from game.formats.tilemap import tile_map
from game.render.framing import Framing
from game.render.scene import Scene
from tests.scenarios.harness import Scenario


def views(name, size):
    """The world and the view at each tick. Only the camera moves: nothing is drawn."""
    scenario, scene, surface = Scenario(name), None, pygame.Surface(size)
    for world, events in scenario.ticks():
        scene = scene or Scene(scenario.stage, world)
        scene.observe(world, events)
        yield world, scene._follow(world, scene._motion.between(world, 1), surface, 1 / 60, None)


@pytest.mark.parametrize("size", [(480, 270), (270, 400)])
def test_at_speed_more_shows_ahead_of_the_hero_than_behind(size):
    shares = []
    for world, view in views("anchor_course", size):
        x, y = world.centre(world.hero)
        assert view.inflate(-TILE, -TILE).collidepoint(x, y)
        if world.at.vx[world.hero] > 5 * 256 and view.right < world.stage.width * TILE:
            shares.append((view.right - x) / view.width)
    assert min(shares) > 0.45
    assert sum(shares) / len(shares) > 0.55


def test_the_camera_is_centred_on_the_room_rather_than_on_the_hero():
    archive = Scenario("three_floors").stage.rooms[1]
    middles = [
        view.centery
        for world, view in views("three_floors", (480, 270))
        if world.box(world.hero)[3] == 22 * TILE and 22 < world.centre(world.hero)[0] / TILE < 26
    ]
    assert abs(middles[-1] - (archive.top + archive.bottom) * TILE // 2) <= TILE


def test_the_top_of_a_ladder_is_no_drop_to_look_down():
    def lowest_shown(hole):
        regions = Region("ground", 0, 20, 40, 22), Region(hole, 20, 20, 21, 28)
        floors = *regions, Region("ground", 0, 28, 40, 30)
        stage = replace(Scenario("anchor_course").stage, width=40, height=30, regions=floors)
        limits = Framing(stage, tile_map(stage)).limits(19 * TILE, 20 * TILE, 20 * TILE, (480, 270))
        return (limits.drop + 270) // TILE

    assert (lowest_shown("ladder"), lowest_shown("empty")) == (21, 29)
