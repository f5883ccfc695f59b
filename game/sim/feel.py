"""How movement feels. Speeds are in 256ths of a pixel a tick.

People's levels depend on the hero's reach: these may grow, but must never shrink it.
"""

from game.sim.units import PIXEL, per_tick
from game.stage.fields import TILE

HERO_WIDTH, HERO_HEIGHT, DUCKED_HEIGHT = 10, 15, 7
HURT_INSET = 2  # pixels of the hero's box, all round, that harm passes through

RUN = per_tick(7 * TILE) + 1
CRAWL = RUN // 2
CLIMB = per_tick(5 * TILE)
PUSH = per_tick(3 * TILE)
ACCELERATION = -(-RUN // 6)
BRAKING = -(-RUN // 4)
AIR_CONTROL = 65  # percent of the two above
COASTING = 6  # lost each tick while faster than a run, and still leaning that way

GRAVITY = 64
TERMINAL_FALL = 11 * PIXEL // 2
JUMP_SPEED = 1330
APEX_SPEED = 3 * PIXEL // 4  # below this, gravity halves while Jump is held
SHORTEST_JUMP = 3  # ticks
RELEASED_RISE = 340  # letting go of Jump slows the climb to this

COYOTE_TICKS = 6
JUMP_BUFFER_TICKS = 6
CORNER_CORRECTION = 4  # pixels; also how high a body steps, which is what carries it up ramps
DROP_THROUGH_TICKS = 9

BOUNCE_SPEED = 1650
HELD_BOUNCE_SPEED = 1950
BOUNCE_SPREAD = 44  # sideways speed for each pixel off the bumper's centre
FAN_LIFT = 144
FAN_DRAG = 8  # a fan takes away this fraction of vertical speed
FAN_PUSH = 2 * PIXEL  # faster than a run, so a headwind is a wall
