"""The pictures of docs/tutorial.md, taken while scripted hands follow it step by step."""

from collections.abc import Iterator

from editor_pictures import settled
from pygame import Surface

from game.formats.fields import TILE
from game.host.events import Pointer
from tests.support.maker import Maker


def tutorial_pictures() -> Iterator[tuple[str, Surface]]:
    maker = Maker()
    yield "tutorial-starter", settled(maker)
    maker.clear_it()

    maker.editor.bench.view.look_at((34, 13))
    maker.push("Platform")
    maker.drag((28, 14), (36, 14))
    maker.push("parts", "Enemies", "Guard")
    maker.drag((35, 16))
    yield "tutorial-guard", settled(maker)

    maker.push("parts", "Goals", "Loot")
    maker.drag((33, 13))
    maker.push("parts", "Devices", "Laser")
    maker.drag((41, 16))
    maker.push("settings")
    maker.push("Starts on", "close")
    maker.drag((33, 13))
    plug, laser = maker["grips"]["plug"], maker.point(41, 16)
    maker.send(Pointer("down", *plug), Pointer("move", *laser))
    yield "tutorial-wire", settled(maker)
    maker.send(Pointer("up", *laser))

    maker.push("parts", "Devices", "Anchor")
    maker.drag((41, 10))
    maker.push("level", "Title")
    maker.answer("set", value="Noodle Run")
    maker.push("Author")
    maker.answer("set", value="Nib")
    maker.push("close", "play")

    maker.tap("KeyX")
    maker.press("ArrowRight")
    run_to(maker, 25.6)
    maker.hold("Space", 30)
    maker.press("ArrowDown")
    run_to(maker, 35)
    maker.release("ArrowDown")
    maker.hold("KeyX", 25)
    maker.step(16)
    yield "tutorial-escape", maker.surface
    maker.run_to_the_exit()
    assert maker.checked()
    maker.push("share")
    friend = Maker(maker.item("Link").text.partition("#")[2])
    friend.until(lambda: friend["verified"])
    yield "tutorial-shared", settled(friend)


def run_to(maker: Maker, column: float) -> None:
    maker.until(lambda: maker["x"] >= column * TILE)
