import math
from collections.abc import Iterator
from itertools import islice, takewhile

from msgspec.structs import replace

from game.assets.palette import AMBER, RUST
from game.editor.model.area import is_wall
from game.editor.model.handles import Handle, set_to
from game.editor.model.settings import LABELS, WORDS
from game.editor.model.traits import TRAITS, Guide, Traits, undriven
from game.engine.units import DEGREE
from game.engine.world import Physics
from game.formats.fields import SECOND, TILE
from game.formats.thing import Thing
from game.formats.tilemap import Cells
from game.rulesets import section
from game.things.launchers.flight import flight
from game.things.launchers.spec import Launcher

SPEED_A_TILE = 128  # for each tile that its grip is dragged out
AIM_STEP = 5


def _grip(launcher: Launcher, version: int) -> Iterator[Handle]:
    x, y = launcher.x + 0.5, launcher.y + 0.5
    angle, far = math.radians(launcher.aim), launcher.speed / SPEED_A_TILE

    def aimed(to_x: float, to_y: float) -> Thing:
        aim = round(math.degrees(math.atan2(y - to_y, to_x - x)) / AIM_STEP) * AIM_STEP
        speed = round(math.dist((x, y), (to_x, to_y)) * SPEED_A_TILE, -1)
        return set_to(launcher, aim=aim, speed=speed)

    yield Handle("aim", (x + far * math.cos(angle), y - far * math.sin(angle)), aimed)


def _arcs(launcher: Launcher, version: int, cells: Cells, chosen: bool) -> Iterator[Guide]:
    """As far as the first wall: along its aim, and at each end of its swing."""
    physics = Physics(**section(version, Physics.section))
    start = launcher.x * TILE + TILE // 2, launcher.y * TILE + TILE // 2
    for swing in sorted({-launcher.swivel, 0, launcher.swivel}):
        arc = flight(launcher, -(launcher.aim + swing) * DEGREE, start, physics)
        free = takewhile(lambda at: not is_wall(cells, at[0] // TILE, at[1] // TILE), arc)
        places = [(x / TILE, y / TILE) for x, y in (start, *islice(free, 0, 2 * SECOND, 3))]
        yield Guide("dots", places, RUST if swing else AMBER)


def _mirrored(launcher: Launcher, vertical: bool) -> Thing:
    across = (180 if launcher.aim >= 0 else -180) - launcher.aim
    return replace(launcher, aim=-launcher.aim if vertical else across)


def _overruled(launcher: Launcher, field: str) -> str:
    return "Only if it swivels" if field == "period" and not launcher.swivel else ""


LABELS.update(period="Swings in", automatic="Fires by itself")
WORDS["swivel"] = {0: "Fixed"}
TRAITS[Launcher] = Traits(
    "Devices",
    boxed=True,
    role="machine",
    mirrored=_mirrored,
    overruled=_overruled,
    handles=_grip,
    guides=_arcs,
    unfinished=lambda launcher, wired_to: undriven(launcher, wired_to or launcher.automatic),
)
