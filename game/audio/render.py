"""Renders the scores to the files that the site and the desktop play. Build time only."""

import hashlib
import io
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, pairwise
from os import cpu_count
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
import soundfile
from platformdirs import user_cache_path

from game.audio.synth.mixing import Effect, Instruments, perform, perform_effect, perform_tense
from game.audio.synth.notation import ScoreError
from game.audio.synth.score import Score
from game.audio.synth.signal import RATE, Samples, frames
from game.audio.synth.voice import Voice
from game.families import FAMILIES
from game.host import sound_index
from game.host.sound_index import INDEX_FILE, RenderedTrack, SoundIndex, starts_of

T = TypeVar("T")

SCORES = Path(__file__).parents[1] / "assets" / "scores"
THINGS = Path(__file__).parents[1] / "things"

# A track is cut into pieces of about this many seconds, which a browser decodes one by one. A whole
# track at once would stall a phone for several frames.
PIECE = 5
SEAM = 0.02  # seconds for which one piece fades into the next, to hide the codec's noise
MARGIN = 0.05  # seconds of silence at each end of a piece, which a decoder may cut short
# Silence after each effect. Half of it is played, for the delay that a decoder may add, and the
# other half holds the echo that a codec puts ahead of the next effect's attack.
EFFECT_GAP = 0.15

_FORMATS: dict[str, dict[str, float | str]] = {
    "ogg": {"compression_level": 0.7},
    "mp3": {"compression_level": 0.6, "bitrate_mode": "VARIABLE"},
}
_WRITE_BLOCK = 1 << 15  # libsndfile's Vorbis encoder overflows the stack on one long write
_MAX_THREADS = 4  # each holds about 200 MB

Cuts = dict[str, list[int]]


def rendered_audio(scores: Path = SCORES, cache: Path | None = None) -> Path:
    """The folder of every track and effect. It is rendered once for each user and content."""
    cache = cache or user_cache_path("nullroute") / "audio"
    folder = cache / _fingerprint(scores)
    if not folder.is_dir():
        sys.stderr.write("Rendering the music and sounds (only this once)...\n")
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            draft = Path(scratch, "audio")
            draft.mkdir()
            _render(scores, draft)
            if not folder.is_dir():  # unless another build got there first
                shutil.move(draft, folder)
    return folder


def read_instruments(scores: Path = SCORES) -> Instruments:
    return _read(scores / "instruments.toml", dict[str, tuple[Voice, ...]])


def read_effects(scores: Path = SCORES) -> dict[str, Effect]:
    files = scores / "effects.toml", *_recipes(scores)
    return dict(item for file in files for item in _read(file, dict[str, Effect]).items())


def _recipes(scores: Path) -> list[Path]:
    """The families' effects, which go with the game's own scores."""
    families = FAMILIES if scores == SCORES else ()
    return [file for family in families for file in THINGS.glob(f"{family}/sounds.toml")]


def read_tracks(scores: Path = SCORES) -> dict[str, Score]:
    return {path.stem: _read(path, Score) for path in sorted(scores.glob("tracks/*.toml"))}


def _read(path: Path, shape: type[T]) -> T:
    try:
        return msgspec.toml.decode(path.read_text("utf-8-sig"), type=shape)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ScoreError(f"{path.name}: {error}") from None


def _fingerprint(scores: Path) -> str:
    here = Path(__file__)
    sources = [here, *sorted(here.parent.glob("synth/*.py")), *sorted(scores.rglob("*.toml"))]
    digest = hashlib.sha256()
    for path in (*sources, Path(sound_index.__file__), *_recipes(scores)):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def _render(scores: Path, folder: Path) -> None:
    instruments, cuts = read_instruments(scores), Cuts()
    # Threads are enough: numpy and the encoders do their work outside the interpreter's lock.
    with ThreadPoolExecutor(min(cpu_count() or 1, _MAX_THREADS)) as pool:
        tracks = {
            name: pool.submit(_render_track, name, score, instruments, folder, cuts)
            for name, score in read_tracks(scores).items()
        }
        effects = pool.submit(_render_effects, read_effects(scores), folder, cuts)
    index = SoundIndex(
        rate=RATE,
        tracks={name: track.result() for name, track in tracks.items()},
        effects=effects.result(),
        cuts=dict(sorted(cuts.items())),
    )
    (folder / INDEX_FILE).write_bytes(msgspec.json.encode(index))


def _render_track(
    name: str, score: Score, instruments: Instruments, folder: Path, cuts: Cuts
) -> RenderedTrack:
    for part in score.parts.values():
        if part.instrument not in instruments:
            raise ScoreError(f"{name}.toml: there is no instrument {part.instrument!r}")
    try:
        layers = {name: perform(score, instruments)}
        if score.tense:
            layers[f"{name}-tense"] = perform_tense(score, instruments)
    except ScoreError as error:
        raise ScoreError(f"{name}.toml: {error}") from None
    for layer, loop in layers.items():
        cuts |= _write([*_pieces(loop)], folder / layer)
    return RenderedTrack(seconds=layers[name].shape[-1] / RATE, layers=tuple(layers))


def _pieces(loop: Samples) -> Iterator[Samples]:
    length, fade = loop.shape[-1], np.linspace(0, 1, frames(SEAM), dtype=np.float32)
    starts = starts_of(-(-length // frames(PIECE)), length)
    for start, end in pairwise([*starts, length]):
        piece = np.atleast_2d(loop).take(np.arange(start, end + fade.size), axis=1, mode="wrap")
        piece[:, : fade.size] *= fade
        piece[:, -fade.size :] *= 1 - fade
        yield np.pad(piece, ((0, 0), (frames(MARGIN),) * 2))


def _render_effects(
    effects: Mapping[str, Effect], folder: Path, cuts: Cuts
) -> dict[str, tuple[float, float]]:
    """Writes them end to end in one file, which is one request and one decode."""
    places = {}
    sheet = [np.zeros(frames(EFFECT_GAP), np.float32)]
    for name, effect in effects.items():
        sound = np.pad(perform_effect(effect), (0, frames(EFFECT_GAP)))
        places[name] = sum(map(len, sheet)) / RATE, len(sound) / RATE - EFFECT_GAP / 2
        sheet.append(sound)
    cuts |= _write([np.concatenate(sheet)], folder / "effects")
    return places


def _write(pieces: Sequence[Samples], stem: Path) -> Cuts:
    cuts = {}
    for suffix in _FORMATS:
        encoded, file = [_encoded(piece, suffix) for piece in pieces], Path(f"{stem}.{suffix}")
        file.write_bytes(b"".join(encoded))
        cuts[file.name] = [*accumulate(map(len, encoded), initial=0)]
    return cuts


def _encoded(samples: Samples, suffix: str) -> bytes:
    rows, settings, data = np.atleast_2d(samples).T, _FORMATS[suffix], io.BytesIO()
    with soundfile.SoundFile(data, "w", RATE, rows.shape[1], format=suffix, **settings) as file:
        for start in range(0, len(rows), _WRITE_BLOCK):
            file.write(rows[start : start + _WRITE_BLOCK])
    return data.getvalue()
