from itertools import pairwise

import pytest

from game.render.camera import GameCamera, Subject

STAGE = (4000, 2000)
FRAME = 1 / 60
views = pytest.mark.parametrize("view", [(480, 270), (270, 330)])


def film(subjects, view=(480, 270), stage=STAGE):
    """The camera's corner, and the subject's place on screen, in each frame."""
    camera = GameCamera(stage, subjects[0])
    shots = []
    for subject in subjects:
        camera.follow(subject, view, FRAME)
        shots.append((camera.left, camera.top, subject.x - camera.left, subject.y - camera.top))
    return [list(column) for column in zip(*shots, strict=True)]


def run(start, speed, frames):
    return [Subject(round(start + speed * frame), 1000) for frame in range(frames)]


def one_way(values):
    return values in (sorted(values), sorted(values, reverse=True))


@views
@pytest.mark.parametrize("speed", [0.3, 1.87, 9])
def test_the_hero_never_passes_mid_screen_in_the_direction_of_travel(view, speed):
    *_, xs, _ = film(run(20, speed, 400), view)
    assert max(xs) <= view[0] // 2
    *_, xs, _ = film(run(STAGE[0] - 20, -speed, 400), view)
    assert min(xs) >= view[0] // 2


def test_the_camera_rests_until_a_third_of_the_screen_and_then_eases_in():
    lefts, _, xs, _ = film(run(20, 2, 400))
    assert {left for left, x in zip(lefts, xs, strict=True) if x <= 160} == {0}
    start = lefts.index(1)
    speeds = [lefts[at + 20] - lefts[at] for at in (start, start + 40, start + 200)]
    assert speeds[0] < speeds[1] < speeds[2] <= 40


def test_turning_round_moves_the_camera_without_a_jump():
    lefts, *_ = film(run(20, 2, 150) + run(320, -2, 100))
    assert max(abs(after - before) for before, after in pairwise(lefts)) <= 4


@pytest.mark.parametrize("speed", [0.1, 0.47, 1.87, 3.3])
def test_neither_the_scenery_nor_the_hero_jitters_on_a_run(speed):
    lefts, tops, xs, _ = film(run(150, speed, 600))
    assert one_way(lefts)
    assert one_way(xs)
    assert len(set(tops)) == 1


@pytest.mark.parametrize("speed", [-0.8, 0.35])
def test_the_hero_holds_still_on_screen_while_a_lift_carries_him(speed):
    _, tops, _, ys = film([Subject(500, round(1000 + speed * frame)) for frame in range(300)])
    assert one_way(tops)
    assert len(set(ys)) == 1


def test_a_jump_on_level_ground_leaves_the_camera_alone():
    arc = [Subject(500, 1000 - (400 - t * t) * 56 // 400, False) for t in range(-19, 20)]
    _, tops, _, _ = film([Subject(500, 1000), *arc, Subject(500, 1000)])
    assert len(set(tops)) == 1


@views
def test_the_camera_looks_down_during_a_fall(view):
    fall = [Subject(500, 500 + 5 * frame, frame == 0) for frame in range(90)]
    _, tops, _, ys = film(fall, view)
    assert ys[-1] < view[1] * 0.35 < ys[0]
    assert one_way(tops)


@pytest.mark.parametrize("scout", [-1, 1])
def test_holding_up_or_down_at_rest_pans_after_a_moment_and_comes_back(scout):
    _, tops, _, _ = film([Subject(500, 1000, scout=scout)] * 90 + [Subject(500, 1000)] * 90)
    assert tops[15] == tops[0] == tops[-1]
    assert (tops[89] - tops[0]) * scout > 64


def test_crawling_does_not_pan():
    _, tops, _, _ = film([Subject(500 + frame // 2, 1000, scout=1) for frame in range(120)])
    assert len(set(tops)) == 1


def test_a_stage_smaller_than_the_screen_is_centred_and_stands_on_its_bottom_edge():
    lefts, tops, _, _ = film([Subject(30, 100), Subject(32, 90)], stage=(160, 128))
    assert (set(lefts), set(tops)) == ({-160}, {128 - 270})


@views
@pytest.mark.parametrize("target", [(1200, 1128), (800, 864)])
@pytest.mark.parametrize("walked", [-40, 0, 40])
def test_the_camera_leans_to_show_both_the_hero_and_his_farthest_target(view, target, walked):
    camera = GameCamera(STAGE, Subject(1000 - walked, 1000))
    camera.follow(Subject(1000 - walked, 1000), view, FRAME)
    for _ in range(60):
        camera.follow(Subject(1000, 1000), view, FRAME, focus=target)
    for x, y in (target, (1000, 1000)):
        assert 16 < x - camera.left < view[0] - 16
        assert 16 < y - camera.top < view[1] - 16


def test_the_hero_stays_clear_of_the_hud_at_the_top_of_the_stage():
    *_, ys = film([Subject(500, 120 - frame) for frame in range(150)])
    assert min(ys) > 16 + 15


def test_after_a_short_teleport_the_camera_pans_to_the_hero():
    lefts, _, xs, _ = film(run(1000, 2, 30) + run(700, 0, 60))
    assert max(abs(after - before) for before, after in pairwise(lefts)) < 50
    assert 159 <= xs[-1] <= 321
