from game.editor.model.traits import TRAITS, Traits, textless
from game.things.pickups.spec import Intel, Key, Loot, Trinket

_GONE = ("reset",)  # a hack collects it, and so cannot wear off

TRAITS[Trinket] = Traits("Goals", favourite=8, scattered=True, ignored=_GONE)
TRAITS[Intel] = Traits("Goals", text="text", ignored=_GONE, unfinished=textless)
TRAITS[Key] = Traits("Goals", variety="colour", ignored=_GONE, key="colour")
TRAITS[Loot] = Traits("Goals", ignored=_GONE)
