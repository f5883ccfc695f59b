import msgspec
import pytest

from game.audio.cues import Ui
from game.audio.director import MAX_PER_FRAME, TENSION_HOLD, Director
from game.engine.events import Event, Happened
from game.formats.model import Stage
from game.things.carriers.rules import CarrierEvent
from game.things.doors.rules import DoorEvent
from game.things.enemies.mind import EnemyEvent
from game.things.pickups.rules import PickupEvent


class Studio:
    """A director, its clock, and a `Sound` that notes what it is told."""

    def __init__(self):
        self.now = 0.0
        self.played, self.tracks, self.mixes = [], [], []
        self.director = Director(self, lambda: self.now)

    def play(self, name, volume, pan, rate):
        self.played.append({"name": name, "volume": volume, "pan": pan, "rate": rate})

    def music(self, name):
        self.tracks.append(name)

    def mix(self, music, effects, tension, muffle):
        self.mixes.append({"volumes": (music, effects), "tension": tension, "muffle": muffle})

    def hear(self, *events, after=0.5):
        self.now += after
        self.director.hear(events, 0, 0)

    def pass_frames(self, count, seconds=1 / 60):
        """How many sounds have been started by the end of each."""
        counts = []
        for _ in range(count):
            self.now += seconds
            self.director.catch_up()
            counts.append(len(self.played))
        return counts

    def heard(self, field):
        return [sound[field] for sound in self.played]


@pytest.fixture
def studio():
    return Studio()


def at(what, x=0, value=0):
    return Event(what, 1, x, 0, value)


def test_effects_are_panned_to_their_side_and_fade_with_distance(studio):
    for x in (0, -150, 300, 3000):
        studio.hear(at(Happened.THUD, x))
    centre, left, right = studio.played
    assert left["pan"] < centre["pan"] == 0 < right["pan"] < 1
    assert 1 == centre["volume"] > left["volume"] > right["volume"] > 0


def test_a_countdown_is_heard_from_anywhere_and_rises_as_time_runs_out(studio):
    for seconds in (3, 2, 1):
        studio.hear(at(Happened.COUNTDOWN, 9000, seconds))
    assert min(studio.heard("volume")) > 0.99
    first, second, third = studio.heard("rate")
    assert first < second < third


def test_a_crowded_frame_plays_only_its_most_important_sounds(studio):
    knocks = (Happened.STEP, Happened.THUD, DoorEvent.BUMP, DoorEvent.BREAK, CarrierEvent.BOUNCE)
    studio.hear(*map(at, knocks), at(Happened.ALERT, 400), at(Happened.DEATH))
    assert studio.pass_frames(5) == [2, 3, MAX_PER_FRAME, MAX_PER_FRAME, MAX_PER_FRAME]
    assert studio.heard("name")[:2] == ["death", "alert"]
    assert "step" not in studio.heard("name")


def test_a_sound_that_has_waited_long_enough_starts_out_of_turn(studio):
    studio.hear(at(Happened.THUD), at(Happened.DEATH), at(Happened.ALERT))
    assert studio.pass_frames(1, seconds=0.1) == [3]


def test_of_many_like_events_only_the_nearest_is_played(studio):
    studio.hear(*(at(EnemyEvent.SHOT, x) for x in (300, -20, 200)))
    studio.hear(at(EnemyEvent.SHOT), after=1 / 60)
    assert studio.heard("volume") == [1]


def test_a_harder_landing_is_louder(studio):
    studio.hear(at(Happened.LAND, value=100))
    studio.hear(at(Happened.LAND, value=400))
    soft, hard = studio.heard("volume")
    assert soft < hard <= 1


def test_trinkets_in_quick_succession_climb_a_scale(studio):
    for wait in (0.3, 0.3, 0.3, 5):
        studio.hear(at(PickupEvent.TRINKET), after=wait)
    assert studio.heard("rate") == [1, 9 / 8, 5 / 4, 1]


def test_the_tense_layer_outlasts_the_hunt_a_little(studio):
    studio.director.update(hunted=True)
    studio.now += TENSION_HOLD / 2
    studio.director.update()
    assert studio.mixes[-1]["tension"] == 1
    studio.now += TENSION_HOLD
    studio.director.update()
    assert [mix["tension"] for mix in studio.mixes] == [0, 1, 0]


def test_hack_mode_sounds_once_each_way_and_muffles_the_music(studio):
    for hacking in (True, True, True, False, False):
        studio.now += 0.1
        studio.director.update(hacking=hacking)
    assert studio.heard("name") == ["hack_in", "hack_out"]
    assert [mix["muffle"] > 0 for mix in studio.mixes] == [False, True, False]


@pytest.mark.parametrize("hertz", [30, 60, 240])
def test_rollback_chatters_at_one_pace_on_any_display(studio, hertz):
    for _ in range(hertz):
        studio.now += 1 / hertz
        studio.director.update(rewinding=True)
    assert studio.heard("name") in (["rewind"] * 8, ["rewind"] * 9)


def test_volumes_are_separate_and_mute_silences_both(studio):
    studio.director.set_volumes(0, 1)
    studio.director.ui(Ui.MOVE)
    studio.director.set_volumes(0.5, 1, muted=True)
    studio.director.ui(Ui.BACK)
    studio.director.set_volumes(0.5, 1)
    assert [mix["volumes"] for mix in studio.mixes[1:]] == [(0, 1), (0, 0), (0.25, 1)]
    assert studio.heard("name") == ["move"]


def test_a_stage_chooses_its_music_and_the_current_track_is_not_restarted(studio):
    corner = {"x": 1, "y": 1}
    stage = {"version": 1, "width": 4, "height": 4, "start": corner, "exit": corner}
    for music in ("theme", "mine", "boss", "none"):
        chosen = msgspec.convert(stage | {"theme": "mine", "music": music}, Stage)
        studio.director.stage_music(chosen)
    assert studio.tracks == ["mine", "boss", None]
