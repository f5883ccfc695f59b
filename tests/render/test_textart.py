from pathlib import Path

import pytest

from game.assets.palette import CLEAR, GREEN, INK, LIME, RED
from game.render.textart import ART_FOLDERS, ArtError, parse, sheet

SHEETS = sorted(path.stem for folder in ART_FOLDERS for path in Path(folder).glob("sprites/*.txt"))


def colours(surface):
    return [surface.get_at((x, 0))[:3] for x in range(surface.width)]


def test_frames_stand_side_by_side_and_continue_after_an_empty_line():
    blink = parse("# a note\n@ blink ticks=2\ng. .g\n\nRR\n")["blink"]
    shown = [colours(blink.frame(tick)) for tick in (0, 1, 2, 4, 6)]
    assert shown == [[GREEN, CLEAR], [GREEN, CLEAR], [CLEAR, GREEN], [RED, RED], [GREEN, CLEAR]]


def test_an_animation_played_once_rests_on_its_last_frame():
    assert colours(parse("@ pop once\ng R")["pop"].frame(1000)) == [RED]


def test_a_frame_can_be_mirrored():
    assert colours(parse("@ a\ngR")["a"].frame(flip=True)) == [RED, GREEN]


def test_an_outline_surrounds_the_art_except_under_its_feet():
    dot = parse("@ dot outline\ng")["dot"].frame()
    assert dot.size == (3, 2)
    assert colours(dot) == [CLEAR, INK, CLEAR]


def test_an_animation_can_recolour_another_and_draw_over_it():
    animations = parse("@ idle\nRRR\n@ hacked like=idle swap=R:l\n.g")
    assert colours(animations["hacked"].frame()) == [LIME, GREEN, LIME]


def test_a_file_saved_on_windows_reads_the_same():
    assert parse("\ufeff@ a\r\ngR \r\nRg\r\n")["a"].grids == [("gR", "Rg")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@ a\ngg\ng", "not as wide"),
        ("@ a\ng?", "'?' is not in the palette"),
        ("@ a\n", "no frames"),
        ("@ a tiks=3\ng", "'tiks' is not an option"),
        ("@ a like=b", "no 'b' comes before"),
    ],
)
def test_a_mistake_names_its_file_its_animation_and_its_cause(text, cause):
    with pytest.raises(ArtError, match="hero, a: ") as error:
        parse(text, "hero")["a"].frame()
    assert cause in str(error.value)


@pytest.mark.parametrize("name", SHEETS)
def test_every_animation_draws_with_frames_of_one_size(name):
    for animation in sheet(f"sprites/{name}").values():
        assert len({frame.size for frame in animation.frames}) == 1


def test_the_hero_has_at_least_24_different_frames():
    assert len({grid for moves in sheet("sprites/hero").values() for grid in moves.grids}) >= 24
