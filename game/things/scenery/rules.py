from game.engine.rules import RULES, Rules
from game.things.scenery.spec import Decal, Pods, Sign

RULES[Sign] = RULES[Pods] = Rules


@RULES.of(Decal)
class DecalRules(Rules[Decal]):
    cargo = True
