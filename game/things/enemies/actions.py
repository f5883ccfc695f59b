"""What a state does at each thought. An action returns whether it has "arrived"."""

from game.engine.columns import CEILING, FLOOR, WALL
from game.engine.nav.connections import WALK
from game.engine.units import DEGREE, HALF_TURN, PIXEL, UNIT, distance_squared, pitch_of, sign, sine
from game.formats.fields import TILE
from game.things.enemies import senses
from game.things.enemies.graph import ACTIONS, Fact
from game.things.enemies.mind import EnemyEvent, Mind
from game.things.enemies.travel import fly_over, go_to, head_for, leap, safe_ahead


def halt(enemy: Mind) -> None:
    at, row = enemy.at, enemy.row
    at.goal_x[row], at.goal_y[row] = at.x[row], at.y[row]
    at.connection[row] = at.wait_until[row] = at.pace[row] = 0
    at.floats[row] = enemy.behaviour.moves == "fly"
    at.turn_to[row] = at.pitch[row]


def watch(enemy: Mind) -> bool:
    """Turn toward where the hero was last known to be."""
    at, row = enemy.at, enemy.row
    x, y = senses.eye(enemy)
    across = at.known_x[row] - x
    if sign(across) == -at.facing[row]:
        at.facing[row] = sign(across)
        if at.pitch[row] > HALF_TURN // 2:
            at.pitch[row] = HALF_TURN - at.pitch[row]
    at.turn_to[row] = pitch_of(abs(across), at.known_y[row] - y)
    at.turn_rate[row] = enemy.tuning.tracking_rate
    return False


def _sweep(enemy: Mind) -> None:
    at, row, thing = enemy.at, enemy.row, enemy.thing
    turn = 2 * HALF_TURN * enemy.world.status.tick // enemy.tuning.sweep_ticks
    swing = thing.sweep and thing.sweep * sine(turn)
    at.turn_to[row] = (thing.tilt * UNIT + swing) * DEGREE // UNIT
    behind = abs(at.turn_to[row] - at.pitch[row])
    at.turn_rate[row] = min(behind // 4 + 1, enemy.tuning.sweep_rate)


def _look_about(enemy: Mind, waited: int) -> None:
    """Up, and then ahead again, once in each glance."""
    at, row, tuning = enemy.at, enemy.row, enemy.tuning
    raised = 8 <= waited % (2 * tuning.glance_ticks) < 8 + tuning.glance_ticks // 2
    at.turn_to[row] -= tuning.look_up * DEGREE * raised
    at.turn_rate[row] = tuning.sweep_rate // 2


def patrol(enemy: Mind) -> bool:
    """Go from stop to stop, and turn early at a wall, a ledge, a crate or a colleague."""
    at, row, stops = enemy.at, enemy.row, enemy.thing.patrol
    now, moves = enemy.world.status.tick, enemy.behaviour.moves
    _sweep(enemy)
    if moves == "fixed" or not stops:
        at.facing[row], at.pace[row] = 1 if enemy.thing.facing == "right" else -1, 0
        return False
    pause = enemy.thing.wait or enemy.tuning.pause_ticks
    if now < at.wait_until[row]:
        at.pace[row] = 0
        if enemy.tuning.look_up and moves == "walk":
            _look_about(enemy, pause - (at.wait_until[row] - now))
        return False
    stop, was_facing = stops[at.leg[row]], at.facing[row]
    height = None if moves == "walk" else enemy.post_y + stop.dy * TILE
    done = head_for(enemy, enemy.post_x + stop.dx * TILE, height)
    if at.facing[row] == was_facing:
        done |= bool(at.contact[row] & (WALL | CEILING) or at.news[row] & Fact.BLOCKED)
    if moves == "walk" and at.contact[row] & FLOOR:
        done |= not safe_ahead(enemy)
    elif moves == "fly" and at.contact[row] & FLOOR:
        done |= abs(at.goal_x[row] - at.x[row]) < PIXEL
    if done:
        at.leg[row] = (at.leg[row] + 1) % len(stops)
        at.wait_until[row], at.pace[row] = now + pause, 0
    return done


def chase(enemy: Mind) -> bool:
    """Make straight for a hero in plain sight, which needs no path."""
    at, row = enemy.at, enemy.row
    x = at.known_x[row] - at.width[row] // 2
    if enemy.behaviour.moves == "fly":
        head_for(enemy, x, at.known_y[row] - TILE)
    elif head_for(enemy, x) or not safe_ahead(enemy):
        at.pace[row] = 0
    return watch(enemy)


def travel(enemy: Mind, point: tuple[int, int]) -> bool:
    at, row = enemy.at, enemy.row
    _sweep(enemy)
    if at.news[row] & Fact.BLOCKED and enemy.ways.mobility.fly:
        fly_over(enemy)
        return False
    at_crate = at.news[row] & Fact.BLOCKED and at.connection[row] == WALK
    if at_crate and enemy.ways.mobility.jump and at.contact[row] & FLOOR:
        leap(enemy, TILE)
    return go_to(enemy, point)


def search(enemy: Mind) -> bool:
    """Go to where the hero was last known to be, and there look both ways."""
    at, row, now = enemy.at, enemy.row, enemy.world.status.tick
    if enemy.behaviour.moves == "fixed":
        return watch(enemy)
    if not at.connection[row] and now < at.wait_until[row]:
        return True
    if at.news[row] & Fact.ARRIVED:
        at.facing[row] *= -1
    arrived = travel(enemy, (at.known_x[row], at.known_y[row]))
    if not at.connection[row]:
        at.wait_until[row] = now + enemy.tuning.glance_ticks * arrived
    return arrived


def investigate(enemy: Mind) -> bool:
    """Go to where it knows of something, or else turn to it."""
    if enemy.behaviour.moves == "fixed":
        return not watch(enemy)
    return travel(enemy, (enemy.at.known_x[enemy.row], enemy.at.known_y[enemy.row]))


def press_on(enemy: Mind) -> bool:
    """Keep going the way that it faces, as far as it can."""
    at, row = enemy.at, enemy.row
    _sweep(enemy)
    head_for(enemy, enemy.world.box(row)[0] + at.facing[row] * TILE)
    stopped = at.contact[row] & WALL or at.news[row] & Fact.BLOCKED
    if stopped or (enemy.behaviour.moves == "walk" and not safe_ahead(enemy)):
        at.pace[row] = 0
    return not at.pace[row]


def peer(enemy: Mind) -> bool:
    if enemy.behaviour.moves != "fixed":
        _sweep(enemy)
        _look_about(enemy, enemy.world.status.tick)
    return False


def go_home(enemy: Mind) -> bool:
    width, height = enemy.behaviour.width, enemy.behaviour.height
    return travel(enemy, (enemy.post_x + width // 2, enemy.post_y + height // 2))


def escort(enemy: Mind) -> bool:
    """Stun what is near. Between times, wait beside the hero, low enough to hop onto."""
    world, at, row = enemy.world, enemy.at, enemy.row
    (x, y), player = world.centre(row), enemy.player
    other = senses.prey(enemy, Fact.STRUCK)
    if other and distance_squared((x, y), world.centre(other.row)) <= enemy.tuning.close**2:
        enemy.emit(EnemyEvent.BEAM, other.row)
        other.suffer(Fact.STRUCK)
    elif at.riding[player] == row:
        pass
    elif other:
        go_to(enemy, world.centre(other.row))
    elif at.contact[player] & FLOOR:
        hero_x, hero_y = world.centre(player)
        if abs(hero_x - x) > enemy.tuning.escort_gap + 4 or abs(hero_y - y) > 4:
            go_to(enemy, (hero_x + enemy.tuning.escort_gap * (sign(x - hero_x) or 1), hero_y))
    else:
        halt(enemy)
    return False


ACTIONS.update(stand=lambda enemy: False, patrol=patrol, watch=watch, chase=chase)
ACTIONS.update(search=search, go_home=go_home, escort=escort)
ACTIONS.update(investigate=investigate, press_on=press_on, peer=peer)
