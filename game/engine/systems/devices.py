"""Calls on the things that move by themselves, and on those whose timers have run out."""

from game.engine.columns import AWAKE, BUSY
from game.engine.events import Happened
from game.engine.world import World
from game.formats.fields import SECOND

MOST_WAKES = 256  # in a tick; the rest are put off to the next


def step_devices(world: World) -> None:
    for row in world.budget.afford(world.rows(BUSY | AWAKE).tolist(), 3):
        world.rules[row].step()


def wake_timers(world: World) -> None:
    now, at = world.status.tick, world.at
    due = (world.due == now).nonzero()[0]
    if len(due) > MOST_WAKES:
        world.due[due[MOST_WAKES:]] += 1
    for row in world.budget.afford(due[:MOST_WAKES].tolist(), 3):
        if at.due[row] == now:  # an earlier one may have reset it, or taken it out of play
            at.due[row] = 0
            world.rules[row].wake()
    if world.budget.exhausted:
        world.due[world.due == now] += 1
    for row in world.reset_at.nonzero()[0].tolist():
        seconds, rest = divmod(at.reset_at[row] - now, SECOND)
        if seconds == rest == 0:
            world.emit(Happened.RESET, row)
            world.rules[row].unhack()
        elif rest == 0:
            world.emit(Happened.COUNTDOWN, row, seconds)
