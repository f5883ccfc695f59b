from collections.abc import Hashable
from functools import lru_cache
from itertools import count
from string import ascii_uppercase

from pygame import Surface

from game.assets.palette import CYAN
from game.engine.wiring import Wiring
from game.formats.fields import SECOND
from game.render import sprites
from game.render.looks import BLOCK, LOOKS, SETTLED, Look, Sprite
from game.render.particles import Ring, Spray, Word
from game.render.reactions import REACTIONS, Reaction
from game.things.carriers import tethers  # noqa: F401 (it declares)
from game.things.carriers.loads import LoadEvent, LoadTuning
from game.things.carriers.rules import CarrierEvent
from game.things.carriers.spec import Bumper, Canister, Conveyor, Crate, Elevator, Teleporter


@LOOKS.of(Elevator)
class ElevatorLook(Look):
    verb, command = "REROUTE", "lift --express"
    layer, traced, icon_fields = BLOCK, False, (("width", 2),)

    def dress(self) -> None:
        self.add(self.usual(), self.widened, topleft=(0, 0))


@LOOKS.of(Teleporter)
class TeleporterLook(Look):
    """A pair shares a colour and a letter. There are five and six, so thirty pairs all differ."""

    verb, command = "SWITCH", "ln -s here there"
    colours = ("on", "c"), ("on_amber", "m"), ("on_pink", "k"), ("on_white", "8"), ("on_blue", "x")

    def caption(self) -> str:
        if (pair := _pair_numbers(self.world.wiring).get(self.row)) is None:
            return self.name()
        return f"teleporter {ascii_uppercase[pair % len(self.art('signs').frames)]}"

    def dress(self) -> None:
        pair = _pair_numbers(self.world.wiring).get(self.row)
        on, code = self.colours[(pair or 0) % len(self.colours)]
        doorway = self.add(self.art(on if self.state.on else "off"))
        if pair is not None:
            signs = self.art("signs").frames
            sign = sprites.in_shades(signs[pair % len(signs)], f"0{code}")
            self.add_picture(sign, midbottom=(doorway.centerx, doorway.top + 4))


@lru_cache(maxsize=1)
def _pair_numbers(wiring: Wiring) -> dict[int, int]:
    """By row. A teleporter that leads into a pair has that pair's number."""
    numbers: dict[int, int] = {}
    fresh = count()
    for row in sorted(wiring.partner):
        way: dict[int, None] = {}
        end = row
        while end not in numbers and end not in way:
            way[end], end = None, wiring.partner[end]
        numbers |= dict.fromkeys(way, numbers[end] if end in numbers else next(fresh))
    return numbers


@LOOKS.of(Bumper)
class BumperLook(Look):
    verb, command, clock = "SWITCH", "modprobe boing", "bounced_at"

    def dress(self) -> None:
        self.add(self.usual() if self.age(SETTLED) else self.art("struck"))


@LOOKS.of(Crate, Canister)
class LoadLook(Look):
    layer, command, traced = BLOCK, "mv ./ ~/", False

    def likeness(self) -> Hashable:
        return self.thing.tag, self.thing.hackable, self.thing.needs_key

    def effect(self) -> str:
        if not LoadTuning.of(self.world).pull:
            return super().effect()
        return "THROW" if self.world.at.on[self.row] else "CARRY"

    def describe(self) -> list[str]:
        return [word if word != "on" else "carried" for word in super().describe()]


LOOKS[Canister] = LoadLook.having(shows_hack=True)


@LOOKS.of(Conveyor)
class ConveyorLook(Look):
    verb, command = "REVERSE", "rev belt"
    layer, icon_fields = BLOCK, (("width", 2),)

    def describe(self) -> list[str]:
        way = ("stopped", "runs right", "runs left")[self.world.at.on[self.row]]
        return [way, *(word for word in super().describe() if word != "on")]

    def dress(self) -> None:
        def along(frame: Surface) -> Surface:
            return sprites.tiled(frame, self.box.width - 2, frame.height)

        state = self.state
        belt = self.art("hacked" if state.active else "on" if state.on else "off")
        frames = [*map(along, belt.mirrored if state.on < 0 else belt.frames)]
        ticks = max(round(SECOND / self.thing.speed), 1)  # it moves by a pixel in each frame
        self._parts.append(Sprite(frames, ticks, 1, 0))
        self.add(self.art("end"), topleft=(0, 0))
        self.add(self.art("end"), flip=True, topright=self.box.topright)


_MOVED, _SPRUNG = Word("ELEVATOR", CYAN), Spray("8kz", 7, 22, 16, spread=70)
REACTIONS[CarrierEvent.ELEVATOR] = Reaction((Ring("ct", 22),), afar=_MOVED, outcome="rerouted")
REACTIONS[CarrierEvent.BOUNCE] = Reaction((Ring("8kz", 18), _SPRUNG), shake=1)
REACTIONS[CarrierEvent.TELEPORT] = Reaction((Ring("8ct", 22), Spray("8cte", 12, 18, 22, fall=-12)))
REACTIONS[CarrierEvent.REVERSE] = Reaction((Ring("ymo", 16),), outcome="reversed")
REACTIONS[LoadEvent.GRAB] = Reaction((Ring("8lg", 14, 10),), outcome="lifted")
REACTIONS[LoadEvent.CATCH] = Reaction((Ring("lg", 12, 8),))
REACTIONS[LoadEvent.THROW] = Reaction((Spray("8llg", 8, 16, 12),), outcome="thrown")
REACTIONS[LoadEvent.LET_FALL] = Reaction((Ring("gq", 10, 8),), outcome="put down")
