import shutil

import numpy as np
import pytest

from game.audio.render import rendered_audio
from game.audio.synth.notation import ScoreError, read_chords, read_line
from game.audio.synth.signal import RATE, loudness, times
from game.audio.synth.voice import Voice, play
from tests.support.listening import TONES, strength


def notes(line, chords):
    return [note[:3] for note in read_line(line, read_chords(chords, 16), 16, low=48)]


def test_lengths_carry_over_and_ties_cross_the_bar_line():
    assert notes("A4:4 Bb4 r C#5 | ~:2 r:14", "C C") == [(0, 4, 69), (4, 4, 70), (12, 6, 73)]


def test_a_short_line_repeats_and_follows_the_chords():
    assert [pitch for *_, pitch in notes("1:8 3'", "C Am,F")] == [48, 64, 57, 69]


def test_a_star_is_the_whole_chord_within_one_octave():
    assert sorted(pitch for *_, pitch in notes("*:16", "G")) == [50, 55, 59]


def test_a_grid_has_a_mark_for_each_sixteenth():
    assert [start for start, *_ in notes("X... x... ..o. ....", "C")] == [0, 4, 10]


def test_a_high_saw_is_in_tune_and_does_not_alias():
    note = play([Voice(wave="saw", sustain=1)], 3520, 0.5)[0]
    assert strength(note, RATE, 3520) > 0.4
    assert strength(note, RATE, RATE - 6 * 3520) < 1e-3  # a naive saw gives 0.1


def test_a_sweep_starts_bright_and_ends_dark():
    note = play([Voice(wave="saw", sustain=1, cutoff=300, sweep=(8000, 0.2))], 200, 1)[0]
    assert strength(note[:1600], RATE, 2000) > 20 * strength(note[-4000:-2400], RATE, 2000)


def test_the_meter_agrees_with_the_broadcast_reference_tone():
    tone = 10 ** (-23 / 20) * np.sin(2 * np.pi * 1000 * times(2 * RATE))
    assert loudness(np.stack([tone, tone])) == pytest.approx(-23, abs=1.5)


@pytest.fixture
def scores(tmp_path):
    return shutil.copytree(TONES, tmp_path / "scores")


def rewrite(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_audio_is_rendered_again_only_when_a_score_changes(scores, tmp_path):
    first = rendered_audio(scores, tmp_path / "cache")
    written = (first / "hum.ogg").stat().st_mtime_ns
    assert rendered_audio(scores, tmp_path / "cache") == first
    assert (first / "hum.ogg").stat().st_mtime_ns == written
    rewrite(scores / "instruments.toml", "200", "300")
    assert rendered_audio(scores, tmp_path / "cache") != first


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("r:8 x", "r:8 x:7", "section 'only', part 'calm': bar 1 has 15 sixteenths, not 16"),
        ("r:8 x", "r:8 H4", "'H4' is not a note"),
        ('"C"', '"Cwhat"', "'Cwhat' is not a chord"),
        ('"middle"', '"kazoo"', "no instrument 'kazoo'"),
        ('["only"]', '["bridge"]', "no section 'bridge'"),
        ('calm = "r', 'clam = "r', "no part 'clam'"),
        ("r:8 x", "r:16", "part 'calm' plays no notes"),
        ("tempo = 240", "tempo = 0", "tempo"),
        ("tempo", "tmepo", "unknown field `tmepo`"),
    ],
)
def test_a_slip_in_a_score_is_named_and_nothing_is_cached(scores, tmp_path, old, new, message):
    rewrite(scores / "tracks" / "whine.toml", old, new)
    with pytest.raises(ScoreError, match=f"whine.toml: .*{message}"):
        rendered_audio(scores, tmp_path / "cache")
    assert not list((tmp_path / "cache").iterdir())
