from collections.abc import Hashable

from game.assets.palette import AMBER
from game.engine.events import Event
from game.engine.world import World
from game.formats.thing import Exit, Hero
from game.render.looks import LOOKS, Look
from game.render.particles import Ring, Spray, Word
from game.render.passes import PASSES
from game.render.reactions import DUST, GLITTER, REACTIONS, SPLASH, Reaction
from game.things.player.company import CompanyEvent
from game.things.player.figure import Ghosts, Heroes, HeroLook
from game.things.player.rules import PlayerEvent, WayOut, goal_met
from game.things.player.slide import SlideEvent
from game.things.player.spec import Checkpoint
from game.things.player.stragglers import Stragglers
from game.things.player.swim import SwimEvent

_UNMET = {"trinkets": "FIND EVERY TRINKET", "unseen": "YOU WERE SEEN", "time": "TOO LATE"}


@LOOKS.of(Exit)
class ExitLook(Look):
    watchful = True

    def likeness(self) -> Hashable:
        return self.row, self._is_open()

    def dress(self) -> None:
        self.add(self.art("on" if self._is_open() else "off"))

    def _is_open(self) -> bool:
        rules = self.world.rules[self.row]
        return isinstance(rules, WayOut) and rules.is_open()


@REACTIONS.of(PlayerEvent.EXIT_REFUSED)
def _exit_refused(world: World, event: Event) -> Reaction:
    barred = "TAKE THE LOOT FIRST" if world.loot_left else "SHUTTERED"
    why = barred if goal_met(world) else _UNMET[world.stage.goal]
    return Reaction((Ring("mo", 20), Word(why, AMBER, 80)), shake=1)


REACTIONS[SlideEvent.SLIDE] = Reaction((DUST, *SPLASH), at_feet=True)
REACTIONS[SwimEvent.STROKE] = Reaction((Spray("8c7", 4, 7, 26, fall=-10),))

REACTIONS[CompanyEvent.ARRIVE] = Reaction((Ring("8ym", 22), GLITTER), always=True)
REACTIONS[CompanyEvent.DEPART] = Reaction((Ring("ymo", 16), GLITTER))
LOOKS[Checkpoint], LOOKS[Hero] = Look, HeroLook
PASSES["ghosts"].append(Ghosts)
PASSES["players"].append(Heroes)
PASSES["marks"].append(Stragglers)
