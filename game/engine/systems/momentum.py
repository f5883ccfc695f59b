"""Bodies that are thrown, launched or falling share their momentum with what they hit."""

from game.engine.columns import AWAKE, BODY, DRIVEN, FLOOR, MASSES, NOBODY, PLAYERS, WALL
from game.engine.events import Happened
from game.engine.overlap import overlapping
from game.engine.scalars import ZERO, constant
from game.engine.systems.contacts import LEEWAY, MOST_TOUCHES, SWEEP
from game.engine.units import PIXEL, SUB_BITS, clamp, sign
from game.engine.world import World
from game.formats.fields import SECOND
from game.rulesets import Tuning

WHOLE = 100  # percent


class Momentum(Tuning, frozen=True):
    section = "momentum"
    masses: dict[str, int]  # by a thing's variant, or else its type
    usual_mass: int
    bounce: int  # percent of the speed at which two bodies met, with which they part
    rebound: int  # the same, off a wall
    least: int  # bodies that meet more slowly only touch
    stun: int
    falling: int  # from this speed on, a fall counts
    hop: int  # of what is knocked along the ground
    friction: int  # lost each tick on the ground
    drag: int  # what flies by itself loses this fraction of its speed each tick
    top: int


def mass_of(world: World, row: int) -> int:
    tuning, thing = Momentum.of(world), world.things[row]
    usual = tuning.masses.get(thing.tag, tuning.usual_mass)
    return tuning.masses.get(getattr(thing, "variant", ""), usual)


def hurl(world: World, row: int, across: int, down: int) -> None:
    """Give a body a speed, which it keeps until it comes to rest."""
    at, top = world.at, Momentum.of(world).top
    at.vx[row] = at.dx[row] = clamp(across, top)
    at.vy[row] = at.dy[row] = clamp(down, top)
    at.thrown[row] = at.tumbling[row] = 1
    at.contact[row] = at.riding[row] = at.coyote[row] = at.jumping[row] = 0


def tumble(world: World) -> None:
    """What was hurled bounces off walls and skids to a halt. A hero lands on his feet."""
    if not (rows := world.tumbling.nonzero()[0].tolist()):
        return
    at, tuning = world.at, Momentum.of(world)
    for row in world.budget.afford(rows, 4):
        if at.held_by[row] or not at.flags[row] & AWAKE:
            continue
        grounded = at.contact[row] & FLOOR and at.vy[row] >= 0
        if not at.flags[row] & DRIVEN:
            at.tumbling[row] = not (grounded or at.floats[row] or at.depth[row])
            continue
        if at.contact[row] & WALL and abs(at.dx[row]) >= tuning.least:
            world.emit(Happened.HIT, row, abs(at.dx[row]) * SECOND >> SUB_BITS)
            at.vx[row] = -sign(at.dx[row]) * (abs(at.dx[row]) * tuning.rebound // WHOLE)
        if at.floats[row]:
            for speed in at.vx, at.vy:
                speed[row] -= clamp(speed[row], abs(speed[row]) // tuning.drag + 1)
        elif grounded:
            at.vx[row] -= clamp(at.vx[row], tuning.friction)
        supported = not at.vy[row] if at.floats[row] else grounded or at.depth[row]
        at.thrown[row] = at.tumbling[row] = bool(at.vx[row] or not supported)


def collide(world: World) -> None:
    bodies = world.rows(BODY | AWAKE)
    falling = world.vy[bodies] >= constant(Momentum.of(world).falling)
    if not (fast := bodies[(world.tumbling[bodies] != ZERO) | falling]).size:
        return
    hitting, hit = overlapping(world.swept_boxes(fast, *SWEEP), world.boxes(bodies))
    world.budget.spend(60 + hit.size // 20)
    order = hitting.argsort(kind="stable")[:MOST_TOUCHES]
    pairs = zip(fast[hitting[order]].tolist(), bodies[hit[order]].tolist(), strict=True)
    at = world.at
    for body, other in world.budget.afford(pairs, 3):
        jumped = at.group[body] & PLAYERS and not at.tumbling[body]  # which is never an attack
        if body != other and not jumped and _loose(world, body) and _loose(world, other):
            _meet(world, body, other)


def _loose(world: World, row: int) -> bool:
    at = world.at
    free = at.held_by[row] == at.hiding[row] == NOBODY
    return bool(at.flags[row] and at.group[row] & MASSES and free)


def _meet(world: World, body: int, other: int) -> None:
    at, tuning = world.at, Momentum.of(world)
    sinking = at.vy[body] - at.vy[other]
    graze = 0 if abs(at.vx[body] - at.vx[other]) > abs(sinking) else LEEWAY
    above = at.y[body] + at.height[body] * PIXEL <= at.y[other] + graze
    below = at.y[other] + at.height[other] * PIXEL <= at.y[body] + graze
    upright = above or below
    side = sign(world.centre(other)[0] - world.centre(body)[0])
    way, speed = (1 if above else -1, at.vy) if upright else (side, at.vx)
    closing = way * (speed[body] - speed[other])
    if closing < tuning.least or way * speed[body] <= 0:
        return
    world.budget.spend(12)
    own, others = [at.vx[body], at.vy[body]], [at.vx[other], at.vy[other]]
    grounded = at.contact[other] & FLOOR
    if closing >= tuning.stun and at.tumbling[body] and world.rules[other].can_be_stunned():
        world.rules[other].strike(side)
    elif above and grounded:
        return  # the floor takes it
    mass, other_mass = mass_of(world, body), mass_of(world, other)
    share = closing * (WHOLE + tuning.bounce) // (WHOLE * (mass + other_mass))
    own[upright] -= way * share * other_mass
    others[upright] += way * share * mass
    if grounded and not upright:
        others[1] = -min(tuning.hop, share * mass)
    world.emit(Happened.HIT, other, closing * SECOND >> SUB_BITS)
    hurl(world, body, *own)
    hurl(world, other, *others)
