"""Clearing stages with no route, and the commands."""

import msgspec
import pytest

from game.autopilot.explore import explore
from game.autopilot.search import StuckError
from game.cli import main
from game.engine.replay import replayed
from game.formats import link
from game.formats.reader import read_run, write_run, write_stage
from game.formats.run import LEFT, RIGHT, Input, record
from game.things.doors.spec import Door
from game.things.logic.spec import Gate, Socket, Terminal
from game.things.pickups.spec import Key, Trinket
from tests.autopilot.test_autopilot_routes import CHASM, CORRIDOR
from tests.support.arena import stage_of
from tests.support.generated import generated

DOOR = Door(20, 3, id="door", height=3)
GATED = stage_of(CORRIDOR, Terminal(6, 3, links=("door",)), DOOR, Trinket(9, 3), par=400)


@pytest.mark.parametrize("seed", [7, 37, 41])
def test_a_generated_stage_is_cleared(seed):
    stage = generated(seed)
    assert replayed(stage, explore(stage)).cleared


@pytest.mark.parametrize(
    "things",
    [
        [Terminal(4, 3, links=("both",)), Terminal(6, 3, links=("both",))],
        [Terminal(4, 3, gives_key="pink"), Terminal(6, 3, needs_key="pink", links=("both",))],
        [Key(0, 1), Terminal(6, 3, needs_key="amber", links=("both",))],
        [Terminal(9, 3, links=("both",), reset=60)],
        [Terminal(4, 3, links=("trap",)), Terminal(9, 3, links=("both",))],
        [Socket(4, 3, cell=True), Socket(9, 3, links=("door",))],
    ],
    ids=["and", "given key", "fetched key", "timer", "trap", "cell"],
)
def test_a_lock_is_worked_out(things):
    gate = [Gate(2, 1, id="both", links=("door",))] * (things[0].tag != "socket")
    stage = stage_of(CORRIDOR, *things, *gate, DOOR, Door(15, 3, id="trap", height=3, open=True))
    assert replayed(stage, explore(stage)).cleared


def test_an_exit_that_wants_every_trinket_gets_them():
    stage = stage_of(CORRIDOR, Trinket(0, 1), Trinket(9, 1), goal="trinkets")
    assert replayed(stage, explore(stage)).cleared


def test_a_dead_end_is_located():
    with pytest.raises(StuckError, match=r"stuck at 5,4.*no walk, jump"):
        explore(stage_of(CHASM))
    with pytest.raises(StuckError, match=r"stuck at 19,3.*barred by door"):
        explore(stage_of(CORRIDOR, DOOR))


@pytest.fixture
def levels(tmp_path):
    (tmp_path / "routes").mkdir()
    (tmp_path / "gate.json").write_bytes(write_stage(GATED))
    (tmp_path / "routes/gate.json").write_text('{"steps": [{"hack": "terminal"}]}')
    return tmp_path


def test_solve_writes_a_run_that_clears(levels):
    assert main(["solve", str(levels / "gate.json"), "--out", str(levels / "run")]) == 0
    assert replayed(GATED, read_run((levels / "run").read_bytes())).cleared


def test_solve_fails_and_says_where(levels, capsys):
    (levels / "gate.json").write_bytes(write_stage(stage_of(CHASM)))
    assert main(["solve", str(levels / "gate.json"), "--out", str(levels / "run")]) == 1
    assert "stuck at 5,4" in capsys.readouterr().err
    assert not (levels / "run").exists()


def test_solve_never_writes_over_its_own_input(levels, capsys):
    level = levels / "gate.json"
    assert main(["solve", str(level), "--out", str(level)]) == 1
    assert "not a run" in capsys.readouterr().err
    assert level.read_bytes() == write_stage(GATED)


def test_a_recorded_level_passes_its_audit_until_it_is_edited(levels, capsys):
    folder = ["--levels", str(levels)]
    assert main(["record", *folder]) == 0
    assert (levels / "ghosts/gate.json").exists()
    assert main(["audit", *folder]) == 0
    assert main(["sheet", "gate", str(levels / "sheet.png"), "--frames", "2", *folder]) == 0
    assert (levels / "sheet.png").read_bytes().startswith(b"\x89PNG")
    edited = msgspec.structs.replace(GATED, things=(*GATED.things, Trinket(0, 1)))
    (levels / "gate.json").write_bytes(write_stage(edited))
    assert main(["audit", *folder]) == 1
    assert "record it again" in capsys.readouterr().out


def test_verify_prints_a_line_of_json_for_a_campaign_level(capsys):
    assert main(["verify", "--json", "1-1"]) == 0
    line = msgspec.json.decode(capsys.readouterr().out)
    assert (line["level"], line["cleared"]) == ("1-1", True)
    assert line["trinkets"][0] == line["trinkets"][1] > 0
    assert {"ticks", "hacks", "intel", "hash"} < set(line)


def test_verify_plays_the_run_in_a_link(capsys):
    assert main(["verify", link.encode(GATED, explore(GATED))]) == 0
    assert main(["verify", link.encode(GATED, record(GATED, [Input(LEFT)] * 9))]) == 1
    assert "NOT CLEARED" in capsys.readouterr().out
    assert main(["verify", link.encode(GATED)]) == 1
    assert "no recorded solution" in capsys.readouterr().err


@pytest.mark.parametrize("rules", [1, 2, 99])
def test_verify_plays_a_run_file_whatever_it_was_recorded_on(tmp_path, capsys, rules):
    walk = msgspec.structs.replace(record(GATED, [Input(RIGHT)] * 300), rules=rules, stage=7)
    (file := tmp_path / "run.json").write_bytes(write_run(walk))
    assert main(["verify", link.encode(stage_of(CORRIDOR)), "--run", str(file)]) == 0
    assert "link: cleared after" in capsys.readouterr().out
    assert main(["verify", link.encode(stage_of(CHASM)), "--run", str(file)]) == 1
    assert "NOT CLEARED: dies" in capsys.readouterr().out
    assert main(["verify", "1-1", "--run", str(file), "--json"]) == 1  # not its own solution
    line = msgspec.json.decode(capsys.readouterr().out)
    assert (line["cleared"], line["hacks"]) == (False, 0)


def test_verify_says_what_is_wrong_with_a_run_file(levels, capsys):
    for arguments, complaint in [
        (["1-1", "--run", str(levels / "gate.json")], "not a run"),
        (["1-1", "--run", str(levels / "absent.json")], "absent.json: No such file"),
        (["--run", str(levels / "gate.json")], "needs a LEVEL"),
    ]:
        assert main(["verify", *arguments]) == 1
        assert complaint in capsys.readouterr().err
