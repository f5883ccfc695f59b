"""Plays the rendered audio through pygame's mixer."""

import io
import logging
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

import msgspec
import numpy as np
import pygame
from numpy.typing import NDArray

from game.host.sound_index import INDEX_FILE, SoundIndex, joined

_LAYERS = 2  # the music and its tense layer. Two decks of channels take turns, to cross-fade
_CHANNELS = 24
_STEP_SECONDS = 0.01
_RAMP_SECONDS = 0.35
_CALMING_SECONDS = 2.0
_FADE_MILLISECONDS = 400
_HEADROOM = 0.625  # the mixer has no limiter
_MUFFLE_DUCK = 0.6  # the mixer has no filters, so muffled music is only quieter

_log = logging.getLogger(__name__)


class DesktopSound:
    """A `Sound`. Without an audio device it is silent. `pygame.mixer.quit` ends its thread."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._index = msgspec.json.decode((folder / INDEX_FILE).read_bytes(), type=SoundIndex)
        self._layers: list[pygame.mixer.Channel] = []
        self._deck = 0
        self._music = self._effects = _HEADROOM
        self._volume = self._tension = 0.0
        try:
            pygame.mixer.quit()  # `pygame.init` may have opened it at another rate
            pygame.mixer.init(self._index.rate, -16, 2, 512, allowedchanges=0)
            pygame.mixer.set_num_channels(_CHANNELS)
            pygame.mixer.set_reserved(2 * _LAYERS)
            [self._sheet] = self._decode("effects")
        except pygame.error as error:
            _log.warning("No sound: %s", error)
            pygame.mixer.quit()
        else:
            # The mixer cannot ramp a volume by itself.
            Thread(target=self._ramp_volumes, name="music volume", daemon=True).start()

    def play(self, name: str, volume: float, pan: float, rate: float) -> None:
        if not pygame.mixer.get_init() or name not in self._index.effects:
            return
        start, length = map(self._frames, self._index.effects[name])
        mono = self._sheet[start : start + length, 0]
        mono = np.interp(np.arange(0, length - 1, rate), np.arange(length), mono)
        sides = np.minimum(1, [1 - pan, 1 + pan]) * volume * self._effects
        pygame.sndarray.make_sound(np.outer(mono, sides).astype(np.int16)).play()

    def music(self, name: str | None) -> None:
        if not pygame.mixer.get_init():
            return
        leaving, self._layers = self._layers, []
        for channel in leaving:
            channel.fadeout(_FADE_MILLISECONDS)
        if name in self._index.tracks:
            track = self._index.tracks[name]
            # All are decoded before any is started, so that they start together.
            loops = [self._loop(layer, track.seconds) for layer in track.layers]
            self._deck = _LAYERS - self._deck
            channels = [pygame.mixer.Channel(self._deck + layer) for layer in range(len(loops))]
            for channel, loop in zip(channels, loops, strict=True):
                channel.play(loop, loops=-1)
                channel.set_volume(0)
            self._volume, self._layers = 0.0, channels

    def mix(self, music: float, effects: float, tension: float, muffle: float) -> None:
        self._music = _HEADROOM * music * (1 - _MUFFLE_DUCK * muffle)
        self._effects, self._tension = _HEADROOM * effects, tension

    def _ramp_volumes(self) -> None:
        tension = 0.0
        with suppress(pygame.error):  # the mixer can be closed at any moment
            while pygame.mixer.get_init():
                self._volume = _toward(self._volume, self._music, _RAMP_SECONDS)
                pace = _RAMP_SECONDS if self._tension else _CALMING_SECONDS
                tension = _toward(tension, self._tension, pace)
                for channel, share in zip(self._layers, (1.0, tension), strict=False):
                    channel.set_volume(self._volume * share)
                time.sleep(_STEP_SECONDS)

    def _loop(self, layer: str, seconds: float) -> pygame.mixer.Sound:
        loop = joined(self._decode(layer), self._frames(seconds))
        return pygame.sndarray.make_sound(loop.astype(np.int16))

    def _decode(self, name: str) -> list[NDArray[np.float32]]:
        pieces = self._index.pieces(self._folder / f"{name}.ogg")
        sounds = (pygame.mixer.Sound(io.BytesIO(piece)) for piece in pieces)
        return [pygame.sndarray.array(sound).astype(np.float32) for sound in sounds]

    def _frames(self, seconds: float) -> int:
        return round(seconds * self._index.rate)


def _toward(value: float, target: float, seconds: float) -> float:
    step = _STEP_SECONDS / seconds
    return max(value - step, min(value + step, target))
