import msgspec
import pytest

from game.engine import history
from game.engine.attempt import Attempt, SavedAttempt
from game.engine.replay import replayed
from game.engine.snapshot import StaleSnapshotError, state_hash
from game.formats.campaign import load_solution, load_stage
from game.formats.fields import Point
from game.formats.run import JUMP, RIGHT, Input
from game.things.beams.spec import Laser
from game.things.enemies.spec import Guard
from game.things.pickups.spec import Trinket
from game.things.player.spec import Checkpoint
from tests.support.arena import FLAT, stage_of

STAGE = stage_of(FLAT, Checkpoint(5, 9), Trinket(7, 9), Laser(10, 9, length=1), exit=Point(16, 9))


def hold(attempt, ticks, buttons=RIGHT):
    for _ in range(ticks):
        attempt.step(Input(buttons))
    return attempt


def finish(attempt):
    while attempt.world.centre(attempt.world.hero)[0] < 130:
        hold(attempt, 1)
    return hold(hold(attempt, 40, RIGHT | JUMP), 60)


def test_a_death_goes_back_to_the_checkpoint_and_the_run_is_one_clean_life():
    attempt = hold(Attempt(STAGE), 120)
    assert (attempt.dead, attempt.deaths, attempt.world.status.trinkets) == (True, 1, 1)
    attempt.respawn()
    assert (attempt.world.centre(attempt.world.hero)[0] // 16, attempt.world.status.trinkets) == (
        4,
        0,
    )
    run = finish(attempt).run()
    replay = replayed(STAGE, run)
    assert attempt.cleared and replay.cleared and not run.assisted
    assert state_hash(replay.world) == state_hash(attempt.world)
    assert bytes(replay.track) == bytes(attempt.track)
    assert attempt.elapsed > run.ticks


def test_rollback_undoes_a_death_scrubs_forward_again_and_marks_the_run():
    attempt = hold(Attempt(STAGE), 120)
    attempt.rewind_to(10)
    assert not attempt.dead
    attempt.rewind_to(10_000)
    assert attempt.dead
    attempt.rewind_to(10)
    assert finish(attempt).cleared
    assert attempt.run().assisted


def test_rolling_back_past_a_checkpoint_gives_it_up():
    attempt = hold(Attempt(STAGE), 60)
    attempt.rewind_to(5)
    hold(attempt, 80, 0).respawn()
    assert attempt.world.status.tick == 0


def test_an_invincible_clear_proves_nothing():
    attempt = Attempt(STAGE)
    attempt.invincible = True
    run = hold(attempt, 200).run()
    assert attempt.cleared and run.assisted
    assert not replayed(STAGE, run).cleared
    assert attempt.proof() is resumed(attempt).proof() is None


def test_a_saved_attempt_resumes_with_its_checkpoint_and_its_inputs():
    data = msgspec.msgpack.encode(hold(Attempt(STAGE), 60).save())
    attempt = Attempt(STAGE)
    attempt.resume(msgspec.msgpack.decode(data, type=SavedAttempt))
    hold(attempt, 60).respawn()
    assert attempt.world.status.checkpoint == 1
    assert replayed(STAGE, finish(attempt).run()).cleared


def resumed(original):
    attempt = Attempt(original.stage)
    attempt.resume(original.save())
    return attempt


def recalled(attempt):
    while attempt.recalling:
        attempt.recall()
    return attempt


def test_a_resumed_attempt_recalls_every_tick_and_checkpoint_even_if_it_was_invincible():
    original = Attempt(stage_of(FLAT, Laser(4, 9, length=1), Checkpoint(6, 9), Checkpoint(10, 9)))
    original.invincible = True
    attempt = recalled(resumed(hold(original, 100)))
    assert attempt.world.status.checkpoint == 3
    for each in (original, attempt):
        each.rewind_to(61)
        each.respawn()
    assert 0 < attempt.world.status.tick < 61
    assert state_hash(attempt.world) == state_hash(original.world)


def test_a_death_while_the_past_is_being_recalled_loses_none_of_it():
    attempt = resumed(hold(Attempt(STAGE), 60))
    for _ in range(55):
        attempt.recall()
    hold(attempt, 60).respawn()
    recalled(attempt).rewind_to(3)
    assert state_hash(attempt.world) == state_hash(hold(Attempt(STAGE), 3).world)


def test_a_past_that_no_longer_leads_to_the_present_is_not_recalled():
    original = hold(Attempt(STAGE), 40)
    original.world.status.hacks += 1
    assert recalled(resumed(original)).history.earliest == 40


def test_a_saved_attempt_is_refused_by_a_changed_stage():
    saved = hold(Attempt(STAGE), 10).save()
    with pytest.raises(StaleSnapshotError):
        Attempt(msgspec.structs.replace(STAGE, exit=Point(17, 9))).resume(saved)


def test_history_over_its_budget_keeps_a_shorter_window(monkeypatch):
    monkeypatch.setattr(history, "KEYFRAME_BYTES", 1000)
    attempt = hold(Attempt(stage_of(FLAT, Guard(30, 9))), 900, 0)
    attempt.rewind_to(0)
    assert 0 < attempt.world.status.tick == attempt.history.earliest < 900
    attempt.respawn()
    assert hold(attempt, 5).run().ticks == 5


def test_rollback_or_a_save_at_a_tick_that_left_signals_to_run_still_runs_them():
    attempt, turns = Attempt(load_stage("3-lesson")), load_solution("3-lesson").turns()
    while not attempt.world.status.signals_stale:  # a noise has changed a guard's mind
        attempt.step(*next(turns))
    unsettled, saved, turn = attempt.world.status.played, attempt.save(), next(turns)
    attempt.step(*turn)
    before = state_hash(attempt.world), attempt.world.budget.spent
    attempt.rewind_to(unsettled)
    (resumed := Attempt(attempt.stage)).resume(saved)
    for again in attempt, resumed:
        again.step(*turn)
        assert (state_hash(again.world), again.world.budget.spent) == before
