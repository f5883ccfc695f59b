"""A world's wires, resolved to rows and sorted by what they carry. Rewiring makes a new one."""

from collections import Counter
from functools import cached_property
from itertools import chain, compress, count

import numpy as np

from game.engine.hooks import Hooks
from game.engine.scalars import Rows
from game.formats.mounts import mounted
from game.formats.thing import Thing

Rewired = tuple[tuple[int, tuple[int, ...]], ...]  # rows, and where their wires lead now


class Layout:
    """What a stage says, which no rewiring changes."""

    def __init__(self, things: list[Thing]) -> None:
        row_of = {thing.id: row for row, thing in enumerate(things) if thing.id}
        # A wire that dangles is dropped, so that drafts can be played.
        self.wires = {
            row: [row_of[name] for name in dict.fromkeys(thing.links) if name in row_of]
            for row, thing in enumerate(things)
            if thing.links
        }
        self.things, self.mounted = things, mounted(things)


class Wiring:
    def __init__(self, layout: Layout, rules: list[Hooks], rewired: Rewired) -> None:
        self._rules, things = rules, layout.things
        self._sources: dict[int, list[int]] = {}
        self.mounted = layout.mounted  # rows, and the elevators that they ride
        # Rows with no wires share one list, which is never changed.
        self.wires: list[list[int]] = [[]] * len(things)  # every one, for drawing
        self.signals: list[list[int]] = [[]] * len(things)
        self.sockets: dict[int, list[int]] = {}  # by the row that they power
        self.partner: dict[int, int] = {}  # of each teleporter

        for row, wires in sorted((layout.wires | {row: [*to] for row, to in rewired}).items()):
            self.wires[row] = wires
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
                    self.signals[socket] = [*self.signals[socket], row]

    def sources(self, row: int) -> list[int]:
        """The rows whose signals lead to a row."""
        if row not in self._sources:
            starts, ends = self._ends
            self._sources[row] = starts[ends == row].tolist()
        return self._sources[row]

    @cached_property
    def _ends(self) -> tuple[Rows, Rows]:
        wired = [*filter(None, self.signals)]
        starts = np.fromiter(compress(count(), self.signals), np.intp).repeat([*map(len, wired)])
        return starts, np.fromiter(chain.from_iterable(wired), np.intp)

    def cargo(self, row: int) -> list[int]:
        return [target for target in self.wires[row] if self._rules[target].cargo]
