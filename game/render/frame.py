"""What every part of the view needs to know about the frame being drawn."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy

import numpy as np
from pygame import Rect, Surface

from game.engine.budget import DRAWING_WORK, Budget
from game.engine.columns import ALIVE
from game.engine.scalars import SUB, Ints, Rows, constant, scalar
from game.engine.track import Track
from game.engine.units import PIXEL, SUB_BITS
from game.engine.world import World
from game.render.chores import Chores

LEAP = scalar(24 * PIXEL)  # a longer move in one tick is a teleport, and is not smoothed
OVERHANG = 64  # pixels by which art may reach beyond its box
HUD_HEIGHT = 16

Places = tuple[Ints, Ints]  # across and down, for every row


def inside(surface: Surface) -> Rect:
    """Where labels are kept: on screen, and under the HUD."""
    return Rect(2, HUD_HEIGHT, surface.width - 4, surface.height - HUD_HEIGHT - 2)


def way_to(view: Rect, point: tuple[int, int]) -> str:
    """An arrow toward a point of the stage, or nothing if it is in view."""
    x, y = point
    beyond = {"←": view.left - x, "→": x - view.right, "↑": view.top - y, "↓": y - view.bottom}
    arrow = max(beyond, key=beyond.__getitem__)
    return arrow if beyond[arrow] > 0 else ""


class Tween:
    """Where everything was at the last two ticks, so that frames can fall between them.

    It follows feet rather than heads, which stay put when a box shrinks.
    """

    def __init__(self, world: World) -> None:
        self._tick = world.status.tick
        self._now = self._before = _places(world)

    def note(self, world: World) -> None:
        places, follows = _places(world), world.status.tick == self._tick + 1
        self._before = self._now if follows else places
        self._tick, self._now = world.status.tick, places

    def between(self, world: World, blend: float) -> Places:
        """The left and the top of every box, in pixels."""
        if world.status.tick != self._tick:
            self.note(world)
        places = self._now
        if to_go := int((1 - blend) * PIXEL):
            moves = places - self._before
            lengths = np.abs(moves)
            moves *= (lengths[0] + lengths[1] < LEAP) * np.int32(to_go)
            places = places - (moves >> SUB)
        pixels = places >> SUB
        x, top = pixels[0], pixels[1] - world.height
        for player in world.heroes:
            if mount := world.at.riding[player]:
                # He and his ride cross from pixel to pixel together, or he would shiver on it.
                x[player] = places.item(0, player) - places.item(0, mount) % PIXEL >> SUB_BITS
                if abs(gap := top.item(mount) - pixels.item(1, player)) == 1:
                    top[player] += gap
        return x, top


def _places(world: World) -> Ints:
    """Across, and down to the feet."""
    return np.array((world.x, world.y + (world.height << SUB)))


class ViewFrame:
    """`view` is the part of the stage that `surface` shows. Boxes come out in screen pixels."""

    # What a scene adds.
    clock = 0  # sixtieths of a real second: it runs on when the world slows or stops
    hacking: Collection[int] = ()  # the players who are choosing a target
    calm = False  # the player has asked for reduced motion
    blend = 1.0
    seats = 1  # players at the controls
    ghosts: Sequence[Track] = ()
    covered: Sequence[Rect] = ()  # by what the screen will draw on top
    controls: Mapping[str, str] = {}

    def __init__(
        self, surface: Surface, world: World, view: Rect, places: Places, chores: Chores
    ) -> None:
        self.surface, self.world, self.view, self.chores = surface, world, view, chores
        self.player = world.hero
        self.steered = world.at.steers[self.player]
        self._left, self._top, width, height = view
        self.x, self.y = places[0] - scalar(self._left), places[1] - scalar(self._top)
        self.tick, self.budget = world.status.tick, Budget(DRAWING_WORK)
        before = np.minimum(self.x + world.width, self.y + world.height)
        self._beyond = np.maximum(
            np.maximum(self.x - constant(width), self.y - constant(height)), -before
        )
        self.labels: list[Rect] = []  # where words have been put, for the next to keep clear of
        self.divers: list[tuple[Surface, Rect]] = []  # drawn again, or water would wash them out
        self.visible = self.near(ALIVE, OVERHANG)

    def seen_by(self, player: int) -> "ViewFrame":
        """For what is drawn once for each player."""
        if player == self.player:
            return self
        frame = copy(self)
        frame.player, frame.steered = player, self.world.at.steers[player]
        return frame

    def near(self, components: int, margin: int) -> Rows:
        """The rows with these components whose boxes come within `margin` of the view."""
        return self.among(self.world.rows(components), margin)

    def among(self, rows: Rows, margin: int = 0) -> Rows:
        return rows[self._beyond[rows] < constant(margin)] if rows.size else rows

    def reaching(self, rows: Rows, reaches: Ints) -> Rows:
        """`among`, with a margin for each row of the world."""
        found: Rows = rows[(self._beyond < reaches)[rows]]
        return found

    def nearest(self, rows: Rows, most: int) -> list[int]:
        """All of the rows or, in a crowd, those nearest to the player."""
        if rows.size > most:
            x, y = self.box(self.steered).topleft
            distance = np.abs(self.x[rows] - x) + np.abs(self.y[rows] - y)
            rows = rows[distance.argsort(kind="stable")[:most]]
        found: list[int] = rows.tolist()
        return found

    def box(self, row: int) -> Rect:
        at = self.world.at
        return Rect(self.x.item(row), self.y.item(row), at.width[row], at.height[row])

    def on_screen(self, point: tuple[int, int]) -> tuple[int, int]:
        return point[0] - self._left, point[1] - self._top

    def following(self, row: int, point: tuple[int, int]) -> tuple[int, int]:
        """Where a point of the stage is on screen, if it moves between ticks as this row does."""
        at = self.world.at
        left, top = at.x[row] >> SUB_BITS, at.y[row] >> SUB_BITS
        return point[0] - left + self.x.item(row), point[1] - top + self.y.item(row)

    def put(self, picture: Surface, **anchor: tuple[int, int]) -> Rect:
        box = picture.get_rect(**anchor)
        self.surface.blit(picture, box)
        return box


def still_frame(surface: Surface, world: World, left: int, top: int) -> ViewFrame:
    view = surface.get_rect(topleft=(left, top))
    return ViewFrame(surface, world, view, (world.x >> SUB, world.y >> SUB), Chores())
