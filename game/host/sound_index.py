"""The table of contents of the rendered audio. web/audio.js reads the same file."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

INDEX_FILE = "index.json"


class RenderedTrack(Struct, frozen=True):
    seconds: float  # one turn of the loop
    layers: tuple[str, ...]  # file names without a suffix: the music, then any tense layer


class SoundIndex(Struct, frozen=True):
    rate: int
    tracks: dict[str, RenderedTrack]
    effects: dict[str, tuple[float, float]]  # start and length in the file "effects", in seconds
    cuts: dict[str, list[int]]  # the bytes of each file at which its pieces start, and its length

    def pieces(self, file: Path) -> list[bytes]:
        """Each can be decoded alone."""
        data = file.read_bytes()
        return [data[start:end] for start, end in pairwise(self.cuts[file.name])]


def starts_of(pieces: int, length: int) -> list[int]:
    """Where the pieces of a loop begin. Each overlaps the next, and fades out as that fades in."""
    return [n * length // pieces for n in range(pieces)]


def joined(pieces: list[NDArray[np.float32]], length: int) -> NDArray[np.float32]:
    """One turn of a loop, from its decoded pieces. All have a column for each speaker."""
    loop = np.zeros((length, pieces[0].shape[1]), np.float32)
    for start, piece in zip(starts_of(len(pieces), length), pieces, strict=True):
        head, tail = piece[: length - start], piece[length - start :]
        loop[start : start + len(head)] += head
        loop[: len(tail)] += tail
    return loop
