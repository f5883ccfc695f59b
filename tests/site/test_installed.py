"""The wheel, installed into an empty environment and used from another folder."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.support.commands import nullroute_serve

ROOT = Path(__file__).parents[2]
CLOSE_THE_WINDOW = """
import pygame
def flip():
    print("drawn")
    pygame.event.post(pygame.event.Event(pygame.QUIT))
pygame.display.flip = flip
"""


def run(*command, cwd, **env):
    done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def nullroute(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    uv = (sys.executable, "-m", "uv")
    run(*uv, "venv", "--python", sys.executable, "env", cwd=folder)
    pins = ("--constraints", ROOT / "requirements/play.txt")
    run(*uv, "pip", "install", "--python", "env", *pins, *folder.glob("*.whl"), cwd=folder)
    return folder / "env" / Path(sys.executable).parent.name / "nullroute"


def test_check_finds_the_campaign(nullroute, tmp_path):
    assert "1-1: ok" in run(nullroute, "check", "1-1", cwd=tmp_path)


def test_build_writes_the_same_site_as_the_checkout(nullroute, site, tmp_path):
    run(nullroute, "build", cwd=tmp_path)
    assert (tmp_path / "build/web/index.html").read_bytes() == site["index.html"]


def test_serve_serves_it(nullroute, site, tmp_path):
    with nullroute_serve(program=[nullroute], cwd=tmp_path) as server, urlopen(server.url) as page:
        assert page.read() == site["index.html"]


def test_desktop_draws_the_game(nullroute, site, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CLOSE_THE_WINDOW)
    home = {name: str(tmp_path) for name in ("PYTHONPATH", "XDG_DATA_HOME")}
    assert "drawn" in run(nullroute, "desktop", "1-1", cwd=tmp_path, **home)
