"""Hack mode: choosing a target. It runs every frame, and the simulation sees only the result."""

from collections.abc import Mapping

from game.arithmetic import clamped
from game.engine.hacking import Target, targets
from game.engine.world import World
from game.ui.bindings import DIRECTIONS
from game.ui.controls import Controls

TAP_REACH = 44  # pixels from a target's box

Places = Mapping[int, tuple[int, int]]  # by row


class Aiming:
    def __init__(self) -> None:
        self.active = False
        self.targets: list[Target] = []
        self.selected = 0
        self.chosen = 0  # waits here until a tick takes it
        self._listed_at = 0

    def update(self, world: World, controls: Controls, toggle: bool) -> None:
        pressed = "hack" in controls.pressed
        if not (self.active or pressed):
            return
        if not self.active or world.status.tick != self._listed_at:  # slow motion skips most frames
            self.targets, self._listed_at = targets(world, world.hero), world.status.tick
        places = {target.row: world.centre(target.row) for target in self.targets}
        if self.selected not in places:
            self.selected = next(iter(places), 0)
        for action in controls.pressed:
            if action in DIRECTIONS and self.active and self.selected:
                self.selected = neighbour(places, self.selected, *DIRECTIONS[action])
        done = (self.active and pressed) if toggle else not controls.held("hack")
        self.active = True
        if done:
            self._choose(self.selected)

    def tap(self, world: World, x: float, y: float) -> None:
        """Hack the target nearest to a point of the world, if any is near."""

        def distance(row: int) -> float:
            left, top, right, bottom = world.box(row)
            return max(left - x, x - right, 0) ** 2 + max(top - y, y - bottom, 0) ** 2

        row = min((target.row for target in targets(world, world.hero)), key=distance, default=0)
        if row and distance(row) <= TAP_REACH**2:
            self._choose(row)

    def cancel(self) -> None:
        self._choose(0)

    def _choose(self, row: int) -> None:
        self.active, self.selected, self.chosen = False, 0, row


def neighbour(places: Places, row: int, across: int, down: int) -> int:
    """The next target that way. Left and right step through them all, so none is out of reach."""
    if across:
        order = sorted(places, key=lambda other: (places[other], other))
        return order[clamped(order.index(row) + across, 0, len(order) - 1)]
    x, y = places[row]
    costs = {
        other: (other_y - y) * down + abs(other_x - x)
        for other, (other_x, other_y) in places.items()
        if (other_y - y) * down > 4
    }
    return min(costs, key=costs.__getitem__, default=row)
