"""The host in a browser: the Python half of web/shell/shell.js.

A frame crosses from JavaScript once, with its events as JSON, and returns the address of the
finished pixels, which the page reads straight from the heap. SDL never touches the page.
"""

import binascii
import gc
import os
import types
from collections.abc import Callable, Generator, Mapping
from functools import lru_cache
from typing import Any

import msgspec
import pygame
import shell  # type: ignore[import-not-found]
from pyodide.ffi import JsException, create_proxy, to_js  # type: ignore[import-not-found]

from game import parts
from game.host.dialog import Dialog
from game.host.events import HostEvent
from game.host.keys import key_name
from game.host.protocol import WIDE, Frame, Main, Plain, Report, Sound
from game.host.storage import Storage


def run(main: Main) -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    pygame.display.set_mode((1, 1))  # gives `Surface.convert` a pixel format
    parts.expect(os.environ["HOME"], msgspec.json.decode(shell.lateFiles), shell.installPart)
    host = BrowserHost()
    game = main(host)
    game.send(None)

    def step(seconds: float, events: str, width: int, height: int) -> int:
        frame = host.begin_frame(seconds, events, (width, height))
        game.send(frame)
        shown = _for_the_canvas(frame.surface)
        shown.blit(frame.surface)  # puts each pixel's bytes in the canvas's order
        return shown._pixels_address

    shell.run(create_proxy(step))


@lru_cache(maxsize=1)
def _for_the_canvas(surface: pygame.Surface) -> pygame.Surface:
    """The same memory, read as an ImageData. A copy would push the game out of the CPU's cache."""
    memory: Any = pygame.BufferProxy(
        surface.get_view("0").__array_interface__ | {"parent": surface}
    )
    return pygame.image.frombuffer(memory, surface.size, "RGBA")


@types.coroutine
def _animation_frame() -> Generator[None, Frame, Frame]:
    # A future would wake the game only after the paint, and so show every frame one late.
    return (yield)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class LocalShelf:
    """localStorage holds text, so each byte is stored as the character with its number.

    That text crosses to the page as UTF-8, because Pyodide converts a string a letter at a time.
    """

    @property
    def lasting(self) -> bool:
        return bool(shell.shelf.lasting())

    def read(self, key: str) -> bytes | None:
        text = self._call("read", key)
        return None if text is None else str(text.to_bytes(), "utf-8").encode("latin-1", "replace")

    def write(self, key: str, data: bytes) -> None:
        self._call("write", key, to_js(data.decode("latin-1").encode()))

    def remove(self, key: str) -> None:
        self._call("remove", key)

    def names(self) -> list[str]:
        return list(self._call("names"))

    def persist(self) -> None:
        shell.shelf.persist()

    def _call(self, method: str, *arguments: object) -> Any:
        try:
            return getattr(shell.shelf, method)(*arguments)
        except JsException as error:
            full = error.name == "QuotaExceededError"
            raise OSError(f"this browser's storage is {'full' if full else 'blocked'}") from error


class BrowserSound:
    """Each of the page's functions is looked up once, because that costs as much as a call."""

    play = staticmethod(shell.sound.play)
    music = staticmethod(shell.sound.music)
    mix = staticmethod(shell.sound.mix)


class BrowserHost:
    set_fragment = staticmethod(shell.setFragment)
    toggle_fullscreen = staticmethod(shell.toggleFullscreen)
    announce = staticmethod(shell.announce)
    set_label = staticmethod(shell.setLabel)
    close_dialog = staticmethod(shell.closeDialog)
    open_link = staticmethod(shell.openLink)
    _printed_on = staticmethod(shell.keyLabel)

    def __init__(self) -> None:
        self.embedded: bool = shell.embedded
        self.touch_screen: bool = shell.touchScreen
        self.share_address: str = shell.shareAddress
        self.sound: Sound = BrowserSound()
        self._own_events: list[HostEvent] = []
        self.storage = Storage(LocalShelf(), self._own_events.append, read_only=self.embedded)
        self._decode = msgspec.json.Decoder(list[HostEvent]).decode
        self._surface = pygame.Surface(WIDE)
        self._playing = False

    @property
    def fragment(self) -> str:
        return str(shell.fragment())

    @property
    def reduced_motion(self) -> bool:
        return bool(shell.reducedMotion.matches)

    @property
    def installable(self) -> bool:
        return bool(shell.installable())

    def begin_frame(self, seconds: float, events: str, size: tuple[int, int]) -> Frame:
        if size != self._surface.get_size():
            self._surface = pygame.Surface(size)
        arrived = self._own_events + (self._decode(events) if events else [])
        self._own_events.clear()
        return Frame(seconds, arrived, self._surface)

    async def next_frame(self) -> Frame:
        return await _animation_frame()

    def set_playing(self, playing: bool) -> None:
        if playing != self._playing:
            self._playing = playing
            shell.setPlaying(playing)

    def collect_garbage(self) -> None:
        gc.collect()  # a closed level holds some 20 MB in cycles, and this memory never shrinks

    def key_label(self, code: str) -> str:
        return key_name(code, self._printed_on(code))

    def glyph_file(self) -> bytes | None:
        return None if (file := shell.glyphFile()) is None else bytes(file.to_bytes())

    def show_dialog(self, dialog: Dialog) -> None:
        shell.showDialog(_json(dialog))

    def download(self, filename: str, data: bytes) -> None:
        shell.download(filename, binascii.b2a_base64(data, newline=False).decode())

    def expose_state(self, state: Callable[[], Mapping[str, Plain]]) -> None:
        shell.exposeState(create_proxy(lambda: _json(state())))

    def report(self, event: Report, detail: Mapping[str, Plain]) -> None:
        shell.report(event, _json(detail))
