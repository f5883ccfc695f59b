"""A world's wires, resolved to rows and sorted by what they carry. Rewiring makes a new one."""

from collections import Counter
from functools import cached_property
from itertools import chain

import numpy as np

from game.engine.hooks import Hooks
from game.engine.scalars import Rows
from game.formats.mounts import mounted
from game.formats.thing import Thing

Rewired = tuple[tuple[int, tuple[int, ...]], ...]  # rows, and where their wires lead now


class Wiring:
    def __init__(self, things: list[Thing], rules: list[Hooks], rewired: Rewired) -> None:
        self._rules = rules
        self._sources: dict[int, list[int]] = {}
        row_of = {thing.id: row for row, thing in enumerate(things) if thing.id}
        # Every wire, for drawing. One that dangles is dropped, so that drafts can be played.
        self.wires = [
            [row_of[name] for name in dict.fromkeys(thing.links) if name in row_of]
            if thing.links
            else []
            for thing in things
        ]
        for row, targets in rewired:
            self.wires[row] = [*targets]
        self.mounted = mounted(things)  # rows, and the elevators that they ride
        self.signals: list[list[int]] = [[] for _ in things]
        self.sockets: dict[int, list[int]] = {}  # by the row that they power
        self.partner: dict[int, int] = {}  # of each teleporter

        for row, wires in enumerate(self.wires):
            if not wires:
                continue
            if rules[row].supplies_power:
                for target in wires:
                    self.sockets.setdefault(target, []).append(row)
                continue
            pairs = [to for to in wires if rules[to].pairs] if rules[row].pairs else []
            for target in pairs:
                self.partner[row] = target
                self.partner.setdefault(target, row)
            self.signals[row] = [to for to in wires if to not in pairs] if pairs else wires[:]
        self.fan_in = Counter(chain.from_iterable(self.signals))

        feeders = {socket for sockets in self.sockets.values() for socket in sockets}
        self.mains = sorted(feeders - self.sockets.keys())  # sockets that need no power

        # A door with nothing else to open it is opened by its power.
        for row, sockets in self.sockets.items():
            thing = things[row]
            opened = self.fan_in[row] or thing.hackable or thing.needs_key or thing.circuit
            if rules[row].opens_with_power and not opened:
                self.fan_in[row] = len(sockets)
                for socket in sockets:
                    self.signals[socket].append(row)

    def sources(self, row: int) -> list[int]:
        """The rows whose signals lead to a row."""
        if row not in self._sources:
            starts, ends = self._ends
            self._sources[row] = starts[ends == row].tolist()
        return self._sources[row]

    @cached_property
    def _ends(self) -> tuple[Rows, Rows]:
        starts = np.repeat(np.arange(len(self.signals)), [*map(len, self.signals)])
        return starts, np.fromiter(chain.from_iterable(self.signals), np.intp)

    def cargo(self, row: int) -> list[int]:
        return [target for target in self.wires[row] if self._rules[target].cargo]
