"""What a widget needs from the application."""

from collections.abc import Callable
from typing import Protocol

from game.audio.director import Director
from game.host.protocol import Host
from game.ui.controls import Controls
from game.ui.screen import Screen


class Context(Protocol):
    host: Host
    controls: Controls
    director: Director
    time: float  # seconds since the start, for animation

    @property
    def fingers(self) -> bool:
        """Whether targets must be big enough to tap."""

    def push(self, screen: Screen) -> None: ...

    def pop(self) -> None: ...

    def patiently(self, action: Callable[[], object]) -> None:
        """Do it now, or once the part of the game that it needs has been downloaded."""
