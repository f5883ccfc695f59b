import numpy as np
import pygame
import pytest
from pygame import Rect
from terrain_pictures import THEMES, cells_of, jumble, rgb, screen

from game.assets.palette import CLEAR
from game.formats.tilemap import Tile, tile_map
from game.render.terrain import store
from game.render.terrain.parallax import Parallax
from game.render.terrain.plain import plain_picture
from game.render.terrain.themes import load_theme
from game.render.terrain.view import TerrainView
from tests.support.terrains import sample_stage

each_theme = pytest.mark.parametrize("theme", THEMES)
ROCK = ("ground", 0, 0, 32, 17)
SECRETS = [(kind, x, 6, x + 6, 10) for x in (4, 20) for kind in ("empty", "overlay")]
FIRST, SECOND = np.s_[96:160, 64:160], np.s_[96:160, 320:416]


@pytest.fixture
def rushed(monkeypatch):
    """The chunks that had to be built all at once, in the middle of a frame."""
    chunks, finish = [], store.finish
    monkeypatch.setattr(store, "finish", lambda work: chunks.append(work) or finish(work))
    return chunks


def play(view, frames, left=0, top=0, hero=None):
    surface = pygame.Surface((480, 270))
    for _ in range(frames):
        view.draw_behind(surface, left, top)
        view.draw_front(surface, left, top, 0, hero)


@each_theme
def test_a_secret_cannot_be_told_from_solid_ground(theme):
    solid = screen(TerrainView(cells_of(32, 17, ROCK), theme))
    hiding = screen(TerrainView(cells_of(32, 17, ROCK, *SECRETS), theme))
    assert np.array_equal(solid, hiding)


def test_water_elsewhere_in_a_stage_does_not_give_its_secrets_away():
    pool = ("water", 50, 2, 54, 4)
    solid = screen(TerrainView(cells_of(64, 17, ROCK, pool), "vaults"))
    assert np.array_equal(
        solid, screen(TerrainView(cells_of(64, 17, ROCK, pool, *SECRETS), "vaults"))
    )


def test_only_the_secret_that_the_hero_is_in_opens_and_it_shuts_behind_him():
    view = TerrainView(cells_of(32, 17, ROCK, *SECRETS), "mine")
    shut, inside = screen(view), (100, 150)
    opening = screen(view, hero=inside)
    play(view, 10, hero=inside)
    opened = screen(view, hero=inside)
    assert 0 < (opening != shut)[FIRST].mean() < 0.2
    assert (opened != shut)[FIRST].mean() > 0.8
    assert np.array_equal(opened[SECOND], shut[SECOND])
    play(view, 10, hero=(-50, 9999))
    assert np.array_equal(screen(view), shut)


@each_theme
@pytest.mark.parametrize("hazard", ["lava", "spikes"])
def test_hazards_move_and_are_bright(theme, hazard):
    view = TerrainView(cells_of(8, 8, ("ground", 0, 6, 8, 8), (hazard, 2, 5, 6, 6)), theme)
    one, other = (screen(view, frame=frame, size=(128, 128))[80:96, 32:96] for frame in (0, 9))
    assert (one != other).any(axis=2).mean() > 0.02
    assert (one.max(axis=2) > 200).mean() > 0.15


@pytest.mark.parametrize("velocity", [(3, 0), (-3, 0), (0, 6), (2, -2)])
def test_a_moving_camera_finds_every_chunk_built(rushed, velocity):
    view = TerrainView(np.tile(tile_map(sample_stage("vaults")), (10, 6)), "vaults")
    play(view, 30, 1100, 900)
    assert rushed
    rushed.clear()
    for frame in range(200):
        play(view, 1, 1100 + velocity[0] * frame, 900 + velocity[1] * frame)
    assert not rushed


def test_the_cache_is_bounded_but_keeps_the_place_of_respawning(rushed, monkeypatch):
    monkeypatch.setattr(store, "CAPACITY", 48)
    view = TerrainView(cells_of(256, 17, ("ground", 0, 14, 256, 17)), "streets")
    view.keep_ready(Rect(0, 0, 480, 270))
    for left in range(0, 3600, 120):
        play(view, 1, left)
    rushed.clear()
    play(view, 1, 0)
    assert not rushed
    play(view, 1, 1200)
    assert len(rushed) >= 12


def test_a_stage_of_the_usual_size_is_soon_built_whole_so_that_the_camera_can_cut_anywhere(rushed):
    view = TerrainView(cells_of(120, 34, ("ground", 0, 30, 120, 34)), "streets")
    view.keep_ready(Rect(0, 0, 480, 270))
    while view.build_more():
        pass
    rushed.clear()
    play(view, 1, 1400, 270)
    assert not rushed


@pytest.mark.parametrize("edit", [Rect(9, 7, 6, 3), Rect(0, 0, 30, 1), Rect(3, 31, 2, 1)])
def test_an_edited_view_comes_to_match_a_fresh_one(edit):
    cells = jumble(5)
    view, top = TerrainView(cells, "offices"), edit.y * 16 - 100
    before = screen(view, 0, top)
    cells[edit.top : edit.bottom, edit.left : edit.right] = Tile.GROUND
    view.invalidate(edit)
    assert not np.array_equal(screen(view, 0, top), before)
    play(view, 60, 0, top)
    assert np.array_equal(screen(view, 0, top), screen(TerrainView(cells, "offices"), 0, top))


def test_an_edit_of_the_largest_stage_rebuilds_one_chunk_at_once(rushed):
    cells = np.zeros((256, 1024), np.uint8)
    view = TerrainView(cells, "mine")
    play(view, 1, 8000, 2000)
    rushed.clear()
    cells[132, 516] = Tile.GROUND
    view.invalidate(Rect(516, 132, 1, 1))
    play(view, 1, 8000, 2000)
    assert len(rushed) == 1


def test_a_stage_smaller_than_the_screen_has_walls_and_keeps_its_pit():
    picture = screen(TerrainView(cells_of(4, 4, ("ground", 0, 3, 1, 4)), "vaults"), -208, -100)
    assert picture[:, :200].any(axis=2).all()
    assert picture[:, 280:].any(axis=2).all()
    assert not picture[200:, 240:256].any()


@pytest.mark.parametrize("tile_pixels", [1, 2, 3, 4, 8, 12])
def test_a_zoomed_view_shows_terrain_in_its_place_and_follows_edits(tile_pixels):
    cells = cells_of(21, 13, ("lava", 10, 4, 12, 8))
    view, surface = TerrainView(cells, "streets"), pygame.Surface((480, 270))

    def shown(x, y):
        for _ in range(8):
            surface.fill(0)
            view.draw_zoomed(surface, -32, 16, tile_pixels)
        return any(surface.get_at(((x + 2) * tile_pixels, (y - 1) * tile_pixels))[:3])

    assert [shown(x, 6) for x in (9, 10, 11, 12)] == [False, True, True, False]
    cells[6, 10] = Tile.EMPTY
    view.invalidate(Rect(10, 6, 1, 1))
    assert not shown(10, 6)


def test_the_plain_picture_tells_every_kind_of_cell_apart():
    cells = np.array([[*Tile, 0x10, 0x20, 0x40]], np.uint8)
    tiles = np.hsplit(rgb(plain_picture(cells)), cells.size)
    assert len({tile.tobytes() for tile in tiles}) == cells.size


@each_theme
@pytest.mark.parametrize("size", [(480, 270), (270, 500)])
def test_the_distance_covers_any_view_and_lives(theme, size):
    def distance(left, top, frame):
        surface = pygame.Surface(size)
        surface.fill(CLEAR)
        Parallax(theme, 4096).draw(surface, left, top, frame)
        return rgb(surface)

    still = distance(0, 3826, 0)
    for other in (distance(-99, 3826, 0), distance(16000, 0, 0), distance(0, 3826, 45)):
        assert not (other == CLEAR).all(axis=2).any()
        assert not np.array_equal(other, still)
    assert len({layer.depth for layer in load_theme(theme).layers}) >= 3


@each_theme
def test_a_sample_is_five_rectangles_with_room_to_stand(theme):
    stage = sample_stage(theme)
    tiles = tile_map(stage) & 15
    assert len(stage.regions) == 5
    for point in (stage.start, stage.exit):
        assert list(tiles[point.y : point.y + 2, point.x]) == [Tile.EMPTY, Tile.GROUND]
