"""Dialogs as data, for what a canvas does badly: typing, selecting, copying and choosing files.

Every string is shown as plain text. Copying, sharing and files are items, not calls, because a
browser allows them only from inside a real click.
"""

import msgspec


class _Item(msgspec.Struct, frozen=True, tag=True):
    pass


class Text(_Item, frozen=True):
    text: str
    warning: bool = False


class Picture(_Item, frozen=True):
    label: str
    width: int
    height: int
    rgba: bytes  # pygame.image.tobytes(surface, "RGBA")
    filename: str = ""  # offers to save it under this name


class Copyable(_Item, frozen=True):
    """Selectable text with a Copy button, and the system's share sheet if `share` is set."""

    label: str
    text: str
    share: bool = False


class Download(_Item, frozen=True):
    label: str
    filename: str
    data: bytes


class OpenFile(_Item, frozen=True):
    """Choosing a file closes the dialog and sends a `FileOpened`."""

    label: str
    purpose: str = "open"


class Install(_Item, frozen=True):
    """A button that installs the game, or on iOS how to. Nothing, unless `Host.installable`."""

    label: str = "Install the game"


class TextField(_Item, frozen=True):
    name: str
    label: str
    value: str = ""
    max_length: int | None = None
    multiline: bool = False


Item = Text | Picture | Copyable | Download | OpenFile | Install | TextField


class Action(msgspec.Struct, frozen=True):
    """A button that closes the dialog. The name "" dismisses it, as Esc does."""

    name: str
    label: str


class Dialog(msgspec.Struct, frozen=True):
    name: str  # comes back in the `Answer`
    title: str
    items: tuple[Item, ...]
    actions: tuple[Action, ...] = (Action("", "Close"),)  # Enter presses the first
