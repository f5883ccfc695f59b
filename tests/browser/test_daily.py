"""The daily contract in a browser: the same building, a local midnight, and a race."""

from datetime import UTC, date, datetime
from pathlib import Path

from game.autopilot.daily.stitching import solution_of
from game.engine.replay import replayed
from game.engine.snapshot import state_hash
from game.formats.daily.building import stage_of
from game.formats.daily.plan import brief_of
from game.formats.link import encode_run
from tests.daily import feeding
from tests.daily.days import PINNED
from tests.support.browser import open_game, run_python, state, wait_for_state

DAY = date(2027, 3, 1)
MIDNIGHT = datetime(2027, 2, 28, 10, tzinfo=UTC).timestamp()  # on Kiritimati, 14 hours ahead
PINS = """
import zlib
from datetime import date
from game.formats.daily.building import stage_of
from game.formats.reader import write_stage
[f"{{zlib.crc32(write_stage(stage_of(date.fromisoformat(day)))):08x}}" for day in {}]
"""


def clock_at(seconds):
    """Playwright's own clock also takes away the marks by which a page says that it is ready."""
    return f"void (Date.now = () => {1000 * seconds:.0f})"


def skip_briefing(page):
    while (screen := state(page)["screen"]) != "play":
        page.keyboard.press("Escape")
        wait_for_state(page, f"s.screen !== {screen!r}")


def test_a_daily_is_cleared_and_its_result_link_is_raced(new_page, site_url):
    page = new_page(timezone_id="Pacific/Kiritimati")
    page.add_init_script(clock_at(MIDNIGHT - 1))
    open_game(page, f"{site_url}#daily")
    assert state(page)["title"] == brief_of(date(2027, 2, 28)).title
    pinned = [line.split() for line in PINNED.read_text().splitlines()[::6]]
    assert run_python(page, PINS.format([one[0] for one in pinned])) == [one[1] for one in pinned]

    page.evaluate(clock_at(MIDNIGHT))
    page.evaluate("location.hash = ''")
    wait_for_state(page, "s.screen === 'title'")
    page.evaluate("location.hash = 'daily'")
    wait_for_state(page, f"s.title === {brief_of(DAY).title!r}")
    skip_briefing(page)
    run, source = solution_of(DAY), Path(feeding.__file__).read_text()
    run_python(page, f"{source}\nfeed(running_app().top, {encode_run(run)!r})")
    tally = wait_for_state(page, "s.screen === 'tally' && s.ready")
    assert tally["hash"] == state_hash(replayed(stage_of(DAY), run).world)
    assert tally["focus"] == "Share your result"
    page.keyboard.press("Enter")
    text = page.locator("dialog[data-name=daily] textarea").input_value()
    assert text.startswith("Null Route daily, 1 Mar 2027\n")
    page.close()

    friend = open_game(new_page(timezone_id="America/Los_Angeles"), text.split()[-1])
    skip_briefing(friend)
    assert wait_for_state(friend, "s.verified")["ghosts"] == 1
    friend.keyboard.press("Space")
    assert wait_for_state(friend, "s.tick > 0")["title"] == brief_of(DAY).title
