"""Small files from other editors."""

import io
import json

from PIL import Image

TSX = '<tileset name="cave" tilewidth="16" tileheight="16"><tile id="1" type="lava"/></tileset>'
TMX_WITH_TILESET = """<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../art/Cave.tsx"/>
 <layer name="Ground" width="8" height="4"><data encoding="csv">
0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 1,1,1,2,1,1,1,1
</data></layer>
</map>
"""
HALL = """
    ............
    ............
    .......H....
    .......H....
    ####^#######
"""
VALUES = {".": 0, "#": 1, "H": 2, "^": 3}


def png_map():
    image = Image.new("RGB", (9, 5), "white")
    image.paste("black", (0, 4, 9, 5))
    image.putpixel((4, 3), (255, 255, 0))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def entity(name, x, y, size=(16, 16), tags=(), **fields):
    """Standing in a tile. Each field is a type and a value. Its iid is its name."""
    return {
        "__identifier": name,
        "__pivot": [0.5, 1],
        "__tags": tags,
        "iid": name,
        "px": [16 * x + 8, 16 * y + 16],
        "width": size[0],
        "height": size[1],
        "fieldInstances": [
            {"__identifier": key, "__type": kind, "__value": value}
            for key, (kind, value) in fields.items()
        ],
    }


def layer(name, kind, grid=16, **more):
    return {"__identifier": name, "__type": kind, "__gridSize": grid, "intGridCsv": [], **more}


def ldtk_level(name, *entities, rows=HALL, layers=()):
    rows = rows.split()
    size = {"__cWid": len(rows[0]), "__cHei": len(rows)}
    values = [VALUES[letter] for letter in "".join(rows)]
    return {
        "identifier": name,
        "pxWid": 16 * len(rows[0]),
        "pxHei": 16 * len(rows),
        "externalRelPath": None,
        "layerInstances": [
            layer("Entities", "Entities", entityInstances=entities),
            layer("IntGrid", "IntGrid", layerDefUid=1, intGridCsv=values, **size),
            *layers,
        ],
    }


def ldtk(*levels, **more):
    values = [
        {"value": 1, "identifier": "granite", "groupUid": 1},
        {"value": 2, "identifier": "Ladder", "groupUid": 0},
        {"value": 3, "identifier": "hazard", "groupUid": 1},
    ]
    grid = {"uid": 1, "intGridValues": values}
    grid["intGridValuesGroups"] = [{"uid": 1, "identifier": "walls"}]
    project = {"jsonVersion": "1.5.3", "defs": {"layers": [grid]}, "levels": levels}
    return json.dumps(project | more, indent=1).encode()


TWO_HALLS = ldtk(ldtk_level("East_hall", entity("Player", 1, 3)), ldtk_level("West_hall"))
