import random

import numpy as np
import pytest

from game.assets.palette import AMBER
from game.editor.model import parts
from game.formats.checks import check_stage
from game.formats.tilemap import BACKDROP, TILE_MASK, Tile, lean_ramps
from game.host.events import ALT, CONTROL, SHIFT, Button, FocusLost, Pointer, Wheel
from game.rulesets import NEWEST
from game.things.logic.spec import Trigger
from tests.support.maker import UPRIGHT, Maker

HANDS = {"mouse": {}, "sideways": {"touch": True}, "upright": {"touch": True, "size": UPRIGHT}}


@pytest.fixture(params=HANDS)
def anyone(request):
    return Maker(**HANDS[request.param])


def fingers(maker, *moments):
    for number, points in enumerate([*moments, moments[-1]]):
        phase = {0: "down", len(moments): "up"}.get(number, "move")
        for finger, point in enumerate(points):
            maker.send(Pointer(phase, *point, id=finger, touch=True))
            maker.step()


def test_a_stroke_is_greeblized_as_it_is_drawn_and_undone_as_one(anyone):
    before = anyone.level.stage()
    anyone.drag((3, 9), (9, 9), (9, 11))
    assert [anyone.level.tile(x, 9) for x in range(2, 11)] == [0, *[Tile.GROUND] * 7, 0]
    assert np.array_equal(anyone.editor.picture.terrain().cells, lean_ramps(anyone.level.cells))
    anyone.push("undo")
    assert anyone.level.stage() == before
    anyone.push("redo")
    assert anyone.level.tile(9, 11) == Tile.GROUND


def test_a_door_is_placed_and_wired_by_a_drag_or_by_two_taps(anyone):
    anyone.push("Door")
    anyone.drag((10, 15))
    assert anyone["warnings"] == ["nothing is wired to the door"]
    anyone.push("wire")
    anyone.drag((12, 16), (10, 16))
    assert anyone.things("terminal")[0].links == ("door1", "door2")
    assert anyone["warnings"] == []
    anyone.drag((12, 16))
    anyone.drag((10, 16))
    assert anyone.things("terminal")[0].links == ("door1",)


def test_a_chosen_thing_is_wired_by_its_plug_moved_by_its_body_and_set_by_a_second_tap(anyone):
    anyone.push("Terminal")
    anyone.drag((4, 16))
    anyone.trace(anyone["grips"]["plug"], anyone.point(12, 16))
    anyone.drag((4, 16), (8, 16))
    new = anyone.things("terminal")[1]
    assert (new.x, new.links) == (8, ("terminal1",))
    anyone.drag((8, 16))
    anyone.push("Gives key more")
    assert anyone.things("terminal")[1].gives_key == "amber"


def test_every_button_is_on_the_screen_apart_from_the_rest_and_fits_a_finger(anyone):
    anyone.push("Terminal")
    anyone.drag((4, 16))
    anyone.push("copy", "select")
    anyone.shelf.broken = True
    anyone.rest()
    toolbar = anyone.editor.toolbar
    boxes = [key.box for key in toolbar.keypad.keys]
    assert {"paste", "warning", "download", "settings"} <= anyone["buttons"].keys()
    assert all(anyone.surface.get_rect().contains(box) for box in boxes)
    assert all(len(box.collidelistall([*boxes, toolbar.map_box])) == 1 for box in boxes)
    assert min(min(box.size) for box in boxes) >= (30 if anyone.touch else 24)


def test_two_fingers_pan_and_zoom_and_paint_nothing():
    maker = Maker(touch=True)
    left, _ = maker["origin"]
    fingers(maker, [(300, 100), (300, 180)], [(280, 100), (280, 180)], [(260, 100), (260, 180)])
    assert (maker["origin"][0], maker["zoom"]) == (left + 40, 16)
    fingers(maker, [(200, 130), (260, 130)], [(180, 130), (280, 130)])
    assert maker["zoom"] == 32
    assert maker.level.stage() == Maker().level.stage()


def test_the_wheel_the_keys_the_middle_button_and_the_minimap_move_the_view(maker):
    lefts = [maker["origin"][0]]
    for move in (
        lambda: maker.send(Wheel(200, 100, 0, 1, SHIFT)),
        lambda: maker.hold("ArrowRight", 5),
        lambda: maker.trace((200, 100), (150, 100), button=1),
        lambda: maker.push("map"),
    ):
        move()
        maker.step(2)
        lefts.append(maker["origin"][0])
    assert lefts == sorted(set(lefts))
    under = maker.editor.bench.view.spot_at(200, 100)
    maker.send(Wheel(200, 100, 0, -1, CONTROL))
    maker.step()
    assert (maker["zoom"], maker.editor.bench.view.spot_at(200, 100)) == (32, under)
    assert maker["edits"] == 0


def test_the_eraser_takes_one_sort_of_thing_at_a_time(maker):
    maker.drag((16, 11), (19, 11), button=2)
    assert maker.level.cells[11, 16:20].tolist() == [BACKDROP] * 4
    maker.tap("KeyE")
    maker.drag((21, 12), (21, 14))
    assert maker.things("trinket") == []
    assert maker.level.cells[14, 21] & TILE_MASK == Tile.PLATFORM


def test_picking_takes_a_thing_with_its_settings_but_not_its_wires(maker):
    maker.drag((12, 16), modifiers=ALT)
    maker.drag((10, 16))
    assert [(one.x, one.links) for one in maker.things("terminal")] == [(12, ("door1",)), (10, ())]


def test_a_selection_is_copied_pasted_and_deleted_with_the_usual_keys(maker):
    maker.tap("KeyV")
    maker.drag((11, 13), (16, 16))
    maker.tap("KeyC", CONTROL)
    maker.send(Pointer("move", *maker.point(7, 10)))
    maker.tap("KeyV", CONTROL)
    terminal, door = maker.things("terminal")[1], maker.things("door")[1]
    assert ((terminal.x, terminal.y), terminal.links) == ((5, 11), (door.id,))
    maker.tap("Delete")
    assert maker.level.stage() == Maker().level.stage()
    maker.send(Button("KeyW", True, CONTROL, "z"), Button("KeyW", False))  # on an AZERTY keyboard
    maker.step()
    assert len(maker.things("door")) == 2


def test_dragging_an_edge_resizes_the_level(maker):
    maker.push("zoom_out")
    x, y = maker["grips"]["top"]
    maker.trace((x, y), (x, y - 16))
    assert (maker["size"], maker.level.stage().start.y) == ((56, 22), 18)


@pytest.mark.parametrize("by", ["edge", "form"])
def test_a_wire_waiting_for_its_other_end_is_dropped_when_the_level_is_resized(maker, by):
    maker.push("zoom_out", "zoom_out", "wire")
    maker.drag((12, 16))
    assert maker.heard("Now choose what it drives")
    if by == "edge":
        maker.trace(maker["grips"]["right"], maker.point(6, 10))
    else:
        maker.push("level", "Width")
        maker.answer("set", value="8")
        maker.push("close")
    assert (maker["screen"], maker.things("terminal")) == ("edit", [])


@pytest.mark.parametrize("interruption", ["second finger", "playing", "looking away"])
def test_undo_does_not_go_on_repeating_when_its_release_is_missed(maker, interruption):
    for x in (4, 6, 8):
        maker.drag((x, 11))
    undo = maker["buttons"]["undo"]
    maker.send(Pointer("down", *undo, id=1, touch=True))
    maker.step()
    lifted = Pointer("up", *undo, id=1, touch=True)
    if interruption == "second finger":
        palm = maker.point(10, 11)
        maker.send(Pointer("down", *palm, id=2, touch=True), lifted)
        maker.send(Pointer("cancel", *palm, id=2, touch=True))
    elif interruption == "playing":
        maker.tap("Enter")
        maker.send(lifted)
        maker.tap("Enter")
    else:
        maker.look_away()
    maker.rest()
    assert (maker["screen"], maker["edits"]) == ("edit", 3)


def test_the_level_form_sets_title_theme_goal_and_size_and_refuses_a_bad_number(maker):
    maker.push("level", "Theme more", "To clear less", "To clear less", "Title")
    maker.answer("set", value="Night shift")
    maker.push("Width")
    maker.answer("set", value="5000")
    assert "from 4 to 1024" in maker.warnings_shown()
    maker.answer("set", value="80")
    stage = maker.level.stage()
    assert (stage.title, stage.theme, stage.width) == ("Night shift", "offices", 80)
    assert (stage.goal, stage.time_limit) == ("time", 3600)


def test_panels_work_by_the_arrow_keys(maker):
    for key in "KeyT", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "Escape":
        maker.tap(key)
    assert (maker["screen"], maker.level.header.theme) == ("edit", "offices")


def test_every_part_can_be_placed_drawn_and_set(maker):
    bench = maker.editor.bench
    for part in [part for shelf in parts.shelves(NEWEST).values() for part in shelf][:50]:
        maker.editor.toolbox.take(part)
        maker.send(*(Pointer(phase, *maker.point(8, 11)) for phase in ("down", "up")))
        maker.step()
        assert maker.level.can_undo or part == "empty", part
        maker.editor.open_thing()
        maker.step()
        if maker["screen"] == "form":
            maker.editor.app.pop()
        bench.level.undo()
        bench.let_go()
        maker.step()


def test_a_heap_of_huge_things_is_shown_as_dots_and_can_still_be_erased(maker):
    for side in range(40, 64):
        maker.level.add(Trigger(8, 12, width=side, height=side))
    maker.level.commit()
    maker.drag((8, 12), button=2)
    assert (maker.editor.picture.in_view, len(maker.things("trigger"))) == ([], 23)
    assert maker.surface.get_at(maker.editor.bench.view.point(12.2, 16.8))[:3] == AMBER


def test_one_key_swaps_to_play_and_back_and_the_trail_stays(maker):
    maker.tap("Enter")
    assert (maker["screen"], maker.playing) == ("play", True)
    maker.hold("ArrowRight", 30)
    maker.tap("Enter")
    assert (maker["screen"], maker.playing, maker["proven"]) == ("edit", False, False)
    assert maker["trail"] > 5


def test_only_a_clear_from_the_start_counts(maker):
    maker.send(Pointer("move", *maker.point(24, 16)))
    maker.tap("Enter", SHIFT)
    assert maker["x"] // 16 == 24
    maker.run_to_the_exit()
    assert not maker["proven"]
    maker.clear_it()
    assert maker["proven"]


def test_a_finger_chooses_where_to_play_from_and_comes_back():
    maker = Maker(touch=True, size=UPRIGHT)
    maker.push("try")
    maker.drag((9, 15))
    assert (maker["screen"], maker["x"] // 16) == ("play", 9)
    maker.push("edit")
    assert maker["screen"] == "edit"


def test_a_clear_while_invincible_proves_nothing(maker):
    maker.editor.app.configure(invincible=True)
    maker.clear_it()
    assert not maker["proven"]


def test_a_gamepad_can_leave_the_editor(maker):
    maker.tap("PadB")
    for _ in range(8):
        if maker["focus"] != "Quit":
            maker.tap("PadUp" if maker["focus"] in ("", "New level") else "PadRight")
    maker.tap("PadA")
    assert maker["screen"] == "title"


@pytest.mark.parametrize("hands", HANDS)
def test_flailing_never_crashes_and_leaves_a_level_that_undoes(hands):
    chance, maker = random.Random(hands), Maker(**HANDS[hands])
    flail(maker, chance, 250)


def flail(maker, chance, moves):
    keys = [*(f"Key{letter}" for letter in "VBRFEILHOTNPZYCXDA"), "Delete", "Minus", "Equal"]
    keys += ["Escape", "Digit5", "Digit6", "Digit7", "Digit9", "ArrowUp", "Space", "Enter"]
    down = {}
    for _ in range(moves):
        if maker["screen"] not in ("edit", "form", "parts"):
            maker.editor.app.pop()
            continue
        finger, roll = chance.randrange(2) * maker.touch, chance.random()
        at = [chance.randrange(-10, side + 10) for side in maker.surface.size]
        aims = [*maker["buttons"].values(), *filter(None, maker["grips"].values())]
        at = chance.choice([at, at, chance.choice(aims), down.get(finger, at)])
        if roll < 0.7:
            phase = (
                chance.choice(["move", "up", "up", "up", "cancel"]) if finger in down else "down"
            )
            button = 0 if maker.touch else chance.choice([0, 0, 0, 1, 2])
            maker.send(Pointer(phase, *at, finger, button, maker.touch))
            down[finger] = at
            if phase in ("up", "cancel"):
                del down[finger]
        elif roll < 0.99:
            maker.press(key := chance.choice(keys), chance.choice([0, 0, CONTROL, SHIFT]))
            maker.release(key)
        else:
            maker.send(FocusLost())
        maker.step(chance.choice([0, 1, 1]))
    maker.look_away()
    check_stage(maker.level.stage())
    assert sum(iter(maker.level.undo, False))
    assert maker.level.stage() == Maker().level.stage()


def test_the_mute_key_says_what_it_did(maker):
    maker.tap("KeyM")
    assert (maker["muted"], maker.heard("Sound off")) == (True, True)
