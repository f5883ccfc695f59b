"""What happens once, as a state is entered."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from game.sim.enemies import senses
from game.sim.enemies.graph import Effect, Fact
from game.sim.events import Happened
from game.sim.sight import Point, clear
from game.sim.things.shots import clear_shots, fire
from game.sim.units import DEGREE, HALF_TURN, PIXEL, cosine, pitch_of, sine
from game.sim.world import HERO, THINKS
from game.stage.fields import TILE

if TYPE_CHECKING:
    from game.sim.enemies.enemy import EnemyRules

SHOT_SPEED = 3 * PIXEL
ALLIED_SHOT_SPEED = 6 * PIXEL
SLOW_SHOT_SPEED = 3 * PIXEL // 2
CHEST = 3  # pixels below the eyes: where guns are held, and aimed
BEAM_RADIUS = 12
EARSHOT_ACROSS, EARSHOT_UP = 20 * TILE, 10 * TILE


def alert(enemy: EnemyRules) -> None:
    enemy.world.status.seen += 1
    enemy.emit(Happened.ALERT)


def alarm(enemy: EnemyRules) -> None:
    world, (x, y) = enemy.world, senses.eye(enemy)
    earshot = x - EARSHOT_ACROSS, y - EARSHOT_UP, x + EARSHOT_ACROSS, y + EARSHOT_UP
    hero = senses.hero_point(world)
    hearers = world.within(world.rows(THINKS), *earshot)
    world.budget.spend(hearers.size // 2)
    for row in hearers.tolist():
        senses.enemy_at(world, row).hear(Fact.ALARM, hero)


def aim(enemy: EnemyRules) -> None:
    """Lock on to where the hero is now, so that he can be elsewhere by the time it fires."""
    at, row = enemy.at, enemy.row
    if not at.hacked[row]:
        x, y = senses.hero_point(enemy.world)
        at.known_x[row], at.known_y[row] = x, y + CHEST
    enemy.emit(Happened.AIM)


def muzzle(enemy: EnemyRules) -> Point:
    x, y = senses.eye(enemy)
    return x, y + CHEST


def _bearing(enemy: EnemyRules) -> int:
    x, y = muzzle(enemy)
    across = enemy.at.known_x[enemy.row] - x
    pitch = pitch_of(abs(across), enemy.at.known_y[enemy.row] - y)
    return pitch if across >= 0 else HALF_TURN - pitch


def _shoot(enemy: EnemyRules, bearing: int, degrees: Iterable[int], speed: int) -> None:
    for angle in (bearing + DEGREE * offset for offset in degrees):
        fire(enemy.world, enemy.row, muzzle(enemy), (cosine(angle), sine(angle)), speed)
    enemy.emit(Happened.SHOT)


def shoot_once(enemy: EnemyRules) -> None:
    speed = ALLIED_SHOT_SPEED if enemy.at.hacked[enemy.row] else SHOT_SPEED
    _shoot(enemy, _bearing(enemy), [0], speed)


def beam(enemy: EnemyRules) -> None:
    world, at, row = enemy.world, enemy.at, enemy.row
    hero = world.centre(HERO)
    on_target = senses.distance_squared(hero, (at.known_x[row], at.known_y[row])) <= BEAM_RADIUS**2
    enemy.emit(Happened.BEAM, HERO)
    if on_target and clear(world, senses.eye(enemy), hero):
        world.rules[HERO].destroy("beam")


def wound(enemy: EnemyRules) -> None:
    enemy.at.value[enemy.row] += 1
    enemy.drive(enemy.at.value[enemy.row])
    enemy.emit(Happened.BOSS_HURT, enemy.at.value[enemy.row])
    clear_shots(enemy.world)


EFFECTS: dict[Effect, Callable[[EnemyRules], None]] = {
    "notice": lambda enemy: enemy.emit(Happened.NOTICE),
    "alert": alert,
    "alarm": alarm,
    "give_up": lambda enemy: enemy.emit(Happened.GIVE_UP),
    "aim": aim,
    "fire": shoot_once,
    "volley": lambda enemy: _shoot(enemy, _bearing(enemy), (-28, 0, 28), 2 * PIXEL),
    "rain": lambda enemy: _shoot(enemy, HALF_TURN // 2, (-10, 0, 10), SHOT_SPEED),
    "ring": lambda enemy: _shoot(enemy, _bearing(enemy), range(0, 360, 36), SLOW_SHOT_SPEED),
    "beam": beam,
    "stun": lambda enemy: enemy.emit(Happened.STUN),
    "wound": wound,
    "die": lambda enemy: enemy.destroy("shot"),
}
