"""Pictures of a level for other people: its card, its thumbnail and its QR code."""

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from game.assets import palette as ink
from game.editor.canvas.level_view import LevelView
from game.editor.canvas.viewport import Viewport
from game.editor.model.level import Level
from game.formats.fields import TILE, as_time
from game.formats.model import Stage
from game.formats.run import Run
from game.render import font, sprites
from game.ui import style

CARD = 480, 252  # the shape that chats give a preview
BAND = 50  # pixels, for the words
FARTHEST = 64  # tiles from which a thing reaches into the picture
MOST_THINGS = 400
QUIET_ZONE = 4  # modules of white that a QR code needs around it
QR_MASK = 2  # any will scan; trying all eight takes seconds in a browser
GOALS = {"trinkets": "Take every trinket", "unseen": "Never be seen", "time": "Beat the clock"}


def scene(stage: Stage, size: tuple[int, int]) -> tuple[Surface, LevelView]:
    """The level as it looks from its start."""
    start, view, surface = stage.start, Viewport(), Surface(size)
    shown = Rect((0, 0), size).move_to(left=(start.x - 3) * TILE, bottom=(start.y + 3) * TILE)
    shown.clamp_ip(0, 0, stage.width * TILE, stage.height * TILE)
    near = shown.inflate(2 * FARTHEST * TILE, 2 * FARTHEST * TILE)
    things = [one for one in stage.things if near.collidepoint(one.x * TILE, one.y * TILE)]
    if len(things) > MOST_THINGS:
        things.sort(key=lambda one: abs(one.x - start.x) + abs(one.y - start.y))
    picture = LevelView(Level(replace(stage, things=tuple(things[:MOST_THINGS]))))
    view.screen = view.clear = surface.get_rect()
    view.look_at((shown.centerx / TILE, shown.centery / TILE))
    picture.draw(surface, view, 0, secrets=False)
    return surface, picture


def thumbnail(stage: Stage, size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(scene(stage, (3 * size[0], 3 * size[1]))[0], size)


def card(stage: Stage, run: Run | None, *, checked: bool) -> Surface:
    surface, (width, height) = style.filled(CARD, ink.NIGHT), CARD
    view, picture = scene(stage, (width, height - BAND))
    surface.blit(view)
    surface.fill(ink.TEAL, (0, view.height, width, 1))
    room = Rect(width - 118, view.height + 7, 110, BAND - 14)
    plan = Rect(0, 0, 100 * stage.width, 100 * stage.height).fit(room)
    plan = Rect(0, 0, max(plan.width, 8), max(plan.height, 8)).move_to(midright=room.midright)
    style.plate(surface, plan.inflate(4, 4), ink.INK, ink.PETROL, 1)
    surface.blit(picture.minimap(plan.size), plan)
    across = plan.left - 20
    scale = 2 if 2 * font.width(stage.title) <= across else 1
    at = 10, view.height + 17
    font.draw(surface, font.fit(stage.title, across), at, anchor="midleft", scale=scale)
    x = 10
    for text, colour in (
        (f"by {stage.author}" * bool(stage.author), ink.SILVER),
        ("✓ " * checked + f"{as_time(run.ticks)} to beat" if run else "", ink.LIME),
        (GOALS.get(stage.goal, ""), ink.AMBER),
    ):
        if text:
            x = font.draw(surface, font.fit(text, 130), (x, height - 18), colour).right + 10
    badge = Rect(6, 6, 84, 22)
    style.plate(surface, badge, ink.INK, ink.TEAL, 3)
    surface.blit(sprites.find("icon").frame(), (9, 9))
    font.draw(surface, "NULL ROUTE", (28, badge.centery), ink.LIME, anchor="midleft")
    return surface


def qr_code(text: str) -> Surface | None:
    """A pixel to a module. None if the text is more than a QR code holds."""
    import segno

    try:
        rows = segno.make_qr(text, error="l", mask=QR_MASK).matrix
    except segno.DataOverflowError:
        return None
    modules = pygame.image.frombytes(b"".join(rows), (len(rows), len(rows)), "P")
    modules.set_palette([(255, 255, 255), (0, 0, 0)])
    code = style.filled((len(rows) + 2 * QUIET_ZONE,) * 2, (255, 255, 255))
    code.blit(modules, (QUIET_ZONE, QUIET_ZONE))
    return code
