"""One sixtieth of a second, from top to bottom."""

from collections.abc import Callable
from time import perf_counter

from game.sim.budget import Budget
from game.sim.enemies.brain import think
from game.sim.events import Event
from game.sim.hacking import hack
from game.sim.systems.contacts import meet
from game.sim.systems.control import control
from game.sim.systems.devices import step_devices, wake_timers
from game.sim.systems.motion import move_bodies, plan_moves
from game.sim.systems.signals import settle
from game.sim.systems.sleep import sleep
from game.sim.systems.terrain import suffer_terrain
from game.sim.world import PLAYING, World
from game.stage.run import Input

SYSTEMS: tuple[Callable[[World], None], ...] = (
    sleep,  # what is far from the player stops
    hack,
    think,  # enemies choose their goals
    control,  # buttons become the hero's speed, or a robot's goal
    step_devices,  # elevators and floods move
    plan_moves,  # goals, gravity, wind and rides become a move for each body
    meet,  # bodies land on, push and touch whatever that move would reach
    move_bodies,  # what is left of each move is swept against the tiles
    suffer_terrain,  # spikes, lava, the pit
    wake_timers,
    settle,  # signals and power run down the links
)


def tick(world: World, held: Input, timings: dict[str, float] | None = None) -> list[Event]:
    """Advance the world, unless the hero is dead or out. `timings` gets seconds per system."""
    world.events = []
    if world.status.outcome == PLAYING:
        world.status.tick += 1
        world.input, world.path_nodes, world.budget = held, 0, Budget()
        for system in SYSTEMS:
            if timings is None:
                system(world)
            else:
                started = perf_counter()
                system(world)
                timings[system.__name__] = perf_counter() - started
    return world.events
