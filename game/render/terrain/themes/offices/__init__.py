"""The offices at dusk: carpet on stone slabs, panelled walls, and windows above the clouds."""

from game.render.terrain.canvas import Canvas
from game.render.terrain.masonry import cobbles, courses
from game.render.terrain.survey import AIR, CORE, ON_FLOOR, PAPER, UNDER_CEILING, Joins
from game.render.terrain.theme import FarLayer, Fitting, Material, Theme, TileRun, found_in
from game.render.terrain.themes import common
from game.render.terrain.themes.offices import distance, fittings


def partition(c: Canvas, joins: Joins) -> None:
    common.pane(c, joins, "8", "6")
    if not joins.down:
        c.rows("765", 0, 13, 16)


def mezzanine(c: Canvas, joins: Joins) -> None:
    c.rows("fnhs", 0, 0, 16)
    c.box("n", c.roll(0, 9), 2, 5, 1)
    left, right = 0 if joins.left else 3, 16 if joins.right else 13
    c.rows("51", left, 4, right - left)
    if not joins.left:
        c.columns("76", 0, 0, 4)
    if not joins.right:
        c.columns("65", 14, 0, 4)


def chrome_post(c: Canvas, joins: Joins) -> None:
    c.columns("42", 7, 0, 16)
    if not joins.up:
        c.shape("3", (4, 6), (11, 6), (8, 10), (7, 10))
    if not joins.down:
        c.shape("3", (4, 15), (11, 15), (8, 12), (7, 12))


def chrome_ladder(c: Canvas, joins: Joins) -> None:
    c.rows("61.." * 4, 3, 2, 10)
    for x in (2, 12):
        c.columns("751", x, 0, 16)
    if not joins.up:
        c.rows("fn", 1, 0, 14)


def air_duct(c: Canvas, joins: Joins) -> None:
    common.crawlway(c, joins, "13", "76651")
    c.columns("47", 7, 3, 4)


def shredder(c: Canvas) -> None:
    turn = c.frame % 4 * 0.196
    points = ((r, tooth + lag) for tooth in range(8) for r, lag in ((8, 0), (4.6, 0.2)))
    teeth = [common.polar(7.5, 10, radius, turn + step * 0.785) for radius, step in points]
    c.shape("0", *((x, y + 1) for x, y in teeth))
    c.shape("8", *teeth)
    c.rings(8, 10, ("6", 5), ("4", 3), ("o", 2))
    c.box("y", c.twinkle((0, 1, 14, 15)), c.twinkle(range(5, 12)))


def live_water(c: Canvas) -> None:
    for left in range(0, c.width - 20, 21):
        if (c.frame + c.roll(0, 7)) % 4 < 2:
            common.arc(c, "y", left, left + 20, 11, 9)
            common.arc(c, "8", left + 3, left + 15, 11, 5)


def wainscot(c: Canvas, joins: Joins) -> None:
    c.rows("eaaaaaaaaaaaa111", 0, 0, 16)
    c.bevel("1ad", 2, 4, 12, 8)


def cornice(c: Canvas, joins: Joins) -> None:
    c.rows("ddddddeda1", 0, 0, 16)
    c.columns("aa.." * 4, 1, 4, 2)


def pilaster(c: Canvas, joins: Joins) -> None:
    c.columns("a322122122111", 2, 0, 16)
    if not joins.up:
        c.rows("2222bhb1", 1, 0, 15)
    if not joins.down:
        c.rows("bhb1222221", 1, 6, 15)


def balustrade(c: Canvas, joins: Joins) -> None:
    c.columns("s...s...s...s", 1, 6, 10)
    c.cable("s", 0, 16, 5, 2)
    c.columns("us", 0, 3, 13)


def girder(c: Canvas, joins: Joins) -> None:
    c.rows("3200000000000321", 0, 0, 16)
    c.line("2", (0, 12), (7, 2), (8, 2), (15, 12), width=2)
    c.line("3", (0, 11), (6, 2))
    for x in joins.ends(0, 12):
        c.bevel("320", x, 0, 4, 16)


def mail_tube(c: Canvas, joins: Joins) -> None:
    common.riser(c, joins, "0daaa10", 4)
    if c.variant == 0 and joins.up and joins.down:
        c.columns("hbu", 6, 4, 7)


THEME = Theme(
    "offices",
    ground=Material(
        lambda: cobbles(32, 16, 0), ("2456", "2445", "1334", "1223", "0222", "0112", "0111")
    ),
    backdrop=Material(lambda: courses((128,), (8,)), ("addd", "addd", "addd")),
    rounding=0,
    seed=282,
    glass=partition,
    platform=mezzanine,
    support=chrome_post,
    ladder=chrome_ladder,
    vent=air_duct,
    spikes=shredder,
    lava="88ymoh",
    crest=live_water,
    runs=(
        TileRun(cornice, PAPER | UNDER_CEILING, variants=1),
        TileRun(wainscot, PAPER | ON_FLOOR, variants=1),
        TileRun(pilaster, PAPER, upright=True, every=8, variants=1),
        TileRun(balustrade, AIR | ON_FLOOR, chance=0.6, variants=1),
        common.litter("offices", "litter", 4),
        TileRun(mail_tube, CORE, upright=True, chance=0.08),
        TileRun(girder, CORE, chance=0.8, every=5, variants=1),
    ),
    fittings=found_in(fittings, Fitting),
    sky="1swwzzzoom",
    haze="1suwbzom",
    layers=found_in(distance, FarLayer),
    weather="clear",
    accent="teal",
)
