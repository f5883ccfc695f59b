from game.editor.model.traits import TRAITS, Traits
from game.things.hiding.spec import Locker

TRAITS[Locker] = Traits("Devices", stands=True, role="switch")
