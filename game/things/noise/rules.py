"""A ruleset's section "noise" says how far each event is heard, by its name in lower case.

An entry is a radius in pixels, or a radius and the event's `value` at which it is reached.
"""

from enum import auto
from functools import cache

from game import rulesets
from game.engine.columns import AWAKE, ENEMIES, THINKS
from game.engine.events import Event, Happened, Happening, happenings
from game.engine.rules import RULES, Rules
from game.engine.tick import SYSTEMS
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.run import DOWN
from game.rulesets import Tuning
from game.things.noise.spec import Speaker

KEENEST = 2  # times a noise's radius, at which anything can hear it


class SpeakerEvent(Happening):
    """value: its radius, in pixels."""

    SPEAKER_PHONE = auto()
    SPEAKER_RADIO = auto()
    SPEAKER_VENDING = auto()


class SpeakerTuning(Tuning, frozen=True):
    section = "speakers"
    every: int  # ticks


@cache
def _radii(version: int) -> dict[Happening, int | list[int]]:
    listed = rulesets.section(version, "noise")
    return {what: listed[name] for what in happenings() if (name := what.name.lower()) in listed}


def radius_of(world: World, event: Event) -> int:
    """How far an event is heard, in pixels. Most are not heard at all."""
    entry = _radii(world.version).get(event.what, 0)
    if not entry or (event.what in (Happened.STEP, Happened.LAND) and _treads_softly(world, event)):
        return 0
    if isinstance(entry, int):
        return entry
    radius, full = entry
    return radius * min(event.value, full) // full


def _treads_softly(world: World, event: Event) -> bool:
    """Ducking and climbing are silent, and enemies know each other's feet."""
    at, row = world.at, event.row
    ducks = at.height[row] < TILE // 2 or at.buttons[row] & DOWN
    return bool(ducks or at.floats[row] or at.group[row] == ENEMIES)


@SYSTEMS.of("noise.spread")
def spread(world: World) -> None:
    if not (world.events and (ears := world.rows(THINKS | AWAKE)).size):
        return
    for event in world.budget.afford(world.events[:], 1):
        if radius := radius_of(world, event):
            x, y, reach = event.x, event.y, KEENEST * radius
            near = world.within(ears, x - reach, y - reach, x + reach, y + reach)
            for row in world.budget.afford(near.tolist(), 2):
                if world.at.flags[row]:
                    world.rules[row].listen(event, radius)


@RULES.of(Speaker)
class SpeakerRules(Rules[Speaker]):
    """`on` while it plays. A signal, however short, makes it sound at least once."""

    def switch(self) -> None:
        if self.at.active[self.row] and not self.at.on[self.row]:
            self.turn(True, None)
            self._sound()

    def wake(self) -> None:
        if self.at.active[self.row]:
            self._sound()
        else:
            self.turn(False, None)

    def _sound(self) -> None:
        if self.at.flags[self.row] & AWAKE:
            self.emit(SpeakerEvent[f"SPEAKER_{self.thing.model.upper()}"], self.thing.radius * TILE)
        self.wake_in(SpeakerTuning.of(self.world).every)
