import json
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

from game import paths
from tests.frozen.test_frozen_links import LINKS

PLAY_BOTH = """
import sys
from msgspec.structs import replace
from game import paths
paths.RULESETS = sys.argv[1]
from game.formats.link import decode
from tests.frozen.digest import digests
stage, run, _ = decode(sys.argv[2])
print(*(digests(replace(stage, version=version), run.inputs())[-1] for version in (1, 2)))
"""


def test_the_first_ruleset_is_as_it_was_released():
    folder = Path(paths.RULESETS, "1")
    documents = {
        path.stem: json.loads(path.read_bytes()) for path in sorted(folder.rglob("*.json"))
    }
    what_it_allows = documents.pop("format")
    assert zlib.crc32(json.dumps(documents).encode()) == 588314880
    assert zlib.crc32(json.dumps(what_it_allows).encode()) == 3864871173


def test_retuning_version_2_leaves_version_1_alone(tmp_path):
    folder = shutil.copytree(paths.RULESETS, tmp_path / "rulesets")
    (folder / "2" / "ruleset.json").write_text('{"player": {"run": 483}}')
    frozen = LINKS["1-1"]
    command = [sys.executable, "-c", PLAY_BOTH, folder, frozen["link"]]
    first, second = subprocess.check_output(command, text=True).split()
    assert first == frozen["digests"][-1] != second
