"""No double click or long press on any button loses what Undo cannot bring back."""

from functools import cache

import pytest

from game.editor.canvas.level_view import LevelView
from game.editor.model import sources
from game.editor.model.drafts import library
from game.editor.model.selection import Clipboard, Selection
from game.editor.tools.selecting import Select
from game.host.events import CONTROL, Pointer
from game.host.protocol import WIDE
from game.things.pickups.spec import Trinket
from game.things.scenery.spec import Sign
from tests.support.maker import UPRIGHT, Maker
from tests.support.scripted_host import MemoryShelf

HANDS = {"laptop": {"size": WIDE}, "phone": {"touch": True, "size": UPRIGHT}}
# The buttons that lead to each set of buttons. All that are found there get tried.
WAYS = [
    (),
    ("parts",),
    ("level",),
    ("settings",),
    ("play",),
    ("library",),
    ("library", "Examples"),
    ("library", "Delete 1"),
    ("library", "Delete 2"),
]


@pytest.fixture(autouse=True)
def without_scenery(monkeypatch):
    """Thousands of frames are played here, and only the buttons on them matter."""
    monkeypatch.setattr(LevelView, "draw", lambda *_, **__: None)
    monkeypatch.setattr("game.editor.panels.cards.thumbnail", lambda *_: None)
    for drawing in "tint", "plate":
        monkeypatch.setattr(f"game.ui.style.{drawing}", lambda *_, **__: None)
    for module in "panels.toolbar", "panels.panel":
        monkeypatch.setattr(f"game.editor.{module}.draw_key", lambda *_, **__: None)


@cache
def two_drafts():
    return Maker().drop(sources.example("4-power")).drop(sources.example(sources.STARTER)).shelf


def at_work(hands, way=()):
    """The open draft has edits to undo and redo, a warning, a copy and a selection."""
    maker = Maker(shelf=MemoryShelf(two_drafts()), **HANDS[hands])
    bench = maker.editor.bench
    for thing in Sign(6, 16), Trinket(55, 3), Trinket(8, 12):
        bench.edit(lambda thing=thing: bench.level.add(thing))
    bench.level.undo()
    maker.editor.toolbox.use(Select)
    bench.selection = Selection(bench.level, [bench.level.index.named["door1"]])
    (driver,) = bench.level.index.drivers["door1"]
    Clipboard.clip = bench.selection.copy()
    bench.select(driver)
    maker.editor.settle()
    maker.step(2)
    maker.push(*way)
    maker.hesitate()
    return maker


def buttons(maker):
    return maker["menu"] if maker["screen"] == "question" else maker["buttons"]


def double_click(maker, at):
    for _ in range(2):
        maker.trace(at)
        maker.step(seconds=0.08)


def long_press(maker, at):
    maker.send(Pointer("down", *at, touch=maker.touch))
    maker.step(7, 0.1)
    maker.send(Pointer("up", *at, touch=maker.touch))
    maker.step()


def within_reach(maker):
    """Every stage that is stored, or that Undo or Redo leads to."""
    app = maker.state.__self__
    if maker.dialog:
        maker.answer("")
    if app.stack[0].name != "edit":
        return maker.drafts()
    while len(app.stack) > 1:
        app.pop()
    level, editor = maker.level, maker.editor
    editor.open_library()
    maker.step()
    maker.tap("KeyZ", CONTROL)
    stages = maker.drafts()
    for travel in level.undo, level.redo:
        while travel():
            stages.append(level.stage())
    return stages


@pytest.mark.parametrize("way", WAYS, ids=lambda way: " ".join(way) or "toolbar")
@pytest.mark.parametrize("hands", HANDS)
def test_no_button_loses_work_to_a_double_click_or_a_long_press(hands, way):
    found = buttons(maker := at_work(hands, way))
    assert found
    for name in found:
        for gesture in double_click, long_press:
            stages, screen = maker.drafts(), maker["screen"]
            gesture(maker, buttons(maker)[name])
            unmoved = maker["screen"] == screen and buttons(maker) == found
            if unmoved and not maker.dialog and [maker.level.stage(), *stages[1:]] == stages:
                assert maker.drafts() == stages
                maker.hesitate()
                continue
            reached = within_reach(maker)
            assert all(stage in reached for stage in stages), (name, gesture.__name__)
            maker = at_work(hands, way)


@pytest.mark.parametrize("way", [(), ("parts",), ("library",)], ids=str)
def test_a_finger_that_holds_a_button_reads_it_and_does_not_fire_it(way):
    maker = at_work("phone", way)
    top = maker.state.__self__.top
    keypad = top.keypad if way else top.toolbar.keypad
    tipped = [key for key in keypad.keys if key.tip]
    assert len(tipped) > 5
    for key in tipped:
        before = maker.state()
        long_press(maker, key.box.center)
        assert (maker.state(), maker.dialog, maker.downloads) == (before, None, {}), key.name


@pytest.mark.parametrize("hands", HANDS)
def test_the_second_click_does_not_draw_where_a_button_was(hands):
    maker = at_work(hands, ("brush",))
    maker.drag((12, 16))
    edits = maker["edits"]
    double_click(maker, maker["buttons"]["delete"])
    assert (maker.things("terminal"), maker["edits"]) == ([], edits + 1)
    maker.push("parts", "Devices")
    maker.hesitate()
    double_click(maker, maker["buttons"]["Laser"])
    assert (maker["screen"], maker["edits"]) == ("edit", edits + 1)


@pytest.mark.parametrize("number", [1, 2], ids=["the open one", "another"])
def test_a_deleted_draft_frees_its_storage_and_can_be_brought_back(number):
    maker = at_work("laptop", ("library", f"Delete {number}"))
    before = library(maker.storage)
    maker.choose("Delete")
    assert before[number - 1].key not in maker.shelf
    maker.push(*["library"] * (number == 1), f"Bring back {number}")
    assert library(maker.reloaded().storage) == before
