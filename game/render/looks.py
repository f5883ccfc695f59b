"""How a kind of thing looks: subclass `Look`, and set the traits that matter to it."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from pygame import Rect, Surface

from game.assets.palette import Colour
from game.engine.grid import SOLID
from game.engine.world import World
from game.families import Declared
from game.formats.fields import TILE, Direction
from game.formats.thing import Thing
from game.render import sprites
from game.render.frame import ViewFrame
from game.render.textart import Animation

SETTLED = 16  # ticks after a change, by when it has played out
SMALL = TILE + 2  # pixels of height: a mark would hide such art, so it goes above
LONGEST_GLOW = 3 * TILE
SCENERY, FIXTURE, BLOCK, PICKUP, ENEMY, SHOT, FRONT = range(7)  # the layers


class LookState(NamedTuple):
    """All that a look may depend on, besides its `age` and `likeness`, so that it can be cached."""

    imminent: int  # its timer is about to run out
    moving: int  # by its own pace
    airborne: int
    target: int
    # Columns of the world, as they are.
    on: int
    hacked: int
    active: int
    powered: int
    solid: int
    facing: int
    floats: int
    own: dict[str, int]  # those that it `shows`


class Sprite(NamedTuple):
    frames: Sequence[Surface]
    ticks: int
    x: int  # from the top left of the box
    y: int


class Glow(NamedTuple):
    """Light that falls on the terrain nearby, and reveals nobody."""

    colour: Colour  # of the palette
    radius: int = 2 * TILE  # at most `LONGEST_GLOW`


Shine = tuple[Glow, int, int]  # and its centre, from the top left of the box


class Look:
    """One row's look. As it is, it stands `sprites/TAG.txt` on the bottom of the row's box."""

    layer = FIXTURE
    clock: str | None = "changed_at"  # the column that its `age` is counted from
    timer: str | None = None  # the column that is `imminent`
    watchful = False  # its `likeness` changes in play
    shows_hack = False  # its art says whether it is hacked, so its badges go above it
    shows_circuit = False  # nor an emblem
    deadly = False  # it shows through hack mode, as blocks, enemies and shots do
    glow: Glow | None = None  # while it has power. For some states only, use `shine` or the art

    # Hacks and wires
    verb, command = "HACK", "inject payload"  # what a hack will do, and what the hero types
    noun: str | None = None  # its name, if not its tag. "" leaves it out of lists
    lacking = "NO POWER"
    headroom = 0  # pixels above its box that its brackets take in
    rooted = False  # wires, brackets and sparks meet it at its own tile, wherever its box reaches
    traced = True  # it stays in place and in sight, so a lasting wire can be drawn to it
    passes_hacks = True  # down its wires

    # Pictures of it out of play
    icon_fields: tuple[tuple[str, int], ...] = ()  # values that make it small
    unseen_fields: tuple[str, ...] = ()  # they never show, so pictures are shared across them
    whole_icon = False  # shrunk to fit, and never cropped

    def __init__(self, world: World, row: int) -> None:
        self.world, self.row = world, row
        self.thing: Any = world.things[row]

    @classmethod
    def having(cls, **traits: object) -> "type[Look]":
        """This look, with other traits."""
        assert traits.keys() <= set(dir(cls)), "there is no such trait"
        return type(cls.__name__, (cls,), traits)

    def dress(self) -> None:
        """Add the parts for `self.state`."""
        self.add(self.usual())

    @classmethod
    def shows(cls, thing: Any) -> dict[str, int]:
        """Its family's columns that `dress` reads, each with the step that it is counted in."""
        return {}

    def likeness(self) -> Hashable:
        """Equal for rows that look alike in every state, so that a crowd is dressed only once."""
        return self.row

    def takes_hacks(self) -> bool:
        """Some targets are offered only to be refused."""
        return bool(self.thing.hackable)

    def effect(self) -> str:
        """What hacking it would do now."""
        return "UNDO" if self.world.at.hacked[self.row] else self.verb

    def name(self) -> str:
        """What it is called, wherever it is. "" leaves it unnamed."""
        return str(self.thing.tag) if self.noun is None else self.noun

    def caption(self) -> str:
        """Its name, with whatever else tells it from others of its kind."""
        return self.name()

    def promise(self) -> str:
        """Its label, while it is the chosen target."""
        return f"{self.caption()}: {self.effect()}"

    def draw_hint(self, frame: ViewFrame) -> bool:
        """Mark it as what a quick press would hack, if brackets will not do, and say so."""
        return False

    def speaks_as(self) -> str:
        """The speaker whose lines it can say just now, in a bubble."""
        return ""

    def describe(self) -> list[str]:
        """Its state, for the inspector."""
        at, row = self.world.at, self.row
        held = {"hacked": at.hacked[row], "driven": at.inputs[row], "on": at.on[row]}
        return [word for word in held if held[word]] + ["unpowered"] * (not at.powered[row])

    @staticmethod
    def unseen(world: World, thing: Any) -> bool:
        """Whether it is the stage's own machinery, to which no wire is shown."""
        return False

    @staticmethod
    def reach(thing: Any) -> int:
        """The tiles around it that its look depends on."""
        return 4

    @staticmethod
    def sketch(thing: Any) -> tuple[Sprite, ...]:
        """For the editor, if `dress` shows nothing. Placed from the top left of its tile."""
        return ()

    def parts(self, age: int, state: LookState) -> list[Sprite]:
        self._age, self.ages = age, range(SETTLED + 1)  # at all of which these parts will do
        left, top, right, bottom = self.world.box(self.row)
        self.state, self.box = state, Rect(0, 0, right - left, bottom - top)
        self.home = Rect(self.world.home(self.row), (TILE, TILE)).move(-left, -top)
        self._parts: list[Sprite] = []
        self.shines: list[Shine] = []
        self.done = state.active  # as a target
        self.badge_at = (self.box.centerx, -13) if self.shows_hack else self.box.center
        self.dress()
        dressed = len(self._parts)
        if self.glow and state.powered:
            self.shine(self.glow, self.box.center)
        if not state.powered:
            self.add(sprites.mark("unpowered"), center=self.badge_at)
        elif self.thing.needs_key and not self.done:
            self.add(sprites.mark(f"{self.thing.needs_key}_key"), center=self.badge_at)
        elif state.target and not self.shows_hack:
            (x, y), small = self.badge_at, dressed > 0 and self._parts[0].frames[0].height <= SMALL
            place = x, min(y, self._parts[0].y - 5) if small else y
            self.add(sprites.mark("hacked_lock" if self.done else "signal"), center=place)
        if self.thing.circuit and dressed and not self.shows_circuit:
            (x, y), aside = self.badge_at, 9 * (len(self._parts) > dressed)
            self.add(sprites.mark(f"{self.thing.circuit}_circuit"), center=(x, y - aside))
        elif state.target and self.shows_hack and 0 < dressed == len(self._parts):
            self._signal_above()
        return self._parts

    def _signal_above(self) -> None:
        if self.takes_hacks():
            top = min(part.y for part in self._parts)
            signal = sprites.mark("hacked_signal" if self.state.hacked else "signal")
            self.add(signal, midbottom=(self.box.centerx, max(top, -self.headroom - 4)))

    # What `dress` is written with.

    def age(self, step: int = 1) -> int:
        """Ticks since it last changed, up to `SETTLED`, and rounded down to a `step`."""
        age = self._age // step * step
        self.ages = range(max(self.ages.start, age), min(self.ages.stop, age + step))
        return age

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
        loop = art.mirrored if flip else art.frames
        frames = [art.frame(self.age(art.ticks), flip)] if art.once else loop
        frames = [*map(change, frames)] if change else frames
        place = frames[0].get_rect(**(anchor or {"midbottom": self.box.midbottom}))
        self._parts.append(Sprite(frames, art.ticks, *place.topleft))
        if art.glow:
            self.shine(Glow(art.glow, 20 + max(place.size)), place.center)
        return place

    def shine(self, glow: Glow, centre: tuple[int, int]) -> None:
        self.shines.append((Glow(glow.colour, min(glow.radius, LONGEST_GLOW)), *centre))

    def add_picture(self, surface: Surface, **anchor: tuple[int, int]) -> None:
        self._parts.append(Sprite([surface], 1, *surface.get_rect(**anchor).topleft))

    def base_for(self, direction: Direction) -> dict[str, tuple[int, int]]:
        """An anchor on the side of its tile from which art points this way."""
        side = {"up": "midbottom", "down": "midtop", "left": "midright", "right": "midleft"}
        return {side[direction]: getattr(self.home, side[direction])}

    def widened(self, frame: Surface) -> Surface:
        return sprites.stretched(frame, self.box.width, frame.height)

    def wall_at(self, across: int, down: int) -> bool:
        grid, x, y = self.world.grid, self.thing.x + across, max(self.thing.y + down, -1)
        return not self.thing.mount and grid.shapes[grid.index(x * TILE, y * TILE)] == SOLID


LOOKS = Declared[type[Thing], type[Look]]("look")
LOOKS[Thing] = Look  # the row of NOBODY


def look_of(world: World, row: int) -> Look:
    return LOOKS[type(world.things[row])](world, row)


def is_unseen(world: World, row: int) -> bool:
    thing = world.things[row]
    return LOOKS[type(thing)].unseen(world, thing)


def rows_of(world: World, kind: type[Thing]) -> list[int]:
    return [row for row, thing in enumerate(world.things) if type(thing) is kind]
