from collections.abc import Iterator

from game.assets.palette import TEAL
from game.editor.model.traits import TRAITS, Guide, Traits
from game.engine.world import Physics
from game.formats.fields import TILE
from game.rulesets import section
from game.things.anchors.spec import Anchor


def _reach(anchor: Anchor, version: int, *_: object) -> Iterator[Guide]:
    """Where it can be hacked from, and so where the one before it in a chain must be."""
    physics = Physics(**section(version, Physics.section))
    x, y = anchor.x + 0.5, anchor.y + 0.5
    across, up = physics.reach_across / TILE, physics.reach_up / TILE
    yield Guide("zone", [(x - across, y - up), (x + across, y + up)], TEAL)


TRAITS[Anchor] = Traits("Devices", role="machine", ignored=("reset",), guides=_reach)
