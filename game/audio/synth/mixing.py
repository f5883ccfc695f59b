"""Performs scores and effects, and brings each to its set loudness."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from msgspec import Struct

from game.audio.synth import signal
from game.audio.synth.notation import Note
from game.audio.synth.score import Score, ScorePart
from game.audio.synth.signal import RATE, Samples, frames, gain
from game.audio.synth.voice import Voice, play

Instruments = Mapping[str, Sequence[Voice]]

MUSIC_LOUDNESS, MUSIC_CEILING = -20.0, 0.56
TENSE_LOUDNESS, TENSE_CEILING = -23.0, 0.38  # the two ceilings add up to less than 1
EFFECT_PUNCH, EFFECT_CEILING = -10.0, 0.8

_RUMBLE = 30  # hertz; nothing below is kept, DC included
_EDGE = 0.002  # seconds in which an effect is faded in and out


class Effect(Struct, frozen=True, forbid_unknown_fields=True):
    voices: tuple[Voice, ...]
    level: float = 0.0  # decibels
    room: float = 0.0  # seconds of reverberation


def perform(score: Score, instruments: Instruments) -> Samples:
    """One turn of the loop, in stereo."""
    return _master(_mix(score, instruments, tense=False), MUSIC_LOUDNESS, MUSIC_CEILING)


def perform_tense(score: Score, instruments: Instruments) -> Samples:
    """The layer that joins in during a chase: just as long, and mono to halve its memory."""
    mono = _mix(score, instruments, tense=True).mean(axis=0)
    return _master(mono, TENSE_LOUDNESS, TENSE_CEILING)


def perform_effect(effect: Effect) -> Samples:
    """In mono, because the game pans it."""
    sound = np.pad(play(effect.voices).mean(axis=0), (0, frames(effect.room + 0.02)))
    if effect.room:
        sound += 0.4 * signal.reverberated(sound, effect.room)[0]
    # Filtering is circular: without spare silence, the attack would leak into the tail.
    sound = _without_rumble(np.pad(sound, (0, RATE // 4)))[: len(sound)]
    sound *= gain(EFFECT_PUNCH + effect.level - signal.punch(sound))
    sound = signal.soften(sound, EFFECT_CEILING)
    time = signal.times(len(sound))
    return np.asarray(sound * np.minimum(np.minimum(time, time[::-1]) / _EDGE, 1), np.float32)


def _mix(score: Score, instruments: Instruments, *, tense: bool) -> Samples:
    count = frames(score.length * score.sixteenth)
    mix = np.zeros((2, count), np.float32)
    to_room, to_echo = np.zeros((2, count), np.float32)
    for name, notes in score.notes(tense=tense).items():
        part = score.parts[name]
        stem = _stem(score, part, instruments[part.instrument], notes, count)
        if part.pump:
            stem *= _pump(part.pump, frames(4 * score.sixteenth), count)
        stem *= gain(part.level - signal.loudness(stem))
        mono = stem.mean(axis=0)
        to_room += mono * part.reverb
        to_echo += mono * part.echo
        mix += stem * np.sqrt(np.array([[1 - part.pan], [1 + part.pan]], np.float32))
    echoes = signal.echoed(to_echo, frames(score.echo * score.sixteenth))
    return mix + echoes + signal.reverberated(to_room + 0.3 * echoes[0], score.room)


def _stem(
    score: Score, part: ScorePart, voices: Sequence[Voice], notes: Sequence[Note], count: int
) -> Samples:
    @cache
    def sound(pitch: int, length: int) -> Samples:
        hz = 440 * 2 ** ((pitch + part.transpose - 69) / 12)
        held = length - (1 - part.gate) * min(length, 2)
        return play(voices, hz, held * score.sixteenth)

    stem = np.zeros((2, count), np.float32)
    for note in notes:
        start = frames((note.start + score.swing * (note.start % 2)) * score.sixteenth)
        samples = sound(note.pitch, note.length) * note.force
        head, tail = samples[:, : count - start], samples[:, count - start :]
        stem[:, start : start + head.shape[1]] += head
        stem[:, : tail.shape[1]] += tail  # what rings past the end rings into the beginning
    return stem


def _pump(depth: float, beat: int, count: int) -> Samples:
    phase = np.arange(beat, dtype=np.float32) / beat
    dip = np.minimum(phase * 40, 1) * (1 - phase) ** 3
    return np.resize(1 - depth * dip, count).astype(np.float32)


def _master(mix: Samples, loudness: float, ceiling: float) -> Samples:
    mix = _without_rumble(mix)
    return signal.soften(mix * gain(loudness - signal.loudness(mix)), ceiling)


def _without_rumble(samples: Samples) -> Samples:
    response = signal.high_pass(signal.frequencies(samples.shape[-1]), _RUMBLE)
    return signal.filtered(samples, response)
