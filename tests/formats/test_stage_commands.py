import pytest
from msgspec.structs import replace

from game.cli import main
from game.formats import link
from game.formats.campaign import load_solution
from game.formats.reader import RUN_LOST, read_stage, write_run, write_stage
from game.formats.run import Input, record
from game.formats.schema import stage_schema
from tests.support.stages import DOCK, sample

STAGE = read_stage(DOCK)


@pytest.fixture
def nullroute(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds dock.json; gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dock.json").write_text(DOCK)
    return lambda *words: (main(list(words)), *capsys.readouterr())


def test_check_reports_each_level_and_fails_if_any_is_invalid(nullroute, tmp_path):
    (tmp_path / "bad.json").write_text(DOCK.replace('["gate"]', '["gat"]'))
    status, out, errors = nullroute("check", "bad.json", "dock.json", "gone.json", ".")
    assert status == 1
    assert out.startswith("dock.json: ok: 40x17 tiles")
    bad, gone, folder = errors.splitlines()
    assert bad == 'bad.json: things[0].links: no thing has the id "gat"; did you mean "gate"?'
    assert gone.startswith("gone.json: there is no such file")
    assert folder.startswith(".: ")


def test_a_warning_does_not_fail_a_check(nullroute, tmp_path):
    (tmp_path / "dock.json").write_text(DOCK.replace('"y": 12', '"y": 16'))
    status, _, errors = nullroute("check", "dock.json")
    assert (status, errors) == (0, "dock.json: warning: at 20, 16: the trinket is inside a wall\n")


def test_a_link_converts_back_to_its_stage_as_a_url_or_a_bare_code(nullroute):
    _, url, _ = nullroute("link", "dock.json", "--base-url", "https://games.example/a/")
    assert url.startswith("https://games.example/a/#level=")
    assert nullroute("convert", url, "-") == (0, write_stage(STAGE).decode(), "")
    longer_than_a_file_name = link.encode(sample(1))
    assert read_stage(nullroute("convert", longer_than_a_file_name, "-")[1]) == sample(1)


def test_a_link_carries_a_run_only_of_its_own_stage(nullroute, tmp_path):
    run = record(STAGE, [Input(2)] * 9)
    (tmp_path / "run.json").write_bytes(write_run(run))
    assert link.decode(nullroute("link", "dock.json", "--run", "run.json")[1]).run == run
    status, _, errors = nullroute("link", link.encode(sample(1)), "--run", "run.json")
    assert status == 1
    assert "recorded on another stage" in errors


def test_a_failed_conversion_leaves_the_output_alone(nullroute, tmp_path):
    assert nullroute("convert", "gone.json", "dock.json")[0] == 1
    assert (tmp_path / "dock.json").read_text() == DOCK
    assert nullroute("convert", "dock.json", "no/such/folder.json")[0] == 1


def test_convert_replaces_a_stage_and_nothing_else(nullroute, tmp_path):
    (tmp_path / "map.tmx").write_text("<map/>")
    status, _, errors = nullroute("convert", "dock.json", "map.tmx")
    assert (status, errors) == (1, "map.tmx: this is not a stage, so it will not be replaced\n")
    assert (tmp_path / "map.tmx").read_text() == "<map/>"
    assert nullroute("convert", "dock.json", "dock.json")[0] == 0


def test_schema_prints_the_schema(nullroute):
    assert nullroute("schema") == (0, stage_schema().decode(), "")


@pytest.mark.parametrize("command", [("link", "dock.json"), ("build",)])
def test_an_address_with_undecodable_bytes_is_refused(nullroute, capsys, command):
    with pytest.raises(SystemExit):
        nullroute(*command, "--base-url", "https://caf\udce9.example/")
    assert "bytes that are not text" in capsys.readouterr().err


def test_verify_says_when_a_link_s_run_was_damaged(nullroute):
    code = link.encode(STAGE, record(STAGE, [Input()] * 9))
    status, _, errors = nullroute("verify", code[:-3])
    assert status == 1
    assert RUN_LOST in errors


@pytest.mark.parametrize("command", [("render",), ("sheet", "--frames", "0")])
def test_a_picture_for_a_missing_folder_is_refused_in_words(nullroute, command):
    status, _, errors = nullroute(*command, "1-1", "gone/out.png")
    assert (status, errors) == (1, "gone/out.png: No such file or directory\n")


def test_a_run_goes_from_a_link_to_a_file_and_back(nullroute):
    code = link.encode(STAGE, record(STAGE, [Input(2)] * 9))
    assert nullroute("convert", f"try this: {code} have fun", "kept.json")[0] == 0
    assert nullroute("link", "kept.json")[1].endswith(f"={code}\n")
    assert '"run"' not in nullroute("convert", "https://games.example/#play=1-1", "-")[1]


def test_a_run_that_clears_is_carried_whatever_stage_it_names(nullroute, tmp_path):
    run = replace(load_solution("1-1"), stage=0)
    (tmp_path / "run.json").write_bytes(write_run(run))
    assert link.decode(nullroute("link", "1-1", "--run", "run.json")[1]).run == run
    assert "a stage file, not a run" in nullroute("link", "1-1", "--run", "dock.json")[2]
    assert "a recorded run, not a level" in nullroute("check", "run.json")[2]
