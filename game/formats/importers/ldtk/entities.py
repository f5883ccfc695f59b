"""Entities as Tiled's objects, and their fields as properties."""

from typing import Any

from game.formats.documents import convert
from game.formats.errors import StageError
from game.formats.fields import MAX_THINGS
from game.formats.importers.ldtk.model import Cell, Entity, Field, Layer, Reference
from game.formats.importers.tiled import words
from game.formats.importers.tiled.model import Object, Properties


def objects_of(layers: list[Layer], grid: int, notes: list[str]) -> list[list[Object]]:
    """For each layer."""
    entities = [entity for layer in layers for entity in layer.entity_instances]
    if len(entities) > MAX_THINGS:
        raise StageError(f"it has more than {MAX_THINGS:,} entities, which is the limit")
    numbers = {entity.iid or id(entity): number for number, entity in enumerate(entities, 1)}
    objects = [
        [_object(one, layer, grid, numbers) for one in layer.entity_instances] for layer in layers
    ]
    items = [item for some in objects for item in some]
    wired = {link for item in items for link in item.properties.get("links", ())}
    for item in items:
        is_shut = item.id not in wired and item.properties.keys().isdisjoint(("open", "hackable"))
        if is_shut and words.tagged(item.type) == "door":
            item.properties["hackable"] = True
            notes.append("a door that nothing opens was made hackable")
    return objects


def properties_of(fields: list[Field]) -> Properties:
    """LDtk capitalises names and choices, and lists even the fields that are not set."""
    return {
        field.name.lower(): _lowered(field.value) if "Enum" in field.type else field.value
        for field in fields
        if field.value not in (None, [], "") and "Point" not in field.type
        if "EntityRef" not in field.type
    }


def _object(entity: Entity, layer: Layer, grid: int, numbers: dict[str | int, int]) -> Object:
    names = (name for name in (entity.name, *entity.tags) if words.tagged(name))
    item = Object(id=numbers[entity.iid or id(entity)], type=next(names, entity.name))
    item.width, item.height = entity.width, entity.height
    item.x = entity.px[0] - entity.pivot[0] * entity.width
    item.y = entity.px[1] - entity.pivot[1] * entity.height
    item.properties = properties_of(entity.field_instances)
    item.properties.pop("links", None)
    if references := _values(entity, "EntityRef", Reference):
        targets = (numbers.get(one.entity_iid, "another level") for one in references)
        item.properties["links"] = [*targets]
    if cells := _values(entity, "Point", Cell):
        item.properties |= _path(item, cells, layer.grid, grid)
    return item


def _path(item: Object, cells: list[Cell], size: int, grid: int) -> Properties:
    """Points are an elevator's stops, or a patrol. Both begin where the entity is."""
    x, y = item.x + item.width / 2, item.y + item.height - 1
    stops = [{"dx": 0, "dy": 0}]
    for cell in cells:
        across, down = (cell.cx + 0.5) * size, (cell.cy + 1) * size - 1
        stops.append({"dx": int(across // grid - x // grid), "dy": int(down // grid - y // grid)})
    if words.tagged(item.type) == "elevator":
        return {"normal": {"mode": "oscillate", "stops": stops}}
    return {"patrol": stops}


def _values(entity: Entity, type_: str, kind: type) -> list[Any]:
    """Of all its fields of one type, be they single or arrays."""
    held = (field.value for field in entity.field_instances if type_ in field.type)
    values = (one for value in held for one in (value if isinstance(value, list) else [value]))
    return [convert(one, kind) for one in values if one is not None]


def _lowered(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value
