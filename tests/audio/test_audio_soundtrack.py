"""Measures the files that ship, as a decoder gives them back."""

import io
from typing import get_args

import msgspec
import numpy as np
import pytest
import soundfile

from game.audio.cues import CUES, Ui
from game.audio.render import (
    MARGIN,
    SEAM,
    read_effects,
    read_instruments,
    read_tracks,
    rendered_audio,
)
from game.audio.synth.mixing import MUSIC_LOUDNESS, perform_effect
from game.audio.synth.signal import RATE, frames, loudness, punch
from game.audio.synth.voice import play
from game.engine.events import happenings
from game.formats.fields import Theme
from game.formats.model import Music
from game.host.sound_index import INDEX_FILE, SoundIndex, joined

TRACKS = sorted(set(get_args(Music)) - {"theme", "none"})
FORMATS = ["ogg", "mp3"]


@pytest.fixture(scope="module")
def index():
    return msgspec.json.decode((rendered_audio() / INDEX_FILE).read_bytes(), type=SoundIndex)


def decoded(index, name, suffix):
    pieces = index.pieces(rendered_audio() / f"{name}.{suffix}")
    return [soundfile.read(io.BytesIO(one), dtype="float32", always_2d=True)[0] for one in pieces]


def rms(samples):
    return np.sqrt(np.mean(np.square(samples)))


def test_every_event_and_interface_action_has_an_effect(index):
    assert sorted(index.effects) == sorted(member.name.lower() for member in (*happenings(), *Ui))


def test_every_event_has_a_cue():
    assert all(CUES[what].reach for what in happenings())


def test_every_zone_has_a_minute_of_music_and_a_tense_layer(index):
    assert sorted(index.tracks) == TRACKS
    for zone in get_args(Theme):
        assert index.tracks[zone].seconds >= 60
        assert len(index.tracks[zone].layers) == 2


@pytest.mark.parametrize("name", TRACKS)
def test_every_track_opens_a_phrase_with_the_motif(name):
    def quotes_motif(notes):
        steps = np.diff([note.pitch for note in notes]).tolist()
        return any(steps[at : at + 4] in ([5, 2, 1, -1], [5, 2, 2, -2]) for at in range(len(steps)))

    assert any(map(quotes_motif, read_tracks()[name].notes().values()))


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("name", TRACKS)
def test_a_track_is_level_centred_unclipped_and_joins_up(index, name, suffix):
    track = index.tracks[name]
    files, seam = [decoded(index, layer, suffix) for layer in track.layers], frames(SEAM)
    layers = [joined(pieces, frames(track.seconds)).T for pieces in files]
    assert loudness(layers[0]) == pytest.approx(MUSIC_LOUDNESS, abs=0.5)
    assert np.abs(sum(layers)).max() < 0.95
    fade = np.linspace(0, 1, seam)[:, None]
    for layer, padded in zip(layers, files, strict=True):
        pieces = [piece[frames(MARGIN) : -frames(MARGIN)] for piece in padded]
        assert sum(len(piece) - seam for piece in pieces) == layer.shape[1]
        assert np.abs(layer.mean(axis=1)).max() < 1e-3
        # Both sides of each seam have the same music, give or take the codec's noise.
        heads = np.array([piece[:seam] * (1 - fade) for piece in pieces[1:] + pieces[:1]])
        tails = np.array([piece[-seam:] * fade for piece in pieces])
        assert rms(heads - tails) < 0.35 * rms(heads)


def test_every_note_starts_and_ends_in_silence():
    for name, voices in read_instruments().items():
        note = play(voices, 220, 0.2)
        assert np.abs(note[:, [0, -1]]).max() < 1e-3 * np.abs(note).max(), name


def test_effects_have_no_click_offset_or_clipping():
    for name, effect in read_effects().items():
        sound = perform_effect(effect)
        assert sound[0] == 0, name
        assert np.abs(sound[-RATE // 200 :]).max() < 0.01, name
        assert abs(sound.mean()) < 2e-3, name
        assert np.abs(sound).max() < 0.9, name


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_index_finds_each_effect_in_the_sheet(index, suffix):
    sheet = decoded(index, "effects", suffix)[0][:, 0]
    assert np.abs(sheet).max() < 0.95
    for name, (start, seconds) in index.effects.items():
        sound = sheet[frames(start) : frames(start + seconds)]
        assert -35 < punch(sound) < -8, name
        assert np.abs(sound[-RATE // 100 :]).max() < 0.005, name
