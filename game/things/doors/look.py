from typing import cast

from game.assets.palette import AMBER, LIME
from game.render import sprites
from game.render.looks import BLOCK, LOOKS, Look
from game.render.particles import Spray, Word
from game.render.reactions import DUST, KICKED_UP, REACTIONS, SPARK, SPLASH, Reaction
from game.things.doors.rules import DoorEvent, DoorRules
from game.things.doors.spec import Breakable, Crumbling, Door

DOOR_BAND = 8  # pixels: a door is stacked from bands, and opens a band at a time
DOOR_TICKS = 8
SWING_TICKS = 15


@LOOKS.of(Door)
class DoorLook(Look):
    layer, command, icon_fields = BLOCK, "doorctl --flip", (("width", 1), ("height", 2))

    def name(self) -> str:
        return "trapdoor" if self.thing.width > self.thing.height else "door"

    def effect(self) -> str:
        if self.world.at.on[self.row]:
            return "SHUT"
        door = cast("DoorRules", self.world.rules[self.row])
        return "OPEN AND STUN" if door.in_its_swing() else "OPEN"

    @classmethod
    def shows(cls, thing: Door) -> dict[str, int]:
        return {"swung": 1}

    def dress(self) -> None:
        if self.box.width > self.box.height:
            self._trapdoor()
            return
        slab, bands = self.art("idle").frame(), self.box.height // DOOR_BAND
        moved = min(bands, bands * (self.age() + 2) // DOOR_TICKS)
        raised = moved if self.state.on else bands - moved
        posts = sprites.stretched(self.art("posts").frame(), self.box.width, DOOR_BAND)
        for n in range(bands - raised, bands):
            self.add_picture(posts, topleft=(0, n * DOOR_BAND))
        for n in range(raised, bands):
            source = 0 if n == 0 else 3 if n == bands - 1 else 2 - n % 2
            strip = sprites.band(slab, source * DOOR_BAND, DOOR_BAND)
            at = 0, (n - raised) * DOOR_BAND
            self.add_picture(sprites.stretched(strip, self.box.width, DOOR_BAND), topleft=at)
        self.add(self.art("open_head" if self.state.on else "head"), self.widened, topleft=(0, -1))
        self.add(self.art("sill"), self.widened)
        self.badge_at = self.box.centerx, self.box.centery if raised == 0 else 5
        if self.thing.staff:
            reader = self.art("open_reader" if self.state.on else "reader")
            self.add(reader, midright=(2, self.box.height - 14))
            self.add(reader, flip=True, midleft=(self.box.width - 2, self.box.height - 14))
        if self.state.on and (way := self.state.own["swung"]) and self.age() < SWING_TICKS:
            out = (10, 20, 20, 16, 12, 8)[self.age() * 6 // SWING_TICKS]
            leaf = sprites.stretched(slab, out, min(self.box.height, slab.height))
            edge = self.box.centerx + 4 * way, self.box.height
            self.add_picture(leaf, **{"bottomleft" if way > 0 else "bottomright": edge})

    def _trapdoor(self) -> None:
        """Two leaves that slide apart, and leave nothing across the gap to be taken for a floor."""
        (width, height), half = self.box.size, self.box.width // 2
        moved = min(half, half * (self.age() + 2) // DOOR_TICKS)
        if leaf := half - moved if self.state.on else moved:
            slab = sprites.stretched(self.art("trap").frame(), width, height)
            self.add_picture(slab.subsurface(half - leaf, 0, leaf, height), topleft=(0, 0))
            self.add_picture(slab.subsurface(half, 0, leaf, height), topright=(width, 0))
        jamb = self.art("open_jamb" if self.state.on else "jamb")
        self.add(jamb, topleft=(-2, 0))
        self.add(jamb, flip=True, topright=(width + 2, 0))
        self.badge_at = self.box.center if leaf else (0, self.box.centery)


@LOOKS.of(Crumbling)
class CrumblingLook(Look):
    layer, noun = BLOCK, "block"

    def dress(self) -> None:
        standing = "shaking" if self.state.on else "idle"
        self.add(self.art(standing if self.state.solid else "gone"))


@LOOKS.of(Breakable)
class BreakableLook(CrumblingLook):
    def dress(self) -> None:
        hop = max(0, self.age() * (10 - self.age()) // 6)
        self.add(self.usual(), topleft=(0, -hop))


_OPEN, _SHUT = Word("DOOR OPEN", LIME), Word("DOOR SHUT", AMBER)
_GRIT, _SHARDS = Spray("nhb", 6, 8, 30, fall=18, heading=90), Spray("87654", 10, 22, 30, 4, 30)
REACTIONS[DoorEvent.DOOR_OPEN] = Reaction((KICKED_UP,), at_feet=True, afar=_OPEN, outcome="open")
REACTIONS[DoorEvent.DOOR_SHUT] = Reaction(SPLASH, at_feet=True, shake=1, afar=_SHUT, outcome="shut")
REACTIONS[DoorEvent.SHAKE] = Reaction((_GRIT,), at_feet=True, outcome="falling")
REACTIONS[DoorEvent.CRUMBLE] = Reaction((Spray("fnnhb", 10, 10, 34, size=5, fall=44),))
REACTIONS[DoorEvent.BUMP] = Reaction((DUST,), at_feet=True)
REACTIONS[DoorEvent.BREAK] = Reaction((SPARK, _SHARDS), shake=2, outcome="broken")
REACTIONS[DoorEvent.SLAM] = Reaction(SPLASH, at_feet=True, shake=3, afar=Word("SLAM", LIME))
REACTIONS.of(DoorEvent.ADMIT, DoorEvent.LATCH)(Reaction((DUST,), at_feet=True))
