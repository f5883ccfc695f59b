"""The shelf that Shared levels opens on: `featured/`, a levels folder inside the campaign's."""

from typing import NamedTuple

from game.formats.campaign import FEATURED, load_level, load_solution, read_campaign
from game.formats.errors import StageError
from game.formats.reader import Opened

MOST_FEATURED = 24


class Featured(NamedTuple):
    id: str
    blurb: str
    level: Opened  # with its solution, or else the run that its file carries


def read_shelf(levels: str) -> list[Featured]:
    """In the order of its `campaign.json`, or else by name."""
    folder = f"{levels}/{FEATURED}"
    listings = [one for zone in read_campaign(folder).zones for one in zone.exploits]
    if len(listings) > MOST_FEATURED:
        raise StageError(f"a shelf holds {MOST_FEATURED} levels at most, not {len(listings)}")
    shelf = []
    for listing in listings:
        level = load_level(listing.id, folder)
        run = load_solution(listing.id, folder=folder) or level.run
        shelf.append(Featured(listing.id, listing.blurb, level._replace(run=run)))
    return shelf
