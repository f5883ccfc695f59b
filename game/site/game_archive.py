"""pygbag packs the game and fills the page's template."""

import os
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from game import paths
from game.site.archives import unzipped, zipped
from game.site.cache import cached, read_tree, write_tree
from game.site.imports import Shipped
from game.site.steps import run

TEMPLATE = Path(paths.WEB, "index.html")
DATA_FOLDERS = "assets", "rulesets", "things"


def game_files(reach: Shipped) -> dict[str, bytes]:
    """The game's modules, its art and its rulesets."""
    data = {
        f"game/{folder}/{name}": content
        for folder in DATA_FOLDERS
        for name, content in read_tree(Path(paths.PACKAGE, folder)).items()
        if not name.endswith((".py", ".toml"))  # scores are rendered at build time
    }
    return reach.sources | data


def pack(main: bytes, files: Mapping[str, bytes], title: str, icon: bytes) -> tuple[bytes, str]:
    """The archive, and the page with pygbag's fields filled. `title` is HTML."""
    # pygbag leaves out bytecode, so the game goes in as a zip of its own.
    staged = {"main.py": main, "game.zip": zipped(files)}

    def fill(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as temporary:
            work = Path(temporary)
            write_tree(work / "game", staged)
            write_tree(work, {"icon.png": icon})
            options = ["--build", "--no_opt", f"--title={title}", "--icon=icon.png"]
            options += [f"--template={TEMPLATE}"]
            env = os.environ | {"PYTHONUTF8": "1"}
            pygbag = (sys.executable, "-m", "pygbag")
            run(*pygbag, *options, "game", cwd=work, env=env, doing="Packing with pygbag")
            built = work / "game/build/web"
            write_tree(folder, {n: (built / n).read_bytes() for n in ("game.apk", "index.html")})

    folder = cached("archive", (staged, title, TEMPLATE, Path(__file__)), fill)
    # Stored, not deflated, so that the site's own, stronger compression can work on it.
    return zipped(unzipped(folder / "game.apk")), (folder / "index.html").read_text("utf-8")
