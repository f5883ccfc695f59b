"""The pictures of docs/making-levels.md, taken while a level is made by scripted hands."""

from collections.abc import Iterator

from pygame import Surface

from game.assets.palette import INK
from game.editor.share.card import card
from game.host.events import Pointer
from tests.support.maker import UPRIGHT, Maker


def editor_pictures() -> Iterator[tuple[str, Surface]]:
    maker = Maker()
    maker.push("rectangle")
    maker.drag((9, 10), (12, 11))
    maker.push("Ramp")
    maker.drag((7, 11), (8, 10))
    maker.push("Ladder")
    maker.drag((13, 10), (13, 16))
    maker.push("Platform")
    maker.drag((2, 12), (4, 12))
    maker.push("Ground")
    maker.send(Pointer("move", *maker["buttons"]["rectangle"]))
    yield "editor-draw", settled(maker)

    maker.push("Terminal")
    maker.drag((11, 9))
    maker.push("Laser")
    maker.drag((19, 16))
    maker.drag((11, 9))
    plug, laser = maker["grips"]["plug"], maker.point(19, 16)
    maker.send(Pointer("down", *plug), Pointer("move", *laser))
    yield "editor-wire", settled(maker)

    maker.send(Pointer("up", *laser))
    maker.push("parts", "Enemies", "Camera")
    maker.drag((24, 10))
    maker.trace(maker["grips"]["aim"], maker.point(20, 15))
    maker.push("settings")
    yield "editor-settings", settled(maker)

    maker.push("close", "level", "Title")
    maker.answer("set", value="Noodle Run")
    maker.push("Author")
    maker.answer("set", value="Nib")
    maker.push("close", "play")
    maker.press("ArrowRight")
    for frames in (25, 40):
        maker.step(8)
        maker.hold("Space", frames)
    maker.step(20)
    maker.release("ArrowRight")
    maker.push("edit", "Trinket")
    maker.send(Pointer("move", *maker.point(4, 13)))
    yield "editor-trail", settled(maker)
    yield "editor-card", card(maker.level.stage(), None, checked=False)

    maker.look_away()
    phone, pair = Maker(touch=True, size=UPRIGHT, shelf=maker.shelf), Surface((550, 480))
    pair.fill(INK)
    phone.push("Guard")
    phone.drag((10, 16))
    pair.blit(settled(phone))
    phone.push("parts", "Devices")
    pair.blit(settled(phone), (280, 0))
    yield "editor-phone", pair


def settled(maker: Maker) -> Surface:
    """Once the greebles have caught up and the last hint has gone."""
    maker.step(60, 0.1)
    return maker.surface
