"""The words of a hack: what it promises, the line that the hero types, and what came of it."""

from pygame import Rect, Surface, draw

from game.assets.palette import AMBER, INK, LIME, PINE, WHITE
from game.engine.events import Event, Happened
from game.engine.world import World
from game.render import font, wires
from game.render.frame import HUD_HEIGHT, Frame, way_to
from game.things.carriers.rules import CarrierEvent
from game.things.doors.rules import DoorEvent
from game.things.doors.spec import Door
from game.things.enemies.mind import EnemyEvent
from game.things.floods.rules import FloodEvent
from game.things.logic.spec import Gate, Socket, Terminal

SHOWN_TICKS = 130
LETTERS_A_TICK = 2
MOST_NAMED = 2  # kinds of thing in one line, which must fit an upright phone

# What the hack will do, and the command that he types for it.
_SCRIPTS = {
    "terminal": ("RUN", "sudo make it so"),
    "door": ("OPEN", "doorctl --flip"),
    "elevator": ("REROUTE", "lift --express"),
    "laser": ("SWITCH", "kill -9 laser"),
    "fan": ("SWITCH", "fanctl --flip"),
    "bumper": ("SWITCH", "modprobe boing"),
    "teleporter": ("SWITCH", "ln -s here there"),
    "lamp": ("SWITCH", "toggle /dev/light"),
    "socket": ("PUT CELL IN", "mv cell ./"),
    "drone": ("BEFRIEND", "chown me drone"),
    "crawler": ("STEER", "ssh root@crawler"),
    "turret": ("RECRUIT", "swap friend foe"),
    "camera": ("BLIND AND RELAY", "loop feed && proxy"),
    "boss": ("SHUT DOWN", "route add boss null"),
}
_DEFAULT_SCRIPT = "HACK", "inject payload"
_NOUNS = {"crumbling": "block", "breakable": "block"}
_OUTCOMES = {
    DoorEvent.DOOR_OPEN: "open", DoorEvent.DOOR_SHUT: "shut", Happened.SWITCH_ON: "on",
    Happened.SWITCH_OFF: "off", CarrierEvent.ELEVATOR: "rerouted", EnemyEvent.SPAWN: "open",
    FloodEvent.FLOOD: "rising", DoorEvent.BREAK: "broken", DoorEvent.SHAKE: "falling",
}  # fmt: skip


def promise(world: World, row: int) -> str:
    """The label of a chosen target. A terminal's names what it is wired to."""
    thing, at = world.things[row], world.at
    verb = _SCRIPTS.get(thing.tag, _DEFAULT_SCRIPT)[0]
    if row == world.steered:
        verb = "LET GO"
    elif isinstance(thing, Door):
        verb = "SHUT" if at.on[row] else verb
    elif isinstance(thing, Socket):
        verb = "TAKE CELL" if at.on[row] else verb
    elif at.hacked[row]:
        verb = "UNDO"
    elif isinstance(thing, Terminal):
        kinds: dict[str, list[int]] = {}
        for driven in _driven(world, row):
            kinds.setdefault(world.things[driven].tag, []).append(driven)
        if names := [_noun(world, rows) for rows in kinds.values()]:
            more = "…" * (len(names) > MOST_NAMED)
            return f"terminal → {', '.join(names[:MOST_NAMED])}{more}".upper()
        verb = "READ INTEL" if thing.intel else "TAKE KEY" if thing.gives_key else verb
    return f"{thing.tag.upper()}: {verb}"


class Console:
    """One hack's command, answered by what its circuit then does, in view or not."""

    def __init__(self, world: World, hack: Event, clock: int) -> None:
        script = _SCRIPTS.get(world.things[hack.row].tag, _DEFAULT_SCRIPT)[1]
        self._denied = hack.what is Happened.REFUSED
        self._command = "> exit" if hack.row == hack.value and not self._denied else f"> {script}"
        self._started = clock
        self._awaited = set() if self._denied else {hack.row, *_driven(world, hack.row)}
        self._outcomes: dict[tuple[str, str], list[int]] = {}
        self._answers = ["DENIED" if self._denied else "OK"]

    def hear(self, world: World, event: Event, view: Rect) -> None:
        if event.row not in self._awaited or event.what not in _OUTCOMES:
            return
        self._awaited.remove(event.row)  # a pulsing laser goes on switching by itself
        kind = world.things[event.row].tag, _OUTCOMES[event.what]
        self._outcomes.setdefault(kind, []).append(event.row)
        self._answers = [
            f"{_noun(world, rows)} {outcome} {way_to(view, world.centre(rows[0]))}".upper().strip()
            for (_, outcome), rows in self._outcomes.items()
        ][:MOST_NAMED]

    def draw(self, frame: Frame) -> Rect | None:
        """Returns the room that it takes, while it shows."""
        if (age := frame.clock - self._started) >= SHOWN_TICKS:
            return None
        surface, command, answer = frame.surface, self._command, "  " + ", ".join(self._answers)
        typed = (age + 1) * LETTERS_A_TICK
        done = typed > len(command) + 8
        if font.width(command + answer) + 14 > surface.width:
            command, answer = (">", answer) if done else (command, "")
        plate = _plate(surface, font.width(command + answer) + 10)
        left, top = plate.move(5, 2).topleft
        end = font.draw(surface, command[:typed], (left, top), LIME).right + 1
        colour = LIME if not done else AMBER if self._denied else WHITE
        font.draw(surface, answer if done else "█", (end, top), colour)
        return plate


def _plate(surface: Surface, width: int) -> Rect:
    plate = Rect(0, 0, width, font.HEIGHT + 4).move_to(midtop=(surface.width // 2, HUD_HEIGHT + 14))
    surface.fill(INK, plate)
    draw.rect(surface, PINE, plate, 1)
    return plate


def _driven(world: World, row: int) -> list[int]:
    reached = dict.fromkeys(to for _, to, _ in wires.circuit(world, row))
    return [to for to in reached if not isinstance(world.things[to], Gate)]


def _noun(world: World, rows: list[int]) -> str:
    tag = world.things[rows[0]].tag
    noun = _NOUNS.get(tag, tag)
    return noun if len(rows) == 1 else f"{len(rows)} {noun}{'es' if noun.endswith('ch') else 's'}"
