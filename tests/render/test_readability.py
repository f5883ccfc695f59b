"""What a player must be able to tell from the picture."""

import pygame
import pytest

from game.assets.palette import INK, TEAL
from game.render import font, sprites
from game.render.console import promise
from game.render.figures import Figures
from game.render.frame import still_frame
from game.render.labels import draw_label, label
from game.render.marks import draw_marks
from game.render.names import with_badges
from game.render.scene import Aim
from game.render.textart import blank
from game.render.wires import DEAD, circuit
from game.things.anchors.spec import Anchor
from game.things.beams.spec import Laser
from game.things.bosses.spec import Boss
from game.things.carriers.spec import Canister, Elevator
from game.things.doors.spec import Door
from game.things.enemies.graph import Mood
from game.things.enemies.marks import Marks
from game.things.enemies.spec import Camera, Crawler, Guard
from game.things.logic.spec import Gate, Socket, Terminal
from game.things.noise.spec import Speaker
from game.things.scenery.spec import Sign
from game.things.voices.spec import Hint
from tests.render.test_scene import count, room

UPRIGHT = (270, 330)


@pytest.fixture
def written(monkeypatch):
    """Every line of text drawn, in order."""
    lines, draw = [], font.draw

    def noting(surface, text, *rest, **how):
        lines.append(text.strip())
        return draw(surface, text, *rest, **how)

    monkeypatch.setattr(font, "draw", noting)
    label.cache_clear()
    return lines


@pytest.mark.parametrize(
    ("things", "words"),
    [
        ([Door(9, 14, hackable=True)], "DOOR: OPEN"),
        ([Door(9, 14, hackable=True, open=True)], "DOOR: SHUT"),
        ([Socket(9, 14, cell=True)], "SOCKET: TAKE CELL"),
        (
            [Terminal(9, 14, links=("a", "b")), Laser(20, 14, "a"), Hint(22, 14, "b")],
            "TERMINAL → LASER",
        ),
        (
            [Terminal(9, 14, links=("a",)), Door(12, 8, "a", width=3, height=1)],
            "TERMINAL → TRAPDOOR",
        ),
        ([Terminal(9, 14, intel="Memo")], "TERMINAL: READ INTEL"),
        (
            [
                Terminal(9, 14, links=("gate",)),
                Gate(9, 9, "gate", links=("a", "b")),
                Laser(20, 14, "a"),
                Laser(22, 14, "b"),
            ],
            "TERMINAL → 2 LASERS",
        ),
    ],
)
def test_a_chosen_target_says_what_the_hack_will_do(things, words):
    assert promise(room(*things).world, 1) == words


def test_the_console_reports_an_effect_out_of_view_and_points_to_it(written):
    film = room(Terminal(5, 14, links=("far",)), Laser(28, 14, "far"))
    film.surface = pygame.Surface(UPRIGHT)
    film.play(1)
    film.play(40, target=1)
    assert written[-1] == "LASER OFF →"


@pytest.mark.parametrize(("x", "tags"), [(28, {"LASER →"}), (9, {"LASER"})])
def test_hack_mode_names_what_a_wire_leads_to_beyond_the_screen(written, x, tags):
    film = room(Terminal(5, 14, links=("far",)), Laser(x, 14, "far"))
    film.surface = pygame.Surface(UPRIGHT)
    film.play(15, aim=Aim(1))
    assert set(written) - {"TERMINAL → LASER"} == tags


def test_a_held_hack_names_one_of_each_kind_and_a_quick_one_names_nothing(written):
    lasers = Laser(12, 14, "a"), Laser(14, 14, "b"), Laser(22, 14, on=False)
    film = room(Terminal(5, 14, links=("a", "b")), *lasers, Speaker(8, 14, hackable=True))
    film.play(6, aim=Aim(1))
    assert written == ["TERMINAL → 2 LASERS"]
    film.play(12, aim=Aim(1))
    assert sorted(written[1:]) == ["LASER", "LASER (OFF)", "PHONE"]


@pytest.mark.parametrize("x", range(9, 16))
def test_no_label_of_hack_mode_covers_the_target_the_hero_or_another_label(x):
    film = room(Terminal(x, 14, links=("far",)), Laser(28, 14, "far"), Door(16, 14))
    film.surface = pygame.Surface(UPRIGHT)
    film.play(11, aim=Aim(1))
    frame = film.scene.frame
    plates = [box for box in frame.labels if box.height == font.HEIGHT + 2]
    assert len(plates) >= 2
    for plate in plates:
        others = [other for other in plates if other is not plate]
        assert plate.collidelist([with_badges(frame, 1), frame.box(film.world.hero), *others]) < 0


def test_the_console_line_moves_off_a_target():
    film = room(Terminal(5, 14), Camera(14, 2, hackable=True))
    film.play(30, target=1)
    [console] = film.scene.frame.labels
    camera = film.scene.frame.box(2)
    assert camera.colliderect(console.move_to(midtop=(240, 30)))
    assert not camera.colliderect(console)


def test_the_label_of_a_target_above_the_hero_does_not_cover_him():
    film = room(Terminal(9, 14))
    frame = still_frame(blank(480, 270), film.world, 0, 0)
    hero = frame.box(film.world.hero)
    draw_label(frame, "TERMINAL", TEAL, None, hero.move(0, -hero.height - 4))
    drawn = frame.surface.get_bounding_rect()
    assert drawn
    assert not drawn.colliderect(hero)


def test_rollback_takes_the_console_line_away(written):
    film = room(Terminal(5, 14))
    film.play(30, target=1)
    film.draw(rollback=True)
    assert written[-1] == "OK"
    written.clear()
    film.draw()
    assert not written


def test_a_quick_press_at_nothing_is_answered_for_long_enough_to_read(written):
    film = room()
    film.play(1, aim=Aim(0))
    film.play(30)
    assert written == ["NO TARGET IN SIGHT"]
    assert film.scene.frame.labels
    film.play(30)
    assert not film.scene.frame.labels


@pytest.mark.parametrize("is_open", [False, True])
def test_only_a_shut_trapdoor_has_anything_across_its_gap(is_open):
    world = room(Door(10, 8, width=4, height=1, open=is_open)).world
    surface = pygame.Surface((480, 270), pygame.SRCALPHA)
    Figures(world).arrange(still_frame(surface, world, 0, 0)).draw_things(surface)
    gap = surface.subsurface(10 * 16 + 4, 7 * 16, 4 * 16 - 8, 3 * 16)
    assert bool(gap.get_bounding_rect()) != is_open


@pytest.mark.parametrize("hackable", [False, True])
@pytest.mark.parametrize("kind", [Speaker, Canister, Anchor, Camera, Door])
def test_only_what_can_be_hacked_wears_the_signal(kind, hackable):
    world = room(kind(9, 14, hackable=hackable)).world
    pictures = Figures(world).arrange(still_frame(blank(480, 270), world, 0, 0)).pictures
    assert (sprites.mark("signal").frame() in pictures) == hackable


def test_a_gate_buried_in_the_ground_has_no_wires():
    def wire(y):
        surface = room(Terminal(5, 6, links=("gate",)), Gate(25, y, "gate")).surface
        return count(surface.subsurface(120, 70, 200, 40), DEAD)

    assert wire(10) > wire(16) + 150


def test_a_wire_passes_straight_through_buried_gates():
    gates = Gate(9, 16, "a", links=("b", "door")), Gate(11, 16, "b", links=("a", "door"))
    world = room(Terminal(5, 14, links=("a",)), *gates, Door(20, 14, "door")).world
    assert circuit(world, 1) == [(1, 4, 0)]


def test_the_hero_is_named_only_while_he_steers_something_else(monkeypatch):
    film, said, render = room(Crawler(8, 14, hackable=True)), [], font.render
    monkeypatch.setattr(font, "render", lambda t, *a, **k: said.append(t) or render(t, *a, **k))
    film.play(5)
    assert "NIB ↓" not in said
    film.play(5, target=1)
    assert "NIB ↓" in said


def test_a_sign_opens_where_it_hides_no_guard():
    guard = Guard(4, 10, inert=True, patrol=())
    film = room(Sign(4, 14, text="Look out for the guard."), Elevator(3, 11), guard)
    shown = film.play(20).copy()
    film.scene.hints = False
    bare, box = film.draw(), film.scene.frame.box(3).move_to(width=4)
    assert count(shown, TEAL) > count(bare, TEAL) + 100
    assert len({pygame.image.tobytes(s.subsurface(box), "RGB") for s in (shown, bare)}) == 1


def test_a_boss_that_fights_from_out_of_view_is_marked_at_the_edge():
    film = room(Boss(16, 8, patrol=()))
    film.play(90)
    assert film.world.columns["mood"][1] == Mood.ATTACKING
    narrow = pygame.Surface((120, 270))
    Marks(film.world).draw(still_frame(narrow, film.world, 0, 0))
    assert count(narrow.subsurface(105, 60, 15, 70), INK) > 10  # its outline; aim lines have none


@pytest.mark.parametrize(("left", "said"), [(0, []), (200, ["← TERMINAL"])])
def test_a_countdown_says_whose_it_is_when_that_is_out_of_view(written, left, said):
    film = room(Terminal(9, 14, reset=600))
    film.play(2, target=1)
    written.clear()
    draw_marks(still_frame(blank(270, 270), film.world, left, 0))
    assert written == said


def test_countdowns_at_one_edge_of_the_screen_do_not_hide_each_other():
    film = room(*(Terminal(x, 14, reset=600) for x in (5, 6, 7, 8)))
    for row in range(1, 5):
        film.play(2, target=row)
    draw_marks(frame := still_frame(blank(270, 270), film.world, 200, 0))
    assert [len(clock.collidelistall(frame.labels)) for clock in frame.labels] == [1] * 4


def test_a_countdown_keeps_clear_of_the_console_line():
    film = room(Terminal(9, 14, reset=600))
    film.play(2, target=1)

    def clock_box(console):
        surface = blank(480, 270)
        draw_marks(still_frame(surface, film.world, 0, 0), console)
        return surface.get_bounding_rect()

    usual = clock_box(None)
    console = usual.inflate(100, -6)
    assert clock_box(console).size == usual.size
    assert not clock_box(console).colliderect(console)
