"""Tiled maps, TMX or JSON. Classes say what things are; without them, names are the evidence."""

from game.formats.errors import StageError, quoted
from game.formats.importers.beside import Fetch
from game.formats.importers.sketch import TERRAINS, Sketch
from game.formats.importers.tiled.files import read_map
from game.formats.importers.tiled.ground import Marked, settled
from game.formats.importers.tiled.marks import Figure, Marker, Tiles
from game.formats.importers.tiled.model import Map
from game.formats.importers.tiled.shapes import Box
from game.formats.importers.tiled.sheets import FlatLayer, sheets_of
from game.formats.importers.tiled.things import Placer
from game.formats.importers.tiled.words import GUIDE
from game.formats.reader import Opened


def import_map(text: str, title: str, fetch: Fetch) -> Opened:
    return stage_of(*read_map(text, fetch), title)


def stage_of(tiled: Map, notes: list[str], title: str) -> Opened:
    if tiled.orientation != "orthogonal":
        raise StageError(f"the map is {quoted(tiled.orientation)}; it must be orthogonal")
    marker = Marker(tiled, notes)
    layers = [(sheet, marker.marks(sheet)) for sheet in sheets_of(tiled, notes)]
    left, top, right, bottom = bounds = _bounds(tiled, layers)
    sketch = Sketch(right - left, bottom - top, title)
    for note in notes:
        sketch.note(note)
    placer = Placer(sketch, left, top, tiled.properties)
    ends: list[Figure] = []
    for sheet, marks in settled(layers, sketch.cells.size):
        for mark in marks:
            if isinstance(mark, Tiles):
                _add_tiles(sketch, sheet, mark, bounds)
            elif flaw := _flaw(mark, bounds):
                sketch.note(f"an object in {sheet.label} {flaw}, and was dropped")
            elif meaning := mark.meaning:
                if meaning not in (mark.item.type, mark.item.class_):
                    sketch.note(f"an object in {sheet.label} became {meaning}")
                if meaning in TERRAINS:
                    _add_terrain(sketch, meaning, mark, bounds)
                elif meaning in ("start", "exit"):
                    ends.append(mark)
                else:
                    placer.place(meaning, mark)
    for end in sorted(ends, key=lambda end: end.doubt):
        placer.place(str(end.meaning), end)
    placer.wire()
    return sketch.finish()


def _bounds(tiled: Map, layers: Marked) -> Box:
    """An infinite map ends where its tiles and the objects that we know do."""
    marks = (mark for _, some in layers for mark in some)
    boxes = [mark.box for mark in marks if isinstance(mark, Tiles) or mark.meaning]
    if not (tiled.infinite and boxes):
        return 0, 0, tiled.width, tiled.height
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _add_tiles(sketch: Sketch, sheet: FlatLayer, tiles: Tiles, bounds: Box) -> None:
    if tiles.meaning == GUIDE:
        sketch.note_once(f"{sheet.label} only guides another game, and was dropped")
    elif tiles.meaning:
        sketch.stamp(tiles.meaning, tiles.mask, tiles.x - bounds[0], tiles.y - bounds[1])
        sketch.note_once(f"tiles of {sheet.label} became {tiles.meaning}")


def _flaw(figure: Figure, bounds: Box) -> str | None:
    meaning, item = figure.meaning, figure.item
    is_guess = meaning not in (item.type, item.class_)
    if meaning in (None, GUIDE):
        return "has no class that we know"
    if meaning not in TERRAINS:
        is_path = item.polyline and is_guess and meaning not in ("start", "exit")
        return "is a path" if is_path else None
    if figure.shape.is_point and is_guess:
        return "has no size"
    is_frame = meaning == "ground" and is_guess and _overlap(figure.box, bounds) == bounds
    return "frames the whole map" if is_frame and not (item.polygon or item.polyline) else None


def _add_terrain(sketch: Sketch, meaning: str, figure: Figure, bounds: Box) -> None:
    window = left, top, right, bottom = _overlap(figure.box, bounds)
    if left >= right or top >= bottom:
        sketch.note(f"{meaning}: an object lay outside the map, and was dropped")
    else:
        sketch.spend((right - left) * (bottom - top) * max(1, len(figure.shape.corners) // 16))
        sketch.stamp(meaning, figure.shape.covered(window), left - bounds[0], top - bounds[1])


def _overlap(one: Box, other: Box) -> Box:
    left, top = max(one[0], other[0]), max(one[1], other[1])
    return left, top, min(one[2], other[2]), min(one[3], other[3])
