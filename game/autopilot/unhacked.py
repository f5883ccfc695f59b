"""What the things of a stage could do, at one time or another, if nothing were ever hacked."""

from game.autopilot.layout import Feature
from game.autopilot.navigation import Navigator
from game.engine.snapshot import capture, restore


class Unhacked:
    """Tries each thing on the most and the fewest signals that could reach it, ignoring time."""

    def __init__(self, navigator: Navigator) -> None:
        self.navigator, self.world, self._start = (
            navigator,
            navigator.world,
            capture(navigator.world),
        )
        self.features: list[set[Feature | None]] = [{one.feature()} for one in navigator]
        self.active = set[int](self.world.active.nonzero()[0].tolist())
        self._drives = [{self._driving(row)} for row in range(len(navigator))]
        self._sources: dict[int, list[int]] = {}
        for source, targets in enumerate(self.world.wiring.signals):
            for target in targets:
                self._sources.setdefault(target, []).append(source)

    def set_off(self, rows: set[int]) -> None:
        """A body can set these off."""
        pending = [row for row in rows if self._try(row, 0, set_off=True)]
        while pending:
            for row in self.world.wiring.signals[pending.pop()]:
                for pick in (min, max):
                    if self._try(row, sum(pick(self._drives[s]) for s in self._sources[row])):
                        pending.append(row)
        restore(self.world, self._start)

    def _try(self, row: int, inputs: int, *, set_off: bool = False) -> bool:
        """Have its rules answer, and say whether its wires then do something new."""
        at, rules = self.world.at, self.world.rules[row]
        restore(self.world, self._start)
        at.inputs[row], at.due[row] = inputs, 0
        at.active[row] = set_off or (inputs > 0 and at.powered[row])
        rules.switch()
        if at.due[row]:
            rules.wake()
        at.drives[row] |= set_off
        self.features[row].add(self.navigator[row].feature())
        self.active.update([row] * at.active[row])
        new = self._driving(row) not in self._drives[row]
        self._drives[row].add(self._driving(row))
        return new

    def _driving(self, row: int) -> bool:
        at, relays = self.world.at, self.world.rules[row].relays
        return bool(at.powered[row] and (at.drives[row] or (relays and at.active[row])))
