from itertools import islice, pairwise
from typing import get_args

import numpy as np
import pygame
import pytest
from hypothesis import given

from game.assets.palette import AMBER, CYAN, GREEN, LIME, RED, TAN
from game.engine.attempt import Attempt
from game.engine.build import load
from game.engine.events import Event, Happened, happenings
from game.engine.hacking import Refusal, targets
from game.engine.snapshot import state_hash
from game.engine.tick import tick
from game.formats.campaign import load_solution, load_stage
from game.formats.fields import MAX_THINGS, KeyColour, Offset, Point, Region
from game.formats.run import DOWN, RIGHT, Input
from game.render import hud, sprites
from game.render.bubbles import with_controls
from game.render.figures import Figures
from game.render.frame import still_frame
from game.render.hud import Hud
from game.render.inspector import Inspector, state_text
from game.render.reactions import reaction
from game.render.scene import Aim, Effects, Scene
from game.things.beams.spec import Lamp
from game.things.bosses.spec import Boss
from game.things.bosses.state import BossEvent
from game.things.carriers.spec import Crate, Elevator, Motion
from game.things.doors.rules import DoorEvent
from game.things.doors.spec import Door
from game.things.enemies.spec import Camera, Crawler, Drone, Enemy, Guard, Turret
from game.things.jacks.rules import JackEvent
from game.things.jacks.spec import Jack
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Trinket
from tests.support.gallery import Film, gallery
from tests.support.strategies import inputs, seeded, stages

FLOOR = (Region("ground", 0, 15, 30, 17),)
BLANK = pygame.Surface((8, 8))


def room(*things, **fields):
    return Film(gallery(things=things, regions=FLOOR, **fields))


def pixels(surface):
    return pygame.surfarray.array3d(surface)


def count(surface, colour):
    return int((pixels(surface) == colour).all(axis=2).sum())


def alone(film, row):
    """A row's picture, on black."""
    surface = pygame.Surface(film.surface.get_size())
    only = np.arange(len(film.world.things)) == row
    Figures(film.world).arrange(film.scene.frame).draw_things(surface, only)
    return surface


def test_drawing_never_changes_the_world():
    film, inspector, attempt = Film(gallery(start=Point(17, 14))), Inspector(), Attempt(gallery())
    for _ in range(8):
        film.play(9)
        before = state_hash(film.world)
        film.draw(aim=Aim(2), ghosts=[attempt.track])
        inspector.draw(film.scene.frame, attempt.track)
        Hud().draw(film.surface, film.world, 0)
        assert state_hash(film.world) == before


@seeded(12)
@given(stages(24, 14), inputs())
def test_any_stage_can_be_drawn_through_any_play(stage, held):
    attempt, surface, inspector = Attempt(stage), pygame.Surface((270, 200)), Inspector()
    scene = Scene(stage, attempt.world)
    for buttons in [Input(), *held[::8][:10]]:
        for _ in range(4):
            scene.observe(attempt.world, attempt.step(buttons, timings=inspector.timings))
        found = targets(attempt.world, attempt.world.hero)
        scene.draw(surface, attempt.world, 0.5, aim=Aim(found[-1].row) if found else None)
        inspector.draw(scene.frame, attempt.track)
        Hud().draw(surface, attempt.world, 5, 1)
    assert scene.frame.tick == attempt.world.status.tick


def test_frames_between_two_ticks_show_the_hero_between_his_two_places():
    film = room()
    film.play(19, RIGHT)
    before = film.world.box(film.world.hero)[0]
    film.play(1, RIGHT)
    places = []
    for blend in (0, 0.5, 1):
        film.draw(blend)
        places.append(film.scene.frame.box(film.world.hero).left)
    assert places[0] == before < places[2] == film.world.box(film.world.hero)[0]
    assert places == sorted(places)


def test_ducking_leaves_his_feet_on_the_floor_between_ticks():
    film = room()
    film.play(3)
    feet = film.scene.frame.box(film.world.hero).bottom
    film.play(1, DOWN, blend=0.3)
    assert film.scene.frame.box(film.world.hero).bottom == feet


def test_a_rider_does_not_shiver_on_a_moving_elevator():
    lift = Elevator(2, 10, normal=Motion("oscillate", (Offset(dx=9, dy=-3),), 37))
    film, gaps = room(lift, start=Point(3, 9)), []
    film.play(60)
    for _ in range(60):
        film.play(blend=0.4)
        hero, deck = film.scene.frame.box(film.world.hero), film.scene.frame.box(1)
        gaps.append((hero.left - deck.left, hero.bottom - deck.top))
    assert film.world.at.carry_x[1] > 0
    assert len(set(gaps)) == 1


@pytest.mark.parametrize("kind", [Terminal, Drone, Crawler, Turret, Camera, Lamp, Door, Crate])
def test_a_hacked_target_goes_from_red_to_green_or_cyan_and_changes_shape(kind):
    film = room(kind(10, 14, hackable=True, **({"sight": 1} if issubclass(kind, Enemy) else {})))
    film.play(2)
    before = alone(film, 1)
    film.play(12, target=1)
    after = alone(film, 1)
    assert count(before, RED) > 0 == count(after, RED)
    own = CYAN if issubclass(kind, Enemy) else LIME
    assert count(after, own) > count(before, own)
    lights = [(pixels(s) == c).all(axis=2).nonzero() for s, c in ((before, RED), (after, own))]
    shapes = [{*zip(xs - xs.min(), ys - ys.min(), strict=True)} for xs, ys in lights]
    assert shapes[0] != shapes[1]


def test_each_key_has_a_shape_of_its_own():
    marks = [sprites.mark(f"{colour}_key").frame() for colour in get_args(KeyColour)]
    assert len({pygame.surfarray.array_colorkey(mark.copy()).tobytes() for mark in marks}) == 3


@pytest.mark.parametrize("what", happenings())
def test_every_event_can_be_seen(what):
    films = [room(Drone(9, 12, inert=True), Jack(1, 14), goal="unseen") for _ in range(2)]
    value = {Happened.REFUSED: Refusal.POWER, JackEvent.PLUGGED: 2}.get(what, 0)
    films[1].scene.effects = Effects(shake=False, flashes=False)
    films[1].scene.observe(films[1].world, [Event(what, 1, 150, 200, value)])
    quiet, eventful = (pixels(film.draw()) for film in films)
    assert (quiet != eventful).any()


def test_a_door_that_opens_out_of_view_is_announced_at_the_edge():
    stage = gallery(things=(Door(40, 14),), regions=FLOOR, width=60, exit=Point(58, 14))
    film = Film(stage)
    edge = film.surface.subsurface(440, 200, 40, 50)
    assert count(edge, LIME) == 0
    film.scene.observe(film.world, [Event(DoorEvent.DOOR_OPEN, 1, *film.world.centre(1))])
    film.draw()
    assert count(edge, LIME) > 20


def test_shake_hit_stop_and_flashes_can_be_switched_off():
    corners = {}
    for on in (True, False):
        film = room(Boss(20, 5, inert=True))
        film.scene.effects, view = Effects(shake=on, flashes=on), film.scene.frame.view
        film.scene.observe(film.world, [Event(BossEvent.BOSS_HURT, 1, 320, 80, 1)])
        corners[on] = pixels(film.draw())[:40, :40].mean()
        assert film.scene.frozen == on
        assert (film.scene.frame.view != view) == on
    assert corners[True] > corners[False] + 15


def test_hit_stop_ends_by_itself():
    film = room()
    film.scene.observe(film.world, [Event(Happened.DEATH, film.world.hero, 50, 230)])
    frozen = [film.draw() and film.scene.frozen for _ in range(12)]
    assert frozen[0]
    assert not frozen[-1]


def test_hack_mode_brackets_targets_in_red_and_says_why_one_is_refused():
    film = room(Terminal(8, 14, needs_key="cyan"))
    film.scene.hints = False
    red = count(film.play(8), RED)
    film.play(8, aim=Aim(1))
    assert count(film.surface, RED) > red + 60
    assert count(film.surface, AMBER) > 100
    refused = reaction(film.world, Event(Happened.REFUSED, 1, 0, 0, Refusal.KEY))
    assert refused.effects[-1].text == "NEEDS THE CYAN KEY"


def test_a_countdown_shows_and_runs_down():
    film = room(Terminal(8, 14, reset=600))
    film.play(target=1)
    dial, left = film.surface.subsurface(124, 186, 24, 28), []
    for _ in range(3):
        for _ in range(110):
            film.scene.observe(film.world, tick(film.world, Input()))
        film.draw(seconds=0.1)
        film.play(10, seconds=0.1)
        left.append(count(dial, LIME))
    assert all(before > after > 0 for before, after in pairwise(left))


def test_a_sign_names_the_controls_and_leaves_other_braces_alone():
    text = with_controls("{jump} {0} {jump.__class__} {nope} {", {"jump": "A"})
    assert text.replace("\N{ZERO WIDTH SPACE}", "") == "A {0} {jump.__class__} {nope} {"


def test_a_pile_of_things_is_drawn_once_for_each_place():
    pile = tuple(Trinket(5 + n % 20, 3 + n // 20 % 5) for n in range(MAX_THINGS - 1))
    film = room(*pile, Guard(10, 5))
    arranged = Figures(film.world).arrange(film.scene.frame)
    assert len(set(arranged.rows.tolist())) == 100 + 2  # with the guard and the exit


def test_the_inspector_shows_a_searching_guard_its_path_and_the_time_per_system():
    things = Camera(6, 11, sweep=0), Guard(20, 14, patrol=(), facing="right")
    attempt, inspector = Attempt(gallery(things=things, regions=FLOOR)), Inspector()
    for _ in range(60):
        attempt.step(Input(), timings=inspector.timings)
    surface = pygame.Surface((480, 270))
    frame = still_frame(surface, attempt.world, 0, 0)
    inspector.draw(frame, attempt.track)
    assert state_text(frame, 2).startswith("searching")
    assert count(surface.subsurface(0, 225, 480, 15), AMBER) > 150
    assert "think" in inspector.timings


@pytest.mark.parametrize("level", ["1-1", "2-1", "3-3", "4-4"])
def test_every_pixel_is_drawn_afresh_though_hidden_sky_is_left_out(level):
    stage = load_stage(level)
    attempt = Attempt(stage)
    scenes = {colour: Scene(stage, attempt.world) for colour in (RED, GREEN)}
    for count, held in enumerate(islice(load_solution(level).inputs(), 1201)):
        attempt.step(held)
        if count % 200 == 0:
            pictures = set()
            for colour, scene in scenes.items():
                surface = pygame.Surface((480, 270))
                surface.fill(colour)
                scene.camera.cut()
                scene.draw(surface, attempt.world)
                pictures.add(pygame.image.tobytes(surface, "RGB"))
            assert len(pictures) == 1, count


def test_the_hud_says_seen_only_when_the_tally_will(monkeypatch):
    written = []
    monkeypatch.setattr(hud, "chip", lambda _, text, __: written.append(text) or BLANK)
    attempt = Attempt(load_stage("4-5"))
    for held in load_solution("4-5").inputs():
        attempt.step(held)
        if attempt.world.status.tick % 60 == 0:
            Hud().draw(BLANK, attempt.world)
    assert not attempt.world.status.seen
    assert "UNDER ATTACK" in written
    assert "SEEN" not in written


def test_every_player_is_drawn_in_colours_of_their_own():
    stage = gallery(
        things=(), regions=(Region("ground", 0, 15, 90, 17),), width=90, exit=Point(88, 14)
    )
    world, surface = load(stage), pygame.Surface((480, 270))
    first = Scene(stage, world)
    for _ in range(60):
        tick(world, Input(), Input(RIGHT))
    first.draw(surface, world)
    boxes = [first.frame.box(player) for player in world.players]
    assert not boxes[0].colliderect(boxes[1])
    assert [count(surface.subsurface(box), GREEN) > 10 for box in boxes] == [True, False]
    assert count(surface.subsurface(boxes[1]), TAN) > 10
