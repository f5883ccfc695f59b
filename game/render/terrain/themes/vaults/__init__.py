"""The server vaults: honeycomb armour with chamfered corners, racks, cables and frost."""

from functools import partial

from game.render.terrain.canvas import Canvas
from game.render.terrain.masonry import cobbles, courses
from game.render.terrain.survey import CORE, ON_FLOOR, PAPER, UNDER_CEILING, Joins
from game.render.terrain.theme import FarLayer, Fitting, Material, Theme, TileRun, found_in
from game.render.terrain.themes import common
from game.render.terrain.themes.vaults import distance, fittings


def armoured_glass(c: Canvas, joins: Joins) -> None:
    common.pane(c, joins, "7", "t")
    for x in joins.ends(0, 12):
        for y, end in ((0, joins.up), (12, joins.down)):
            if not end:
                c.bevel("754", x, y, 4, 4)


def gantry(c: Canvas, joins: Joins) -> None:
    c.rows("76040", 0, 0, 16)
    c.columns("5.5.5.5.5.5.5.5", 0, 2)
    c.shape("0", (3, 4), (12, 4), (10, 7), (5, 7))
    c.shape("4", (4, 3), (11, 3), (9, 6), (6, 6))
    c.box("c", 7, 4, 2, 1)
    if not joins.left:
        c.rows("8654", 0, 0, 3)
    if not joins.right:
        c.rows("7543", 13, 0, 3)


def piston(c: Canvas, joins: Joins) -> None:
    c.columns("0420", 6, 0, 16)
    if not joins.down:
        c.columns("03432220", 4, 5, 11)
        c.box("e", 5, 8, 6, 1)


def lit_ladder(c: Canvas, joins: Joins) -> None:
    c.rows("60.." * 4, 3, 1, 10)
    for x in (1, 12):
        c.columns("650", x, 0, 16)
        c.box("m", x, 6, 2, 2)
    if not joins.up:
        c.rows("76", 0, 0, 16)


def cable_duct(c: Canvas, joins: Joins) -> None:
    common.crawlway(c, joins, "ad", "5411t")
    c.columns("4...4...4", 4, 5, 3)


def electrodes(c: Canvas) -> None:
    for x in (3, 11):
        c.shape("0", (x - 3, 14), (x, 1), (x + 1, 1), (x + 4, 14))
        c.shape("6", (x, 13), (x + 1, 3), (x + 3, 13))
        c.shape("8", (x - 2, 13), (x, 2), (x, 13))
        c.box("o", x - 2, 10, 6, 1)
    if c.frame % 4 < 3:
        common.arc(c, "y", *((4, 11), (0, 15))[c.frame // 4], 6, 5)


def plasma(c: Canvas) -> None:
    for left in range(0, c.width, 8):
        x, age = left + c.roll(1, 6), (c.frame + c.roll(0, 7)) % 8
        c.box("8kkz"[age // 2], x, 9 - age * 5 // 4, 1, 5 - age // 2)
    for left in range(6, c.width - 20, 40):
        if (c.frame + c.roll(0, 7)) % 8 < 3:
            common.arc(c, "8", left, left + 20, 11, 8)


def cabinet(c: Canvas, joins: Joins) -> None:
    """Almost flat, since wires, sockets and dormant lasers are read against it."""
    c.columns("1", 0, 0, 16)
    if c.variant == 0:
        c.rows("1.1.1", 4, 6, 9)
    elif c.variant == 1:
        c.box("d", 3, 5)


def kick_plate(c: Canvas, joins: Joins) -> None:
    c.rows("021111110", 0, 7, 16)
    for x in (0, 8):
        c.shape("2", (x, 14), (x + 4, 9), (x + 7, 9), (x + 3, 14))


def cable_tray(c: Canvas, joins: Joins) -> None:
    c.rows("2110", 0, 3, 16)
    c.columns("20", 0, 0, 7)


def rib(c: Canvas, joins: Joins) -> None:
    c.columns("0221110001111110", 0, 0, 16)
    c.columns("2.........2", 3, 7)
    if not joins.up:
        c.shape("2", (0, 0), (15, 0), (15, 7), (11, 12), (4, 12), (0, 7))
    if not joins.down:
        c.shape("2", (0, 15), (15, 15), (15, 8), (11, 3), (4, 3), (0, 8))
        c.line("3", (0, 15), (0, 8), (4, 3))


def data_bus(c: Canvas, joins: Joins) -> None:
    left, right = 0 if joins.left else 6, 16 if joins.right else 10
    c.rows("0d0d0e0d0", left, 3, right - left)
    c.box("t", c.roll(left, right - 3), 4 + 2 * c.roll(0, 3), 3 * (c.variant == 0), 1)
    if not (joins.left and joins.right):
        c.bevel("320", 4, 1, 8, 13)


earth_strap = partial(common.riser, codes="032210", x=5)

THEME = Theme(
    "vaults",
    ground=Material(
        lambda: cobbles(16, 16, 0), ("1456", "1445", "e334", "d223", "a122", "a112", "0111")
    ),
    backdrop=Material(lambda: courses((32,), (128,)), ("1aaa",)),
    rounding=3,
    seed=143,
    glass=armoured_glass,
    platform=gantry,
    support=piston,
    ladder=lit_ladder,
    vent=cable_duct,
    spikes=electrodes,
    lava="88kzws",
    crest=plasma,
    runs=(
        TileRun(cabinet, PAPER, upright=True, variants=8),
        TileRun(kick_plate, PAPER | ON_FLOOR, variants=1),
        TileRun(rib, PAPER, upright=True, every=8, variants=1),
        TileRun(cable_tray, PAPER | UNDER_CEILING),
        common.litter("vaults", "icicles", 4, hanging=True),
        common.litter("vaults", "litter", 3),
        TileRun(earth_strap, CORE, upright=True, chance=0.07),
        TileRun(data_bus, CORE, chance=0.35, every=3),
    ),
    fittings=found_in(fittings, Fitting),
    sky="ddeeeedd",
    haze="1adetc",
    layers=found_in(distance, FarLayer),
    weather="frost",
    accent="cobalt",
)
