"""The old mine: boulders and dripstone, pit props, rails, crystals and magma."""

from functools import partial

from game.render.terrain.canvas import Canvas
from game.render.terrain.masonry import cobbles
from game.render.terrain.survey import CORE, ON_FLOOR, OPEN, PAPER, UNDER_CEILING, Joins
from game.render.terrain.theme import FarLayer, Fitting, Material, Theme, TileRun, found_in
from game.render.terrain.themes import common
from game.render.terrain.themes.mine import distance, fittings


def quartz(c: Canvas, joins: Joins) -> None:
    common.pane(c, joins, "c", "e")
    x, y = c.roll(5, 10), c.roll(5, 10)
    c.line("t", (8, 2), (x, y), (2, 8))
    c.line("e", (13, 8), (x, y), (8, 13))
    c.box("8", x, y)


def planks(c: Canvas, joins: Joins) -> None:
    c.rows("fnnhs", 0, 0, 16)
    c.box("h", c.roll(1, 8), 2, c.roll(3, 6), 1)
    c.columns("bf" if joins.right else "hb", 14, 0, 4)
    c.box("u", 3, 1)
    c.rings(8, 6, ("s", 3), ("h", 2))
    if not joins.left:
        c.box(".", 0, 3, 1, 2)


def trestle(c: Canvas, joins: Joins) -> None:
    c.columns("buus", 6, 0, 16)
    c.box("s", 7, c.roll(0, 10), 1, 4)
    if not joins.up:
        c.line("u", (1, 5), (7, 14), (14, 5), width=2)


def rope_ladder(c: Canvas, joins: Joins) -> None:
    for y in range(0, 16, 4):
        c.rows("ns", 2 - c.roll(0, 1), y + 1, 13)
    for x in (3, 11):
        c.rows("fnhn" * 4, x, 0, 1)
        c.rows("hbbh" * 4, x + 1, 0, 1)
    if not joins.up:
        c.rows("fn", 0, 0, 16)


def crawl_drift(c: Canvas, joins: Joins) -> None:
    common.crawlway(c, joins, "0u", "nhhbs")
    c.box("b", c.roll(3, 7), 5, 6, 1)


def drill_bits(c: Canvas) -> None:
    for x, top in ((3, 2), (11, 4)):
        c.shape("0", (x - 4, 14), (x, top - 1), (x + 1, top - 1), (x + 5, 14))
        bit = Canvas(16, 16)
        bit.shape("8", (x - 3, 13), (x, top), (x + 4, 13))
        cone = bit.where("8")
        for y in range(c.frame % 4, 20, 4):
            bit.line("5", (x - 4, y), (x + 4, y - 3))
            bit.line("6", (x - 4, y + 1), (x + 4, y - 2))
        bit.fill(".", ~cone)
        c.stamp(bit, 0, 0)
        c.box("y", x, top, 1, 2)


def bubbles(c: Canvas) -> None:
    for left in range(0, c.width, 16):
        x, age = left + c.roll(5, 11), (c.frame + c.roll(0, 7)) % 8
        if age < 4:
            c.disc("y", x, 11 - age // 2, age + 1)
            c.disc("o", x, 12 - age // 2, age)
        else:
            for side in (-1, 1):
                c.box("ymoo"[age - 4], x + side * (age - 3), (4, 1, 2, 6)[age - 4] + side, 1, 2)


def pit_prop(c: Canvas, joins: Joins) -> None:
    c.columns("0buuuus0", 4, 0, 16)
    c.box("s", c.roll(7, 9), c.roll(0, 8), 1, c.roll(3, 7))
    if c.variant == 0:
        c.rows("321", 4, 6, 8)
    if not joins.up:
        c.line("u", (0, 5), (6, 14), width=3)
        c.line("u", (15, 5), (9, 14), width=3)


def roof_beam(c: Canvas, joins: Joins) -> None:
    c.rows("uubbuuus0", 0, 0, 16)
    c.box("s", c.roll(0, 8), c.roll(4, 6), 7, 1)


def lagging(c: Canvas, joins: Joins) -> None:
    for x in range(0, 16, 4):
        c.columns("uus0" if c.roll(0, 2) else "sss0", x, c.roll(1, 7), 16)
    c.box("s", 0, 10, 16, 2)


def scree(c: Canvas, joins: Joins) -> None:
    """Rocks along the foot of a wall, heaped higher in its corners."""
    corners = joins.ends(0, 5)
    for x in corners + [c.roll(0, 5)] * c.roll(0, 1):
        top = c.roll(1, 4) if x in corners else c.roll(8, 12)
        peak = x + c.roll(3, 6), top
        c.shape("2", (x, 15), (x + 1, top + 3), peak, (x + 9, top + 2), (x + 10, 15))
        c.line("0", peak, (x + 9, top + 2), (x + 10, 15))
        c.line("3", (x, 15), (x + 1, top + 3), peak)


def rails(c: Canvas, joins: Joins) -> None:
    c.rows("42", 0, 12, 16)
    c.columns("bbu.....bbu", 2, 14, 2)
    for x in joins.ends(0, 13):
        c.columns("bus", x, 8, 8)


def seam(c: Canvas, joins: Joins) -> None:
    for x in range(0, 13, 4):
        if c.roll(0, 3):
            codes = c.pick(("ed0", "ed0", "te0", "da0"))
            c.bevel(codes, x, c.roll(3, 9), c.roll(3, 4), c.roll(3, 4))


air_pipe = partial(common.pipe, codes="0uss0", y=5)

THEME = Theme(
    "mine",
    ground=Material(
        lambda: cobbles(16, 16, 6, pitted=12),
        ("ubhn", "sbhh", "subh", "subb", "0sub", "0ssu", "00ss"),
    ),
    backdrop=Material(lambda: cobbles(32, 16, 7, pitted=16), ("0112", "1122", "1223", "1223")),
    rounding=3,
    seed=282,
    glass=quartz,
    platform=planks,
    support=trestle,
    ladder=rope_ladder,
    vent=crawl_drift,
    spikes=drill_bits,
    lava="yymohb",
    crest=bubbles,
    runs=(
        TileRun(air_pipe, PAPER, chance=0.3, every=4),
        TileRun(lagging, PAPER | ON_FLOOR, chance=0.3),
        TileRun(scree, PAPER | ON_FLOOR, variants=8),
        TileRun(pit_prop, PAPER, upright=True, every=8),
        TileRun(roof_beam, PAPER | UNDER_CEILING, chance=0.8),
        common.litter("mine", "dripstone", 2, hanging=True),
        common.litter("mine", "litter", 2),
        TileRun(rails, OPEN | ON_FLOOR, chance=0.5, variants=1),
        TileRun(seam, CORE, chance=0.25, every=3, variants=8),
    ),
    fittings=found_in(fittings, Fitting),
    sky="swwwwwbh",
    haze="1suwbh",
    layers=found_in(distance, FarLayer),
    weather="embers",
    accent="ice",
)
