import hashlib
import os
import subprocess
import sys
from itertools import combinations, product

import numpy as np
import pytest
from terrain_pictures import THEMES, cells_of, jumble, layers, rgb

from game.assets.palette import CODES
from game.formats.fields import TILE
from game.formats.tilemap import BACKDROP, SHADOW, TILE_MASK, Tile, tile_map
from game.render.terrain.board import CHUNK, REACH
from game.render.terrain.canvas import HOLE, NOTHING, Canvas, codes_of
from game.render.terrain.fittings import drawn, place_fittings
from game.render.terrain.hazards import lava_frames
from game.render.terrain.survey import CORE, GROUND, Joins, Survey, cells_around, grown, magnified
from game.render.terrain.theme import LARGEST, piece
from game.render.terrain.themes import load_theme
from game.render.terrain.view import TerrainView
from tests.support.terrains import sample_stage

each_theme = pytest.mark.parametrize("theme", THEMES)
AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


def real_terrain(cells):
    """The pixels that stop a body, worked out afresh from the rules. Fixtures fill their tile."""
    tiles = magnified(cells & TILE_MASK)
    y, x = np.indices(tiles.shape) % TILE
    return (
        np.isin(tiles, (Tile.GROUND, Tile.GLASS, Tile.LADDER, Tile.VENT))
        | (tiles == Tile.PLATFORM) & (y < 6)
        | (tiles == Tile.RAMP) & (x + y >= TILE - 1)
        | (tiles == Tile.RAMP_LEFT) & (y >= x)
    )


def within_three_pixels(mask):
    return grown(grown(grown(mask)))


def longest_level_line(mask):
    padded = np.pad(mask, ((0, 0), (1, 1))).ravel()
    edges = np.flatnonzero(padded[1:] != padded[:-1])
    return max(edges[1::2] - edges[::2], default=0)


@each_theme
def test_all_256_neighbourhoods_are_edged_where_open_and_seamless_where_not(theme):
    cells = np.zeros((64, 64), np.uint8)
    centres = [(2 + 4 * (case % 16), 2 + 4 * (case // 16)) for case in range(256)]
    for case, (x, y) in enumerate(centres):
        cells[y, x] = Tile.GROUND
        for bit, (dx, dy) in enumerate(AROUND):
            cells[y + dy, x + dx] = case >> bit & 1
    _, solid = layers(cells, theme)
    buried = layers(np.ones((64, 64), np.uint8), theme)[1]
    light = np.zeros(128)
    light[[ord(code) for code in CODES]] = [sum(colour) / 3 for colour in CODES.values()]

    assert not (solid != NOTHING)[~within_three_pixels(real_terrain(cells))].any()
    for x, y in centres:
        tile = solid[y * TILE : (y + 1) * TILE, x * TILE : (x + 1) * TILE]
        sides = {(0, -1): tile[:4], (0, 1): tile[::-1][:4]}
        sides |= {(-1, 0): tile.T[:4], (1, 0): tile.T[::-1][:4]}
        assert (tile[3:-3, 3:-3] != NOTHING).all()
        for (dx, dy), band in sides.items():
            if cells[y + dy, x + dx]:
                assert (band[:, 3:-3] != NOTHING).all(), (x, y)
            else:
                assert light[band].max(axis=0).mean() > 1.7 * light[buried[:64]].mean(), (x, y)
        if not cells[y - 1, x]:
            assert light[tile[:2, 3:-3]].max(axis=0).mean() > 140, (x, y)


@each_theme
def test_solid_looking_pixels_stay_within_three_of_real_terrain_and_cover_it(theme):
    for seed in range(2):
        cells = jumble(seed)
        scenery, solid = layers(cells, theme)
        real = real_terrain(cells)
        assert not (solid != NOTHING)[~within_three_pixels(real)].any()
        earth = real & magnified(np.isin(cells & TILE_MASK, (1, Tile.RAMP, Tile.RAMP_LEFT)))
        earth[:, :3] = earth[:, -3:] = earth[:3] = earth[-3:] = False
        assert (solid != NOTHING)[~within_three_pixels(~earth)].all()
        assert longest_level_line(np.isin(scenery, codes_of("678f"))) <= 8


@each_theme
def test_no_fitting_in_the_open_has_a_bright_ledge(theme):
    for fitting in load_theme(theme).fittings:
        if not fitting.zone & (GROUND | CORE):
            for variant in range(fitting.variants):
                bright = np.isin(drawn(fitting, variant, 0).pixels, codes_of("5678f"))
                assert longest_level_line(bright) <= 8, fitting.draw.__name__


@each_theme
def test_every_picture_keeps_to_the_palette_and_off_the_colours_of_hero_and_enemy(theme):
    look = load_theme(theme)
    pictures = [codes_of(look.lava)] + [crest for _, _, crest in lava_frames(look)]
    for fitting in look.fittings:
        cases = product(range(fitting.variants), range(fitting.frames))
        pictures += [drawn(fitting, *case).pixels for case in cases]
    tiles = [look.glass, look.platform, look.support, look.ladder, look.vent]
    for draw in tiles + [run.draw for run in look.runs]:
        cases = product(product((False, True), repeat=4), range(4))
        pictures += [piece(draw, Joins(*joins), variant).pixels for joins, variant in cases]
    for layer in look.layers:
        canvas = Canvas(layer.width, layer.height)
        layer.draw(canvas)
        pictures.append(canvas.pixels)
    pictures += layers(tile_map(sample_stage(theme)), theme)
    used = set(b"".join(picture.tobytes() for picture in pictures).decode()) - {".", HOLE}
    assert used <= CODES.keys()
    assert used.isdisjoint("NIPLBR" + "qgl")  # the firm's colours, and the hero's


@each_theme
def test_every_one_of_at_least_twelve_fittings_turns_up_and_none_overlap(theme):
    look = load_theme(theme)
    cells = np.zeros((64, 320), np.uint8)
    cells[9:17] = cells[19:26] = cells[28:38] = BACKDROP
    cells[19:26, ::2] |= SHADOW
    cells[19:26, :99] |= SHADOW
    cells[7:9] = cells[17:19] = cells[26:28] = cells[38:] = Tile.GROUND
    placed = {}
    for x, y in product(range(320 // CHUNK), range(64 // CHUNK)):
        for fitting, _, area in place_fittings(Survey(cells_around(cells, x, y), x, y), look):
            placed[tuple(area.move(x * CHUNK * TILE, y * CHUNK * TILE))] = fitting
    assert {f.draw.__name__ for f in look.fittings} == {f.draw.__name__ for f in placed.values()}
    assert len(look.fittings) >= 12
    assert sum(fitting.width * fitting.height >= 6 for fitting in look.fittings) >= 4
    assert all(max(f.width, f.height + f.lift) <= LARGEST for f in look.fittings)
    taken = np.zeros((80, 340), np.uint8)
    for left, top, width, height in np.array(list(placed)) // TILE + (8, 8, 0, 0):
        taken[top : top + height, left : left + width] += 1
    assert taken.max() == 1


@each_theme
def test_neighbouring_chunks_agree_on_the_fittings_that_they_share(theme):
    look, cells = load_theme(theme), jumble(4, 64, 48, ["ground", "backdrop"])
    seen = {}
    for x, y in product(range(8), range(6)):
        placed = place_fittings(Survey(cells_around(cells, x, y), x, y), look)
        seen[x, y] = {(f, v, tuple(area.move(x * 128, y * 128))) for f, v, area in placed}
    everything = set().union(*seen.values())
    assert len(everything) > 20
    for (x, y), placed in seen.items():
        for entry in everything:
            left, top, width, height = entry[2]
            if -width < left - x * 128 < 128 and -height < top - y * 128 < 128:
                assert entry in placed


@each_theme
def test_an_edit_changes_nothing_out_of_reach(theme):
    cells = jumble(1, 64, 24)
    before = rgb(TerrainView(cells, theme).picture())
    cells[:, 30:33] = jumble(2, 64, 24)[:, 10:13] ^ BACKDROP
    changed = (rgb(TerrainView(cells, theme).picture()) != before).any(axis=(0, 2)).nonzero()[0]
    assert (30 - REACH) * TILE <= changed.min() <= changed.max() < (33 + REACH) * TILE


def test_a_shape_looks_the_same_in_a_stage_of_any_size():
    room = ("backdrop", 2, 2, 14, 9), ("ground", 2, 9, 14, 12)
    small = rgb(TerrainView(cells_of(32, 16, *room), "streets").picture())
    large = rgb(TerrainView(cells_of(56, 24, *room), "streets").picture())
    assert np.array_equal(small[:, :256], large[:256, :256])


def test_another_process_that_works_in_another_order_paints_the_same_pictures():
    script = (
        "import hashlib; from terrain_pictures import *; from game.render.terrain.view import *\n"
        "for theme in THEMES[::-1]:\n"
        "    print(hashlib.md5(rgb(TerrainView(jumble(3), theme).picture()).tobytes()).hexdigest())"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "7"}
    theirs = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    pictures = [rgb(TerrainView(jumble(3), theme).picture()) for theme in THEMES]
    assert theirs.split()[:-5:-1] == [hashlib.md5(p.tobytes()).hexdigest() for p in pictures]


def test_themes_differ_in_shape_and_not_only_in_colour():
    cells = cells_of(24, 16, ("backdrop", 0, 0, 24, 10), ("ground", 0, 10, 24, 16))
    outlines = []
    for theme in THEMES:
        grey = rgb(TerrainView(cells, theme).picture()).sum(axis=2, dtype=np.int32)
        outlines.append((grey[1:, 1:] != grey[:-1, :-1]).ravel())
    for one, other in combinations(outlines, 2):
        assert np.corrcoef(one, other)[0, 1] < 0.35
