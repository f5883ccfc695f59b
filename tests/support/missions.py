"""Lockdown's missions, and ways to play them badly."""

from game import paths
from game.engine.build import load
from game.engine.columns import INTRUDES
from game.engine.orders import Order
from game.engine.tick import tick
from game.engine.units import distance_squared
from game.engine.world import DEAD, PLAYING
from game.formats.campaign import LOCKDOWN, level_ids, load_solution, load_stage, solution_names
from game.formats.run import Input

FOLDER = f"{paths.LEVELS}/{LOCKDOWN}"
MISSIONS = {level: load_stage(level, FOLDER) for level in level_ids(FOLDER)}


def solutions(level):
    return {name: load_solution(level, name, FOLDER) for name in solution_names(level, FOLDER)}


def idle(world):
    return Input()


def nearest_hatch(world):
    """Spends all that it can at the hatch that is nearest to an intruder."""
    intruders = world.rows(INTRUDES).tolist()
    if world.status.tick % 10 or not intruders:
        return Input()

    def distance(row):
        return min(distance_squared(world.centre(row), world.centre(one)) for one in intruders)

    hatch = min(world.building.squads, key=distance)
    return Input() if world.building.offer(Order(hatch)).refusal else Input(0, hatch)


def is_lost(stage, player=idle):
    """It always ends, since an intruder who finds no way gives up."""
    world = load(stage)
    while world.status.outcome == PLAYING:
        tick(world, player(world))
    return world.status.outcome == DEAD
