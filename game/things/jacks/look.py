from game.assets.palette import AMBER, CIRCUIT_COLOURS, CODES
from game.engine.events import Event
from game.engine.world import World
from game.render import sprites
from game.render.console import counted
from game.render.hud import NOTICES, Notice
from game.render.looks import LOOKS, Look
from game.render.particles import Ring, Word
from game.render.passes import PASSES
from game.render.reactions import REACTIONS, SPARK, SPARKS, Reaction
from game.things.jacks.cables import HeldCables, LaidCables
from game.things.jacks.rules import JackEvent
from game.things.jacks.spec import Jack

_CODE_OF = {colour: code for code, colour in CODES.items()}


@LOOKS.of(Jack)
class JackLook(Look):
    command, shows_hack, shows_circuit = "unplug", True, True

    def dress(self) -> None:
        circuit, live = self.thing.circuit, self.state.active
        self.add(self.art(f"{circuit}_live" if live else f"{circuit}", "bare"))
        if circuit:
            self.add(sprites.mark(f"{circuit}_circuit"), center=self.box.move(0, -2).center)

    def effect(self) -> str:
        return "PUT PLUG BACK" if self.world.at.on[self.row] else "TAKE PLUG"

    def describe(self) -> list[str]:
        at, ends = self.world.at, self.world.wiring.wires[self.row]
        place = "held" if at.on[self.row] else f"in {counted(self.world, ends[:1])}" if ends else ""
        return ["live"] * at.active[self.row] + [place or "loose"]


@REACTIONS.of(JackEvent.PLUGGED)
def _plugged(world: World, event: Event) -> Reaction:
    ring = Ring("8" + 2 * _CODE_OF[CIRCUIT_COLOURS[world.things[event.value].circuit or ""]], 22)
    return Reaction((ring, SPARKS), command="plug --in")


def _holding(world: World) -> Notice | None:
    jacks = (world.at.plug[player] for player in world.players)
    if circuit := next((world.things[jack].circuit for jack in jacks if jack), None):
        return 25, (f"{circuit}_circuit", f"{circuit} plug".upper(), CIRCUIT_COLOURS[circuit])
    return None


REACTIONS[JackEvent.UNPLUGGED] = Reaction((SPARKS,), outcome="unplugged")
REACTIONS[JackEvent.PUT_BACK] = Reaction((SPARK,), outcome="put back", command="plug --back")
REACTIONS[JackEvent.SNATCHED] = Reaction((SPARKS, Word("END OF THE CABLE", AMBER, 80)), shake=2)
NOTICES.append(_holding)
PASSES["traces"].append(LaidCables)
PASSES["marks"].append(HeldCables)
