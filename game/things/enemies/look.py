from collections.abc import Hashable
from functools import cached_property

from game.assets.palette import AMBER, CYAN, MIST, RED
from game.engine.columns import AWAKE, THINKS
from game.engine.events import Event
from game.engine.units import DEGREE
from game.engine.world import World
from game.formats.fields import Direction
from game.render import hud, sprites
from game.render.looks import ENEMY, LOOKS, SHOT, Look
from game.render.particles import Ring, Spray, Word
from game.render.passes import PASSES
from game.render.reactions import KICKED_UP, REACTIONS, SPARK, SPARKS, Reaction
from game.render.textart import sheet
from game.things.enemies.cones import Cones
from game.things.enemies.effects import CHEST
from game.things.enemies.graph import Mood
from game.things.enemies.intentions import Intentions
from game.things.enemies.marks import Marks, Thoughts
from game.things.enemies.mind import EnemyColumns, EnemyEvent, enemy_at
from game.things.enemies.senses import eye
from game.things.enemies.shots import Shot
from game.things.enemies.spec import Camera, Crawler, Drone, Enemy, Guard, Hatch, Switch, Turret

PITCH_STEP = 5  # degrees between the pictures of a barrel


class EnemyLook(Look):
    layer, clock, shows_hack, unseen_fields = ENEMY, None, True, ("patrol",)
    traced = passes_hacks = False  # its wires carry its alarm

    @classmethod
    def shows(cls, thing: Enemy) -> dict[str, int]:
        barrel = "barrel" in sheet(f"sprites/{_costume(thing)}")
        return {"mood": 1, "aiming": 1} | ({"pitch": PITCH_STEP * DEGREE} if barrel else {})

    def likeness(self) -> Hashable:
        thing = self.thing
        return thing.tag, thing.variant, thing.needs_key, thing.hearing, thing.tilt, self.arm

    def takes_hacks(self) -> bool:
        return super().takes_hacks() and not enemy_at(self.world, self.row).behaviour.shielded

    def speaks_as(self) -> str:
        return self.thing.tag if enemy_at(self.world, self.row).node.mood == Mood.IDLE else ""

    def describe(self) -> list[str]:
        return [enemy_at(self.world, self.row).node.name]

    @cached_property
    def arm(self) -> Direction | None:
        """Its way from the nearest wall to a fixed enemy. It stays, even if that wall is broken."""
        if enemy_at(self.world, self.row).behaviour.moves != "fixed":
            return None
        facing, back = self.thing.facing, -1 if self.thing.facing == "right" else 1
        walls: list[tuple[Direction, int, int]] = [("up", 0, 1), (facing, back, 0), ("down", 0, -1)]
        return next((way for way, x, y in walls if self.wall_at(x, y)), None)

    def poses(self) -> list[str]:
        """The animations to try, in order."""
        state, behaviour = self.state, enemy_at(self.world, self.row).behaviour
        mood, moving = Mood(state.own["mood"]), bool(state.moving)
        if mood in (Mood.INERT, Mood.STUNNED, Mood.HACKED):
            return ["hacked_walk"] * (mood == Mood.HACKED and moving) + [mood.name.lower()]
        if behaviour.moves == "walk" and (state.floats or state.airborne):
            return ["climb" if state.floats else "jump", "walk"]
        if moving:
            return ["chase"] * (mood in (Mood.ATTACKING, Mood.SEARCHING)) + ["walk"]
        attacking = mood == Mood.ATTACKING and not behaviour.shielded
        return ["alert"] * (state.own["aiming"] or attacking)

    def dress(self) -> None:
        own, behaviour = self.state.own, enemy_at(self.world, self.row).behaviour
        tag, flip, self.done = _costume(self.thing), self.state.facing < 0, self.state.hacked
        if self.arm:
            arm = sprites.pointing(sprites.mark("arm").frame(), self.arm)
            self.add_picture(arm, **self.base_for(self.arm))
        elif behaviour.moves == "fixed":
            self.add(sprites.mark("plate"), center=self.box.center)
        if "barrel" in sheet(f"sprites/{tag}"):
            barrel = sprites.find(tag, f"{Mood(own['mood']).name.lower()}_barrel", "barrel")
            pivot = self.box.centerx, behaviour.eye + (0 if behaviour.harmless else CHEST)
            degrees = own["pitch"] * PITCH_STEP
            self.add(barrel, lambda frame: sprites.turned(frame, degrees, flip), center=pivot)
        self.add(sprites.find(tag, *self.poses(), "idle"), flip=flip and behaviour.moves != "hover")
        if self.thing.hearing == 0 or self.thing.hearing > 100:
            ears = sprites.find("thoughts", "keen" if self.thing.hearing else "deaf")
            self.add(ears, midbottom=(self.box.centerx - 7 * self.state.facing, -1))


@LOOKS.of(Guard)
class GuardLook(EnemyLook):
    """He acts out the `pose` of his state, and lifts his head with his cone."""

    @classmethod
    def shows(cls, thing: Enemy) -> dict[str, int]:
        return super().shows(thing) | {"state": 1, "pitch": PITCH_STEP * DEGREE}

    def poses(self) -> list[str]:
        state, usual = self.state, super().poses()
        pose = enemy_at(self.world, self.row).graph.nodes[state.own["state"]].state.pose
        if not pose or state.moving or state.floats or state.airborne:
            return usual
        raised = state.own["pitch"] * PITCH_STEP < self.thing.tilt - PITCH_STEP
        return ["look_up" if raised and pose == "habit" else pose, *usual]


@LOOKS.of(Switch)
class SwitchLook(Look):
    command, shows_hack, headroom = "echo flip > /dev/switch", True, 4

    def effect(self) -> str:
        return "FLIP"

    def dress(self) -> None:
        self.add(self.art("on" if self.state.on else "off"))


def _costume(enemy: Enemy) -> str:
    return enemy.variant if enemy.variant and sheet(f"sprites/{enemy.variant}") else enemy.tag


@LOOKS.of(Shot)
class ShotLook(Look):
    layer = SHOT

    @classmethod
    def shows(cls, thing: Shot) -> dict[str, int]:
        return {"friendly": 1}

    def likeness(self) -> Hashable:
        return Shot

    def describe(self) -> list[str]:
        return ["on"] * EnemyColumns.of(self.world).friendly[self.row]

    def dress(self) -> None:
        self.add(self.art("on" if self.state.own["friendly"] else "idle"))


@hud.NOTICES.append
def _danger(world: World) -> hud.Notice | None:
    moods = world.columns["mood"][world.rows(THINKS | AWAKE)].tolist()
    if Mood.ATTACKING in moods:
        # A boss, and those that it lets out, attack without raising a "!", which is what counts.
        return 40, ("seen", "SEEN", RED) if world.status.seen else ("skull", "UNDER ATTACK", RED)
    return (10, ("notice", "HUNTED", AMBER)) if Mood.SEARCHING in moods else None


@REACTIONS.of(EnemyEvent.BEAM)
def _beam(world: World, event: Event) -> Reaction:
    at, row = EnemyColumns.of(world), event.row
    end = world.centre(event.value) if event.value else (at.known_x[row], at.known_y[row])
    beam = eye(enemy_at(world, row)), end, CYAN if at.hacked[row] else RED
    return Reaction((SPARK,), shake=1, beam=beam)


LOOKS[Drone] = EnemyLook.having(verb="BEFRIEND", command="chown me drone")
LOOKS[Crawler] = EnemyLook.having(verb="STEER", command="ssh root@crawler")
LOOKS[Turret] = EnemyLook.having(verb="RECRUIT", command="swap friend foe")
LOOKS[Camera] = EnemyLook.having(verb="BLIND AND RELAY", command="loop feed && proxy")
LOOKS[Hatch] = Look
PASSES["sight"].append(Cones)
PASSES["marks"] += Intentions, Marks
PASSES["inspector"].append(Thoughts)
_OPENING = Ring("LPI", 22), KICKED_UP
REACTIONS[EnemyEvent.SPAWN] = Reaction(_OPENING, afar=Word("HATCH", AMBER), outcome="open")
REACTIONS[EnemyEvent.NOTICE] = Reaction((Ring("ym", 12, 10),))
REACTIONS[EnemyEvent.GIVE_UP] = Reaction((Word("…", MIST),))
REACTIONS[EnemyEvent.AIM] = Reaction((SPARK,))
REACTIONS[EnemyEvent.SHOT] = Reaction((Ring("8R", 10, 6),), shake=1)
REACTIONS[EnemyEvent.IMPACT] = Reaction((SPARK, Spray("8Ro", 6, 10, 12, fall=4)))
REACTIONS[EnemyEvent.STUN] = Reaction((Ring("8ct", 16), SPARKS), shake=2, stop=3)
REACTIONS[EnemyEvent.HEAR] = Reaction((Ring("ym", 10, 8),))
REACTIONS[EnemyEvent.CALL] = Reaction((Ring("8LP", 44, 22),), afar=Word("RADIO", AMBER))
REACTIONS[EnemyEvent.ERRAND] = Reaction((Ring("8ct", 10, 8),))
REACTIONS[EnemyEvent.ROUSE] = Reaction((Ring("8LP", 16), Word("WAKE UP", AMBER)))
REACTIONS[EnemyEvent.CLICK] = Reaction((SPARK, Ring("8ym", 12, 10)), outcome="flipped")
REACTIONS[EnemyEvent.LOCK] = Reaction((Ring("8RB", 18),))
