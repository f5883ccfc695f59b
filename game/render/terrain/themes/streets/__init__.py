"""Rain-wet streets: kerbstones and ashlar, brick tenements, iron fire escapes, neon."""

from functools import partial

from game.render.terrain.canvas import Canvas
from game.render.terrain.masonry import courses
from game.render.terrain.survey import AIR, CORE, ON_FLOOR, PAPER, UNDER_CEILING, Joins
from game.render.terrain.theme import FarLayer, Fitting, Material, Theme, TileRun, found_in
from game.render.terrain.themes import common
from game.render.terrain.themes.streets import distance, fittings


def fire_escape(c: Canvas, joins: Joins) -> None:
    c.rows("76", 0, 0, 16)
    c.box("0", 0, 2, 16, 5)
    c.box("5", 0, 5, 16, 1)
    for x in (0, 8):
        c.line("5", (x, 2), (x + 3, 5), (x + 4, 5), (x + 7, 2))
    if not joins.left:
        c.columns("65", 0, 1, 6)
    if not joins.right:
        c.columns("54", 14, 1, 6)


def scaffold(c: Canvas, joins: Joins) -> None:
    c.columns("320", 7, 0, 16)
    if joins.up:
        c.bevel("431", 6, 3, 5, 3)
    else:
        c.line("3", (2, 7), (7, 14))
        c.line("3", (14, 7), (9, 14))
    if not joins.down:
        c.rows("32", 5, 14, 7)


def iron_ladder(c: Canvas, joins: Joins) -> None:
    c.rows("nu.." * 4, 3, 1, 10)
    for x in (2, 12):
        c.columns("nh0", x, 0, 16)
    c.box("4", 0, 7, 2, 2)
    c.box("4", 14, 7, 2, 2)
    if not joins.up:
        c.rows("fn", 1, 0, 14)


def culvert(c: Canvas, joins: Joins) -> None:
    common.crawlway(c, joins, "02", "6540")
    c.columns("0.." * 3, 4, 5, 2)


def railing_spikes(c: Canvas) -> None:
    for index, x in enumerate((2, 7, 12)):
        top = (2, 2, 2, 3, 4, 5, 6, 6)[(c.frame + 3 * index) % 8]
        c.shape("0", (x - 3, 15), (x, top - 1), (x + 4, 15))
        c.shape("5", (x, 15), (x, top), (x + 2, 15))
        c.shape("7", (x - 2, 15), (x, top), (x, 15))
        c.box("8", x, top, 1, 4)
        if (c.frame + 3 * index) % 8 == 0:
            c.line("8", (x - 2, top + 1), (x + 2, top + 1))
            c.box("8", x, top - 2, 1, 2)


def burning_oil(c: Canvas) -> None:
    """Tongues that rise from the crest and break off."""
    base = c.height - 12
    for index in range(14):
        x = 4 + index * (c.width - 8) // 14 + c.roll(0, 4)
        age = (c.frame + c.roll(0, 7)) % 8
        for inset, code in enumerate("omy"):
            tip = x + age % 3 - 1, base - (3, 6, 8, 10, 7, 5, 3, 2)[age] + 3 * inset
            c.shape(code, (x - 3 + inset, base), tip, (x + 3 - inset, base))
        if 3 < age < 7:
            c.box("o", x + age % 2, base - 6 - age, 1, 7 - age)


def plinth(c: Canvas, joins: Joins) -> None:
    c.rows("s32222222121", 0, 4, 16)
    c.box("1", 15, 5, 1, 11)
    c.scatter("1", 0, 7, 15, 6, 4)


def soot(c: Canvas, joins: Joins) -> None:
    for x in range(16):
        c.box("s", x, 0, 1, c.roll(5, 9) + 5 * (c.roll(0, 5) == 0))


def drainpipe(c: Canvas, joins: Joins) -> None:
    c.columns("sbuuuuuuuuuuss", 1, 0, 16)
    for y in (3, 7, 11, 15):
        c.box("s", 2, y, 12, 1)
        c.box("s", 5 + y % 8 // 4 * 4, y - 3, 1, 3)
    common.riser(c, joins, "34320", 6)


def mesh_fence(c: Canvas, joins: Joins) -> None:
    for x in range(-12, 16, 4):
        c.line("2", (x, 3), (x + 12, 15))
        c.line("2", (x + 12, 3), (x, 15))
    c.columns("32", 0, 1, 15)
    if not joins.right:
        c.columns("32", 14, 1, 15)


water_main = partial(common.pipe, codes="0deddaa0", y=3)
gas_line = partial(common.riser, codes="0bus0", x=5)

THEME = Theme(
    "streets",
    ground=Material(
        lambda: courses((8,), (16, 20, 12, 24), pitted=14),
        ("1456", "1445", "1334", "0223", "0122", "0112", "0111"),
    ),
    backdrop=Material(lambda: courses((4,), (8,)), ("sssu", "suuu", "suuu", "suub", "swww")),
    rounding=1,
    seed=195,
    glass=partial(common.pane, lit="7", shaded="5"),
    platform=fire_escape,
    support=scaffold,
    ladder=iron_ladder,
    vent=culvert,
    spikes=railing_spikes,
    lava="8ymohb",
    crest=burning_oil,
    runs=(
        TileRun(soot, PAPER | UNDER_CEILING),
        TileRun(plinth, PAPER | ON_FLOOR),
        TileRun(drainpipe, PAPER, upright=True, every=8),
        TileRun(mesh_fence, AIR | ON_FLOOR, chance=0.4, variants=1),
        common.litter("streets", "litter", 2),
        TileRun(gas_line, CORE, upright=True, chance=0.1),
        TileRun(water_main, CORE, chance=0.3, every=3),
    ),
    fittings=found_in(fittings, Fitting),
    sky="1aaddeeettt",
    haze="12adet",
    layers=found_in(distance, FarLayer),
    weather="rain",
    accent="amber",
)
