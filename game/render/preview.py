"""What would come of plugging a held plug into the chosen target."""

from game.assets.palette import CIRCUIT_COLOURS, GREEN, INK, WHITE
from game.engine.world import World
from game.render import wires
from game.render.console import MOST_NAMED, counted, counted_kinds, is_listed
from game.render.cords import hanging
from game.render.frame import ViewFrame


def upstream(world: World, jack: int) -> list[tuple[int, int]]:
    """The wires that lead to a jack, through any gates and other jacks, nearest first."""
    found: list[tuple[int, int]] = []
    queue = [jack]
    for row in queue:
        for source in world.wiring.sources(row):
            if len(found) == wires.MOST_WIRES:
                return found
            found.append((source, row))
            if _passes_on(world, source) and source not in queue:
                queue.append(source)
    return found


def _passes_on(world: World, row: int) -> bool:
    return world.rules[row].has_plug or not is_listed(world, row)


def plug_promise(world: World, jack: int, row: int) -> str:
    """Such as "CAMERA → DOOR"."""
    sources = dict.fromkeys(source for source, _ in upstream(world, jack))
    senders = (source for source in sources if not _passes_on(world, source))
    names = counted_kinds(world, senders)[:MOST_NAMED] or ["jack"]
    return f"plug in: {', '.join(names)} → {counted(world, [row])}".upper()


def draw_preview(frame: ViewFrame, jack: int, row: int) -> None:
    """The way that the signal would take: from its sources, and down a cable yet to be laid."""
    world, surface = frame.world, frame.surface
    colour = CIRCUIT_COLOURS[world.things[jack].circuit or ""]
    for source, target in upstream(world, jack):
        points = wires.between(frame, source, target)
        wires.draw_wire(surface, points, GREEN if wires.is_live(world, source) else colour)
        wires.draw_beads(surface, wires.beads(points, frame.clock % 16, 16, 40), WHITE, 3)
    cable = hanging(frame, wires.body_of(frame, jack).center, wires.body_of(frame, row).center)
    beads = wires.beads(cable, frame.clock // 2 % 7, 7, 120)
    wires.draw_beads(surface, beads, INK, 5)
    wires.draw_beads(surface, beads, colour, 3)
