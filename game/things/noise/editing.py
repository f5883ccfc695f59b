from collections.abc import Iterator

from game.assets.palette import MIST
from game.editor.model.traits import TRAITS, Guide, Traits, undriven
from game.formats.tilemap import Cells
from game.things.noise.spec import Speaker


def _earshot(speaker: Speaker, version: int, cells: Cells, chosen: bool) -> Iterator[Guide]:
    x, y = speaker.x + 0.5, speaker.y + 0.5
    yield Guide("circle", [(x, y), (x + speaker.radius, y)], MIST)


TRAITS[Speaker] = Traits(
    "Devices", variety="model", stands=True, role="machine", guides=_earshot, unfinished=undriven
)
