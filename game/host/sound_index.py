"""The table of contents of the rendered audio. web/audio.js reads the same file."""

from msgspec import Struct

INDEX_FILE = "index.json"


class RenderedTrack(Struct, frozen=True):
    seconds: float  # one turn of the loop
    layers: tuple[str, ...]  # file names without a suffix: the music, then any tense layer


class SoundIndex(Struct, frozen=True):
    rate: int
    margin: float  # seconds into a layer's file at which its loop starts
    tracks: dict[str, RenderedTrack]
    effects: dict[str, tuple[float, float]]  # start and length in the file "effects", in seconds
