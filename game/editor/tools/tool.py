"""What every drag across the level has, and what every tool adds to that."""

import math
from typing import ClassVar, Literal

from msgspec import Struct

from game.assets.palette import CYAN, Colour
from game.audio.cues import Ui
from game.editor.canvas.viewport import spot_of
from game.editor.model.area import Area, Place, Spot
from game.editor.tools.workbench import Workbench
from game.formats.thing import Thing


class Gesture(Struct, dict=True):
    """Changes the level as it goes. It is committed after `release`, or else cancelled."""

    bench: Workbench
    place: Place

    def __post_init__(self) -> None:
        self.level, self.origin = self.bench.level, self.place
        self.start = self.spot = spot_of(self.place)
        self.outline: Area | None = None  # shown, with its size, while it lasts
        self.wandered = False

    def move(self, place: Place) -> None:
        last, self.place, self.spot = self.spot, place, spot_of(place)
        self.wandered |= math.dist(self.origin, place) * self.bench.view.zoom > self.bench.reach / 2
        if self.spot != last:
            self.reach(last)

    def press(self) -> None:
        self.reach(self.spot)

    def reach(self, last: Spot) -> None:
        """The pointer has come to another tile."""

    def release(self) -> None:
        pass

    def tick(self, sound: Ui) -> None:
        """The pitch climbs with the height on the screen, so that a stroke plays a phrase."""
        self.bench.sound(sound, 2 ** ((self.start[1] - self.spot[1] + self.spot[0] % 3) % 12 / 24))


class Tool(Gesture):
    """The class is what the toolbar offers, and an instance is one drag with it."""

    name: ClassVar[str]  # of its button and its icon
    title: ClassVar[str]
    tip: ClassVar[str]
    shortcut: ClassVar[str]
    paints = False  # with the chosen part
    targets: ClassVar[Literal["tiles", "things", "both"]] = "tiles"  # what a press acts on
    thing_colour = CYAN  # of the brackets that show what a press would act on
    tile_colour: ClassVar[Colour | None] = CYAN

    @classmethod
    def begin(cls, bench: Workbench, place: Place) -> Gesture:
        return cls(bench, place)

    @classmethod
    def target(cls, bench: Workbench, place: Place) -> int | None:
        """The thing that a press would act on. A tool for both reaches tiles through scenery."""
        wholly = cls.targets == "things"
        return None if cls.targets == "tiles" else bench.thing_at(place, wholly=wholly)

    @classmethod
    def preview(cls, bench: Workbench) -> Thing | None:
        """The thing that a press would put down."""
        return bench.part if cls.paints and not isinstance(bench.part, str) else None
