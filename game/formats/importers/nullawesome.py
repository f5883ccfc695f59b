"""Stages of NullAwesome, the game whose design this one follows, from 2018 onward.

Its regions are in tiles, and everything else in pixels, 32 to a tile.
"""

import math
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from game.arithmetic import clamped
from game.formats.documents import convert
from game.formats.errors import did_you_mean, quoted
from game.formats.fields import MAX_REGIONS, MAX_THINGS, SECOND, TILE, Terrain, Text, Ticks
from game.formats.importers.reach import Spot
from game.formats.importers.sketch import Sketch
from game.formats.reader import Opened

PIXELS = 32  # to a tile
ELEVATOR_WIDTH, ELEVATOR_THICKNESS = 64, 16  # pixels
TRAVEL_SPEED = 3 * SECOND * TILE // PIXELS  # between states, in our pixels a second
TERRAINS: tuple[Terrain, ...] = ("empty", "ground", "lava")
KEYS = {"redkey": "pink", "greenkey": "amber", "bluekey": "cyan"}

Whole = Annotated[int, Meta(ge=-(2**20), le=2**20)]
Pixel = Annotated[float, Meta(ge=-(2**20), le=2**20)]


class TheirPoint(Struct):
    x: Pixel
    y: Pixel


class Box(Struct):
    left: Whole
    top: Whole
    right: Whole
    bottom: Whole
    type: Annotated[int, Meta(ge=0, lt=len(TERRAINS))]


class TheirMotion(Struct):
    type: Literal["stationary", "oscillating", "steptriggered"] = "stationary"
    x: Pixel | None = None
    y: Pixel | None = None
    fulcrum_x: Pixel = 0
    fulcrum_y: Pixel = 0
    spring_constant: Annotated[float, Meta(ge=0, le=1000)] = 0


class TheirThing(Struct):
    type: str | int
    x: Pixel
    y: Pixel
    link: Whole = -1
    reset_time: Ticks = 0
    normal_state: TheirMotion | None = None
    alt_state: TheirMotion | None = None
    enemy_type: str = "soldier"
    collectible_type: str = "trinket"
    intel_index: Whole = 0


class TheirStage(Struct, rename="camel"):
    width: Whole
    height: Whole
    regions: Annotated[tuple[Box, ...], Meta(max_length=MAX_REGIONS)] = ()
    things: Annotated[tuple[TheirThing, ...], Meta(max_length=MAX_THINGS)] = ()
    player_start: TheirPoint | None = None
    goal: TheirPoint | None = None
    intel: tuple[Text, ...] = ()
    tile_image_name: str = ""
    background_image_name: str = ""


def recognises(tree: Any) -> bool:
    """It has none of the keys that our stages require, and some mark of its own."""
    if not isinstance(tree, dict) or tree.keys() & {"version", "start", "exit"}:
        return False
    match tree:
        case {"regions": [{"type": int() | float()}, *_]}:
            return True
    return bool(tree.keys() & {"playerStart", "tileImageName", "backgroundImageName"})


def import_stage(tree: dict[str, Any]) -> Opened:
    level = convert(tree, TheirStage)
    sketch = Sketch(level.width, level.height)
    _report_unknown_keys(sketch, tree, level, "")
    for box in level.regions:
        (left, right), (top, bottom) = sorted((box.left, box.right)), sorted((box.top, box.bottom))
        sketch.paint(TERRAINS[box.type], left, top, right, bottom)
    if level.player_start:
        sketch.place("start", *_tile(level.player_start.x, level.player_start.y))
    if level.goal:
        # Older files put the goal at floor level: `landing` lifts it out.
        sketch.place("exit", *sketch.landing(*_tile(level.goal.x, level.goal.y)))
    _place_things(sketch, level)
    if level.tile_image_name or level.background_image_name:
        sketch.note("its art was dropped: the stage takes the default theme")
    return sketch.finish()


def _report_unknown_keys(sketch: Sketch, tree: Any, read: Any, place: str) -> None:
    if isinstance(read, tuple):
        for entry, item in zip(tree, read, strict=True):
            _report_unknown_keys(sketch, entry, item, place)
    elif isinstance(read, Struct):
        known = dict(zip(read.__struct_encode_fields__, structs.astuple(read), strict=True))
        for key, value in tree.items():
            if key not in known:
                hint = "" if sketch.has_many_notes else did_you_mean(key, known)
                sketch.note(f"{place}the unknown key {quoted(key)} was dropped{hint}")
            elif isinstance(value, list | dict):
                _report_unknown_keys(sketch, value, known[key], f"{key}: ")


def _tile(x: float, y: float) -> Spot:
    return math.floor(x / PIXELS), math.floor(y / PIXELS)


def _place_things(sketch: Sketch, level: TheirStage) -> None:
    placed: dict[int, dict[str, Any]] = {}
    for index, item in enumerate(level.things):
        before = len(sketch.things)
        _place(sketch, item, level.intel)
        if len(sketch.things) > before:
            placed[index] = sketch.things[-1]
    for index, thing in placed.items():
        link = level.things[index].link
        if link in placed:
            thing["links"] = [placed[link].setdefault("id", f"{placed[link]['type']}{link}")]
        elif link >= 0:
            sketch.note(f"things[{index}].link: there is no thing {link}, so it was dropped")


def _place(sketch: Sketch, item: TheirThing, documents: tuple[str, ...]) -> None:
    (x, y), kind = _tile(item.x, item.y), item.collectible_type
    match item.type:
        case "terminal_node" | 0:
            sketch.place("terminal", *sketch.landing(x, y), {"reset": item.reset_time})
        case "door_slide":
            sketch.place("door", x, y - 1)
        case "elevator":
            _place_elevator(sketch, item)
        case "enemy" if item.enemy_type == "sentry_drone":
            sketch.place("crawler", *sketch.landing(x, y))
            sketch.note("a sentry drone, which walks, became a crawler")
        case "enemy":
            sketch.place("guard", *sketch.landing(x, y))
            sketch.note(f"{quoted(item.enemy_type)} became a guard, with our patrol and sight")
        case "collectible" if kind in KEYS:
            sketch.place("key", x, y, {"colour": KEYS[kind]})
            sketch.note(f"{kind} became the {KEYS[kind]} key")
        case "collectible" if kind == "intel" and 0 <= item.intel_index < len(documents):
            sketch.place("intel", x, y, {"text": documents[item.intel_index]})
        case "collectible" if kind == "intel":
            sketch.place("intel", x, y)
            sketch.note(f"there is no document {item.intel_index}, so its Intel is blank")
        case "collectible":
            sketch.place("trinket", x, y)
            if kind != "trinket":
                sketch.note(f"the unknown collectible {quoted(kind)} became a trinket")
        case "receptionist":
            sketch.place("decal", *sketch.landing(x, y), {"art": "receptionist"})
        case _:
            sketch.note(f"a thing of the unknown type {quoted(str(item.type))} was dropped")


def _place_elevator(sketch: Sketch, item: TheirThing) -> None:
    def tile(x: float, y: float) -> Spot:
        """Ours is placed by its left end, and is level with the top of its tile."""
        left, top = x - ELEVATOR_WIDTH / 2, y - ELEVATOR_THICKNESS / 2
        return sketch.clamp(*_tile(left + PIXELS / 2, top + PIXELS / 2))

    home = tile(item.x, item.y)

    def motion(state: TheirMotion) -> dict[str, Any]:
        x, y = item.x if state.x is None else state.x, item.y if state.y is None else state.y
        ends, mode, speed = [tile(x, y)], "still", TRAVEL_SPEED
        if state.type != "stationary" and state.spring_constant:
            ends.append(tile(2 * state.fulcrum_x - x, 2 * state.fulcrum_y - y))
            mode = "oscillate" if state.type == "oscillating" else "step"
            seconds_each_way = math.pi / math.sqrt(state.spring_constant) / SECOND
            speed = clamped(round(math.dist(*ends) * TILE / seconds_each_way), 1, 480)
            sketch.note("an elevator's swing became a steady speed between the same ends")
        stops = [{"dx": column - home[0], "dy": row - home[1]} for column, row in ends]
        return {"mode": mode, "stops": stops, "speed": speed}

    normal = motion(item.normal_state or TheirMotion())
    hacked = motion(item.alt_state) if item.alt_state else normal
    fields = {"width": ELEVATOR_WIDTH // PIXELS, "normal": normal, "hacked": hacked}
    sketch.place("elevator", *home, fields)
    sketch.note("an elevator was moved to the nearest whole tile")
