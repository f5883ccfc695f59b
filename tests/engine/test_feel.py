import pytest

from game.engine.events import Happened
from game.formats.fields import TILE, Offset, Point, Region
from game.formats.run import DOWN, JUMP, LEFT, RIGHT, UP
from game.things.carriers.spec import Crate, Elevator, Motion
from game.things.player.control import DUCKED_HEIGHT, HERO_HEIGHT, Feel
from tests.support.arena import FLAT, Arena

FEEL = Feel.of(Arena(FLAT).world)

LEDGE = "\n".join([*["." * 12] * 5, ".@" + "." * 10, "###" + "." * 9, *["." * 12] * 6, "#" * 12])


def jump(arena, held_for, buttons=0):
    """Height and length in tiles."""
    x, floor = arena.x(), arena.feet()
    highest = floor
    for ticks in range(200):
        arena.play(1, buttons | (JUMP if ticks < held_for else 0))
        highest = min(highest, arena.feet())
        if arena.feet() >= floor:
            break
    return (floor - highest) / TILE, (arena.x() - x) / TILE


def test_the_hero_reaches_seven_tiles_a_second_in_six_ticks_and_stops_in_four():
    arena = Arena(FLAT)
    assert arena.until(lambda: arena.at.vx[arena.world.hero] == FEEL.run, RIGHT) == 6
    start = arena.x()
    assert arena.play(60, RIGHT).x() - start == 7 * TILE
    assert arena.until(lambda: arena.at.vx[arena.world.hero] == 0) == 4


def test_a_held_jump_never_reaches_less_than_it_does_today():
    height, length = jump(Arena(FLAT).play(10, RIGHT), 200, RIGHT)
    assert 3.55 <= height < 3.75
    assert length >= 5.65


def test_a_tapped_jump_is_1_2_tiles_high():
    assert jump(Arena(FLAT), 1)[0] == pytest.approx(1.2, abs=0.05)


def test_gravity_halves_at_the_apex_and_the_air_gives_65_percent_control():
    arena = Arena(FLAT).play(1, JUMP)
    arena.until(lambda: arena.at.vy[arena.world.hero] > -60, JUMP)
    before = arena.at.vy[arena.world.hero]
    arena.play(1, JUMP | RIGHT)
    assert arena.at.vy[arena.world.hero] - before == arena.world.physics.gravity // 2
    assert arena.at.vx[arena.world.hero] == FEEL.acceleration * 65 // 100


@pytest.mark.parametrize(("late", "jumps"), [(6, 1), (7, 0)])
def test_a_jump_is_forgiven_for_six_ticks_after_a_ledge(late, jumps):
    arena = Arena(LEDGE)
    arena.until(lambda: not arena.at.contact[arena.world.hero], RIGHT)
    assert arena.play(late - 1, RIGHT).play(1, JUMP).count(Happened.JUMP) == jumps


@pytest.mark.parametrize(("early", "jumps"), [(6, 2), (7, 1)])
def test_a_jump_is_remembered_for_six_ticks_before_landing(early, jumps):
    probe = Arena(FLAT).play(1, JUMP)
    in_the_air = probe.until(lambda: probe.at.contact[probe.world.hero])
    arena = Arena(FLAT).play(1, JUMP).play(in_the_air - early).play(20, JUMP)
    assert arena.count(Happened.JUMP) == jumps


@pytest.mark.parametrize(("overlap", "slips"), [(4, True), (5, False)])
def test_the_head_slips_four_pixels_around_a_corner(overlap, slips):
    arena = Arena(FLAT, regions=[Region("ground", 0, 7, 1, 8)])
    arena.at.x[arena.world.hero] = (TILE - overlap) * 256
    assert (jump(arena, 200)[0] > 3) == slips


def test_a_platform_is_solid_only_from_above_and_down_jump_drops_through():
    arena = Arena(FLAT, regions=[Region("platform", 0, 8, 4, 9)])
    assert arena.play(70, JUMP).feet() == 8 * TILE
    assert arena.play(1, DOWN).play(2, DOWN | JUMP).play(40).feet() == 10 * TILE


def test_an_elevator_carries_its_rider_and_passes_on_its_momentum():
    lift = Elevator(0, 9, id="lift", normal=Motion("still", (Offset(dx=30),), 90))
    arena = Arena(FLAT, lift, start=Point(1, 8))
    aboard = arena.play(2).x() - arena.x("lift")
    assert abs(arena.play(60).x() - arena.x("lift") - aboard) <= 1
    x = arena.x()
    assert arena.play(30, JUMP).x() - x > 2 * TILE


@pytest.mark.parametrize("speed", [20, 48, 480])
def test_riders_stay_aboard_whichever_way_the_elevator_goes(speed):
    loop = Motion("path", (Offset(), Offset(0, -3), Offset(4, 0), Offset(2, -2)), speed)
    arena = Arena(FLAT, Elevator(4, 8, normal=loop), Crate(5, 7), Crate(6, 7), start=Point(4, 7))
    for _ in range(600):
        assert arena.play(1).world.riding[[arena.world.hero, 2, 3]].tolist() == [1, 1, 1]


def test_only_a_ducking_hero_enters_a_vent_and_he_stands_up_only_outside_it():
    arena = Arena(FLAT, regions=[Region("ground", 4, 0, 7, 9), Region("vent", 4, 9, 7, 10)])
    assert arena.play(60, RIGHT).tile() == (3, 9)
    arena.play(30, RIGHT | DOWN).play(10)
    assert arena.at.height[arena.world.hero] == DUCKED_HEIGHT
    assert arena.play(90, RIGHT).at.height[arena.world.hero] == HERO_HEIGHT


HILL = """
    ............
    ............
    ..../##/....
    .@./####/...
    ############
"""


def test_ramps_are_run_up_and_down_without_leaving_the_ground():
    arena = Arena(HILL)
    heights = set()
    for buttons in [RIGHT] * 90 + [LEFT] * 90:
        heights.add(arena.play(1, buttons).feet())
        assert arena.at.contact[arena.world.hero] & 1
    assert min(heights) == 2 * TILE
    assert arena.feet() == 4 * TILE


def test_nobody_slides_down_a_ramp():
    arena = Arena(HILL).play(24, RIGHT).play(5)
    box = arena.world.box(arena.world.hero)
    assert 2 * TILE < box[3] < 4 * TILE
    assert arena.play(120).world.box(arena.world.hero) == box


def test_a_ladder_is_climbed_stood_on_and_climbed_down():
    arena = Arena(FLAT, regions=[Region("ladder", 1, 4, 2, 10)])
    assert arena.play(100, UP).play(10).feet() == 4 * TILE
    halfway = arena.play(30, DOWN).feet()
    assert arena.play(30).feet() == halfway
    assert arena.play(80, DOWN).feet() == 10 * TILE


@pytest.mark.parametrize("hazard", ["spikes", "lava", "empty"])
def test_spikes_lava_and_pits_kill(hazard):
    arena = Arena(FLAT, regions=[Region(hazard, 4, 10, 8, 11)]).play(90, RIGHT)
    assert arena.dead
    assert arena.count(Happened.DEATH) == 1


@pytest.mark.parametrize("wall", ["ground", "glass"])
def test_a_wall_that_reaches_the_top_cannot_be_passed(wall):
    arena = Arena(".@...\n#####\n#####\n#####", regions=[Region(wall, 3, 0, 4, 1)])
    assert arena.play(90, RIGHT | JUMP).world.box(arena.world.hero)[2] == 3 * TILE
    assert arena.play(90, LEFT).world.box(arena.world.hero)[0] == 0


@pytest.mark.parametrize("layer", ["backdrop", "overlay", "shadow"])
def test_layers_are_no_obstacle(layer):
    assert Arena(FLAT, regions=[Region(layer, 3, 0, 5, 11)]).play(60, RIGHT).tile() == (8, 9)
