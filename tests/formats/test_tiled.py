"""Maps as Tiled writes them, for other games as well as ours."""

import json

import pytest

from game.cli.levels import open_level
from game.formats.errors import StageError
from game.formats.fields import Point
from game.formats.tilemap import BACKDROP, TILE_MASK, Tile, painted
from game.things.carriers.spec import Crate, Elevator
from game.things.doors.spec import Door
from game.things.enemies.spec import Guard
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Trinket

SIZE = 'width="8" height="6"'
FLOOR = {(x, 5) for x in range(8)}


def gids(placed):
    return [placed.get((x, y), 0) for y in range(6) for x in range(8)]


def tiles(name, placed, more="", inside=""):
    placed = placed if isinstance(placed, dict) else dict.fromkeys(placed, 1)
    data = f'<data encoding="csv">{",".join(map(str, gids(placed)))}</data>'
    return f'<layer name="{name}" {SIZE} {more}>{inside}{data}</layer>'


def objects(name, *items):
    return f'<objectgroup name="{name}">{"".join(items)}</objectgroup>'


def item(x, y, more="", inside="", width=16, height=16):
    return f'<object x="{x}" y="{y}" width="{width}" height="{height}" {more}>{inside}</object>'


def properties(**values):
    entries = (f'<property name="{key}" value="{value}"/>' for key, value in values.items())
    return f"<properties>{''.join(entries)}</properties>"


def tileset(*insides, more='tilewidth="16" tileheight="16"'):
    entries = (f'<tile id="{number}">{inside}</tile>' for number, inside in enumerate(insides))
    return f'<tileset firstgid="1" {more}>{"".join(entries)}</tileset>'


GROUND = tiles("Ground", FLOOR)


@pytest.fixture
def read(tmp_path):
    def read(*parts, text=None):
        whole = f'<map {SIZE} tilewidth="16" tileheight="16">{"".join(parts)}</map>'
        (tmp_path / "map").write_text(text or whole)
        return open_level(str(tmp_path / "map"))

    return read


def spots(opened, tile):
    stage = opened.stage
    cells = painted(stage.width, stage.height, stage.regions)
    ys, xs = (cells == BACKDROP if tile == BACKDROP else cells & TILE_MASK == tile).nonzero()
    return set(zip(xs.tolist(), ys.tolist(), strict=True))


def noted(opened, words):
    return any(words in note for note in opened.notes)


@pytest.mark.parametrize(
    ("marked", "tile"),
    [
        ({"isSpike": "true"}, Tile.SPIKES),
        ({"collides": "true", "deadly": "true"}, Tile.SPIKES),
        ({"solid": "false", "damage": "2"}, Tile.SPIKES),
        ({"deadly": "false"}, Tile.GROUND),
        ({"collides": "false"}, BACKDROP),
        ({"collision": "one-way"}, Tile.PLATFORM),
        ({"climbable": ""}, Tile.LADDER),
        ({"kind": "Acid"}, Tile.LAVA),
    ],
)
def test_a_tile_is_what_its_properties_say(read, marked, tile):
    art = tileset(
        properties(collides="true" if "collides" in marked else "maybe"), properties(**marked)
    )
    assert (3, 4) in spots(read(art, tiles("Ground", dict.fromkeys(FLOOR, 1) | {(3, 4): 2})), tile)


def test_where_solid_tiles_are_marked_the_others_are_scenery(read):
    art = tileset(properties(blocked="", shiny="very"))
    opened = read(art, tiles("World", dict.fromkeys(FLOOR, 1) | {(3, 4): 2}), tiles("BG", {(1, 1)}))
    assert (spots(opened, Tile.GROUND), spots(opened, BACKDROP)) == (FLOOR, {(3, 4), (1, 1)})
    assert noted(opened, '"shiny" of some tiles was dropped')


@pytest.mark.parametrize(
    ("layer", "tile"),
    [
        (tiles("Don't Touch", {(3, 4)}), Tile.SPIKES),
        (tiles("No collision", {(3, 4)}), BACKDROP),
        (tiles("Hills", {(3, 4)}), BACKDROP),
        (tiles("Walls", {(3, 4)}, inside=properties(solid="false")), BACKDROP),
        (f'<group name="Background">{tiles("Walls", {(3, 4)})}</group>', BACKDROP),
        (f'<group name="a">{properties(deadly="true")}{tiles("b", {(3, 4)})}</group>', Tile.SPIKES),
        (f'<group visible="0" offsetx="16">{tiles("Collision", {(2, 4)})}</group>', Tile.GROUND),
        (f'<group parallaxx="0.5">{tiles("Sky", {(3, 4)})}</group>', Tile.EMPTY),
    ],
    ids=range(8),
)
def test_a_layer_is_what_it_and_its_groups_say(read, layer, tile):
    opened = read(GROUND, layer)
    assert (3, 4) in spots(opened, tile)
    assert ((3, 4) in spots(opened, BACKDROP)) == (tile == BACKDROP)


@pytest.mark.parametrize(
    "layers",
    [
        [tiles("background", FLOOR)],
        [tiles("Ground", {}), tiles("Tile Layer 1", FLOOR)],
        [tiles("main", FLOOR), tiles("platform", {(2, 5)})],
        [tiles("Ground", {(x, y): 1 + (y == 5) for x in range(8) for y in range(6)})],
        [tiles("Art", FLOOR, 'parallaxx="0.9"')],
        [GROUND, objects("Bounds", item(0, 0, width=128, height=96))],
    ],
    ids=["scenery", "empty ground", "few platforms", "painted sky", "parallax", "frame"],
)
def test_the_ground_is_found_whatever_it_is_called(read, layers):
    assert spots(read(*layers), Tile.GROUND) == FLOOR


@pytest.mark.parametrize(
    ("shape", "covered"),
    [
        (item(32, 32, inside='<polyline points="0,0 48,0"/>'), {(2, 2), (3, 2), (4, 2)}),
        (
            item(32, 0, inside='<polyline points="0,0 0,32 32,32"/>'),
            {(2, 0), (2, 1), (2, 2), (3, 2)},
        ),
        ('<object x="32" y="32" width="32"/>', {(2, 2), (3, 2)}),
        (item(48, 16, 'rotation="90"', width=32), {(2, 1), (2, 2)}),
        (item(0, 0, inside='<polygon points="0,0 0,32 64,32"/>'), {(0, 0), (0, 1), (1, 1), (2, 1)}),
        (item(32, 16, inside="<ellipse/>", width=32), {(2, 1), (3, 1)}),
        (item(32, 42, height=6), {(2, 2)}),
        ('<object gid="1" x="32" y="48"/>', {(2, 2)}),
    ],
    ids=["line", "corner", "flat", "turned", "polygon", "ellipse", "sliver", "unsized tile"],
)
def test_a_shape_covers_its_tiles(read, shape, covered):
    assert spots(read(tileset(), GROUND, objects("One way", shape)), Tile.PLATFORM) == covered


@pytest.mark.parametrize(
    ("alignment", "x", "y"), [("topleft", 32, 32), ("center", 40, 40), ("bottomright", 48, 48)]
)
def test_a_tile_object_hangs_from_its_tilesets_alignment(read, alignment, x, y):
    art = tileset(more=f'objectalignment="{alignment}"')
    assert read(art, GROUND, objects("Coins", item(x, y, 'gid="1"'))).stage.things == (
        Trinket(2, 2),
    )


def test_a_tile_larger_than_the_grid_extends_right_and_up(read):
    opened = read(tileset(more='tilewidth="32" tileheight="32"'), tiles("Ground", {(2, 5)}))
    assert spots(opened, Tile.GROUND) == {(2, 4), (3, 4), (2, 5), (3, 5)}


def test_the_player_outranks_a_spawn_point_and_a_flag_is_the_exit(read):
    spawns = objects("SpawnPoints", '<object x="8" y="8"><point/></object>')
    ends = objects("Objects", item(48, 64, 'type="Player"'), item(80, 64, 'name="flag"'))
    stage = read(GROUND, spawns, ends).stage
    assert (stage.start, stage.exit) == (Point(3, 4), Point(5, 4))


def test_a_start_inside_the_floor_is_lifted_out(read):
    assert read(GROUND, objects("a", item(48, 80, 'type="start"'))).stage.start == Point(3, 4)


def test_hidden_objects_paths_and_what_lies_outside_are_reported(read):
    path = item(0, 0, inside='<polyline points="0,0 48,0"/>')
    enemies = objects("Enemies", item(32, 64, 'visible="0"'), path)
    opened = read(GROUND, enemies, objects("Walls", item(400, 0)))
    assert not opened.stage.things
    assert all(noted(opened, words) for words in ("is hidden", "is a path", "lay outside"))


def test_things_take_what_fits_of_their_layers_and_their_own_properties(read):
    guard = item(32, 64, inside=properties(sight="far", variant="bat"))
    lift = objects("Moving Platforms", item(64, 32, width=32))
    enemies = objects("Enemies", properties(facing="right"), guard)
    opened = read(properties(music="cave.ogg"), GROUND, enemies, lift)
    assert opened.stage.things == (Guard(2, 4, facing="right"), Elevator(4, 2, width=2))
    assert all(noted(opened, words) for words in ('"music" was', '"sight" was', '"bat" was'))


def test_a_list_of_links_is_wired_in_both_formats(read):
    links = '<property name="links" type="list"><item type="object" value="2"/></property>'
    terminal = item(16, 64, 'type="terminal"', f"<properties>{links}</properties>")
    xml = read(GROUND, objects("a", terminal, item(64, 48, 'id="2" type="door"', height=32)))
    listed = [{"name": "links", "type": "list", "value": [{"type": "object", "value": 2}]}]
    items = [
        {"type": "terminal", "x": 16, "y": 64, "width": 16, "height": 16, "properties": listed},
        {"id": 2, "type": "door", "x": 64, "y": 48, "width": 16, "height": 32},
    ]
    as_json = read(text=json_map({"type": "objectgroup", "objects": items}))
    wired = (Terminal(1, 4, links=("door1",)), Door(4, 4, "door1"))
    assert xml.stage.things == as_json.stage.things == wired


def json_map(*layers, **more):
    floor = {"name": "Ground", "data": gids(dict.fromkeys(FLOOR, 1) | {(3, 4): 2})}
    size = {"width": 8, "height": 6, "tilewidth": 16, "tileheight": 16}
    return json.dumps(size | {"layers": [floor, *layers]} | more)


def test_json_from_before_tiled_1_2_is_read(read):
    old = {"firstgid": 1, "properties": {}, "tileproperties": {"1": {"deadly": "true"}}}
    opened = read(text=json_map(tilesets=[old], properties={"theme": "mine"}, version=1))
    assert (spots(opened, Tile.SPIKES), opened.stage.theme) == ({(3, 4)}, "mine")


@pytest.mark.parametrize(
    "parts",
    [
        ['<tileset firstgid="1"><image source="a.png"/></tileset>', GROUND],
        ['<imagelayer name="Empty"/>', "<group/>", "<objectgroup/>", "<layer/>", GROUND],
        [GROUND, objects("a", '<object x="" gid="" type=""><properties/></object>')],
        [GROUND, objects("a", '<object template="gone.tx" x="0" y="0"/>')],
        [f"""<layer><data>{"<tile/>" * 40}{'<tile gid="1"/>' * 8}</data></layer>"""],
    ],
    ids=["old tileset", "empty layers", "empty values", "lost template", "XML tiles"],
)
def test_nothing_is_refused_for_what_it_may_leave_out(read, parts):
    assert spots(read(*parts), Tile.GROUND) == FLOOR


def test_a_template_brings_its_own_tileset_and_yields_to_the_object(read, tmp_path):
    (tmp_path / "art.tsx").write_text(tileset('<image source="art/pushBlock.png"/>'))
    block = item(0, 0, 'name="block" gid="1"', properties(id="a", reset=5))
    template = f'<template><tileset firstgid="1" source="art.tsx"/>{block}</template>'
    (tmp_path / "block.tx").write_text(template)
    placed = f'<object template="block.tx" x="32" y="80">{properties(id="b")}</object>'
    assert read(GROUND, objects("a", placed)).stage.things == (Crate(2, 4, "b", reset=5),)


@pytest.mark.parametrize(
    ("layer", "cause"),
    [
        (GROUND.replace("1,1<", "1,x<"), '"Ground" cannot be read'),
        (GROUND.replace(",1,1,1,1,1,1,1,1<", "<"), "fewer than its 6 rows"),
        (GROUND.replace('"csv"', '"base64" compression="zstd"'), "save them as CSV"),
        (objects("a", item("left", 0)), r"objects\[0\].x"),
    ],
    ids=range(4),
)
def test_a_damaged_layer_is_named(read, layer, cause):
    with pytest.raises(StageError, match=cause):
        read(layer)
