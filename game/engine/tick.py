"""One sixtieth of a second: the systems that the stage's ruleset lists, in order."""

from collections.abc import Callable
from functools import cache
from time import perf_counter

from game import families, rulesets
from game.engine.budget import Budget
from game.engine.events import Event
from game.engine.hacking import hack
from game.engine.systems.contacts import resolve_contacts
from game.engine.systems.devices import step_devices, wake_timers
from game.engine.systems.hazards import apply_hazards
from game.engine.systems.momentum import collide, tumble
from game.engine.systems.motion import move_bodies, plan_moves
from game.engine.systems.mounts import move_mounted
from game.engine.systems.signals import propagate_signals
from game.engine.systems.sleep import sleep
from game.engine.world import PLAYING, World
from game.families import Declared
from game.formats.run import Input

System = Callable[[World], None]

_IDLE = Input()

SYSTEMS = Declared[str, System]("rules")  # a family's are named "FAMILY.NAME"
SYSTEMS.update(
    sleep=sleep,  # what is far from the players stops
    hack=hack,
    step_devices=step_devices,  # elevators and floods move
    move_mounted=move_mounted,  # and take along what is mounted on them
    tumble=tumble,  # hurled bodies rebound and slow down
    plan_moves=plan_moves,  # goals, gravity, wind and rides become a move for each body
    collide=collide,  # hurled and falling bodies share their momentum with what they hit
    resolve_contacts=resolve_contacts,  # bodies land on, push and touch what that move would reach
    move_bodies=move_bodies,  # what is left of each move is swept against the tiles
    apply_hazards=apply_hazards,  # spikes, lava, the pit
    wake_timers=wake_timers,
    propagate_signals=propagate_signals,  # signals and power run down the wires
)


def tick(world: World, *held: Input, timings: dict[str, float] | None = None) -> list[Event]:
    """Advance the world by an input for each player, unless it is over.

    The second player is in the game for as long as there is a second input.
    `timings` gets the seconds that each system took.
    """
    world.events = []
    if world.status.outcome == PLAYING:
        world.status.tick += 1
        world.seats, world.held = len(held), dict.fromkeys(world.heroes, _IDLE)
        world.held.update(zip(world.players, held, strict=False))
        world.path_nodes, world.budget = 0, Budget()
        for name, system in _systems(world.version):
            if timings is None:
                system(world)
            else:
                started = perf_counter()
                system(world)
                timings[name] = perf_counter() - started
    return world.events


@cache
def _systems(version: int) -> list[tuple[str, System]]:
    """Without those of any family that the game was built without."""
    names = (name.rpartition(".") for name in rulesets.section(version, "tick")["systems"])
    return [
        (name, SYSTEMS[family + dot + name])
        for family, dot, name in names
        if family in ("", *families.FAMILIES)
    ]
