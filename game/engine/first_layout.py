"""Reads snapshots from the first release, where the hero was row 0 and kinds shared columns."""

from game.engine.columns import THINKS
from game.engine.scalars import Ints
from game.engine.world import World

COLUMNS = """
flags x y width height facing vx vy dx dy push_x push_y contact riding carry_x carry_y floats
thrown drop_until ported_until goal_x goal_y pace group cares hacked reset_at drives inputs
powered active unswitched on solid due changed_at leg value state mood news pitch turn_to
turn_rate known_x known_y connection wait_until
""".split()  # noqa: SIM905
STATUS = """
tick outcome steers buttons coyote jump_buffer jumping pushing keys cells trinkets intel hacks
seen checkpoint backlog
""".split()  # noqa: SIM905
# What a shared column is now called, for each kind that used it.
RENAMED = {
    "elevator": {"leg": "stop", "wait_until": "rests_until", "value": "stood_at"},
    "bumper": {"value": "bounced_at"},
    "gate": {"value": "next_output"},
    "shot": {"on": "friendly", "value": "owner"},
    "thinker": {"on": "aiming", "value": "wounds"},
}


def read_first_layout(
    world: World, status: list[int], cells: Ints, values: Ints, columns: dict[str, Ints]
) -> dict[str, int]:
    """Write its cells into `columns`, and return its status."""
    for cell, value in zip(cells.tolist(), values.tolist(), strict=True):
        column, row = divmod(cell, world.hero)
        kind = "thinker" if world.rules[row].components & THINKS else world.things[row].tag
        name = RENAMED.get(kind, {}).get(COLUMNS[column], COLUMNS[column])
        columns[name][row or world.hero] = value
    fields = dict(zip(STATUS, status, strict=True))
    fields["steers"] = fields["steers"] or world.hero
    for name in fields.keys() & columns.keys():
        columns[name][world.hero] = fields.pop(name)
    return fields
