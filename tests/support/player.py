"""The whole game on a scripted host, with a small campaign of its own."""

import msgspec

import main
from game.engine.attempt import Attempt
from game.formats.reader import write_run, write_stage
from game.formats.run import RIGHT, Input
from game.formats.story import Campaign, Credit, Ending, Listing, Speech, StoryShot, Zone
from game.host.events import FocusLost
from game.saves.codec import decode
from game.saves.model import Save
from game.things.doors.spec import Door
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Intel
from tests.support.arena import stage_of
from tests.support.scripted_host import ScriptedHost

UPRIGHT = (270, 400)
MEMO = "Parking\nThe roof is not a car park."

# Lava to the left; to the right a door that the terminal opens, a disc, and the exit.
CORRIDOR = """
    ............
    ............
    ............
    ..@.......X.
    ~###########
"""


def corridor(*more, **fields):
    things = Terminal(3, 3, links=("gate",)), Door(5, 3, "gate", height=4), Intel(7, 3, text=MEMO)
    return stage_of(CORRIDOR, *things, *more, **{"title": "Corridor", "par": 600} | fields)


def clearing_run(stage):
    attempt = Attempt(stage)
    attempt.step(Input(target=1))
    for _ in range(300):
        attempt.step(Input(RIGHT))
    assert attempt.cleared
    return attempt.run()


def write_campaign(folder):
    briefing = Speech("The door is locked.", "Fixer"), Speech("So ask it nicely.", "Fixer")
    listings = Listing("a", briefing=briefing), Listing("b"), Listing("c"), Listing("d")
    endings = tuple(
        Ending(title, least, (StoryShot(speeches=(Speech(title),), seconds=0.1),))
        for title, least in (("Bad", 0), ("Fair", 50), ("Good", 100))
    )
    campaign = Campaign(
        version=1,
        id="test",
        zones=(Zone("Basement", listings),),
        endings=endings,
        credits=(Credit("Made by", "Us"),),
    )
    (folder / "solutions").mkdir()
    (folder / "campaign.json").write_bytes(msgspec.json.encode(campaign))
    (folder / "solutions" / "a.json").write_bytes(write_run(clearing_run(corridor())))
    for listing in listings:
        (folder / f"{listing.id}.json").write_bytes(write_stage(corridor()))


class Player(ScriptedHost):
    def __init__(self, fragment="", **options):
        super().__init__(fragment, **options)
        self.start(main.main(self))

    def __getitem__(self, name):
        return self.state()[name]

    def until(self, condition, patience=900, seconds=1 / 60):
        """Step until the condition holds, and return how many frames that took."""
        for frames in range(patience):
            if condition():
                return frames
            self.step(seconds=seconds)
        raise AssertionError(f"it never happened: {self.state()}")

    def reach(self, screen):
        self.until(
            lambda: self["screen"] == screen and self.state().get("ready", True), 300, 1 / 15
        )

    def hold(self, code, frames):
        self.press(code)
        self.step(frames)
        self.release(code)

    def choose(self, *labels):
        """Pick rows by the start of their labels, with the keys alone."""
        for label in labels:
            down = ["ArrowDown"] * len(self["menu"])
            for key in *down, "ArrowRight", *down:  # cards keep to their column
                if not self["focus"].startswith(label):
                    self.tap(key)
            assert self["focus"].startswith(label), self["menu"]
            self.hesitate()
            self.tap("Enter")

    def hesitate(self):
        """For long enough that the next press is not the second half of a double one."""
        self.step(6, seconds=0.1)

    def point_at(self, label, touch=False):
        self.hesitate()
        self.click(*self["menu"][label], touch=touch)

    def clear(self, hack="KeyX", right="ArrowRight"):
        self.tap(hack)
        self.press(right)
        self.reach("tally")
        self.release(right)

    def look_away(self):
        self.send(FocusLost())
        self.step()

    def saved(self, slot=1):
        return decode(self.shelf[f"slot{slot}"], Save)

    def heard(self, words):
        return any(words in text for text in self.announced)
