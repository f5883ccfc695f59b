"""Shots: small bodies from a pool, which end at the first thing that they meet."""

from game.engine.columns import BODY, BUSY, HEROES, NOBODY, SHOTS
from game.engine.rules import RULES, Rules
from game.engine.sight import Point
from game.engine.systems.contacts import harms
from game.engine.units import PIXEL, UNIT
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.thing import Thing
from game.things.enemies.mind import EnemyColumns, EnemyEvent, EnemyTuning

SIZE = 6


class Shot(Thing, frozen=True):
    pass


@RULES.of(Shot)
class ShotRules(Rules[Shot]):
    at: EnemyColumns
    group, cares, size = SHOTS, HEROES, (SIZE, SIZE)

    def step(self) -> None:
        if self.at.contact[self.row]:
            self.destroy("wall")

    def wake(self) -> None:
        self.world.remove(self.row)

    def touch(self, body: int) -> None:
        harmless = self.at.friendly[self.row] or self.at.hiding[body]
        if not harmless and harms(self.world, self.row, body):
            self.world.rules[body].destroy("shot", self.at.owner[self.row])
            self.destroy("hero")

    def destroy(self, hazard: str, by: int = NOBODY) -> None:
        self.emit(EnemyEvent.IMPACT)
        self.world.remove(self.row)


def fire(world: World, owner: int, muzzle: Point, heading: Point, speed: int) -> None:
    """Send a shot along a heading of length UNIT. With the pool empty, nothing comes out."""
    at, row = EnemyColumns.of(world), world.free_row(world.pools[Shot])
    left, top = muzzle[0] - SIZE // 2, muzzle[1] - SIZE // 2
    inside = 0 <= left < world.grid.width * TILE and 0 <= top < world.grid.height * TILE
    if not (row and inside and world.grid.fits(left, top, SIZE, SIZE)):
        return
    world.budget.spend(20)
    world.rules[row].spawn()
    world.mark(row, BODY | BUSY)
    at.x[row], at.y[row] = left * PIXEL, top * PIXEL
    at.vx[row], at.vy[row] = heading[0] * speed // UNIT, heading[1] * speed // UNIT
    at.floats[row], at.owner[row], at.friendly[row] = 1, owner, at.hacked[owner]
    at.due[row] = world.status.tick + EnemyTuning.of(world).shot_ticks


def clear_shots(world: World) -> None:
    world.budget.spend(len(shots := world.pools.get(Shot, ())) // 2)
    for row in shots:
        world.remove(row)
