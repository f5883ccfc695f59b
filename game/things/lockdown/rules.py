from game.engine.rules import AT_LOADING, RULES
from game.engine.tick import SYSTEMS
from game.engine.world import World
from game.formats.thing import Thing
from game.things.lockdown.defence import Defence
from game.things.lockdown.intruder import Intruder
from game.things.lockdown.spec import PAUSE, TRADES, Breach, Desk
from game.things.lockdown.state import Unhackable

RULES[Desk] = Unhackable


@RULES.of(Breach)
class BreachRules(Unhackable[Breach]):
    @staticmethod
    def offspring(thing: Breach) -> list[Thing]:
        files = (
            [letter for letter in wave if letter in TRADES or letter == PAUSE]
            for wave in thing.waves.lower().split(",")
        )
        return [
            Intruder(thing.x, thing.y, variant=TRADES[letter], wave=wave, place=place)
            for wave, file in enumerate(files)
            for place, letter in enumerate(file)
            if letter != PAUSE
        ]


@AT_LOADING.append
def _open(world: World) -> None:
    if world.stage.goal == "lockdown":
        world.building = defence = Defence(world)
        defence.open()


@SYSTEMS.of("lockdown.defend")
def defend(world: World) -> None:
    if isinstance(world.building, Defence):
        world.building.step()
