"""Links, files, addresses and embedding pages."""

import pytest
from msgspec.structs import replace

from game.host.dialog import Copyable
from game.host.events import AddressChanged, Command, FileOpened, Pasted
from game.stage.fields import as_time
from game.stage.link import encode, share_url
from game.stage.reader import write_stage
from tests.screens.rig import Player, clearing_run, corridor

pytestmark = pytest.mark.usefixtures("levels")

STAGE = corridor(title="Gift")
LINK = share_url("https://example.org/", STAGE)


def test_a_link_plays_at_once_and_its_run_becomes_a_ghost_only_when_verified():
    player = Player(f"level={encode(STAGE, clearing_run(STAGE))}")
    assert (player["screen"], player["verified"], player["ghosts"]) == ("play", False, 0)
    player.until(lambda: not player["checking"])
    assert (player["verified"], player["ghosts"]) == (True, 1)


def test_a_run_that_does_not_clear_costs_only_the_mark():
    run = clearing_run(STAGE)
    player = Player(f"level={encode(STAGE, replace(run, stretches=run.stretches[1:]))}")
    player.until(lambda: not player["checking"])
    assert (player["screen"], player["verified"], player["ghosts"]) == ("play", False, 0)


@pytest.mark.parametrize(
    "event",
    [
        Pasted(f"try this: {LINK}!"),
        Pasted(encode(STAGE)),
        AddressChanged(LINK.partition("#")[2]),
        FileOpened("gift.json", write_stage(STAGE)),
    ],
)
def test_a_level_opens_however_it_arrives_and_the_exploit_in_play_is_saved(event):
    player = Player("play=a")
    player.hold("ArrowRight", 10)
    player.send(event)
    player.step()
    assert player["title"] == "Gift"
    assert player.saved().exploits["a"].attempt


def test_the_paste_box_opens_a_code():
    player = Player()
    player.choose("Shared levels", "Open a link")
    player.answer("play", code=f" {encode(STAGE)}\n")
    assert player["title"] == "Gift"


def test_pasting_other_text_does_nothing():
    player = Player()
    player.send(Pasted("milk, eggs"))
    player.step()
    assert player["screen"] == "title"


@pytest.mark.parametrize(
    ("fragment", "cause"), [("play=9-9", "no exploit"), (f"level={encode(STAGE)[:-9]}", "damaged")]
)
def test_a_bad_address_names_the_cause_and_leads_to_the_title(fragment, cause):
    player = Player(fragment)
    assert cause in player["message"]
    player.tap("Enter")
    assert player["screen"] == "title"


def test_a_bad_file_leaves_the_player_where_they_were():
    player = Player("play=b")
    player.send(FileOpened("x.json", write_stage(STAGE).replace(b'["gate"]', b'["gat"]')))
    player.step()
    assert 'did you mean "gate"' in player["message"]
    player.tap("Enter")
    assert (player["screen"], player["level"]) == ("play", "b")


def test_a_played_link_is_remembered_with_its_best_time():
    player = Player(LINK.partition("#")[2])
    player.clear()
    later = Player(shelf=player.shelf)
    later.choose("Shared levels", "Gift")
    assert (later.heard("Gift, 0:01."), later["ghosts"]) == (True, 1)
    assert "slot1" not in player.shelf


def test_a_clear_can_be_sent_back_as_a_challenge():
    player = Player(LINK.partition("#")[2])
    player.clear()
    player.choose("Send a challenge")
    link = next(item.text for item in player.dialog.items if isinstance(item, Copyable))
    rival = Player(link.partition("#")[2])
    rival.until(lambda: rival["verified"])
    assert rival.heard(f"The time to beat is {as_time(player['tick'])}")


def test_an_invincible_clear_is_marked_and_is_never_sent_as_a_challenge():
    player = Player(f"level={encode(STAGE, clearing_run(STAGE))}")
    player.until(lambda: player["verified"])
    player.tap("Escape")
    player.choose("Options", "Accessibility", "Invincibility", "Back", "Back", "Resume")
    player.clear()
    assert player.heard(", assisted")
    assert player.reports[-1][1]["assisted"]
    assert "Share" in player["menu"]


def test_an_embed_obeys_its_page():
    player = Player("play=a", embedded=True)

    def command(*arguments, **options):
        player.send(Command(*arguments, **options))
        player.step()

    player.step(10)
    command("pause")
    tick = player["tick"]
    player.step(5)
    assert (player["screen"], player["tick"]) == ("paused", tick)
    command("resume")
    assert player["screen"] == "play"
    command("restart")
    assert player["tick"] < tick
    command("mute")
    assert player.sound.levels["music"] == 0
    command("load", LINK)
    assert player["title"] == "Gift"
    command("load", "9-9")
    assert player.reports[-1][0] == "error"


def test_an_embed_reports_its_play_and_neither_reads_nor_writes_saves():
    owner = Player("play=a")
    owner.clear()
    before = dict(owner.shelf)
    player = Player("play=a", embedded=True, shelf=owner.shelf)
    assert player["ghosts"] == 0
    player.hold("ArrowLeft", 40)
    player.step(40)
    player.clear()
    assert [name for name, _ in player.reports] == ["start", "death", "clear"]
    assert "par" in player.reports[-1][1]["marks"]
    assert list(player["menu"]) == ["Play again", "Play the full game"]
    player.choose("Play the full game")
    assert (player.links, owner.shelf) == ([player.share_address], before)
