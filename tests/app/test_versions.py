"""A stage keeps the version that chooses its rules, however it travels."""

import pytest
from msgspec.structs import replace

from game import rulesets
from game.formats import link
from game.formats.campaign import level_ids, load_earlier, load_stage
from game.formats.link import bits, letters, records
from game.formats.reader import write_stage
from game.host.events import FileOpened, Pasted
from game.saves.codec import decode
from game.saves.model import PlayedLinks
from tests.support.maker import Maker
from tests.support.player import Player, clearing_run, corridor

TOO_NEW = replace(corridor(), version=3)


@pytest.fixture(params=[1, 2])
def stage(request, levels):
    return replace(corridor(), version=request.param)


def test_a_link_plays_with_its_ghost_and_is_remembered(stage):
    run = clearing_run(stage)
    player = Player(f"level={link.encode(stage, run)}")
    player.until(lambda: not player["checking"])
    assert player["verified"]
    (played,) = decode(player.shelf["links"], PlayedLinks).links
    assert link.decode(played.code)[:2] == (stage, run)
    assert run.rules == stage.version


def test_a_file_plays(stage):
    player = Player()
    player.send(FileOpened("level.json", write_stage(stage)))
    player.step()
    assert link.decode(player.fragment).stage == stage


def test_a_draft_comes_back_in_its_version(stage):
    maker = Maker().drop(stage)
    maker.rest()
    assert maker.reloaded().level.stage().version == stage.version


def test_an_attempt_is_saved_and_resumed(stage, levels):
    (levels / "a.json").write_bytes(write_stage(stage))
    player = Player("play=a")
    player.hold("ArrowRight", 20)
    player.look_away()
    later = Player("play=a", shelf=player.shelf)
    assert (later["tick"], later["hash"]) == (player["tick"], player["hash"])
    assert later["tick"] >= 20


def test_an_attempt_starts_over_under_other_rules(stage, levels):
    (levels / "a.json").write_bytes(write_stage(stage))
    player = Player("play=a")
    player.hold("ArrowRight", 20)
    player.look_away()
    (levels / "a.json").write_bytes(write_stage(replace(stage, version=3 - stage.version)))
    assert Player("play=a", shelf=player.shelf).heard("starts over")


def code_of(stage):
    """`link.encode` refuses to write what would not open."""
    return letters.to_letters(
        bits.bytes_of(bits.golomb(link.LINK_VERSION) + records.write_record(stage))
    )


@pytest.mark.usefixtures("levels")
@pytest.mark.parametrize("person", [Player, Maker])
@pytest.mark.parametrize(
    "event", [FileOpened("level.json", write_stage(TOO_NEW)), Pasted(code_of(TOO_NEW))]
)
def test_version_3_is_refused_as_newer(person, event):
    assert TOO_NEW.version == rulesets.NEWEST + 1
    player = person()
    player.send(event)
    player.step(2)
    if "Remix it" in player["menu"]:
        player.choose("Remix it")
    assert "needs a newer release" in player["message"]


def test_the_campaign_plays_by_the_newest_rules_and_its_earlier_layouts_by_the_first():
    assert {load_stage(level).version for level in level_ids()} == {2}
    assert {earlier.version for level in level_ids() if (earlier := load_earlier(level))} == {1}
