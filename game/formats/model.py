"""A stage: rectangles of terrain, and the things placed among them."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, Literal

from msgspec import Meta

from game import rulesets
from game.formats import fields
from game.formats.fields import Line, Name, Point, Record, Region, Theme, Ticks
from game.formats.kinds import AnyThing
from game.formats.story import Script

STAGE_VERSION = rulesets.NEWEST  # a stage's version is that of its rules

# The order of every choice is its number in a link: append, never insert.
Music = Literal[
    "theme", "streets", "offices", "vaults", "mine", "title", "boss", "ending", "none",
    "hound", "auditor", "angler", "heist",
]  # fmt: skip
Goal = Literal["exit", "trinkets", "unseen", "time", "lockdown"]


class Room(Record, frozen=True):
    """A part of a stage that the camera keeps to. What it leaves unset is as in the stage."""

    left: Annotated[int, Meta(ge=0, le=fields.MAX_WIDTH)]
    top: Annotated[int, Meta(ge=0, le=fields.MAX_HEIGHT)]
    right: Annotated[int, Meta(ge=0, le=fields.MAX_WIDTH)]
    bottom: Annotated[int, Meta(ge=0, le=fields.MAX_HEIGHT)]
    name: Name = ""
    theme: Theme | None = None
    music: Music | None = None
    sky: fields.Sky | None = None
    weather: fields.Weather | None = None
    accent: fields.Accent | None = None

    @property
    def edges(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.right, self.bottom

    def overlaps(self, other: "Room") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def first_overlap(rooms: Sequence[Room]) -> tuple[int, int] | None:
    """The numbers of two rooms that share a tile."""
    pairs = combinations(range(len(rooms)), 2)
    return next((pair for pair in pairs if rooms[pair[0]].overlaps(rooms[pair[1]])), None)


class Stage(Record, frozen=True, kw_only=True):
    """One level. The exit takes the hero only while `goal` is met; "lockdown" has no hero."""

    version: Annotated[int, Meta(ge=1, le=STAGE_VERSION)]
    title: Line = "Untitled"
    author: Line = ""
    theme: Theme = "streets"
    music: Music = "theme"
    goal: Goal = "exit"
    time_limit: Ticks = 0
    par: Ticks = 0
    width: Annotated[int, Meta(ge=4, le=fields.MAX_WIDTH)]
    height: Annotated[int, Meta(ge=4, le=fields.MAX_HEIGHT)]
    start: Point
    exit: Point
    regions: Annotated[tuple[Region, ...], Meta(max_length=fields.MAX_REGIONS)] = ()
    things: Annotated[tuple[AnyThing, ...], Meta(max_length=fields.MAX_THINGS)] = ()
    rooms: Annotated[tuple[Room, ...], Meta(max_length=fields.MAX_ROOMS)] = ()
    briefing: Script = ()
    players: Annotated[int, Meta(ge=1, le=2)] = 1  # that it needs; two can play any level
    hack_budget: Annotated[int, Meta(ge=0, le=999)] = 0  # 0 for no limit
    rollback: bool = True
    sky: fields.Sky = "theme"
    weather: fields.Weather = "theme"
    accent: fields.Accent = "theme"

    def room_at(self, x: int, y: int) -> Room | None:
        """The room that a tile is in."""
        for room in self.rooms:
            if room.left <= x < room.right and room.top <= y < room.bottom:
                return room
        return None
