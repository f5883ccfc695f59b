"""Hack mode: choosing a target. It runs every frame, and the simulation sees only the result."""

from collections.abc import Mapping

from game.app.play.input_latch import Buttons
from game.arithmetic import clamped
from game.engine.hacking import Target, targets
from game.engine.world import World
from game.ui.bindings import DIRECTIONS

TAP_REACH = 44  # pixels from a target's box
QUICK_FRAMES = 10  # a press this short at an anchor is a move, and never shows hack mode

Places = Mapping[int, tuple[int, int]]  # by row


class Aiming:
    def __init__(self, player: int) -> None:
        self._player = player
        self.active = False
        self.targets: list[Target] = []
        self.selected = 0
        self.chosen = 0  # waits here until a tick takes it
        self._listed_at = self._frames = 0
        self._passing = False

    @property
    def shown(self) -> bool:
        """Whether hack mode is seen and heard. Time slows as soon as it is `active`."""
        return self.active and not self._passing

    def update(self, world: World, controls: Buttons, toggle: bool) -> None:
        pressed = "hack" in controls.pressed
        if not world.at.flags[self._player]:
            self.cancel()
            return
        if not (self.active or pressed):
            return
        self._frames = self._frames + 1 if self.active else 0
        self._passing &= self.active and self._frames < QUICK_FRAMES
        # In a quick press, a direction that comes a moment late still says which is meant.
        leaned = self._passing and not DIRECTIONS.keys().isdisjoint(controls.pressed)
        if leaned or not self.active or world.status.tick != self._listed_at:
            self.targets = targets(world, self._player, controls.buttons)
            self._listed_at = world.status.tick  # slow motion skips most frames
        places = {target.row: world.centre(target.row) for target in self.targets}
        if leaned or self.selected not in places:
            self.selected = next(iter(places), 0)
        if not self.active:
            self._passing = world.rules[self.selected].grapples and not toggle
        for action in controls.pressed:
            if action in DIRECTIONS and self.shown and self.selected:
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

        found = targets(world, self._player) if world.at.flags[self._player] else []
        row = min((target.row for target in found), key=distance, default=0)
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
