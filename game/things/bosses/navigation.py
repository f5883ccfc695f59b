from game.autopilot.navigation import CONDITIONS, NAVIGATION, Count
from game.engine.sight import Box
from game.things.bosses.spec import Boss
from game.things.enemies.navigation import EnemyNavigation

CONDITIONS["wounds"] = Count, lambda at, row, wounds: at.wounds[row] >= wounds


@NAVIGATION.of(Boss)
class BossNavigation(EnemyNavigation):
    def sensor(self) -> tuple[int, Box]:
        return 0, self.world.box(self.row)  # only blows drive its wires
