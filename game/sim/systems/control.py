"""The player's buttons: they move the hero, unless he is steering a robot or riding a drone."""

from game.sim import feel
from game.sim.events import Happened
from game.sim.grid import IN_TILE
from game.sim.units import PIXEL, clamp, sign
from game.sim.world import COVER, FLOOR, HERO, THINKS, World
from game.stage.fields import TILE
from game.stage.run import DOWN, JUMP, LEFT, RIGHT, UP
from game.stage.tilemap import Tile

CRAWLER_PACE = 3 * feel.RUN // 4
CRAWLER_HOP = 900
DRONE_PACE = feel.RUN // 2
FOOTFALL_TICKS = 14


def control(world: World) -> None:
    at, status, buttons = world.at, world.status, world.input.buttons
    pressed_jump = buttons & ~status.buttons & JUMP
    status.buttons, status.pushing = buttons, False
    across = bool(buttons & RIGHT) - bool(buttons & LEFT)
    down = bool(buttons & DOWN) - bool(buttons & UP)

    mount = at.riding[HERO]
    if status.pilot != HERO:
        _steer_crawler(world, status.pilot, across, pressed_jump)
        across = down = pressed_jump = 0
    elif at.hacked[mount] and at.floats[mount] and at.flags[mount] & THINKS and not pressed_jump:
        _fly_drone(world, mount, across, down)
        across = down = at.vx[HERO] = 0

    if across:
        at.facing[HERO] = across
    grounded = at.contact[HERO] & FLOOR and at.vy[HERO] >= 0
    _use_ladder(world, across, down)
    _duck(world, down > 0 and not at.floats[HERO] and bool(grounded))
    if not at.floats[HERO]:
        _run(world, across, bool(grounded))
        _fall(world, bool(buttons & JUMP))
    _jump(world, bool(pressed_jump), bool(grounded or at.floats[HERO]), down > 0, mount)
    if at.vy[HERO] < 0:
        _slip_past_corners(world)
    if status.tick % FOOTFALL_TICKS == 0 and ((grounded and across) or (at.floats[HERO] and down)):
        world.emit(Happened.STEP, HERO)


def _run(world: World, across: int, grounded: bool) -> None:
    at = world.at
    speed = at.vx[HERO]
    top = feel.CRAWL if grounded and at.height[HERO] == feel.DUCKED_HEIGHT else feel.RUN
    rate = feel.ACCELERATION if across * speed >= 0 and across else feel.BRAKING
    if not grounded:
        rate = rate * feel.AIR_CONTROL // 100
        if across * speed > top or (at.thrown[HERO] and not across):
            rate = feel.COASTING
    at.vx[HERO] += clamp(across * top - speed, rate)


def _fall(world: World, jump_held: bool) -> None:
    at, status = world.at, world.status
    speed = at.vy[HERO]
    hanging = status.jumping and jump_held and abs(speed) < feel.APEX_SPEED
    speed += feel.GRAVITY // 2 if hanging else feel.GRAVITY
    committed = speed < feel.SHORTEST_JUMP * feel.GRAVITY - feel.JUMP_SPEED
    if status.jumping and not jump_held and not committed:
        speed, status.jumping = max(speed, -feel.RELEASED_RISE), False
    at.vy[HERO] = min(speed, feel.TERMINAL_FALL)


def _jump(world: World, pressed: bool, supported: bool, down: bool, mount: int) -> None:
    at, status = world.at, world.status
    status.jump_buffer = feel.JUMP_BUFFER_TICKS + 1 if pressed else max(status.jump_buffer - 1, 0)
    status.coyote = feel.COYOTE_TICKS + 1 if supported else max(status.coyote - 1, 0)
    status.jumping &= not supported
    if not (status.jump_buffer and status.coyote):
        return
    status.jump_buffer = status.coyote = at.floats[HERO] = 0
    left, _, right, feet = world.box(HERO)
    if down and not at.flags[mount] & COVER and world.grid.fits(left, feet, right - left, 1):
        at.drop_until[HERO] = status.tick + feel.DROP_THROUGH_TICKS
        return
    at.vy[HERO], status.jumping = -feel.JUMP_SPEED, True
    if mount and (at.carry_x[mount] or at.carry_y[mount] < 0):
        at.vx[HERO] += at.carry_x[mount]
        at.vy[HERO] += min(at.carry_y[mount], 0)
        at.thrown[HERO] = at.carry_x[mount] != 0
    world.emit(Happened.JUMP, HERO)


def _duck(world: World, wanted: bool) -> None:
    at = world.at
    height = feel.DUCKED_HEIGHT if wanted else feel.HERO_HEIGHT
    if growth := height - at.height[HERO]:
        left, top, _, _ = world.box(HERO)
        if world.grid.fits(left, top - growth, feel.HERO_WIDTH, height):
            at.y[HERO] -= growth * PIXEL
            at.height[HERO] = height


def _use_ladder(world: World, across: int, down: int) -> None:
    at, grid = world.at, world.grid
    if not (down or at.floats[HERO]):
        return
    x, middle = world.centre(HERO)
    feet = world.box(HERO)[3]

    def ladder(y: int) -> bool:
        return grid.tiles[grid.index(x, y)] == Tile.LADDER

    if down > 0 and at.contact[HERO] & FLOOR:
        holding = ladder(feet)
    else:
        # He must have slowed before grabbing on again, or jumping would outrun climbing.
        holding = (ladder(middle) or ladder(feet - 1)) and at.vy[HERO] >= -feel.CLIMB
    if holding:
        to_middle = (TILE // 2 - (x & IN_TILE)) * PIXEL
        at.vx[HERO] = across * feel.CRAWL if across else clamp(to_middle, feel.CRAWL)
        at.vy[HERO], at.thrown[HERO] = down * feel.CLIMB, 0
    elif at.floats[HERO]:
        at.vy[HERO] = max(at.vy[HERO], 0)
    at.floats[HERO] = holding


def _slip_past_corners(world: World) -> None:
    """A head that would clip the corner of a ceiling is nudged around it."""
    at, fits = world.at, world.grid.fits
    left, top, _, _ = world.box(HERO)
    size = feel.HERO_WIDTH, at.height[HERO]
    next_top = top + max(at.vy[HERO] // PIXEL, -TILE // 2)
    if fits(left, next_top, *size):
        return
    for pixels in range(1, feel.CORNER_CORRECTION + 1):
        for nudge in (pixels, -pixels):
            against_motion = sign(nudge) == -sign(at.vx[HERO])
            if not against_motion and all(fits(left + nudge, y, *size) for y in (top, next_top)):
                at.x[HERO] += nudge * PIXEL
                return


def _steer(world: World, row: int, across: int, down: int, pace: int) -> None:
    at = world.at
    at.goal_x[row], at.goal_y[row] = at.x[row] + across * pace, at.y[row] + down * pace
    at.pace[row] = pace
    if across:
        at.facing[row] = across


def _steer_crawler(world: World, row: int, across: int, pressed_jump: int) -> None:
    _steer(world, row, across, 0, CRAWLER_PACE)
    if pressed_jump and world.at.contact[row] & FLOOR:
        world.at.vy[row] = -CRAWLER_HOP
        world.emit(Happened.JUMP, row)


def _fly_drone(world: World, row: int, across: int, down: int) -> None:
    """It goes nowhere that would scrape its rider off."""
    left, top, right, bottom = world.box(HERO)
    if across:
        world.at.facing[HERO] = across
    if not world.grid.fits(left + 3 * across, top, right - left, bottom - top):
        across = 0
    if not world.grid.fits(left, top + 3 * down, right - left, bottom - top):
        down = 0
    _steer(world, row, across, down, DRONE_PACE)
