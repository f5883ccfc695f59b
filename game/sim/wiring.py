"""A stage's links, resolved to rows and sorted by what they carry. They never change in play."""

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
        self.fan_in = [0] * len(things)
        self.sockets: dict[int, list[int]] = {}  # by the row that they power
        self.partner: dict[int, int] = {}  # of each teleporter

        for row, thing in enumerate(things):
            for target in self.links[row]:
                if isinstance(thing, Socket):
                    self.sockets.setdefault(target, []).append(row)
                elif isinstance(thing, Teleporter) and isinstance(things[target], Teleporter):
                    self.partner[row] = target
                    self.partner.setdefault(target, row)
                else:
                    self._connect(row, target)

        feeders = {socket for sockets in self.sockets.values() for socket in sockets}
        self.mains = sorted(feeders - self.sockets.keys())  # sockets that need no power

        # A door with nothing else to open it is opened by its power.
        for row, sockets in self.sockets.items():
            door = things[row]
            if isinstance(door, Door) and not (self.fan_in[row] or door.hackable or door.needs_key):
                for socket in sockets:
                    self._connect(socket, row)

    def _connect(self, source: int, target: int) -> None:
        self.signals[source].append(target)
        self.fan_in[target] += 1
