"""One oscillator with its filter and envelopes. Instruments and effects are stacks of these."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.audio.synth.signal import (
    RATE,
    Samples,
    filtered,
    frames,
    frequencies,
    high_pass,
    low_pass,
    noise,
    times,
)

Wave = Literal["sine", "triangle", "saw", "square", "pulse", "noise"]

_TABLE = 2048
_SWEEP_STAGES = 10
_HIGHEST_HARMONIC = RATE * 0.45


class Voice(Struct, frozen=True, forbid_unknown_fields=True):
    """Times are in seconds, intervals in semitones and frequencies in hertz."""

    wave: Wave = "sine"
    gain: float = 1.0

    hz: float = 0.0  # a fixed pitch, instead of the note's
    ratio: float = 1.0
    bend: tuple[float, float] = (0.0, 1.0)  # starts this far off, and settles in this time
    slide: float = 0.0  # a second
    vibrato: tuple[float, float] = (0.0, 5.5)  # depth and rate
    spread: float = 0.0  # detunes a copy to each side

    fm: tuple[float, float, float] | None = None  # the modulator's ratio, depth and decay
    cutoff: float = 14_000.0
    sweep: tuple[float, float] | None = None  # the cutoff starts here, and settles in this time
    resonance: float = 0.7
    floor: float = 0.0  # a high-pass filter
    drive: float = 0.0

    attack: float = 0.002
    decay: float = 1.0
    sustain: float = 0.0
    release: float = 0.04
    hold: float = 0.0  # a fixed length, instead of the note's
    tremolo: tuple[float, float] = (0.0, 0.0)  # depth and rate

    at: float = 0.0  # a late start
    steps: tuple[float, ...] = (0.0,)  # played once at each of these intervals,
    every: float = 0.0  # this far apart


def play(voices: Sequence[Voice], hz: float = 440.0, seconds: float = 0.1) -> Samples:
    """One note in stereo, from silence to silence."""
    strokes = [
        (
            frames(voice.at + index * voice.every),
            _stroke(voice, (voice.hz or hz) * voice.ratio * 2 ** (step / 12), seconds),
        )
        for voice in voices
        for index, step in enumerate(voice.steps)
    ]
    note = np.zeros((2, max(start + stroke.shape[-1] for start, stroke in strokes)), np.float32)
    for start, stroke in strokes:
        note[:, start : start + stroke.shape[-1]] += stroke
    return note


def _stroke(voice: Voice, hz: float, seconds: float) -> Samples:
    held = voice.hold or seconds
    time = times(frames(held + voice.release))
    tone = _hiss(voice, time, seed=round(hz)) if voice.wave == "noise" else _tone(voice, time, hz)
    if voice.drive:
        tone = np.tanh(tone * voice.drive)
    return np.asarray(tone * (_envelope(voice, time, held) * voice.gain), np.float32)


def _envelope(voice: Voice, time: Samples, held: float) -> Samples:
    rise = np.minimum(time / voice.attack, 1)
    body = voice.sustain + (1 - voice.sustain) * np.exp(-time / voice.decay)
    fade = np.square(np.clip(1 - (time - held) / voice.release, 0, 1))
    depth, rate = voice.tremolo
    flutter = 1 - depth * np.square(np.sin(np.pi * rate * time))
    return np.asarray(rise * body * fade * flutter, np.float32)


def _tone(voice: Voice, time: Samples, hz: float) -> Samples:
    (bend, settling), (depth, rate) = voice.bend, voice.vibrato
    # Vibrato swells in, as a singer's does.
    vibrato = depth * np.sin(2 * np.pi * rate * time) * np.minimum(time * rate / 2, 1)
    pitch = hz * np.exp2((bend * np.exp(-time / settling) + voice.slide * time + vibrato) / 12)
    cycles = np.cumsum(pitch, dtype=np.float64) / RATE
    if voice.fm:
        ratio, amount, decay = voice.fm
        cycles += np.sin(2 * np.pi * ratio * cycles) * np.exp(-time / decay) * amount / (2 * np.pi)

    cutoffs, stage, blend = _sweep(voice, time)
    tables = _tables(voice, hz, float(pitch.max()), cutoffs)

    def read(detune: float, phase: float) -> Samples:
        place = (cycles * 2 ** (detune / 12) + phase) * _TABLE
        index = place.astype(np.int64) % _TABLE
        before = tables[stage, index]
        return np.asarray(before + (tables[stage + 1, index] - before) * blend, np.float32)

    centre = read(0, 0)
    if not voice.spread:
        return centre
    sides = np.stack([read(-voice.spread, 0.31), read(voice.spread * 0.87, 0.67)])
    return np.asarray(0.6 * (centre + sides), np.float32)


def _tables(voice: Voice, hz: float, highest: float, cutoffs: Samples) -> Samples:
    """One cycle at each cutoff, built from only the harmonics that cannot alias."""
    count = int(np.clip(_HIGHEST_HARMONIC / highest, 1, _TABLE // 8))
    n = np.arange(1, count + 1, dtype=np.float32)
    harmonics = {
        "sine": n == 1,
        "triangle": np.sin(n * np.pi / 2) / n**2,
        "saw": 0.6 / n,
        "square": n % 2 / n,
        "pulse": np.sin(n * np.pi / 4) / n,
    }[voice.wave]
    spectra = np.pad(harmonics * _response(voice, n * hz, cutoffs), ((0, 0), (1, 0)))
    return np.asarray(np.fft.irfft(spectra * -0.5j * _TABLE, _TABLE), np.float32)


def _hiss(voice: Voice, time: Samples, seed: int) -> Samples:
    cutoffs, stage, blend = _sweep(voice, time)
    count = 1 << len(time).bit_length()
    bands = filtered(noise(count, seed), _response(voice, frequencies(count), cutoffs))
    bands *= 0.5 / bands.std(axis=1, keepdims=True)
    index = np.arange(len(time))
    return np.asarray(bands[stage, index] * (1 - blend) + bands[stage + 1, index] * blend)


def _response(voice: Voice, hz: Samples, cutoffs: Samples) -> Samples:
    response = low_pass(hz, cutoffs[:, None], voice.resonance) * low_pass(hz, 2 * cutoffs[:, None])
    return response * high_pass(hz, voice.floor) if voice.floor else response


def _sweep(voice: Voice, time: Samples) -> tuple[Samples, NDArray[np.intp], Samples]:
    """A moving filter as a few fixed ones: their cutoffs, and where each sample is between them."""
    start, settling = voice.sweep or (voice.cutoff, 1.0)
    cutoffs = np.geomspace(voice.cutoff, start, _SWEEP_STAGES if voice.sweep else 2)
    blend, stage = np.modf(np.exp(-time / settling) * (len(cutoffs) - 1.001))
    return cutoffs.astype(np.float32), stage.astype(np.intp), blend
