"""What a player waits for: a key, opening a level, restarting, dying, Rollback and autosave."""

from statistics import median

from tests.bench.reel import FRAME_MS, open_reel
from tests.bench.rig import figure
from tests.support.browser import state

OPENING_MS = 100
STAY = 30  # frames in real time, so that this opening's music has begun before the next
KEY_PRESS = "From a key press to the hero's jump on screen"
OPEN = """(fragment) => new Promise((resolve) => {
    addEventListener("hashchange", () => setTimeout(resolve), { once: true });
    location.hash = fragment;
})"""


def run(rig):
    visits = [dict(_visit(rig)) for _ in range(rig.rounds)]
    for work, first in visits[0].items():
        if isinstance(first, dict):
            times = {level: median(visit[work][level] for visit in visits) for level in first}
            slowest = max(times, key=times.get)
            row = figure(f"{work}: the slowest, {slowest}", times[slowest], at_most=OPENING_MS)
            yield row._replace(peer=f"median: {median(times.values()):.0f} ms")
        elif work == KEY_PRESS:
            yield figure(work, max(visit[work] for visit in visits), "frame", at_most=1)
        else:
            yield figure(work, median(visit[work] for visit in visits), at_most=FRAME_MS)


def _visit(rig):
    """In a fresh page, so that no art is left over from another."""
    with open_reel(rig) as reel:
        reel.timed(120)  # two seconds at the title
        levels = [level for level, name in reel.call("playing.solutions") if not name]
        yield "Opening a level", {level: _open(reel, f"play={level}") for level in levels}
        links = {level: reel.call("playing.link_to", level) for level in levels}
        times = {level: _open(reel, f"level={code}") for level, code in links.items()}
        yield "Opening it again as a link with its run", times

        _open(reel, f"play={levels[0]}")
        yield KEY_PRESS, _frames_to_show_a_jump(reel)

        worst = [_setbacks(reel, level) for level in levels[2::5]]
        for work in worst[0]:
            yield f"The longest frame of {work}", max(times[work] for times in worst)


def _open(reel, fragment):
    """The frame that reads the address, builds the level and draws it."""
    reel.page.evaluate(OPEN, fragment)
    (ms,) = reel.timed(1)
    assert state(reel.page)["screen"] == "play"
    reel.dropped(STAY)
    return ms


def _frames_to_show_a_jump(reel):
    """The state is read between frames, so it is that of the picture on the canvas."""
    reel.timed(90)
    resting, frames = state(reel.page)["y"], 0
    reel.page.keyboard.down("Space")
    while state(reel.page)["y"] == resting and frames < 10:
        frames += len(reel.timed(1))
    reel.page.keyboard.up("Space")
    return frames


def _setbacks(reel, level):
    """Two thirds of the way through a solution."""
    keyboard, worst = reel.page.keyboard, {}
    reel.timed(reel.call("playing.begin_solution", level, "") * 2 // 3)
    reel.call("playing.autosave_next")
    worst["an autosave"] = max(reel.timed(20))
    before = state(reel.page)["tick"]
    keyboard.down("KeyR")
    worst["Rollback, up to five times the speed of play"] = max(reel.timed(240))
    keyboard.up("KeyR")
    assert state(reel.page)["tick"] < before
    reel.timed(2)
    reel.call("playing.die")
    worst["dying and coming back"] = max(reel.timed(60))
    keyboard.press("Backspace")
    worst["restarting"] = max(reel.timed(10))
    assert state(reel.page)["tick"] <= 11
    return worst
