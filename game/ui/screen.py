"""What the application asks of every screen."""

from collections.abc import Mapping

from pygame import Surface

from game.host.protocol import Frame, Plain


class Screen:
    """Screens form a stack. Only the top one is updated. Every method here is optional."""

    name = ""  # as `window.nullroute.state()` reports it
    overlay = False  # drawn over the `backdrop` of the screen beneath
    playing = False  # shows the touch controls
    pointed = False  # unless it is played by touching the picture
    exclusive = False  # pastes, dropped files and the mute key are left to it

    def enter(self) -> None:
        """It is now on top: newly, or again. The place to announce it and to choose music."""

    def leave(self) -> None:
        """It has been taken off the stack. The last chance to save."""

    def tend(self, frame: Frame) -> None:
        """Called every frame before `update`, also while other screens cover it."""

    def update(self, frame: Frame) -> None:
        """Take this frame's events and time."""

    def draw(self, surface: Surface) -> None:
        self.backdrop(surface)

    def backdrop(self, surface: Surface) -> None:
        """Draw the scenery alone."""

    def prepare(self) -> bool:
        """In spare time, do a small piece of work for later frames. True if there may be more."""
        return False

    def state(self) -> Mapping[str, Plain]:
        """Its part of `window.nullroute.state()`."""
        return {}
