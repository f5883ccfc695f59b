from tests.scenarios.harness import played


def test_the_door_opens_when_its_terminal_is_hacked():
    run = played("first_steps")
    (hacked,), (opened,) = run.when("HACK", "desk"), run.when("DOOR_OPEN", "gate")
    assert hacked <= opened
