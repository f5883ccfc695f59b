"""Makes a day's stage from its plan: the walls, the wires between rooms, the props, the twist."""

from collections.abc import Iterator
from datetime import date
from typing import Any

import numpy as np
from msgspec.structs import replace

from game.formats.daily.dice import Dice
from game.formats.daily.plan import Plan, Site, Twist, brief_of, edition, plan_of
from game.formats.daily.rooms import EXIT, SPARE_TERMINAL, STANDING, START, Placed, thing_of
from game.formats.fields import SECOND, Point, as_time
from game.formats.kinds import AnyThing
from game.formats.model import Room, Stage
from game.formats.regions import regions_of
from game.formats.story import Speech
from game.formats.tilemap import BACKDROP, Cells, Tile

FOUNDATION = 3  # tiles of ground under the lowest floor
SPARE_HACKS = 4  # in a budget, beyond the solution's
PATROL_WAIT = 10 * SECOND  # allowed in par, for each room with a cue
CLOCK = 3  # times par, in a time limit: a first attempt has to stop and think
GUIDE = "Mo"
SHUTTERS = "That's one of the vault's two shutters up.", "Both shutters are up. The vault is open."


def stage_of(day: date) -> Stage:
    (title, site, twist), plan = brief_of(day), plan_of(day)
    rooms, dice = plan.rooms, Dice(day.toordinal(), "dressing")
    look, art = dice.pick(site.looks), dice.pick([*edition().loot])
    cells = _terrain(plan)
    things = {thing.id: thing for room in rooms for thing in room.things()}
    loot: Any = next(thing for thing in things.values() if thing.tag == "loot")
    things[loot.id] = replace(loot, art=art)
    extras = [*_join_to_vault(rooms, things), *_spare_terminals(rooms), *_props(rooms, site, dice)]
    if twist.rule != "no_checkpoints":
        extras += (thing_of({"type": "checkpoint"}, _doorstep(room)) for room in rooms[1:-1])
    job = (
        f"{title}, and inside it {edition().loot[art]}. Throw both breakers to open the vault,"
        " then take it and get to the pickup."
    )
    stage = Stage(
        version=edition().version,
        title=title,
        theme=site.theme,
        sky=look.sky,
        weather=look.weather,
        accent=look.accents[0],
        par=_par(rooms),
        width=cells.shape[1],
        height=cells.shape[0],
        start=Point(*rooms[0].spots(START)[0]),
        exit=Point(*rooms[-1].spots(EXIT)[0]),
        regions=regions_of(cells),
        things=(*things.values(), *extras),
        rooms=tuple(
            _bounds(room, accent=look.accents[abs(floor) % len(look.accents)])
            for room, floor in zip(rooms, plan.floors, strict=True)
        ),
        briefing=(Speech(job, GUIDE),),
    )
    return _twisted(stage, twist, rooms)


def _terrain(plan: Plan) -> Cells:
    """Whatever is under a room or under the street is solid."""
    rooms = plan.rooms
    width = max(room.left + room.width for room in rooms)
    cells = np.zeros((max(room.top + room.height for room in rooms) + FOUNDATION, width), np.uint8)
    cells[rooms[0].top + STANDING + 1 :] = Tile.GROUND
    for room in rooms:
        cells[room.top + room.height :, room.left : room.left + room.width] = Tile.GROUND
    for room, floor in zip(rooms, plan.floors, strict=True):
        own = room.cells()
        if floor < 0:  # what was drawn in the open air is a cellar here
            own[own != Tile.GROUND.value] |= BACKDROP
            own[0] = Tile.GROUND
        cells[room.top : room.top + room.height, room.left : room.left + room.width] = own
    return cells


def _join_to_vault(rooms: list[Placed], things: dict[str, AnyThing]) -> Iterator[AnyThing]:
    """Each breaker lifts one of its shutters, and its loot arms the room after it."""
    *breakers, vault = (room for room in rooms if room.design.feeds)
    escape = rooms[-2]
    wires = [*zip(vault.ids_of(vault.design.takes)), escape.ids_of(escape.design.takes)]
    news = *SHUTTERS, f"That has woken the {escape.design.name.lower()}. Go!"
    for room, targets, line in zip([*breakers, vault], wires, news, strict=True):
        source = things[room.id_of(room.design.feeds)]
        yield (radio := _radio((source.x, source.y), line))
        things[source.id] = replace(source, links=(*source.links, *targets, radio.id))


def _spare_terminals(rooms: list[Placed]) -> Iterator[AnyThing]:
    """A room's defences can be switched off from the nearest earlier room that has a place."""
    places: list[Placed] = []
    for room in rooms:
        if room.design.defence and places:
            earlier = places.pop()
            (tile,), name = earlier.spots(SPARE_TERMINAL), room.design.name.lower()
            line = f"That one switches the {room.design.defence} in the {name}, up ahead."
            yield (radio := _radio(tile, line))
            wires = *room.ids_of(room.design.takes), radio.id
            yield thing_of({"type": "terminal", "links": wires}, tile)
        places += [room] if room.spots(SPARE_TERMINAL) else []


def _radio(tile: tuple[int, int], line: str) -> AnyThing:
    lines = [{"speaker": GUIDE, "text": line}]
    name = "radio {},{}".format(*tile)
    return thing_of({"type": "radio", "id": name, "voice": "remote", "lines": lines}, tile)


def _props(rooms: list[Placed], site: Site, dice: Dice) -> Iterator[AnyThing]:
    """A building has each of its site's props once, so some places stay bare."""
    for digit, arts in site.props.items():
        tiles = [tile for room in rooms for tile in room.spots(digit)]
        for tile, art in zip(dice.shuffled(tiles), dice.shuffled(arts), strict=False):
            yield thing_of({"type": "decal", "art": art}, tile)


def _doorstep(room: Placed) -> tuple[int, int]:
    x, y = room.entrance
    return x + (-1 if room.mirrored else 1), y


def _bounds(room: Placed, **look: Any) -> Room:
    right, bottom = room.left + room.width, room.top + room.height
    return Room(room.left, room.top, right, bottom, room.design.name, **look)


def _par(rooms: list[Placed]) -> int:
    ticks = sum(length for room in rooms for length, _, _ in room.tape) * 5 // 4
    ticks += sum(PATROL_WAIT if room.design.cue else room.design.beat for room in rooms)
    return ticks - ticks % (5 * SECOND)


def _twisted(stage: Stage, twist: Twist, rooms: list[Placed]) -> Stage:
    hacks = SPARE_HACKS + sum(ticks for room in rooms for ticks, _, name in room.tape if name)
    limit = CLOCK * stage.par
    rules: dict[str, dict[str, Any]] = {
        "budget": {"hack_budget": hacks},
        "unseen": {"goal": "unseen"},
        "clock": {"goal": "time", "time_limit": limit},
        "no_rollback": {"rollback": False},
        "no_checkpoints": {},
    }
    text = twist.text.format(hacks=hacks, time=as_time(limit).removesuffix(".00"))
    return replace(stage, briefing=(*stage.briefing, Speech(text, GUIDE)), **rules[twist.rule])
