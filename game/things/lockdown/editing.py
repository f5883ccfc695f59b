from game.editor.model.settings import LABELS, WORDS
from game.editor.model.traits import TRAITS, Traits, textless
from game.things.lockdown.rules import BreachRules
from game.things.lockdown.spec import Breach, Desk, Tip

_UNHACKED = "hackable", "needs_key", "reset", "circuit"


def _empty(breach: Breach, wired_to: bool) -> str:
    return "" if BreachRules.offspring(breach) else "the breach has no r, s or h in its waves"


LABELS.update(income="Income a second", funds="Funds at the start")
WORDS["goal"]["lockdown"] = "Lockdown"
WORDS["lasts"] = {0: "Until obeyed"}
TRAITS[Breach] = Traits(
    "Goals",
    stands=True,
    role="switch",
    text="waves",
    text_help="r is a runner, s a sneak, h a hacker and a dot a pause. A comma ends a wave.",
    ignored=_UNHACKED,
    goal="lockdown",
    unfinished=_empty,
)
TRAITS[Desk] = Traits("Goals", stands=True, ignored=_UNHACKED, goal="lockdown")
TRAITS[Tip] = Traits(
    "Scenery",
    text="text",
    text_help="Put it on the hatch, flag or device that it is about.",
    ignored=_UNHACKED,
    goal="lockdown",
    in_walls="anywhere",
    unfinished=textless,
)
