"""The goal that each step of a route sets."""

from game.autopilot.goals.goal import Goal
from game.autopilot.goals.in_place import Hack, Hold, Wait
from game.autopilot.goals.travel import Collect, Fly, Go, Leave, Push, Ride
from game.autopilot.moves import Hands
from game.autopilot.names import name_of
from game.autopilot.route import Step
from game.formats.errors import StageError


def goal_for(hands: Hands, step: Step) -> Goal:
    world, stage = hands.world, hands.world.stage
    for spot in (step.go, step.fly):
        if isinstance(spot, tuple) and (spot[0] >= stage.width or spot[1] >= stage.height):
            raise StageError(f"{spot[0]},{spot[1]} is outside the stage")
    if step.hold is not None:
        return Hold(hands, step, step.hack or "")
    if step.go == "exit":
        return Leave(hands, step, "exit")
    if step.fly:
        return Fly(hands, step, step.fly)
    if step.collect is not None:
        goal = Collect(hands, step, step.collect)
        if not goal.navigation.collectable:
            raise StageError(f"{name_of(world, goal.row)} is not a trinket, Intel disc or key")
        return goal
    kinds = (Go, step.go), (Hack, step.hack), (Ride, step.ride), (Push, step.push)
    kind, name = next((pair for pair in kinds if pair[1] is not None), (Wait, step.wait))
    return kind(hands, step, name if isinstance(name, str) else "")
