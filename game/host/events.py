"""What the outside tells the game. Each frame brings the events since the last, in order."""

from typing import Literal

import msgspec

SHIFT, CONTROL, ALT = 1, 2, 4  # Command on a Mac counts as CONTROL


class _Event(msgspec.Struct, frozen=True, tag=True):
    pass


class Button(_Event, frozen=True):
    """A key, a gamepad button or a touch control went down or up.

    Keys have their physical `KeyboardEvent.code`: "KeyW", "ArrowLeft", "Space", "Escape".
    Gamepads: "Pad" + A, B, X, Y, LB, RB, LT, RT, Select, Start, LS, RS, Up, Down, Left, Right,
    and the left stick as "PadStick" + Up, Down, Left, Right.
    Touch controls: "Touch" + Up, Down, Left, Right, Jump, Hack, Rollback, Pause;
    "TouchScreen" is tapped once when the player changes over to touch.
    Every press is followed by a release, also when focus is lost or a dialog opens.
    """

    code: str
    down: bool
    modifiers: int = 0
    label: str = ""  # what the layout prints on the key, in lower case: match Ctrl+Z by this
    repeat: bool = False  # the keyboard's auto-repeat
    pad: int = 0  # tells gamepads apart


class Pointer(_Event, frozen=True):
    """The mouse or one finger, in pixels of the surface. A drag may leave the surface."""

    phase: Literal["down", "move", "up", "cancel"]
    x: int
    y: int
    id: int = 0  # tells fingers apart
    button: int = 0  # on "down" and "up": 0 left, 1 middle, 2 right
    touch: bool = False
    modifiers: int = 0


class Wheel(_Event, frozen=True):
    x: int
    y: int
    right: float  # in notches, and fractions of one on a touchpad
    down: float
    modifiers: int = 0  # pinching a touchpad arrives with CONTROL


class FocusLost(_Event, frozen=True):
    """The player looked away: another window, a hidden tab, or an embed out of view.

    It is sent too when a gamepad is unplugged.
    """


class Pasted(_Event, frozen=True):
    text: str


class FileOpened(_Event, frozen=True):
    """A file was dropped on the game, or chosen in a dialog's `OpenFile`.

    Files that are dropped or chosen together arrive in the same frame.
    """

    name: str
    data: bytes  # cut off after MAX_FILE_BYTES + 1, so that the reader can refuse it
    purpose: str = ""  # the `OpenFile.purpose`; empty for a drop


MAX_FILE_BYTES = 16 * 1024 * 1024


class AddressChanged(_Event, frozen=True):
    fragment: str  # what follows the "#", percent-decoded


class StorageChanged(_Event, frozen=True):
    """Another tab wrote or removed this key."""

    key: str


class StorageFailed(_Event, frozen=True):
    """Nothing is being saved. Sent once, and again only after storage has worked in between."""

    reason: str


class Answer(_Event, frozen=True):
    """A dialog closed, by the button with this `action`, or with "" if it was dismissed."""

    dialog: str
    action: str
    values: dict[str, str] = {}  # by the names of its fields


class Command(_Event, frozen=True):
    """An order from the page that embeds the game. The shell itself answers `state`."""

    name: Literal["load", "pause", "resume", "restart", "mute"]
    level: str = ""  # for load: a campaign id, a code or a link
    muted: bool = True  # for mute


_FromPlayer = Button | Pointer | Wheel | FocusLost | Pasted | FileOpened | Answer
HostEvent = _FromPlayer | AddressChanged | StorageChanged | StorageFailed | Command
