"""Each family stands alone, and docs/extending.md works as it is written."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from game.audio.cues import CUES
from game.autopilot.navigation import NAVIGATION
from game.editor.model.traits import TRAITS
from game.engine.events import happenings
from game.engine.rules import RULES
from game.families import FAMILIES
from game.formats.kinds import KINDS
from game.formats.thing import Exit, Hero, Thing
from game.render.looks import LOOKS
from game.render.reactions import REACTIONS
from game.things.enemies.graph import behaviour_from

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
USED_BY = {"pickups": ["doors"]}  # a block holds a trinket
USED_BY |= {family: ["bosses"] for family in ("anchors", "enemies", "noise")}
for family in "pickups", "logic", "doors", "carriers", "beams", "enemies":
    USED_BY[family] = [*USED_BY.get(family, []), "lockdown"]
CROSS_THE_GLUE = """
from game.formats.run import RIGHT
from game.things.carriers.spec import Glue
from tests.support.arena import FLAT, Arena
arena = Arena(FLAT, Glue(0, 9, width=9, hackable=True))
print(arena.play(64, RIGHT).tile()[0], arena.hack(1).play(48, RIGHT).tile()[0])
"""


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(ROOT / "game", tmp_path / "game")
    shutil.copytree(ROOT / "levels", tmp_path / "levels")
    return tmp_path


def python(folder, *arguments):
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT)))}
    return subprocess.check_output([sys.executable, *arguments], cwd=folder, env=env, text=True)


def assert_has_just(folder, tags):
    report = json.loads(python(folder, "-m", "tests.support.tour"))
    assert Path(report["package"]).parent == folder
    assert report["stage"] == report["editor"] == report["schema"] == sorted(tags)
    assert (report["screen"], report["solved"]) == ("edit", True)


@pytest.mark.parametrize("first", range(3))
def test_a_family_goes_with_its_folder_and_its_line(first, copy):
    """A third of them at a time, because a tour of the whole game takes seconds."""
    third = sorted(set(FAMILIES) - {"player"})[first::3]
    gone = {name for family in third for name in (family, *USED_BY.get(family, []))}
    listing = copy / "game/families.py"
    for name in gone:
        shutil.rmtree(copy / "game/things" / name)
        listing.write_text(listing.read_text().replace(f'    "{name}",\n', ""))
    modules = [import_module(f"game.things.{name}.spec").__name__ for name in gone]
    assert_has_just(copy, [kind(0, 0).tag for kind in KINDS if kind.__module__ not in modules])


def test_the_manual_adds_a_working_kind_in_one_folder(copy):
    for name, block in re.findall(r"\*\*`(\S+)`\*\*.*?```\w+\n(.*?)```", PAGE, re.DOTALL):
        with (copy / "game/things/carriers" / name).open("a") as file:
            file.write(f"\n\n{block}")
    assert_has_just(copy, ["glue", *(kind(0, 0).tag for kind in KINDS)])
    assert python(copy, "-c", CROSS_THE_GLUE).split() == ["3", "9"]


def test_the_sprinter_of_the_manual_is_a_valid_behaviour():
    sprinter = behaviour_from(json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1]))
    assert (sprinter.speed, sprinter.states["searching"].ticks) == (180, 120)
    assert "aiming" in sprinter.states


@pytest.mark.parametrize("declared", [RULES, LOOKS, TRAITS, NAVIGATION], ids=lambda one: one.part)
def test_every_kind_is_declared_and_one_that_is_not_names_the_file(declared):
    assert all(declared[kind] for kind in (*KINDS, Hero, Exit))
    with pytest.raises(LookupError, match=f"{declared.part}.py"):
        declared[type("Stray", (Thing,), {})]


def test_every_event_is_seen_and_heard():
    assert all(REACTIONS[what] and CUES[what] for what in happenings())
