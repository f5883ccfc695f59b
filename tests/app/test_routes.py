"""Links, files, addresses and embedding pages."""

from functools import partial
from itertools import count
from urllib.parse import quote

import pytest
from msgspec.structs import replace

from game.app.shared import shared_play
from game.editor.model.drafts import library
from game.engine.replay import RunCheck
from game.formats.fields import as_time
from game.formats.link import decode, encode, share_url
from game.formats.reader import write_run, write_stage
from game.formats.run import fingerprint, stage_hash
from game.host.dialog import Copyable
from game.host.events import AddressChanged, Command, FileOpened, Pasted
from game.saves.codec import decode as decode_save
from game.saves.codec import encode as encode_save
from game.saves.model import Best, PlayedLink, PlayedLinks
from game.things.scenery.spec import Decal, Sign
from tests.support.player import Player, clearing_run, corridor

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
def test_a_level_opens_however_it_arrives_and_the_level_in_play_is_saved(event):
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
    ("fragment", "cause"), [("play=9-9", "no level"), (f"level={encode(STAGE)[:-9]}", "damaged")]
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
    assert list(player["menu"]) == ["Play again", "Watch your best run", "Play the full game"]
    player.choose("Play the full game")
    assert (player.links, owner.shelf) == ([player.share_address], before)


RUN = clearing_run(STAGE)


def visitor(stage=STAGE, run=None, **options):
    player = Player(f"level={encode(stage, run)}", **options)
    player.until(lambda: not player["checking"])
    return player


def passed_on(player, row):
    player.choose(row)
    return decode(next(item.text for item in player.dialog.items if isinstance(item, Copyable)))


@pytest.mark.parametrize("embedded", [False, True])
def test_a_race_starts_at_the_first_input_and_so_does_a_restart(embedded):
    player = visitor(run=RUN, embedded=embedded)
    for _ in range(2):
        player.step(30)
        assert player["tick"] == 0
        player.hold("ArrowRight", 5)
        player.step(10)
        assert player["tick"] > 10
        player.send(Command("restart"))


def test_words_after_a_link_are_no_damage_and_stay_out_of_the_address():
    player = Player(f"level={encode(STAGE)} have fun")
    player.step(3)
    assert (player.fragment, player.heard("damaged")) == (f"level={encode(STAGE)}", False)


@pytest.mark.parametrize("frames", [0, 60], ids=["unchecked", "checked"])
def test_sharing_a_level_before_clearing_it_keeps_its_run(frames):
    player = Player(f"level={encode(STAGE, RUN)}")
    player.step(frames)
    player.tap("Escape")
    assert passed_on(player, "Share").run == RUN


def test_an_unknown_id_in_an_embed_is_reported_whole():
    ((name, detail),) = Player("level=loading dok", embedded=True).reports
    advice = 'the ids run from "a" to "d"'
    assert (name, detail["message"]) == ("error", f'there is no level "loading dok"; {advice}')


def test_a_run_that_fails_is_not_passed_on():
    player = visitor(run=RUN.cut_to(5))
    player.tap("Escape")
    assert passed_on(player, "Share").run is None


def test_a_file_s_run_is_checked_and_survives_a_reload():
    player = Player()
    player.send(FileOpened("gift.json", write_stage(STAGE, RUN)))
    player.step()
    player.until(lambda: player["verified"])
    assert decode(player.fragment).run == RUN


@pytest.mark.parametrize("later", [None, RUN.cut_to(5)], ids=["no run", "a false run"])
def test_a_link_without_a_good_run_leaves_the_remembered_run_in_place(later):
    player = visitor(run=later, shelf=visitor(run=RUN).shelf)
    (link,) = decode_save(player.shelf["links"], PlayedLinks).links
    assert (decode(link.code).run, player["verified"]) == (RUN, True)


def test_a_good_run_replaces_a_remembered_false_one():
    player = visitor(run=RUN, shelf=visitor(run=RUN.cut_to(5)).shelf)
    (link,) = decode_save(player.shelf["links"], PlayedLinks).links
    assert decode(link.code).run == RUN


def shelf_with(stage, key, run):
    link = PlayedLink(key(stage), stage.title, "", encode(stage), Best(50), run)
    shelf = Player().shelf
    shelf["links"] = encode_save(PlayedLinks(1, (link,)))
    return shelf


@pytest.mark.parametrize("key", [fingerprint, stage_hash], ids=["today's", "first release's"])
def test_a_best_time_outlasts_a_sign_s_typo_and_a_swapped_decal(key):
    before = corridor(Sign(4, 3, text="Helo"), Decal(6, 3))
    after = corridor(Sign(4, 3, text="Hello"), Decal(6, 3, art="cat"))
    player = visitor(after, shelf=shelf_with(before, key, RUN))
    (link,) = decode_save(player.shelf["links"], PlayedLinks).links
    assert (link.best.ticks, link.run, decode(link.code).stage) == (50, RUN, after)


def test_a_stored_best_run_is_replayed_before_it_makes_a_challenge():
    player = visitor(shelf=shelf_with(STAGE, stage_hash, RUN.cut_to(5)))
    player.tap("Escape")
    assert passed_on(player, "Share").run is None


@pytest.mark.parametrize("level", ["undergroundlab", "loading dock"])
def test_a_maker_s_ids_open_in_an_embed(levels, level):
    (levels / f"{level}.json").write_bytes(write_stage(STAGE))
    for fragment in f"level={level}", f"play={quote(level)}":
        assert Player(fragment, embedded=True)["level"] == level
    player = Player("play=a", embedded=True)
    player.send(Command("load", level))
    player.step()
    assert player["level"] == level


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (FileOpened("a.jpg", b"\xff\xd8\xff\xe0"), "a JPEG picture, not a level"),
        (FileOpened("a.jpg", b"\xff\xd8\xff\xe0", "save"), "a JPEG picture, not a save"),
        (FileOpened("a.json", write_stage(STAGE), "save"), "a stage file, not a save. To play"),
        (Pasted(write_run(RUN).decode()), "a recorded run, not a level"),
    ],
)
def test_the_wrong_thing_is_named_and_a_level_still_opens_over_the_message(event, words):
    player = Player()
    player.send(event)
    player.step()
    assert words in player["message"]
    player.send(FileOpened("gift.json", write_stage(STAGE)))
    player.step()
    assert player["title"] == "Gift"


def test_an_empty_box_is_not_called_a_file():
    player = Player()
    player.choose("Shared levels", "Open a link")
    player.answer("play", code="")
    assert "Nothing was entered" in player["message"]


def test_a_remix_keeps_the_level_s_run():
    player = visitor(run=RUN)
    player.tap("Escape")
    player.choose("Remix")
    player.look_away()
    (draft,) = library(player.storage)
    assert draft.open()[:2] == (STAGE, RUN)


def test_a_slow_check_shares_no_frame_with_play_and_says_when_it_gives_up(monkeypatch):
    monkeypatch.setattr(shared_play, "RunCheck", partial(RunCheck, clock=count(step=0.2).__next__))
    player = Player(f"level={encode(STAGE, RUN)}")
    player.press("ArrowRight")
    frames = player.until(lambda: not player["checking"])
    assert 0 < player["tick"] < 0.7 * frames
    assert (player.heard("too slow to check"), player["verified"]) == (True, False)
