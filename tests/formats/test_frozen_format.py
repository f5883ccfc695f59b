"""Stored levels outlive the code. Whatever is in `frozen_format.txt` must stay true for ever."""

from pathlib import Path
from typing import get_args

import jsonschema
import msgspec
import pytest
from hypothesis import given

from game.formats import link
from game.formats.kinds import KINDS
from game.formats.link import records
from game.formats.model import Stage
from game.formats.pack import Pack
from game.formats.plain import defaults_of, plain
from game.formats.reader import read_stage, write_stage
from game.formats.run import Run, stage_hash
from game.formats.schema import stage_schema
from tests.support.stages import DOCK
from tests.support.strategies import seeded, stages

HERE = Path(__file__).parent
DOCS = HERE.parents[1] / "docs"
VALIDATOR = jsonschema.Draft202012Validator(msgspec.json.decode(stage_schema()))


def facts():
    """A line for each wire number, field, default and choice that links and files rely on."""
    found, waiting, seen = [], [Stage, Run, Pack, *KINDS], set()

    def shape(hint, place):
        arguments = get_args(hint)
        if hasattr(hint, "__metadata__"):
            return shape(arguments[0], place)
        if arguments and all(isinstance(one, str) for one in arguments):
            found.extend(f"{place} choice {n} is {one}" for n, one in enumerate(arguments))
            return "choice"
        if set(arguments) == set(KINDS):
            return "thing"
        if isinstance(hint, type) and issubclass(hint, msgspec.Struct):
            waiting.append(hint)
        inner = [shape(one, place) for one in arguments if one is not ...]
        return f"[{', '.join(inner)}]" if inner else hint.__name__

    for kind in waiting:
        if kind in seen:
            continue
        seen.add(kind)
        name, own, bases = kind.__name__, records.own_fields(kind), records.owners(kind)[:-1]
        waiting.extend(bases)
        if kind in KINDS:
            found.append(f"{name} is wire {kind.number}, a kind of {bases[-1].__name__}")
        inherited = defaults_of(bases[-1]) if bases else {}
        for field, default in defaults_of(kind).items():
            shown = "nothing" if default is msgspec.NODEFAULT else plain(default)
            if field in own:
                held = shape(kind.__annotations__[field], f"{name}.{field}")
                found.append(f"{name}.{field} is field {list(own).index(field)}, of {held}")
            if field in own or default != inherited[field]:
                found.append(f"{name}.{field} defaults to {shown!r}")
    return found


def test_wire_numbers_field_order_choices_and_defaults_never_change():
    frozen = (HERE / "frozen_format.txt").read_text().splitlines()
    assert sorted(set(frozen) - set(facts())) == []


def test_additions_to_the_format_are_frozen_too():
    frozen = (HERE / "frozen_format.txt").read_text().splitlines()
    added = [fact for fact in facts() if fact not in frozen]
    assert not added, "append to frozen_format.txt:\n" + "\n".join(added)


def test_no_two_kinds_share_a_wire_number():
    assert len({kind.number for kind in KINDS}) == len(KINDS)


@pytest.mark.parametrize("name", ["latin", "cyrillic"])
def test_links_made_by_the_first_release_still_open(name):
    opened = link.decode((HERE / "golden" / f"{name}.txt").read_text())
    assert opened.stage == read_stage((HERE / "golden" / f"{name}.json").read_bytes())
    assert opened.run == Run(1, stage_hash(opened.stage), ((40, 2, 0), (1, 2, 1), (12, 18, 0)))


def test_the_published_schema_is_fresh():
    published = (DOCS / "stage.schema.json").read_bytes()
    assert published == stage_schema(), "run: nullroute schema > docs/stage.schema.json"


@seeded(15)
@given(stages(max_things=4))
def test_the_schema_accepts_what_we_write(stage):
    assert VALIDATOR.is_valid({"$schema": "here", **msgspec.json.decode(write_stage(stage))})


def test_the_schema_catches_a_misspelt_key():
    assert not VALIDATOR.is_valid(msgspec.json.decode(DOCK.replace("links", "link")))


def test_the_manual_lists_every_kind_of_thing_with_its_fields():
    rows = (DOCS / "formats.md").read_text(encoding="utf-8").splitlines()
    for kind in KINDS:
        (row,) = (row for row in rows if row.startswith(f"| `{kind(0, 0).tag}` |"))
        assert all(f"`{field}`" in row for field in records.own_fields(kind)), row
