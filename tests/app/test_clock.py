from itertools import pairwise

import pytest

from game.app.play.clock import MOST_TICKS, Clock


@pytest.mark.parametrize("hertz", [30, 57, 59.94, 60, 63, 75, 120, 144, 240])
def test_ten_seconds_are_600_ticks_at_any_refresh_rate(hertz):
    clock = Clock()
    assert abs(sum(clock.advance(1 / hertz) for _ in range(round(10 * hertz))) - 600) <= 1


@pytest.mark.parametrize("hertz", [59.94, 60])
def test_near_60_hz_every_frame_shows_one_new_tick_even_with_rounded_timestamps(hertz):
    clock, stamps = Clock(), [round(frame / hertz, 3) for frame in range(6000)]
    for before, now in pairwise(stamps):
        assert clock.advance(now - before) == 1
        assert clock.blend == 1


def test_catching_up_after_a_stall_is_capped():
    clock = Clock()
    assert [clock.advance(30), clock.advance(1 / 60)] == [MOST_TICKS, 1]


def test_hurrying_borrows_a_tick_and_pays_it_back():
    clock = Clock()
    assert clock.advance(1 / 480, hurry=True) == 1
    assert sum(clock.advance(1 / 480, hurry=True) for _ in range(479)) <= 60
