"""What goes into the browser's runtime."""

import io
import zipfile

import pytest

from game.site.builder import build_site
from game.site.cache import write_tree
from game.site.imports import reachable
from game.site.interpreter import checked
from game.site.node import pyodide_folder
from game.site.parts import PARTS
from game.site.patches import patched
from game.site.steps import BuildError


def reach_of(folder, main, **modules):
    files = {f"game/{name}.py": source for name, source in {"__init__": "", **modules}.items()}
    write_tree(folder, {name: text.encode() for name, text in {"main.py": main, **files}.items()})
    return reachable(folder / "main.py", folder / "game")


def entries(archive):
    return zipfile.ZipFile(io.BytesIO(archive))


def only(site, prefix, suffix):
    (content,) = (site[n] for n in site if n.startswith(prefix) and n.endswith(suffix))
    return content


def test_imports_inside_functions_ship_and_those_for_type_checking_do_not(tmp_path):
    main = "if TYPE_CHECKING:\n import game.types, decimal\ndef later():\n from game import rare"
    rare = "import numpy as np\nfrom . import near\ndef f(): import heapq; np.unique"
    reach = reach_of(tmp_path, main, rare=rare, near="", types="", unused="import socket")
    assert set(reach.sources) == {"main.py", "game/__init__.py", "game/rare.py", "game/near.py"}
    assert reach.wanted == {"numpy", "numpy:unique", "heapq"}


def test_a_missing_module_of_the_game_fails_the_build(tmp_path):
    with pytest.raises(BuildError, match=r"main\.py imports game\.gone"):
        reach_of(tmp_path, "def later():\n import game.gone")


def test_a_library_that_the_browser_lacks_fails_the_build(tmp_path):
    (tmp_path / "main.py").write_text("def later():\n    import pygame.mixer")
    with pytest.raises(BuildError, match=r"No module named 'pygame\.mixer'"):
        build_site(main=tmp_path / "main.py")


def test_a_patch_that_has_lost_its_place_fails_the_build():
    with pytest.raises(BuildError, match=r"pkgdata\.py no longer holds"):
        patched({"pygame/pkgdata.py": b"rewritten = True"})


def test_an_interpreter_other_than_the_one_that_is_mapped_is_not_cut():
    pinned = (pyodide_folder() / "pyodide.asm.wasm").read_bytes()
    assert checked(pinned).binary() == pinned
    with pytest.raises(BuildError, match=r"interpreter_map\.py"):
        checked(pinned[:-1] + b"?")


def test_the_site_has_only_bytecode_and_nothing_that_is_for_building(site):
    archive = entries(only(site, "game-", ".apk"))
    assert sorted(archive.namelist()) == ["assets/game.zip", "assets/main.py"]
    libraries = (
        only(site, f"{name}-", ".zip")
        for name in ("stdlib", "packages", *(f"part-{p}" for p in PARTS if p != "importers"))
    )
    zips = [archive.read("assets/game.zip"), *libraries]
    names = [name for content in zips for name in entries(content).namelist()]
    assert {"game/engine/tick.pyc", "game/levels/1-1.json", "pygame/_native.so"} <= set(names)
    unwanted = ("game/site", "game/cli", "game/levels/routes", "game/host/desktop", "numpy/linalg")
    assert not [name for name in names if name.endswith(".py") or name.startswith(unwanted)]
