"""Which settings the rules take notice of, so that a form offers none that does nothing."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.formats.fields import SECOND, Offset
from game.formats.model import Stage
from game.formats.thing import Thing
from game.things.beams.spec import Fan, Laser
from game.things.carriers.spec import Motion
from game.things.doors.spec import Breakable
from game.things.enemies.graph import Fact, graph_named
from game.things.enemies.spec import Enemy
from game.things.logic.spec import Gate
from game.things.pickups.spec import Intel, Key, Trinket

R = TypeVar("R", bound=Struct)

USUAL_TIME_LIMIT = 60 * SECOND
USUAL_STOP = Offset(dx=2)
GONE_WHEN_HACKED = (Trinket, Intel, Key, Breakable)


def ignored_by(kind: type[Struct]) -> set[str]:
    """The fields that never matter to a kind."""
    if not issubclass(kind, Enemy):
        return {"reset"} if issubclass(kind, GONE_WHEN_HACKED) else set()
    graph = graph_named(kind(0, 0).tag)
    ignored = {"patrol"} if graph.behaviour.moves == "fixed" else set()
    if not any(node.heeds & Fact.HACKED for node in graph.nodes):
        return ignored | {"hackable", "needs_key", "reset"}
    return ignored | {"hackable", "reset"} if graph.behaviour.shielded else ignored


def overruled(record: Struct, field: str) -> str:
    """How another setting keeps this one from mattering for now, or "" if none does."""
    match record, field:
        case Thing(hackable=False, needs_key=None), "reset":
            return "Only if hackable"
        case Thing(needs_key=str()), "hackable":
            return "With its key"
        case Laser(dark=0), "lit" | "phase":
            return "Set “Off for” first"
        case Gate(logic="and" | "or" | "not"), "delay":
            return "Delay gates only"
        case Fan(on=False, reverses=False), "reverses":
            return "Only if it starts on"
    return ""


def with_consequences(before: R, after: R) -> R:
    """A change, and whatever else must change for it to have its effect."""
    if isinstance(before, Stage) and isinstance(after, Stage):
        if after.goal != before.goal:
            limit = (after.time_limit or USUAL_TIME_LIMIT) if after.goal == "time" else 0
            return replace(after, time_limit=limit)
        if after.time_limit != before.time_limit and (after.time_limit or after.goal == "time"):
            return replace(after, goal="time" if after.time_limit else "exit")
    for name in after.__struct_fields__:
        motion = getattr(after, name)
        set_going = isinstance(motion, Motion) and motion.mode != getattr(before, name).mode
        if set_going and motion.mode != "still" and not motion.stops:
            return replace(after, **{name: replace(motion, stops=(USUAL_STOP,))})
    return after
