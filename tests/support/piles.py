"""Stages at the limits: as many things of one or two kinds as may be, each as costly as can be."""

import random
from itertools import combinations, cycle, product
from string import ascii_letters, digits
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.hacking import ranked_targets
from game.formats.fields import (
    MAX_HEIGHT,
    MAX_MOUNTS,
    MAX_THINGS,
    MAX_WIDTH,
    MAX_WIRES,
    Offset,
    Point,
    Region,
)
from game.formats.kinds import KINDS
from game.formats.model import Stage
from game.formats.run import INVINCIBLE, JUMP, LEFT, RIGHT, Input
from game.rulesets import NEWEST
from game.things.carriers.spec import Elevator, Motion
from game.things.logic.spec import Gate

X, Y = 512, 200  # the start
SPREADS = {"heap": (1, 0), "screen": (15, 14), "zone": (60, 60)}  # tiles to each side, and up
WIRINGS = "loose", "driven", "flickering"
LETTERS = ascii_letters + digits
NAMES = ["".join(name) for n in (2, 3) for name in product(LETTERS, repeat=n)][:MAX_THINGS]
SWING = Motion("path", (Offset(-3, -3), Offset(3, 0)), 480)
COSTLY = {
    "width": (64, 64, 63, 1),
    "height": (64, 64, 63, 1),
    "length": (64,),
    "radius": (12,),
    "rise": (256,),
    "liquid": ("deadly", "water"),
    "speed": (480,),
    "sight": (16,),
    "angle": (170,),
    "hearing": (200,),
    "staff": (True, False),
    "facing": ("left", "right"),
    "direction": ("up", "left", "right"),
    "hackable": (True,),
    "lit": (1,),
    "dark": (0, 1),
    "cell": (True,),
    "circuit": ("blue",),
    "trinket": (True,),
    "cap": (8,),
    "interval": (0,),
    "spawns": ("drone", "crate", "guard"),
    "logic": ("not", "or", "xor", "toggle", "counter"),
    "art": ("train", "billboard", "cryo_pod"),
    "swivel": (90,),
    "automatic": (True,),
    "normal": (SWING,),
}


class Pile(NamedTuple):
    kinds: tuple
    spread: str
    wiring: str
    maze: bool = False  # single tiles of ground, in shadow: the most work for sight; and mounts

    def __str__(self):
        kinds = "+".join(kind.__name__.lower() for kind in self.kinds)
        return f"{kinds}-{self.spread}-{self.wiring}{'-maze' * self.maze}"

    def stage(self):
        chance, (across, up) = random.Random(str(self)), SPREADS[self.spread]
        wired = self.wiring != "loose"

        def thing(n, kind):
            fields = {k: chance.choice(v) for k, v in COSTLY.items() if k in kind.__struct_fields__}
            x, y = X + 3 + chance.randint(-across, across), Y - chance.randint(0, up)
            links = (NAMES[(n * MAX_WIRES + k) % (MAX_THINGS - 1) + 1] for k in range(MAX_WIRES))
            return kind(x, y, NAMES[n], tuple(links) * wired, **fields)

        things = [*map(thing, range(MAX_THINGS), cycle(self.kinds))]
        if self.maze and not all(kind.unmountable for kind in self.kinds):
            things[1] = Elevator(X, Y - 1, NAMES[1], normal=SWING)
            riders = [n for n in range(2, MAX_THINGS) if not things[n].unmountable]
            for n in riders[:MAX_MOUNTS]:
                things[n] = replace(things[n], mount=NAMES[1])
        if wired:
            feedback = (NAMES[0],) * (self.wiring == "flickering")
            things[0] = Gate(X, Y, NAMES[0], (*feedback, *NAMES[1:MAX_WIRES]), logic="not")
        regions = [Region("ground", 0, Y + 1, MAX_WIDTH, Y + 2)]
        if self.maze:
            cells = product(range(X - 29, X + 30, 2), range(Y - 29, Y - 1, 2))
            regions += [Region("ground", x, y, x + 1, y + 1) for x, y in cells]
            regions += [Region("shadow", 0, 0, MAX_WIDTH, Y + 1)]
        size = {"width": MAX_WIDTH, "height": MAX_HEIGHT}
        ends = {"start": Point(X, Y), "exit": Point(0, Y)}
        return Stage(version=NEWEST, **size, **ends, regions=tuple(regions), things=tuple(things))


def piles(seed, pairs):
    """One of each kind alone, and so many of two kinds."""
    chance = random.Random(seed)
    chosen = [*combinations(KINDS, 1), *chance.sample([*combinations(KINDS, 2)], pairs)]
    return [
        Pile(kinds, chance.choice([*SPREADS]), chance.choice(WIRINGS), chance.random() < 0.5)
        for kinds in chosen
    ]


def meddling(world):
    """The next input of a player who cannot die, runs about and hacks whatever he can."""
    now = world.status.tick
    target = next(ranked_targets(world, world.hero), None) if now % 2 else None
    buttons = (LEFT if now // 20 % 2 else RIGHT) | JUMP * (now % 30 > 20)
    return Input(buttons | INVINCIBLE, target.row if target else 0)
