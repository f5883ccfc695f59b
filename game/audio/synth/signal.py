"""Filters, a room and a loudness meter.

All of it works on spectra, because numpy cannot vectorise a recursive filter. That makes it
circular too: the echo of a loop's last bar lands on its first, which is why loops have no seam.
"""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]  # time is the last axis; stereo is (2, n)

RATE = 32_000
_METER_BLOCK = RATE * 4 // 10
_KNEE = 0.6  # of the ceiling, below which `soften` changes nothing


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def times(count: int) -> Samples:
    return np.asarray(np.arange(count) / RATE, np.float32)


def frequencies(count: int) -> Samples:
    return np.fft.rfftfreq(count, 1 / RATE).astype(np.float32)


def noise(count: int, seed: int = 0) -> Samples:
    return np.random.default_rng(seed).standard_normal(count, dtype=np.float32)


def low_pass(hz: Samples, cutoff: float | Samples, resonance: float = 0.7) -> Samples:
    """The gain of a two-pole filter at each frequency."""
    squared = np.square(hz / cutoff)
    return np.asarray(1 / np.sqrt(np.square(1 - squared) + squared / resonance**2), np.float32)


def high_pass(hz: Samples, cutoff: float) -> Samples:
    return np.asarray(np.square(hz / cutoff) * low_pass(hz, cutoff), np.float32)


def filtered(samples: Samples, response: NDArray[np.inexact]) -> Samples:
    spectrum = np.fft.rfft(samples) * response
    return np.asarray(np.fft.irfft(spectrum, samples.shape[-1]), np.float32)


def reverberated(mono: Samples, seconds: float) -> Samples:
    """What a room gives back, in stereo, if a sound takes `seconds` to die away in it."""
    count = min(frames(seconds), len(mono))
    hz, time = frequencies(count), times(count)
    hiss = np.stack([noise(count, seed) for seed in (1, 2)])
    dark = filtered(hiss, high_pass(hz, 220) * low_pass(hz, 1800))
    bright = filtered(hiss, high_pass(hz, 1800) * low_pass(hz, 6500))
    fall = np.exp(-6.9 * time / seconds)
    room = (dark * fall + 0.6 * bright * fall**2) * np.clip((time - 0.015) / 0.02, 0, 1)
    room /= np.sqrt(np.square(room).sum(axis=1, keepdims=True)) * 2
    return filtered(mono, np.fft.rfft(room.astype(np.float32), len(mono)))


def echoed(mono: Samples, delay: int) -> Samples:
    """Four fading repeats, left and right in turn."""
    echoes = np.zeros((2, len(mono)), np.float32)
    for repeat in range(4):
        mono = 0.5 * (mono + np.roll(mono, 2))  # each a little duller than the last
        echoes[repeat % 2] += np.roll(mono, delay * (repeat + 1)) * 0.5**repeat
    return echoes


def soften(samples: Samples, ceiling: float) -> Samples:
    """Rounds off the rare peaks, so that none reaches the ceiling."""
    knee, room = ceiling * _KNEE, ceiling * (1 - _KNEE)
    linear = np.clip(samples, -knee, knee)
    return np.asarray(linear + room * np.tanh((samples - linear) / room), np.float32)


def block_powers(samples: Samples, block: int = _METER_BLOCK) -> Samples:
    """The power of each block, weighted for the ear roughly as broadcast meters do."""
    channels = np.atleast_2d(samples)
    channels = np.pad(channels, ((0, 0), (0, -channels.shape[1] % block)))
    spectra = np.abs(np.fft.rfft(channels.reshape(len(channels), -1, block)))
    hz = frequencies(block)
    weight = high_pass(hz, 60) * (1 + 0.58 * high_pass(hz, 1500))
    power = np.square(spectra * weight).sum(axis=2).mean(axis=0)
    return np.asarray(power * 4 / block**2, np.float32)


def loudness(samples: Samples) -> float:
    """In decibels, close to LUFS. Rests do not count, and mono is heard from both speakers."""
    powers = block_powers(samples)
    return float(10 * np.log10(powers[powers > powers.mean() / 10].mean()) - 0.7)


def punch(samples: Samples) -> float:
    """The loudness of the loudest tenth of a second, by which a short sound is judged."""
    return float(10 * np.log10(block_powers(samples, RATE // 10).max()) - 0.7)
