"""A recording is played for real. Then the world turns back, and a double has the same inputs."""

from enum import auto

from game.engine.columns import AREA, BOX, FLOOR, HEROES, NOBODY, PLATFORM, TARGET, OwnColumns
from game.engine.events import Happened, Happening
from game.engine.hooks import SharedPool
from game.engine.rules import RULES, Rules
from game.engine.tick import SYSTEMS
from game.engine.turning_back import mark_origin, turn_back
from game.engine.units import distance_squared
from game.engine.world import CLEARED, DEAD, World
from game.formats.fields import MAX_WIRES, TILE, Ticks
from game.formats.run import DOWN, UP, Input
from game.formats.thing import Thing
from game.things.echoes import tape
from game.things.echoes.spec import LONGEST_TAPE, MOST_DOUBLES, Echo
from game.things.player.company import let_go, take_out
from game.things.player.rules import HeroRules

ASTRAY = 10  # pixels from where the tape has it
LAST_RESORT = 1 << 24  # what the recorder costs a quick press


class EchoEvent(Happening):
    ECHO_RECORD = auto()
    ECHO_REPLAY = auto()  # row: the player who is back on the pad
    DOUBLE_ASTRAY = auto()
    DOUBLE_GONE = auto()


class EchoColumns(OwnColumns):
    subject: memoryview  # the player who stands on a pad, or whom the recorder follows
    pad: memoryview  # that a double came from
    double: memoryview  # that the recorder is making
    born_at: memoryview  # the tick after which a double's tape begins
    astray: memoryview


class Double(Thing, frozen=True):
    pass


class Recorder(Thing, frozen=True):
    """Goes with the player who is being recorded, so that he can stop it from anywhere."""

    hackable: bool = True
    reset: Ticks = LONGEST_TAPE


@RULES.of(Echo)
class EchoRules(Rules[Echo]):
    """A target only while a player stands on it, and `on` while it records or has a double."""

    at: EchoColumns
    cares, size, shared_pool = HEROES, (TILE + 4, TILE // 2), SharedPool(Recorder, 1, 1)

    def start(self) -> None:
        self.world.mark(self.row, TARGET, False)

    def touch(self, body: int) -> None:
        world = self.world
        stands = body in world.players and self.at.contact[body] & FLOOR
        if stands and not world.status.origin:
            self.at.subject[self.row] = body
            world.mark(self.row, TARGET)
            self.wake_in(2)

    def wake(self) -> None:
        self.at.subject[self.row] = NOBODY
        self.world.mark(self.row, TARGET, False)

    def aim_cost(self, pilot: int, buttons: int, distance: int) -> int:
        return distance if pilot == self.at.subject[self.row] else LAST_RESORT

    def hack(self) -> None:
        world, at = self.world, self.at
        if world.acting in world.players and not world.status.origin:
            on_it = distance_squared(world.centre(world.acting), world.centre(self.row)) < TILE**2
            recorder = _recorder(world)
            at.subject[recorder] = world.acting if on_it else at.subject[self.row]
            at.pad[recorder] = self.row

    def work(self, on: bool) -> None:
        self.turn(on, None)
        self.drive(MAX_WIRES * on)


@RULES.of(Recorder)
class RecorderRules(Rules[Recorder]):
    """`on` once it has been stopped, or has run out."""

    at: EchoColumns
    shared_pool, grapples = SharedPool(Double, MOST_DOUBLES, MOST_DOUBLES), True

    def shielded(self) -> bool:
        return False

    def aim_cost(self, pilot: int, buttons: int, distance: int) -> int:
        return LAST_RESORT

    def hack(self) -> None:
        self.at.on[self.row] |= self.world.acting in self.world.players

    def unhack(self) -> None:
        self.at.on[self.row] = 1


@RULES.of(Double)
class DoubleRules(HeroRules):
    at: EchoColumns

    def destroy(self, hazard: str, by: int = NOBODY) -> None:
        if self.at.flags[self.row] and not self.spared(hazard):
            self.wake()

    def wake(self) -> None:
        world, pad = self.world, self.at.pad[self.row]
        self.emit(EchoEvent.DOUBLE_GONE)
        take_out(world, self.row)
        recording = self.at.pad[_recorder(world)] == pad
        _pad(world, pad).work(recording or bool(_doubles(world, pad)))


@SYSTEMS.of("echoes.replay")
def replay(world: World) -> None:
    """Hand each double its input. At the end of its tape it keeps its posture."""
    for double in _doubles(world) if world.doubles else ():
        beats = tape.tape_of(world, double)
        index = world.status.tick - EchoColumns.of(world).born_at[double] - 1
        held = tape.beat_at(beats, index).held
        world.held[double] = held if index < tape.length(beats) else Input(held[0] & (UP | DOWN))


@SYSTEMS.of("echoes.record")
def record(world: World) -> None:
    """The last of a tick's systems, since it may leave another world than it found."""
    if not world.doubles or world.status.outcome == CLEARED:
        return
    at, recorder = EchoColumns.of(world), _recorder(world)
    for double in _doubles(world):
        _compare_with_tape(world, double)
    player = at.subject[recorder]
    if world.status.origin:
        _note_beat(world, recorder)
    elif player and at.flags[player] and world.status.outcome != DEAD:
        _begin(world, player, at.pad[recorder])
    else:
        at.subject[recorder] = at.pad[recorder] = NOBODY


def _recorder(world: World) -> int:
    return world.pools[Recorder][0]


def _pad(world: World, row: int) -> EchoRules:
    rules = world.rules[row]
    assert isinstance(rules, EchoRules)
    return rules


def _doubles(world: World, pad: int = NOBODY) -> list[int]:
    """Those in play, the oldest first: all of them, or one pad's."""
    at = EchoColumns.of(world)
    found = [row for row in world.doubles if at.flags[row] and pad in (NOBODY, at.pad[row])]
    return sorted(found, key=at.born_at.__getitem__)


def _compare_with_tape(world: World, double: int) -> None:
    at, beats = EchoColumns.of(world), tape.tape_of(world, double)
    index = world.status.tick - at.born_at[double] - 1
    if index < tape.length(beats) and not at.astray[double]:
        off = distance_squared(tape.feet_of(world, double), tape.beat_at(beats, index).feet)
        if off > ASTRAY * ASTRAY:
            at.astray[double] = 1
            world.emit(EchoEvent.DOUBLE_ASTRAY, double)


def _begin(world: World, player: int, row: int) -> None:
    """Room is made now, so that the recording meets the same world as its double will."""
    at, recorder, pad = EchoColumns.of(world), _recorder(world), _pad(world, row)
    for rivals, most in (row, pad.thing.doubles), (NOBODY, MOST_DOUBLES):
        if len(doubles := _doubles(world, rivals)) >= most:
            world.rules[doubles[0]].wake()
    let_go(world, player)
    pad.work(True)
    pad.wake()
    at.subject[recorder] = at.pad[recorder] = NOBODY
    mark_origin(world)

    world.rules[recorder].spawn()
    at.subject[recorder], at.pad[recorder] = player, row
    at.double[recorder] = world.free_row(world.doubles)
    at.reset_at[recorder] = world.status.tick + pad.thing.records
    tape.set_tape(world, at.double[recorder], b"")
    _follow(world, recorder, player)
    world.emit(EchoEvent.ECHO_RECORD, row)


def _follow(world: World, recorder: int, player: int) -> None:
    world.table[BOX, recorder] = world.table[BOX, world.at.steers[player]]


def _note_beat(world: World, recorder: int) -> None:
    """A death ends the recording, and is turned back with the rest."""
    at = EchoColumns.of(world)
    player, double, pad = at.subject[recorder], at.double[recorder], at.pad[recorder]
    buttons, target = world.held[player]
    beat = tape.Beat(Input(buttons, target * (target != recorder)), tape.feet_of(world, player))
    beats = tape.tape_of(world, double) + tape.packed(beat)
    if at.on[recorder] or not at.flags[player] or world.status.outcome == DEAD:
        world.events = [event for event in world.events if event.what is Happened.DEATH]
        turn_back(world)
        _send_out(world, double, player, pad, tape.length(beats))
    else:
        _follow(world, recorder, player)
    tape.set_tape(world, double, beats)


def _send_out(world: World, double: int, player: int, pad: int, ticks: int) -> None:
    at, stay = EchoColumns.of(world), _pad(world, pad).thing.stay
    world.table[:, double] = world.table[:, player]
    world.forget_selections()
    at.steers[double], at.cares[double] = double, HEROES
    at.pad[double], at.born_at[double] = pad, world.status.tick
    at.due[double] = stay and world.status.tick + ticks + stay
    world.mark(double, AREA | PLATFORM)
    world.emit(EchoEvent.ECHO_REPLAY, player)
