from functools import cached_property, partial

from game.autopilot.arcs import Gait
from game.autopilot.mechanics import MECHANICS, Mechanic, hacking, upon
from game.autopilot.names import tile_of
from game.autopilot.navigation import CONDITIONS, NAVIGATION, WARNINGS, Navigation
from game.engine.columns import HEROES, THINKS
from game.engine.events import Event
from game.engine.sight import Box
from game.engine.world import World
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


def _pressed_by_guard(world: World, event: Event, *, heavy: bool) -> bool:
    """By one who has come to the plate, and was not posted on it."""
    left, top, right, bottom = world.box(event.row)
    near = world.within(world.rows(THINKS), left - TILE, top - TILE, right + TILE, bottom)
    return any(
        isinstance(guard := world.things[row], Guard)
        and (guard.variant == "heavy") == heavy
        and tile_of(world, row) != (guard.x, guard.y)
        for row in near.tolist()
    )


def _lets_him_in(world: World, event: Event) -> bool:
    return event.what.name == "ADMIT" or _pressed_by_guard(world, event, heavy=False)


MECHANICS.update(
    {
        "guard as guest": Mechanic(upon("PLATE_DOWN", "ADMIT", when=_lets_him_in)),
        "heavy as weight": Mechanic(
            upon("PLATE_DOWN", when=partial(_pressed_by_guard, heavy=True))
        ),
        "errand": Mechanic(upon(EnemyEvent.ERRAND)),
        "crawler": Mechanic(hacking(Crawler), featured=False),
        "drone": Mechanic(hacking(Drone), featured=False),
        "turret": Mechanic(hacking(Turret), featured=False),
    }
)
