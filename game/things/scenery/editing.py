from msgspec.structs import replace

from game.editor.model.traits import TRAITS, Traits, textless
from game.things.scenery.spec import Decal, Pods, Sign

_CONTROLS = "{move} {jump} {hack} {up} {down} {rollback} show the player's own controls."

TRAITS[Sign] = Traits("Goals", stands=True, text="text", text_help=_CONTROLS, unfinished=textless)
TRAITS[Pods] = Traits("Scenery", stands=True, behind=True, boxed=True, in_walls="anywhere")
TRAITS[Decal] = Traits(
    "Scenery",
    variety="art",
    named_by_variety=True,
    behind=True,
    mirrored=lambda decal, vertical: replace(decal, flipped=decal.flipped == vertical),
    in_walls="anywhere",
)
