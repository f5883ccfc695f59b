"""Version 2's rules and format stay as they are, also once there is a version 3."""

import json
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

from game import paths, rulesets
from tests.frozen.format_today import format_today
from tests.frozen.second_release import LINKS

PLAY_BOTH = """
import sys
from game import paths, rulesets
paths.RULESETS, rulesets.NEWEST = sys.argv[1], 3
from msgspec.structs import replace
from game.formats.link import decode
from tests.frozen.second_release import LINKS
from tests.frozen.state_hashes import state_hashes
stage, run, _ = {name: decode(frozen["link"]) for name, frozen in LINKS.items()}["swimming"]
print(*(state_hashes(replace(stage, version=version), run)[-1] for version in (2, 3)))
"""


def test_the_second_ruleset_is_as_it_was_released():
    folder = Path(paths.RULESETS, "2")
    documents = {
        path.relative_to(folder).as_posix(): json.loads(path.read_bytes())
        for path in folder.rglob("*.json")
    }
    assert zlib.crc32(json.dumps(sorted(documents.items())).encode()) == 1121077425


def test_nothing_is_added_to_the_format_of_a_released_version():
    released = Path(paths.RULESETS, str(rulesets.NEWEST), "format.json")
    if released.exists():
        advice = "a new kind, field or choice needs a new version: see docs/extending.md"
        assert format_today() == json.loads(released.read_bytes()), advice


def test_a_version_3_with_other_tuning_leaves_version_2_alone(tmp_path):
    folder = shutil.copytree(paths.RULESETS, tmp_path / "rulesets")
    (folder / "3").mkdir(exist_ok=True)
    (folder / "3" / "ruleset.json").write_text('{"swim": {"speed": 300}}')
    second, third = subprocess.check_output([sys.executable, "-c", PLAY_BOTH, folder]).split()
    assert second.decode() == LINKS["swimming"]["hashes"][-1] != third.decode()
