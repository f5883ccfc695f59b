"""Where a body comes to rest, found without playing the ticks of its fall."""

from game.engine.columns import PLATFORM
from game.engine.events import Happened
from game.engine.grid import LANDING
from game.engine.systems.hazards import apply_hazards
from game.engine.systems.sleep import rezone
from game.engine.units import PIXEL
from game.engine.world import World
from game.formats.fields import TILE


def drop(world: World, player: int) -> str:
    """Lower him while all else stands still. Returns the hazard that he dies of, if any."""
    left, _, right, feet = world.box(player)
    below = world.within(world.rows(PLATFORM), left, feet, right, world.grid.height * TILE)
    decks = [top for top in world.boxes(below)[1].tolist() if top >= feet]
    room = 1
    while room > 0 and not world.events:
        gaps = (world.grid.room_below(x, feet - 1, LANDING) - 1 for x in (left, right - 1))
        room = max(0, min(TILE, *gaps, *(top - feet for top in decks)))
        feet += room
        world.at.y[player] += room * PIXEL
        apply_hazards(world)
        world.events = [event for event in world.events if event.row == player]
    rezone(world)
    return next((event.cause for event in world.events if event.what is Happened.DEATH), "")
