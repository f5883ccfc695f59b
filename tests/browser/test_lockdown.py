"""Lockdown, on a phone."""

from tests.support.browser import state
from tests.support.controllers import Fingers
from tests.support.hands import PHONE_ON_ITS_SIDE


def test_the_first_mission_is_won_by_touch(new_page, site_url):
    page = new_page(**PHONE_ON_ITS_SIDE)
    fingers = Fingers(page, site_url)

    def tap(name, aside=0):
        now = state(page)
        (x, y), (left, top) = now["targets"][name], now["view"]
        fingers.poke(x - left + aside, y - top)
        fingers.step(100, 3)

    fingers.choose("Lockdown", "First Shift")
    fingers.until("s.commands?.hurry")
    fingers.look()
    assert page.locator("#touch").is_hidden()
    tap("hatch")
    tap("hatch flag")
    tap("terminal", aside=-48)
    fingers.until("s.targets['hatch flag'][0] > 256")
    fingers.poke(*fingers["commands"]["hurry"])
    while (now := state(page))["screen"] == "play":
        tap("hatch" if now["at_large"] or now["wave"] == now["waves"] else "breach")
    assert "clear" in fingers.until("s.screen === 'tally'")["marks"]
