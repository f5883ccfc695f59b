"""Guards mind their building. Whatever needs putting right sends for the nearest who can see it."""

from typing import Protocol, cast

from game.engine.columns import AWAKE, THINKS
from game.engine.sight import Point, first_wall
from game.engine.units import distance_squared, sign
from game.engine.world import World
from game.formats.fields import TILE
from game.things.enemies import senses
from game.things.enemies.actions import travel
from game.things.enemies.graph import ACTIONS, EFFECTS, Fact
from game.things.enemies.mind import EnemyColumns, EnemyEvent, EnemyTuning, Mind

EVERY = 16  # ticks between looks for someone to send
MOST_ASKED = 8  # the nearest
ARM = 15  # pixels, from middle to middle


class Errand(Protocol):
    """The rules of a switch, or of a colleague."""

    def needs_tending(self) -> bool: ...

    def tend(self) -> None: ...

    def write_off(self) -> None:
        """Send for nobody else until it goes wrong again."""


def errand_of(enemy: Mind) -> Errand:
    return enemy.world.rules[enemy.at.errand[enemy.row]]  # type: ignore[return-value]


def send_for(world: World, row: int, news: int, trouble: Point) -> None:
    at, reach, (x, y) = EnemyColumns.of(world), EnemyTuning.of(world).errand_reach, trouble
    if (world.columns["errand"][world.rows(THINKS)] == row).any():
        return
    near = world.within(world.rows(THINKS | AWAKE), x - reach, y - reach, x + reach, y + reach)
    world.budget.spend(10 + near.size)
    minds = cast("list[Mind]", world.rules)
    free = [one for n in near.tolist() if (one := minds[n]).graph.nodes[at.state[n]].heeds & news]
    free.sort(key=lambda one: distance_squared(trouble, senses.eye(one)))
    for one in free[:MOST_ASKED]:
        if not at.errand[one.row] and first_wall(world.grid, trouble, senses.eye(one)) is None:
            one.hear(news, trouble)
            at.errand[one.row] = row
            return


def facts(enemy: Mind) -> int:
    """Of one that has an errand."""
    world, errand = enemy.world, enemy.at.errand[enemy.row]
    (x, y), (to_x, to_y) = world.centre(enemy.row), world.centre(errand)
    beside = abs(to_x - x) <= ARM and abs(to_y - y) <= 3 * TILE // 2
    return Fact.NEEDED * errand_of(enemy).needs_tending() | Fact.BESIDE * beside


def go_to_errand(enemy: Mind) -> bool:
    at, row = enemy.at, enemy.row
    at.known_x[row], at.known_y[row] = place = enemy.world.centre(at.errand[row])
    return travel(enemy, place)


def face_errand(enemy: Mind) -> None:
    world, at, row = enemy.world, enemy.at, enemy.row
    at.facing[row] = sign(world.centre(at.errand[row])[0] - world.centre(row)[0]) or at.facing[row]


def lie(enemy: Mind) -> bool:
    """Wait for a colleague."""
    world, at, row = enemy.world, enemy.at, enemy.row
    lain = world.status.tick - at.changed_at[row]
    asks = lain >= 2 * EVERY and lain % EVERY < enemy.tuning.think_every
    if asks and at.tended[row] != at.changed_at[row]:
        send_for(world, row, Fact.FALLEN, world.centre(row))
    return False


ACTIONS.update(go_to_errand=go_to_errand, lie=lie)
EFFECTS["set_out"] = lambda enemy: enemy.emit(EnemyEvent.ERRAND)
EFFECTS["face_errand"] = face_errand
EFFECTS["tend"] = lambda enemy: errand_of(enemy).tend()
EFFECTS["write_off"] = lambda enemy: errand_of(enemy).write_off()
