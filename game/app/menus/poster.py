"""The title's scene, which is also the picture shown while the game loads."""

import pygame
from pygame import Rect, Surface

from game import paths
from game.app.story.cutscene import Cutscene, terrain_of_set
from game.app.story.logo import logo
from game.assets import palette as ink
from game.formats.campaign import read_campaign
from game.formats.fields import TILE, Region
from game.formats.story import SET_HEIGHT, SET_WIDTH, Actor, Campaign, Cue, StoryShot
from game.host.protocol import WIDE
from game.render import font
from game.render.textart import blank, quick
from game.ui import style

COLUMN = 128  # the middle of the logo and the menu, on a wide screen
STILL = "rooftop.rgb"  # among the assets of a built site

ROOFTOP = StoryShot(
    pan=-16500,
    regions=(
        Region("ground", 19, 14, 30, 17),
        Region("backdrop", 26, 10, 30, 14),
        Region("ground", 25, 9, 30, 10),
    ),
    actors=(
        Actor((Cue(22.5, 14, sprite="terminal.hacked"),)),
        Actor((Cue(20.5, 14, sprite="hero.hack"),)),
        Actor((Cue(27.5, 9, sprite="decals/water_tower"),)),
        Actor((Cue(24.5, 14, sprite="decals/cat"),)),
    ),
)


def paint_still() -> bytes:
    """The rooftop's terrain, which the build paints so that the first frame need not."""
    return pygame.image.tobytes(terrain_of_set(ROOFTOP).picture(), "RGB")


def read_still() -> Surface | None:
    try:
        pixels = paths.read_bytes(paths.ASSETS, STILL)
    except FileNotFoundError:
        return None
    still = blank(SET_WIDTH * TILE, SET_HEIGHT * TILE)
    still.blit(pygame.image.frombuffer(pixels, still.size, "RGB"))
    return quick(still)


def draw_name(surface: Surface, campaign: Campaign, top: int) -> Rect:
    """The logo and the tagline. Returns where they went."""
    picture = logo(campaign.title)
    middle = surface.width // 2 if style.upright(surface) else max(COLUMN, picture.width // 2)
    box = picture.get_rect(midtop=(middle, top))
    surface.blit(picture, box)
    tagline = font.fit(campaign.tagline.upper(), 240)
    at = middle, box.bottom - 1
    return box.union(font.draw(surface, tagline, at, ink.CYAN, anchor="midtop", outline=True))


def title_picture(levels: str) -> Surface:
    surface = Surface(WIDE)
    Cutscene(ROOFTOP).draw(surface, 0)
    draw_name(surface, read_campaign(levels), 14)
    return surface
