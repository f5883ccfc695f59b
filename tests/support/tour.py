"""Takes every kind of thing through the game, the editor, a link and the autopilot, and reports.

It is run as a script, in a copy of the game that a test has changed.
"""

import json

from game import paths
from game.autopilot.explore import explore
from game.editor.model.parts import shelves
from game.engine.replay import replayed
from game.engine.rules import RULES
from game.formats.fields import Point, Region
from game.formats.kinds import KIND_NAMED
from game.formats.link import encode
from game.formats.model import Stage
from game.formats.schema import stage_schema
from tests.support.scripted_host import ScriptedHost


def tour(main):
    things = [
        kind(*((5, 9) if RULES[kind].loot else (12 + n, 3)), hackable=True)  # loot is on his way
        for n, kind in enumerate(KIND_NAMED.values())
    ]
    floors = Region("ground", 0, 4, 64, 5), Region("ground", 0, 10, 64, 11)
    ends = {"start": Point(2, 9), "exit": Point(9, 9)}
    stage = Stage(version=2, width=64, height=11, **ends, regions=floors, things=(*things,))
    host = ScriptedHost(f"level={encode(stage)}")
    host.start(main(host))
    for key in "ArrowRight", "KeyX", "F3", "KeyR", "Escape":
        host.press(key)
        host.step(10)
        host.release(key)
    host.step(40)
    host.click(*host.state()["menu"]["Remix"])
    host.step(3)
    schema = json.loads(stage_schema())["$defs"].values()
    parts = [part for shelf in shelves(2).values() for part in shelf if not isinstance(part, str)]
    return {
        "package": paths.PACKAGE,
        "screen": host.state()["screen"],
        "stage": sorted(KIND_NAMED),
        "editor": sorted({part.tag for part in parts} - {"hero", "exit"}),
        "schema": sorted(one["title"].lower() for one in schema if "links" in one["properties"]),
        "solved": replayed(stage, explore(stage)).cleared,
    }


if __name__ == "__main__":
    import main

    print(json.dumps(tour(main.main)))
