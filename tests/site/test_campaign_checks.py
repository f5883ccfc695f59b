"""What a build refuses in a maker's campaign, and how the campaign keeps its id."""

import pytest

from game.formats.reader import read_stage, write_run
from game.formats.run import Input, record
from game.site.levels import campaign_files
from game.site.steps import BuildError
from tests.support.campaigns import own_levels, stage

RIGHT = Input(2)


def solve(folder, level, ticks):
    (folder / "solutions").mkdir(exist_ok=True)
    run = record(read_stage(stage("Room")), [RIGHT] * ticks)
    (folder / f"solutions/{level}.json").write_bytes(write_run(run))


def ending(*cues, **shot):
    actors = [{"cues": [{"x": 1, "y": 1} | cue for cue in cues]}] if cues else []
    return {"endings": [{"title": "End", "shots": [{"actors": actors, **shot}]}]}


def test_a_solution_is_published_only_while_it_clears_its_stage(tmp_path, capsys):
    levels = own_levels(tmp_path, ids=("1", "1.5"))
    solve(levels, "1.5", 90)
    solve(levels, "typo", 90)
    assert [name for name in campaign_files(levels)[1] if "solutions" in name] == [
        "game/levels/solutions/1.5.json"
    ]
    assert "solutions/typo.json is left out" in capsys.readouterr().err
    (levels / "1.5.json").write_text(stage("Longer", exit_x=28))
    with pytest.raises(BuildError, match=r"solutions/1\.5\.json: it does not clear 1\.5\.json"):
        campaign_files(levels)
    assert not any("solutions" in name for name in campaign_files(levels, editing=True)[1])


@pytest.mark.parametrize(
    ("story", "cause"),
    [
        ({"zones": [{"name": "A", "exploits": []}]}, r"zones\[0\].exploits: there are no levels"),
        (ending({"sprite": "herro"}), r'cues\[0\].sprite: .* did you mean "hero"'),
        (ending({"sprite": "hero.runn"}), 'did you mean "run"'),
        (ending({"sprite": "decals/catt"}), 'did you mean "decals/cat"'),
        (ending({"at": 2}, {"at": 1}), r"cues\[1\].at"),
        (ending(speeches=[{"text": "Hi", "portrait": "nobody"}]), 'no portrait "nobody"'),
        (
            ending(regions=[{"type": "ground", "left": 0, "top": 20, "right": 9, "bottom": 22}]),
            "covers no tile",
        ),
        ({"endings": [{"title": "A"}, {"title": "B"}]}, "never shown"),
    ],
)
def test_a_mistake_in_the_story_stops_the_build_and_is_placed(tmp_path, story, cause):
    with pytest.raises(BuildError, match=cause):
        campaign_files(own_levels(tmp_path, **story))


def test_numbered_levels_play_in_order_of_their_numbers(tmp_path):
    order = ("level1", "Level2", "level10")
    assert campaign_files(own_levels(tmp_path, ids=order))[0].order == order


@pytest.mark.parametrize(
    ("folder", "story", "first_id"),
    [
        ("rooms", {}, "rooms"),
        ("rooms/levels", {}, "rooms"),
        ("rooms", {"id": "nullroute"}, "custom-rooms"),
        ("rooms", {"id": "home"}, "home"),
    ],
)
def test_a_campaign_keeps_the_id_of_the_first_release_when_its_folder_is_renamed(
    tmp_path, folder, story, first_id
):
    assert campaign_files(own_levels(tmp_path / folder, **story))[0].id == first_id
    (tmp_path / "rooms").rename(tmp_path / "halls")
    assert campaign_files(tmp_path / folder.replace("rooms", "halls"))[0].id == first_id
