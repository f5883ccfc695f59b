"""A stage's links, resolved to rows and sorted by what they carry. They never change in play."""

from collections import Counter
from itertools import chain

from game.stage.things import Door, Socket, Teleporter, Thing


class Wiring:
    def __init__(self, things: list[Thing]) -> None:
        row_of = {thing.id: row for row, thing in enumerate(things) if thing.id}
        # Every link, for drawing. One that dangles is dropped, so that drafts can be played.
        self.links = [
            [row_of[name] for name in dict.fromkeys(thing.links) if name in row_of]
            for thing in things
        ]
        self.signals: list[list[int]] = [[] for _ in things]
        self.sockets: dict[int, list[int]] = {}  # by the row that they power
        self.partner: dict[int, int] = {}  # of each teleporter

        teleporters = {row for row, thing in enumerate(things) if isinstance(thing, Teleporter)}
        for row, thing in enumerate(things):
            links = self.links[row]
            if isinstance(thing, Socket):
                for target in links:
                    self.sockets.setdefault(target, []).append(row)
                continue
            pairs = [to for to in links if to in teleporters] if row in teleporters else []
            for target in pairs:
                self.partner[row] = target
                self.partner.setdefault(target, row)
            self.signals[row] = [to for to in links if to not in pairs] if pairs else links[:]
        self.fan_in = Counter(chain.from_iterable(self.signals))

        feeders = {socket for sockets in self.sockets.values() for socket in sockets}
        self.mains = sorted(feeders - self.sockets.keys())  # sockets that need no power

        # A door with nothing else to open it is opened by its power.
        for row, sockets in self.sockets.items():
            door = things[row]
            if isinstance(door, Door) and not (self.fan_in[row] or door.hackable or door.needs_key):
                self.fan_in[row] = len(sockets)
                for socket in sockets:
                    self.signals[socket].append(row)
