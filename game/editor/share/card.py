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
from game.formats.pack import Pack
from game.formats.run import Run
from game.render import font, sprites
from game.ui import style

CARD = 480, 252  # the shape that chats give a preview
BAND = 50  # pixels, for the words
FARTHEST = 64  # tiles from which a thing reaches into the picture
MOST_THINGS = 400
MOST_SHOWN = 4  # of a pack's levels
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
    surface = style.filled(CARD, ink.NIGHT)
    view, picture = scene(stage, (surface.width, surface.height - BAND))
    surface.blit(view)
    room = Rect(surface.width - 118, view.height + 7, 110, BAND - 14)
    plan = Rect(0, 0, 100 * stage.width, 100 * stage.height).fit(room)
    plan = Rect(0, 0, max(plan.width, 8), max(plan.height, 8)).move_to(midright=room.midright)
    style.plate(surface, plan.inflate(4, 4), ink.INK, ink.PETROL, 1)
    surface.blit(picture.minimap(plan.size), plan)
    time = "✓ " * checked + f"{as_time(run.ticks)} to beat" if run else ""
    _label(surface, plan.left - 20, stage.title, stage.author, time, GOALS.get(stage.goal, ""))
    return surface


def pack_card(pack: Pack) -> Surface:
    """Its first levels, side by side."""
    surface, shown = style.filled(CARD, ink.NIGHT), pack.levels[:MOST_SHOWN]
    across = surface.width // len(shown)
    for place, level in enumerate(shown):
        view, _ = scene(level.stage, (across - 2 * (place + 1 < len(shown)), surface.height - BAND))
        surface.blit(view, (place * across, 0))
    time = f"{as_time(pack.ticks)} to beat" * bool(pack.ticks)
    count = f"{len(pack.levels)} level{'s' * (len(pack.levels) > 1)}"
    _label(surface, surface.width - 20, pack.title, pack.author, time, count)
    return surface


def _label(surface: Surface, across: int, title: str, author: str, time: str, more: str) -> None:
    """The words in the band, and the game's badge."""
    top = surface.height - BAND
    surface.fill(ink.TEAL, (0, top, surface.width, 1))
    scale = 2 if 2 * font.width(title) <= across else 1
    font.draw(surface, font.fit(title, across), (10, top + 17), anchor="midleft", scale=scale)
    x, y, by = 10, surface.height - 18, f"by {author}" * bool(author)
    for text, colour in (by, ink.SILVER), (time, ink.LIME), (more, ink.AMBER):
        if text:
            x = font.draw(surface, font.fit(text, 130), (x, y), colour).right + 10
    badge = Rect(6, 6, 84, 22)
    style.plate(surface, badge, ink.INK, ink.TEAL, 3)
    surface.blit(sprites.find("icon").frame(), (9, 9))
    font.draw(surface, "NULL ROUTE", (28, badge.centery), ink.LIME, anchor="midleft")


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
