"""Lockdown, on a phone."""

from tests.support.browser import open_game, state, wait_for_state
from tests.support.hands import PHONE_ON_ITS_SIDE, Fingers


def test_the_first_mission_is_won_by_touch(new_page, site_url):
    page = open_game(new_page(**PHONE_ON_ITS_SIDE), site_url)
    fingers = Fingers(page)

    def tap(name, aside=0):
        now = state(page)
        (x, y), (left, top) = now["targets"][name], now["view"]
        fingers.trace((x - left + aside, y - top))

    for label in "Lockdown", "First Shift":
        page.wait_for_timeout(500)  # or it would be taken for a double tap
        fingers.trace(wait_for_state(page, f"s.menu?.[{label!r}]")["menu"][label])
    wait_for_state(page, "s.commands?.hurry")
    assert page.locator("#touch").is_hidden()
    page.wait_for_timeout(500)
    tap("hatch")
    tap("hatch flag")
    tap("terminal", aside=-48)
    wait_for_state(page, "s.targets['hatch flag'][0] > 256")
    fingers.trace(state(page)["commands"]["hurry"])
    while (now := state(page))["screen"] == "play":
        tap("hatch" if now["at_large"] or now["wave"] == now["waves"] else "breach")
    assert "clear" in wait_for_state(page, "s.screen === 'tally'")["marks"]
