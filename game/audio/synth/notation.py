"""Reads the lines of a score: chords, melodies and drum grids. docs/audio.md has the notation."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ACCIDENTALS = {"": 0, "#": 1, "b": -1}
_QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "dim": (0, 3, 6),
    "sus4": (0, 5, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "m7b5": (0, 3, 6, 10),
    "9": (0, 4, 7, 10, 14),
    "m9": (0, 3, 7, 10, 14),
}
_HITS = {"X": 1.0, "x": 0.7, "o": 0.35}
_PLAIN, _ACCENTED = 0.75, 1.0

_PITCH = re.compile(r"([A-G])([#b]?)(\d)")
_CHORD = re.compile(r"([A-G])([#b]?)(.*)")
_DEGREE = re.compile(r"([1357])('*)")
_TOKEN = re.compile(r"([^:!]+)(!?)(?::([1-9]\d*))?")
_GRID = re.compile(r"[Xxo.|\s]+")


class ScoreError(ValueError):
    """A score that cannot be played. The message says where and why."""


class Note(NamedTuple):
    start: int  # in sixteenths
    length: int
    pitch: int  # as in MIDI: 60 is C4
    force: float


class Chord(NamedTuple):
    root: int
    intervals: tuple[int, ...]

    def degree(self, number: int, low: int) -> int:
        """The root (1), third, fifth or seventh, over the first root at or above `low`."""
        return _above(low, self.root) + (*self.intervals, 12)[number // 2]

    def voicing(self, low: int) -> list[int]:
        """Folded into one octave, so that changes move by step. A rich chord drops its root."""
        intervals = self.intervals[1:] if len(self.intervals) > 3 else self.intervals
        return [_above(low, self.root + interval) for interval in intervals]


def read_pitch(text: str) -> int:
    match = _PITCH.fullmatch(text)
    if not match:
        raise ScoreError(f"{text!r} is not a note")
    return _SEMITONES[match[1]] + _ACCIDENTALS[match[2]] + 12 * (int(match[3]) + 1)


def read_chords(text: str, bar: int) -> list[Chord]:
    """The chord at each sixteenth. Spaces part the bars, and commas share one out evenly."""
    harmony: list[Chord] = []
    for word in text.split():
        chords = [_read_chord(name) for name in word.split(",")]
        harmony += [chords[step * len(chords) // bar] for step in range(bar)]
    return harmony


def read_line(text: str, harmony: Sequence[Chord], bar: int, low: int) -> list[Note]:
    """The notes of a melody or a grid, repeated for as long as the harmony lasts."""
    notes: list[Note] = []
    tied = 0  # how many notes a tie would lengthen
    now = 0
    for symbol, length, force in cycle(list(_tokens(text, bar))):
        if now >= len(harmony):
            break
        if symbol == "~":
            for index in range(len(notes) - tied, len(notes)):
                notes[index] = notes[index]._replace(length=notes[index].length + length)
        else:
            pitches = _pitches(symbol, harmony[now], low)
            notes += [Note(now, length, pitch, force) for pitch in pitches]
            tied = len(pitches)
        now += length
    return notes


def _tokens(text: str, bar: int) -> Iterator[tuple[str, int, float]]:
    length = 1
    for number, written in enumerate(text.split("|"), 1):
        tokens = []
        if _GRID.fullmatch(text):
            marks = "".join(written.split())
            tokens = [("x", 1, _HITS[mark]) if mark in _HITS else ("r", 1, 0.0) for mark in marks]
        else:
            for word in written.split():
                match = _TOKEN.fullmatch(word)
                if not match:
                    raise ScoreError(f"{word!r} is not a note")
                length = int(match[3] or length)
                tokens.append((match[1], length, _ACCENTED if match[2] else _PLAIN))
        total = sum(token[1] for token in tokens)
        if total != bar:
            raise ScoreError(f"bar {number} has {total} sixteenths, not {bar}")
        yield from tokens


def _pitches(symbol: str, chord: Chord, low: int) -> list[int]:
    if symbol == "r":
        return []
    if symbol == "x":
        return [low]
    if symbol == "*":
        return chord.voicing(low)
    if match := _DEGREE.fullmatch(symbol):
        return [chord.degree(int(match[1]), low) + 12 * len(match[2])]
    return [read_pitch(symbol)]


def _read_chord(name: str) -> Chord:
    match = _CHORD.fullmatch(name)
    if not match or match[3] not in _QUALITIES:
        raise ScoreError(f"{name!r} is not a chord")
    return Chord(_SEMITONES[match[1]] + _ACCIDENTALS[match[2]], _QUALITIES[match[3]])


def _above(low: int, pitch: int) -> int:
    return low + (pitch - low) % 12
