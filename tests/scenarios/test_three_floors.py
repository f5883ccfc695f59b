from itertools import groupby

from game.formats.fields import TILE
from tests.scenarios.harness import Scenario

LEFT_SO = "door", "lamp", "crate"


def test_the_first_floor_is_as_he_left_it_but_with_its_shutters_down():
    def moment(world):
        rows = {thing.id: row for row, thing in enumerate(world.things)}
        things = {name: (world.box(row), world.at.on[row]) for name, row in rows.items()}
        room = world.stage.room_at(*(pixels // TILE for pixels in world.centre(world.hero)))
        return room.name, things, world.loot_left

    moments = [moment(world) for world, _ in Scenario("three_floors").ticks()]
    visits = [list(stay) for _, stay in groupby(moments, lambda one: one[0])]
    assert [(stay[-1][0], stay[-1][2]) for stay in visits] == [
        ("Lobby", 1), ("Archive", 1), ("Vault", 0), ("Archive", 0), ("Lobby", 0),
    ]  # fmt: skip
    found, left, back = visits[0][0][1], visits[0][-1][1], visits[-1][0][1]
    assert all(found[name] != left[name] == back[name] for name in LEFT_SO)
    assert (left["shutter"][1], back["shutter"][1]) == (1, 0)
