from game.autopilot.navigation import CONDITIONS, NAVIGATION, Count, Navigation
from game.engine.sight import Box
from game.things.anchors.navigation import AnchorNavigation
from game.things.bosses.fight import Stance, StanceName
from game.things.bosses.spec import Angler, Auditor, Boss, Hound, Root
from game.things.bosses.weak_spots import Core, Hook
from game.things.enemies.navigation import EnemyNavigation

CONDITIONS["wounds"] = Count, lambda at, row, wounds: at.wounds[row] >= wounds
CONDITIONS["stance"] = StanceName, lambda at, row, name: at.stance[row] == Stance[name.upper()]
NAVIGATION.of(Hound, Auditor, Angler, Root, Core)(Navigation)
NAVIGATION[Hook] = AnchorNavigation


@NAVIGATION.of(Boss)
class BossNavigation(EnemyNavigation):
    def sensor(self) -> tuple[int, Box]:
        return 0, self.world.box(self.row)  # only blows drive its wires
