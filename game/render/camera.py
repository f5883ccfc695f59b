"""The camera. It moves in whole pixels, and never against the motion that it follows."""

from math import exp

from msgspec import Struct

from game.arithmetic import clamped
from game.engine.sight import Point
from game.formats.fields import TILE
from game.formats.model import Room
from game.render.framing import Framing, Limits

EASE_FROM = 1 / 3  # of the screen, in the direction of travel: before this the camera rests
CATCH_UP = 2.0  # times the hero's speed, after he turns round past the middle
STANDING_AT = 0.6  # of the screen's height
HEADROOM = 0.3  # a jump moves the camera only above this
FALLING_AT = 0.25  # where a long fall puts him, to show what is below
MARGIN = 0.12  # he is never nearer to the top or the bottom
UNDER_HUD = 40  # pixels above his feet that stay in view, even beyond the top of the stage
SCOUT_DELAY = 0.45  # seconds
SCOUT_REACH = 0.28  # of the screen's height
LONGEST_STEP = 48  # pixels; after a longer one, such as a teleport, the camera pans
EASING = 7.0  # per second
DROP_AT = 0.4  # of the screen's height: the highest that he is put, to show the bottom of a drop
DASH = 260  # pixels a second: faster than this, as on a zip, the camera runs ahead of him
LEAD, LONGEST_LEAD = 0.4, 0.2  # in seconds of the speed beyond that, and of the screen
SLOWEST = 24.0  # pixels a second: easing any slower would creep, a visible pixel at a time


class Subject(Struct, frozen=True):
    """Whom the camera follows."""

    x: int  # his centre, in the pixels that he is drawn at
    y: int  # his feet
    supported: bool = True  # standing, riding or climbing
    scout: int = 0  # -1 while Up is held, 1 while Down is


class GameCamera:
    def __init__(
        self, stage_size: tuple[int, int], subject: Subject, framing: Framing | None = None
    ) -> None:
        self._framing, self._limits = framing, Limits()
        self.scouts = True  # whether holding Up or Down pans
        self._stage_width, self._stage_height = stage_size
        self._size = (0, 0)
        self._subject = subject
        self._x = self._y = self._lean = self._tilt = self._scouted = 0.0
        self._floor = subject.y
        self._speed = 0j  # across, and down
        self.left = self.top = 0

    @property
    def room(self) -> Room | None:
        """The one that the subject is in."""
        return self._limits.room

    def cut(self) -> None:
        """Frame the subject afresh at the next `follow`."""
        self._size = (0, 0)

    def follow(
        self, subject: Subject, size: tuple[int, int], seconds: float, focus: Point | None = None
    ) -> None:
        """Move for one frame. `focus` is another point to keep in view, such as a hack target's."""
        width, height = size
        across, down = abs(subject.x - self._subject.x), abs(subject.y - self._subject.y)
        if size != self._size or across > width or down > height:
            self._size, self._subject, self._floor = size, subject, subject.y
            self._frame(subject)
            self._x = self._resting_x(subject.x - width // 2)
            self._y = self._resting_y(self._standing(subject))
            self._lean = self._tilt = 0.0
            self._speed = 0j
        self._frame(subject)
        self._follow_across(subject, seconds)
        self._follow_down(subject, seconds)
        lean, tilt = self._lead(subject, seconds)
        self._subject = subject

        if focus:
            lean = _to_show(focus[0] - self._x, subject.x - self._x, width)
            tilt = _to_show(focus[1] - self._y, subject.y - self._y, height)
        self._lean = _eased(self._lean, lean, seconds)
        self._tilt = _eased(self._tilt, tilt, seconds)
        self.left = round(self._across(self._x + self._lean))
        self.top = round(self._down(self._y + self._tilt))

    def look_at(self, x: int, y: int, size: tuple[int, int]) -> None:
        """In place of `follow`, when there is nobody to follow."""
        self._size, self._subject = size, Subject(x, self._stage_height)
        self.shift_to(x - size[0] // 2, y - size[1] // 2)

    def shift_to(self, left: int, top: int) -> None:
        """After `follow`, overrule it."""
        left, top = round(self._across(left)), round(self._down(top))
        self._x, self._y = self._x + left - self.left, self._y + top - self.top
        self.left, self.top = left, top

    def _frame(self, subject: Subject) -> None:
        if self._framing:
            floor = subject.y if subject.supported else self._floor
            self._limits = self._framing.limits(subject.x, subject.y, floor, self._size)

    def _lead(self, subject: Subject, seconds: float) -> tuple[float, float]:
        """How far to run ahead of him, across and up."""
        step = complex(subject.x - self._subject.x, subject.y - self._subject.y)
        if seconds and abs(step.real) <= LONGEST_STEP >= abs(step.imag):
            self._speed += (step / seconds - self._speed) * (1 - exp(-EASING * seconds))
        if abs(self._speed) <= DASH:
            return 0.0, 0.0
        lean, tilt = map(_lead_along, (self._speed.real, self._speed.imag), self._size)
        return self._resting_x(self._x + lean) - self._resting_x(self._x), min(tilt, 0.0)

    def _follow_across(self, subject: Subject, seconds: float) -> None:
        """Take a share of each step: none at a third of the screen, and all at the middle."""
        width = self._size[0]
        step = subject.x - self._subject.x
        centred, before = subject.x - width // 2, self._x
        if 0 < abs(step) <= LONGEST_STEP:
            ahead = 1 if step > 0 else -1
            past_middle = (centred - step - self._x) * ahead
            share = clamped(1 + past_middle / (width * (0.5 - EASE_FROM)), 0, CATCH_UP)
            self._x += step * share
            if past_middle <= 0 < (centred - self._x) * ahead:
                self._x = centred
        # Limits stop it at once, but when they move it only drifts after them.
        low, high = self._limits.across
        self._x = clamped(self._x, min(low, before), max(high, before))
        if abs(self._resting_x(centred) - self._x) > width * (0.5 - EASE_FROM) + 1:
            self._x = _eased(self._x, clamped(centred, low, high), seconds)
        elif not low <= self._x <= high:
            self._x = _eased(self._x, self._resting_x(self._x), seconds)
        self._x = self._across(self._x)

    def _follow_down(self, subject: Subject, seconds: float) -> None:
        height, last = self._size[1], self._subject
        at_rest = (subject.x, subject.y, subject.scout) == (last.x, last.y, last.scout)
        self._scouted = self._scouted + seconds if at_rest and subject.supported else 0.0
        if subject.supported:
            self._floor = subject.y
            goal, level = self._standing(subject), subject.y - round(height * STANDING_AT)
            if last.supported:
                # Lifts, ramps and ladders carry the camera rigidly, or he would shiver on screen.
                self._y += self._resting_y(level) - self._resting_y(level - subject.y + last.y)
            goal = self._resting_y(goal)
            if self._scouted > SCOUT_DELAY and self.scouts:
                goal += round(subject.scout * height * SCOUT_REACH)
        elif subject.y > self._floor:
            fallen = subject.y - self._floor
            look_down = min(2 * fallen, round(height * (STANDING_AT - FALLING_AT)) + height // 8)
            goal = self._resting_y(subject.y - round(height * STANDING_AT) + look_down)
            if subject.y < last.y:
                self._floor = subject.y + round(height * (STANDING_AT - HEADROOM)) // 2
                goal = round(self._y)
        else:
            self._floor = min(self._floor, subject.y + round(height * (STANDING_AT - HEADROOM)))
            goal = self._resting_y(self._floor - round(height * STANDING_AT))
            if subject.y - self._y < height * HEADROOM:  # easing alone would fall behind a zip
                self._y = max(min(goal, self._y), self._y + min(subject.y - last.y, 0))
        self._y = _eased(self._y, self._down(goal), seconds)
        margin = round(height * MARGIN)
        self._y = self._down(clamped(self._y, subject.y - height + margin, subject.y - margin))

    def _standing(self, subject: Subject) -> float:
        """The top of the view for him at rest, which looks over the brink of a drop."""
        usual, lowest = (subject.y - round(self._size[1] * at) for at in (STANDING_AT, DROP_AT))
        return self._limits.drop if usual < self._limits.drop <= lowest + TILE else usual

    def _resting_x(self, x: float) -> float:
        return self._across(clamped(x, *self._limits.across))

    def _resting_y(self, y: float) -> float:
        return self._down(clamped(y, *self._limits.down))

    def _across(self, x: float) -> float:
        spare = self._stage_width - self._size[0]
        return clamped(x, 0, spare) if spare > 0 else spare // 2

    def _down(self, y: float) -> float:
        spare = self._stage_height - self._size[1]
        if 0 <= y <= spare:
            return y
        return clamped(y, min(0, spare, self._subject.y - UNDER_HUD), spare)


def _lead_along(speed: float, length: int) -> float:
    most = length * LONGEST_LEAD
    return clamped((speed - clamped(speed, -DASH, DASH)) * LEAD, -most, most)


def _to_show(focus: float, subject: float, length: int) -> float:
    """How far to move along one axis to bring a focus into view, without losing the subject."""
    edge = length * MARGIN
    wanted = focus - clamped(focus, edge, length - edge)
    return clamped(wanted, min(subject - length + edge, 0), max(subject - edge, 0))


def _eased(value: float, goal: float, seconds: float) -> float:
    if value == goal:
        return goal
    step = max(abs(goal - value) * (1 - exp(-EASING * seconds)), SLOWEST * seconds)
    return clamped(goal, value - step, value + step)
