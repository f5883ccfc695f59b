"""The shelf and watching, which arrive after the first frame."""

from game import paths
from game.engine.replay import replayed
from game.engine.snapshot import state_hash
from game.formats.featured import read_shelf
from tests.browser.test_host_transfer import choose
from tests.support.browser import open_game, wait_for_state


def test_a_featured_run_is_watched_to_its_end_and_taken_over(new_page, site_url):
    game = open_game(new_page(), site_url)
    stage, run, _ = read_shelf(paths.LEVELS)[0].level
    game.keyboard.press("ArrowRight")  # the title has two columns
    wait_for_state(game, "s.focus !== 'New game'")
    choose(game, "Shared levels", stage.title, "Watch")
    wait_for_state(game, "s.screen === 'watch' && s.tick > 30")
    for _ in range(run.ticks // 60):
        game.keyboard.press("ArrowRight")
    ended = wait_for_state(game, "s.tick === s.length")
    assert ended["hash"] == state_hash(replayed(stage, run).world)
    game.keyboard.press("Space")
    wait_for_state(game, "s.tick < s.length")
    game.keyboard.press("x")
    assert wait_for_state(game, "s.screen === 'play'")["assisted"]
