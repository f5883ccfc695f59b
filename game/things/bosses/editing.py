from game.editor.model.traits import TRAITS
from game.things.bosses.spec import Boss
from game.things.enemies.editing import ENEMY

TRAITS[Boss] = ENEMY
