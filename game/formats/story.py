"""A campaign: the order of its levels, and the story told between them."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from game.formats.errors import quoted
from game.formats.fields import MAX_SPEECHES, Line, Name, Record, Region, Text, Theme

CAMPAIGN_VERSION = 1
LONGEST_ID = 80
MOST_WAYS = 4
LONGEST_SPEECH = 240  # characters
SET_WIDTH, SET_HEIGHT = 30, 17  # tiles
SPRITE_PATTERN = r"((decals/)?\w+(\.\w+)*)?"  # a file of art, then the animations to try

Seconds = Annotated[float, Meta(ge=0, le=120)]
Place = Annotated[float, Meta(ge=-64, le=128, description="tiles from the set's top left")]


class Speech(Record, frozen=True):
    """One box of dialogue. Without a speaker it is narration."""

    text: Annotated[str, Meta(max_length=LONGEST_SPEECH)]
    speaker: Name = ""
    portrait: Name = ""  # a picture's name, or just a mood of the speaker's


Script = Annotated[tuple[Speech, ...], Meta(max_length=MAX_SPEECHES)]


Role = Literal["level", "lesson", "heist", "boss", "side"]


class Way(Record, frozen=True):
    """A way through a level. It is found by a clear in which the trigger of this id has fired."""

    name: Name
    trigger: Name


class Listing(Record, frozen=True):
    """A level. `briefing` is told the first time in, and `debriefing` after the first clear.

    The story does not pass through a `side` level, which opens at `price` of its zone's trinkets.
    """

    id: Annotated[str, Meta(min_length=1, max_length=LONGEST_ID)]
    blurb: Annotated[str, Meta(max_length=120)] = ""
    briefing: tuple[Speech, ...] = ()
    debriefing: tuple[Speech, ...] = ()
    role: Role = "level"
    price: Annotated[int, Meta(ge=0, le=9999)] = 0
    ways: Annotated[tuple[Way, ...], Meta(max_length=MOST_WAYS)] = ()


class Zone(Record, frozen=True):
    name: Name
    exploits: tuple[Listing, ...]  # its levels, under the key that files have


class Cue(Record, frozen=True):
    """Where an actor's feet are at a moment of the shot, and its animation from then on."""

    x: Place
    y: Place
    at: Seconds = 0
    sprite: Name = ""  # the actor is hidden while this is empty
    flipped: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(SPRITE_PATTERN, self.sprite):  # it becomes a path
            like = '"hero", "hero.run" or "decals/cat"'
            raise ValueError(f"{quoted(self.sprite)} is not a sprite's name, such as {like}")


class Actor(Record, frozen=True):
    """Moves in straight lines from cue to cue, and rests at the last."""

    cues: Annotated[tuple[Cue, ...], Meta(min_length=1)]


class StoryShot(Record, frozen=True):
    """An animated scene, on a set of 30 by 17 tiles. An upright phone shows the middle 16 columns.

    It lasts `seconds`, or until its speeches have been read. They cover the top four rows.
    """

    theme: Theme = "streets"
    regions: tuple[Region, ...] = ()
    actors: tuple[Actor, ...] = ()
    speeches: tuple[Speech, ...] = ()
    seconds: Seconds = 4
    silence: Seconds = 0  # before the first speech, so that the actors get there first
    pan: Annotated[int, Meta(ge=-30000, le=30000)] = 0  # pixels along the skyline, for another view
    close: bool = False  # twice the size: the middle half of the set, and its lower half
    light: Literal["night", "dawn", "alarm", "blackout"] = "night"
    weather: Literal["none", "rain", "snow", "embers", "paper", "data"] = "none"


class Ending(Record, frozen=True):
    title: Line
    dossier: Annotated[int, Meta(ge=0, le=100, description="the least percentage")] = 0
    shots: tuple[StoryShot, ...] = ()


class Credit(Record, frozen=True):
    heading: Line
    text: Text = ""


class Campaign(Record, frozen=True, kw_only=True):
    """`id` keeps its saves apart from those of other campaigns on the same site."""

    version: Annotated[int, Meta(ge=1, le=CAMPAIGN_VERSION)]
    id: Annotated[str, Meta(min_length=1, max_length=LONGEST_ID)]
    title: Line = "Null Route"
    tagline: Line = ""
    zones: Annotated[tuple[Zone, ...], Meta(min_length=1)]
    endings: tuple[Ending, ...] = ()
    credits: tuple[Credit, ...] = ()

    def __post_init__(self) -> None:
        seen: set[str] = set()
        for level in self.order:
            if level in seen:
                raise ValueError(f'the level "{level}" is listed twice')
            seen.add(level)

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(each.id for zone in self.zones for each in zone.exploits)

    def ending(self, dossier: int) -> Ending | None:
        """The most demanding ending that a dossier this full, in percent, has earned."""
        earned = [ending for ending in self.endings if ending.dossier <= dossier]
        return max(earned, key=lambda ending: ending.dossier, default=None)
