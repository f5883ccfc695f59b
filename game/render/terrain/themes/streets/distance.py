"""The city in the rain, under the islands where the rich live."""

from game.render.terrain.canvas import Canvas, art
from game.render.terrain.theme import FarLayer
from game.render.terrain.themes.common import fog, glyph, halo, lit_windows


@FarLayer(720, 120, 0.01, lift=144, sight=True)
def moon(c: Canvas) -> None:
    c.disc("d", 150, 60, 52)
    c.dither(".", 0, 0, 220, 120, 8)
    c.rings(150, 60, ("d", 46), ("t", 42))
    shade = Canvas(c.width, c.height)
    shade.disc("e", 159, 66, 42)
    c.fill("e", shade.where("e") & c.where("t"))
    for _ in range(9):
        x, y, size = c.roll(126, 164), c.roll(36, 80), c.roll(4, 11)
        c.oval("t", x + 1, y + 1, size, size - 1)
        c.oval("d", x, y, size, size - 1)
    for x, y, width in ((84, 72, 90), (130, 78, 100), (150, 42, 70), (100, 88, 60)):
        c.oval("d", x, y, width, 4)


@FarLayer(560, 100, 0.04, drift=(-0.02, 0), lift=160)
def islands(c: Canvas) -> None:
    for middle, deck, half in ((70, 52, 46), (330, 40, 62), (470, 74, 20)):
        for x in range(-half, half, 3):
            drop = (half - abs(x)) * c.roll(5, 8) // 10 + 3
            at = middle + x
            c.shape("1", (at - 2, deck), (at + 5, deck), (at + 1, deck + drop))
        for x in range(-half + 6, half - 10, 7):
            height = c.roll(5, 10) + (half - abs(x)) * c.roll(1, 5) // 10
            c.box("2", middle + x, deck - height, 6, height)
            c.box("3", middle + x, deck - height, 1, height)
            c.box("2", middle + x + 2, deck - height - 5, 1, 5)
            c.scatter("nfm", middle + x + 2, deck - height + 2, 3, height - 2, height // 4)
        c.oval("2", middle - half - 3, deck - 3, 2 * half + 8, 8)
        for x in range(-half + 2, half, 5):
            c.box("z", middle + x, deck + 2 - 2 * x * x // half**2, 2, 1)
        for x in (-half // 2, 0, half // 2):
            c.rows("cttee.e.d", middle + x, deck + (half - abs(x)) * 6 // 10, 2)


def _towers(
    c: Canvas, code: str, widths: tuple[int, int], lowest: int, gap: int
) -> list[tuple[int, int, int]]:
    """A skyline. Returns each tower's left, roof and width."""
    towers, x = [], 0
    while x < c.width - widths[0]:
        width, roof = min(c.roll(*widths), c.width - x), c.roll(22, c.height - lowest)
        c.box(code, x, roof, width, c.height)
        c.box(code, x + c.roll(2, 5), roof - c.roll(3, 9), width // 2, 10)
        c.box(code, x + c.roll(3, width - 3), roof - c.roll(8, 20), 1, 20)
        towers.append((x, roof, width))
        x += width + c.roll(0, gap)
    c.box(code, 0, c.height - lowest + 14, c.width, lowest)
    return towers


@FarLayer(384, 170, 0.1)
def far_towers(c: Canvas) -> None:
    _towers(c, "d", (12, 26), 105, 6)
    lit_windows(c, "d", "eet", (1, 1), 84)
    fog(c, "e", 80, 70)


@FarLayer(448, 165, 0.2)
def middle_towers(c: Canvas) -> None:
    towers = _towers(c, "a", (24, 42), 80, 26)
    lit_windows(c, "a", "ddeehd", (2, 1), 100)
    c.rim("e", "a", -1, 0)
    for x, roof, width in towers[::2]:
        c.box(c.pick("zt"), x + width - 5, roof + 6, 1, c.roll(14, 34))
    fog(c, "d", 85, 56)


@FarLayer(540, 135, 0.36)
def near_roofs(c: Canvas) -> None:
    towers = _towers(c, "1", (40, 64), 60, 60)
    lit_windows(c, "1", "2a2b2d", (3, 4), 105)
    for x, roof, width in towers:
        c.cable("1", x + width, x + width + 60, c.height - 66, c.roll(6, 14))
        tank = x + width - 17
        c.shape("1", (tank - 1, roof - 14), (tank + 5, roof - 19), (tank + 11, roof - 14))
        c.box("1", tank, roof - 14, 11, 9)
        c.columns("1...1.1...1", tank, roof - 5, 5)
        tube, bleed = tuple(c.pick(("zw", "zw", "td", "hu")))
        c.box("0", x + 4, roof + 8, 9, 27)
        for index in range(3):
            glyph(c, tube, x + 6, roof + 11 + 8 * index, 5)
        halo(c, bleed, tube, "0")
    c.rim("2", "1", -1, 0)
    fog(c, "a", 85, 44)


@FarLayer(420, 30, 0.15, drift=(0.6, 0), lift=128)
def traffic(c: Canvas) -> None:
    for _ in range(3):
        c.stamp(c.pick(art("streets", "skiff")), c.roll(0, c.width - 16), c.roll(0, c.height - 4))
    c.swap("de", "at")
