"""A pack's file as a levels folder, so that it can be a site's campaign."""

import re
from pathlib import Path

import msgspec

from game.formats.errors import StageError
from game.formats.opening import identify
from game.formats.pack import Pack
from game.formats.reader import write_run, write_stage
from game.formats.story import CAMPAIGN_VERSION, LONGEST_ID, Campaign, Listing, Zone
from game.site.steps import BuildError, announce

LONGEST_ZONE_NAME = 32


def pack_files(file: Path) -> dict[str, bytes]:
    """By their names in the folder. A level's id is its number."""
    try:
        pack, notes = identify(file.read_bytes()).pack()
    except StageError as error:
        raise BuildError(
            f"{file} is not a folder of levels, nor a pack that opens: {error}"
        ) from None
    for note in notes:
        announce(f"{file}: {note}")
    files = {"campaign.json": msgspec.json.encode(_campaign(pack))}
    for number, level in enumerate(pack.levels, 1):
        files[f"{number}.json"] = write_stage(level.stage)
        if level.run:
            files[f"solutions/{number}.json"] = write_run(level.run)
    return files


def _campaign(pack: Pack) -> Campaign:
    """Its id comes from the title, so players' saves outlast new versions of the file."""
    listings = (Listing(str(n), briefing=one.briefing) for n, one in enumerate(pack.levels, 1))
    return Campaign(
        version=CAMPAIGN_VERSION,
        id="-".join(["pack", *re.findall(r"[^\W_]+", pack.title.lower())])[:LONGEST_ID],
        title=pack.title,
        tagline=f"by {pack.author}"[:80] * bool(pack.author),
        zones=(Zone(pack.title[:LONGEST_ZONE_NAME], tuple(listings)),),
    )
