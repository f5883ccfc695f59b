from collections.abc import Iterator

from msgspec.structs import replace

from game.assets.palette import CYAN, LILAC, TEAL
from game.editor.model.handles import Handle, set_to, stop_handles, stop_place
from game.editor.model.traits import TRAITS, Guide, Traits
from game.formats.fields import TILE, Offset
from game.formats.tilemap import Cells
from game.things.bosses.spec import PHASES, Angler, Auditor, Boss, Hound, Root, Warden
from game.things.bosses.warden import ARENA_DOWN, ARENA_UP
from game.things.enemies.editing import ENEMY


def _handles(warden: Warden, version: int) -> Iterator[Handle]:
    edge = warden.x + warden.footprint[0]
    place = edge + warden.range, warden.y + 0.5
    yield Handle("size", place, lambda x, y: set_to(warden, range=x - edge))
    grips = stop_handles(
        warden, warden.posts, lambda stops: replace(warden, posts=stops), flat=False
    )
    yield from (grip for grip in grips if grip.role == "stop" or len(warden.posts) < PHASES - 1)


def _guides(warden: Warden, version: int, cells: Cells, chosen: bool) -> Iterator[Guide]:
    """Its arena at each post, and the way between them."""
    places = [stop_place(warden, stop) for stop in (Offset(), *warden.posts)]
    across = warden.range + warden.footprint[0] / 2
    for x, y in places:
        top, bottom = y + 0.5 - ARENA_UP / TILE, y + 0.5 + ARENA_DOWN / TILE
        yield Guide("zone", [(x - across, top), (x + across, bottom)], LILAC)
    if warden.posts:
        yield Guide("dots", places, CYAN if chosen else TEAL)


WARDEN = Traits(
    "Enemies",
    stands=True,
    boxed=True,
    ignored=("hackable", "needs_key", "reset"),
    handles=_handles,
    guides=_guides,
    in_walls="anywhere",
)
TRAITS[Boss] = ENEMY
TRAITS[Hound] = WARDEN
TRAITS[Auditor] = replace(WARDEN, ignored=(*WARDEN.ignored, "facing"))
TRAITS[Angler] = replace(WARDEN, stands=False)
TRAITS[Root] = replace(TRAITS[Auditor], behind=True)
