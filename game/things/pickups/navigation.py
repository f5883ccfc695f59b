from game.autopilot.navigation import NAVIGATION, Navigation, Verb
from game.formats.thing import Thing
from game.things.pickups.spec import Intel, Key, Trinket


@NAVIGATION.of(Trinket, Intel, Key)
class PickupNavigation(Navigation[Thing]):
    collectable = touchy = True

    def errand(self) -> Verb | None:
        needed = (Key, Trinket) if self.world.stage.goal == "trinkets" else Key
        return "collect" if self.at.flags[self.row] and isinstance(self.thing, needed) else None
