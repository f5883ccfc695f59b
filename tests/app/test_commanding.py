"""Lockdown's controls, and what is kept of a mission."""

import pytest
from msgspec.structs import replace

from game.formats.link import encode
from game.host.events import Pointer
from game.things.enemies.spec import Hatch
from game.things.lockdown.spec import Breach, Desk
from game.things.pickups.spec import Loot
from tests.support.arena import stage_of
from tests.support.player import UPRIGHT, Player

HALL = """
    ..............................
    ..............................
    .........@....................
    ##############################
"""
THINGS = (
    Breach(1, 2, "breach", waves="h"),
    Hatch(9, 2, "hatch"),
    Loot(7, 2),
    Desk(0, 2, interval=240),
)
STAGE = stage_of(HALL, *THINGS, goal="lockdown", par=3600)
ADDRESS = f"level={encode(STAGE)}"


def place(player, name, aside=0):
    (x, y), (left, top) = player["targets"][name], player["view"]
    return x - left + aside, y - top


def hurry_to(player, screen):
    player.click(*player["commands"]["hurry"])
    player.until(lambda: player["screen"] == screen, seconds=1 / 12)
    player.reach(screen)


@pytest.mark.parametrize(("confirm", "left", "right"), [
    ("Space", "ArrowLeft", "ArrowRight"), ("PadA", "PadLeft", "PadRight"),
])  # fmt: skip
def test_keys_and_pads_let_a_guard_out_and_move_the_flag(confirm, left, right):
    player = Player(ADDRESS)
    player.step(3)
    x, y = player["targets"]["hatch flag"]
    assert (player["tick"], player["cursor"]) == (0, "hatch")
    for code in confirm, right, confirm, left, left, left, confirm:
        player.tap(code)
    player.step(10)
    assert (player["targets"]["hatch flag"], player["funds"]) == ((x - 48, y), 30)


def test_a_finger_drags_a_flag_and_the_view_and_gives_no_order_by_that():
    player = Player(ADDRESS, size=UPRIGHT)
    player.step(3)
    assert not player.playing  # the thumb controls are put away
    (x, y), (left, _) = player["targets"]["hatch flag"], player["view"]
    for name, by in ("hatch flag", 32), ("hatch", -40):
        path = [place(player, name, aside) for aside in (0, by, by)]
        for phase, at in zip(("down", "move", "up"), path, strict=True):
            player.send(Pointer(phase, *at, touch=True))
            player.step(2)
    assert (player["targets"]["hatch flag"], player["view"][0]) == ((x + 32, y), left + 40)
    assert player["funds"] == 55


def test_a_mission_resumes_where_it_was_left_and_keeps_its_medals():
    player = Player(ADDRESS)
    player.step(3)
    player.click(*place(player, "hatch"))
    player.step(30, seconds=0.08)
    player.look_away()
    again = Player(ADDRESS, shelf=player.shelf)
    again.step(3)
    assert again["hash"] == player["hash"]
    hurry_to(again, "tally")
    assert again["marks"] == ("clear", "loot", "terminals", "par")
    assert b'"marks":["clear","loot","terminals","par"]' in again.shelf["links"]
    assert b"attempt" not in again.shelf["links"]


def test_a_loss_offers_to_roll_back():
    player = Player(f"level={encode(replace(STAGE, things=THINGS[::2] + THINGS[3:]))}")
    player.step(3)
    hurry_to(player, "breached")
    player.choose("Roll back")
    assert (player["screen"], player["tick"], player["assisted"]) == ("play", 0, True)
