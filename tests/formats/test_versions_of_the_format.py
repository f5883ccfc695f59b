"""A stage holds only what its version had."""

import pytest
from msgspec.structs import replace

from game.formats import link
from game.formats.checks import check_stage
from game.formats.errors import StageError
from game.formats.model import Room
from game.formats.reader import read_stage
from game.formats.versions import kinds_of
from tests.support.stages import DOCK

OLD = read_stage(DOCK)
ADDITIONS = [({"rooms": (Room(0, 0, 9, 9),)}, 'rooms: "rooms"')]


def test_version_1_has_the_kinds_that_it_was_released_with():
    assert [kind.number for kind in kinds_of(1)] == list(range(29))


@pytest.mark.parametrize(("fields", "named"), ADDITIONS)
def test_an_addition_is_refused_by_name_until_the_version_is_raised(fields, named):
    with pytest.raises(StageError) as refusal:
        check_stage(replace(OLD, **fields))
    assert str(refusal.value) == f'{named} came after version 1; set "version": 2 to use it'
    updated = replace(OLD, version=2, **fields)
    assert link.decode(link.encode(updated)).stage == updated
