"""How routes and messages name things: by id, by type if there is only one, or by type and tile."""

import re

from game.engine.world import World
from game.formats.errors import StageError, did_you_mean, printable, quoted
from game.formats.fields import SECOND, TILE

MOST_LISTED = 12


def name_of(world: World, row: int) -> str:
    thing = world.things[row]
    return printable(thing.id) or f"{thing.tag} {thing.x},{thing.y}"


def duration(ticks: int) -> str:
    return f"{ticks} ticks ({ticks / SECOND:.1f} s)"


def tile_of(world: World, row: int) -> tuple[int, int]:
    """The tile that a body's feet are in."""
    return world.centre(row)[0] // TILE, (world.box(row)[3] - 3) // TILE


def rows_named(world: World, name: str) -> list[int]:
    """Several rows only when they share a tile, as all that one hatch lets out do."""
    things = world.things
    if rows := [row for row, thing in enumerate(things) if name and thing.id == name]:
        return rows
    if numbered := re.fullmatch(r"(player|double) ([1-9])", name):
        heroes = world.players if numbered[1] == "player" else world.doubles
        if found := heroes[int(numbered[2]) - 1 :][:1]:
            return [*found]
    parts = re.fullmatch(r"\s*([a-z]+)(?:\s+(\d+)\s*[, ]\s*(\d+))?\s*", name)
    kind = [row for row, thing in enumerate(things) if parts and thing.tag == parts[1]]
    if not (parts and kind):
        known = {word for thing in things for word in (thing.id, thing.tag) if word}
        raise StageError(f"there is no {quoted(name)}{did_you_mean(name, sorted(known))}")
    tiles = {row: (things[row].x, things[row].y) for row in kind}
    rows = [row for row in kind if not parts[2] or tiles[row] == (int(parts[2]), int(parts[3]))]
    if len({tiles[row] for row in rows}) != 1:
        choices = ", ".join(quoted(name_of(world, row)) for row in kind[:MOST_LISTED])
        problem = f"{quoted(name)} could be several" if rows else f"there is no {quoted(name)}"
        raise StageError(f"{problem}; the choices are {choices}")
    return rows
