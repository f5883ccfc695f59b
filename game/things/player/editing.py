from game.editor.model.traits import TRAITS, Traits
from game.formats.thing import Exit, Hero
from game.things.player.spec import Checkpoint

TRAITS[Hero] = TRAITS[Exit] = TRAITS[Checkpoint] = Traits("Goals", stands=True)
