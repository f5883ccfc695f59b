"""How a thing looks in a given state: which of its animations, and where around its box.

A kind that is not in `_LOOKS` needs only `sprites/TAG.txt`, with any of "idle", "on", "off" and
"hacked". The art stands on the bottom of the box, and is stretched if the thing has a width.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect, Surface

from game.assets.palette import Colour
from game.engine.columns import TARGET
from game.engine.grid import SOLID
from game.engine.world import World
from game.formats.fields import TILE, Direction
from game.formats.thing import Thing
from game.render import sprites
from game.render.circuits import is_buried
from game.render.textart import Animation, picture, sheet
from game.things.enemies.effects import CHEST
from game.things.enemies.graph import Mood
from game.things.enemies.mind import enemy_at
from game.things.enemies.spec import Enemy
from game.things.logic.spec import Socket, Terminal

SETTLED = 16  # ticks after a change, by when it has played out
PITCH_STEP = 5  # degrees between the pictures of a barrel
DOOR_BAND = 8  # pixels: a door is stacked from bands, and opens a band at a time
DOOR_TICKS = 8
EMITTER_DEPTH = 4  # pixels
LONGEST_STRIP = 8 * TILE
LONGEST_CORD = 4  # tiles
_OPPOSITE: dict[Direction, Direction] = {
    "up": "down",
    "down": "up",
    "left": "right",
    "right": "left",
}


class State(NamedTuple):
    """All that a look may depend on, besides its thing, so that it can be cached."""

    age: int  # ticks since it last changed, up to `SETTLED`
    wounds: int
    imminent: int  # its timer is about to run out
    aim: int  # in steps of `PITCH_STEP`
    moving: int  # by its own pace
    airborne: int
    # Columns of the world, as they are.
    on: int
    hacked: int
    active: int
    powered: int
    solid: int
    facing: int
    mood: int
    floats: int
    # Of the stage.
    goal_met: int
    arm: Direction | None  # its `anchorage`


class Part(NamedTuple):
    frames: Sequence[Surface]
    ticks: int
    x: int  # from the top left of the box
    y: int
    glow: Colour | None = None


class SpriteBuilder:
    """Collects the parts of one row's look."""

    def __init__(self, world: World, row: int, state: State) -> None:
        self.world, self.row, self.state = world, row, state
        self.thing: Any = world.things[row]
        left, top, right, bottom = world.box(row)
        self.box = Rect(0, 0, right - left, bottom - top)
        self.home = Rect(self.thing.x * TILE - left, self.thing.y * TILE - top, TILE, TILE)
        self.parts: list[Part] = []
        self.badge_at = self.box.center

    def art(self, *names: str) -> Animation:
        return sprites.find(self.thing.tag, *names)

    def usual(self, word: str = "") -> Animation:
        names = [word, "on" if self.state.on else "off", "idle"]
        return self.art(*([f"hacked_{word}", "hacked", *names] if self.state.active else names))

    def add(
        self,
        art: Animation,
        change: Callable[[Surface], Surface] | None = None,
        flip: bool = False,
        **anchor: tuple[int, int],
    ) -> Rect:
        """Add an animation, standing on the bottom of the box unless anchored elsewhere."""
        frames = (
            [art.frame(self.state.age, flip)] if art.once else art.mirrored if flip else art.frames
        )
        frames = [*map(change, frames)] if change else frames
        place = frames[0].get_rect(**(anchor or {"midbottom": self.box.midbottom}))
        self.parts.append(Part(frames, art.ticks, *place.topleft, art.glow))
        return place

    def add_picture(self, surface: Surface, **anchor: tuple[int, int]) -> None:
        self.parts.append(Part([surface], 1, *surface.get_rect(**anchor).topleft))

    def base_for(self, direction: Direction) -> dict[str, tuple[int, int]]:
        """An anchor on the side of its tile from which art points this way."""
        side = {"up": "midbottom", "down": "midtop", "left": "midright", "right": "midleft"}
        return {side[direction]: getattr(self.home, side[direction])}


def look(world: World, row: int, state: State) -> tuple[Part, ...]:
    dresser = SpriteBuilder(world, row, state)
    thing = dresser.thing
    (_enemy if isinstance(thing, Enemy) else _LOOKS.get(thing.tag, _plain))(dresser)
    _badges(dresser)
    return tuple(dresser.parts)


def likeness(world: World, row: int) -> Hashable:
    """Equal for rows that look alike in every state, so that a crowd is dressed only once."""
    thing = world.things[row]
    if isinstance(thing, Enemy):
        return thing.tag, thing.variant, thing.needs_key
    return thing.tag if thing.tag == "shot" else row


def _wall_at(world: World, thing: Thing, across: int, down: int) -> bool:
    x, y = thing.x + across, max(thing.y + down, -1)
    return bool(world.grid.shapes[world.grid.index(x * TILE, y * TILE)] == SOLID)


def _badges(d: SpriteBuilder) -> None:
    """What a target needs and, if its own art does not say so, whether it is hacked."""
    thing, state = d.thing, d.state
    done = state.hacked if isinstance(thing, Enemy) else state.active
    speaks = isinstance(thing, Enemy | Terminal | Socket)
    x, y = (d.box.centerx, d.box.top - 13) if speaks else d.badge_at
    if not state.powered:
        d.add(sprites.mark("unpowered"), center=(x, y))
    elif thing.needs_key and not done:
        d.add(sprites.find("key", f"{thing.needs_key}_mark"), center=(x, y))
    elif d.world.at.flags[d.row] & TARGET and not speaks:
        d.add(sprites.mark("hacked_lock" if done else "lock"), center=(x, y))


def _plain(d: SpriteBuilder) -> None:
    stretches = hasattr(d.thing, "width")
    d.add(d.usual(), (lambda f: sprites.stretched(f, d.box.width, f.height)) if stretches else None)


def _elevator(d: SpriteBuilder) -> None:
    d.add(d.usual(), lambda f: sprites.stretched(f, d.box.width, f.height), topleft=(0, 0))


def _trapdoor(d: SpriteBuilder) -> None:
    """Two leaves that slide apart, and leave nothing across the gap to be taken for a floor."""
    (width, height), half = d.box.size, d.box.width // 2
    moved = min(half, half * (d.state.age + 2) // DOOR_TICKS)
    if leaf := half - moved if d.state.on else moved:
        slab = sprites.stretched(d.art("trap").frame(), width, height)
        d.add_picture(slab.subsurface(half - leaf, 0, leaf, height), topleft=(0, 0))
        d.add_picture(slab.subsurface(half, 0, leaf, height), topright=(width, 0))
    jamb = d.art("open_jamb" if d.state.on else "jamb")
    d.add(jamb, topleft=(-2, 0))
    d.add(jamb, flip=True, topright=(width + 2, 0))
    d.badge_at = d.box.center if leaf else (0, d.box.centery)


def _door(d: SpriteBuilder) -> None:
    if d.box.width > d.box.height:
        _trapdoor(d)
        return
    slab, bands = d.art("idle").frame(), d.box.height // DOOR_BAND
    moved = min(bands, bands * (d.state.age + 2) // DOOR_TICKS)
    raised = moved if d.state.on else bands - moved
    posts = sprites.stretched(d.art("posts").frame(), d.box.width, DOOR_BAND)
    for n in range(bands - raised, bands):
        d.add_picture(posts, topleft=(0, n * DOOR_BAND))
    for n in range(raised, bands):
        source = 0 if n == 0 else 3 if n == bands - 1 else 2 - n % 2
        strip = sprites.band(slab, source * DOOR_BAND, DOOR_BAND)
        at = 0, (n - raised) * DOOR_BAND
        d.add_picture(sprites.stretched(strip, d.box.width, DOOR_BAND), topleft=at)

    def widened(frame: Surface) -> Surface:
        return sprites.stretched(frame, d.box.width, frame.height)

    d.add(d.art("open_head" if d.state.on else "head"), widened, topleft=(0, -1))
    d.add(d.art("sill"), widened)
    d.badge_at = d.box.centerx, d.box.centery if raised == 0 else 5


def _stream(d: SpriteBuilder, art: Animation, direction: Direction) -> None:
    """Art repeated along the box, in lengths that beams can share."""
    upright = direction in ("up", "down")
    start = EMITTER_DEPTH * (d.thing.direction in ("down", "right"))
    end = start + (d.box.height if upright else d.box.width) - EMITTER_DEPTH

    def strip(length: int, frame: Surface) -> Surface:
        frame = sprites.pointing(frame, direction)
        return sprites.tiled(frame, *((frame.width, length) if upright else (length, frame.height)))

    for at in range(start, end, LONGEST_STRIP):
        anchor = {"midtop": (d.box.centerx, at)} if upright else {"midleft": (at, d.box.centery)}
        d.add(art, partial(strip, min(end - at, LONGEST_STRIP)), False, **anchor)


def _emitter(d: SpriteBuilder) -> None:
    direction = d.thing.direction
    d.add(d.usual(), lambda f: sprites.pointing(f, direction), False, **d.base_for(direction))
    d.badge_at = d.home.center


def _laser(d: SpriteBuilder) -> None:
    beam = "beam" if d.state.on else "warning" if d.state.imminent else "trace"
    _stream(d, d.art(beam), d.thing.direction)
    _emitter(d)


def _fan(d: SpriteBuilder) -> None:
    if d.state.on:
        direction = d.thing.direction
        _stream(d, d.art("wind"), direction if d.state.on > 0 else _OPPOSITE[direction])
    _emitter(d)


def _bumper(d: SpriteBuilder) -> None:
    d.add(d.art("struck") if d.state.age < SETTLED else d.usual())


def _crumbling(d: SpriteBuilder) -> None:
    if not d.state.solid:
        d.add(d.art("gone"))
    else:
        d.add(d.art("shaking" if d.state.on else "idle"))


def _breakable(d: SpriteBuilder) -> None:
    hop = max(0, d.state.age * (10 - d.state.age) // 6)
    d.add(d.usual(), topleft=(0, -hop))


def _lamp(d: SpriteBuilder) -> None:
    ceiling = next((n for n in range(LONGEST_CORD) if _wall_at(d.world, d.thing, 0, -n - 1)), None)
    if ceiling is None:
        d.add(d.art("bracket"), midtop=d.box.midtop)
    else:
        d.add_picture(picture(["0540"] * (ceiling * TILE + 3)), midbottom=(d.box.centerx, 3))
    d.add(d.usual())
    d.badge_at = d.box.centerx, 3


def _trinket(d: SpriteBuilder) -> None:
    keepsakes = list(sheet("sprites/trinket"))
    d.add(d.art(keepsakes[(d.thing.x // 8 + d.thing.y) % len(keepsakes)]), center=d.box.center)


def _decal(d: SpriteBuilder) -> None:
    art = sprites.find(f"decals/{d.thing.art}")
    d.add(art, flip=d.thing.flipped)


def _costume(enemy: Enemy) -> str:
    return enemy.variant if enemy.variant and sheet(f"sprites/{enemy.variant}") else enemy.tag


def has_barrel(thing: Thing) -> bool:
    """Whether its look shows where it aims."""
    return isinstance(thing, Enemy) and "barrel" in sheet(f"sprites/{_costume(thing)}")


def _enemy(d: SpriteBuilder) -> None:
    thing, state, behaviour = d.thing, d.state, enemy_at(d.world, d.row).behaviour
    tag, mood, flip = _costume(thing), Mood(state.mood), state.facing < 0
    moving = bool(state.moving)
    if mood in (Mood.INERT, Mood.STUNNED, Mood.HACKED):
        names = ["hacked_walk"] * (mood == Mood.HACKED and moving) + [mood.name.lower()]
    elif behaviour.moves == "walk" and (state.floats or state.airborne):
        names = ["climb" if state.floats else "jump", "walk"]
    elif moving:
        names = ["chase"] * (mood in (Mood.ATTACKING, Mood.SEARCHING)) + ["walk"]
    else:
        names = ["alert"] * (state.on or (mood == Mood.ATTACKING and not behaviour.shielded))
    if state.wounds > 2:
        names = ["hacked"]
    elif state.wounds:
        names = [f"{name}{state.wounds}" for name in (*names, "idle")]

    if behaviour.moves == "fixed":
        _mount(d)
    if has_barrel(thing):
        barrel = sprites.find(tag, f"{mood.name.lower()}_barrel", "barrel")
        pivot = d.box.centerx, behaviour.eye + (0 if behaviour.harmless else CHEST)
        degrees = state.aim * PITCH_STEP
        d.add(barrel, lambda frame: sprites.turned(frame, degrees, flip), center=pivot)
    d.add(sprites.find(tag, *names, "idle"), flip=flip and behaviour.moves != "hover")


def anchorage(world: World, row: int) -> Direction | None:
    """The way that an arm points, from the nearest wall to a fixed enemy."""
    enemy = world.things[row]
    if not isinstance(enemy, Enemy) or enemy_at(world, row).behaviour.moves != "fixed":
        return None
    behind = -1 if enemy.facing == "right" else 1
    walls: dict[Direction, tuple[int, int]] = {
        "up": (0, 1),
        enemy.facing: (behind, 0),
        "down": (0, -1),
    }
    return next((way for way, wall in walls.items() if _wall_at(world, enemy, *wall)), None)


def _mount(d: SpriteBuilder) -> None:
    if way := d.state.arm:
        arm = sprites.pointing(sprites.mark("arm").frame(), way)
        d.add_picture(arm, **d.base_for(way))
    else:
        d.add(sprites.mark("plate"), center=d.box.center)


def _chosen_by(field: str) -> Callable[[SpriteBuilder], object]:
    return lambda d: d.add(d.usual(getattr(d.thing, field)))


_LOOKS: dict[str, Callable[[SpriteBuilder], object]] = {
    "door": _door,
    "elevator": _elevator,
    "laser": _laser,
    "fan": _fan,
    "bumper": _bumper,
    "crumbling": _crumbling,
    "breakable": _breakable,
    "exit": lambda d: d.add(d.art("on" if d.state.goal_met else "off")),
    "lamp": _lamp,
    "trinket": _trinket,
    "decal": _decal,
    "key": _chosen_by("colour"),
    "gate": lambda d: is_buried(d.world, d.thing) or d.add(d.usual(d.thing.logic)),
    "trigger": lambda d: None,
    "flood": lambda d: None,  # its box changes, so `figures` draws it afresh each frame
}
