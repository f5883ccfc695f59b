"""Side levels, ways through a heist, and levels that are redrawn under a player's save."""

import msgspec
import pytest

from game.formats.reader import write_stage
from game.saves.codec import decode, encode
from game.saves.model import Best, Progress, Save
from game.saves.progress import on_layout, progress, with_clear, with_level
from game.site.levels import campaign_files
from game.site.steps import BuildError
from game.things.logic.spec import Trigger
from game.things.pickups.spec import Trinket
from tests.support.player import Player, corridor
from tests.support.scripted_host import MemoryShelf

pytestmark = pytest.mark.usefixtures("levels")
WAYS = [{"name": "Front door", "trigger": "front"}, {"name": "Roof", "trigger": "roof"}]


def list_level(levels, place, **fields):
    campaign = msgspec.json.decode((levels / "campaign.json").read_bytes())
    campaign["zones"][0]["exploits"][place] |= fields
    (levels / "campaign.json").write_bytes(msgspec.json.encode(campaign))


def redraw(levels, level):
    (levels / "earlier").mkdir()
    (levels / f"{level}.json").rename(levels / "earlier" / f"{level}.json")
    (levels / f"{level}.json").write_bytes(write_stage(corridor(Trinket(8, 3))))


def playing(shelf, level="b"):
    player = Player(f"play={level}", shelf=shelf)
    player.reach("play")
    return player


def test_trinkets_open_a_side_level_and_the_story_passes_it_by(levels):
    list_level(levels, 2, role="side", price=2)
    (levels / "b.json").write_bytes(write_stage(corridor(Trinket(8, 3), Trinket(9, 3))))
    player = playing(MemoryShelf())
    app = player.state.__self__
    assert not app.catalogue.is_open(app.save, "c")
    player.clear()
    assert app.catalogue.is_open(app.save, "c")
    player.choose("Next level")
    player.reach("play")
    assert player["level"] == "d"


def test_a_clear_keeps_the_way_taken_and_the_fewest_hacks(levels):
    list_level(levels, 1, role="heist", ways=WAYS)
    triggers = Trigger(8, 3, "front"), Trigger(8, 0, "roof", height=1)
    (levels / "b.json").write_bytes(write_stage(corridor(*triggers)))
    player = playing(MemoryShelf())
    player.clear()
    done = player.saved().exploits["b"]
    assert (done.ways, done.hacks) == (("front",), 1)


def test_a_way_without_its_trigger_stops_the_build(levels):
    list_level(levels, 1, ways=WAYS)
    with pytest.raises(BuildError, match=r'the way "Front door".*b\.json has no "front"'):
        campaign_files(levels)


def test_a_best_on_an_earlier_layout_is_kept_apart_and_not_raced(levels):
    shelf = MemoryShelf()
    player = playing(shelf)
    player.clear()
    old = player.saved().exploits["b"].best
    redraw(levels, "b")
    player = playing(shelf)
    assert player["ghosts"] == 0
    player.step(60)
    player.clear()
    done = player.saved().exploits["b"]
    assert done.earlier == old
    assert done.best.ticks > old.ticks
    assert playing(shelf)["ghosts"] == 1


@pytest.mark.parametrize("finished", [True, False])
def test_an_attempt_left_on_an_earlier_layout_can_be_finished_or_given_up(levels, finished):
    shelf = MemoryShelf()
    player = playing(shelf)
    player.hold("ArrowRight", 10)
    player.look_away()
    left_at = player["x"]
    redraw(levels, "b")
    player = playing(shelf)
    assert player["x"] == left_at
    if finished:
        player.clear()
        player.choose("Retry")
    else:
        player.tap("Escape")
        player.choose("Start the new layout")
    player.reach("play")
    assert player["x"] < left_at
    assert player.state.__self__.top.world.trinket_total == 1
    assert player["ghosts"] == 0


def test_the_levels_open_in_a_first_release_save_stay_open():
    zone = {f"1-{number}": Progress(marks=("clear",)) for number in (1, 2, 3, 5)}
    save = decode(encode(Save(1, "nullroute", zone)), Save)
    assert set(save.exploits) == {*zone, "1-4", "2-1"}


def test_a_best_for_two_outlasts_a_new_layout(levels):
    player = playing(MemoryShelf())
    player.tap("KeyL")
    player.tap("ArrowUp")
    player.clear("KeyK")
    old = player.saved().exploits["b"].together
    redraw(levels, "b")
    player = playing(player.shelf)
    player.clear()
    done = player.saved().exploits["b"]
    assert (done.together, done.retired) == (None, (old,))


def test_no_number_of_layouts_loses_a_best_and_each_comes_back_with_its_own():
    save, bests = Save(2, "test"), {}
    for layout in 1, 2, 3:
        bests[layout] = Best(90, layout=layout), Best(60, layout=layout, second_ghost=b"her")
        for best in bests[layout]:
            save = with_level(save, "a", on_layout(progress(save, "a"), layout, 1))
            save = with_clear(save, "a", best, ["clear"], 0)
    assert progress(save, "a").earlier == bests[2][0]
    for layout, pair in bests.items():
        done = on_layout(progress(save, "a"), layout, 1)
        assert ((done.best, done.together), len(done.bests)) == (pair, 6)
