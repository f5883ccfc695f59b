import base64
import json
import struct
import zlib

import pytest
from PIL import Image

from game.cli.levels import open_level
from game.formats.errors import StageError
from game.formats.fields import Offset, Point, Region
from game.formats.kinds import KIND_NAMED
from game.formats.tilemap import BACKDROP, Tile, tile_map
from game.things.carriers.spec import Elevator, Motion
from game.things.doors.spec import Door
from game.things.enemies.spec import Guard
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Intel, Key, Trinket
from game.things.scenery.spec import Decal
from tests.support.opening import open_data
from tests.support.stages import NULLAWESOME, TMX

FLIPPED = 0x80000000
FLOOR = [0] * 24 + [1] * 7 + [1 | FLIPPED]


def nullawesome(**changes):
    return open_data(json.dumps(NULLAWESOME | changes))


def opened(tmp_path, content, name="map.tmx"):
    (tmp_path / name).write_bytes(content.encode())
    return open_level(str(tmp_path / name))


def tiled_json(*layers, **more):
    header = {"width": 8, "height": 4, "tilewidth": 16, "tileheight": 16, "tilesets": []}
    return json.dumps(header | {"layers": layers} | more)


def layer(name, data, **more):
    header = {"type": "tilelayer", "opacity": 1, "visible": True, "x": 0, "y": 0}
    return header | {"name": name, "width": 8, "height": 4, "data": data} | more


def packed(data):
    return {"data": base64.b64encode(zlib.compress(data)).decode()} | {
        "encoding": "base64",
        "compression": "zlib",
    }


def test_a_nullawesome_stage_keeps_its_terrain_things_and_wires():
    stage, _, notes = nullawesome()
    assert stage.regions == (Region("ground", 0, 6, 20, 8), Region("lava", 9, 6, 11, 7))
    assert (stage.start, stage.exit) == (Point(1, 2), Point(18, 5))
    swing = Motion("oscillate", (Offset(), Offset(dx=4)), speed=39)
    assert stage.things == (
        Terminal(3, 5, links=("door1",), reset=90),
        Door(14, 5, id="door1"),
        Elevator(7, 4, width=2, normal=swing, hacked=Motion(stops=(Offset(dy=-2),), speed=90)),
        Guard(16, 5),
        Intel(5, 3, text="Lunch\nSomeone took it."),
        Key(6, 3, colour="cyan"),
        Decal(2, 5, art="receptionist"),
    )
    assert "bluekey became the cyan key" in notes


def test_an_old_nullawesome_stage_is_given_a_start_and_an_exit():
    old = {key: NULLAWESOME[key] for key in ("width", "height", "regions")}
    stage, _, notes = open_data(json.dumps(old | {"things": [{"x": 70, "y": 9, "type": 0}]}))
    assert (stage.start, stage.exit, stage.things) == (Point(0, 5), Point(19, 5), (Terminal(2, 5),))
    assert "the map has no exit, so one was put at 19, 5" in notes


def test_a_goal_at_floor_level_is_lifted_out_of_the_floor():
    assert nullawesome(goal={"x": 576, "y": 192}).stage.exit == Point(18, 5)


def test_what_nullawesome_has_and_we_do_not_is_reported():
    things = [{"x": 1, "y": 1, "type": "jukebox"}, {"x": 1, "y": 1, "type": 0, "link": 0, "lnk": 1}]
    notes = "\n".join(nullawesome(things=things).notes)
    assert '"jukebox" was dropped' in notes
    assert "things[1].link: there is no thing 0" in notes
    assert '"lnk" was dropped; did you mean "link"?' in notes


def test_a_tagged_tiled_map_gives_things_with_their_settings_and_wires(tmp_path):
    stage, _, notes = opened(tmp_path, "\ufeff" + TMX.replace("\n", "\r\n"))
    assert (stage.title, stage.theme, stage.start) == ("map", "mine", Point(1, 2))
    assert stage.regions == (Region("ground", 0, 3, 8, 4), Region("lava", 3, 3, 4, 4))
    assert stage.things == (Terminal(2, 2, links=("gate",), reset=90), Door(5, 2, "gate", height=3))
    assert 'terminal: the property "mood" was dropped' in notes


def test_an_untagged_tiled_map_is_read_by_the_names_of_its_layers(tmp_path):
    layers = (
        layer("Layer 1", [3] * 32),
        layer("Platforms", None) | packed(struct.pack("<32I", *FLOOR)),
        layer("Coins", [0] * 10 + [2] + [0] * 21),
        layer("Sketch", [1] * 32, visible=False),
    )
    stage, _, notes = opened(tmp_path, tiled_json(*layers), "map.json")
    assert tile_map(stage).tolist() == [[BACKDROP] * 8] * 3 + [[BACKDROP | Tile.GROUND] * 8]
    assert (stage.start, stage.exit, stage.things) == (Point(0, 2), Point(7, 2), (Trinket(2, 1),))
    assert 'the layer "Sketch" is hidden, and was dropped' in notes


def test_an_infinite_map_starts_at_its_first_chunk(tmp_path):
    endless = layer("a", None, chunks=[{"x": -8, "y": -4, "width": 8, "height": 4, "data": FLOOR}])
    stage = opened(tmp_path, tiled_json(endless, infinite=True), "map.json").stage
    assert stage.regions == (Region("ground", 0, 3, 8, 4),)


def test_an_external_tileset_is_read_and_a_missing_one_is_reported(tmp_path):
    start, end = TMX.index("<tileset"), TMX.index("</tileset>") + len("</tileset>")
    external = TMX[:start] + '<tileset firstgid="1" source="set.tsx"/>' + TMX[end:]
    assert any('"set.tsx" was not found' in note for note in opened(tmp_path, external).notes)
    (tmp_path / "set.tsx").write_text(TMX[start:end])
    assert opened(tmp_path, external) == opened(tmp_path, TMX)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: tiled_json(layer("a", None) | packed(bytes(20_000_000))), "inflate past"),
        (lambda: tiled_json(width=5000), "5,000x4 tiles"),
        (lambda: tiled_json(orientation="isometric"), "must be orthogonal"),
        (lambda: tiled_json(tilesets=[{"firstgid": 1, "source": "map.tmx"}]), "not a tileset"),
        (lambda: tiled_json(layer("a", FLOOR[:-1])), "middle of a row"),
        (lambda: TMX.replace("<map", '<!DOCTYPE map [<!ENTITY a "b">]><map'), "entities"),
        (lambda: TMX[:300], "cannot be read"),
    ],
)
def test_a_hostile_or_broken_tiled_map_is_refused(tmp_path, content, cause):
    with pytest.raises(StageError, match=cause):
        opened(tmp_path, content())


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_png_is_read_a_pixel_to_a_tile(tmp_path, mode):
    image = Image.new("RGBA", (8, 4), (0, 0, 0, 0) if mode == "RGBA" else "white")
    image.paste("black", (0, 3, 8, 4))
    pixels = {
        (1, 2): "#00ff00",
        (6, 2): "blue",
        (3, 1): "yellow",
        (4, 3): "#ed1c24",
        (0, 3): "gray",
    }
    for (x, y), colour in pixels.items():
        image.paste(colour, (x, y, x + 1, y + 1))
    (image.quantize() if mode == "P" else image.convert(mode)).save(tmp_path / "map.png")
    stage, _, notes = open_level(str(tmp_path / "map.png"))
    assert (stage.start, stage.exit, stage.things) == (Point(1, 2), Point(6, 2), (Trinket(3, 1),))
    assert stage.regions == (Region("ground", 0, 3, 8, 4), Region("lava", 4, 3, 5, 4))
    assert notes == (
        "a colour close to #ff0000 was read as lava",
        "a colour with no meaning, like #808080 at 0, 3, became ground",
    )


def test_a_huge_or_cut_off_png_is_refused(tmp_path):
    path = tmp_path / "map.png"
    Image.new("1", (4000, 4000)).save(path)
    with pytest.raises(StageError, match="4,000x4,000 tiles"):
        open_level(str(path))
    Image.effect_mandelbrot((64, 64), (-2, -2, 2, 2), 50).save(path)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(StageError, match="cannot be read"):
        open_level(str(path))


@pytest.mark.parametrize("dropped", [TMX.encode(), b"\x89PNG\r\n"], ids=["Tiled", "PNG"])
def test_where_only_a_level_will_do_a_map_is_told_where_to_go(dropped):
    with pytest.raises(StageError, match="drop it on the title screen"):
        open_data(dropped)


def test_a_kind_that_the_game_lacks_is_dropped_with_a_note(monkeypatch):
    whole = nullawesome().stage.things
    monkeypatch.delitem(KIND_NAMED, "elevator")
    stage, _, notes = nullawesome()
    assert stage.things == tuple(thing for thing in whole if not isinstance(thing, Elevator))
    assert "elevator: this game has no such thing, so it was dropped" in notes
