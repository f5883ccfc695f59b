from game.engine.build import load
from game.engine.tick import tick
from game.formats.run import RIGHT, Input
from tests.scenarios.harness import Scenario, played


def test_the_alarm_that_was_led_to_the_door_opens_it_and_lets_nobody_out():
    run = played("seen_on_purpose")
    (plugged,), (opened,) = run.when("PLUGGED", "door"), run.when("DOOR_OPEN", "door")
    assert plugged < run.when("ALERT", "camera")[0] <= opened
    assert run.world.status.seen
    assert not run.when("SPAWN")


def test_the_alarm_that_is_left_alone_lets_a_guard_out_and_no_door_opens():
    world, heard = load(Scenario("seen_on_purpose").stage), set()
    for now in range(360):
        heard |= {event.what.name for event in tick(world, Input(RIGHT * (now < 155)))}
    assert "SPAWN" in heard
    assert "DOOR_OPEN" not in heard


def test_the_loot_shuts_the_way_in_and_opens_another_way_out():
    run = played("way_out")
    (taken,), (shut,) = run.when("LOOT"), run.when("DOOR_SHUT", "shutter")
    assert run.when("COUNTED")[-1] <= run.when("DOOR_OPEN", "safe")[0] < taken <= shut
    assert run.world.centre(run.world.hero)[0] > run.world.centre(run.row("loot"))[0]
