"""The boss of version 1, which is an enemy with a few more actions. `warden` runs the others."""

from game.engine.rules import RULES
from game.engine.units import HALF_TURN
from game.formats.fields import TILE
from game.things.bosses import tactics  # noqa: F401
from game.things.bosses.spec import Boss
from game.things.bosses.state import BossColumns, BossEvent, BossTuning
from game.things.enemies.effects import bearing_of, shoot
from game.things.enemies.graph import ACTIONS, EFFECTS
from game.things.enemies.mind import Mind
from game.things.enemies.rules import EnemyRules
from game.things.enemies.senses import head_of
from game.things.enemies.shots import clear_shots
from game.things.enemies.travel import head_for


def stalk(enemy: Mind) -> bool:
    """Keep over the hero, between the ends of its patrol."""
    span = [enemy.post_x + stop.dx * TILE for stop in enemy.thing.patrol] or [enemy.post_x]
    x = head_of(enemy.world, enemy.player)[0] - enemy.behaviour.width // 2
    return head_for(enemy, max(min(span), min(x, max(span))), enemy.post_y)


def wound(enemy: Mind) -> None:
    wounds = BossColumns.of(enemy.world).wounds
    wounds[enemy.row] += 1
    enemy.drive(wounds[enemy.row])
    enemy.emit(BossEvent.BOSS_HURT, wounds[enemy.row])
    clear_shots(enemy.world)


def volley(enemy: Mind) -> None:
    shoot(enemy, bearing_of(enemy), (-28, 0, 28), BossTuning.of(enemy.world).volley_speed)


def rain(enemy: Mind) -> None:
    shoot(enemy, HALF_TURN // 2, (-10, 0, 10), enemy.tuning.shot_speed)


def ring(enemy: Mind) -> None:
    shoot(enemy, bearing_of(enemy), range(0, 360, 36), BossTuning.of(enemy.world).ring_speed)


RULES[Boss] = EnemyRules
ACTIONS["stalk"] = stalk
EFFECTS.update(wound=wound, volley=volley, rain=rain, ring=ring)
