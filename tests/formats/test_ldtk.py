import json

import pytest

from game.cli.levels import open_level, open_level_or_pack
from game.formats.errors import StageError
from game.formats.fields import Offset, Point
from game.formats.tilemap import BACKDROP, Tile, tile_map
from game.things.doors.spec import Door
from game.things.enemies.spec import Guard
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Key, Trinket
from tests.support.maps import TWO_HALLS, entity, layer, ldtk, ldtk_level


@pytest.fixture
def saved(tmp_path):
    def save(data, name="my_tower.ldtk"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
        return str(tmp_path / name)

    return save


def test_values_mean_what_their_names_say_and_otherwise_what_their_groups_do(saved):
    level = ldtk_level("Front_hall", entity("Player", 1, 3), entity("Exit", 10, 3))
    stage = open_level(saved(ldtk(level))).stage
    tiles = tile_map(stage)
    assert (stage.title, stage.start, stage.exit) == ("Front hall", Point(1, 3), Point(10, 3))
    assert tiles[4].tolist() == [Tile.GROUND] * 4 + [Tile.SPIKES] + [Tile.GROUND] * 7
    assert tiles[:, 7].tolist() == [0, 0, Tile.LADDER, Tile.LADDER, Tile.GROUND]


def test_entities_become_things_with_their_fields_wires_and_patrols(saved):
    level = ldtk_level(
        "Hall",
        entity("Terminal", 2, 3, opens=("EntityRef", {"entityIid": "Door"}), Reset=("Int", 90)),
        entity("Door", 5, 3, (12, 48), open=("Bool", None)),
        entity("SideDoor", 6, 3, (16, 32)),
        entity("Ogre", 9, 3, (20, 20), ["enemy"], way=("Array<Point>", [{"cx": 11, "cy": 3}])),
        entity("Key", 3, 3, colour=("LocalEnum.Colour", "Pink"), worth=("Int", 5)),
        entity("Chest", 8, 3),
        entity("Signpost", 0, 3),
    )
    level["fieldInstances"] = [{"__identifier": "Theme", "__type": "Enum", "__value": "Mine"}]
    stage, _, notes = open_level(saved(ldtk(level)))
    assert stage.theme == "mine"
    assert stage.things == (
        Terminal(2, 3, links=("door1",), reset=90),
        Door(5, 3, "door1", height=3),
        Door(6, 3, hackable=True),
        Guard(9, 3, patrol=(Offset(), Offset(2))),
        Key(3, 3, colour="pink"),
        Trinket(8, 3),
    )
    for words in "nothing opens was made hackable", '"worth" was dropped', "no class that we know":
        assert words in " ".join(notes)


def test_art_over_an_int_grid_is_not_taken_for_walls(saved):
    def tiles(name, kind, x, grid=16):
        key = "gridTiles" if kind == "Tiles" else "autoLayerTiles"
        return layer(name, kind, grid, **{key: [{"px": [16 * x, 0], "t": 7}]})

    art = tiles("Wall_shadows", "AutoLayer", 0), tiles("Walls", "Tiles", 1)
    meant = tiles("Bg", "AutoLayer", 2, grid=32), tiles("Lava", "Tiles", 4)
    stage, _, notes = open_level(saved(ldtk(ldtk_level("Hall", layers=art + meant))))
    assert tile_map(stage)[0, :5].tolist() == [0, 0, BACKDROP, BACKDROP, Tile.LAVA]
    assert 'the layer "Wall_shadows" is only art, and was dropped' in notes


def test_without_an_int_grid_tiles_are_the_ground_and_their_tags_count(saved):
    floor = [{"px": [8 * x, 32], "t": int(x == 2)} for x in range(6)]
    tiles = layer("Tiles", "Tiles", 8, gridTiles=floor) | {"__tilesetDefUid": 9}
    level = {"identifier": "A", "pxWid": 48, "pxHei": 40, "layerInstances": [tiles]}
    defs = {"tilesets": [{"uid": 9, "enumTags": [{"enumValueId": "Lava", "tileIds": [1]}]}]}
    stage = open_level(saved(ldtk(level, defs=defs))).stage
    assert tile_map(stage)[4].tolist() == [1, 1, Tile.LAVA, 1, 1, 1]


def test_several_levels_make_a_pack_in_worlds_too(saved):
    pack, notes = open_level_or_pack(saved(TWO_HALLS))
    assert pack.title == "my tower"
    assert [level.stage.title for level in pack.levels] == ["East hall", "West hall"]
    assert "level 2: the map has no start, so one was put at 0, 3" in notes
    assert 'levels 1, 2: tiles of the layer "IntGrid" became ground' in notes
    worlds = [{"levels": [level]} for level in json.loads(TWO_HALLS)["levels"]]
    assert open_level_or_pack(saved(ldtk(worlds=worlds))).pack == pack


def test_a_level_in_a_file_of_its_own_is_read_from_there(saved):
    level = ldtk_level("Hall")
    whole = open_level(saved(ldtk(level)))
    project = saved(ldtk(level | {"layerInstances": None, "externalRelPath": "my/Hall.ldtkl"}))
    with pytest.raises(StageError, match=r'level 1, "Hall": its own file, "my/Hall.ldtkl", must'):
        open_level(project)
    apart = saved(json.dumps(level).encode(), "my/Hall.ldtkl")
    assert open_level(project) == whole
    with pytest.raises(StageError, match="one level of an LDtk project"):
        open_level(apart)


HALL = ldtk_level("Hall")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (TWO_HALLS[:900], "the LDtk project cannot be read"),
        (ldtk(), "has no levels"),
        (ldtk(*[HALL] * 41), "1 to 40 levels, and this has 41"),
        (ldtk(HALL | {"pxWid": 2**24}), "1,048,576x5 tiles"),
        (ldtk(HALL | {"pxWid": "wide"}), "pxWid"),
        (ldtk(HALL).replace(b'"__cWid": 12', b'"__cWid": 13'), "does not have its 13x5 cells"),
        (ldtk(HALL).replace(b"intGridCsv", b"intGrid"), "before LDtk 0.8"),
        (ldtk(ldtk_level("A", entity("Mob", 1, 1, way=("Point", 3)))), 'level 1, "A"'),
        (b'{"ogmoVersion": "3.4.0", "width": 64, "layers": []}', "an Ogmo Editor level"),
        (b'<level width="64" height="64"><Solids/></level>', "an Ogmo Editor level"),
        (b"[gd_scene load_steps=2 format=3]\n", "a Godot scene, not a level. Only maps from"),
        (b'{"resourceType": "GMRoom", "layers": [],}', "a GameMaker resource"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_imported_is_refused_by_name(saved, data, words):
    with pytest.raises(StageError, match=words):
        open_level_or_pack(saved(data))
