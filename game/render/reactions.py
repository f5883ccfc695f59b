"""What each event looks like. Every event has a look, so no sound is without its visible twin."""

from collections.abc import Callable
from typing import NamedTuple

from game.assets.palette import AMBER, CYAN, LIME, MIST, YELLOW, Colour
from game.engine.events import Event, Happened, Happening
from game.engine.hacking import Refusal
from game.engine.sight import Point
from game.engine.world import World
from game.families import Declared
from game.render.looks import look_of
from game.render.particles import Effect, Puff, Ring, Spray, Word


class Reaction(NamedTuple):
    effects: tuple[Effect, ...]
    at_feet: bool = False
    shake: int = 0  # pixels
    stop: int = 0  # sixtieths of a second for which the world stands still
    flash: Colour | None = None
    afar: Word | None = None  # shown instead, at the edge, if it happens out of view
    always: bool = False  # shown even then
    outcome: str = ""  # the console's word for it, when a hack set it off
    command: str = ""  # what the console shows him typing, if not the target's usual
    beam: tuple[Point, Point, Colour] | None = None


DUST = Puff("dust", 16)
SPARK = Puff("spark", 6)
BLAST = Puff("blast", 15)
KICKED_UP = Spray("765", 6, 10, 14, heading=-90, spread=170)
SPLASH = tuple(Spray("765", 5, 12, 14, heading=way, spread=24) for way in (-12, 192))
SPARKS = Spray("8ymo", 9, 16, 18, fall=8)
WRECKAGE = Spray("LPI4", 12, 26, 32, size=3, fall=26)
CODE = Spray("8llgq", 12, 22, 24)
GLITTER = Spray("8yym", 8, 14, 20, fall=-6)
ON_AIR = Reaction((Ring("ym", 12, 14),))
HACKED = Reaction((Ring("8lg", 24), CODE), shake=1, stop=2)


def refusal_text(world: World, row: int, refusal: Refusal) -> str:
    thing = world.things[row]
    if refusal == Refusal.KEY:
        return f"NEEDS THE {thing.needs_key} KEY".upper()
    if refusal == Refusal.CABLE:
        return "THE CABLE IS TOO SHORT"
    if refusal == Refusal.BUDGET:
        return "NO HACKS LEFT"
    if refusal == Refusal.LOCKED:
        return "LOCKED BY A GUARD"
    if refusal == Refusal.POWER:
        return look_of(world, row).lacking
    return "COOLING DOWN" if world.at.reset_at[row] else "SHIELDED"


def _found(name: str, ring: str, colour: Colour) -> Reaction:
    return Reaction((Ring(ring, 24, 20), GLITTER, Word(name, colour)), stop=3, always=True)


def _refused(world: World, event: Event) -> Reaction:
    reason = Word(refusal_text(world, event.row, Refusal(event.value)), AMBER, 80)
    return Reaction((Ring("mo", 14), reason), shake=1, always=True)


REACTIONS = Declared[Happening, Reaction | Callable[[World, Event], Reaction]]("look")
REACTIONS.update({
    Happened.JUMP: Reaction((KICKED_UP,), at_feet=True),
    Happened.LAND: Reaction(SPLASH, at_feet=True),
    Happened.STEP: Reaction((DUST,), at_feet=True),
    Happened.DEATH: Reaction(
        (Ring("8lg", 34, 24), Spray("8llggq", 18, 40, 36, 4, 12), Spray("ymoh", 10, 28, 36, 3, 20)),
        shake=4, stop=5, flash=MIST, always=True,
    ),
    Happened.CLEAR: Reaction((Ring("8lg", 48, 30), Spray("8lckm", 28, 46, 50, 3, 20)), flash=LIME),
    Happened.CHECKPOINT: Reaction((Ring("8lg", 26, 20), CODE, Word("CHECKPOINT", LIME))),
    Happened.INTEL: _found("INTEL", "8ct", CYAN),
    Happened.SPEECH: ON_AIR,
    Happened.KEY: _found("KEY", "8ym", YELLOW),
    Happened.HACK: lambda world, event: Reaction(()) if event.cause else HACKED,
    Happened.REFUSED: _refused,
    Happened.COUNTDOWN: Reaction((Ring("gq", 14, 10),)),
    Happened.RESET: Reaction((Ring("8RB", 20),), afar=Word("RESET", AMBER)),
    Happened.SWITCH_ON: Reaction((SPARK,), outcome="on"),
    Happened.SWITCH_OFF: Reaction((DUST,), outcome="off"),
    Happened.THUD: Reaction(SPLASH, at_feet=True, shake=2),
    Happened.HIT: Reaction((SPARK, SPARKS), shake=2),
    Happened.ALERT: Reaction((Ring("8RB", 36, 18),), shake=1, stop=3),
    Happened.DESTROYED: Reaction((BLAST, WRECKAGE, SPARKS), shake=3, stop=3),
})  # fmt: skip


def reaction(world: World, event: Event) -> Reaction:
    declared = REACTIONS[event.what]
    return declared(world, event) if callable(declared) else declared
