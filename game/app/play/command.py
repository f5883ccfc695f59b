"""The controls of Lockdown: a cursor over whatever takes orders, for pointer, keys and pad."""

from collections import deque
from collections.abc import Iterator
from math import dist

from pygame import Rect, Vector2

from game.app.app import App
from game.app.play.aiming import neighbour
from game.app.play.party import Party
from game.audio.cues import Ui
from game.engine.orders import Building, Order, Spot, inputs_for
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.run import Input, Turn
from game.host.events import Pointer, Wheel
from game.host.protocol import Frame
from game.render.scene import Scene
from game.ui.bindings import DIRECTIONS, Action
from game.ui.gestures import DRAG_SLOP, WHEEL_STEP
from game.ui.keypad import Keypad

TAP_REACH = 20  # pixels from a target's box
MOST_WAITING = 4  # orders
FURTHEST_STEP = 16  # tiles that a key moves a flag, in search of a floor
EDGE = 3 * TILE  # the keys' cursor stays this far inside the view


class Command(Party):
    """A target is a row or, below 0, the flag of that row. Time slows while a flag is in hand."""

    def __init__(self, app: App, world: World, building: Building, scene: Scene) -> None:
        super().__init__(app, world)
        self.world, self.building, self._scene = world, building, scene
        self.inviting = self.fast = False
        del self._all[1:]
        self.keypad, self.overview = Keypad(), Rect()  # where the dashboard has put them
        self.shown = True  # the cursor is, unless the pointer has left it
        self.lifted: Spot | None = None  # where the selected flag would be planted
        start = Vector2(world.stage.start.x, world.stage.start.y) * TILE
        self.selected = min(building.targets, key=lambda one: self._gap(one, start), default=0)
        scene.middle = start
        self._orders: deque[Iterator[Input]] = deque()
        self._pressed: Pointer | None = None
        self._grip, self._dragged, self._just_lifted = Vector2(), False, False

    def boxes(self) -> dict[int, Rect]:
        flags = (-row for row in self.building.targets if self.building.flag(row))
        return {target: self.box(target) for target in (*self.building.targets, *flags)}

    def box(self, target: int) -> Rect:
        if target < 0 and (flag := self.building.flag(-target)):
            return flag_box(flag)
        left, top, right, bottom = self.world.box(target)
        return Rect(left, top, right - left, bottom - top)

    @property
    def order(self) -> Order:
        """What the cursor would give."""
        row = abs(self.selected)
        return Order(row, (self.lifted or self.building.flag(row)) if self.selected < 0 else None)

    def toggle_speed(self) -> None:
        self.fast = not self.fast

    # As a `Party`

    @property
    def aiming(self) -> bool:
        return bool(self.lifted) or super().held("hack")

    @property
    def acting(self) -> bool:
        return bool(self._orders) or self.held("hurry")

    def held(self, action: Action) -> bool:
        return (
            super().held(action) or self.keypad.held == action or (self.fast and action == "hurry")
        )

    def take(self, world: World) -> Turn:
        while self._orders:
            if (held := next(self._orders[0], None)) is not None:
                return (held,)
            self._orders.popleft()
        return (Input(),)

    def cancel_aims(self) -> None:
        self.lifted = self._pressed = None

    def let_go(self) -> None:
        self.cancel_aims()
        self._orders.clear()
        self.fast = False

    def enter(self) -> None:
        self._app.partner = ""
        self.keypad.let_go()
        super().enter()

    def _joins(self, press: object) -> bool:
        return False

    # The cursor

    def steer(self, frame: Frame, listening: bool) -> None:
        """Unless it is `listening`, only its buttons work."""
        for event in frame.events:
            if isinstance(event, Wheel):
                self._pan(Vector2(event.right, event.down) * WHEEL_STEP)
            elif isinstance(event, Pointer) and not self.keypad.point(event) and listening:
                self._point(event)
        for nav in self._controls.nav if listening and self.selected else ():
            self.shown = True
            if nav in DIRECTIONS:
                self._move(*DIRECTIONS[nav])
            elif nav == "confirm":
                self._confirm()
            else:
                self.lifted = None

    def _confirm(self) -> None:
        if self.selected < 0 and not self.lifted:
            self.lifted = self.order.to
            self._app.director.ui(Ui.TOGGLE)
            return
        order, self.lifted = self.order, None
        unmoved = order.to and order.to == self.building.flag(order.row)
        if not unmoved and len(self._orders) < MOST_WAITING:
            self._orders.append(inputs_for(self.building, order))

    def _move(self, across: int, down: int) -> None:
        if self.lifted:
            (x, y), steps = self.lifted, range(1, FURTHEST_STEP)
            spots = ((x + n * across, y + n * down + aside) for n in steps for aside in (0, 1, -1))
            floors = (one for one in spots if one != self.lifted and self.building.has_footing(one))
            self.lifted = next(floors, self.lifted)
        else:
            places = {target: box.midbottom for target, box in self.boxes().items()}
            if across:  # along a floor and on to the next, so that none is out of reach
                order = sorted(places, key=lambda one: ((places[one][1] - 1) // TILE, places[one]))
                self.selected = order[(order.index(self.selected) + across) % len(order)]
            else:
                self.selected = neighbour(places, self.selected, across, down)
            verb, price, refusal = self.building.offer(self.order)
            self._app.host.announce(f"{self.name}: {verb}, {price}. {refusal}".capitalize())
        self._app.director.ui(Ui.TARGET)
        box = flag_box(self.lifted) if self.lifted else self.box(self.selected)
        if frame := self._scene.frame:
            kept = box.clamp(frame.view.inflate(-2 * EDGE, -2 * EDGE))
            self._pan(Vector2(box.center) - kept.center)

    @property
    def name(self) -> str:
        return "flag" if self.selected < 0 else self.world.things[self.selected].tag

    def _point(self, event: Pointer) -> None:
        """A tap orders. A drag carries the flag that it began on, or else moves the view."""
        on_screen, pressed = Vector2(event.x, event.y), self._pressed
        at = Vector2(self._scene.to_world((event.x, event.y)))
        if event.phase == "down" and event.button:
            self.lifted = None
        elif event.phase == "down" and not pressed:
            self._pressed, self._grip, self._dragged = event, on_screen, False
            self._just_lifted = False
            if self._look_by_overview(on_screen):
                return
            if self._hover(at) and self.selected < 0 and not self.lifted:
                self._confirm()
                self._just_lifted = True
        elif not pressed:
            self._hover(at)
        elif event.id == pressed.id:
            self._dragged |= on_screen.distance_to((pressed.x, pressed.y)) > DRAG_SLOP
            if event.phase != "move":
                self._pressed = None
                if event.phase == "up" and self._dragged == self._just_lifted and self._hover(at):
                    self._confirm()
            elif self._just_lifted and self._dragged:
                self._hover(at)
            elif self._dragged and not self._look_by_overview(on_screen):
                self._pan(self._grip - on_screen)
                self._grip = on_screen

    def _hover(self, at: Vector2) -> bool:
        """Put the cursor, or the flag in hand, on what is near a point. Say whether anything is."""
        if self.lifted:
            x, y = int(at.x // TILE), int(at.y // TILE)
            spots = ((x + across, y + down) for down in range(-1, 4) for across in (0, -1, 1))
            floors = filter(self.building.has_footing, spots)
            spot = min(floors, key=lambda one: dist(flag_box(one).center, at), default=None)
            self.lifted = spot or self.lifted
            return spot is not None
        target = min(self.boxes(), key=lambda one: self._gap(one, at), default=0)
        if near := bool(target) and self._gap(target, at)[0] <= TAP_REACH:
            self.selected = target
        self.shown = near
        return near

    def _gap(self, target: int, at: Vector2) -> tuple[float, float]:
        box = self.box(target)
        return dist(Rect(at, (1, 1)).clamp(box).topleft, at), dist(box.center, at)

    def _look_by_overview(self, on_screen: Vector2) -> bool:
        pressed, overview = self._pressed, self.overview
        if not (pressed and overview.collidepoint(pressed.x, pressed.y)):
            return False
        scale = self.world.grid.width * TILE / overview.width
        self._scene.middle, self._dragged = (on_screen - overview.topleft) * scale, True
        return True

    def _pan(self, by: Vector2) -> None:
        if self._scene.frame:
            self._scene.middle = by + self._scene.frame.view.center


def flag_box(spot: Spot) -> Rect:
    return Rect(spot[0] * TILE + 3, spot[1] * TILE - 5, TILE - 2, TILE + 5)
