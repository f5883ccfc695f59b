"""Calls on the things that move by themselves, and on those whose timers have run out."""

from game.sim.events import Happened
from game.sim.world import AWAKE, BUSY, World
from game.stage.fields import SECOND


def step_devices(world: World) -> None:
    for row in world.rows(BUSY | AWAKE).tolist():
        world.rules[row].step()


def wake_timers(world: World) -> None:
    now, at = world.status.tick, world.at
    for row in (world.due == now).nonzero()[0].tolist():
        at.due[row] = 0
        world.rules[row].wake()
    for row in world.reset_at.nonzero()[0].tolist():
        seconds, rest = divmod(at.reset_at[row] - now, SECOND)
        if seconds == rest == 0:
            world.emit(Happened.RESET, row)
            world.rules[row].unhack()
        elif rest == 0:
            world.emit(Happened.COUNTDOWN, row, seconds)
