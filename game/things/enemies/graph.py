"""Behaviour as data: a graph of states for each kind of enemy, in a ruleset."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from game import families, rulesets
from game.engine.nav.connections import Mobility
from game.formats.documents import convert, parse
from game.formats.fields import TILE, Record, Ticks
from game.paths import read_bytes


class Mood(IntEnum):
    """What a state looks like from outside. Many states can share one."""

    INERT = 0
    IDLE = 1
    NOTICING = 2  # "?"
    ATTACKING = 3  # "!"
    SEARCHING = 4
    HOMING = 5
    HACKED = 6
    STUNNED = 7
    CURIOUS = 8  # it has heard something, or had a glimpse
    WORKING = 9  # on an errand


HELPLESS = Mood.INERT, Mood.HACKED, Mood.STUNNED  # blind, and safe to touch
HUNTING = Mood.ATTACKING, Mood.SEARCHING

FactName = Literal[
    "sees", "close", "timeout", "arrived", "hacked", "driven", "powered", "dormant", "prey",
    "alarm", "struck", "shot", "forget", "blocked", "heard", "dark", "fallen", "needed", "beside",
    "rallied",
]  # fmt: skip


class Fact:
    """A bit for each `FactName`. TIMEOUT, ARRIVED, ALARM to FALLEN and RALLIED are news."""

    SEES, CLOSE, TIMEOUT, ARRIVED, HACKED, DRIVEN, POWERED = (1 << n for n in range(7))
    DORMANT, PREY, ALARM, STRUCK, SHOT, FORGET, BLOCKED = (1 << n for n in range(7, 14))
    HEARD, DARK, FALLEN, NEEDED, BESIDE, RALLIED = (1 << n for n in range(14, 20))


MoodName = Literal[
    "inert", "idle", "noticing", "attacking", "searching", "homing", "hacked", "stunned",
    "curious", "working",
]  # fmt: skip

ACTIONS: dict[str, Callable[[Any], bool]] = {}  # of a `Mind`, which `actions` and `effects` fill
EFFECTS: dict[str, Callable[[Any], None]] = {}


class Transition(Record, frozen=True):
    to: str
    when: tuple[FactName, ...] = ()
    unless: tuple[FactName, ...] = ()


class State(Record, frozen=True):
    mood: MoodName
    action: str = "stand"  # one of `ACTIONS`
    pace: Annotated[int, Meta(ge=0, le=240)] = 0  # pixels a second
    ticks: Ticks = 0  # until "timeout"
    enter: tuple[str, ...] = ()  # of `EFFECTS`
    exits: tuple[Transition, ...] = ()  # the first that holds is taken
    exposed: bool = False  # a shielded enemy can be hacked now
    follows: bool = False  # it turns to keep its quarry in sight, however he jumps
    pose: str = ""  # its animation while it stands still


class Behaviour(Record, frozen=True):
    """`like` names another to start from; its states are then replaced or added one by one.

    Its own name means the file of that name in the version before.
    """

    moves: Literal["walk", "fly", "fixed", "hover"]  # hovering ignores the tiles
    width: Annotated[int, Meta(ge=6, le=4 * TILE)]
    height: Annotated[int, Meta(ge=6, le=4 * TILE)]
    states: dict[str, State]
    like: str = ""
    start: str = "inert"
    always: tuple[Transition, ...] = ()  # exits from every state, tried first
    mobility: Mobility = Mobility()
    eye: int = 1  # pixels below its top
    speed: Annotated[int, Meta(ge=1, le=200)] = 100  # percent of each state's pace
    shot_speed: int = 0  # if not the usual
    spread: tuple[int, ...] = (0,)  # a shot for each, so many degrees off its aim
    ignores: tuple[FactName, ...] = ()
    immune: tuple[str, ...] = ()  # to these hazards
    harmless: bool = False  # to touch
    shielded: bool = False  # a target, but only in exposed states; drives wires only when wounded
    when_hacked: Literal["nothing", "relay", "pilot", "mount"] = "nothing"

    def __post_init__(self) -> None:
        exits = [*self.always, *(way for state in self.states.values() for way in state.exits)]
        for name in (self.start, *(way.to for way in exits)):
            if name not in self.states:
                raise ValueError(f'there is no state "{name}"')
        families.load("rules")
        for name, state in self.states.items():
            if unknown := {state.action} - ACTIONS.keys() or set(state.enter) - EFFECTS.keys():
                raise ValueError(f'state "{name}" has no action or effect "{min(unknown)}"')
            if not state.ticks and any("timeout" in way.when for way in state.exits):
                raise ValueError(f'state "{name}" waits for a timeout but sets no ticks')
        if self.moves in ("walk", "fly") and max(self.width, self.height) > TILE:
            raise ValueError("a body that walks or flies can be a tile across at most")


class Node(Struct, eq=False):
    """A state, made quick to run."""

    name: str
    state: State
    mood: Mood
    exits: tuple[tuple[int, int, int], ...]  # facts that must hold, that must not, and where to
    heeds: int  # every fact that it waits for
    _taken: dict[int, int | None] = {}

    def exit_for(self, facts: int) -> int | None:
        """The state that these facts lead to, if any."""
        if facts not in self._taken:
            ways = (to for must, bars, to in self.exits if not (must & ~facts or bars & facts))
            self._taken[facts] = next(ways, None)
        return self._taken[facts]


class Graph:
    def __init__(self, behaviour: Behaviour) -> None:
        self.behaviour = behaviour
        ignored = set(behaviour.ignores)
        number = {name: n for n, name in enumerate(behaviour.states)}
        self.start = number[behaviour.start]
        self.nodes: list[Node] = []
        for name, state in behaviour.states.items():
            shared = [way for way in behaviour.always if way.to != name]
            ways = [way for way in (*shared, *state.exits) if ignored.isdisjoint(way.when)]
            exits = tuple((_bits(way.when), _bits(way.unless), number[way.to]) for way in ways)
            heeds = _bits(tuple(fact for way in ways for fact in way.when + way.unless))
            self.nodes.append(Node(name, state, Mood[state.mood.upper()], exits, heeds))


def _bits(names: tuple[FactName, ...]) -> int:
    return sum(1 << n for n, name in enumerate(get_args(FactName)) if name in names)


def behaviour_from(document: dict[str, Any], version: int = rulesets.NEWEST) -> Behaviour:
    return convert(inherited(document, version), Behaviour)


def inherited(document: dict[str, Any], version: int, sort: str = "behaviours") -> dict[str, Any]:
    if "like" not in document:
        return document
    return _over(
        inherited(document_named(document["like"], version, sort), version, sort), document
    )


def _over(base: dict[str, Any], document: dict[str, Any]) -> dict[str, Any]:
    return base | document | {"states": base["states"] | document.get("states", {})}


def document_named(name: str, version: int, sort: str = "behaviours") -> Any:
    document = parse(read_bytes(rulesets.files(version, sort)[name]))
    if document.get("like") != name:
        return document
    del document["like"]
    return _over(document_named(name, version - 1, sort), document)


@cache
def graph_named(name: str, version: int = rulesets.NEWEST) -> Graph:
    return Graph(behaviour_from(document_named(name, version), version))
