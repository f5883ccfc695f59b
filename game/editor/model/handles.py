"""The grips on a chosen thing, for its size, beam, cone and paths. Found by its fields' names."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from game.arithmetic import clamped
from game.editor.model.settings import Setting, settings_of
from game.formats.fields import HEADINGS, MAX_HEIGHT, MAX_WIDTH, TILE, Offset
from game.formats.thing import Thing
from game.things.enemies.graph import graph_named
from game.things.enemies.spec import Enemy

Place = tuple[float, float]  # in tiles


class Handle(NamedTuple):
    role: Literal["size", "aim", "spread", "stop", "more"]
    place: Place
    dragged: Callable[[float, float], Thing]  # the thing, with this grip somewhere else


def handles(thing: Thing) -> Iterator[Handle]:
    named = {setting.path[-1]: setting for setting in settings_of(type(thing))}
    x, y = thing.x + 0.5, thing.y + 0.5

    def set_to(**values: float | str) -> Thing:
        changed = thing
        for name, value in values.items():
            if setting := named.get(name):
                if not isinstance(value, str):
                    value = clamped(round(value), setting.low, setting.high)
                changed = setting.written(changed, value)
        return changed

    def sized(to_x: float, to_y: float) -> Thing:
        tall = thing.y + 1 - to_y
        return set_to(width=to_x - thing.x, height=tall, rise=tall - 1)

    def beamed(to_x: float, to_y: float) -> Thing:
        reaches = {way: (to_x - x) * dx + (to_y - y) * dy for way, (dx, dy) in HEADINGS.items()}
        way = max(reaches, key=reaches.__getitem__)
        return set_to(direction=way, length=reaches[way] + 0.5)

    if "width" in named:
        width, height = thing.footprint
        tall = height if "height" in named else getattr(thing, "rise", -0.5) + 1
        yield Handle("size", (thing.x + width, thing.y + 1 - tall), sized)
    if "length" in named and "direction" in named:
        (dx, dy), reach = (
            HEADINGS[named["direction"].read(thing)],
            named["length"].read(thing) - 0.5,
        )
        yield Handle("aim", (x + dx * reach, y + dy * reach), beamed)
    if "radius" in named:
        edge = x + named["radius"].read(thing), y
        yield Handle("size", edge, lambda *to: set_to(radius=math.dist(to, (x, y))))
    if isinstance(thing, Enemy):
        yield from _cone(thing, set_to)
    for setting in paths_of(thing):
        yield from _stops(thing, setting)


def paths_of(thing: Thing) -> list[Setting]:
    return [setting for setting in settings_of(type(thing)) if setting.kind == "stops"]


def stop_place(thing: Thing, stop: Offset) -> Place:
    return thing.x + stop.dx + thing.footprint[0] / 2, thing.y + stop.dy + 0.5


def eye_of(enemy: Enemy) -> Place:
    behaviour = graph_named(enemy.variant or enemy.tag).behaviour
    return enemy.x + 0.5, enemy.y + 1 - (behaviour.height - behaviour.eye) / TILE


def along_sight(enemy: Enemy, degrees: float, tiles: float) -> Place:
    """From its eye, at an angle below the middle of its cone."""
    (x, y), pitch = eye_of(enemy), math.radians(enemy.tilt + degrees)
    facing = 1 if enemy.facing == "right" else -1
    return x + facing * math.cos(pitch) * tiles, y + math.sin(pitch) * tiles


def _cone(enemy: Enemy, set_to: Callable[..., Thing]) -> Iterator[Handle]:
    x, y = eye_of(enemy)

    def aimed(to_x: float, to_y: float) -> Thing:
        tilt = math.degrees(math.atan2(to_y - y, abs(to_x - x)))
        facing = "right" if to_x > x else "left"
        return set_to(
            facing=facing, tilt=round(tilt / 5) * 5, sight=math.dist((x, y), (to_x, to_y))
        )

    def spread(to_x: float, to_y: float) -> Thing:
        ahead = to_x - x if enemy.facing == "right" else x - to_x
        off = (math.degrees(math.atan2(to_y - y, ahead)) - enemy.tilt + 180) % 360 - 180
        return set_to(angle=round(2 * abs(off) / 5) * 5)

    yield Handle("aim", along_sight(enemy, 0, enemy.sight), aimed)
    yield Handle("spread", along_sight(enemy, -enemy.angle / 2, enemy.sight * 0.8), spread)


def _stops(thing: Thing, setting: Setting) -> Iterator[Handle]:
    stops: tuple[Offset, ...] = setting.read(thing)
    home_x, home_y = stop_place(thing, Offset())
    walks = isinstance(thing, Enemy) and graph_named(thing.tag).behaviour.moves == "walk"

    def moved(number: int, to_x: float, to_y: float) -> Thing:
        """A stop that is dropped on the one before it, or after, is taken out."""
        dx = clamped(round(to_x - home_x), 1 - MAX_WIDTH, MAX_WIDTH - 1)
        dy = 0 if walks else clamped(round(to_y - home_y), 1 - MAX_HEIGHT, MAX_HEIGHT - 1)
        before, after, stop = stops[:number], stops[number + 1 :], Offset(dx, dy)
        kept = () if stop in before[-1:] + after[:1] else (stop,)
        # With one stop a lift sets out from its own place; with more, only if that is a stop too.
        if kept and number == len(stops) == 1 and len(setting.path) > 1 and stops[0] != Offset():
            before = (Offset(), *before)
        changed = setting.written(thing, before + kept + after)
        mode = setting._replace(path=(*setting.path[:-1], "mode"))
        if not stops and len(setting.path) > 1 and mode.read(thing) == "still":
            return mode.written(changed, "oscillate")
        return changed

    for number, stop in enumerate(stops):
        yield Handle("stop", stop_place(thing, stop), partial(moved, number))
    if len(stops) < setting.high:
        x, y = stop_place(thing, stops[-1] if stops else Offset())
        beside = (x + 1.25, y) if stops else (x - thing.footprint[0] / 2 - 0.6, y)
        yield Handle("more", beside, partial(moved, len(stops)))
