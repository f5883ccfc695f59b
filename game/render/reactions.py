"""What each event looks like. Every event has a look, so no sound is without its visible twin."""

from typing import NamedTuple

from game.assets.palette import AMBER, CYAN, LIME, MIST, YELLOW, Colour
from game.engine.events import Event, Happened
from game.engine.hacking import Refusal
from game.engine.world import World
from game.render.particles import Effect, Puff, Ring, Spray, Word
from game.things.bosses.rules import BossEvent
from game.things.carriers.rules import CarrierEvent
from game.things.doors.rules import DoorEvent
from game.things.enemies.mind import EnemyEvent
from game.things.floods.rules import FloodEvent
from game.things.logic.rules import LogicEvent
from game.things.pickups.rules import PickupEvent
from game.things.player.rules import PlayerEvent


class Reaction(NamedTuple):
    effects: tuple[Effect, ...]
    at_feet: bool = False
    shake: int = 0  # pixels
    stop: int = 0  # sixtieths of a second for which the world stands still
    flash: Colour | None = None
    afar: Word | None = None  # shown instead, at the edge, if it happens out of view


DUST = Puff("dust", 16)
SPARK = Puff("spark", 6)
BLAST = Puff("blast", 15)
KICKED_UP = Spray("765", 6, 10, 14, heading=-90, spread=170)
SPLASH = (
    Spray("765", 5, 12, 14, heading=-12, spread=24),
    Spray("765", 5, 12, 14, heading=192, spread=24),
)
SPARKS = Spray("8ymo", 9, 16, 18, fall=8)
WRECKAGE = Spray("LPI4", 12, 26, 32, size=3, fall=26)
CODE = Spray("8llgq", 12, 22, 24)
GLITTER = Spray("8yym", 8, 14, 20, fall=-6)

_PLAIN = {
    Happened.JUMP: Reaction((KICKED_UP,), at_feet=True),
    Happened.LAND: Reaction(SPLASH, at_feet=True),
    Happened.STEP: Reaction((DUST,), at_feet=True),
    Happened.DEATH: Reaction(
        (Ring("8lg", 34, 24), Spray("8llggq", 18, 40, 36, 4, 12), Spray("ymoh", 10, 28, 36, 3, 20)),
        shake=4, stop=5, flash=MIST,
    ),
    Happened.CLEAR: Reaction((Ring("8lg", 48, 30), Spray("8lckm", 28, 46, 50, 3, 20)), flash=LIME),
    PlayerEvent.EXIT_REFUSED: Reaction((Ring("mo", 20),), shake=1),
    Happened.CHECKPOINT: Reaction((Ring("8lg", 26, 20), CODE, Word("CHECKPOINT", LIME))),
    PickupEvent.TRINKET: Reaction((SPARK, GLITTER)),
    Happened.INTEL: Reaction((Ring("8ct", 24, 20), GLITTER, Word("INTEL", CYAN)), stop=3),
    Happened.KEY: Reaction((Ring("8ym", 24, 20), GLITTER, Word("KEY", YELLOW)), stop=3),
    Happened.HACK: Reaction((Ring("8lg", 24), CODE), shake=1, stop=2),
    Happened.REFUSED: Reaction((Ring("mo", 14),), shake=1),
    Happened.COUNTDOWN: Reaction((Ring("gq", 14, 10),)),
    Happened.RESET: Reaction((Ring("8RB", 20),), afar=Word("RESET", AMBER)),
    LogicEvent.CELL_TAKEN: Reaction((SPARKS, Word("+1 CELL", YELLOW))),
    LogicEvent.CELL_PLACED: Reaction((SPARKS, Ring("8ym", 20), Word("POWER ON", YELLOW))),
    DoorEvent.DOOR_OPEN: Reaction((KICKED_UP,), at_feet=True, afar=Word("DOOR OPEN", LIME)),
    DoorEvent.DOOR_SHUT: Reaction(SPLASH, at_feet=True, shake=1, afar=Word("DOOR SHUT", AMBER)),
    Happened.SWITCH_ON: Reaction((SPARK,)),
    Happened.SWITCH_OFF: Reaction((DUST,)),
    CarrierEvent.ELEVATOR: Reaction((Ring("ct", 22),), afar=Word("ELEVATOR", CYAN)),
    LogicEvent.PLATE_DOWN: Reaction((Ring("lg", 12, 10),)),
    LogicEvent.PLATE_UP: Reaction((Ring("mo", 12, 10),)),
    CarrierEvent.BOUNCE: Reaction((Ring("8kz", 18), Spray("8kz", 7, 22, 16, spread=70)), shake=1),
    Happened.THUD: Reaction(SPLASH, at_feet=True, shake=2),
    CarrierEvent.TELEPORT: Reaction((Ring("8ct", 22), Spray("8cte", 12, 18, 22, fall=-12))),
    DoorEvent.SHAKE: Reaction((Spray("nhb", 6, 8, 30, fall=18, heading=90),), at_feet=True),
    DoorEvent.CRUMBLE: Reaction((Spray("fnnhb", 10, 10, 34, size=5, fall=44),)),
    DoorEvent.BUMP: Reaction((DUST,), at_feet=True),
    DoorEvent.BREAK: Reaction((SPARK, Spray("87654", 10, 22, 30, size=4, fall=30)), shake=2),
    EnemyEvent.SPAWN: Reaction((Ring("LPI", 22), KICKED_UP), afar=Word("HATCH", AMBER)),
    FloodEvent.FLOOD: Reaction((Word("RISING!", YELLOW, 120),), shake=4),
    EnemyEvent.NOTICE: Reaction((Ring("ym", 12, 10),)),
    Happened.ALERT: Reaction((Ring("8RB", 36, 18),), shake=1, stop=3),
    EnemyEvent.GIVE_UP: Reaction((Word("…", MIST),)),
    EnemyEvent.AIM: Reaction((SPARK,)),
    EnemyEvent.SHOT: Reaction((Ring("8R", 10, 6),), shake=1),
    EnemyEvent.BEAM: Reaction((SPARK,), shake=1),
    EnemyEvent.IMPACT: Reaction((SPARK, Spray("8Ro", 6, 10, 12, fall=4))),
    EnemyEvent.STUN: Reaction((Ring("8ct", 16), SPARKS), shake=2, stop=3),
    Happened.DESTROYED: Reaction((BLAST, WRECKAGE, SPARKS), shake=3, stop=3),
    BossEvent.BOSS_HURT: Reaction(
        (BLAST, Ring("8ymo", 60, 26), Spray("8LPI4", 24, 56, 44, 5, 40)),
        shake=6, stop=10, flash=YELLOW,
    ),
}  # fmt: skip

_UNMET = {"trinkets": "FIND EVERY TRINKET", "unseen": "YOU WERE SEEN", "time": "TOO LATE"}


def reaction(world: World, event: Event) -> Reaction:
    plain = _PLAIN[event.what]
    if event.what is Happened.REFUSED:
        reason = refusal_text(world, event.row, Refusal(event.value))
    elif event.what is PlayerEvent.EXIT_REFUSED:
        reason = _UNMET[world.stage.goal]
    else:
        return plain
    return plain._replace(effects=(*plain.effects, Word(reason, AMBER, 80)))


def refusal_text(world: World, row: int, refusal: Refusal) -> str:
    thing = world.things[row]
    if refusal == Refusal.KEY:
        return f"NEEDS THE {thing.needs_key} KEY".upper()
    if refusal == Refusal.POWER:
        return "NEEDS A POWER CELL" if thing.tag == "socket" else "NO POWER"
    return "COOLING DOWN" if world.at.reset_at[row] else "SHIELDED"
