from game.engine.columns import FLOOR
from tests.scenarios.harness import Scenario, played


def test_a_slide_a_jump_and_three_anchors_end_in_a_throw_that_opens_the_door():
    run = played("trick_shot")
    (throw,), zips = run.when("THROW"), run.when("ZIP")
    order = [
        run.when("CATCH")[0], run.when("SLIDE")[0], run.when("JUMP")[0], *zips[:3], throw,
        run.when("HIT", "guard")[0], run.when("LOAD")[0], run.when("LAUNCH")[0],
        run.when("DOOR_OPEN")[0],
    ]  # fmt: skip
    assert order == sorted(order)
    assert next(e.value for _, e in run.events if e.what.name == "LAUNCH") == run.row("guard")
    for world, _ in Scenario("trick_shot").ticks():
        if zips[0] < world.status.played <= throw:
            assert not world.at.contact[world.hero] & FLOOR
