"""The parts of LDtk's format that bear on play. What a file may leave out has a default."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from game.formats.importers.tiled.model import Count, Number, Whole

GridSize = Annotated[int, Meta(ge=1, le=2**12)]  # pixels


class Part(Struct, rename="camel", kw_only=True):
    pass


class Field(Part):
    name: str = field(name="__identifier")
    type: str = field(name="__type", default="")
    value: Any = field(name="__value", default=None)


class Cell(Part):
    cx: Whole
    cy: Whole


class Reference(Part):
    entity_iid: str


class Entity(Part):
    name: str = field(name="__identifier")
    px: tuple[Number, Number]  # of its pivot
    pivot: tuple[Number, Number] = field(name="__pivot", default=(0, 0))
    tags: list[str] = field(name="__tags", default=[])
    iid: str = ""
    width: Number = 0
    height: Number = 0
    field_instances: list[Field] = []


class PlacedTile(Part):
    px: tuple[Whole, Whole]
    t: Count = 0  # its number in the tileset


class Layer(Part):
    name: str = field(name="__identifier")
    type: str = field(name="__type")
    grid: GridSize = field(name="__gridSize")
    columns: Count = field(name="__cWid", default=0)
    rows: Count = field(name="__cHei", default=0)
    left: Whole = field(name="__pxTotalOffsetX", default=0)
    top: Whole = field(name="__pxTotalOffsetY", default=0)
    tileset: int | None = field(name="__tilesetDefUid", default=None)
    layer_def_uid: int = 0
    int_grid_csv: list[Count] | None = None
    grid_tiles: list[PlacedTile] = []
    auto_layer_tiles: list[PlacedTile] = []
    entity_instances: list[Entity] = []


class Level(Part):
    identifier: str = ""
    px_wid: Count = 0
    px_hei: Count = 0
    field_instances: list[Field] = []
    layer_instances: list[Layer] | None = None  # None if it has a file of its own
    external_rel_path: str | None = None


class Value(Part):
    value: Count
    identifier: str | None = None
    group_uid: int = 0


class Group(Part):
    uid: int
    identifier: str | None = None


class LayerDefinition(Part):
    uid: int
    int_grid_values: list[Value] = []
    int_grid_values_groups: list[Group] = []


class Tag(Part):
    enum_value_id: str
    tile_ids: list[Count] = []


class TilesetDefinition(Part):
    uid: int
    enum_tags: list[Tag] = []


class Definitions(Part):
    layers: list[LayerDefinition] = []
    tilesets: list[TilesetDefinition] = []


class World(Part):
    levels: list[Level] = []


class Project(World):
    defs: Definitions = field(default_factory=Definitions)
    default_grid_size: GridSize = 16
    worlds: list[World] = []
