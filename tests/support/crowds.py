"""Random stages, crowded with every kind of thing, wired at random."""

from typing import get_args

from game.formats.fields import MAX_MOUNT_DEPTH, Direction, Offset, Point, Region, Terrain
from game.formats.kinds import KINDS
from game.formats.model import Stage
from game.rulesets import NEWEST
from game.things.carriers.spec import Crate, Elevator, Motion
from game.things.floods.spec import Flood

CHOICES = {
    "direction": get_args(Direction),
    "facing": ("left", "right"),
    "hackable": (True, True, False),
    "reset": (0, 0, 40),
    "dark": (0, 30),
    "cell": (True, False),
    "trinket": (True, False),
    "logic": ("and", "or", "not", "delay", "xor", "toggle", "counter"),
    "circuit": (None, "blue", "blue", "orange"),
    "spawns": ("guard", "heavy", "drone", "crawler", "crate"),
    "interval": (0, 20),
    "staff": (True, False),
    "hearing": (0, 100, 200),
    "pace": (100, 200),
    "model": ("phone", "radio", "vending"),
    "aim": (0, 45, 90, 135, -90),
    "swivel": (0, 60),
    "automatic": (True, False),
    "liquid": ("deadly", "water", "water"),
}


def random_stage(chance, width, height, count, kinds=()):
    """The first things are of these kinds."""

    def region():
        x, y = chance.randrange(width), chance.randrange(height - 1)
        right, bottom = x + chance.randint(1, 4), y + chance.randint(1, 2)
        kind = chance.choice(["ground", "ramp", *get_args(Terrain)])
        return Region(kind, x, y, min(right, width), min(bottom, height - 1))

    def motion():
        stops = tuple(Offset(chance.randint(-9, 9), chance.randint(-9, 9)) for _ in range(2))
        mode = chance.choice(["still", "oscillate", "path", "step"])
        return Motion(mode, stops, chance.choice([48, 480]))

    def thing(n):
        kind = kinds[n] if n < len(kinds) else chance.choice([*KINDS, Crate, Crate, Elevator])
        fields = {k: chance.choice(v) for k, v in CHOICES.items() if k in kind.__struct_fields__}
        if kind is Elevator:
            fields |= {"normal": motion(), "hacked": motion()}
        if lifts and not kind.unmountable and chance.random() < 0.3:
            fields["mount"] = chance.choice(lifts[:MAX_MOUNT_DEPTH])
        if kind is Elevator:
            lifts.append(f"t{n}")
        links = tuple(f"t{chance.randrange(count)}" for _ in range(chance.randrange(3)))
        y = height - 1 if kind is Flood else chance.randrange(height - 1)
        return kind(chance.randrange(width), y, f"t{n}", links, **fields)

    lifts = []
    regions = [region() for _ in range(width * height // 14)]
    regions += [Region("ground", 0, height - 1, width, height)]
    regions += [Region("empty", width // 2 - 2, height - 4, width // 2 + 3, height - 1)]
    return Stage(
        version=NEWEST,
        width=width,
        height=height,
        start=Point(width // 2, height - 2),
        exit=Point(0, 0),
        regions=tuple(regions),
        things=tuple(thing(n) for n in range(count)),
    )
