from game.assets.palette import LIME, YELLOW
from game.engine.events import Event
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.tilemap import TILE_MASK, Tile
from game.render import font, sprites
from game.render.console import MOST_NAMED, counted_kinds, driven_by
from game.render.looks import LOOKS, SCENERY, Look, Sprite, is_unseen
from game.render.particles import Ring, Word
from game.render.passes import PASSES
from game.render.reactions import REACTIONS, SPARKS, Reaction
from game.things.logic.circuits import Circuits
from game.things.logic.rules import LogicColumns, LogicEvent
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
        if names := counted_kinds(world, driven_by(world, self.row)):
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
    layer, icon_fields = SCENERY, (("width", 1), ("height", 2))

    def dress(self) -> None:
        """It is unseen."""

    @staticmethod
    def unseen(world: World, thing: Trigger) -> bool:
        return True

    @staticmethod
    def sketch(thing: Trigger) -> tuple[Sprite, ...]:
        across, high = thing.width * TILE, thing.height * TILE
        zone = sprites.stretched(sprites.find("trigger").frame(), across, high)
        mark = sprites.find("trigger", "mark").frames
        return Sprite([zone], 1, 0, TILE - high), Sprite(mark, 1, 4, 4)


@LOOKS.of(Gate)
class GateLook(Look):
    noun = ""

    def name(self) -> str:
        return "" if self.unseen(self.world, self.thing) else f"{self.thing.logic} gate"

    @staticmethod
    def unseen(world: World, thing: Gate) -> bool:
        """A gate in the ground is stage machinery, which the player is not meant to read."""
        return bool(world.cells[thing.y, thing.x] & TILE_MASK == Tile.GROUND) and not thing.hackable

    @classmethod
    def shows(cls, thing: Gate) -> dict[str, int]:
        return {"tally": 1}

    def dress(self) -> None:
        gate, state = self.thing, self.state
        if self.unseen(self.world, gate):
            return
        self.add(self.art(f"hacked_{gate.logic}" if state.on else gate.logic))
        if gate.logic == "counter":
            tally = f"{state.own['tally']}/{gate.count}"
            picture = font.render(tally, LIME if state.on else YELLOW, outline=True)
            self.add_picture(picture, midtop=(self.box.centerx, self.box.bottom - 1))

    def describe(self) -> list[str]:
        tally = LogicColumns.of(self.world).tally[self.row]
        return super().describe() + [f"counted {tally}"] * (self.thing.logic == "counter")


@REACTIONS.of(LogicEvent.COUNTED)
def _counted(world: World, event: Event) -> Reaction:
    return Reaction(() if is_unseen(world, event.row) else (Ring("8ym", 14),))


PASSES["traces"].append(Circuits)
REACTIONS[LogicEvent.CELL_TAKEN] = Reaction((SPARKS, Word("+1 CELL", YELLOW)))
REACTIONS[LogicEvent.CELL_PLACED] = Reaction((SPARKS, Ring("8ym", 20), Word("POWER ON", YELLOW)))
REACTIONS[LogicEvent.PLATE_DOWN] = Reaction((Ring("lg", 12, 10),))
REACTIONS[LogicEvent.PLATE_UP] = Reaction((Ring("mo", 12, 10),))
