"""What a place looks like: its theme, and the sky, weather and accent light chosen for it."""

from typing import NamedTuple

from pygame import Rect

from game.formats.fields import Accent, Sky, Weather
from game.formats.fields import Theme as ThemeName
from game.formats.model import Room, Stage


class Mood(NamedTuple):
    theme: ThemeName
    sky: Sky = "theme"
    weather: Weather = "theme"
    accent: Accent = "theme"


Patch = tuple[Mood, Rect]  # in tiles


def mood_of(stage: Stage, room: Room | None = None) -> Mood:
    return Mood._make(getattr(room, name, None) or getattr(stage, name) for name in Mood._fields)


def patches_of(stage: Stage) -> list[Patch]:
    """The rooms whose mood is not the stage's."""
    return [
        (mood, Rect(room.left, room.top, room.right - room.left, room.bottom - room.top))
        for room in stage.rooms
        if (mood := mood_of(stage, room)) != mood_of(stage)
    ]
