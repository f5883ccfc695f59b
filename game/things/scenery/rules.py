from game.engine.rules import RULES, Rules
from game.things.scenery.spec import Decal, Sign


@RULES.of(Sign)
class SignRules(Rules[Sign]):
    pass


@RULES.of(Decal)
class DecalRules(Rules[Decal]):
    cargo = True
