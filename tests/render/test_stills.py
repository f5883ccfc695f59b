import pygame
import pytest

from game.assets.palette import GREEN
from game.cli import main
from game.formats.kinds import KINDS
from game.formats.reader import write_stage
from game.formats.thing import Thing
from game.formats.versions import kinds_of
from game.render import sprites
from game.render.stills import ICON_SIZE, icon, parts_of
from game.render.textart import blank, sheet
from game.things.doors.spec import Door
from game.things.scenery.spec import Decal
from tests.support.gallery import THINGS, gallery


def test_the_gallery_holds_every_kind_of_version_1():
    assert {type(thing) for thing in THINGS} >= set(kinds_of(1))


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind is not Decal])
def test_every_kind_of_thing_has_art_under_its_tag(kind):
    assert sheet(f"sprites/{kind(0, 0).tag}")


def test_a_kind_with_no_art_shows_a_question_mark():
    assert sprites.find("no_such_kind", "idle") is sprites.mark("unknown")


def test_every_kind_of_thing_has_a_small_icon_of_its_own():
    icons = [icon(kind(0, 0)) for kind in KINDS]
    assert all(0 < max(picture.size) <= ICON_SIZE for picture in icons)
    assert len({pygame.image.tobytes(picture, "RGB") for picture in icons}) == len(KINDS)


def test_a_thing_is_drawn_over_its_footprint_without_a_world():
    surface = blank(160, 160)
    for part in parts_of(Door(13, 26, width=2, height=3)):
        surface.blit(part.frames[0], (48 + part.x, 96 + part.y))
    assert surface.get_bounding_rect() == pygame.Rect(48, 63, 32, 49)


def test_render_writes_the_whole_stage_with_the_hero_at_the_start(tmp_path):
    (tmp_path / "level.json").write_bytes(write_stage(gallery(width=70, height=20)))
    assert main(["render", str(tmp_path / "level.json"), str(tmp_path / "out.png")]) == 0
    picture = pygame.image.load(tmp_path / "out.png")
    assert picture.size == (70 * 16, 20 * 16)
    start = pygame.surfarray.array3d(picture.subsurface(48, 224, 16, 16))
    assert (start == GREEN).all(axis=2).sum() > 10


def test_render_will_not_write_a_picture_over_a_level(tmp_path, capsys):
    level = tmp_path / "level.json"
    level.write_bytes(saved := write_stage(gallery()))
    with pytest.raises(SystemExit):
        main(["render", str(level), str(level)])
    assert "does not end in .png" in capsys.readouterr().err
    assert level.read_bytes() == saved


def test_a_kind_that_declares_no_look_is_named():
    class Conveyor(Thing, frozen=True):
        pass

    with pytest.raises(LookupError, match=r"look\.py declares .*Conveyor"):
        icon(Conveyor(0, 0))
