"""Which of a level's ways an attempt has taken."""

from game.engine.world import World
from game.formats.story import Listing, Way


def ways_taken(listing: Listing, world: World) -> list[Way]:
    fired = {thing.id for row, thing in enumerate(world.things) if world.at.drives[row]}
    return [way for way in listing.ways if way.trigger in fired]
