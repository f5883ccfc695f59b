from game.engine.rules import RULES, Rules
from game.things.scenery.spec import Decal, Sign

RULES[Sign] = Rules


@RULES.of(Decal)
class DecalRules(Rules[Decal]):
    cargo = True
