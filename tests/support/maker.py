"""The whole game on a scripted host, with hands for the editor."""

from game.editor.model.drafts import library
from game.formats.reader import write_stage
from game.host.events import FileOpened, Pointer
from tests.support.player import Player

UPRIGHT = (270, 480)


class Maker(Player):
    def __init__(self, fragment="edit", touch=False, **options):
        super().__init__(fragment, **options)
        self.touch = touch

    @property
    def editor(self):
        return self.state.__self__.stack[0]

    @property
    def level(self):
        return self.editor.level

    def point(self, x, y):
        """The middle of a tile, on the screen."""
        return self.editor.bench.view.point(x + 0.5, y + 0.5)

    def trace(self, *points, **how):
        """Press at the first point, move through the rest, and let go."""
        phases = ["down", *["move"] * (len(points) - 1)]
        for phase, point in [*zip(phases, points, strict=True), ("up", points[-1])]:
            self.send(Pointer(phase, *point, touch=self.touch, **how))
            self.step()

    def drag(self, *tiles, **how):
        self.trace(*(self.point(*tile) for tile in tiles), **how)

    def push(self, *names):
        for name in names:
            self.hesitate()
            self.trace(self["buttons"][name])

    def rest(self):
        self.step(12, 0.1)

    def checked(self):
        """Whether the level is clear-checked, once its run has been replayed."""
        self.step()
        self.until(lambda: not self["checking"], 5000)
        return self["proven"]

    def reloaded(self):
        return Maker(self.fragment, shelf=self.shelf)

    def drop(self, stage, run=None):
        self.send(FileOpened("level.json", write_stage(stage, run)))
        self.step(2)
        return self

    def things(self, tag):
        return [thing for thing in self.level.stage().things if thing.tag == tag]

    def drafts(self):
        return [entry.open().stage for entry in library(self.storage) if entry.envelope]

    def item(self, label):
        """Of the open dialog, by the start of its label."""
        return next(one for one in self.dialog.items if getattr(one, "label", "").startswith(label))

    def warnings_shown(self):
        return " ".join(one.text for one in self.dialog.items if getattr(one, "warning", False))

    def run_to_the_exit(self):
        self.press("ArrowRight")
        self.until(lambda: self["screen"] == "edit", seconds=1 / 15)
        self.release("ArrowRight")
        self.step()

    def clear_it(self):
        """The starter level, whose one terminal is in reach of the start."""
        self.push("play")
        self.tap("KeyX")
        self.run_to_the_exit()
