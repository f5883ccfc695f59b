"""One camera for two players."""

from pygame import Rect

from game.arithmetic import clamped
from game.render.camera import Subject

EDGE = 24  # pixels that are kept in view around a player's feet
ABOVE = 44  # and more of them above, where the HUD is


def between(leader: Subject, other: Subject, size: tuple[int, int]) -> Subject:
    """Halfway from one to the other, or as far that way as keeps the leader in view."""
    across, down = size[0] // 2 - EDGE, size[1] // 2 - ABOVE
    x = leader.x + clamped((other.x - leader.x) // 2, -across, across)
    y = leader.y + clamped((other.y - leader.y) // 2, -down, down)
    scout = clamped(leader.scout + other.scout, -1, 1)
    return Subject(x, y, leader.supported and other.supported, scout)


def holding(view: Rect, *subjects: Subject) -> Rect:
    """Moved just enough to show each in turn, so the last is sure to be seen."""
    left, top = view.topleft
    for subject in subjects:
        x, y = subject.x, subject.y
        left = clamped(left, x + EDGE - view.width, x - EDGE)
        top = clamped(top, y + EDGE // 2 - view.height, y - ABOVE)
    return view.move_to(topleft=(left, top))
