from game.assets.palette import YELLOW
from game.formats.fields import TILE
from game.render import sprites
from game.render.console import MOST_NAMED, counted, driven_by
from game.render.looks import LOOKS, SCENERY, Look, Sprite
from game.render.particles import Ring, Word
from game.render.passes import PASSES
from game.render.reactions import REACTIONS, SPARKS, Reaction
from game.things.logic.circuits import Circuits, is_buried
from game.things.logic.rules import LogicEvent
from game.things.logic.spec import Gate, Plate, Socket, Terminal, Trigger


@LOOKS.of(Terminal)
class TerminalLook(Look):
    verb, command = "RUN", "sudo make it so"
    shows_hack, headroom, unseen_fields = True, 4, ("intel",)

    def promise(self) -> str:
        """It names what it is wired to."""
        world, thing = self.world, self.thing
        if world.at.hacked[self.row]:
            return super().promise()
        kinds: dict[str, list[int]] = {}
        for driven in driven_by(world, self.row):
            kinds.setdefault(world.things[driven].tag, []).append(driven)
        if names := [counted(world, rows) for rows in kinds.values()]:
            return f"terminal → {', '.join(names[:MOST_NAMED])}{'…' * (len(names) > MOST_NAMED)}"
        verb = "READ INTEL" if thing.intel else "TAKE KEY" if thing.gives_key else self.verb
        return f"terminal: {verb}"


@LOOKS.of(Plate)
class PlateLook(Look):
    icon_fields = (("width", 1),)

    def dress(self) -> None:
        self.add(self.usual(), self.widened)


@LOOKS.of(Socket)
class SocketLook(Look):
    command, lacking, shows_hack = "mv cell ./", "NEEDS A POWER CELL", True

    def effect(self) -> str:
        return "TAKE CELL" if self.world.at.on[self.row] else "PUT CELL IN"


@LOOKS.of(Trigger)
class TriggerLook(Look):
    layer, traced, icon_fields = SCENERY, False, (("width", 1), ("height", 2))

    def dress(self) -> None:
        """It is unseen."""

    @staticmethod
    def sketch(thing: Trigger) -> tuple[Sprite, ...]:
        across, high = thing.width * TILE, thing.height * TILE
        zone = sprites.stretched(sprites.find("trigger").frame(), across, high)
        mark = sprites.find("trigger", "mark").frames
        return Sprite([zone], 1, 0, TILE - high), Sprite(mark, 1, 4, 4)


@LOOKS.of(Gate)
class GateLook(Look):
    noun = ""

    def dress(self) -> None:
        if not is_buried(self.world, self.thing):
            self.add(self.usual(self.thing.logic))


PASSES["traces"].append(Circuits)
REACTIONS[LogicEvent.CELL_TAKEN] = Reaction((SPARKS, Word("+1 CELL", YELLOW)))
REACTIONS[LogicEvent.CELL_PLACED] = Reaction((SPARKS, Ring("8ym", 20), Word("POWER ON", YELLOW)))
REACTIONS[LogicEvent.PLATE_DOWN] = Reaction((Ring("lg", 12, 10),))
REACTIONS[LogicEvent.PLATE_UP] = Reaction((Ring("mo", 12, 10),))
