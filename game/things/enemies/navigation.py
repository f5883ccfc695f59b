from functools import cached_property

from game.autopilot.arcs import Gait
from game.autopilot.navigation import CONDITIONS, NAVIGATION, WARNINGS, Navigation
from game.engine.columns import HEROES
from game.engine.sight import Box
from game.formats.fields import TILE
from game.things.enemies.graph import Fact, Mood, MoodName
from game.things.enemies.mind import EnemyColumns, EnemyEvent, enemy_at
from game.things.enemies.shots import Shot
from game.things.enemies.spec import Camera, Crawler, Drone, Enemy, Guard, Hatch, Switch, Turret

NAVIGATION[Hatch] = NAVIGATION[Shot] = Navigation
WARNINGS.update((EnemyEvent.NOTICE, EnemyEvent.HEAR))
CONDITIONS["mood"] = MoodName, lambda at, row, mood: at.mood[row] == Mood[mood.upper()]


@NAVIGATION.of(Guard, Drone, Crawler, Turret, Camera)
class EnemyNavigation(Navigation[Enemy]):
    at: EnemyColumns
    worth_hacking = False

    @cached_property
    def gait(self) -> Gait:
        enemy = enemy_at(self.world, self.row)
        size, tuning = (enemy.behaviour.width, enemy.behaviour.height), enemy.tuning
        return Gait(self.world.version, size, tuning.crawler_pace, tuning.crawler_hop)

    def sensor(self) -> tuple[int, Box]:
        x, y, sight = *self.world.centre(self.row), self.thing.sight * TILE
        return HEROES, (x - sight, y - sight, x + sight, y + sight)

    def patrol(self) -> list[int]:
        if self.thing.inert or enemy_at(self.world, self.row).behaviour.moves != "walk":
            return []
        post = self.world.grid.node(self.thing.x, self.thing.y)
        stops = [post, *(post + stop.dx for stop in self.thing.patrol)]
        return [*range(min(stops), max(stops) + 1)]

    def on(self) -> bool:
        return self.at.aiming[self.row] != 0

    def hearing(self) -> int:
        listens = enemy_at(self.world, self.row).node.heeds & Fact.HEARD
        return self.thing.hearing if listens else 0

    def roused(self) -> bool:
        return self.at.mood[self.row] > Mood.IDLE


@NAVIGATION.of(Switch)
class SwitchNavigation(Navigation[Switch]):
    used_by, touchy = "press", True
