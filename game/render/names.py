"""In hack mode, one of each kind of thing in view is named, as on a schematic."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from pygame import Rect, Surface

from game.engine.columns import BODY, TARGET
from game.engine.sight import Point
from game.render import wires
from game.render.frame import ViewFrame, inside
from game.render.labels import beside, clear_place, name_label
from game.render.looks import look_of

MOST_NAMES = 5
MOST_ASKED = 24  # rows
DELAY = 10  # sixtieths of a second, so that a quick press shows none
LOOK_EVERY = 20
SIGNAL = 12  # pixels above a target that its badges may take

Routes = list[list[Point]]
Name = tuple[int, Surface, Point]  # a row, its label, and how far that is from the row's body


class Names:
    """They are placed now and then, and in between they follow their things while there is room."""

    def __init__(self) -> None:
        self._shown: list[Name] = []
        self._chosen, self._due, self._drawn_at = 0, 0, -DELAY

    def draw(self, frame: ViewFrame, chosen: int, rows: Iterable[int], routes: Routes) -> None:
        """`rows` come most important first. The `chosen` one has a label, and these `routes`."""
        if frame.clock - self._drawn_at >= DELAY:
            self._shown, self._due = [], frame.clock + DELAY
        elif (self._shown and chosen != self._chosen) or (
            frame.clock >= self._due and frame.chores.due("names", 3, patience=3)
        ):
            self._shown = [*_placed(frame, chosen, rows, routes)]
            self._due = frame.clock + LOOK_EVERY
        self._chosen, self._drawn_at = chosen, frame.clock
        for row, picture, offset in self._shown:
            wanted = picture.get_rect(topleft=wires.body_of(frame, row).move(offset).topleft)
            if clear_place(frame, [wanted], frame.labels) == wanted:
                frame.labels.append(frame.put(picture, topleft=wanted.topleft))


def with_badges(frame: ViewFrame, row: int) -> Rect:
    """What words must not cover of a thing."""
    body = wires.body_of(frame, row)
    return (
        body.union(body.move(0, -SIGNAL)).inflate(8, 8)
        if frame.world.at.flags[row] & TARGET
        else body
    )


def _placed(frame: ViewFrame, chosen: int, rows: Iterable[int], routes: Routes) -> Iterator[Name]:
    world, room = frame.world, inside(frame.surface)
    boxes = {row: with_badges(frame, row) for row in islice(rows, MOST_ASKED)}
    taken = [*frame.labels, *boxes.values(), *map(frame.box, boxes)]  # the last has any beam
    wired = [wires.bounds_of(ends).inflate(2, 2) for route in routes for ends in pairwise(route)]
    named = {look_of(world, chosen).caption() if chosen else ""}
    in_front = [frame.box(row) for row in boxes if world.at.flags[row] & BODY]
    for row, box in boxes.items():
        body = wires.body_of(frame, row)
        hidden = any(other != body and other.collidepoint(body.center) for other in in_front)
        if hidden or not room.collidepoint(box.center) or len(named) > MOST_NAMES:
            continue
        if not (name := look_of(world, row).caption()) or name in named:
            continue
        picture = name_label(name)
        places = [*beside(box, picture)]
        if place := clear_place(frame, places, taken + wired) or clear_place(frame, places, taken):
            named.add(name)
            taken.append(place)
            yield row, picture, (place.x - body.x, place.y - body.y)
