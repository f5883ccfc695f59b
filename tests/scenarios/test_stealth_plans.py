"""Each plan works for the reason that it claims."""

from game.formats.fields import TILE
from tests.scenarios.harness import SCENARIOS, played


def test_the_guard_who_goes_to_relight_a_lamp_drops_himself_through_the_trapdoor():
    run = played("night_shift.trapdoor")
    (dark,), (click,) = run.when("SWITCH_OFF", "lamp"), run.when("CLICK", "switch")
    assert dark < run.when("ERRAND", "porter")[0] < click == run.when("DOOR_OPEN", "trapdoor")[0]
    assert not run.when("HACK", "switch")
    assert run.world.centre(run.row("porter"))[1] // TILE == 20


def test_a_phone_draws_the_heavy_onto_the_plate_that_runs_the_lift():
    run = played("heavy_on_a_plate")
    assert run.when("HACK") == run.when("HACK", "phone") == run.when("HEAR", "heavy")
    assert run.world.at.on[run.row("plate")]
    assert run.world.centre(run.row("heavy"))[0] // TILE in range(16, 19)


def test_a_guard_leaves_his_post_to_wake_one_whom_a_door_has_stunned():
    run = played("man_down")
    assert run.when("SLAM", "door")[0] <= run.when("STUN", "first")[0]
    assert run.when("STUN", "first")[0] < run.when("ERRAND", "second")[0]
    first, second = (run.world.centre(run.row(name))[0] for name in ("first", "second"))
    assert abs(first - second) <= TILE


def test_the_search_passes_the_locker():
    run = played("search_passes")
    (seen,), (hidden,), (out,) = (run.when(what) for what in ("ALERT", "HIDE", "UNHIDE"))
    assert seen < hidden < out < run.when("GIVE_UP", "guard")[0]


def test_one_building_is_cleared_unseen_in_five_ways():
    def means(run):
        signs = {
            "lure": run.when("HEAR", "porter") and run.when("HIDE"),
            "darkness": run.when("SWITCH_OFF", "lamp") and run.when("SWITCH_ON", "lamp"),
            "stun": run.when("STUN"),
            "rewiring": run.when("PLUGGED"),
            "no hack": not run.when("HACK"),
        }
        return [name for name, shown in signs.items() if shown]

    runs = [played(one.name) for one in SCENARIOS if one.name.startswith("night_shift.")]
    assert not any(run.world.status.seen for run in runs)
    assert sorted(map(means, runs)) == [["darkness"], ["lure"], ["no hack"], ["rewiring"], ["stun"]]
