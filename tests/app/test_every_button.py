"""Double-clicks and long-presses every button, but the editor's and the calendar's endless ones."""

from collections import deque

import pytest

from game import router
from game.app.routes import ToLevel
from game.app.story.cutscene import Cutscene
from game.formats import link
from game.host.events import AddressChanged, FileOpened, Pointer
from game.host.protocol import WIDE
from game.saves.codec import encode
from tests.app.test_gestures import save_with
from tests.support.player import UPRIGHT, Player, corridor
from tests.support.scripted_host import MemoryShelf

SHARED = f"level={link.encode(corridor(title='Gift'))}"
SCREENS = {
    "title", "lift", "menu", "scenes", "briefing", "play", "paused", "tally", "dossier", "intel",
    "options", "accessibility", "controls", "rebind", "saves", "question", "links", "credits",
    "ending", "map",
}  # fmt: skip


class Visitor(Player):
    """Has cleared the campaign, is part of the way through a level again, and has a draft."""

    def __init__(self, stored, size):
        shelf = MemoryShelf(stored)
        shelf.lasting = False
        self.finger = size == UPRIGHT
        self.unsaved = None  # where the attempt at the shared level stands
        self._drawn = None
        super().__init__(shelf=shelf, size=size)
        self.app.controls.device = "touch" if self.finger else "keyboard"
        self.draw()

    @property
    def app(self):
        return self.state.__self__

    def step(self, frames=1, seconds=1 / 60):
        """Draws a screen only once, for its layout: there are thousands of frames."""
        for _ in range(frames):
            app, frame = self.app, self.frame(seconds)
            app.read(frame)
            router.follow(app, frame.events)
            app.update(frame)
        if self._drawn is not self.app.top and not self.app.top.playing:
            self.draw()

    def draw(self):
        self._drawn = self.app.top
        self.app.top.draw(self.surface)

    def __getitem__(self, name):
        return self.app.top.name if name == "screen" else super().__getitem__(name)

    def buttons(self):
        """By name. A screen that has none takes a press anywhere."""
        state = self.app.top.state()
        found = {**state.get("menu", {}), **state.get("doors", {})}
        return found or {"anywhere": self.surface.get_rect().center}

    def place(self):
        return self["screen"], *sorted(self.buttons())

    def rest(self):
        """Lets the time for a double click pass, without playing on."""
        for _ in range(6):
            self.app.read(self.frame(0.1))

    def aim_at(self, name):
        """Scrolls the button into view, as the arrow keys would."""
        self.rest()
        for _ in self.buttons():
            menu = getattr(self.app.top, "menu", None)
            if menu is None or menu._box.collidepoint(self.buttons()[name]):
                break
            self.tap("ArrowDown")
            self.draw()
        return self.buttons()[name]

    def press_once(self, name):
        self.click(*self.aim_at(name), self.finger)

    def press_twice(self, name):
        at = self.aim_at(name)
        self.click(*at, self.finger)
        self.step(seconds=0.1)
        top, stored = self.app.top, dict(self.shelf)
        self.click(*at, self.finger)
        return top, stored

    def press_long(self, name):
        at = self.aim_at(name)
        self.send(Pointer("down", *at, touch=self.finger))
        self.step(15, seconds=0.1 * (self["screen"] != "play"))
        self.send(Pointer("up", *at, touch=self.finger))
        self.step()

    def go_to(self, fragment):
        self.send(AddressChanged(fragment))
        self.step(seconds=0)

    def can_return_to(self, fragment, inputs):
        """Whether the attempt there, or one that Rollback leads to, began with these inputs."""
        self.go_to(fragment)
        for _ in range(3):
            if self.app.stack[0].attempt.history.packed_inputs().startswith(inputs):
                return True
            self.tap("KeyR")
        return False


def at_title(visitor):
    pass


def paused(visitor):
    visitor.go_to("play=a")
    visitor.tap("TouchPause" if visitor.finger else "Escape")


def paused_in_shared_level(visitor):
    visitor.go_to(SHARED)
    visitor.hold("ArrowRight", 4)
    visitor.tap("TouchPause" if visitor.finger else "Escape")
    visitor.unsaved = visitor.app.stack[0].attempt.history.packed_inputs()


def at_tally(fragment):
    def arrive(visitor):
        visitor.go_to(fragment)
        visitor.clear()

    return arrive


def importing(visitor):
    visitor.send(FileOpened("save.json", encode(save_with("b")), "save"))
    visitor.step()


STARTS = at_title, paused, paused_in_shared_level, at_tally("play=d"), at_tally(SHARED), importing


@pytest.fixture
def stored(levels):
    """Storage with something of every kind in it, and the inputs of its unfinished attempt."""
    player = Player("play=a", shelf=MemoryShelf(slot1=encode(save_with("abcd"))))
    player.clear()
    player.choose("Retry")
    player.hold("ArrowRight", 20)
    player.look_away()
    inputs = player.state.__self__.stack[0].attempt.history.packed_inputs()
    shelf = dict(player.shelf) | {"slot2": encode(save_with("ab")), "draft.1": b"a draft"}
    eraser = Player(shelf=MemoryShelf(shelf))
    eraser.choose("Saves", "Slot 2", "Erase", "Erase it", "Slot 1", "Use this slot")
    return dict(eraser.shelf), inputs


def assert_nothing_lost(visitor, inputs):
    app, profile = visitor.app, visitor.app.profile
    assert visitor.shelf["draft.1"] == b"a draft"
    if visitor.unsaved:
        assert visitor.can_return_to(SHARED, visitor.unsaved)
    app.close_all()
    saves = [game.value for game in profile.games] + [e.save for e in profile.removed.value.saves]
    cleared = {"".join(level for level in "abcd" if level in save.exploits) for save in saves}
    assert {"abcd", "ab"} <= cleared
    for removed in profile.removed.value.saves:
        if len(removed.save.exploits) == 4:
            profile.bring_back(removed)
    profile.use_slot(1)
    assert profile.slot().value.exploits["a"].best

    app.open(ToLevel("a"))
    assert visitor.can_return_to("play=a", inputs)


@pytest.mark.parametrize("size", [WIDE, UPRIGHT])
def test_no_double_click_or_long_press_loses_anything(stored, size, monkeypatch):
    monkeypatch.setattr(Cutscene, "draw", lambda *_, **__: None)  # scenery, and half of the work
    shelf, inputs = stored

    def after(start, path):
        visitor = Visitor(shelf, size)
        start(visitor)
        for name in path:
            visitor.press_once(name)
        return visitor

    ahead, seen, met = deque((start, ()) for start in STARTS), set(), set()
    while ahead:
        start, path = ahead.popleft()
        here = after(start, path)
        if here.place() in seen:
            continue
        seen.add(here.place())
        for name in here.buttons():
            once, twice = after(start, path), after(start, path)
            before = twice.app.top
            top, storage = twice.press_twice(name)
            if top is not before:
                assert (twice.app.top, dict(twice.shelf)) == (top, storage), (path, name)
            once.press_long(name)
            met.add(once["screen"])
            if once["screen"] not in ("edit", "calendar") and once.place() not in seen:
                ahead.append((start, (*path, name)))
            for visitor in once, twice:
                assert_nothing_lost(visitor, inputs)
    assert met | {place[0] for place in seen} >= SCREENS
