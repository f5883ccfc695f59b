"""A warden's fight, as data: a file in the `fights/` of a ruleset."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import Any, Literal, NamedTuple

import msgspec

from game import families, paths, rulesets
from game.formats.fields import Record
from game.things.bosses.spec import PHASES

# Left, top, width and height, in pixels from the top left of a warden that faces right.
Extent = tuple[int, int, int, int]
StanceName = Literal["asleep", "moving", "winding", "striking", "recovering", "reeling", "beaten"]
Weakness = Literal["kick", "hack", "laser", "throw"]

# What the names in a fight mean. Each call takes the warden's rules.
FACTS: dict[str, Callable[[Any], bool]] = {}
MOTIONS: dict[str, Callable[[Any], bool]] = {}  # says whether it has arrived
ATTACKS: dict[str, Callable[[Any], None]] = {}


class Stance(IntEnum):
    """What the player is shown."""

    ASLEEP = 0
    MOVING = 1
    WINDING = 2  # what the next move will hit is marked
    STRIKING = 3
    RECOVERING = 4
    REELING = 5
    BEATEN = 6


class Limb(Record, frozen=True):
    """A hit area of any size. One that is `aimed` is measured across from where the warden aims."""

    extent: Extent
    hurts: bool = True
    aimed: bool = False
    art: str = ""  # drawn over it, for what is not in the pose's own picture
    presses: str = ""  # the type of thing that feels its weight


class Pose(Record, frozen=True):
    """Its name is that of its animation."""

    limbs: tuple[Limb, ...] = ()
    weak: Extent | None = None


class Move(Record, frozen=True):
    """It takes the first of its `exits` whose fact holds."""

    pose: str
    stance: StanceName
    exits: dict[str, str] = msgspec.field(default_factory=dict)
    ticks: int = 0  # until the fact "timeout"
    motion: str = "stay"
    pace: int = 0
    leap: int = 0  # pixels that it rises, halfway through
    enter: tuple[str, ...] = ()
    says: str = ""  # an event, for its sound and its particles
    seizes: str = ""  # the type of thing that it drives meanwhile, throughout its arena


class Phase(Record, frozen=True):
    """It has the moves of the phase before, besides its own or where its own have other names."""

    weakness: Weakness
    moves: dict[str, Move]
    chain: int = 1  # of anchors, its hook included, that a kick takes


class _Document(Record, frozen=True):
    title: str
    muzzle: tuple[int, int]
    poses: dict[str, Pose]
    phases: tuple[Phase, ...]
    swims: bool = False
    turns: bool = True


class Beat(NamedTuple):
    """A move of one phase, with its names looked up."""

    name: str
    move: Move
    pose: Pose
    stance: Stance
    phase: Phase
    exits: dict[str, int]


class Fight:
    """Raises a `ValueError` that names whatever the document gets wrong."""

    def __init__(self, text: bytes) -> None:
        families.load("rules")  # for the names
        document = msgspec.json.decode(text, type=_Document)
        self.title, self.muzzle = document.title, document.muzzle
        self.swims, self.turns = document.swims, document.turns
        if len(document.phases) != PHASES:
            raise ValueError(f"{self.title}: a fight has {PHASES} phases")
        self.beats: list[Beat] = []
        self.numbers: list[dict[str, int]] = []  # of each phase's beats
        moves: dict[str, Move] = {}
        for phase in document.phases:
            moves |= phase.moves
            numbers = {name: number for number, name in enumerate(moves, len(self.beats))}
            self._check("move", {"asleep", "hurt", "flee", "beaten"}, numbers)
            for name, move in moves.items():
                self._check("pose", {move.pose}, document.poses)
                self._check("move", {*move.exits.values()}, numbers)
                self._check("fact", {*move.exits}, FACTS)
                self._check("motion", {move.motion}, MOTIONS)
                self._check("attack", {*move.enter}, ATTACKS)
                exits = {fact: numbers[to] for fact, to in move.exits.items()}
                pose, stance = document.poses[move.pose], Stance[move.stance.upper()]
                self.beats.append(Beat(name, move, pose, stance, phase, exits))
            self.numbers.append(numbers)

    def _check(self, sort: str, names: set[str], known: dict[str, Any]) -> None:
        if unknown := names - known.keys():
            raise ValueError(f"{self.title}: there is no {sort} {min(unknown)!r}")


@cache
def fight_named(name: str, version: int) -> Fight:
    return Fight(paths.read_bytes(rulesets.files(version, "fights")[name]))
