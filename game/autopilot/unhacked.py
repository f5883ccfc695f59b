"""What the devices of a stage could do, at one time or another, if nothing were ever hacked."""

from game.engine.world import World
from game.things.logic.spec import Gate

Levels = set[bool]


class Unhacked:
    """The levels that each row's signal can take. It errs toward more, by ignoring time."""

    def __init__(self, world: World) -> None:
        self.world, at = world, world.at
        rows = range(len(world.things))
        self.active: list[Levels] = [{bool(at.active[row])} for row in rows]
        self._drives: list[Levels] = [
            {bool(at.active[row] if world.rules[row].relays else at.drives[row])} for row in rows
        ]
        self._sources: dict[int, list[int]] = {}
        for source, links in enumerate(world.wiring.signals):
            for target in links:
                self._sources.setdefault(target, []).append(source)

    def set_off(self, rows: set[int]) -> None:
        """These plates, triggers, pickups or alarms can drive their links."""
        pending = [row for row in rows if self.world.at.powered[row]]
        for row in pending:
            self._drives[row].add(True)
        while pending:
            for target in self.world.wiring.signals[pending.pop()]:
                if self._widen(target):
                    pending.append(target)

    def flips(self, row: int, normally: bool) -> Levels:
        """Whether a device that being active flips can be working."""
        powered = bool(self.world.at.powered[row])
        return {powered and normally != active for active in self.active[row]}

    def _widen(self, row: int) -> bool:
        if not self.world.at.powered[row]:
            return False
        thing, inputs = self.world.things[row], [self._drives[s] for s in self._sources[row]]
        combine = all if isinstance(thing, Gate) and thing.logic == "and" else any
        levels = {combine(max(one) for one in inputs), combine(min(one) for one in inputs)}
        self.active[row] |= levels
        if isinstance(thing, Gate):
            levels = {level != (thing.logic == "not") for level in levels}
        elif not self.world.rules[row].relays:
            return False
        grew = not levels <= self._drives[row]
        self._drives[row] |= levels
        return grew
