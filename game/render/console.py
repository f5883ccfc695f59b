"""The words of a hack: what it promises, the line that the hero types, and what came of it."""

from collections.abc import Iterable

from pygame import Rect

from game.assets.palette import AMBER, LIME, PINE, WHITE
from game.engine.columns import TARGET
from game.engine.events import Event, Happened
from game.engine.world import World
from game.render import font, wires
from game.render.frame import ViewFrame, inside, way_to
from game.render.labels import draw_plate
from game.render.looks import LOOKS, look_of
from game.render.names import with_badges
from game.render.reactions import reaction

SHOWN_TICKS = 130
LETTERS_A_TICK = 2
LOOK_EVERY = 13  # sixtieths of a second between looks at what it covers
MOST_AVOIDED = 12  # targets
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
        self._started, self._place, self._next_look = clock, 0, 1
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
        kind = look_of(world, event.row).name(), outcome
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
        places = _places(frame, (font.width(command + answer) + 10, font.HEIGHT + 4))
        looks = age >= self._next_look and frame.chores.due("console", 1, patience=3)
        if looks or places[self._place].collidelist(frame.labels) >= 0:
            self._place, self._next_look = _clearest(frame, places, self._place), age + LOOK_EVERY
        draw_plate(surface, plate := places[self._place], PINE)
        frame.labels.append(plate)
        left, top = plate.move(5, 2).topleft
        shown = Rect(0, 0, font.width(command[:typed]), font.HEIGHT)
        surface.blit(font.render(command, LIME), (left, top), shown)
        end = left + shown.width + 1
        colour = LIME if not done else AMBER if self._denied else WHITE
        font.draw(surface, answer if done else "█", (end, top), colour)
        return plate


def _places(frame: ViewFrame, size: tuple[int, int]) -> list[Rect]:
    """Along the top, under any banner, and then along the bottom."""
    room = inside(frame.surface).inflate(-4, -4)
    top = Rect((0, 0), size).move_to(midtop=(room.centerx, room.top + 12))
    if (covered := top.collidelist(frame.covered)) >= 0:
        top.top = frame.covered[covered].bottom + 2
    sides = top.move_to(left=room.left), top.move_to(right=room.right)
    return [top, *sides, top.move_to(bottom=room.bottom)]


def _clearest(frame: ViewFrame, places: list[Rect], now: int) -> int:
    """It stays where it is, unless that covers more of the player, targets and other words."""
    rows = frame.steered, *frame.nearest(frame.near(TARGET, 0), MOST_AVOIDED)
    taken = frame.labels + [with_badges(frame, row) for row in rows]
    return min((now, *range(len(places))), key=lambda n: len(places[n].collidelistall(taken)))


def driven_by(world: World, row: int) -> list[int]:
    reached = dict.fromkeys(to for _, to, _ in wires.circuit(world, row))
    return [to for to in reached if is_listed(world, to)]


def is_listed(world: World, row: int) -> bool:
    return LOOKS[type(world.things[row])].noun != ""


def counted_kinds(world: World, rows: Iterable[int]) -> list[str]:
    """Such as "door" and "2 lasers"."""
    kinds: dict[str, list[int]] = {}
    for row in rows:
        kinds.setdefault(look_of(world, row).name(), []).append(row)
    return [counted(world, alike) for alike in kinds.values()]


def counted(world: World, rows: list[int]) -> str:
    noun = look_of(world, rows[0]).name()
    return noun if len(rows) == 1 else f"{len(rows)} {noun}{'es' if noun.endswith('ch') else 's'}"
