"""Puts the running game's own screens under the control of recorded inputs."""

from itertools import islice

import scenes
from editing import running_app

from game.app.campaign.campaign_play import CampaignPlay
from game.app.play.party import KEYBOARD
from game.app.play.play import Play
from game.formats.campaign import load_solution, load_stage, solution_names
from game.formats.link import decode_run, encode
from game.formats.run import Input
from game.host.events import Button

AIMING_TICKS = 6  # before each hack; in slow motion, they last for 24 frames
HACK_KEYS = "KeyX", "KeyK"  # of each player


class Recorded:
    """Mixed into a play screen. Hack is held before each hack, as a player would hold it."""

    def follow(self, turns):
        script, world, step = list(turns), self.world, self.attempt.step

        def ahead(count):
            return script[world.status.played : world.status.played + count] or [(Input(),)]

        # No closure holds the screen, or its terrain would wait for the collector.
        self.attempt.step = lambda *_, timings: step(*ahead(1)[0], timings=timings)
        self._ahead, self._holding = ahead, set()
        self.app.partner = KEYBOARD if len(script[-1]) > 1 else ""
        self.app.go(self)

    def update(self, frame):
        soon = (pair for turn in self._ahead(AIMING_TICKS) for pair in enumerate(turn))
        aiming = {HACK_KEYS[seat] for seat, held in soon if held.target}
        if aiming != self._holding and not frame.events:  # a second reading would lose real keys
            events = [Button(key, key in aiming) for key in aiming ^ self._holding]
            self._holding = aiming
            self.app.controls.read(frame._replace(events=events))
        super().update(frame)


class RecordedCampaignPlay(Recorded, CampaignPlay):
    pass


class RecordedPlay(Recorded, Play):
    pass


def solutions():
    levels = running_app().catalogue.order
    return [[level, name] for level in levels for name in solution_names(level)]


def begin_solution(level, name):
    """Returns its length in ticks."""
    run = load_solution(level, name)
    RecordedCampaignPlay(running_app(), level).follow(run.turns())
    return run.ticks


def begin_in_series(series, level, code):
    stage = load_stage(level, f"{running_app().catalogue.folder}/{series}")
    RecordedPlay(running_app(), stage).follow(decode_run(code).turns())


def begin_scene(name, ticks, idle=0):
    inputs = [Input()] * idle + [*islice(scenes.pacing(), ticks)]
    RecordedPlay(running_app(), getattr(scenes, name)()).follow(zip(inputs))


def progress():
    """The tick, or None once the stage is cleared."""
    attempt = running_app().stack[0].attempt
    assert not attempt.dead, f"the hero died at tick {attempt.world.status.played}"
    return None if attempt.cleared else attempt.world.status.played


def die():
    world = running_app().top.world
    world.rules[world.hero].destroy("pit")


def autosave_next():
    running_app().top.autosave.unsaved_for = float("inf")


def link_to(level):
    return encode(running_app().catalogue.stage(level), load_solution(level))
