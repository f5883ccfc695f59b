"""The hero and his ghosts: which animation, and how it squashes and stretches."""

from functools import lru_cache

from pygame import Surface

from game.engine import sight
from game.engine.columns import FLOOR
from game.engine.events import Event, Happened
from game.engine.world import CLEARED, DEAD, World
from game.formats.run import DOWN, LEFT, RIGHT, UP
from game.render import sprites
from game.render.frame import ViewFrame
from game.render.looks import Look, look_of
from game.render.passes import Painter
from game.render.textart import plain_copy
from game.things.player.company import Company
from game.things.player.control import DUCKED_HEIGHT, HERO_HEIGHT, Feel, HeroColumns

SHEETS = "hero", "partner"  # by seat
TYPING_TICKS = 24  # he stays at his laptop after a hack
DEATH_TICKS = 24  # until nothing is left of him
TURN_TICKS = 4
HARD_LANDING = 200  # pixels a second
HIDDEN_SHADES = "gadqql", "zswwzk"  # his outline is lit, so that the player does not lose him too
GHOST_SHADES = "ec788"
GHOST_ALPHA = 130

Squash = tuple[tuple[int, int], ...]  # pixels wider and taller, for two ticks each
STRETCH: Squash = (-4, 3), (-2, 2), (-2, 1)
SQUASH: Squash = (2, -2), (2, -1)
HARD_SQUASH: Squash = (6, -5), (4, -3), (2, -2), (2, -1)


def sheet_of(world: World, hero: int) -> str:
    return SHEETS[hero == world.players[1]]


class HeroLook(Look):
    def tinted(self, picture: Surface, frame: ViewFrame) -> Surface:
        """What tells one body of this shape from another."""
        return picture


class Heroes(Painter):
    def cut(self) -> None:
        self._figures = {hero: _Figure(self.world, hero) for hero in self.world.heroes}

    def react(self, event: Event) -> None:
        for figure in self._figures.values():
            figure.react(self.world, event)

    def draw(self, frame: ViewFrame) -> None:
        if frame.seats > 1 and not frame.tick:  # she has no body until the first tick
            feet = frame.box(frame.player).move(-Company.of(self.world).beside, 0).midbottom
            frame.put(sprites.find(SHEETS[1], "idle").frame(frame.clock), midbottom=feet)
        for hero in reversed(self.world.living()):  # the first player in front
            if not self.world.at.hiding[hero]:
                self._figures[hero].draw(frame)


class _Figure:
    def __init__(self, world: World, hero: int) -> None:
        self._hero, look = hero, look_of(world, hero)
        assert isinstance(look, HeroLook)
        self._look = look
        self._name, self._since = "idle", 0
        self._squash: Squash = ()
        self._squashed_at = self._typing_until = 0
        self._hidden_at: tuple[int, bool] = -1, False
        self._facing, self._turned_at = 0, -TURN_TICKS

    def react(self, world: World, event: Event) -> None:
        tick, hero = world.status.tick, self._hero
        if event.what is Happened.HACK and world.held[hero].target == event.row:
            self._typing_until = tick + TYPING_TICKS
        elif event.what is Happened.JUMP and event.row == hero:
            self._squash, self._squashed_at = STRETCH, tick
        elif event.what is Happened.LAND and event.row == hero:
            self._squash = HARD_SQUASH if event.value > HARD_LANDING else SQUASH
            self._squashed_at = tick

    def draw(self, frame: ViewFrame) -> None:
        world, hero = frame.world, self._hero
        hacking = hero in frame.hacking or world.at.steers[hero] != hero
        typing = hacking or 0 < self._typing_until - frame.tick <= TYPING_TICKS
        if self._facing == -world.at.facing[hero]:
            self._turned_at = frame.tick
        self._facing = world.at.facing[hero]
        name = _animation(world, hero, typing)
        if name in ("idle", "run") and 0 <= frame.tick - self._turned_at < TURN_TICKS:
            name = "turn"
        now = frame.clock if name in ("hack", "death", "cheer") else frame.tick
        if name != self._name:
            self._name, self._since = name, now
        age = abs(now - self._since)
        if name == "death" and age > DEATH_TICKS:
            return
        if name == "climb":
            age = world.box(hero)[1]  # his hands keep to the rungs
        picture = sprites.find(sheet_of(world, hero), name).frame(
            age, (self._facing < 0) != (name == "skid")
        )
        step = (frame.tick - self._squashed_at) // 2
        if 0 <= step < len(self._squash) and world.at.height[hero] == HERO_HEIGHT:
            picture = sprites.resized(picture, *self._squash[step])
        picture = self._look.tinted(picture, frame)
        if self._hidden_at[0] != frame.tick:
            self._hidden_at = frame.tick, sight.hidden(world, hero)
        if self._hidden_at[1] and name not in ("hack", "death"):
            picture = sprites.in_shades(picture, HIDDEN_SHADES[hero == world.players[1]])
        place = frame.put(picture, midbottom=frame.box(hero).midbottom)
        if self._hidden_at[1] and world.at.depth[hero]:
            frame.divers.append((picture, place))


def _animation(world: World, hero: int, typing: bool) -> str:
    at, status = HeroColumns.of(world), world.status
    if status.outcome in (DEAD, CLEARED) and hero in world.players:
        return "death" if status.outcome == DEAD else "cheer"
    if at.floats[hero]:
        return "climb"
    if at.pulled[hero]:
        return "zip_up" if -at.vy[hero] > abs(at.vx[hero]) else "zip"
    if at.swimming[hero] and at.height[hero] == HERO_HEIGHT:
        return "swim" if at.buttons[hero] & (LEFT | RIGHT | DOWN) else "tread"
    if at.sliding[hero] and at.height[hero] == DUCKED_HEIGHT:
        return "slide"
    if status.tick and not at.contact[hero] & FLOOR:
        return "carry_jump" if at.load[hero] else _airborne(at.vy[hero], Feel.of(world).apex_speed)
    if at.height[hero] == DUCKED_HEIGHT:
        return "crawl" if at.vx[hero] else "duck"
    if at.load[hero]:
        return "carry_run" if at.vx[hero] else "carry"
    if at.pushing[hero]:
        return "push"
    if at.vx[hero] * at.facing[hero] < 0:
        return "skid"
    if at.vx[hero]:
        return "run"
    return "hack" if typing else "look" if at.buttons[hero] & UP else "idle"


def _airborne(speed: int, apex: int) -> str:
    return "jump" if speed < -apex else "fall" if speed > apex else "apex"


class Ghosts(Painter):
    def draw(self, frame: ViewFrame) -> None:
        to_go, now = 1 - frame.blend, self.world.status.played
        for track in filter(len, frame.ghosts):
            before, pose = track[max(now - 1, 0)], track[now]
            if pose.away:
                continue
            before = pose if before.away else before
            across, down = pose.x - before.x, pose.y - before.y
            if now >= len(track):
                name = "cheer"
            elif pose.climbing:
                name = "climb"
            elif not pose.grounded and frame.tick:
                name = _airborne(down, 0)
            elif pose.ducked:
                name = "crawl" if across else "duck"
            else:
                name = "run" if across else "idle"
            picture = sprites.find(SHEETS[track.seat], name).frame(frame.tick, pose.facing < 0)
            feet = pose.x - int(across * to_go), pose.y - int(down * to_go)
            frame.put(_ghostly(picture), midbottom=frame.on_screen(feet))


@lru_cache(maxsize=128)
def _ghostly(picture: Surface) -> Surface:
    ghost = plain_copy(sprites.in_shades(picture, GHOST_SHADES))
    ghost.set_alpha(GHOST_ALPHA)
    return ghost
