"""What happens once, as a state is entered."""

from collections.abc import Iterable

from game.engine.columns import TARGET, THINKS
from game.engine.events import Happened
from game.engine.sight import Point, clear
from game.engine.units import DEGREE, HALF_TURN, cosine, distance_squared, pitch_of, sine
from game.things.enemies import senses
from game.things.enemies.graph import EFFECTS, Fact
from game.things.enemies.mind import EnemyEvent, Mind, enemy_at
from game.things.enemies.shots import fire

CHEST = 3  # pixels below the eyes: where guns are held, and aimed
MOST_CALLED = 256  # by one call, so that a heap of callers cannot stall a frame


def alert(enemy: Mind) -> None:
    enemy.world.status.seen += enemy.player in enemy.world.players  # a double gives nothing away
    enemy.emit(Happened.ALERT)


def alarm(enemy: Mind) -> None:
    hero = senses.head_of(enemy.world, enemy.player)
    _tell(enemy, hero, enemy.tuning.earshot_across, enemy.tuning.earshot_up)


def call(enemy: Mind) -> None:
    """Tell those nearby where it last saw him, which is where it will look too."""
    at, row = enemy.at, enemy.row
    at.known_x[row], at.known_y[row] = hero = at.seen_x[row], at.seen_y[row]
    enemy.emit(EnemyEvent.CALL)
    _tell(enemy, hero, enemy.tuning.call_across, enemy.tuning.call_up, MOST_CALLED)


def lock(enemy: Mind) -> None:
    world, (x, y), reach = enemy.world, senses.eye(enemy), enemy.tuning.lock_reach
    near = world.within(world.rows(TARGET), x - reach, y - reach // 2, x + reach, y + reach // 2)
    for row in world.budget.afford(near.tolist(), 1):
        if world.rules[row].lockable:
            if enemy.at.locked_until[row] <= world.status.tick:
                world.emit(EnemyEvent.LOCK, row)
            enemy.at.locked_until[row] = world.status.tick + enemy.tuning.lock_ticks


def turn_round(enemy: Mind) -> None:
    enemy.at.facing[enemy.row] *= -1


def _tell(enemy: Mind, hero: Point, across: int, up: int, most: int | None = None) -> None:
    world, (x, y) = enemy.world, senses.eye(enemy)
    hearers = world.within(world.rows(THINKS), x - across, y - up, x + across, y + up)
    world.budget.spend(hearers.size // 2)
    for row in hearers[:most].tolist():
        enemy_at(world, row).hear(Fact.ALARM, hero)


def aim(enemy: Mind) -> None:
    """Lock on to where the hero is now, so that he can be elsewhere by the time it fires."""
    at, row = enemy.at, enemy.row
    if not at.hacked[row]:
        x, y = senses.head_of(enemy.world, enemy.player)
        at.known_x[row], at.known_y[row] = x, y + CHEST
    enemy.emit(EnemyEvent.AIM)


def muzzle(enemy: Mind) -> Point:
    x, y = senses.eye(enemy)
    return x, y + CHEST


def bearing_of(enemy: Mind) -> int:
    """From its muzzle to where it is aiming."""
    x, y = muzzle(enemy)
    across = enemy.at.known_x[enemy.row] - x
    pitch = pitch_of(abs(across), enemy.at.known_y[enemy.row] - y)
    return pitch if across >= 0 else HALF_TURN - pitch


def shoot(enemy: Mind, bearing: int, degrees: Iterable[int], speed: int) -> None:
    for angle in (bearing + DEGREE * offset for offset in degrees):
        fire(enemy.world, enemy.row, muzzle(enemy), (cosine(angle), sine(angle)), speed)
    enemy.emit(EnemyEvent.SHOT)


def shot_speed(enemy: Mind) -> int:
    if enemy.at.hacked[enemy.row]:
        return enemy.tuning.allied_shot_speed
    return enemy.behaviour.shot_speed or enemy.tuning.shot_speed


def shoot_once(enemy: Mind) -> None:
    shoot(enemy, bearing_of(enemy), enemy.behaviour.spread, shot_speed(enemy))


def beam(enemy: Mind) -> None:
    world, at, row = enemy.world, enemy.at, enemy.row
    hero = world.centre(enemy.player)
    miss = distance_squared(hero, (at.known_x[row], at.known_y[row]))
    enemy.emit(EnemyEvent.BEAM)
    reached = miss <= enemy.tuning.beam_radius**2 and not at.hiding[enemy.player]
    if reached and clear(world, senses.eye(enemy), hero):
        world.rules[enemy.player].destroy("beam", row)


EFFECTS.update(alert=alert, alarm=alarm, aim=aim, fire=shoot_once, beam=beam)
EFFECTS.update(call=call, lock=lock, turn_round=turn_round)
EFFECTS["hear"] = lambda enemy: enemy.emit(EnemyEvent.HEAR)
EFFECTS["notice"] = lambda enemy: enemy.emit(EnemyEvent.NOTICE)
EFFECTS["give_up"] = lambda enemy: enemy.emit(EnemyEvent.GIVE_UP)
EFFECTS["stun"] = lambda enemy: enemy.emit(EnemyEvent.STUN)
EFFECTS["die"] = lambda enemy: enemy.destroy("shot")
