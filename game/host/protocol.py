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

WIDE = (480, 270)  # held upright, the surface is 270 wide and from 270 to 480 high

Plain = str | int | float | bool | None | Sequence["Plain"] | Mapping[str, "Plain"]
Report = Literal["start", "death", "clear", "error"]


class Frame(NamedTuple):
    seconds: float  # since the last frame; not capped
    events: Sequence[HostEvent]
    surface: pygame.Surface  # redraw all of it: turning a phone brings one of another size


class Storage(Protocol):
    """Bytes by key, private to this campaign. Keys are letters, digits, ".", "_" and "-".

    Nothing raises: what cannot be stored stays in memory, and a `StorageFailed` event says why.
    Reads are never cached, so reading just before writing sees the work of other tabs.
    In an embed, writes only ever go to memory.
    """

    @property
    def lasting(self) -> bool:
        """False while a browser may erase it unasked. `persist` can change that, a moment later."""

    def read(self, key: str) -> bytes | None: ...

    def stored(self, key: str) -> bytes | None:
        """What another tab would read: a value that is only in memory does not count."""

    def write(self, key: str, data: bytes) -> bool:
        """Replace the value, wholly or not at all. True if it will outlive this session."""

    def remove(self, key: str) -> None: ...

    def keys(self, prefix: str = "") -> list[str]:
        """The keys that start with `prefix`, sorted."""

    def persist(self) -> None:
        """Ask not to be evicted. A browser may prompt, so wait until there is something to lose."""


class Sound(Protocol):
    """Plays sounds by name. Nothing raises, whatever the state of the audio device."""

    def play(self, name: str, volume: float, pan: float, rate: float) -> None:
        """`volume` runs from 0 to 1 and `pan` from -1 (left) to 1; a `rate` of 2 is an octave."""

    def music(self, name: str | None) -> None:
        """Fade over to a looping track, or to silence."""

    def mix(self, music: float, effects: float, tension: float, muffle: float) -> None:
        """Ramp to these levels, each from 0 to 1."""


class Host(Protocol):
    @property
    def storage(self) -> Storage: ...

    @property
    def sound(self) -> Sound: ...

    @property
    def fragment(self) -> str:
        """What follows the "#" in the address, such as "play=1-1"."""

    @property
    def share_address(self) -> str:
        """Where the full game lives: a link is this, "#level=" and a code."""

    @property
    def embedded(self) -> bool:
        """Showing one level inside someone's page. The full game in a frame does not count."""

    @property
    def reduced_motion(self) -> bool: ...

    @property
    def touch_screen(self) -> bool:
        """A finger is the main pointer, as on a phone."""

    @property
    def installable(self) -> bool:
        """A dialog's `Install` item has something to offer."""

    async def next_frame(self) -> Frame:
        """Show the surface and wait. This is the only thing that the game may await."""

    def set_fragment(self, fragment: str) -> None:
        """Keep the address in step with the screen. Sends no `AddressChanged`."""

    def set_playing(self, playing: bool) -> None:
        """True during play: touch controls show. Cheap enough to call every frame."""

    def key_label(self, code: str) -> str:
        """What the player's keyboard prints on a physical key: "KeyW" is "Z" on AZERTY."""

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
