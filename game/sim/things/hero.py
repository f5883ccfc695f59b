"""The hero as a thing among things. How he moves is in `systems.control`."""

from game.sim import feel
from game.sim.events import Happened
from game.sim.rules import Rules, rules_for
from game.sim.world import BODY, DEAD, HERO, HEROES, PLAYING, World
from game.stage.fields import TILE
from game.stage.run import INVINCIBLE
from game.stage.things import Thing


class Hero(Thing, frozen=True):
    pass


@rules_for(Hero)
class HeroRules(Rules[Hero]):
    components, group = BODY, HEROES
    size = feel.HERO_WIDTH, feel.HERO_HEIGHT

    def buried(self) -> None:
        self.world.grid.dig(self.thing.x * TILE, self.thing.y * TILE)

    def destroy(self, hazard: str) -> None:
        spared = self.world.input.buttons & INVINCIBLE and hazard not in ("pit", "lava", "flood")
        if self.world.status.outcome == PLAYING and not spared:
            self.world.status.outcome = DEAD
            self.emit(Happened.DEATH)


def harms(world: World, row: int, body: int) -> bool:
    """Whether a row's box is on a body right now. The hero is given the benefit of the doubt."""
    inset = feel.HURT_INSET if body == HERO else 0
    left, top, right, bottom = world.box(row)
    body_left, body_top, body_right, body_bottom = world.box(body)
    return (
        max(left - body_right, body_left - right) < -inset
        and max(top - body_bottom, body_top - bottom) < -inset
    )
