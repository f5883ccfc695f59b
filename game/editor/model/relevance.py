"""Which settings the rules take notice of, so that a form offers none that does nothing."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from game.editor.model.settings import Setting, fields_of
from game.editor.model.traits import TRAITS, traits_of
from game.formats.fields import SECOND
from game.formats.model import Room, Stage
from game.formats.thing import Thing

USUAL_TIME_LIMIT = 60 * SECOND


@cache
def settings_of(kind: type[Thing | Stage | Room], version: int) -> Sequence[Setting]:
    """A kind's own settings first, and then those that every thing has."""
    if not issubclass(kind, Thing):
        return fields_of(kind)
    traits = TRAITS[kind]
    found = [one for one in fields_of(kind) if one.path[0] not in traits.ignored]
    found.sort(key=lambda setting: setting.path[0] in Thing.__struct_fields__)
    return traits.settings(kind(0, 0), version, found)


def overruled(record: Thing | Stage | Room, field: str) -> str:
    """How another setting keeps this one from mattering for now, or "" if none does."""
    match record, field:
        case Thing(hackable=False, needs_key=None), "reset":
            return "Only if hackable"
        case Thing(needs_key=str()), "hackable":
            return "With its key"
    return traits_of(record).overruled(record, field) if isinstance(record, Thing) else ""


def with_its_goal(before: Stage, after: Stage) -> Stage:
    """A time limit and the goal that heeds it come and go together."""
    if after.goal != before.goal:
        limit = (after.time_limit or USUAL_TIME_LIMIT) if after.goal == "time" else 0
        return replace(after, time_limit=limit)
    if after.time_limit != before.time_limit and (after.time_limit or after.goal == "time"):
        return replace(after, goal="time" if after.time_limit else "exit")
    return after
