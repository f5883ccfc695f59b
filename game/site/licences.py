"""The game's licence, and the notices that the site's third-party code asks for."""

from collections.abc import Mapping
from pathlib import Path

from game import paths
from game.site import downloads, sdl_source
from game.site.node import HERE

RULE = "=" * 79
RECIPE = "pygame_wheel sdl_source sdl_patches patches interpreter interpreter_map glue webassembly"


def licence_files(wheel_licences: Mapping[str, bytes]) -> dict[str, bytes]:
    """The notice, and what the LGPL asks for pygame-ce: its source, and the means to rebuild it."""
    source = downloads.source_archive(downloads.PYGAME)
    notice = Path(paths.WEB, "licenses.txt").read_text("utf-8")
    # The wheel carries the game's licence inside the package, as it does the page's files.
    own = Path(paths.WEB).with_name("LICENSE").read_text("utf-8")
    third_party = notice.format(pygame_source=source.name, sdl=sdl_source.VERSION)
    parts = [f"Null Route: its code, art, music, levels and prose\n\n{own}\n", third_party]
    for name, text in wheel_licences.items():
        title = name.replace(".dist-info", "").replace("/licenses/", ": ")
        parts.append(f"{RULE}\n{title}\n{RULE}\n\n{text.decode(errors='replace')}")
    recipe = [HERE / f"{name}.py" for name in RECIPE.split()]
    files = {f"source/{file.name}": file.read_bytes() for file in (source, *recipe)}
    return {"licenses.txt": "\n".join(parts).encode(), **files}
