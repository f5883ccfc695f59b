"""Random stages and inputs, checked against slow and obvious versions of the rules."""

import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

from game.engine.attempt import Attempt
from game.engine.build import load
from game.engine.columns import BODY
from game.engine.grid import TileGrid
from game.engine.hacking import targets
from game.engine.mover import Mover
from game.engine.overlap import overlapping
from game.engine.sight import first_wall
from game.engine.snapshot import state_hash
from game.engine.tick import tick
from game.formats.fields import TILE
from game.formats.run import INVINCIBLE, Input
from game.formats.tilemap import Tile
from tests.support.crowds import random_stage
from tests.support.strategies import seeded, stages

SOLID_AT = {
    Tile.GROUND: lambda x, y: True,
    Tile.GLASS: lambda x, y: True,
    Tile.VENT: lambda x, y: y < 8,
    Tile.RAMP: lambda x, y: x + y >= 15,
    Tile.RAMP_LEFT: lambda x, y: y >= x,
}


def in_a_wall(grid, left, top, right, bottom):
    for x in (left, right - 1):
        for y in range(top, bottom):
            solid = SOLID_AT.get(grid.tiles[grid.index(x, y)])
            if solid and solid(x % TILE, y % TILE):
                return True
    return False


def random_grid(chance, tiles, density=0.3, size=12):
    cells = [chance.choice(tiles) if chance.random() < density else 0 for _ in range(size * size)]
    return np.array(cells, np.uint8).reshape(size, size)


def random_inputs(chance, world, ticks):
    buttons = 0
    for _ in range(ticks):
        if chance.random() < 0.12:
            buttons = chance.randrange(32)
        choices = targets(world, world.hero) if chance.random() < 0.04 else []
        yield Input(buttons, chance.choice(choices).row if choices else 0)


@pytest.mark.parametrize("seed", range(12))
def test_no_speed_leaves_a_body_in_a_wall_or_takes_it_through_one(seed):
    chance = random.Random(seed)
    cells = random_grid(chance, list(Tile))
    cells[:, 6] = cells[6] = cells[-1] = Tile.GROUND  # four sealed rooms
    grid = TileGrid(cells)
    bodies = [
        (chance.randrange(176), chance.randrange(160), chance.randint(6, 16), chance.randint(6, 16))
        for _ in range(200)
    ]
    bodies = [(x, y, w, h) for x, y, w, h in bodies if not in_a_wall(grid, x, y, x + w, y + h)]
    x, y, width, height = np.array(bodies, np.int32).T * np.array(
        [[256], [256], [1], [1]], np.int32
    )
    rooms = (x < 96 * 256) * 2 + (y < 96 * 256)
    noise = np.random.default_rng(seed)
    for top_speed in [2, 6, 15, 200] * 8:
        dx, dy = noise.integers(-top_speed * 256, top_speed * 256, (2, len(x)), np.int32)
        x, y, _ = Mover(grid, width, height, *(noise.random((2, len(x))) < 0.5)).move(x, y, dx, dy)
        assert ((x < 96 * 256) * 2 + (y < 96 * 256) == rooms).all()
        for left, top, w, h in np.array([x >> 8, y >> 8, width, height]).T.tolist():
            assert not in_a_wall(grid, left, top, left + w, top + h)


@pytest.mark.parametrize("seed", range(16))
def test_no_play_leaves_a_body_in_a_wall(seed):
    chance = random.Random(seed)
    world = load(random_stage(chance, 24, 14, 45))
    for held in random_inputs(chance, world, 400):
        tick(world, Input(held.buttons | INVINCIBLE, held.target))
        for row in world.rows(BODY).tolist():
            assert not in_a_wall(world.grid, *world.box(row)), world.things[row]


@seeded(40)
@given(stages())
def test_any_valid_stage_can_be_played(stage):
    world = load(stage)
    for held in random_inputs(random.Random(0), world, 40):
        tick(world, held)
    assert not any(in_a_wall(world.grid, *world.box(row)) for row in world.rows(BODY).tolist())


@pytest.mark.parametrize("seed", range(8))
def test_rollback_and_saving_change_nothing(seed):
    chance = random.Random(seed)
    stage = random_stage(chance, 80 + seed * 10, 14, 120)
    attempt = Attempt(stage)
    attempt.invincible = True
    turns, hashes = [], [state_hash(attempt.world)]
    for held in random_inputs(chance, attempt.world, 300):
        attempt.step(held)
        turns.append([held])
        hashes.append(state_hash(attempt.world))
    end = attempt.world.status.tick

    moments = [*range(end, max(end - 100, 0), -2), *chance.choices(range(end + 1), k=6)]
    assert_rewinds_and_resumes(attempt, moments, turns, hashes)


def assert_rewinds_and_resumes(attempt, moments, turns, hashes):
    """Rolls back to each moment. From the last, it and a saved copy play on to the same end."""
    for when in moments:
        attempt.rewind_to(when)
        assert state_hash(attempt.world) == hashes[when]

    resumed = Attempt(attempt.stage)
    resumed.resume(attempt.save())
    resumed.invincible = attempt.invincible
    for played in (attempt, resumed):
        for turn in turns[when:]:
            played.step(*turn)
        assert state_hash(played.world) == hashes[-1]


def touches(start, end, left, top):
    """Whether the line between two pixel centres meets a tile, edges and corners included."""
    enter, leave = Fraction(0), Fraction(1)
    for a, b, low in zip(start, end, (left, top), strict=True):
        near = low - a - Fraction(1, 2)
        if a == b:
            if not near <= 0 <= near + TILE:
                return False
        else:
            times = sorted((near / (b - a), (near + TILE) / (b - a)))
            enter, leave = max(enter, times[0]), min(leave, times[1])
    return enter <= leave


@pytest.mark.parametrize("seed", range(6))
def test_sight_agrees_with_testing_every_tile(seed):
    chance = random.Random(seed)
    cells = random_grid(chance, [Tile.GROUND, Tile.GLASS], 0.25, 8)
    grid = TileGrid(cells)
    for n in range(250):
        # Half of the lines run at 45 degrees through the corners of tiles.
        start, end = ([chance.randrange(128) for _ in "xy"] for _ in "ab")
        if n % 2:
            start[1], end[1] = (start[0], end[0]) if n % 4 == 1 else (127 - start[0], 127 - end[0])
        blocked = any(
            touches(start, end, x * TILE, y * TILE)
            for y, x in np.argwhere(cells == Tile.GROUND).tolist()
            if (x, y) != (start[0] // TILE, start[1] // TILE)
        )
        assert (first_wall(grid, start, end) is not None) == blocked


@pytest.mark.parametrize("few_pairs", [0, 10**6])
@pytest.mark.parametrize("seed", range(20))
def test_overlap_agrees_with_trying_all_pairs(seed, few_pairs, monkeypatch):
    monkeypatch.setattr("game.engine.overlap.FEW_PAIRS", few_pairs)
    noise = np.random.default_rng(seed)

    def boxes(count, largest):
        corner = noise.integers(-60, 400, (2, count), np.int32)
        return np.concatenate([corner, corner + noise.integers(1, largest, (2, count), np.int32)])

    active, passive = boxes(seed * 4 + 1, 33), boxes(seed * 3, 200)
    expected = [
        (a, p)
        for a, (left, top, right, bottom) in enumerate(active.T)
        for p, other in enumerate(passive.T)
        if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom
    ]
    pairs = zip(*overlapping(active, passive), strict=True)
    assert sorted(pairs, key=lambda pair: pair[0]) == expected


def test_bodies_move_the_same_however_their_rows_are_picked_out(monkeypatch):
    def played(crowded):
        monkeypatch.setattr("game.engine.systems.motion.CROWDED", crowded)
        chance = random.Random(1)
        world = load(random_stage(chance, 24, 14, 80))
        events = [tick(world, Input(INVINCIBLE)) for _ in range(120)]
        return state_hash(world), events

    assert played(0) == played(1)
