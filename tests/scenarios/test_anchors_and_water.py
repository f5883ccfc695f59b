"""Anchors, slides and water, each at work in a whole stage."""

from game.autopilot.late_replay import LateReplay
from game.engine import sight
from game.engine.world import CLEARED
from tests.scenarios.harness import Scenario, played


def test_anchors_and_slides_take_at_most_three_fifths_of_the_time_on_foot():
    fast, plain = played("anchor_course"), played("anchor_course.plain")
    assert len(fast.when("ZIP")) == 6 and len(fast.when("SLIDE")) >= 3
    assert not plain.when("ZIP")
    # No run on foot beats a straight line at full speed, however well it is played.
    stage = fast.world.stage
    unbeatable = (stage.exit.x - stage.start.x - 1) * 60 / 7
    assert fast.world.status.played <= 0.6 * unbeatable <= 0.6 * plain.world.status.played


def test_the_plain_way_clears_with_every_input_six_ticks_late():
    """He sets off on time, so each jump comes most of a tile further on."""
    scenario = Scenario("anchor_course.plain")
    inputs = list(scenario.run.inputs())
    replay = LateReplay(scenario.stage, late=False)
    replay.play(replay.start, inputs[:1] * 6 + inputs + inputs[-1:] * 120)
    assert replay.world.status.outcome == CLEARED


def test_water_floats_a_crate_up_to_a_plate_that_opens_the_door():
    run = played("under_a_patrol")
    (raised,), opened = run.when("HACK", "pump"), run.when("DOOR_OPEN", "door")[0]
    crate, plate = run.world.box(run.row("crate")), run.world.box(run.row("plate"))
    assert opened > raised + 60
    assert crate[1] < plate[3] and crate[3] > plate[1]


def test_the_hero_swims_under_the_patrol_unseen():
    guard, beneath = played("under_a_patrol").row("guard"), []
    for world, _ in Scenario("under_a_patrol").ticks():
        (x, y), (guard_x, guard_y) = world.centre(world.hero), world.centre(guard)
        assert not world.at.depth[guard]
        if abs(x - guard_x) < 48:
            beneath.append(y > guard_y and sight.hidden(world, world.hero))
    assert beneath and all(beneath) and not world.status.seen
