import pytest

from game import paths
from game.autopilot.route import read_route
from game.autopilot.search import fly_route
from game.engine.replay import replayed
from game.formats.campaign import TOGETHER, level_ids, load_solution, load_stage, solution_names
from game.formats.run import is_current
from game.things.doors.spec import Door
from game.things.logic.spec import Plate
from tests.support.arena import stage_of

FOLDER = f"{paths.LEVELS}/{TOGETHER}"
LEVELS = level_ids(FOLDER)


@pytest.mark.parametrize("level", LEVELS)
def test_two_clear_it_with_every_trinket_and_under_par(level):
    stage, run = load_stage(level, FOLDER), load_solution(level, folder=FOLDER)
    assert is_current(run, stage), f"run: nullroute record --levels levels/{TOGETHER}"
    replay = replayed(stage, run)
    assert (replay.cleared, stage.players, run.players) == (True, 2, 2)
    assert replay.world.status.trinkets == replay.world.trinket_total
    assert run.ticks < stage.par


@pytest.mark.parametrize("level", LEVELS)
def test_two_can_clear_it_without_being_seen(level):
    runs = (load_solution(level, name, FOLDER) for name in solution_names(level, FOLDER)[::-1])
    replays = (replayed(load_stage(level, FOLDER), run) for run in runs)
    assert any(replay.cleared and not replay.world.status.seen for replay in replays)


def test_a_route_hands_over_from_one_player_to_the_other():
    hall = "............ ............ .@.........X ############"
    stage = stage_of(hall, Plate(3, 2, links=("door",)), Door(8, 2, "door", height=3))
    run = fly_route(stage, read_route('{"steps": [{"go": "plate"}, {"player": 2}]}')).run
    replay = replayed(stage, run)
    assert replay.cleared
    assert [replay.world.centre(row)[0] // 16 for row in replay.world.players] in ([3, 10], [3, 11])
