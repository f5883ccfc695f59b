"""Drawing rooms, and writing what is said."""

import pytest

from game.editor.model import placing, sources
from game.editor.model.area import Area
from game.editor.model.level import Level
from game.editor.model.script import read_script, script_text
from game.formats.story import Speech


def test_rooms_are_drawn_sized_moved_named_and_kept_from_overlapping(maker):
    def edges():
        return [room.edges for room in maker.level.header.rooms]

    maker.push("room")
    maker.drag((3, 8), (8, 13))
    maker.drag((14, 8), (19, 13))
    maker.drag((8, 10), (10, 10))
    maker.drag((16, 10), (17, 9))
    assert edges() == [(3, 8, 11, 14), (15, 7, 21, 13)]
    maker.drag((6, 10))
    maker.push("Name")
    maker.answer("set", value="Lobby")
    maker.tap("Escape")
    maker.hesitate()
    maker.drag((17, 10), (11, 10))
    assert maker.heard('"Room 2" would overlap "Lobby"')
    assert edges() == [(3, 8, 11, 14), (15, 7, 21, 13)]
    maker.drag((17, 10))
    maker.push("Remove")
    assert edges() == [(3, 8, 11, 14)]


def test_rooms_keep_their_place_when_the_level_is_resized():
    level = Level(sources.example("story"))
    placing.resize(level, Area(-4, 2, 30, 17))
    assert [room.edges for room in level.header.rooms] == [(4, 0, 34, 15)]


def test_a_briefing_is_typed_as_a_script(maker):
    maker.push("level")
    for _ in range(40):
        if maker.state.__self__.top._focus != "Briefing":
            maker.tap("ArrowDown")
    maker.tap("Enter")
    maker.answer("set", value="x" * 241)
    assert "240 characters" in maker.warnings_shown()
    maker.answer("set", value="Mo (sad): Back by 10:30?\n\nIt rains.")
    assert maker.level.header.briefing == (
        Speech("Back by 10:30?", "Mo", "sad"),
        Speech("It rains."),
    )


@pytest.mark.parametrize(
    "speech", [Speech("Note: no speaker"), Speech("At 9:15"), Speech("a: b", "Joy Pell", "joy")]
)
def test_a_script_reads_back_as_it_was_written(speech):
    assert read_script(script_text([speech])) == (speech,)
