from tests.scenarios.harness import Scenario, played


def test_the_turret_rides_the_elevator_and_the_door_opens_on_its_third_pass():
    run = played("third_pass")
    lift, turret = run.row("lift"), run.row("turret")
    places = [(w.box(lift)[0], w.box(turret)[0]) for w, _ in Scenario("third_pass").ticks()]
    assert len({turret_x - lift_x for lift_x, turret_x in places}) == 1
    assert max(places)[1] - min(places)[1] == 160
    passes, (opened,) = run.when("PLATE_DOWN"), run.when("DOOR_OPEN")
    assert passes[2] <= opened <= passes[2] + 2
