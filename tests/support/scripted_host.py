"""A host without a window, which a test steps frame by frame.

host = ScriptedHost(fragment="play=1-1")
host.start(main(host))
host.tap("Space")
host.step(60)
assert host.state()["tick"] > 0
"""

import os
import types

import pygame

from game.host.events import Answer, Button, Pointer
from game.host.protocol import WIDE, Frame
from game.host.storage import Storage
from game.site.glyphs import glyph_files


class MemoryShelf(dict):
    """Stands where the disk would. Two hosts that share one are two tabs."""

    broken = False
    lasting = True

    def read(self, key):
        self._check()
        return self.get(key)

    def write(self, key, data):
        self._check()
        self[key] = data

    def remove(self, key):
        self._check()
        self.pop(key, None)

    def names(self):
        self._check()
        return list(self)

    def persist(self):
        self.persisted = True

    def _check(self):
        if self.broken:
            raise OSError("the disk is full")


class RecordedSound:
    def __init__(self):
        self.played, self.track, self.levels = [], None, None

    def play(self, name, volume, pan, rate):
        self.played.append(name)

    def music(self, name):
        self.track = name

    def mix(self, music, effects, tension, muffle):
        self.levels = {"music": music, "effects": effects, "tension": tension, "muffle": muffle}


@types.coroutine
def _wait():
    return (yield)


class ScriptedHost:
    share_address = "https://example.org/game/"
    touch_screen = False
    installable = False
    label = ""

    def __init__(self, fragment="", size=WIDE, shelf=None, embedded=False, reduced_motion=False):
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        pygame.display.set_mode((1, 1))
        self.fragment, self.embedded, self.reduced_motion = fragment, embedded, reduced_motion
        self.surface = pygame.Surface(size)
        self.events = []
        self.shelf = MemoryShelf() if shelf is None else shelf
        self.storage = Storage(self.shelf, self.events.append, read_only=embedded)
        self.sound = RecordedSound()
        self.playing = self.fullscreen = False
        self.dialog = None
        self.announced, self.reports, self.links, self.downloads = [], [], [], {}
        self.state = dict

    # What a test does

    def start(self, main):
        """Run the coroutine up to the end of its first frame."""
        self._main = main
        main.send(None)
        self.step()

    def step(self, frames=1, seconds=1 / 60):
        for _ in range(frames):
            self._main.send(self.frame(seconds))

    def frame(self, seconds=1 / 60):
        """The next frame, for tests that drive a screen without a coroutine."""
        events = self.events.copy()
        self.events.clear()
        return Frame(seconds, events, self.surface)

    def send(self, *events):
        self.events.extend(events)

    def press(self, code, modifiers=0):
        self.send(Button(code, True, modifiers, code.removeprefix("Key").lower()))

    def release(self, code):
        self.send(Button(code, False))

    def tap(self, code, modifiers=0):
        self.press(code, modifiers)
        self.step()
        self.release(code)
        self.step()

    def click(self, x, y, touch=False):
        for phase in ("down", "up"):
            self.send(Pointer(phase, x, y, touch=touch))
            self.step()

    def answer(self, action, **changes):
        """Close the open dialog with one of its buttons, after changing some fields."""
        dialog, self.dialog = self.dialog, None
        values = {item.name: item.value for item in dialog.items if hasattr(item, "value")}
        assert changes.keys() <= values.keys()
        assert action in ("", *(button.name for button in dialog.actions))
        self.send(Answer(dialog.name, action, values | changes))
        self.step()

    # What the game calls

    async def next_frame(self):
        return await _wait()

    def set_fragment(self, fragment):
        self.fragment = fragment

    def collect_garbage(self):
        pass

    def set_playing(self, playing):
        self.playing = playing

    def glyph_file(self):
        return (glyph_files() / "glyphs.bin").read_bytes()

    def key_label(self, code):
        return code.removeprefix("Key").removeprefix("Digit").removeprefix("Arrow")

    def toggle_fullscreen(self):
        self.fullscreen = not self.fullscreen

    def announce(self, text):
        self.announced.append(text)

    def set_label(self, text):
        self.label = text

    def show_dialog(self, dialog):
        self.dialog = dialog

    def close_dialog(self):
        self.dialog = None

    def download(self, filename, data):
        self.downloads[filename] = data

    def open_link(self, url):
        self.links.append(url)

    def expose_state(self, state):
        self.state = state

    def report(self, event, detail):
        self.reports.append((event, detail))
