"""A player's buttons: they move the hero, unless he is steering a robot or riding one."""

from game.engine.columns import COVER, FLOOR, OwnColumns
from game.engine.events import Happened
from game.engine.grid import IN_TILE
from game.engine.mover import STEP
from game.engine.units import PIXEL, clamp, sign
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.run import DOWN, JUMP, LEFT, RIGHT, UP
from game.formats.tilemap import Tile
from game.rulesets import Tuning
from game.things.player.slide import Slide, SlideColumns
from game.things.player.swim import Swim, SwimColumns

HERO_WIDTH, HERO_HEIGHT, DUCKED_HEIGHT = 10, 15, 7


class Feel(Tuning, frozen=True):
    """People's levels depend on the hero's reach, so a later version must never shrink it."""

    section = "player"
    run: int
    crawl: int
    climb: int
    acceleration: int
    braking: int
    air_control: int  # percent of the two above
    coasting: int  # lost each tick while faster than a run, and still leaning that way
    jump_speed: int
    apex_speed: int  # below this, gravity halves while Jump is held
    shortest_jump: int  # ticks
    released_rise: int  # letting go of Jump slows the climb to this
    coyote_ticks: int
    jump_buffer_ticks: int
    footfall_ticks: int


class PlayerColumns(OwnColumns):
    jump_buffer: memoryview  # ticks for which a press of Jump still counts
    pulled: memoryview  # the speed at which something draws him through the air


class HeroColumns(PlayerColumns, SlideColumns, SwimColumns):
    pass


class Controller:
    """One player's tick. He is standing, airborne, climbing, swimming or being pulled."""

    def __init__(self, world: World, row: int) -> None:
        self.world, self.at, self.row = world, HeroColumns.of(world), row
        self.feel, self.physics = Feel.of(world), world.physics
        buttons = world.held[row].buttons
        self.across = bool(buttons & RIGHT) - bool(buttons & LEFT)
        self.down = bool(buttons & DOWN) - bool(buttons & UP)
        self.pressed_jump = bool(buttons & ~self.at.buttons[row] & JUMP)
        self.at.buttons[row], self.at.pushing[row] = buttons, 0

    def control(self) -> None:
        at, row = self.at, self.row
        self._lend_buttons()
        at.facing[row] = self.across or at.facing[row]
        grounded = bool(at.contact[row] & FLOOR) and at.vy[row] >= 0
        if not (at.pulled[row] or at.sliding[row]):
            self._use_ladder()
        wet = at.depth[row] and not (at.pulled[row] or at.floats[row])
        at.swimming[row] = wet and Swim(self.world, row).afloat()
        if at.pulled[row]:
            self._pulled()
        elif at.floats[row]:
            self._climbing()
        elif at.swimming[row]:
            self._swimming()
        elif grounded:
            self._standing()
        else:
            self._airborne()
        if at.vy[row] < 0:
            self._slip_past_corners()
        on_foot = grounded and not (at.sliding[row] or at.swimming[row] or at.pulled[row])
        stepping = (on_foot and self.across) or (at.floats[row] and self.down)
        if stepping and self.world.status.tick % self.feel.footfall_ticks == 0:
            self.world.emit(Happened.STEP, row)

    # The states

    def _standing(self) -> None:
        at, row, feel = self.at, self.row, self.feel
        low = self.down > 0 or bool(at.sliding[row] and Slide(self.world, row).lingers())
        self._duck(low)
        at.sliding[row] = low and Slide(self.world, row).skim(self.across, feel.run)
        if not at.sliding[row]:
            self._run(feel.crawl if at.height[row] == DUCKED_HEIGHT else feel.run, self._grip())
        self._fall()
        self._jump(supported=True)

    def _airborne(self) -> None:
        at, row, feel = self.at, self.row, self.feel
        self._duck(False)
        if at.sliding[row]:
            Slide(self.world, row).take_off()
            at.sliding[row] = at.coyote[row] > 1  # so that a late jump is still out of a slide
        coasts = self.across * at.vx[row] > feel.run or (at.thrown[row] and not self.across)
        self._run(feel.run, feel.coasting if coasts else self._grip() * feel.air_control // 100)
        self._fall()
        self._jump(supported=False)

    def _climbing(self) -> None:
        self._duck(False)
        self._jump(supported=True)

    def _swimming(self) -> None:
        at, row, swim = self.at, self.row, Swim(self.world, self.row)
        self._duck(self.down > 0 and bool(at.contact[row] & FLOOR))
        at.sliding[row] = at.jumping[row] = 0
        swim.stroke(self.across, self.down)
        self._jump(supported=swim.at_surface and self.down <= 0)
        at.swimming[row] &= not at.jumping[row]

    def _pulled(self) -> None:
        """Whatever pulls him sets his speed, and may answer a press of Jump."""
        at, row = self.at, self.row
        self._duck(False)
        at.sliding[row] = at.jumping[row] = at.coyote[row] = 0
        self._jump(supported=False)

    # What they are made of

    def _lend_buttons(self) -> None:
        """To the robot that he steers, or to a mount that takes them."""
        at, row, rules = self.at, self.row, self.world.rules
        if at.steers[row] != row:
            rules[at.steers[row]].steer(self.across, self.pressed_jump)
            self.across = self.down = self.pressed_jump = False
        elif not self.pressed_jump and rules[at.riding[row]].carry(row, self.across, self.down):
            self.across = self.down = at.vx[row] = 0

    def _grip(self) -> int:
        onward = self.across and self.across * self.at.vx[self.row] >= 0
        return self.feel.acceleration if onward else self.feel.braking

    def _run(self, top_speed: int, rate: int) -> None:
        self.at.vx[self.row] += clamp(self.across * top_speed - self.at.vx[self.row], rate)

    def _fall(self) -> None:
        at, row, feel, gravity = self.at, self.row, self.feel, self.physics.gravity
        speed, held = at.vy[row], at.buttons[row] & JUMP
        hanging = at.jumping[row] and held and abs(speed) < feel.apex_speed
        speed += gravity // 2 if hanging else gravity
        committed = speed < feel.shortest_jump * gravity - feel.jump_speed
        if at.jumping[row] and not held and not committed:
            speed, at.jumping[row] = max(speed, -feel.released_rise), 0
        at.vy[row] = min(speed, self.physics.terminal_fall)

    def _jump(self, *, supported: bool) -> None:
        world, at, row, feel = self.world, self.at, self.row, self.feel
        buffer = feel.jump_buffer_ticks + 2 if self.pressed_jump else at.jump_buffer[row]
        at.jump_buffer[row] = max(buffer - 1, 0)
        at.coyote[row] = feel.coyote_ticks + 1 if supported else max(at.coyote[row] - 1, 0)
        at.jumping[row] &= not supported
        if not (at.jump_buffer[row] and at.coyote[row]):
            return
        at.jump_buffer[row] = at.coyote[row] = at.floats[row] = 0
        (left, _, _, feet), mount = world.box(row), at.riding[row]
        dropping = self.down > 0 and not (at.flags[mount] & COVER or at.sliding[row])
        if dropping and world.grid.fits(left, feet, HERO_WIDTH, 1):
            at.drop_until[row] = world.status.tick + self.physics.drop_through_ticks
            return
        at.vy[row], at.jumping[row] = -feel.jump_speed, 1
        if at.carry_x[mount] or at.carry_y[mount] < 0:
            at.vx[row] += at.carry_x[mount]
            at.vy[row] += min(at.carry_y[mount], 0)
            at.thrown[row] = at.carry_x[mount] != 0
        if at.sliding[row]:
            Slide(world, row).take_off()
            at.sliding[row] = 0
        world.emit(Happened.JUMP, row)

    def _duck(self, wanted: bool) -> None:
        at, row, height = self.at, self.row, DUCKED_HEIGHT if wanted else HERO_HEIGHT
        if growth := height - at.height[row]:
            left, top, _, _ = self.world.box(row)
            if self.world.grid.fits(left, top - growth, HERO_WIDTH, height):
                at.y[row] -= growth * PIXEL
                at.height[row] = height

    def _use_ladder(self) -> None:
        at, row, feel, grid = self.at, self.row, self.feel, self.world.grid
        if not (self.down or at.floats[row]):
            return
        (x, middle), feet = self.world.centre(row), self.world.box(row)[3]

        def ladder(y: int) -> bool:
            return grid.tiles[grid.index(x, y)] == Tile.LADDER

        if self.down > 0 and at.contact[row] & FLOOR:
            holding = ladder(feet)
        else:
            # He must have slowed before grabbing on again, or jumping would outrun climbing.
            holding = (ladder(middle) or ladder(feet - 1)) and at.vy[row] >= -feel.climb
        if holding:
            to_middle = (TILE // 2 - (x & IN_TILE)) * PIXEL
            at.vx[row] = self.across * feel.crawl or clamp(to_middle, feel.crawl)
            at.vy[row], at.thrown[row] = self.down * feel.climb, 0
        elif at.floats[row]:
            at.vy[row] = max(at.vy[row], 0)
        at.floats[row] = holding

    def _slip_past_corners(self) -> None:
        """A head that would clip the corner of a ceiling is nudged around it."""
        at, row, fits = self.at, self.row, self.world.grid.fits
        (left, top, _, _), size = self.world.box(row), (HERO_WIDTH, at.height[row])
        next_top = top + max(at.vy[row] // PIXEL, -TILE // 2)
        if fits(left, next_top, *size):
            return
        for nudge in (pixels * way for pixels in range(1, STEP + 1) for way in (1, -1)):
            against_motion = sign(nudge) == -sign(at.vx[row])
            if not against_motion and all(fits(left + nudge, y, *size) for y in (top, next_top)):
                at.x[row] += nudge * PIXEL
                return
