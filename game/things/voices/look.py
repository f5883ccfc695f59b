from game.engine.events import Event, Happened
from game.engine.world import World
from game.render import sprites
from game.render.looks import LOOKS, PICKUP, Look, Sprite
from game.render.reactions import ON_AIR, REACTIONS, Reaction
from game.things.voices.rules import Act, VoiceColumns
from game.things.voices.spec import Actor, Hint, Radio


class Unseen(Look):
    """Only the editor shows it."""

    traced, unseen_fields = False, ("lines",)

    def dress(self) -> None:
        pass

    @staticmethod
    def unseen(world: World, thing: Radio | Hint) -> bool:
        return not isinstance(thing, Radio) or thing.voice != "set"

    @staticmethod
    def sketch(thing: Radio | Hint) -> tuple[Sprite, ...]:
        return (Sprite(sprites.find(thing.tag, getattr(thing, "voice", "")).frames, 1, 0, 0),)


LOOKS[Hint] = Unseen


@LOOKS.of(Radio)
class RadioLook(Unseen):
    verb, command, rooted, icon_fields = "LISTEN", "tune --any", True, (("radius", 0),)

    @staticmethod
    def reach(thing: Radio) -> int:
        return thing.radius + 1

    def dress(self) -> None:
        self.badge_at = self.home.center
        if self.thing.voice == "set":
            self.add(self.usual(), midbottom=self.home.midbottom)


@REACTIONS.of(Happened.SPEECH)
def _on_air(world: World, event: Event) -> Reaction:
    radio = world.things[event.row]
    return Reaction(()) if isinstance(radio, Radio) and radio.voice != "set" else ON_AIR


@LOOKS.of(Actor)
class ActorLook(Look):
    layer, traced = PICKUP, False

    @classmethod
    def shows(cls, thing: Actor) -> dict[str, int]:
        return {"act": 1}

    def dress(self) -> None:
        actor, act = self.thing, self.state.own["act"]
        if self._on_stage(act):
            pose = "walk" if act == Act.WALKING else "cheer" if act and actor.cheers else ""
            art = sprites.find("story", f"{actor.who}_{pose}", actor.who)
            self.add(art, flip=self.state.facing < 0)

    def speaks_as(self) -> str:
        return self.thing.who if self._on_stage(VoiceColumns.of(self.world).act[self.row]) else ""

    @staticmethod
    def sketch(thing: Actor) -> tuple[Sprite, ...]:
        picture = sprites.find("story", thing.who).frame(0, thing.facing == "left")
        outline = sprites.in_shades(picture, "detc")
        left, top = outline.get_rect(midbottom=(8, 16)).topleft
        return Sprite([outline], 1, left, top), Sprite(sprites.find("actor").frames, 1, 5, top - 7)

    def _on_stage(self, act: int) -> bool:
        return not {Act.WAITING: self.thing.enters, Act.DONE: self.thing.leaves}.get(Act(act))
