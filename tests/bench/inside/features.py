"""One screen for each feature, with so many of it, and a hero who cannot die and uses them."""

from itertools import cycle, islice

import scenes
from editing import running_app, stage_of
from msgspec.structs import replace
from timing import mean_ms

from game.app.play.map import Map
from game.app.play.play import Play
from game.engine.hacking import ranked_targets
from game.formats.fields import Region
from game.formats.importers.maps import import_map
from game.formats.link.packs import decode_pack, encode_pack
from game.formats.model import Room
from game.formats.pack import PackLevel, pack_of
from game.formats.run import UP, Input
from game.formats.story import Speech
from game.things.anchors.spec import Anchor
from game.things.beams.spec import Lamp, Laser
from game.things.bosses.spec import Angler, Auditor, Hound, Root
from game.things.carriers.spec import Canister, Conveyor, Crate, Elevator
from game.things.doors.spec import Door
from game.things.echoes.spec import MOST_DOUBLES, Echo
from game.things.enemies.spec import Guard
from game.things.floods.spec import Flood
from game.things.hiding.spec import Locker
from game.things.jacks.spec import Jack
from game.things.launchers.spec import Launcher
from game.things.logic.spec import Gate
from game.things.noise.spec import Speaker
from game.things.scenery.spec import Sign
from game.things.voices.spec import Radio

HACK_EVERY, TAPE = 20, 120  # ticks
SCRIPTS = "金庫は二階だ 보안 구역 Вход запрещён 🔥 "


def _spots(count):
    """A name and a tile for each, on all four floors, beginning near the hero."""
    return [(f"t{n}", 3 + n // 4 * 7 % 25, 15 - n % 4 * 4) for n in range(count)]


def _hall(count, group, *regions):
    """`group` gives the things that go at each spot."""
    stage = scenes.hall(thing for spot in _spots(count) for thing in group(*spot))
    return replace(stage, regions=stage.regions + regions)


def _blinker(name, x, y):
    """Drives the named thing every other third of a second."""
    return (
        Gate(x, y - 2, f"{name}a", (name, f"{name}b"), logic="not"),
        Gate(x + 1, y - 2, f"{name}b", (f"{name}a",), logic="delay", delay=20),
    )


def rewiring(count):
    def group(name, x, y):
        return Jack(x, y, links=(name,)), Door(x + 1, y - 1, name, height=1, circuit="blue")

    return _hall(count, group)


def noise(count):
    def group(name, x, y):
        return Speaker(x, y, name), Gate(x, y - 2, links=(name,), logic="not"), Guard(x + 2, y)

    return _hall(count, group)


def hiding(count):
    return _hall(count, lambda _, x, y: (Locker(x, y), Guard(x + 2, y, facing="right")))


def anchors(count):
    return _hall(count, lambda _, x, y: [Anchor(x, y - 2)])


def throwing(count):
    def group(_, x, y):
        return Launcher(x, y, aim=90, speed=200, automatic=True), Canister(x, y - 2)

    return _hall(count, group)


def water(count):
    def group(name, x, y):
        pool = Flood(x, y + 1, name, width=3, rise=3, speed=60, liquid="water")
        return pool, Gate(x, y - 2, links=(name,), logic="not"), Crate(x + 1, y)

    return _hall(count, group)


def conveyors(count):
    return _hall(count, lambda _, x, y: (Conveyor(x, y, width=2, speed=16), Crate(x, y - 1)))


def echoes(count):
    return scenes.hall(Echo(1 + n % 28, 15, records=TAPE) for n in range(count))


def mounts(count):
    def group(name, x, y):
        lift = Elevator(x, y - 1, name, width=2, normal=scenes.SHUTTLE)
        return lift, Laser(x, y - 2, length=1, mount=name), Lamp(x + 1, y - 2, mount=name)

    return _hall(count, group)


def gates(count):
    logics = cycle(("xor", "toggle", "counter"))
    return _hall(
        count, lambda name, x, y: (Gate(x, y, name, logic=next(logics)), *_blinker(name, x, y))
    )


def rooms(count):
    """They are narrow, so the hero keeps passing from one to the next."""
    skies = cycle(("dawn", "smog", "neon"))
    listed = (Room(5 * n, 0, 5 * n + 5, 17, f"Room {n}", sky=next(skies)) for n in range(count))
    floor = Region("ground", 0, 16, 5 * count, 17)
    return replace(scenes.hall(()), width=5 * count, regions=(floor,), rooms=tuple(listed))


def _bosses(kind, *regions):
    return lambda count: replace(
        _hall(0, None, *regions), things=tuple(kind(8 + n % 12, 15) for n in range(count))
    )


hounds, auditors, roots = map(_bosses, (Hound, Auditor, Root))
anglers = _bosses(Angler, Region("water", 0, 10, 30, 16))


def light(count):
    shadow = Region("shadow", 0, 0, 30, 16)
    return _hall(count, lambda name, x, y: (Lamp(x, y - 1, name), *_blinker(name, x, y)), shadow)


def radios(count):
    def group(name, x, y):
        lines = (Speech(f"This is {name}. Mind the cat, and the second door.", "Mo"),) * 3
        return [Radio(x, y, lines=lines, radius=16, once=False)]

    return _hall(count, group)


def text(count):
    """So many characters, on signs that the hero walks past."""
    words = "".join(islice(cycle(SCRIPTS), count))
    return scenes.hall(Sign(x, 15, text=f"{x} {words}") for x in (2, 5, 8))


def nothing(_):
    return scenes.hall(())


def begin(feature, count):
    play, buttons = Play(running_app(), globals()[feature](count)), scenes.pacing()
    world, step = play.world, play.attempt.step

    def meddle(*_, timings):
        now = world.status.played
        hacks = now % HACK_EVERY == 2 and feature != "echoes"
        found = next(ranked_targets(world, world.hero), None) if hacks else None
        held = next(buttons).buttons | UP * (feature == "hiding" and now % 20 < 10)
        return step(Input(held, found.row if found else 0), timings=timings)

    if feature == "echoes":
        _record_doubles(play.attempt)
    play.attempt.step = meddle
    play.app.go(play)


def _record_doubles(attempt):
    """Beforehand, as the picture holds still while the world turns back."""
    for _ in range(MOST_DOUBLES):
        for held in Input(), Input(), Input(target=1), *islice(scenes.pacing(), TAPE):
            attempt.step(held)
    assert all(attempt.world.status.tapes)


class PanningMap(Map):
    def update(self, frame):
        self._middle.x += 5


def begin_map(size):
    play = Play(running_app(), stage_of(size))
    play._explored.seen[:] = True
    play.app.go(play)
    play.app.push(PanningMap(play.app, play.world, play._explored))


def _pack(count):
    stages = (replace(stage_of("usual"), title=f"Level {n}") for n in range(count))
    return pack_of(map(PackLevel, stages))


def encoding_pack(count):
    return mean_ms(encode_pack, _pack(count))


def decoding_pack(count):
    return mean_ms(decode_pack, encode_pack(_pack(count)))


def importing(kind, content):
    return mean_ms(import_map, kind, content, "map", None)
