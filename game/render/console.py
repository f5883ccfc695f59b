"""The words of a hack: what it promises, the line that the hero types, and what came of it."""

from pygame import Rect, draw

from game.assets.palette import AMBER, INK, LIME, PINE, WHITE
from game.engine.events import Event, Happened
from game.engine.world import World
from game.render import font, wires
from game.render.frame import HUD_HEIGHT, ViewFrame, way_to
from game.render.looks import LOOKS, look_of
from game.render.reactions import reaction

SHOWN_TICKS = 130
LETTERS_A_TICK = 2
MOST_NAMED = 2  # kinds of thing in one line, which must fit an upright phone


def promise(world: World, row: int) -> str:
    """The label of a chosen target."""
    letting_go = f"{world.things[row].tag}: let go"
    return (letting_go if world.steerer(row) else look_of(world, row).promise()).upper()


class Console:
    """One hack's command, answered by what its circuit then does, in view or not."""

    def __init__(self, world: World, hack: Event, clock: int) -> None:
        script = look_of(world, hack.row).command
        self._denied = hack.what is Happened.REFUSED
        self._command = "> exit" if hack.row == hack.value and not self._denied else f"> {script}"
        self._started = clock
        self._awaited = set() if self._denied else {hack.row, *driven_by(world, hack.row)}
        self._outcomes: dict[tuple[str, str], list[int]] = {}
        self._answers = ["DENIED" if self._denied else "OK"]

    def hear(self, world: World, event: Event, view: Rect) -> None:
        if event.row not in self._awaited:
            return
        look = reaction(world, event)
        if look.command:
            self._command = f"> {look.command}"
        if not (outcome := look.outcome):
            return
        self._awaited.remove(event.row)  # a pulsing laser goes on switching by itself
        kind = world.things[event.row].tag, outcome
        self._outcomes.setdefault(kind, []).append(event.row)
        self._answers = [
            f"{counted(world, rows)} {word} {way_to(view, world.centre(rows[0]))}".upper().strip()
            for (_, word), rows in self._outcomes.items()
        ][:MOST_NAMED]

    def draw(self, frame: ViewFrame) -> Rect | None:
        """Returns the room that it takes, while it shows."""
        if (age := frame.clock - self._started) >= SHOWN_TICKS:
            return None
        surface, command, answer = frame.surface, self._command, "  " + ", ".join(self._answers)
        typed = (age + 1) * LETTERS_A_TICK
        done = typed > len(command) + 8
        if font.width(command + answer) + 14 > surface.width:
            command, answer = (">", answer) if done else (command, "")
        plate = Rect(0, HUD_HEIGHT + 14, font.width(command + answer) + 10, font.HEIGHT + 4)
        plate.centerx = surface.width // 2
        if (covered := plate.collidelist(frame.covered)) >= 0:
            plate.top = frame.covered[covered].bottom + 2
        surface.fill(INK, plate)
        draw.rect(surface, PINE, plate, 1)
        left, top = plate.move(5, 2).topleft
        shown = Rect(0, 0, font.width(command[:typed]), font.HEIGHT)
        surface.blit(font.render(command, LIME), (left, top), shown)
        end = left + shown.width + 1
        colour = LIME if not done else AMBER if self._denied else WHITE
        font.draw(surface, answer if done else "█", (end, top), colour)
        return plate


def driven_by(world: World, row: int) -> list[int]:
    reached = dict.fromkeys(to for _, to, _ in wires.circuit(world, row))
    return [to for to in reached if LOOKS[type(world.things[to])].noun != ""]


def counted(world: World, rows: list[int]) -> str:
    noun = look_of(world, rows[0]).noun or world.things[rows[0]].tag
    return noun if len(rows) == 1 else f"{len(rows)} {noun}{'es' if noun.endswith('ch') else 's'}"
