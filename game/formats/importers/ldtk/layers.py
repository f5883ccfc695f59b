"""A level's layers as those of a Tiled map."""

import numpy as np
from numpy.typing import NDArray

from game.formats.errors import StageError, quoted
from game.formats.importers.ldtk.entities import objects_of, properties_of
from game.formats.importers.ldtk.model import Definitions, Layer, Level, Project
from game.formats.importers.sketch import check_size
from game.formats.importers.tiled import words
from game.formats.importers.tiled.model import Map, TiledLayer, TiledTile, Tileset

MOST_LAYERS = 32
GIDS_APART = 2**18  # between the layers, each of which gets a tileset of its own


def map_of(level: Level, project: Project) -> tuple[Map, list[str]]:
    """The map, and notes on what was left out of it."""
    layers, notes = (level.layer_instances or [])[::-1], list[str]()  # LDtk lists the front first
    if len(layers) > MOST_LAYERS:
        raise StageError(f"it has {len(layers):,} layers; the limit is {MOST_LAYERS}")
    grids = [layer for layer in layers if layer.type == "IntGrid" and _has_values(layer)]
    drawn = grids or [layer for layer in layers if layer.grid_tiles]
    grid = min((layer.grid for layer in drawn), default=project.default_grid_size)
    width, height = -(-level.px_wid // grid), -(-level.px_hei // grid)
    check_size(width, height)
    tiled = Map(tilewidth=grid, tileheight=grid, width=width, height=height)
    tiled.properties = properties_of(level.field_instances)
    objects = objects_of(layers, grid, notes)
    for number, layer in enumerate(layers):
        made = TiledLayer(name=layer.name, offsetx=layer.left, offsety=layer.top)
        tiled.layers.append(made)
        if layer.type == "Entities":
            made.type, made.objects = "objectgroup", objects[number]
        elif layer.type != "IntGrid" and _is_art(layer, project.defs, over_a_grid=bool(grids)):
            if layer.grid_tiles or layer.auto_layer_tiles:
                notes.append(f"the layer {quoted(layer.name)} is only art, and was dropped")
        else:
            first = 1 + number * GIDS_APART
            cells = _cells(layer, grid, width, height)
            made.data = np.where(cells, cells % GIDS_APART + first, 0).ravel().tolist()
            tiled.tilesets.append(Tileset(firstgid=first, tiles=_named(layer, project.defs)))
    return tiled, notes


def _has_values(layer: Layer) -> bool:
    name = f"the layer {quoted(layer.name)}"
    if layer.int_grid_csv is None:
        raise StageError(f"{name} is from before LDtk 0.8; save the project in a later version")
    if len(layer.int_grid_csv) != layer.columns * layer.rows:
        raise StageError(f"{name} does not have its {layer.columns}x{layer.rows} cells")
    return any(layer.int_grid_csv)


def _is_art(layer: Layer, defs: Definitions, *, over_a_grid: bool) -> bool:
    """Where an IntGrid says what is solid, a layer such as "Wall_shadows" only dresses it."""
    if layer.type == "AutoLayer":
        return words.guessed(layer.name) != "backdrop"
    is_plain = words.guessed(layer.name) in (None, "ground")
    return over_a_grid and is_plain and not _named(layer, defs)


def _cells(layer: Layer, grid: int, width: int, height: int) -> NDArray[np.int64]:
    """On the level's grid: an IntGrid's values, or tiles' numbers plus one. 0 is nothing."""
    xs, ys = ((np.arange(count) * grid + grid // 2) // layer.grid for count in (width, height))
    cells = np.zeros((height, width), np.int64)
    if layer.type == "IntGrid":
        values = np.array(layer.int_grid_csv, np.int64).reshape(layer.rows, layer.columns)
        part = values[ys[ys < layer.rows]][:, xs[xs < layer.columns]]
        cells[: part.shape[0], : part.shape[1]] = part
        return cells
    span = max(1, layer.grid // grid)
    for tile in layer.grid_tiles + layer.auto_layer_tiles:
        x, y = (pixels // grid for pixels in tile.px)
        if x >= 0 and y >= 0:
            cells[y : y + span, x : x + span] = tile.t + 1
    return cells


def _named(layer: Layer, defs: Definitions) -> list[TiledTile]:
    """The values and tiles whose name, group or tag means something here."""
    names: list[tuple[int, str | None]] = []
    if layer.type == "IntGrid":
        for kind in (each for each in defs.layers if each.uid == layer.layer_def_uid):
            groups = {group.uid: group.identifier for group in kind.int_grid_values_groups}
            for value in kind.int_grid_values:
                names += (value.value, groups.get(value.group_uid)), (value.value, value.identifier)
    else:
        tags = (tag for one in defs.tilesets if one.uid == layer.tileset for tag in one.enum_tags)
        names += ((tile + 1, tag.enum_value_id) for tag in tags for tile in tag.tile_ids)
    known = {number: name for number, name in names if name and words.tagged(name)}
    return [TiledTile(id=number, type=name) for number, name in known.items()]
