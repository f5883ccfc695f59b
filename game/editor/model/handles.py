"""The grips on a chosen thing: those that several families use, and the means to make more."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from game.arithmetic import clamped
from game.editor.model.area import Place
from game.editor.model.settings import fields_of
from game.formats.fields import MAX_HEIGHT, MAX_STOPS, MAX_WIDTH, Offset, Stops
from game.formats.thing import Thing


class Handle(NamedTuple):
    role: Literal["size", "aim", "spread", "stop", "more"]
    place: Place
    dragged: Callable[[float, float], Thing]  # the thing, with this grip somewhere else


def set_to(thing: Thing, **values: float | str) -> Thing:
    """With those of these fields that it has, each as near as its bounds allow."""
    for setting in fields_of(type(thing)):
        if (value := values.get(setting.path[0])) is not None:
            if not isinstance(value, str):
                value = clamped(round(value), setting.low, setting.high)
            thing = setting.written(thing, value)
    return thing


def size_handles(thing: Thing, version: int) -> Iterator[Handle]:
    """At its top right corner, or halfway up its side if only its width can be set."""
    (width, height), left, foot = thing.footprint, thing.x, thing.y + 1
    corner = left + width, foot - (height if "height" in thing.__struct_fields__ else 0.5)
    yield Handle("size", corner, lambda x, y: set_to(thing, width=x - left, height=foot - y))


def stop_place(thing: Thing, stop: Offset) -> Place:
    return thing.x + stop.dx + thing.footprint[0] / 2, thing.y + stop.dy + 0.5


def path_places(thing: Thing, stops: Sequence[Offset]) -> list[Place]:
    """A path of one stop begins at the thing."""
    return [stop_place(thing, stop) for stop in ((Offset(), *stops) if len(stops) == 1 else stops)]


def stop_handles(
    thing: Thing, stops: Stops, rerouted: Callable[[Stops], Thing], *, flat: bool = False
) -> Iterator[Handle]:
    home_x, home_y = stop_place(thing, Offset())

    def moved(number: int, to_x: float, to_y: float) -> Thing:
        """A stop that is dropped on the one before it, or after, is taken out."""
        dx = clamped(round(to_x - home_x), 1 - MAX_WIDTH, MAX_WIDTH - 1)
        dy = 0 if flat else clamped(round(to_y - home_y), 1 - MAX_HEIGHT, MAX_HEIGHT - 1)
        before, after, stop = stops[:number], stops[number + 1 :], Offset(dx, dy)
        return rerouted(before + (() if stop in before[-1:] + after[:1] else (stop,)) + after)

    for number, stop in enumerate(stops):
        yield Handle("stop", stop_place(thing, stop), partial(moved, number))
    if len(stops) < MAX_STOPS:
        x, y = stop_place(thing, stops[-1] if stops else Offset())
        beside = (x + 1.25, y) if stops else (x - thing.footprint[0] / 2 - 0.6, y)
        yield Handle("more", beside, partial(moved, len(stops)))
