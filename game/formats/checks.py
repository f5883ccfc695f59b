"""What makes a stage invalid, beyond the type and bounds of each field."""

import msgspec

from game.formats.errors import StageError, did_you_mean, quoted
from game.formats.fields import MAX_HEIGHT, MAX_STAGE_BYTES, MAX_WIDTH, Point, Region
from game.formats.model import Room, Stage, first_overlap
from game.formats.mounts import check_mounts
from game.formats.thing import Thing
from game.formats.versions import novelty

# Painting costs time by area: the most regions, all of the largest size, would stall a page.
MAX_PAINTED_TILES = 64 * MAX_WIDTH * MAX_HEIGHT
TOO_BIG = f"the stage holds more than {MAX_STAGE_BYTES // 2**20} MB of data, which is the limit"


def check_stage(stage: Stage) -> None:
    """Raises the first fault found."""
    if len(msgspec.json.encode(stage)) > MAX_STAGE_BYTES:
        raise StageError(TOO_BIG)
    if found := novelty(stage, stage.version):
        raise found.refusal(stage.version)
    _check_positions(stage)
    _check_regions(stage)
    _check_rooms(stage)
    _check_names(stage)
    check_mounts(stage.things)
    for index, thing in enumerate(stage.things):
        if fault := thing.fault(stage.version):
            raise StageError(fault.cause, f"things[{index}].{fault.place}")


def _check_positions(stage: Stage) -> None:
    placed: list[tuple[str, Point | Thing]] = [("start", stage.start), ("exit", stage.exit)]
    placed += ((f"things[{index}]", thing) for index, thing in enumerate(stage.things))
    for place, spot in placed:
        if spot.x >= stage.width:
            cause = f"{spot.x} is outside the stage, whose columns are 0 to {stage.width - 1}"
            raise StageError(cause, f"{place}.x")
        if spot.y >= stage.height:
            cause = f"{spot.y} is outside the stage, whose rows are 0 to {stage.height - 1}"
            raise StageError(cause, f"{place}.y")


def _check_rectangle(stage: Stage, box: Region | Room, place: str) -> None:
    for near, low, far, high, size in (
        ("left", box.left, "right", box.right, stage.width),
        ("top", box.top, "bottom", box.bottom, stage.height),
    ):
        if high <= low:
            cause = f"{high} must be more than {near}, which is {low} ({far} is exclusive)"
            raise StageError(cause, f"{place}.{far}")
        if high > size:
            cause = f"{high} is outside the stage, which ends at {size}"
            raise StageError(cause, f"{place}.{far}")


def _check_rooms(stage: Stage) -> None:
    for index, room in enumerate(stage.rooms):
        _check_rectangle(stage, room, f"rooms[{index}]")
    if pair := first_overlap(stage.rooms):
        first, second = pair
        one, other = stage.rooms[first], stage.rooms[second]
        corner = max(one.left, other.left), max(one.top, other.top)
        subject = quoted(other.name) if other.name else "it"
        earlier = f"rooms[{first}], {quoted(one.name)}," if one.name else f"rooms[{first}]"
        raise StageError(f"{subject} overlaps {earlier} at {corner}", f"rooms[{second}]")


def _check_regions(stage: Stage) -> None:
    area = 0
    for index, region in enumerate(stage.regions):
        _check_rectangle(stage, region, f"regions[{index}]")
        area += (region.right - region.left) * (region.bottom - region.top)
    if area > MAX_PAINTED_TILES:
        cause = f"together they paint {area:,} tiles; the limit is {MAX_PAINTED_TILES:,}"
        raise StageError(cause, "regions")


def _check_names(stage: Stage) -> None:
    owners: dict[str, int] = {}
    for index, thing in enumerate(stage.things):
        if thing.id and owners.setdefault(thing.id, index) != index:
            cause = f"things[{owners[thing.id]}] already has the id {quoted(thing.id)}"
            raise StageError(cause, f"things[{index}].id")
    for index, thing in enumerate(stage.things):
        for name in thing.links:
            if name not in owners:
                cause = f"no thing has the id {quoted(name)}{did_you_mean(name, owners)}"
                raise StageError(cause, f"things[{index}].links")
