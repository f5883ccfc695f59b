"""SDL's disk driver writes what the speakers would play to a file."""

import time

import numpy as np
import pygame
import pytest

from game.audio.render import rendered_audio
from game.audio.synth.signal import RATE, frames
from game.host.desktop_audio import DesktopSound
from tests.support.listening import BEEP, HUM, TENSE, TONES, WHINE, assert_unbroken_hum, strength


@pytest.fixture(scope="module")
def tones(tmp_path_factory):
    return rendered_audio(TONES, tmp_path_factory.mktemp("tones"))


@pytest.fixture
def tape(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "tape.raw"))
    yield tmp_path / "tape.raw"
    pygame.mixer.quit()


def listen(tape, seconds, since=None):
    """The next stretch of output, as (left, right)."""
    start = tape.stat().st_size // 4 if since is None else since
    deadline = time.monotonic() + 30
    while tape.stat().st_size // 4 < start + frames(seconds):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return (
        np.fromfile(tape, np.int16, 2 * frames(seconds), offset=4 * start).reshape(-1, 2).T / 2**15
    )


def listen_until(tape, audible, silent):
    def sounding(left, hz):
        return strength(left, RATE, hz) > 0.03

    for _ in range(100):
        left = listen(tape, 0.1)[0]
        if all(sounding(left, hz) for hz in audible) and not any(
            sounding(left, hz) for hz in silent
        ):
            return
    pytest.fail(f"never heard {audible} without {silent}")


def test_music_loops_unbroken_then_gains_its_tense_layer_then_gives_way(tones, tape):
    sound = DesktopSound(tones)
    sound.music("hum")
    while pygame.mixer.Channel(2).get_volume() < 0.625:  # the fade in
        listen(tape, 0.05)
    listen_until(tape, [HUM], [TENSE])
    assert_unbroken_hum(listen(tape, 1.2)[0], RATE)
    sound.mix(1, 1, 1, 0)
    listen_until(tape, [HUM, TENSE], [])
    sound.music("whine")
    listen_until(tape, [WHINE], [HUM, TENSE])


def test_an_effect_is_panned_and_pitched(tones, tape):
    DesktopSound(tones).play("beep", 1, 0.8, 0.5)
    left, right = (strength(side, RATE, BEEP / 2) for side in listen(tape, 2, since=0))
    assert right == pytest.approx(5 * left, rel=0.05)
    assert right > 0.001


def test_without_a_device_it_says_so_once_and_is_silent(tones, monkeypatch, caplog):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sound = DesktopSound(tones)
    sound.music("hum")
    sound.play("beep", 1, 0, 1)
    sound.mix(1, 1, 1, 1)
    assert caplog.text.count("No sound") == 1
