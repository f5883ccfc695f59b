import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.formats import campaign
from game.formats.errors import StageError
from game.formats.fields import MAX_REGIONS, MAX_STAGE_BYTES, Region
from game.formats.reader import read_run, read_stage, write_run, write_stage
from game.formats.regions import regions_of
from game.formats.run import Input, record, stage_hash
from game.formats.tilemap import painted, tile_map
from game.things.enemies.spec import Drone
from tests.support.stages import DOCK, sample
from tests.support.strategies import runs, seeded, stages


@seeded(60)
@given(stages())
def test_any_stage_survives_json(stage):
    assert read_stage(write_stage(stage)) == stage


@seeded(20)
@given(runs())
def test_any_run_survives_json(run):
    assert read_run(write_run(run)) == run


def test_a_region_or_thing_is_written_to_a_line_without_its_defaults():
    lines = write_stage(read_stage(DOCK)).decode().splitlines()
    assert '    {"type": "door", "x": 14, "y": 14, "id": "gate"},' in lines
    assert '    {"type": "ground", "left": 0, "top": 15, "right": 40, "bottom": 17}' in lines


def test_spelling_out_a_default_changes_neither_the_file_nor_the_hash():
    spelt = read_stage(DOCK.replace('"guard"', '"drone", "reset": 600'))
    silent = read_stage(DOCK.replace('"guard"', '"drone"'))
    assert spelt.things[2] == Drone(28, 14)
    assert write_stage(spelt) == write_stage(silent)
    assert stage_hash(spelt) == stage_hash(silent)


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + DOCK.encode(),
        DOCK.replace("\n", "\r\n"),
        json.dumps(json.loads(DOCK), sort_keys=True),
        json.dumps(json.loads(DOCK, parse_int=float)),
        DOCK.replace("{", '{"$schema": "../docs/stage.schema.json",', 1),
    ],
    ids=["byte-order mark", "CRLF", "key order", "15.0", "$schema"],
)
def test_files_as_people_save_them_read_like_clean_ones(saved):
    assert read_stage(saved) == read_stage(DOCK)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["gate"]', '["gat"]', 'things[0].links: no thing has the id "gat"; did you mean "gate"?'),
        ('"title"', '"titel"', 'unknown key "titel"; did you mean "title"?'),
        ('"links"', '"link"', 'things[0]: unknown key "link"; did you mean "links"?'),
        ('"guard"', '"gaurd"', 'things[2].type: there is no type "gaurd"; did you mean "guard"?'),
        ('"ground"', '"Ground"', 'regions[0].type: "Ground" is not a choice; did you mean "gro'),
        ('"type": "guard", ', "", 'things[2]: the key "type" is missing'),
        ('"x": 28, ', "", 'things[2]: the key "x" is missing'),
        ('"x": 28', '"x": 28, "x": 9', 'things[2]: the key "x" is given twice'),
        ('"x": 28', '"x": 2.5', "things[2].x: expected a whole number from 0 to 1,023, not 2.5"),
        ('"x": 28', '"x": 40', "things[2].x: 40 is outside the stage, whose columns are 0 to 39"),
        ('"x": 28', '"x": 28, "id": "gate"', "things[2].id: things[1] already has the id"),
        ('"x": 28', '"x": 28, "variant": "../x"', "things[2].variant: there is no behaviour"),
        ('"x": 28', '"x": 28, "patrol": [{"x": 1}]', 'things[2].patrol[0]: unknown key "x"'),
        ('"x": 2, "y": 14', '"x": 2, "y": 17', "start.y: 17 is outside the stage"),
        ('"right": 40', '"right": 0', "regions[0].right: 0 must be more than left"),
        ('"bottom": 17', '"bottom": 18', "regions[0].bottom: 18 is outside the stage"),
        ('"width": 40', '"width": 1025', "width: expected a whole number from 4 to 1,024"),
        ('"version": 1', '"version": 3', "version: this needs a newer release"),
        ('["gate"]', '"gate"', "things[0].links: expected a list"),
        ("Loading Dock", "x" * 81, "title: 81 characters is too long; the limit is 80"),
        ('"height": 17,', '"height": 17', "line 3, column 3: not valid JSON"),
        ('"title"', '"\\u001b[2J"', 'unknown key "\\x1b[2J"'),
    ],
)
def test_errors_name_the_place_and_the_cause(old, new, message):
    with pytest.raises(StageError) as refusal:
        read_stage(DOCK.replace(old, new))
    assert str(refusal.value).startswith(message)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"things": [1, ]}', "remove the comma"),
        (b"// mine\n{}", "comments are not allowed"),
        (b'{"par": NaN}', "NaN"),
        (b'{"par": 1', "ends too soon"),
        (b"[]", "expected an object"),
        (b"[" * 100_000, "nested too deeply"),
        (DOCK.encode("utf-16"), "UTF-8"),
        (b" " * (2 * MAX_STAGE_BYTES + 1), "2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_stage_is_refused(data, cause):
    with pytest.raises(StageError, match=cause):
        read_stage(data)


def test_a_draft_with_a_dangling_link_can_be_stored_and_opened():
    stage = read_stage(DOCK)
    draft = replace(stage, things=stage.things[:1])
    assert read_stage(write_stage(draft), draft=True) == draft


def test_regions_that_would_take_seconds_to_paint_are_refused():
    whole = Region("ground", 0, 0, 1024, 256)
    stage = replace(sample(0, 1024, 256), regions=(whole,) * (MAX_REGIONS - 2000))
    with pytest.raises(StageError, match="regions: together they paint"):
        read_stage(write_stage(stage))


def test_a_stage_near_the_size_limit_is_written_so_that_it_reads_back():
    stage = sample(0, 1024, 256, regions=31_000, things=0)
    assert read_stage(write_stage(stage)) == stage


def test_a_run_longer_than_half_an_hour_is_refused():
    with pytest.raises(StageError, match="30 minutes"):
        read_run('{"rules": 1, "stage": 0, "stretches": [[108000, 0, 0], [1, 0, 0]]}')


@seeded(60)
@given(stages(max_regions=30, max_things=0), st.booleans())
def test_regions_of_a_grid_paint_that_grid(stage, leaned):
    cells = painted(stage.width, stage.height, stage.regions)
    regions = regions_of(tile_map(stage) if leaned else cells)
    assert np.array_equal(painted(stage.width, stage.height, regions), cells)


def test_a_room_carved_from_rock_takes_two_regions():
    room = (Region("ground", 0, 0, 20, 20), Region("empty", 3, 3, 9, 9))
    assert regions_of(painted(20, 20, room)) == room


def test_a_levels_folder_gives_stages_and_solutions_by_id(tmp_path):
    run = record(read_stage(DOCK), [Input(2)] * 5)
    (tmp_path / "solutions").mkdir()
    (tmp_path / "1-1.json").write_text(DOCK)
    for name in ("1-1", "1-1.fast", "1-10"):
        (tmp_path / "solutions" / f"{name}.json").write_bytes(write_run(run))
    folder = str(tmp_path)
    assert campaign.read_campaign(folder).order == ("1-1",)
    assert campaign.load_stage("1-1", folder) == read_stage(DOCK)
    assert campaign.solution_names("1-1", folder) == ["", "fast"]
    assert campaign.load_solution("1-1", "fast", folder) == run
    assert campaign.load_solution("1-2", folder=folder) is None
    with pytest.raises(StageError, match="no level"):
        campaign.load_stage("solutions/1-1", folder)


@pytest.mark.parametrize(("name", "place"), [("", "id"), ("mine", "zones")])
def test_a_campaign_is_told_what_cannot_be_empty(tmp_path, name, place):
    (tmp_path / "campaign.json").write_text(json.dumps({"version": 1, "id": name, "zones": []}))
    with pytest.raises(StageError, match=f"{place}: it cannot be empty"):
        campaign.read_campaign(str(tmp_path))
