"""The title picture and its rooftop, the link preview and icons, drawn by the game itself."""

import os
import sys
from pathlib import Path

import msgspec

from game.formats.story import Campaign
from game.site.cache import Ingredient, cached, read_tree
from game.site.imports import PACKAGE
from game.site.steps import run

PREVIEW_SCALE = 3
ICON_SIZES = (32, 192, 512)


def pictures(game: Ingredient, campaign: Campaign) -> dict[str, bytes]:
    """`game` is whatever the pictures may depend on."""
    story = msgspec.json.encode(campaign)

    def fill(folder: Path) -> None:
        (folder / "campaign.json").write_bytes(story)
        # In a process of its own, because it takes over pygame's display.
        env = os.environ | {"SDL_VIDEODRIVER": "dummy"}
        command = (sys.executable, "-m", __name__, folder)
        run(*command, cwd=PACKAGE.parent, env=env, doing="Drawing the title picture")
        (folder / "campaign.json").unlink()

    ingredients = game, story, Path(__file__), PACKAGE / "app/menus/poster.py"
    return read_tree(cached("pictures", ingredients, fill))


def _draw(folder: Path) -> None:
    import pygame

    from game.app.menus import poster
    from game.render.sprites import find

    pygame.display.init()
    pygame.display.set_mode((1, 1))
    title = poster.title_picture(str(folder))
    drawn = {"poster": title, "preview": pygame.transform.scale_by(title, PREVIEW_SCALE)}
    icon = find("icon").frame().convert_alpha()
    drawn |= {f"icon{size}": pygame.transform.scale(icon, (size, size)) for size in ICON_SIZES}
    for name, picture in drawn.items():
        pygame.image.save(picture, folder / f"{name}.png")
    (folder / poster.STILL).write_bytes(poster.paint_still())


if __name__ == "__main__":
    _draw(Path(sys.argv[1]))
