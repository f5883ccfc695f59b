from itertools import chain, count, repeat

from msgspec.structs import replace

from game.engine.replay import RunCheck
from tests.support.player import clearing_run, corridor

STAGE = corridor()
RUN = clearing_run(STAGE)


def checked(run, clock):
    """The check at its verdict, and the turns that it took."""
    check = RunCheck(STAGE, run, clock.__next__)
    return check, next(turns for turns in range(1, 999) if check.work())


def test_a_run_counts_by_what_it_does_and_ends_at_the_exit():
    padded = replace(RUN, rules=7, stage=0, stretches=(*RUN.stretches, (500, 0, 0)))
    check, turns = checked(padded, count(step=0.001))
    assert (check.verdict, check.run.stretches) == ("cleared", RUN.stretches)
    assert len(check.track) == RUN.ticks + 1
    assert turns > RUN.ticks // 6
    assert not check.work()


def test_a_failed_run_from_later_rules_is_not_blamed():
    short = RUN.cut_to(5)
    assert "does not clear" in checked(short, count(step=0.001))[0].trouble
    assert "newer release" in checked(replace(short, rules=99), count(step=0.001))[0].trouble


def test_a_check_that_keeps_overrunning_gives_up_and_says_so():
    check, turns = checked(RUN, count(step=3.6))
    assert (check.verdict, check.track, turns) == ("gave up", None, 3)
    assert "too slow" in check.trouble


def test_one_stall_does_not_end_a_check():
    assert checked(RUN, chain([0], repeat(60)))[0].verdict == "cleared"
