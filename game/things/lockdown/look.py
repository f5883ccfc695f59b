from collections.abc import Hashable

from game.assets.palette import AMBER, LILAC, LIME, MIST, RED, YELLOW
from game.engine.events import Event
from game.engine.world import World
from game.formats.fields import TILE
from game.render import sprites
from game.render.looks import ENEMY, LOOKS, SCENERY, Look, Sprite
from game.render.particles import Ring, Spray, Word
from game.render.passes import PASSES
from game.render.reactions import CODE, DUST, GLITTER, REACTIONS, SPARK, SPARKS, Reaction
from game.things.enemies.graph import Mood
from game.things.lockdown.intruder import Intruder, intruder_at
from game.things.lockdown.marks import Flags, Situation, Tips
from game.things.lockdown.routes import Routes
from game.things.lockdown.spec import Breach, Desk, Tip
from game.things.lockdown.state import LockdownEvent

_POSES: dict[int, str] = {Mood.WORKING: "work", Mood.STUNNED: "reel"}


@LOOKS.of(Intruder)
class IntruderLook(Look):
    layer, clock, traced = ENEMY, None, False

    @classmethod
    def shows(cls, thing: Intruder) -> dict[str, int]:
        return {"mood": 1, "height": 1, "connection": 1}

    def likeness(self) -> Hashable:
        return Intruder, self.thing.variant

    def describe(self) -> list[str]:
        one = intruder_at(self.world, self.row)
        objective = one.at.objective[self.row]
        return [one.node.name, *[f"for {self.world.things[objective].tag}"] * bool(objective)]

    def dress(self) -> None:
        state = self.state
        if state.own["height"] < TILE // 2:
            pose = "crawl"
        elif state.floats or state.airborne:
            pose = "climb" if state.floats else "jump"
        else:
            walks = state.moving or state.own["connection"]
            pose = _POSES.get(state.own["mood"], "walk" if walks else "idle")
        self.add(sprites.find(self.thing.variant, pose), flip=state.facing < 0)


@LOOKS.of(Tip)
class TipLook(Look):
    layer, unseen_fields = SCENERY, ("text",)

    def dress(self) -> None:
        """Its text is all that shows."""

    @staticmethod
    def unseen(world: World, thing: Tip) -> bool:
        return True

    @staticmethod
    def sketch(thing: Tip) -> tuple[Sprite, ...]:
        return (Sprite(sprites.find("tip").frames, 1, 2, -4),)


@REACTIONS.of(LockdownEvent.ORDER_GIVEN)
def _given(world: World, event: Event) -> Reaction:
    price = Word(f"{-event.value:+}", LIME if event.value < 0 else YELLOW, 36)
    return Reaction((Ring("8LP", 20), *[price] * bool(event.value)))


@REACTIONS.of(LockdownEvent.ORDER_REFUSED)
def _refused(world: World, event: Event) -> Reaction:
    return Reaction((Ring("mo", 14), Word(event.cause, AMBER)), always=True)


@REACTIONS.of(LockdownEvent.WAVE_BEGINS)
def _wave(world: World, event: Event) -> Reaction:
    return Reaction((Ring("8lg", 36, 24), Word(f"WAVE {event.value}", LIME, 90)), always=True)


@REACTIONS.of(LockdownEvent.INTRUDER_CAUGHT)
def _caught(world: World, event: Event) -> Reaction:
    word = Word(f"{'ARRESTED ' * (event.cause == 'enemy')}+{event.value}", YELLOW)
    return Reaction((Ring("8LP", 22), Spray("8LPI", 12, 22, 26, 3, 12), GLITTER, word), afar=word)


@REACTIONS.of(LockdownEvent.OFF_DUTY)
def _off_duty(world: World, event: Event) -> Reaction:
    return Reaction((DUST, *[Word("OFF DUTY", LILAC)] * (not event.value)))


_TAKEN = Word("TERMINAL TAKEN", RED, 100)
LOOKS[Breach], LOOKS[Desk] = Look.having(unseen_fields=("waves",)), Look
PASSES["sight"] += Routes, Flags
PASSES["marks"].append(Situation)
PASSES["hints"].append(Tips)
REACTIONS[LockdownEvent.INTRUDER_HIT] = Reaction((SPARK, SPARKS))
REACTIONS[LockdownEvent.INTRUDER_GONE] = Reaction((DUST, Word("GAVE UP", MIST)))
REACTIONS[LockdownEvent.DEVICE_JAMMED] = Reaction((Ring("8lg", 20), CODE, Word("HACKED", LIME)))
REACTIONS[LockdownEvent.TERMINAL_TAKEN] = Reaction((Ring("8RB", 40, 24), CODE, _TAKEN), always=True)
REACTIONS[LockdownEvent.BUILDING_LOST] = Reaction((Ring("8RB", 64, 36),), flash=RED, always=True)
