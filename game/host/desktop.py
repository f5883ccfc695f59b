"""The host on a desktop: a resizable window, and files in the user's data folder."""

import asyncio
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs
import pygame

from game.assets import palette
from game.host.desktop_audio import DesktopSound
from game.host.desktop_dialog import DesktopDialog
from game.host.desktop_files import FolderShelf, open_file, save_download
from game.host.desktop_input import Devices
from game.host.desktop_paint import paint_dialog, paint_notice
from game.host.dialog import Dialog
from game.host.events import CONTROL, Button, FocusLost, HostEvent, Pasted
from game.host.keys import key_name
from game.host.protocol import WIDE, Frame, Main, Sound
from game.host.storage import Storage

FRAME_SECONDS = 1 / 60
NOTICE_SECONDS = 5.0


class WindowClosedError(Exception):
    """Unwinds `main`, which otherwise never returns."""


def run(main: Main, sounds: Path, fragment: str, glyphs: list[bytes]) -> None:
    """Play until the window is closed."""
    host = DesktopHost(DesktopSound(sounds), fragment, glyphs)
    with suppress(WindowClosedError, KeyboardInterrupt):
        asyncio.run(main(host))
    pygame.quit()


class DesktopHost:
    share_address = "http://localhost:8000/"
    embedded = touch_screen = installable = False
    reduced_motion = False  # SDL cannot tell; the options have a switch

    def __init__(self, sound: Sound, fragment: str = "", glyphs: Sequence[bytes] = ()) -> None:
        """`glyphs` gets the file of glyphs once it has been made."""
        self.sound, self.fragment, self._glyphs = sound, fragment, glyphs
        self._events: list[HostEvent] = []
        shelf = FolderShelf(platformdirs.user_data_path("nullroute", appauthor=False))
        self.storage = Storage(shelf, self._events.append)

        pygame.display.init()
        pygame.display.set_caption("Null Route")
        across, down = pygame.display.get_desktop_sizes()[0]
        scale = max(int(0.85 * min(across / WIDE[0], down / WIDE[1])), 1)
        self._windowed = (WIDE[0] * scale, WIDE[1] * scale)
        self._window = pygame.display.set_mode(self._windowed, pygame.RESIZABLE)
        pygame.key.set_repeat(400, 40)
        self._surface = pygame.Surface(WIDE)
        self._devices = Devices(self._locate)
        self._dialog: DesktopDialog | None = None
        self._rows: list[pygame.Rect] = []
        self._notice, self._notice_ends = "", 0.0
        self._due = self._previous = time.perf_counter()
        self._closing = False

    async def next_frame(self) -> Frame:
        if self._closing:
            raise WindowClosedError
        self._show()
        self._due = max(self._due + FRAME_SECONDS, time.perf_counter())
        await asyncio.sleep(self._due - time.perf_counter())
        for event in pygame.event.get():
            self._handle(event)
        events = self._events.copy()
        self._events.clear()
        # Timed by the schedule, not by waking, whose jitter would make ticks bunch and skip.
        seconds, self._previous = self._due - self._previous, self._due
        return Frame(seconds, events, self._surface)

    def set_fragment(self, fragment: str) -> None:
        self.fragment = fragment

    def key_label(self, code: str) -> str:
        return key_name(code, self._devices.labels.get(code, ""))

    def glyph_file(self) -> bytes | None:
        return next(iter(self._glyphs), None)

    def toggle_fullscreen(self) -> None:
        if pygame.display.is_fullscreen():
            self._window = pygame.display.set_mode(self._windowed, pygame.RESIZABLE)
        else:
            self._windowed = self._window.size
            whole = pygame.display.get_desktop_sizes()[0]
            self._window = pygame.display.set_mode(whole, pygame.FULLSCREEN)

    def show_dialog(self, dialog: Dialog) -> None:
        self._events += self._devices.release_all()
        self._dialog, self._rows = DesktopDialog(dialog, self._save), []

    def close_dialog(self) -> None:
        if self._dialog:
            self._dialog = None
            self._events += self._devices.release_all()

    def download(self, filename: str, data: bytes) -> None:
        self._notify(self._save(filename, data))

    def open_link(self, url: str) -> None:
        if url.lower().startswith(("http://", "https://")):
            webbrowser.open(url)

    def _only_in_a_page(self, *arguments: Any, **named: Any) -> None:
        """A window has no touch controls, no way to reach a screen reader and no page to tell."""

    set_playing = announce = set_label = expose_state = report = _only_in_a_page
    collect_garbage = _only_in_a_page

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            # One more frame, in which the game saves as it does when a tab is hidden.
            self._events.append(FocusLost())
            self._closing = True
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.toggle_fullscreen()
        elif self._dialog:
            self._work_dialog(self._dialog, event)
        elif event.type == pygame.DROPFILE:
            try:
                self._events.append(open_file(Path(event.file), ""))
            except OSError as error:
                self._notify(str(error))
        else:
            for translated in self._devices.translate(event):
                self._events.append(translated)
                match translated:
                    case Button(down=True, label="v", modifiers=held) if held & CONTROL:
                        self._events.append(Pasted(pygame.scrap.get_text()))

    def _work_dialog(self, dialog: DesktopDialog, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            dialog.type(event.text)
        elif event.type == pygame.DROPFILE:
            dialog.drop(event.file)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            dialog.activate(pygame.Rect(event.pos, (1, 1)).collidelist(self._rows))
        elif event.type == pygame.MOUSEWHEEL and event.y:
            dialog.press(Button("ArrowUp" if event.y > 0 else "ArrowDown", down=True))
        else:
            for translated in self._devices.translate(event):
                if isinstance(translated, Button) and translated.down:
                    dialog.press(translated)
        if dialog.outcome:
            self._events += dialog.outcome
            self.close_dialog()

    def _save(self, filename: str, data: bytes) -> str:
        try:
            return f"Saved as {save_download(platformdirs.user_downloads_path(), filename, data)}"
        except OSError as error:
            return f"Not saved: {error}"

    def _notify(self, text: str) -> None:
        self._notice, self._notice_ends = text, time.perf_counter() + NOTICE_SECONDS

    def _picture(self) -> pygame.Rect:
        """The largest whole multiple that fits, so that every pixel is the same size."""
        most = min(self._window.width / WIDE[0], self._window.height / WIDE[1])
        scale = int(most) or most
        picture = pygame.Rect(0, 0, max(WIDE[0] * scale, 1), max(WIDE[1] * scale, 1))
        return picture.move_to(center=self._window.get_rect().center)

    def _locate(self, point: tuple[int, int]) -> tuple[int, int]:
        picture = self._picture()
        x, y = point[0] - picture.x, point[1] - picture.y
        return x * WIDE[0] // picture.width, y * WIDE[1] // picture.height

    def _show(self) -> None:
        picture = self._picture()
        self._window.fill(palette.INK)
        self._window.blit(pygame.transform.scale(self._surface, picture.size), picture)
        if self._dialog:
            self._rows = paint_dialog(self._window, self._dialog)
        elif time.perf_counter() < self._notice_ends:
            paint_notice(self._window, self._notice)
        pygame.display.flip()
