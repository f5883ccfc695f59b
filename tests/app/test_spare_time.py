from functools import partial

import pytest

from game.app import spare_time
from game.app.spare_time import MOST_PIECES, REST, SpareTime


@pytest.fixture(autouse=True)
def no_garbage(monkeypatch):
    """Collecting it would take the place of a piece."""
    monkeypatch.setattr(spare_time, "LITTER", float("inf"))


def pieces_after(frames, piece):
    """How many pieces of work follow the last of some frames. All are in milliseconds."""
    now, done = [0.0], []
    spare = SpareTime(lambda: now[0] / 1000)

    def work():
        now[0] += piece
        done.append(piece)
        return True

    for length in frames:
        done.clear()
        spare.begin_frame()
        now[0] += length
        spare.use(work)
    return len(done)


@pytest.mark.parametrize("usual", [1, 7])
def test_work_waits_for_a_light_frame_however_slow_the_machine_is(usual):
    past = [usual] * 500
    assert pieces_after([*past, usual * 1.5], usual / 5) == 0
    assert pieces_after([*past, usual * 0.9], usual / 5) == 1
    assert pieces_after([*past, usual * 0.4], usual / 5) == 3
    assert pieces_after([*past, usual * 0.1], usual / 50) == MOST_PIECES


def test_nothing_is_added_to_a_frame_that_is_close_to_being_late():
    past = [16] * 500
    assert [pieces_after([*past, last], 1) for last in (14, 12, 8.5)] == [0, 1, 2]


def test_with_nothing_to_do_it_asks_only_now_and_then():
    spare, asked = SpareTime(lambda: 0.0), []
    for frame in range(2 * REST + 1):
        spare.begin_frame()
        spare.use(partial(asked.append, frame))
    assert asked == [0, REST, 2 * REST]


def test_one_long_pause_does_not_become_the_usual_frame():
    assert pieces_after([*[4] * 10 * 900, 5], 0.4) == 0
