import math
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from game import rulesets
from game.assets.palette import CYAN, LILAC, TEAL
from game.editor.model.area import Area, Place
from game.editor.model.handles import Handle, path_places, set_to, stop_handles
from game.editor.model.settings import LABELS, UNITS, WORDS, Setting
from game.editor.model.traits import TRAITS, Guide, Traits, undriven
from game.engine.grid import TileGrid
from game.engine.sight import Box, first_wall
from game.engine.systems.contacts import harms
from game.engine.units import DEGREE
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.kinds import KIND_NAMED
from game.formats.thing import Thing
from game.formats.tilemap import Cells
from game.things.enemies.graph import Fact, document_named, graph_named
from game.things.enemies.mind import enemy_at
from game.things.enemies.senses import sees
from game.things.enemies.spec import Camera, Crawler, Drone, Enemy, Guard, Hatch, Switch, Turret

RAY_DEGREES = 6


def _settings(enemy: Enemy, version: int, own: list[Setting]) -> list[Setting]:
    """Those that its graph takes notice of, after a choice of the graphs that are like it."""
    graph = graph_named(enemy.tag, version)
    ignored = (
        {"variant", "patrol", "pace", "wait"} if graph.behaviour.moves == "fixed" else {"variant"}
    )
    if not any(node.heeds & Fact.HACKED for node in graph.nodes):
        ignored |= {"hackable", "needs_key", "reset"}
    elif graph.behaviour.shielded:
        ignored |= {"hackable", "reset"}
    if not any(node.heeds & Fact.HEARD for node in graph.nodes):
        ignored.add("hearing")
    others = sorted(rulesets.behaviours(version).keys() - KIND_NAMED.keys())
    kin = [name for name in others if document_named(name, version).get("like") == enemy.tag]
    variant = [Setting(("variant",), "choice", ("", *kin))] if kin else []
    return variant + [setting for setting in own if setting.path[0] not in ignored]


def eye_of(enemy: Enemy, version: int) -> Place:
    behaviour = graph_named(enemy.variant or enemy.tag, version).behaviour
    return enemy.x + 0.5, enemy.y + 1 - (behaviour.height - behaviour.eye) / TILE


def _along_sight(enemy: Enemy, eye: Place, degrees: float, tiles: float) -> Place:
    """At an angle below the middle of its cone."""
    pitch, facing = math.radians(enemy.tilt + degrees), 1 if enemy.facing == "right" else -1
    return eye[0] + facing * math.cos(pitch) * tiles, eye[1] + math.sin(pitch) * tiles


def _handles(enemy: Enemy, version: int) -> Iterator[Handle]:
    x, y = eye = eye_of(enemy, version)

    def aimed(to_x: float, to_y: float) -> Thing:
        tilt = round(math.degrees(math.atan2(to_y - y, abs(to_x - x))) / 5) * 5
        facing = "right" if to_x > x else "left"
        return set_to(enemy, facing=facing, tilt=tilt, sight=math.dist(eye, (to_x, to_y)))

    def spread(to_x: float, to_y: float) -> Thing:
        ahead = to_x - x if enemy.facing == "right" else x - to_x
        off = (math.degrees(math.atan2(to_y - y, ahead)) - enemy.tilt + 180) % 360 - 180
        return set_to(enemy, angle=round(2 * abs(off) / 5) * 5)

    yield Handle("aim", _along_sight(enemy, eye, 0, enemy.sight), aimed)
    yield Handle("spread", _along_sight(enemy, eye, -enemy.angle / 2, enemy.sight * 0.8), spread)
    if (moves := graph_named(enemy.tag, version).behaviour.moves) != "fixed":
        yield from stop_handles(
            enemy, enemy.patrol, lambda stops: replace(enemy, patrol=stops), flat=moves == "walk"
        )


def _cone(enemy: Enemy, eye: Place, cells: Cells) -> Iterator[Place]:
    """Where each ray across it meets a wall, to the nearest half tile."""
    around = Area.under(enemy).grown(enemy.sight + 1).within(Area(0, 0, *cells.shape[::-1]))
    grid, rays = TileGrid(cells[around.slices]), math.ceil(enemy.angle / RAY_DEGREES)
    x, y = (eye[0] - around.left) * TILE, (eye[1] - around.top) * TILE
    for ray in range(rays + 1):
        degrees = enemy.angle * (ray / rays - 0.5)
        dx, dy = _along_sight(enemy, (0, 0), degrees, TILE / 2)
        points = ((math.floor(x + dx * n), math.floor(y + dy * n)) for n in range(2 * enemy.sight))
        walls = (n for n, step in enumerate(pairwise(points), 1) if first_wall(grid, *step))
        yield _along_sight(enemy, eye, degrees, next(walls, 2 * enemy.sight) / 2)


def _guides(enemy: Enemy, version: int, cells: Cells, chosen: bool) -> Iterator[Guide]:
    eye = eye_of(enemy, version)
    yield Guide("cone", (eye, *_cone(enemy, eye, cells)), LILAC)
    if chosen:
        yield Guide("dots", [eye, _along_sight(enemy, eye, 0, enemy.sight)], LILAC)
    if graph_named(enemy.tag, version).behaviour.moves != "fixed":
        yield Guide("dots", path_places(enemy, enemy.patrol), CYAN if chosen else TEAL)


def _threat(world: World, row: int, fall: Box) -> str:
    """From its post, anywhere in its sweep."""
    enemy = enemy_at(world, row)
    thing, last = enemy.thing, enemy.thing.tilt + enemy.thing.sweep
    tilts = *range(thing.tilt - thing.sweep, last, thing.angle // 2), last
    for tilt in tilts if world.at.flags[row] and not thing.inert else ():
        enemy.at.pitch[row] = tilt * DEGREE
        if sees(enemy, world.hero) or harms(world, row, world.hero):
            return f"in the sight of a {thing.tag}"
    return ""


ENEMY = Traits(
    "Enemies",
    variety="variant",
    named_by_variety=True,
    mirrored=lambda enemy, vertical: replace(enemy, tilt=-enemy.tilt) if vertical else enemy,
    settings=_settings,
    handles=_handles,
    guides=_guides,
    always_guided=True,
    threat=_threat,
)

LABELS.update(angle="Cone", inert="Asleep", cap="At most", interval="Every", wait="Wait at stops")
UNITS["percent"] = "%"
WORDS.update(wait={0: "Usual"}, hearing={0: "Deaf"})
WORDS["variant"] = {"": "Usual"}
TRAITS[Drone] = TRAITS[Turret] = ENEMY
TRAITS[Guard] = replace(ENEMY, favourite=7, stands=True)
TRAITS[Crawler] = replace(ENEMY, stands=True)
TRAITS[Camera] = replace(ENEMY, favourite=14)
TRAITS[Hatch] = Traits("Devices", role="machine", ordered=True, unfinished=undriven)
TRAITS[Switch] = Traits(
    "Devices",
    stands=True,
    role="switch",
    unfinished=lambda switch, wired_to: "" if switch.links else "the switch is wired to nothing",
)
