"""Makes the file of glyphs that `game/render/glyphs.py` reads, from fonts on npm."""

import shutil
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np
import pygame
from PIL import Image, ImageDraw, ImageFont

from game.render import glyphs
from game.render.font import BASELINE, HEIGHT
from game.render.glyphs import FIRST_COLOUR, PAGE, STEPS
from game.site.cache import cached
from game.site.node import HERE, install_packages
from game.site.steps import announce

PINS = [HERE / "fonts/package.json", HERE / "fonts/package-lock.json"]
_FONT = "@fontsource/fusion-pixel-{}px-proportional-sc"
_ALL, _IDEOGRAPHS = range(0xA0, 0xFFF0), range(0x4E00, 0xA000)
_FIRST_EMOJI = 0x2300  # before it are signs such as ™, which belong with the letters
_OVERSAMPLING = 8

Glyphs = Iterator[tuple[str, bytes]]


def glyph_files() -> Path:
    """A folder with glyphs.bin and the fonts' licence."""

    def fill(folder: Path) -> None:
        announce("Downloading the fonts for other scripts...")
        for file in PINS:
            shutil.copy(file, folder)
        install_packages(folder)
        packages = folder / "node_modules"
        small, large = (packages / _FONT.format(size) for size in (10, 12))
        # The later wins. The larger font, which fills the line, has the rarer ideographs.
        found = dict(_letters(large, 12, _IDEOGRAPHS))
        found.update(_letters(small, 10, _ALL))
        found.update(_emoji(packages / "@twemoji/svg"))
        (folder / "glyphs.bin").write_bytes(_packed(found))
        shutil.copy(small / "LICENSE", folder)
        shutil.rmtree(packages)

    return cached("glyphs", [*PINS, Path(__file__), Path(glyphs.__file__)], fill)


def _packed(found: dict[str, bytes]) -> bytes:
    pages: defaultdict[int, dict[str, bytes]] = defaultdict(dict)
    for character in sorted(found):
        pages[ord(character) // PAGE][character] = found[character]
    encode = msgspec.msgpack.encode
    return encode({number: zlib.compress(encode(page), 9) for number, page in pages.items()})


def _letters(package: Path, size: int, codes: range) -> Glyphs:
    file = next(package.glob("files/*.woff"))
    font = ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)

    def drawn(character: str) -> bytes:
        # Its last column is the gap between letters, which the game adds itself.
        picture = Image.new("L", (max(round(font.getlength(character)) - 1, 1), HEIGHT), ord("."))
        pen = ImageDraw.Draw(picture)
        pen.fontmode = "1"
        pen.text((0, BASELINE + (size > HEIGHT)), character, ord("x"), font, anchor="ls")
        return picture.tobytes()

    missing = drawn("\uffff")
    for character in filter(str.isprintable, map(chr, codes)):
        if (pixels := drawn(character)) != missing:
            yield character, pixels


def _emoji(package: Path) -> Glyphs:
    """Those of one character, with each pixel's colour from a cube of `STEPS` a side."""
    for file in package.glob("*.svg"):
        if "-" not in file.stem and int(file.stem, 16) >= _FIRST_EMOJI:
            large = pygame.image.load_sized_svg(file, (HEIGHT * _OVERSAMPLING,) * 2)
            picture = Image.frombytes("RGBA", large.size, pygame.image.tobytes(large, "RGBA"))
            pixels = np.array(picture.resize((HEIGHT, HEIGHT), Image.Resampling.BOX))
            steps = np.rint(pixels[..., :3] / 255 * (STEPS - 1))
            colours = FIRST_COLOUR + steps @ (STEPS * STEPS, STEPS, 1)
            shown = np.where(pixels[..., 3] > 110, colours, ord("."))
            yield chr(int(file.stem, 16)), shown.astype(np.uint8).tobytes()
