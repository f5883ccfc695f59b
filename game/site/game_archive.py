"""pygbag packs the game and fills the page's template."""

import os
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from game import paths
from game.site.archives import zipped
from game.site.cache import cached, read_tree, write_tree
from game.site.imports import Reach
from game.site.node import HERE
from game.site.runtime import Runtime, compiled
from game.site.steps import run

TEMPLATE = Path(paths.WEB, "index.html")
BUILD_TIME_ASSETS = "scores/"
FIXED_DATE = 1_700_000_000  # a zip records dates, and its name must depend on content alone


def game_files(reach: Reach, runtime: Runtime) -> dict[str, bytes]:
    """The game's modules as bytecode, and its art."""
    sources = {name: source for name, source in reach.sources.items() if name != "main.py"}

    def fill(folder: Path) -> None:
        # Not optimised: the game must do in the browser just what it does in its tests.
        write_tree(folder, compiled(sources, runtime.stdlib, optimize=0))

    bytecode = cached("game", (sources, runtime.stdlib, HERE / "wasm/compile.py"), fill)
    art = {
        f"game/assets/{name}": content
        for name, content in read_tree(Path(paths.ASSETS)).items()
        if not name.endswith(".py") and not name.startswith(BUILD_TIME_ASSETS)
    }
    return read_tree(bytecode) | art


def pack(main: bytes, files: Mapping[str, bytes], title: str, icon: bytes) -> tuple[bytes, str]:
    """The archive, and the page with pygbag's fields filled. `title` is HTML."""
    # pygbag leaves out bytecode, so the game goes in as a zip of its own.
    staged = {"main.py": main, "game.zip": zipped(files)}

    def fill(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as temporary:
            work = Path(temporary)
            write_tree(work / "game", staged)
            write_tree(work, {"icon.png": icon})
            for name in staged:
                os.utime(work / "game" / name, (FIXED_DATE, FIXED_DATE))
            options = ["--build", "--no_opt", f"--title={title}", "--icon=icon.png"]
            options += [f"--template={TEMPLATE}"]
            env = os.environ | {"TZ": "UTC", "PYTHONUTF8": "1"}
            pygbag = (sys.executable, "-m", "pygbag")
            run(*pygbag, *options, "game", cwd=work, env=env, doing="Packing with pygbag")
            built = work / "game/build/web"
            write_tree(folder, {n: (built / n).read_bytes() for n in ("game.apk", "index.html")})

    folder = cached("archive", (staged, title, TEMPLATE, Path(__file__)), fill)
    return (folder / "game.apk").read_bytes(), (folder / "index.html").read_text("utf-8")
