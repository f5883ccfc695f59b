"""The facts, motions and attacks that fights are written with."""

from collections.abc import Iterable

from game.engine.columns import ALIVE, AWAKE, BUSY
from game.engine.tick import SYSTEMS
from game.engine.units import DEGREE, HALF_TURN, PIXEL, clamp, cosine, pitch_of, sign, sine
from game.engine.world import World
from game.formats.fields import TILE
from game.things.bosses.fight import ATTACKS, FACTS, MOTIONS
from game.things.bosses.state import BossEvent, BossTuning, things_in
from game.things.bosses.warden import WardenRules
from game.things.enemies.mind import EnemyEvent
from game.things.enemies.shots import Shot, fire
from game.things.noise.rules import radius_of

OVERSHOOT = 2 * TILE  # past where it aimed, that a charge carries a warden's middle
CLOSE = 2 * TILE  # beyond its own box
DRAUGHT = 2  # pixels of water over a swimmer
SINKING = 2 * PIXEL


@SYSTEMS.of("bosses.listen")
def listen(world: World) -> None:
    """A warden hears all of its arena, and keeps the loudest noise that is not its own."""
    noises = [(radius, event) for event in world.events if (radius := radius_of(world, event))]
    for row in world.budget.afford(world.rows(BUSY | AWAKE).tolist() if noises else (), 1):
        if isinstance(warden := world.rules[row], WardenRules):
            at, (left, top, right, bottom) = warden.at, warden.arena
            world.budget.spend(5 + len(noises))
            for radius, event in noises:
                inside = left <= event.x < right and top <= event.y < bottom
                if (
                    inside
                    and radius >= at.heard[row]
                    and event.row != row
                    and event.row not in world.pools[Shot]
                ):
                    at.heard[row], at.heard_x[row] = radius, event.x


def _middle(warden: WardenRules) -> int:
    return warden.world.centre(warden.row)[0]


def _prey(warden: WardenRules) -> list[int]:
    """A swimmer hunts only those in the water."""
    return [one for one in warden.intruders() if warden.at.depth[one] or not warden.fight.swims]


def _wall_in(warden: WardenRules, xs: Iterable[int], ys: Iterable[int]) -> bool:
    """At any of these pixels. The sides of the stage are walls."""
    grid, rows = warden.world.grid, [max(y, 0) // TILE for y in ys]
    return any(
        not 0 <= x < grid.width * TILE or grid.is_wall(x // TILE, row) for x in xs for row in rows
    )


def _surface(warden: WardenRules) -> int | None:
    """Of the highest flood under or around it."""
    left, _, right, feet = warden.world.box(warden.row)
    floods = things_in(warden.world, (left, warden.arena[1], right, feet + TILE), "flood")
    return min((warden.world.box(row)[1] for row in floods), default=None)


def _aground(warden: WardenRules) -> bool:
    left, _, right, feet = warden.world.box(warden.row)
    return _wall_in(warden, [*range(left, right, TILE), right - 1], [feet])


def _stranded(warden: WardenRules) -> bool:
    surface = _surface(warden)
    dry = surface is None or surface > warden.world.centre(warden.row)[1]
    return dry and (_aground(warden) or surface is None)


def _float(warden: WardenRules) -> None:
    """Just under the surface, unless the ground or a roof is in the way."""
    at, row, (left, top, right, _) = warden.at, warden.row, warden.world.box(warden.row)
    if not warden.fight.swims or (surface := _surface(warden)) is None:
        return
    for _ in range(min(abs(surface + DRAUGHT - top), SINKING // PIXEL)):
        rising, above = surface + DRAUGHT < top, at.y[row] // PIXEL - 1
        if _wall_in(warden, (left, right - 1), [above]) if rising else _aground(warden):
            break
        at.y[row] += -PIXEL if rising else PIXEL


def _head_for(warden: WardenRules, x: int) -> bool:
    """Within its range, and up to any wall."""
    at, row, post, reach = warden.at, warden.row, warden.post[0], warden.thing.range * TILE
    _float(warden)
    gap = (post + clamp(x - post, reach) - at.width[row] // 2) * PIXEL - at.x[row]
    stride = clamp(gap, warden.beat.move.pace)
    _, top, _, feet = warden.world.box(row)
    nose = (at.x[row] + stride) // PIXEL + (at.width[row] - 1) * (stride > 0)
    if stride and _wall_in(warden, [nose], [*range(top, feet, TILE), feet - 1]):
        at.crashed[row] = 1
        flush = nose // TILE * TILE + (-at.width[row] if stride > 0 else TILE)
        stride = clamp(flush * PIXEL - at.x[row], abs(stride))
    at.x[row] += stride
    return stride == gap or bool(at.crashed[row])


def _stay(warden: WardenRules) -> bool:
    _float(warden)
    return True


def _turn_to(warden: WardenRules, x: int) -> bool:
    if abs(x - _middle(warden)) > TILE // 2:
        warden.face(x)
    return _head_for(warden, x)


def _follow(warden: WardenRules) -> bool:
    """The nearest prey, or else back to its post."""
    prey = _prey(warden)
    return _turn_to(warden, warden.world.centre(prey[0])[0] if prey else warden.post[0])


def charge_end(warden: WardenRules) -> int:
    return warden.at.aim_x[warden.row] + warden.at.facing[warden.row] * OVERSHOOT


def _flee(warden: WardenRules) -> bool:
    """Straight to its post, through whatever is in the way."""
    at, row, (x, feet), pace = warden.at, warden.row, warden.post, warden.beat.move.pace
    across = (x - at.width[row] // 2) * PIXEL - at.x[row]
    down = (feet - at.height[row]) * PIXEL - at.y[row]
    at.x[row] += clamp(across, pace)
    at.y[row] += clamp(down, pace)
    warden.face(x if abs(across) > pace else x - sign(across) * TILE)
    return max(abs(across), abs(down)) <= pace


def _aim(warden: WardenRules) -> None:
    """At where the nearest hero is now, so that he can be elsewhere by the time that it strikes."""
    if heroes := _prey(warden) or warden.intruders():
        x, y = warden.world.centre(heroes[0])
        warden.at.aim_x[warden.row], warden.at.aim_y[warden.row] = x, y
        warden.face(x)


def _aim_by_ear(warden: WardenRules) -> None:
    warden.at.aim_x[warden.row] = warden.at.heard_x[warden.row]
    warden.face(warden.at.heard_x[warden.row])
    _forget(warden)


def _forget(warden: WardenRules) -> None:
    warden.at.heard[warden.row] = 0


def muzzle_of(warden: WardenRules) -> tuple[int, int]:
    return warden.place_of((*warden.fight.muzzle, 0, 0))[:2]


def _shoot(warden: WardenRules, degrees: Iterable[int], speed: int) -> None:
    at, row, (x, y) = warden.at, warden.row, muzzle_of(warden)
    pitch = pitch_of(abs(at.aim_x[row] - x), at.aim_y[row] - y)
    bearing = pitch if at.aim_x[row] >= x else HALF_TURN - pitch
    for angle in (bearing + DEGREE * offset for offset in degrees):
        fire(warden.world, row, (x, y), (cosine(angle), sine(angle)), speed)
    warden.emit(EnemyEvent.SHOT)


def meddled_with(warden: WardenRules) -> list[int]:
    """What is hacked in its arena, and the jacks there whose plugs have been moved."""
    world = warden.world
    rows = world.within(world.rows(ALIVE), *warden.arena)
    moved = [row for row, _ in world.status.rewired if row in rows]
    return [*rows[world.hacked[rows] != 0].tolist(), *moved]


def _undo(warden: WardenRules) -> None:
    for row in warden.world.budget.afford(meddled_with(warden), 10):
        warden.world.rules[row].unhack()
        warden.world.emit(BossEvent.UNDONE, row, warden.row)


def _approached(warden: WardenRules) -> bool:
    at, row = warden.at, warden.row
    called = at.inputs[row] or not warden.world.wiring.fan_in[row]
    return bool(called and at.powered[row] and warden.intruders())


def _close(warden: WardenRules) -> bool:
    reach = warden.at.width[warden.row] // 2 + CLOSE
    return any(abs(warden.world.centre(one)[0] - _middle(warden)) < reach for one in _prey(warden))


FACTS.update(
    timeout=lambda warden: warden.age >= warden.beat.move.ticks,
    arrived=lambda warden: bool(warden.at.arrived[warden.row]),
    crashed=lambda warden: bool(warden.at.crashed[warden.row]),
    heard=lambda warden: bool(warden.at.heard[warden.row]),
    approached=_approached,
    alone=lambda warden: not _approached(warden),
    prey=lambda warden: bool(_prey(warden)),
    no_prey=lambda warden: not _prey(warden),
    close=_close,
    stranded=_stranded,
    afloat=lambda warden: not _stranded(warden),
    meddled=lambda warden: bool(meddled_with(warden)),
)
MOTIONS.update(
    stay=_stay,
    follow=_follow,
    home=lambda warden: _turn_to(warden, warden.post[0]),
    charge=lambda warden: _head_for(warden, charge_end(warden)),
    flee=_flee,
)
ATTACKS.update(
    aim=_aim,
    aim_by_ear=_aim_by_ear,
    forget=_forget,
    spit=lambda warden: _shoot(warden, [0], BossTuning.of(warden.world).volley_speed),
    volley=lambda warden: _shoot(warden, (-28, 0, 28), BossTuning.of(warden.world).volley_speed),
    ring=lambda warden: _shoot(warden, range(0, 360, 45), BossTuning.of(warden.world).ring_speed),
    undo=_undo,
)
