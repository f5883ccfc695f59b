"""The browser's SDL is patched for speed, and must still draw what a stock one does."""

from tests.support.browser import open_game, run_python

# Runs of every length from 1 to 40 pixels, at each depth, whole and cut off at either side.
BLITS = """
import zlib, pygame
digests = []
for depth in (8, 24, 32):
    stairs = pygame.Surface((48, 40), 0, depth)
    for y in range(40):
        for x in range(y + 1):
            stairs.set_at((x + y % 5, y), (40 + 5 * x, 250 - 6 * y, 77 * x % 256))
    stairs.set_colorkey((0, 0, 0), pygame.RLEACCEL)
    surface = pygame.Surface((131, 40), 0, depth)
    surface.fill((200, 100, 50))
    surface.fblits((stairs, (x, 0)) for x in (-7, 50, 110))
    swapped = pygame.Surface((125, 30), pygame.SRCALPHA, 32, (0xFF, 0xFF00, 0xFF0000, 0xFF000000))
    swapped.blit(surface, (3, 1), (2, 4, 119, 27))
    for result in surface, swapped:
        digests.append(zlib.crc32(pygame.image.tobytes(result, "RGB")))
digests.append(zlib.crc32(pygame.image.tobytes(swapped, "RGBA")))
digests
"""
# SDL lists the pictures that have been blitted to a surface. Either may be freed first.
FREEING = """
import pygame
def picture(shade):
    surface = pygame.Surface((2, 2))
    surface.fill((shade, 0, 0))
    return shade, surface
pictures, screens, wrong = [*map(picture, range(41))], [], 0
for turn in range(3000):
    pictures[turn * 7 % 41] = picture(turn % 256)
    if turn % 50 == 0:
        screens = [pygame.Surface((2, 2), 0, 32 if turn % 100 else 24), *screens[:2]]
    for shade, surface in pictures[turn % 11 :: 11]:
        (screen := screens[(turn // 13 + shade) % len(screens)]).blit(surface)
        wrong += screen.get_at((1, 1)).r != shade
wrong
"""
PAINT = """
from game.app.app import App
App.draw = lambda app, frame: frame.surface.fill((250, 130, 10))
"""
CORNER = """() => {
    const { width, height } = canvas;
    const pixel = canvas.getContext("2d").getImageData(width - 1, height - 1, 1, 1).data;
    return pixel.join() === "250,130,10,255";
}"""
# Every width up to 11, so that some columns fall to the patched loop and some to SDL's.
BLENDS = """
import pygame
colours = [(0, 0, 0), (255, 0, 130), (3, 250, 77), (200, 100, 50)]
misses = 0
for width in range(1, 12):
    shades = bytes((n * n // 3 + n // 7) % 4 * (n % 13 > 4) for n in range(width * 5))
    picture = pygame.image.frombytes(shades, (width, 5), "P")
    picture.set_palette(colours)
    picture.set_colorkey(0)
    picture.set_alpha(76)
    surface = pygame.Surface((13, 5))
    surface.fill(under := (20 * width, 255 - 23 * width, 77))
    surface.blit(picture, (1, 0))
    for n, shade in enumerate(shades):
        mixed = (d + int((s - d) * 76 / 255) for s, d in zip(colours[shade], under))
        misses += surface.get_at((1 + n % width, n // width))[:3] != ((*mixed,) if shade else under)
misses
"""


def test_blits_match_native_ones_and_reach_the_canvas_in_their_colours(page, site_url):
    open_game(page, site_url)
    native = {}
    exec(BLITS, native)
    assert run_python(page, BLITS) == native["digests"]
    assert run_python(page, BLENDS) == 0
    assert run_python(page, FREEING) == 0
    run_python(page, PAINT)
    page.wait_for_function(CORNER)
