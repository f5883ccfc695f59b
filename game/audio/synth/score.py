"""A track as it is written: who plays, and what they play in each section."""

from typing import Annotated

from msgspec import Meta, Struct

from game.audio.synth.notation import Note, ScoreError, read_chords, read_line, read_pitch


class ScorePart(Struct, frozen=True, forbid_unknown_fields=True):
    instrument: str
    level: float  # loudness while it plays, in decibels against the other parts
    low: str = "C4"  # chords and their degrees are built upwards from here
    transpose: int = 0
    gate: float = 0.9  # how much of a note's last quaver is held: less is crisper, more overlaps
    pan: float = 0.0
    reverb: float = 0.0
    echo: float = 0.0
    pump: float = 0.0  # how far it ducks on each beat


class Score(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    tempo: Annotated[float, Meta(ge=20, le=400)]  # crotchets a minute
    bar: int = 16  # sixteenths
    swing: float = 0.0  # how late every second sixteenth is, in sixteenths
    room: float = 2.0  # seconds of reverberation
    echo: int = 3  # sixteenths between repeats
    form: tuple[str, ...]
    parts: dict[str, ScorePart]
    sections: dict[str, dict[str, str]]  # "chords", perhaps "like", and a line for each part
    tense: dict[str, str] = {}  # lines that run through every section, on a layer of their own

    @property
    def sixteenth(self) -> float:
        return 15 / self.tempo

    @property
    def length(self) -> int:
        """In sixteenths."""
        return sum(len(self.section(name)["chords"].split()) for name in self.form) * self.bar

    def section(self, name: str) -> dict[str, str]:
        """Its lines, over those of the section that it is `like`. An empty line is silent."""
        if name not in self.sections:
            raise ScoreError(f"there is no section {name!r}")
        own = dict(self.sections[name])
        lines = (self.section(own.pop("like")) if "like" in own else {}) | own
        if "chords" not in lines:
            raise ScoreError(f"section {name!r} has no chords")
        return {part: line for part, line in lines.items() if line}

    def notes(self, *, tense: bool = False) -> dict[str, list[Note]]:
        """Everything that each part of one layer plays."""
        played: dict[str, list[Note]] = {}
        start = 0
        for name in self.form:
            lines = self.section(name)
            harmony = read_chords(lines.pop("chords"), self.bar)
            for part, line in (self.tense if tense else lines).items():
                if part not in self.parts:
                    raise ScoreError(f"section {name!r}: there is no part {part!r}")
                try:
                    notes = read_line(line, harmony, self.bar, read_pitch(self.parts[part].low))
                except ScoreError as error:
                    raise ScoreError(f"section {name!r}, part {part!r}: {error}") from None
                played.setdefault(part, []).extend(n._replace(start=start + n.start) for n in notes)
            start += len(harmony)
        for part, notes in played.items():
            if not notes:
                raise ScoreError(f"part {part!r} plays no notes")
        return played
