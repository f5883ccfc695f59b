from game.autopilot.navigation import NAVIGATION, Navigation, Verb
from game.formats.thing import Thing
from game.things.pickups.spec import Intel, Key, Loot, Trinket


@NAVIGATION.of(Trinket, Intel, Key, Loot)
class PickupNavigation(Navigation[Thing]):
    collectable = touchy = True

    def errand(self) -> Verb | None:
        needed = (Key, Loot, Trinket) if self.world.stage.goal == "trinkets" else (Key, Loot)
        return "collect" if self.at.flags[self.row] and isinstance(self.thing, needed) else None
