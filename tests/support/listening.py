"""Measurements of what a player put out, when it played the scores in tones/."""

from pathlib import Path

import numpy as np

TONES = Path(__file__).with_name("tones")
HUM, TENSE, WHINE, BEEP, BOOP = 200, 1500, 600, 3000, 900


def strength(samples, rate, hz):
    """The amplitude of one frequency in one channel."""
    window = np.hanning(len(samples))
    probe = np.exp(-2j * np.pi * hz * np.arange(len(samples)) / rate)
    return 2 * abs(np.sum(samples * window * probe)) / window.sum()


def assert_unbroken_hum(samples, rate):
    period = rate // HUM
    peaks = np.abs(samples[: len(samples) // period * period]).reshape(-1, period).max(axis=1)
    assert peaks.min() > 0.5 * peaks.max() > 0.02, "a gap"
    # A sine's next sample follows from the last two. A click is whatever does not.
    predicted = 2 * np.cos(2 * np.pi * HUM / rate) * samples[1:-1] - samples[:-2]
    assert np.abs(samples[2:] - predicted).max() < 0.01 * peaks.max(), "a click"
