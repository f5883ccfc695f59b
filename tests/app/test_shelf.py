import pytest

from game import paths
from game.engine.replay import replayed
from game.formats.featured import MOST_FEATURED, read_shelf
from game.formats.reader import write_stage
from game.formats.run import is_current
from game.site.levels import campaign_files
from game.site.steps import BuildError
from tests.support.player import UPRIGHT, Player, clearing_run, corridor

SHELF = read_shelf(paths.LEVELS)


@pytest.mark.parametrize("featured", SHELF, ids=[one.id for one in SHELF])
def test_each_featured_level_is_cleared_by_its_solution_under_par(featured):
    stage, run, _ = featured.level
    assert is_current(run, stage), "run: nullroute record --levels levels/featured"
    replay = replayed(stage, run)
    assert replay.cleared
    assert replay.world.status.trinkets == replay.world.trinket_total
    assert run.ticks < stage.par


def test_all_twelve_are_in_view_on_a_phone_and_a_tap_leads_to_remix():
    player = Player(size=UPRIGHT)
    player.step()
    player.point_at("Shared levels", touch=True)
    player.step()
    assert len(player["menu"]) == 12 + 3
    assert all(player.surface.get_rect().collidepoint(at) for at in player["menu"].values())
    player.point_at("Quorum", touch=True)
    player.point_at("Remix", touch=True)
    assert (player["screen"], player["title"]) == ("edit", "Quorum")


@pytest.fixture
def own_shelf(levels):
    """Files as the editor downloads them, each with its run."""
    (folder := levels / "featured").mkdir()
    for title in "One", "Two":
        stage = corridor(title=title, time_limit=600 + ord(title[0]))
        (folder / f"{title}.json").write_bytes(write_stage(stage, clearing_run(stage)))
    return folder


def test_a_sites_own_shelf_is_watched_played_and_ticked_off(own_shelf):
    player = Player()
    player.choose("Shared levels")
    assert [*player["menu"]] == ["One", "Two", "Open a link", "Played before", "Back"]
    player.choose("One", "Watch")
    assert player["screen"] == "watch"
    player.tap("Escape")
    player.choose("Play")
    player.clear()
    player.choose("Next level")
    player.tap("Escape")
    player.choose("Back to the shelf")
    assert player["focus"] == "Two"
    player.tap("ArrowLeft")
    assert player.heard("One, ✓ 0:0")
    player.choose("Played before", "One")
    assert (player["screen"], player["title"]) == ("play", "One")


def test_a_shelf_that_does_not_open_is_named_and_links_still_do(own_shelf):
    (own_shelf / "Two.json").write_text("{")
    player = Player()
    player.choose("Shared levels")
    assert player.heard("The featured levels do not open: Two.json")
    assert player["focus"].startswith("Open a link")


def test_the_build_publishes_a_shelf_and_refuses_a_bad_one(levels, own_shelf):
    assert "game/levels/featured/Two.json" in campaign_files(levels)[1]
    (own_shelf / "Two.json").write_bytes(
        write_stage(corridor(), clearing_run(corridor()).cut_to(9))
    )
    with pytest.raises(BuildError, match=r"featured.*Two\.json: its run does not clear it"):
        campaign_files(levels)
    for number in range(MOST_FEATURED):
        (own_shelf / f"{number}.json").write_text("")
    with pytest.raises(BuildError, match="24 levels at most, not 26"):
        campaign_files(levels)
