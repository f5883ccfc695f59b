"""What a busy frame puts off is done soon after, and the picture is then as if it had not been."""

import pygame
import pytest

from game.engine.build import load
from game.engine.tick import tick
from game.formats.fields import Region
from game.formats.run import Input
from game.render.chores import ROOM, Chores
from game.render.scene import Scene
from game.things.beams.spec import Lamp, Laser
from game.things.doors.spec import Door
from game.things.enemies.spec import Camera
from game.things.logic.spec import Terminal
from tests.render.test_scene import FLOOR
from tests.support.gallery import gallery


def answers(chores, load, length=1, **chore):
    for _ in range(6):
        chores.begin_frame(load, length)
        yield chores.due("sweep", **chore)


@pytest.mark.parametrize(
    ("load", "length", "done"), [(0, 1, "######"), (ROOM, 1, "..#..#"), (ROOM, 2, ".#.#.#")]
)
def test_a_chore_waits_only_in_busy_frames_and_only_for_so_long(load, length, done):
    found = answers(Chores(), load, length, cost=1, patience=2)
    assert "".join(".#"[answer] for answer in found) == done


def test_chores_share_the_room_of_one_frame():
    chores = Chores()
    chores.begin_frame(ROOM - 3, 1)
    assert [chores.due(name, cost) for name, cost in (("a", 2), ("b", 2), ("c", 1))] == [1, 0, 1]


def pictures_after_a_hack(ticks):
    things = (
        Terminal(5, 14, links=("lamp", "door", "laser")),
        Lamp(12, 10, id="lamp", radius=5),
        Door(16, 14, id="door", height=3),
        Laser(22, 14, "laser"),
        Camera(19, 11, facing="left"),
    )
    stage = gallery(things=things, regions=(Region("backdrop", 0, 0, 30, 17), *FLOOR))
    world, surface = load(stage), pygame.Surface((480, 270))
    scene = Scene(stage, world)
    for held in (Input(), Input(), Input(target=1), *[Input()] * ticks):
        scene.observe(world, tick(world, held))
        scene.draw(surface, world)
        yield pygame.image.tobytes(surface, "RGB")


def test_the_picture_catches_up_with_one_that_never_waited(monkeypatch):
    patient = [*pictures_after_a_hack(40)]
    monkeypatch.setattr(Chores, "due", lambda *_, **__: True)
    eager = [*pictures_after_a_hack(40)]
    assert patient[2] != eager[2]
    assert patient[-1] == eager[-1]
