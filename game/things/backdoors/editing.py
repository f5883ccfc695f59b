from game.editor.model.traits import TRAITS, Traits, undriven
from game.things.backdoors.spec import Backdoor


def _unfinished(backdoor: Backdoor, wired_to: bool) -> str:
    return "" if backdoor.open else undriven(backdoor, wired_to)


TRAITS[Backdoor] = Traits("Goals", stands=True, role="machine", unfinished=_unfinished)
