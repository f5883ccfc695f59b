import json
import random
import textwrap
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.cli import main
from game.formats import campaign, link
from game.formats.errors import NewerError, StageError
from game.formats.kinds import KINDS
from game.formats.link import guessing, letters, packs
from game.formats.link.finding import PACK_MARK
from game.formats.opening import identify
from game.formats.pack import MAX_LEVELS, OpenedPack, PackLevel, pack_of, read_pack, write_pack
from game.formats.reader import read_stage, write_stage
from game.formats.run import Input, record
from game.formats.story import Speech
from game.rulesets import NEWEST
from game.site.levels import campaign_files
from game.site.steps import BuildError
from game.things.jacks.spec import Jack
from game.things.scenery.spec import Sign
from tests.support.player import clearing_run, corridor
from tests.support.stages import sample

SITE = "https://example.org/game/"
GOLDEN = Path(__file__).parent / "golden"
ONE, TWO = corridor(title="One"), corridor(Sign(4, 3, text="Стой! 止まれ 🛑\n"), title="Two")
BRIEFING = (Speech("Two doors.", "Mo", "sad"),)
PACK = pack_of(
    [PackLevel(ONE, BRIEFING, clearing_run(ONE)), PackLevel(TWO, run=clearing_run(TWO))],
    "Night Shift",
    "Ann",
)
CODE = packs.encode_pack(PACK)


def opened(data):
    return identify(data).pack()


def test_a_pack_comes_back_whole_from_its_file_and_from_a_link_that_went_through_mail():
    wrapped = textwrap.indent(textwrap.fill(f"Try {packs.pack_url(SITE, PACK)} now", 41), "> ")
    for data in write_pack(PACK), b"\xef\xbb\xbf" + write_pack(PACK), CODE, wrapped:
        assert opened(data) == OpenedPack(PACK)


def test_every_scenario_and_every_kind_survives_a_pack_s_link():
    files = sorted(GOLDEN.parents[1].glob("scenarios/*/stage.json"))[: MAX_LEVELS - 1]
    things = (*(kind(1, 1) for kind in KINDS), Jack(1, 1, circuit=None))
    stage = replace(ONE, version=NEWEST, things=things)
    pair = record(stage, [Input(2, 3)] * 5, [Input(64), Input(17)])
    levels = (PackLevel(read_stage(file.read_bytes()), run=pair) for file in files)
    pack = pack_of([PackLevel(stage, run=pair), *levels])
    assert (
        letters.from_letters(link.parts_of(packs.encode_pack(pack))[0][:-1])[1:2] == packs.BY_ROWS
    )
    assert packs.decode_pack(packs.encode_pack(pack)).pack == pack


def test_a_link_that_has_been_given_out_still_opens():
    assert opened((GOLDEN / "pack.txt").read_text()) == read_pack(
        (GOLDEN / "pack.json").read_bytes()
    )


@pytest.mark.parametrize("source", ["campaign", "campaign with runs", "scattered"])
def test_five_levels_are_at_least_15_percent_shorter_than_five_links(source):
    levels = [PackLevel(sample(seed)) for seed in range(5)]
    if source != "scattered":
        levels = [
            PackLevel(
                campaign.load_stage(one),
                run=campaign.load_solution(one) if "runs" in source else None,
            )
            for one in campaign.level_ids()[:5]
        ]
    apart = sum(len(link.share_url(SITE, level.stage, level.run)) for level in levels)
    assert len(packs.pack_url(SITE, pack_of(levels))) <= 0.85 * apart


def test_a_pack_too_large_to_guess_goes_by_columns_and_a_link_cannot_ask_for_more(monkeypatch):
    monkeypatch.setattr(guessing, "MOST_WORK", 100)
    code = packs.encode_pack(PACK)
    assert code != CODE
    assert opened(code) == OpenedPack(PACK)
    with pytest.raises(StageError, match="a pack's stages can hold"):
        opened(CODE)


def test_damage_to_the_runs_costs_only_the_runs():
    assert opened(CODE[:-5]) == OpenedPack(PACK.without_runs(), (packs.RUNS_LOST,))
    tree = json.loads(write_pack(PACK))
    tree["levels"][1]["run"] = 7
    pack, (note,) = opened(json.dumps(tree))
    assert [bool(level.run) for level in pack.levels] == [True, False]
    assert note.startswith('level 2, "Two": the recorded run')


def test_bytes_that_are_no_pack_are_refused_even_with_a_true_checksum():
    chance, whole = random.Random(1), letters.from_letters(link.parts_of(CODE)[0][:-1])
    for _ in range(60):
        data = whole[: chance.randrange(2, len(whole) - 30)] + chance.randbytes(40)
        with pytest.raises(StageError):
            packs.decode_pack(letters.to_letters(data))
    with pytest.raises(NewerError):
        opened(letters.to_letters(PACK_MARK + b"\2" + whole))


FILE = write_pack(PACK)
WORDY = replace(ONE, things=(Sign(1, 1, text="a" * 2000),) * 600)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (f"{SITE}#level={CODE[:90]}", "the pack's link is damaged"),
        (CODE[:50] + CODE[51:], "the pack's link is damaged"),
        (FILE[:-40], "the pack's file is damaged"),
        (FILE.replace(b'"pack":1', b'"pack":2'), "this pack needs a newer release"),
        (FILE.replace(b'"sign"', b'"sing"'), r'level 2, "Two": things\[3\]'),
        (FILE.replace(b'"briefing"', b'"brefing"'), 'level 1, "One": .*did you mean "briefing"'),
        (FILE.replace(b"Night Shift", b"n" * 81), "title"),
        (b'{"pack": 1, "levels": []}', "1 to 40 levels, and this has 0"),
        (b'{"pack": 1, "levels": [3]}', 'level 1: each of a pack\'s levels needs a "stage"'),
        (write_pack(pack_of([PackLevel(ONE)] * (MAX_LEVELS + 1))), "and this has 41"),
        (write_pack(pack_of([PackLevel(WORDY)] * 2)), "a pack's stages can hold 2 MB"),
        (FILE + b" " * 2**22, "a pack can hold 4 MB"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_pack_that_is_damaged_or_past_a_limit_is_refused_by_name(data, words):
    with pytest.raises(StageError, match=words):
        opened(data)


@pytest.fixture
def nullroute(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pack.json").write_bytes(FILE)
    (tmp_path / "one.json").write_bytes(write_stage(ONE, clearing_run(ONE)))
    (tmp_path / "bare.json").write_bytes(write_stage(TWO))
    return lambda *words: (main(list(words)), *capsys.readouterr())


def test_several_levels_make_a_link_that_check_and_verify_take_level_by_level(nullroute):
    _, url, _ = nullroute("link", "one.json", "bare.json", "pack.json:2", "--title", "Three")
    assert opened(url).pack.title == "Three"
    status, out, _ = nullroute("check", url.strip())
    assert (status, [line[:10] for line in out.splitlines()]) == (
        0,
        [f"link:{n}: ok" for n in "123"],
    )
    status, out, errors = nullroute("verify", "--json", url.strip())
    assert [json.loads(line)["cleared"] for line in out.splitlines()] == [True, False, True]
    assert (status, errors[:35]) == (1, "link:2: it has no recorded solution")


def test_a_pack_goes_from_file_to_link_and_back(nullroute):
    assert nullroute("convert", nullroute("link", "pack.json")[1], "-")[1] == FILE.decode()
    assert "not a pack, so it will not be replaced" in nullroute("convert", CODE, "one.json")[2]


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("solve pack.json", "pack.json: this is a pack of 2 levels; add :1 to :2"),
        ("check pack.json:3", "there is no level 3: it has 2"),
        ("link one.json one.json --run one.json", "--run takes one level"),
        ("link one.json bare.json --ghost", "bare.json: this level has no recorded solution"),
        ("link" + " pack.json" * 21, "1 to 40 levels, and this has 42"),
    ],
)
def test_a_command_says_why_it_cannot_use_a_pack(nullroute, words, refusal):
    status, _, errors = nullroute(*words.split())
    assert status == 1
    assert refusal in errors


def test_a_pack_s_file_is_a_site_s_campaign(tmp_path):
    idle = replace(PACK.levels[1], run=record(TWO, [Input()]))
    (file := tmp_path / "pack.json").write_bytes(
        write_pack(replace(PACK, levels=(PACK.levels[0], idle)))
    )
    made, files = campaign_files(file)
    assert (made.id, made.title, made.order) == ("pack-night-shift", "Night Shift", ("1", "2"))
    assert made.zones[0].exploits[0].briefing == BRIEFING
    assert files["game/levels/2.json"] == write_stage(TWO)
    assert [name for name in files if "solutions" in name] == ["game/levels/solutions/1.json"]
    file.write_bytes(write_stage(ONE))
    with pytest.raises(BuildError, match="a stage file, not a pack"):
        campaign_files(file)
