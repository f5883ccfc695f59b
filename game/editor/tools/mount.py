"""The drag that mounts a thing on an elevator."""

from game.audio.cues import Ui
from game.editor.model import mounting
from game.editor.model.parts import name_of
from game.editor.tools.tool import Gesture


class Mount(Gesture):
    """From a thing's clamp to an elevator. Anywhere else takes it off the one that it is on."""

    key: int

    @property
    def target(self) -> int | None:
        """The elevator under the pointer, even where something stands in front of it."""
        found = self.bench.thing_at(self.place, slack=self.bench.reach, lifts=True)
        return None if found == self.key else found

    def release(self) -> None:
        bench, thing = self.bench, self.level.things[self.key]
        if self.wandered and (target := self.target) is not None:
            mounting.mount(self.level, self.key, target)
            bench.say(f"{name_of(thing)} mounted. It goes wherever the elevator does.")
            bench.sound(Ui.WIRE)
        elif self.wandered and thing.mount:
            mounting.unmount(self.level, self.key)
            bench.say(f"{name_of(thing)} taken off its elevator.")
            bench.sound(Ui.ERASE)
        else:
            bench.say("Drag the clamp to an elevator, to mount this on it.")
