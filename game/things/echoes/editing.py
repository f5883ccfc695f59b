from game.editor.model.settings import LABELS, WORDS
from game.editor.model.traits import TRAITS, Traits
from game.things.echoes.spec import Echo

LABELS.update(records="Records for", doubles="Doubles at once", stay="Doubles stay")
WORDS["stay"] = {0: "For ever"}
TRAITS[Echo] = Traits("Devices", stands=True, role="switch", ignored=("hackable", "reset"))
