"""Shots: small bodies from a pool, which end at the first thing that they meet."""

from game.sim.events import Happened
from game.sim.rules import Rules, rules_for
from game.sim.sight import Point
from game.sim.things.hero import harms
from game.sim.units import PIXEL, UNIT
from game.sim.world import BODY, BUSY, HERO, HEROES, SHOTS, World
from game.stage.fields import SECOND, TILE
from game.stage.things import Thing

SIZE = 6
LIFETIME = 4 * SECOND


class Shot(Thing, frozen=True):
    pass


@rules_for(Shot)
class ShotRules(Rules[Shot]):
    """`value` is the row that fired it. It is `on` when it was fired on the player's side."""

    group, cares, size = SHOTS, HEROES, (SIZE, SIZE)

    def step(self) -> None:
        if self.at.contact[self.row]:
            self.destroy("wall")

    def wake(self) -> None:
        self.world.remove(self.row)

    def touch(self, body: int) -> None:
        if not self.at.on[self.row] and harms(self.world, self.row, body):
            self.world.rules[HERO].destroy("shot")
            self.destroy("hero")

    def destroy(self, hazard: str) -> None:
        self.emit(Happened.IMPACT)
        self.world.remove(self.row)


def fire(world: World, owner: int, muzzle: Point, heading: Point, speed: int) -> None:
    """Send a shot along a heading of length UNIT. With the pool empty, nothing comes out."""
    at, row = world.at, world.free_row(world.shots)
    left, top = muzzle[0] - SIZE // 2, muzzle[1] - SIZE // 2
    inside = 0 <= left < world.grid.width * TILE and 0 <= top < world.grid.height * TILE
    if not (row and inside and world.grid.fits(left, top, SIZE, SIZE)):
        return
    rules = world.rules[row]
    world.budget.spend(20)
    rules.spawn()
    world.mark(row, BODY | BUSY)
    at.x[row], at.y[row] = left * PIXEL, top * PIXEL
    at.vx[row], at.vy[row] = heading[0] * speed // UNIT, heading[1] * speed // UNIT
    at.floats[row], at.value[row], at.on[row] = 1, owner, at.hacked[owner]
    rules.wake_in(LIFETIME)


def clear_shots(world: World) -> None:
    world.budget.spend(len(world.shots) // 2)
    for row in world.shots:
        world.remove(row)
