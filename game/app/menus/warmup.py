"""Work done ahead while the title waits, so that the first level opens at once."""

from collections.abc import Iterator
from contextlib import suppress

from pygame import Surface

from game.app.app import App
from game.formats.errors import StageError


def warm_up(app: App) -> Iterator[None]:
    """A step for each frame: the modules of play, then the art that its first frame needs."""
    from game.engine.build import load

    yield
    from game.render.scene import Scene

    yield
    import game.app.campaign.campaign_play  # noqa: F401

    yield
    with suppress(StageError):  # it says why when it is chosen
        stage = app.catalogue.stage(app.save.last or next(iter(app.catalogue.order), ""))
        world = load(stage)
        yield
        Scene(stage, world).draw(Surface((64, 64)), world)
