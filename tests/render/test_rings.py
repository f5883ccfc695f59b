from pygame import Surface

from game.engine.build import load
from game.engine.events import Event, Happened
from game.engine.sight import first_wall
from game.render.frame import still_frame
from game.things.noise.rings import GROWING, Rings
from tests.support.arena import stage_of

HALL = """
    ....................
    ....................
    ......##............
    ....................
    ............#.......
    .........@..#.....X.
    ####################
"""


def test_a_ring_is_drawn_only_where_its_noise_gets_to():
    world, surface, source = load(stage_of(HALL, version=2)), Surface((320, 112)), (152, 88)
    rings, drawn = Rings(world), set()
    rings.cut()
    rings.react(Event(Happened.HIT, world.hero, *source, 900))
    for world.status.tick in range(GROWING):
        surface.fill((0, 0, 0))
        rings.draw(still_frame(surface, world, 0, 0))
        places = ((x, y) for x in range(0, 320, 2) for y in range(0, 112, 2))
        drawn |= {place for place in places if surface.get_at(place)[:3] != (0, 0, 0)}
    assert min(x for x, _ in drawn) < 32
    for x, y in drawn:  # a line is up to two pixels thick
        near = ((x + across, y + down) for across in (-3, 0, 3) for down in (-3, 0, 3))
        assert any(first_wall(world.grid, source, place) is None for place in near), (x, y)
