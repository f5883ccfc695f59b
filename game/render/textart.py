"""Pixel art and animations, read from text. docs/art.md describes the format.

    @ blink ticks=8 outline
    .gg. .gg.
    g88g gggg

A file is split at its headings when first asked for; an animation is drawn when first shown.
"""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import cycle

import pygame
from pygame import Color, Surface

from game import families, paths
from game.assets.palette import CLEAR, CLEAR_CODE, CODES, INK

Grid = tuple[str, ...]  # a picture: a string per row, a palette code per pixel

DEFAULT_TICKS = 8
ART_FOLDERS = paths.ASSETS, *(f"{paths.PACKAGE}/things/{name}" for name in families.FAMILIES)
_KNOWN_CODES = {*CODES, CLEAR_CODE}
PALETTE = [Color(CODES.get(chr(byte), CLEAR)) for byte in range(128)]  # by the byte of a code
_ALL_INK = [Color(INK)] * len(PALETTE)
_DRAWN = re.compile(f"[^{CLEAR_CODE}]+")


class ArtError(ValueError):
    """Text art that cannot be drawn."""


def blank(width: int, height: int) -> Surface:
    """A see-through surface. A colour key blits several times faster than alpha does."""
    surface = Surface((width, height))
    surface.fill(CLEAR)
    surface.set_colorkey(CLEAR)
    return surface


def picture(grid: Sequence[str], *, outline: bool = False) -> Surface:
    """Draw rows of palette codes. An outline adds a pixel to the left, the right and the top."""
    width, height = len(grid[0]), len(grid)
    indexed = pygame.image.frombytes("".join(grid).encode(), (width, height), "P")
    indexed.set_colorkey(ord(CLEAR_CODE))
    margin = int(outline)
    surface = blank(width + 2 * margin, height + margin)
    if outline:
        indexed.set_palette(_ALL_INK)
        surface.fblits((indexed, at) for at in ((0, 1), (2, 1), (1, 0), (1, 2)))
    indexed.set_palette(PALETTE)
    surface.blit(indexed, (margin, margin))
    return surface


def sections(text: str) -> list[tuple[list[str], list[str]]]:
    """The words of each heading, and the lines under it. An empty line ends a strip of frames."""
    _, *parts = ("\n" + text.removeprefix("\ufeff")).split("\n@ ")
    return [(heading.split(), lines) for heading, *lines in map(str.splitlines, parts)]


def grids(lines: Sequence[str]) -> list[Grid]:
    """Frames, which stand side by side with spaces between them."""
    frames: list[Grid] = []
    drawn = [line.strip() for line in lines if not line.startswith("#")]
    for strip in "\n".join(drawn).split("\n\n"):
        rows = [row.split() for row in strip.strip().splitlines()]
        for row in rows:
            if [*map(len, row)] != [*map(len, rows[0])]:
                raise ArtError(f"the row '{' '.join(row)}' is not as wide as the first")
        frames += zip(*rows, strict=True)
    return frames


def read_asset(path: str) -> str:
    """From `game/assets`, or from any family's folder. Empty if there is no such file."""
    sort, _, name = path.rpartition("/")
    folder = _folders(sort).get(name.removesuffix(".txt"))
    return paths.read_bytes(folder, path).decode() if folder else ""


@cache
def _folders(sort: str) -> dict[str, str]:
    """Where each file of a sort is. In a browser, looking in the wrong place is slow."""
    return {name: home for home in reversed(ART_FOLDERS) for name in paths.stems(f"{home}/{sort}")}


class Animation:
    """Frames that are each shown for `ticks`, in a loop or just `once`."""

    def __init__(self, name: str, options: dict[str, str], lines: list[str], sheet: "Sheet"):
        self.name, self._lines = name, lines
        self._base = sheet[options["like"]] if "like" in options else None
        self._swap = str.maketrans(*options.get("swap", ":").split(":"))
        usual = self._base.ticks if self._base else DEFAULT_TICKS
        self.ticks: int = int(options.get("ticks", usual))
        self.once = "once" in options
        self.glow = CODES.get(options.get("glow", ""))
        self.outline: bool = "outline" in options or bool(self._base and self._base.outline)

    @cached_property
    def grids(self) -> list[Grid]:
        try:
            frames = grids(self._lines)
        except ArtError as error:
            raise ArtError(f"{self.name}: {error}") from None
        if unknown := set("".join(map("".join, frames))) - _KNOWN_CODES:
            raise ArtError(f"{self.name}: '{min(unknown)}' is not in the palette")
        if self._base:
            under = [tuple(row.translate(self._swap) for row in grid) for grid in self._base.grids]
            count = max(len(under), len(frames))
            pairs = zip(range(count), cycle(under), cycle(frames or [()]))
            frames = [_laid_over(base, top) for _, base, top in pairs]
        if not frames:
            raise ArtError(f"{self.name}: there are no frames")
        return frames

    @cached_property
    def frames(self) -> list[Surface]:
        return [quick(picture(grid, outline=self.outline)) for grid in self.grids]

    @cached_property
    def mirrored(self) -> list[Surface]:
        flipped = ([row[::-1] for row in grid] for grid in self.grids)
        return [quick(picture(grid, outline=self.outline)) for grid in flipped]

    def frame(self, tick: int = 0, flip: bool = False) -> Surface:
        """The frame to show, `tick` ticks after the start. It is shared: do not draw on it."""
        frames = self.mirrored if flip else self.frames
        index = tick // self.ticks
        return frames[min(index, len(frames) - 1) if self.once else index % len(frames)]


Sheet = dict[str, Animation]


def parse(text: str, source: str = "art") -> Sheet:
    animations: Sheet = {}
    for (name, *words), lines in sections(text):
        options = dict(word.partition("=")[::2] for word in words)
        if unknown := options.keys() - {"ticks", "once", "outline", "glow", "like", "swap"}:
            raise ArtError(f"{source}, {name}: '{min(unknown)}' is not an option")
        if "like" in options and options["like"] not in animations:
            raise ArtError(f"{source}, {name}: no '{options['like']}' comes before it")
        animations[name] = Animation(f"{source}, {name}", options, lines, animations)
    return animations


@cache
def sheet(name: str) -> Sheet:
    """The animations in `NAME.txt`, in order."""
    return parse(read_asset(f"{name}.txt"), name)


def _laid_over(base: Grid, top: Grid) -> Grid:
    """`top` over `base`, with their top left corners together."""
    rows = list(base)
    for y, row in enumerate(top):
        for run in _DRAWN.finditer(row, endpos=len(rows[y])):
            rows[y] = rows[y][: run.start()] + run[0] + rows[y][run.end() :]
    return tuple(rows)


def quick(surface: Surface) -> Surface:
    """Finish a `blank`: it blits faster still, and must not be drawn on again."""
    surface.set_colorkey(CLEAR, pygame.RLEACCEL)
    return surface


def plain_copy(picture: Surface) -> Surface:
    """An uncompressed copy: reading the pixels of a `quick` surface is not safe."""
    surface = blank(*picture.size)
    surface.blit(picture)
    return surface
