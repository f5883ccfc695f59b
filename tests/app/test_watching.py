import pytest

from game.app.campaign import par_ghost
from game.app.campaign.par_ghost import LEAD, ParGhost, par_run
from game.app.campaign.stored_ghost import load_ghost, write_ghost
from game.app.watch import playback
from game.engine import history
from game.engine.replay import replayed
from game.engine.snapshot import state_hash
from game.formats import link
from game.formats.reader import write_run
from game.formats.run import RIGHT, Input, record
from game.host.events import Pointer
from tests.support.player import UPRIGHT, Player, clearing_run, corridor

STAGE = corridor()


def dawdling(ticks):
    return record(STAGE, [Input()] * ticks + [*clearing_run(STAGE).inputs()])


RUN = dawdling(150)


def hash_at(tick):
    return state_hash(replayed(STAGE, RUN.cut_to(tick)).world)


def watching(**options):
    player = Player(f"level={link.encode(STAGE, RUN)}", **options)
    player.until(lambda: player["verified"])
    player.tap("Escape")
    player.choose("Watch the ghost's run")
    assert player["screen"] == "watch"
    return player


@pytest.mark.parametrize("memory", [history.KEYFRAME_BYTES, 300])
def test_any_tick_is_the_same_however_it_is_reached(memory, monkeypatch):
    monkeypatch.setattr(history, "KEYFRAME_BYTES", memory)
    film = playback.Playback(STAGE, RUN)
    for wanted in 170, 3, RUN.ticks, 160, 0:
        film.seek(wanted)
        while film.now != wanted:
            film.catch_up()
        assert state_hash(film.world) == hash_at(wanted)
    while not film.ended:
        film.step()
    assert state_hash(film.world) == hash_at(RUN.ticks)


def test_a_run_ends_at_the_exit_whatever_it_holds_after():
    film = playback.Playback(STAGE, record(STAGE, [*RUN.inputs(), *[Input(RIGHT)] * 50]))
    film.seek(film.length)
    while not film.ended:
        film.catch_up()
    assert (film.length, film.wanted) == (RUN.ticks, RUN.ticks)


@pytest.mark.parametrize(
    ("arrow", "pause", "back"), [("Arrow", "Space", "Escape"), ("Pad", "PadA", "PadB")]
)
def test_keys_and_pads_pause_step_skip_and_change_speed(levels, arrow, pause, back):
    player = watching()
    player.hesitate()
    player.tap(pause)
    stopped = player["tick"]
    player.step(5)
    assert (player["paused"], player["tick"]) == (True, stopped)
    player.tap(f"{arrow}Left")
    assert player["tick"] == stopped - 1
    player.tap(f"{arrow}Up")
    player.tap(pause)
    before = player["tick"]
    player.step(10)
    assert player["tick"] - before == pytest.approx(20, abs=1)
    before = player["tick"]
    player.tap(f"{arrow}Right")
    player.until(lambda: player["tick"] >= before + 60, patience=15)
    player.tap(back)
    assert player["screen"] == "paused"


@pytest.mark.parametrize("options", [{}, {"size": UPRIGHT}])
def test_a_pointer_scrubs_and_takes_over_for_no_record(levels, options):
    player, touch = watching(**options), bool(options)
    own = dict(player.shelf)
    player.point_at("Pause", touch)
    left, right, y = player["timeline"]
    for phase, x in ("down", left), ("move", right + 50), ("up", left + (right - left) * 3 // 4):
        player.send(Pointer(phase, x, y, touch=touch))
        player.step()
    player.until(lambda: abs(player["tick"] - RUN.ticks * 3 // 4) <= 1)
    tick = player["tick"]
    player.point_at("Take over", touch)
    player.step(5)
    assert (player["screen"], player["hash"], player["assisted"]) == ("play", hash_at(tick), True)

    player.hold("ArrowLeft", 4)
    player.tap("Backspace")
    assert (player["hash"], player["assisted"]) == (hash_at(tick), True)
    player.press("ArrowRight")
    player.reach("practised")
    player.release("ArrowRight")
    assert player.state.__self__.stack[-2].attempt.proof().assisted
    assert dict(player.shelf) == own
    player.choose("Back to the run")
    assert (player["screen"], player["tick"]) == ("watch", tick)


def test_a_run_that_does_not_clear_is_not_offered(levels):
    player = Player(f"level={link.encode(STAGE, RUN.cut_to(20))}")
    player.until(lambda: not player["checking"])
    player.tap("Escape")
    assert not any(row.startswith("Watch") for row in player["menu"])


def test_a_clear_earns_the_par_ghost_and_its_run(levels):
    player = Player("play=a")
    player.step(3)
    player.tap("Escape")
    assert not player["par_ghost"]
    assert "Watch the par run" not in player["menu"]
    player.choose("Resume")
    player.clear()
    player.choose("Watch the par run")
    assert player["length"] == clearing_run(STAGE).ticks
    player.tap("Escape")
    player.choose("Retry")
    player.step(2)
    assert player["par_ghost"]


def test_a_stored_ghost_is_raced_without_a_second_world(levels, monkeypatch):
    run = clearing_run(STAGE)
    monkeypatch.delattr(par_ghost, "load")
    (levels / "ghosts").mkdir()
    (levels / "ghosts/a.json").write_bytes(write_ghost(STAGE, run))
    player = Player("play=a")
    player.clear()
    player.choose("Retry")
    player.step(2)
    assert player["par_ghost"]


def test_a_stored_ghost_that_is_missing_damaged_or_out_of_date_is_not_used(levels):
    file = levels / "ghosts/a.json"
    file.parent.mkdir()
    assert not load_ghost("a", str(levels), STAGE, RUN)
    file.write_bytes(data := write_ghost(STAGE, RUN))
    assert bytes(load_ghost("a", str(levels), STAGE, RUN)) == bytes(replayed(STAGE, RUN).track)
    assert not load_ghost("a", str(levels), STAGE, dawdling(20))
    file.write_bytes(data[:-9])
    assert not load_ghost("a", str(levels), STAGE, RUN)


def test_the_par_ghost_is_a_solution_within_par_played_just_ahead(levels):
    (levels / "solutions/a.json").write_bytes(write_run(dawdling(STAGE.par)))
    (levels / "solutions/a.quick.json").write_bytes(write_run(RUN))
    assert par_run("a", STAGE, str(levels)) == RUN
    ghost = ParGhost(STAGE, RUN)
    assert not ghost.keep_ahead_of(170)
    while not ghost.keep_ahead_of(170):
        pass
    assert len(ghost.track) <= 170 + LEAD
    assert ghost.track[170] == replayed(STAGE, RUN).track[170]
