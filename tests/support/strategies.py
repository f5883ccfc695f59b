"""Hypothesis strategies for any valid stage and run, derived from the structs."""

from functools import cache

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from msgspec import inspect as shapes
from msgspec.structs import replace

from game import rulesets
from game.formats.explain import bare
from game.formats.fields import Point, Region
from game.formats.kinds import KINDS
from game.formats.model import Stage
from game.formats.run import JUMP, Input, Run
from game.formats.versions import vocabulary
from game.things.enemies.spec import Enemy


def seeded(examples):
    """Settings for a property test that is repeatable and has no time limit."""
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


@cache
def values(kind, version=rulesets.NEWEST):
    """Any value that fits a type's bounds. Optional fields are often left at their defaults."""
    return _of_shape(shapes.type_info(kind), version)


def _of_shape(shape, version):
    match bare(shape):
        case shapes.IntType(ge=ge, gt=gt, le=le, lt=lt):
            low, high = ge if gt is None else gt + 1, le if lt is None else lt - 1
            near_zero = st.integers(max(low, -8), min(high, max(low, 0) + 8))
            return near_zero | st.integers(low, high)
        case shapes.BoolType():
            return st.booleans()
        case shapes.NoneType():
            return st.none()
        case shapes.StrType(max_length=most):
            return st.text(max_size=most)
        case shapes.LiteralType(values=choices):
            return st.sampled_from(choices)
        case shapes.UnionType(types=options):
            return st.one_of([_of_shape(option, version) for option in options])
        case shapes.TupleType(item_types=items):
            return st.tuples(*(_of_shape(item, version) for item in items))
        case shapes.VarTupleType(item_type=item, max_length=most):
            return st.lists(_of_shape(item, version), max_size=min(most, 16)).map(tuple)
        case shapes.StructType(cls=cls, fields=fields):
            return _records(cls, fields, version)
    raise NotImplementedError(shape)


def _records(cls, fields, version):
    words, required, optional = vocabulary(cls, version), {}, {}
    for field in (field for field in fields if field.name not in words.later):
        choices = words.choices.get(field.name)
        drawn = st.sampled_from(choices) if choices else _of_shape(field.type, version)
        (required if field.required else optional)[field.name] = drawn
    return st.fixed_dictionaries(required, optional=optional).map(lambda given: cls(**given))


@cache
def _headers(version):
    fields = shapes.type_info(Stage).fields
    placed = "regions", "things", "rooms"
    return _records(Stage, [field for field in fields if field.name not in placed], version)


@st.composite
def stages(draw, max_width=48, max_height=24, max_regions=12, max_things=12, kinds=KINDS):
    """Any stage that the reader accepts, up to a size. Things may well be inside walls."""
    version = draw(st.sampled_from(range(rulesets.NEWEST, 0, -1)))
    kinds = [kind for kind in kinds if vocabulary(kind, version)]
    width, height = draw(st.integers(4, max_width)), draw(st.integers(4, max_height))
    columns, rows = st.integers(0, width - 1), st.integers(0, height - 1)

    def region():
        left, top = draw(columns), draw(rows)
        right, bottom = draw(st.integers(left + 1, width)), draw(st.integers(top + 1, height))
        return Region(draw(values(Region, version)).type, left, top, right, bottom)

    things = [
        draw(values(draw(st.sampled_from(kinds)), version))
        for _ in range(draw(st.integers(0, max_things)))
    ]
    ids = {thing.id or f"t{index}": index for index, thing in enumerate(things)}
    names = {index: name for name, index in ids.items() if draw(st.booleans())}
    links = st.lists(st.sampled_from(list(names.values())), max_size=3) if names else st.just([])

    def placed(index, thing):
        if isinstance(thing, Enemy) and thing.variant:
            thing = replace(
                thing, variant=draw(st.sampled_from(["", *rulesets.behaviours(version)]))
            )
        name = names.get(index, "")
        lifts = [names[n] for n in names if n < index and things[n].takes_mounts]
        rides = thing.mount and lifts and not thing.unmountable
        thing = replace(thing, mount=lifts[0] if rides else "")
        return replace(thing, x=draw(columns), y=draw(rows), id=name, links=tuple(draw(links)))

    return replace(
        draw(_headers(version)),
        version=version,
        width=width,
        height=height,
        start=Point(draw(columns), draw(rows)),
        exit=Point(draw(columns), draw(rows)),
        regions=tuple(region() for _ in range(draw(st.integers(0, max_regions)))),
        things=tuple(placed(index, thing) for index, thing in enumerate(things)),
    )


def _stretches(max_stretches, max_ticks, max_target):
    targets = st.just(0) | st.integers(0, max_target)
    stretch = st.tuples(st.integers(1, max_ticks), st.integers(0, 2 * JUMP - 1), targets)
    return st.lists(stretch, max_size=max_stretches).map(tuple)


def inputs(max_stretches=10, max_ticks=20, max_target=13):
    """A list with an `Input` for each tick, held in stretches as a player would."""
    stretches = _stretches(max_stretches, max_ticks, max_target)
    return stretches.map(lambda held: [Input(*keys) for ticks, *keys in held for _ in range(ticks)])


def runs():
    """Any run, for no stage in particular."""
    rules, stage = st.integers(1, 0xFFFF), st.integers(0, 0xFFFFFFFF)
    return st.builds(Run, rules, stage, _stretches(50, 2000, 0xFFFF), st.booleans())
