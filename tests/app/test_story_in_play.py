"""Voices, cards, hints and the planning tools, as a player meets them."""

import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect

from game.app.story import hints
from game.app.story.voices import FACE
from game.assets.palette import PINE
from game.editor.model import sources
from game.formats import link
from game.formats.fields import TILE, Point
from game.host.events import Pointer
from game.things.logic.spec import Gate, Terminal
from game.things.player.spec import Checkpoint
from game.things.voices.spec import Radio
from game.ui.bindings import with_changes
from tests.support.player import UPRIGHT, Player

STORY = sources.example("story")
MO, GUARDS, SCENE = (thing.lines for thing in STORY.things if isinstance(thing, Radio))


class Visitor(Player):
    """Starts at a column of the example, with the world running."""

    def __init__(self, x, *more, **options):
        stage = replace(STORY, start=Point(x, 13), briefing=(), things=STORY.things + more)
        super().__init__(f"level={link.encode(stage)}", **options)
        self.step(2)
        self.tap("ArrowDown")
        self.play = self.state.__self__.top

    def hear(self, text):
        self.until(lambda: self["said"] == text, 80, 0.1)

    def pause_and(self, *labels):
        self.tap("Escape")
        self.choose(*labels)


def test_a_shared_briefing_is_not_skipped_by_a_stray_step_until_it_has_been_seen():
    player = Player(f"level={link.encode(STORY)}")
    player.step(2)
    player.hold("ArrowRight", 3)
    assert (player["screen"], player.heard("Mo: Dennis from accounts")) == ("briefing", True)
    player.tap("Escape")
    player.hesitate()
    player.tap("Escape")
    player.choose("Briefing")
    player.hesitate()
    player.hold("ArrowRight", 3)
    assert player["screen"] == "play"


def test_a_radio_speaks_over_play_and_not_again_after_going_back():
    player = Visitor(2, Checkpoint(2, 13))
    player.hold("ArrowRight", 25)
    assert (player["said"], player.heard(f"Mo: {MO[0].text}")) == (MO[0].text, True)
    player.hear("")
    player.pause_and("Back to checkpoint")
    assert (player["x"] // TILE, player["deaths"]) == (2, 0)
    player.hold("ArrowRight", 25)
    assert player["said"] == ""


def test_guards_chat_in_turn_and_break_off_when_they_are_gone():
    player = Visitor(20)
    player.hear(GUARDS[0].text)
    player.hear(GUARDS[1].text)
    player = Visitor(20)
    player.hear(GUARDS[0].text)
    for row in 2, 3:
        player.play.world.remove(row)
    player.step(4)
    assert (player["said"], player.heard(GUARDS[1].text)) == ("", False)


def test_an_actor_walks_its_path_and_then_opens_the_door():
    player = Visitor(44)
    world, row = player.play.world, {it.id: n for n, it in enumerate(STORY.things, 1)}
    player.hear(SCENE[0].text)
    assert not world.at.on[row["back"]]
    player.until(lambda: world.at.on[row["back"]], 80, 0.1)
    assert world.centre(row["dennis"])[0] // TILE == 55


@pytest.mark.parametrize("button", ["ArrowUp", "PadUp", "TouchUp"])
def test_intel_opens_on_one_press_where_it_is_picked_up(button):
    player = Visitor(37)
    player.step(10)
    player.hold(button, 2)
    player.step()
    assert (player["screen"], player["message"][:13]) == ("intel", "Fridge notice")


def test_hints_are_offered_when_stuck_get_plainer_and_go_once_solved(monkeypatch):
    monkeypatch.setattr(hints, "PATIENCE", 2)
    player = Visitor(26)
    assert not player.heard("Want a hint?")
    player.until(lambda: player.heard("Mo: Want a hint?"), 30, 0.1)
    player.hold("ArrowUp", 2)
    player.hear("That door is wired to something.")
    player.until(lambda: player.heard("plainer?"), 30, 0.1)
    player.pause_and("Hint")
    player.step(2)
    assert player.heard("Mo: Stand near the terminal and press X.")
    player.tap("KeyX")
    player.step(5)
    player.tap("Escape")
    assert "Hint" not in player["menu"]


@pytest.mark.parametrize("button", ["KeyF", "PadY", "finger"])
def test_waiting_goes_faster_while_a_button_is_held_and_is_no_assist(button):
    player = Visitor(2)
    if button == "finger":
        player.tap("TouchDown")
        player.step(25, 0.1)
        player.send(Pointer("down", 460, 34, touch=True))
    else:
        player.press(button)
    before = player["tick"]
    player.step(10)
    assert (player["tick"] - before >= 28, player["assisted"]) == (True, False)
    player.press("ArrowRight")
    before = player["tick"]
    player.step(10)
    assert player["tick"] - before <= 11


def test_a_key_that_the_player_has_bound_is_not_taken_by_a_newer_action():
    assert with_changes({"hack": ("KeyF",)})["hurry"] == ("PadY",)


def test_the_map_pans_and_shows_only_what_has_been_explored():
    player = Visitor(2)
    player.pause_and("Map")
    plan, x = player.state.__self__.top._plan, player["map"][0]
    assert [*plan.wires(plan._rows.tolist())] == [(5, 6)]  # the terminal's, and not the actor's
    player.hold("ArrowRight", 5)
    assert player["map"][0] > x
    x = player["map"][0]
    for phase, at in ("down", 200), ("move", 210), ("up", 210):
        player.send(Pointer(phase, at, 150, touch=True))
        player.step()
    assert player["map"][0] == x - 20
    player.tap("PadB")
    assert player["screen"] == "paused"


def test_words_move_out_of_the_heros_way():
    player = Visitor(44)
    scene = player.play.scene
    player.hear(SCENE[0].text)
    covered = 0
    player.press("ArrowRight")
    for frame in range(60):
        if frame % 30 == 0:
            player.press("Space")
        elif frame % 30 == 20:
            player.release("Space")
        player.step()
        labels = [label for label in scene.frame.labels if label != Rect()]
        assert labels
        covered += scene.frame.box(scene.frame.player).collidelist(labels) >= 0
    assert covered <= 4


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_reduced_motion_stills_the_portrait_and_the_banner(reduced_motion):
    player = Visitor(2, reduced_motion=reduced_motion)
    player.hold("ArrowRight", 25)
    player.play.banner.show("A room", "")
    faces, banners = set(), set()
    for _ in range(24):
        player.step()
        face = FACE.move_to(topleft=player.play.scene.frame.labels[-1].move(3, 3).topleft)
        faces.add(pygame.image.tobytes(player.surface.subsurface(face), "RGB"))
        banners.add(player.play.banner.box.left)
    assert player["said"] == MO[0].text
    assert (len(faces) == 1, len(banners) == 1) == (reduced_motion, reduced_motion)


def test_the_console_line_keeps_clear_of_the_banner():
    player = Visitor(1, Terminal(2, 13), size=UPRIGHT)
    player.play.banner.show("The name of a room", "And a word about it")
    player.step(20)
    player.tap("KeyX")
    player.step(4)
    banner = player.play.banner.box
    column = [player.surface.get_at((UPRIGHT[0] // 2, y))[:3] for y in range(80)]
    assert column.index(PINE) > banner.bottom > 0


def test_chatter_waits_for_its_guards_to_come_into_view():
    player = Visitor(8, replace(STORY.things[3], radius=16, lines=SCENE), size=UPRIGHT)
    player.hear(MO[0].text)
    player.hear("")
    assert not player.heard("Guard: ")
    player.press("ArrowRight")
    player.until(lambda: player.heard(f"Guard: {SCENE[0].text}"), 30, 0.1)


def test_a_radio_that_is_driven_from_the_start_is_heard():
    player = Visitor(
        2, Gate(1, 5, links=("early",), logic="not"), Radio(2, 5, "early", lines=SCENE)
    )
    player.hear(SCENE[0].text)
