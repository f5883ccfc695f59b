"""The ways to wound a warden, and the rows that a player aims at."""

from collections.abc import Callable

from game.engine.columns import BODY, CRATES, FLOOR, TARGET
from game.engine.rules import RULES, Rules, T
from game.engine.sight import Box
from game.engine.units import PIXEL
from game.engine.world import World
from game.formats.thing import Thing
from game.things.anchors.aim import MEANT, PASSED
from game.things.anchors.rules import AnchorColumns, AnchorRules, AnchorTuning
from game.things.anchors.spec import Anchor
from game.things.bosses.fight import Weakness
from game.things.bosses.state import BossEvent, things_in
from game.things.player.control import PlayerColumns

THROWN_SPEED = PIXEL  # any slower, and what is hurled does no harm


class Hook(Anchor, frozen=True):
    """An anchor on a warden. Whoever zips into it kicks the warden."""


class Core(Thing, frozen=True):
    """What is hacked on a warden."""


@RULES.of(Core)
class WeakSpot(Rules[T]):
    """`on` while it is exposed. It comes into play the first time that it is."""

    def show(self, box: Box | None, chain: int) -> None:
        at, row = self.at, self.row
        if box and not at.flags[row]:
            self.spawn()
        if box:
            at.x[row] = (box[0] + box[2] - at.width[row]) * PIXEL // 2
            at.y[row] = (box[1] + box[3] - at.height[row]) * PIXEL // 2
        elif at.hacked[row]:
            self.unhack()
        AnchorColumns.of(self.world).chain[row] = chain
        self.turn(bool(box), None)
        self.world.mark(row, TARGET, bool(box))

    def switch(self) -> None:
        """Only its warden turns it on."""

    def kickers(self) -> list[int]:
        """The heroes that it is pulling."""
        anchors, pulled = AnchorColumns.of(self.world).anchor, PlayerColumns.of(self.world).pulled
        return [hero for hero in self.world.living() if pulled[hero] and anchors[hero] == self.row]


@RULES.of(Hook)
class HookRules(WeakSpot[Anchor], AnchorRules):
    """Its own `chain` is the one that a kick takes."""

    def aim_cost(self, pilot: int, buttons: int, distance: int) -> int:
        """First as soon as the kick would count, and last until then."""
        return MEANT - 1 if self.at.chain[pilot] + 1 >= self.at.chain[self.row] else 2 * PASSED


def _kicked(world: World, spot: int, box: Box) -> bool:
    """He bounces off, whether or not he was fast enough."""
    hook, at = world.rules[spot], AnchorColumns.of(world)
    near = world.within(world.rows(BODY), *box).tolist()
    if not isinstance(hook, HookRules):
        return False
    for hero in hook.kickers():
        if hero in near:
            fast, at.chain[hero] = at.chain[hero] >= at.chain[spot], 0
            hook.let_go(hero)
            at.vx[hero], at.vy[hero] = -at.vx[hero] // 4, -AnchorTuning.of(world).vault
            at.contact[hero] &= ~FLOOR
            if fast:
                return True
            world.emit(BossEvent.CLANG, spot, at.chain[spot])
    return False


def _hit(world: World, spot: int, box: Box) -> bool:
    at = world.at
    for row in world.within(world.rows(BODY), *box).tolist():
        fast = abs(at.vx[row]) + abs(at.vy[row]) >= THROWN_SPEED
        if at.tumbling[row] and fast:
            if at.group[row] == CRATES:
                world.rules[row].destroy("boss")
            return True
    return False


# Whether a blow has landed, given the weak spot's row and box.
WEAKNESSES: dict[Weakness, Callable[[World, int, Box], bool]] = {
    "kick": _kicked,
    "hack": lambda world, spot, box: bool(world.at.hacked[spot]),
    "laser": lambda world, spot, box: bool(world.on[things_in(world, box, "laser")].any()),
    "throw": _hit,
}
