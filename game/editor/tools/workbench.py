"""The level in hand, and the state of the hands: part, selection and view."""

from collections.abc import Callable

from msgspec.structs import replace
from pygame import Rect

from game.app.app import App
from game.audio.cues import Ui
from game.editor.canvas import figures
from game.editor.canvas.viewport import Viewport, spot_of
from game.editor.model import mounting, placing
from game.editor.model.area import Area, Place
from game.editor.model.handles import Handle
from game.editor.model.level import ENDS, Level, LimitError
from game.editor.model.parts import Part
from game.editor.model.selection import Selection
from game.editor.model.traits import traits_of
from game.formats.fields import TILE
from game.formats.thing import Thing
from game.host.dialog import Action, Dialog, Text
from game.rulesets import NEWEST

MOST_CANDIDATES = 24  # the nearest things are the only ones that a pointer is tested against
SMALLEST_GRIPS = 8  # pixels to a tile
HINT_SECONDS = 4.0


class Workbench:
    def __init__(self, app: App, level: Level) -> None:
        self.app, self.level = app, level
        self.view = Viewport()
        self.part: Part = "ground"
        self.selection = Selection(level)
        self.plugged: int | None = None  # the thing whose wire is waiting for its other end
        self.hint = ""
        self.hint_until = 0.0

    @property
    def reach(self) -> int:
        """The pixels by which a pointer may miss."""
        return 12 if self.app.fingers else 6

    @property
    def chosen(self) -> Thing | None:
        key = self.selection.only
        return None if key is None else self.level.things[key]

    def say(self, hint: str) -> None:
        self.hint, self.hint_until = hint, self.app.time + HINT_SECONDS
        self.app.host.announce(hint)

    def sound(self, sound: Ui, rate: float = 1.0) -> None:
        self.app.director.ui(sound, rate)

    def select(self, *keys: int) -> None:
        self.selection = Selection(self.level, keys)

    def deselect(self) -> None:
        """Also drops a wire that is waiting for its other end."""
        self.select()
        self.plugged = None

    def edit(self, change: Callable[[], object] = object, sound: Ui | None = None) -> None:
        """Make one step of a change and of all that is uncommitted, or say why it cannot be."""
        try:
            change()
            if name := self.level.too_new():
                self._offer_update(name)
            changed = self.level.commit()
        except LimitError as error:
            self.level.cancel()
            self.let_go()
            self.sound(Ui.DENIED)
            self.app.notify(str(error), warning=True)
            return
        if changed and sound is not None:
            self.sound(sound)

    def _offer_update(self, name: str) -> None:
        """The edit and the update make one step, which waits undone for the maker's consent."""
        level = self.level
        level.describe(replace(level.header, version=NEWEST))
        level.commit()
        level.undo()
        self.let_go()
        why = Text(
            f"This level plays by older rules, which have no {name}. Under the newest, the hero"
            " and the enemies behave a little differently, so play it again afterwards."
        )
        offer = Dialog("update", "Update this level?", (why,), (Action("update", "Update it"),))
        self.app.ask(offer, lambda _: level.redo())

    def resize(self, wanted: Area) -> None:
        """What is on the screen stays where it is."""
        self.deselect()
        self.tell_of_outside(placing.resize(self.level, wanted), "removed. Undo brings it all back")
        self.view.pan(-wanted.left * self.view.zoom, -wanted.top * self.view.zoom)

    def tell_of_outside(self, count: int, fate: str) -> None:
        if count:
            things = "1 thing" if count == 1 else f"{count:,} things"
            self.app.notify(f"{things} outside the level {'was' if count == 1 else 'were'} {fate}.")

    def let_go(self) -> None:
        """After the level has changed under the selection."""
        key = self.selection.only
        self.select(*([key] if key is not None and key in self.level.things else []))
        self.plugged = None

    def thing_at(
        self, place: Place, *, slack: int = 0, wholly: bool = True, lifts: bool = False
    ) -> int | None:
        """The foremost, or the nearest within `slack` pixels of the screen.

        Unless `wholly`, scenery counts only on its own tile, so that it can be painted across.
        """
        spot, things = spot_of(place), self.level.things
        x, y = place[0] * TILE, place[1] * TILE
        ranked = []
        near = self.level.index.near(Area.spanning(spot, spot).grown(figures.LARGEST_ART))
        near = [key for key in near if things[key].takes_mounts] if lifts else near
        if len(near) > MOST_CANDIDATES:
            near.sort(key=lambda key: -abs(things[key].x - spot[0]) - abs(things[key].y - spot[1]))
        for key in near[-MOST_CANDIDATES:]:
            thing = things[key]
            scenery = traits_of(thing).behind
            own_tile = Rect(thing.x * TILE, thing.y * TILE, TILE, TILE)
            box = own_tile if scenery and not wholly else figures.body(thing)
            miss = max(box.left - x, x - box.right + 0.01, box.top - y, y - box.bottom + 0.01, 0)
            if miss * self.view.zoom <= slack * TILE:
                ranked.append((miss, scenery, -key))
        return -min(ranked)[2] if ranked else None

    def grips(self) -> list[Handle]:
        thing = self.chosen
        if not thing or self.view.zoom < SMALLEST_GRIPS:
            return []
        return [*traits_of(thing).handles(thing, self.level.header.version)]

    def plug_point(self) -> tuple[int, int] | None:
        """Where on the screen the chosen thing's wire can be pulled out."""
        thing = self.chosen
        if not thing or self.selection.only in ENDS or self.view.zoom < SMALLEST_GRIPS:
            return None
        box = figures.body(thing)
        x, y = self.view.point(box.left / TILE, box.top / TILE)
        return x - 4, y - 5

    def clamp_point(self) -> tuple[int, int] | None:
        """Where on the screen the chosen thing can be pulled from, to mount it."""
        key = self.selection.only
        if key is None or not self.plug_point() or not mounting.is_offered(self.level, key):
            return None
        box = figures.body(self.level.things[key])
        x, y = self.view.point(box.left / TILE, box.bottom / TILE)
        return x - 6, y + 6

    def edge_points(self) -> dict[str, tuple[int, int]]:
        """The grips that resize the level, each beside the middle of what shows of its edge."""
        box = self.view.box(self.level.bounds)
        (x, y), out = box.clip(self.view.clear).center, 9
        points = {
            "left": (box.left - out, y), "top": (x, box.top - out),
            "right": (box.right + out, y), "bottom": (x, box.bottom + out),
        }  # fmt: skip
        return {side: at for side, at in points.items() if self.view.clear.collidepoint(at)}
