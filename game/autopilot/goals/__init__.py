"""The goal that each step of a route sets."""

from game.autopilot.goals.at_speed import Slide, Zip
from game.autopilot.goals.goal import Goal
from game.autopilot.goals.handing_over import HandOver
from game.autopilot.goals.hurling import Carry, Launch, Throw
from game.autopilot.goals.in_place import Hack, Hold, Wait
from game.autopilot.goals.recording import Record, Replay
from game.autopilot.goals.travel import Collect, Fly, Go, Leave, Push, Ride
from game.autopilot.goals.use import Hide, Press
from game.autopilot.moves import Hands
from game.autopilot.names import name_of
from game.autopilot.route import Step
from game.formats.errors import StageError

_KINDS: tuple[type[Goal], ...] = Hold, Go, Collect, Hack, Ride, Fly, Push, Wait, Zip, Slide
_KINDS += Carry, Throw, Launch
_KINDS += Record, Replay
GOALS = {kind.__name__.lower(): kind for kind in _KINDS}
GOALS.update(hide=Hide, press=Press, player=HandOver)


def goal_for(hands: Hands, step: Step) -> Goal:
    world, stage = hands.world, hands.world.stage
    for spot in (step.go, step.fly):
        if isinstance(spot, tuple) and (spot[0] >= stage.width or spot[1] >= stage.height):
            raise StageError(f"{spot[0]},{spot[1]} is outside the stage")
    goal = GOALS[step.verb](hands, step)
    if step.go and goal.row in world.exits:
        goal = Leave(hands, step)
    if step.verb == "collect" and not goal.navigation.collectable:
        raise StageError(f"{name_of(world, goal.row)} is not a trinket, Intel disc, key or loot")
    return goal
