from game.things.enemies.graph import Mood
from tests.scenarios.harness import Scenario, played


def test_one_double_holds_the_plate_while_the_hero_zips_through_the_door():
    zips = 0
    for world, _ in Scenario("two_doubles").ticks():
        plate, door = (played("two_doubles").row(name) for name in ("plate", "door"))
        if world.at.pulled[world.hero] and world.within(world.rows(0)[:1], *world.box(door)).size:
            zips += 1
            assert world.within(world.rows(0), *world.box(plate))[0] in world.doubles
    assert zips


def test_the_other_is_heard_and_draws_the_fire_of_the_turret():
    run = played("two_doubles")
    sent = run.when("ECHO_REPLAY")[-1]
    (fell,) = run.when("DOUBLE_GONE")
    assert any(sent < fired < fell for fired in run.when("SHOT", "turret"))
    assert not run.world.status.seen
    moods = {
        world.at.mood[run.row("guard")]
        for world, _ in Scenario("two_doubles").ticks()
        if sent < world.status.played < fell
    }
    assert moods >= {Mood.IDLE, Mood.CURIOUS}
