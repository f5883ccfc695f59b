"""All that the game needs from the outside.

    async def main(host: Host) -> None:
        while True:
            frame = await host.next_frame()  # shows what was drawn, then waits
            ...  # read frame.events, advance by frame.seconds, draw on frame.surface

`game.host.browser.run` and `game.host.desktop.run` each make a host and run `main` on it.
"""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

import pygame

from game.host.dialog import Dialog
from game.host.events import HostEvent
from game.host.storage import Storage

WIDE = (480, 270)  # held upright, the surface is 270 wide and from 270 to 480 high

Plain = str | int | float | bool | None | Sequence["Plain"] | Mapping[str, "Plain"]
Report = Literal["start", "death", "clear", "error"]


class Frame(NamedTuple):
    seconds: float  # since the last frame; not capped
    events: Sequence[HostEvent]
    surface: pygame.Surface  # redraw all of it: turning a phone brings one of another size


class Sound(Protocol):
    """Plays sounds by name. Nothing raises, whatever the state of the audio device."""

    def play(self, name: str, volume: float, pan: float, rate: float) -> None:
        """`volume` runs from 0 to 1 and `pan` from -1 (left) to 1; a `rate` of 2 is an octave."""

    def music(self, name: str | None) -> None:
        """Fade over to a looping track, or to silence."""

    def mix(self, music: float, effects: float, tension: float, muffle: float) -> None:
        """Ramp to these levels, each from 0 to 1."""


class Host(Protocol):
    storage: Storage
    sound: Sound
    share_address: str  # where the full game lives: a link is this, "#level=" and a code
    embedded: bool  # showing one level inside someone's page; the full game in a frame is not
    touch_screen: bool  # a finger is the main pointer, as on a phone

    @property
    def fragment(self) -> str:
        """What follows the "#" in the address, such as "play=1-1"."""

    @property
    def reduced_motion(self) -> bool: ...

    @property
    def installable(self) -> bool:
        """A dialog's `Install` item has something to offer."""

    async def next_frame(self) -> Frame:
        """Show the surface and wait. This is the only thing that the game may await."""

    def set_fragment(self, fragment: str) -> None:
        """Keep the address in step with the screen. Sends no `AddressChanged`."""

    def collect_garbage(self) -> None:
        """A screen has closed for good, and a short pause will not be noticed."""

    def set_playing(self, playing: bool) -> None:
        """True during play: touch controls show. Cheap enough to call every frame."""

    def key_label(self, code: str) -> str:
        """What the player's keyboard prints on a physical key: "KeyW" is "Z" on AZERTY."""

    def glyph_file(self) -> bytes | None:
        """The glyphs of other scripts and emoji, or None while they are on their way."""

    def toggle_fullscreen(self) -> None: ...

    def announce(self, text: str) -> None:
        """Have a screen reader say this."""

    def set_label(self, text: str) -> None:
        """What a screen reader calls the picture."""

    def show_dialog(self, dialog: Dialog) -> None:
        """Replace any open dialog. Frames go on without input until its `Answer` arrives."""

    def close_dialog(self) -> None:
        """Take away the open dialog, if there is one. It sends no `Answer`."""

    def download(self, filename: str, data: bytes) -> None: ...

    def open_link(self, url: str) -> None:
        """Open an http or https address in a new tab."""

    def expose_state(self, state: Callable[[], Mapping[str, Plain]]) -> None:
        """Answer `window.nullroute.state()` with this. It is called only when someone asks."""

    def report(self, event: Report, detail: Mapping[str, Plain]) -> None:
        """Tell the embedding page, if there is one. The shell itself sends `ready`."""


Main = Callable[[Host], Coroutine[Any, Any, None]]
