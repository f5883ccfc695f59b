"""How the zip, the slide and swimming feel, in tiles and ticks."""

import pytest

from game.engine.columns import FLOOR
from game.formats.fields import TILE, Region
from game.formats.run import DOWN, JUMP, LEFT, RIGHT, UP
from game.things.anchors.spec import Anchor
from game.things.carriers.spec import Crate
from game.things.enemies.spec import Guard
from game.things.logic.spec import Terminal
from tests.support.arena import Arena

FIELD = "\n".join([*["." * 60] * 19, "." * 12 + "@" + "." * 47, "#" * 60])
POOL = """
    ................
    ................
    ................
    .@..............
    ###wwwwwwwww####
    ###wwwwwwwww####
    ###wwwwwwwww####
    ################
"""


def field(*things, **fields):
    return Arena(FIELD, *things, version=2, **fields)


def column(arena, name):
    return arena.world.columns[name][arena.world.hero]


def flight(arena, buttons):
    """In tiles across, until he is on the ground again."""
    start = arena.x()
    arena.play(3, buttons).until(lambda: column(arena, "contact") & FLOOR, buttons)
    return (arena.x() - start) / TILE


def test_a_jump_out_of_a_slide_goes_further_even_if_down_was_let_go_first():
    plain = flight(field().play(20, RIGHT), RIGHT | JUMP)
    assert (
        flight(field().play(20, RIGHT).play(1, RIGHT | DOWN).play(3, RIGHT), RIGHT | JUMP)
        > plain + 0.75
    )


def test_a_slide_passes_through_a_vent_faster_than_a_run():
    arena = field(regions=[Region("ground", 15, 10, 18, 19), Region("vent", 15, 19, 18, 20)])
    arena.play(14, RIGHT)
    assert arena.until(lambda: arena.tile()[0] == 18, RIGHT | DOWN) < 4.5 * 60 / 7


def test_with_nothing_held_he_lands_near_the_anchor_and_a_vault_goes_furthest():
    idle, leaning, vaulting = (
        flight(field(Anchor(20, 15, "a")).hack("a"), held) for held in (0, RIGHT, RIGHT | JUMP)
    )
    assert 8 < idle < 12 < leaning < vaulting - 2


def test_each_anchor_of_a_chain_is_faster_and_leaves_a_third_of_a_second_to_take_the_next():
    arena, speeds = field(*(Anchor(20 + 10 * n, 13, f"a{n}") for n in range(3))), []
    for name in "a0", "a1", "a2":
        arena.until(
            lambda name=name: [t.row for t in arena.targets()[:1]] == [arena.row(name)], RIGHT
        )
        speeds.append(column(arena.play(20, RIGHT).hack(name), "pulled"))
    assert 0 < speeds[0] < speeds[1] < speeds[2]


@pytest.mark.parametrize(("held", "meant"), [(RIGHT, "right"), (LEFT, "left"), (UP, "above")])
def test_in_the_air_a_press_means_the_anchor_that_he_leans_to_and_not_a_nearer_thing(held, meant):
    anchors = Anchor(20, 15, "right"), Anchor(4, 15, "left"), Anchor(12, 11, "above")
    arena = field(*anchors, Terminal(13, 19)).play(10, JUMP).play(1, JUMP | held)
    assert arena.targets()[0].row == arena.row(meant)


def test_he_floats_dives_and_climbs_out_with_no_jump():
    arena = Arena(POOL).play(30, RIGHT).play(90)
    afloat = arena.feet()
    assert arena.world.box(arena.world.hero)[1] < 4 * TILE < afloat
    assert arena.play(20, DOWN).feet() > afloat + TILE
    arena.play(60).until(lambda: arena.tile() == (13, 3), RIGHT, patience=240)


def test_a_crate_floats_and_a_guard_keeps_out():
    arena = Arena(POOL, Crate(5, 6, "crate"), Guard(14, 3, "guard")).play(300)
    _, top, _, bottom = arena.world.box(arena.row("crate"))
    assert top < 4 * TILE < bottom
    assert arena.tile("guard")[0] >= 12
