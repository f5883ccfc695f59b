from typing import Annotated, Literal

from msgspec import Meta

from game.formats.fields import Text
from game.formats.thing import Thing

DecalArt = Literal[
    "arrow", "warning", "graffiti", "poster", "plant", "desk", "cooler", "barrel", "bin",
    "vending", "bench", "cart", "bones", "logo", "cat", "receptionist",
    # Landmarks, several tiles across.
    "truck", "noodle_stall", "billboard", "water_tower", "train",
    "statue", "monitor_wall", "aquarium", "copier", "clock",
    "generator", "mainframe", "router", "tape_reels", "coolant_tank",
    "headframe", "crystal", "drill", "fossil", "cryo_pod",
    "kennel", "in_tray", "diving_bell",
]  # fmt: skip


class Decal(Thing, frozen=True):
    """Scenery placed by hand."""

    number, unplayed = 16, ("art", "flipped")
    art: DecalArt = "arrow"
    flipped: bool = False


class Sign(Thing, frozen=True):
    """Shows its text nearby. {move} {jump} {hack} {up} {down} {rollback} name the controls."""

    number, unplayed = 19, ("text",)
    text: Text = ""


class Pods(Thing, frozen=True):
    """A rack of sleepers, numbered upward and then across from `first`."""

    number, unplayed = 47, ("first",)
    across: Annotated[int, Meta(ge=1, le=8)] = 4
    tiers: Annotated[int, Meta(ge=1, le=4)] = 2
    first: Annotated[int, Meta(ge=1, le=960)] = 1

    @property
    def footprint(self) -> tuple[int, int]:
        return self.across, 2 * self.tiers
