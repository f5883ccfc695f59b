"""The tool that draws, moves and sizes rooms."""

from pygame import Rect, Surface
from pygame.draw import rect

from game.assets import palette as ink
from game.audio.cues import Ui
from game.editor.model import rooms
from game.editor.model.area import Area, Spot
from game.editor.tools.tool import Tool
from game.editor.tools.workbench import Workbench
from game.formats.model import Room
from game.render import font


class DrawRoom(Tool):
    name, title, shortcut = "room", "Rooms", "K"
    tip = "Drag out a room, or drag one by its edge or middle. Choose one for its settings."
    number: int | None = None  # of the room that was pressed

    def press(self) -> None:
        self._before = before = self.level.header
        if room := before.room_at(*self.start):
            self.number = before.rooms.index(room)

    def reach(self, last: Spot) -> None:
        before = self._before
        if self.number is None:
            self.outline = Area.spanning(self.start, self.spot).within(self.level.bounds)
        else:
            self.outline = self._dragged(Area(*before.rooms[self.number].edges))
        self.tick(Ui.MOVE)

    def release(self) -> None:
        before, area = self._before, self.outline
        if area and area.width and area.height:
            number = len(before.rooms) if self.number is None else self.number
            room = Room(*area) if self.number is None else rooms.placed(before.rooms[number], area)
            self.level.describe(rooms.with_room(before, number, room))
            self.bench.sound(Ui.PLACE)
        elif self.number is None:
            self.bench.say("Drag from one corner of the room to the other.")

    def _dragged(self, area: Area) -> Area:
        """The edges that were pressed on follow the pointer. From the middle, all do."""
        bounds, near = self.level.bounds, max(1, self.bench.reach / self.bench.view.zoom)
        steps = (self.spot[0] - self.start[0], self.spot[1] - self.start[1]) * 2
        held = [abs(edge - at) < near for edge, at in zip(area, self.origin * 2, strict=True)]
        if not any(held):
            moved = Rect(*area.moved(*steps[:2])[:2], area.width, area.height).clamp(bounds)
            return Area(*moved.topleft, *moved.bottomright)
        left, top, right, bottom = (e + s * h for e, s, h in zip(area, steps, held, strict=True))
        left, top = min(left, area.right - 1), min(top, area.bottom - 1)
        return Area(left, top, max(right, left + 1), max(bottom, top + 1)).within(bounds)


def draw_rooms(surface: Surface, bench: Workbench, lit: bool) -> None:
    listed, view = bench.level.header.rooms, bench.view
    for number, room in enumerate(listed):
        box = view.box(Area(*room.edges))
        if shown := box.clip(view.clear):
            colour = ink.PINK if lit else ink.ROSE
            rect(surface, colour, box.clip(view.screen.inflate(8, 8)), 1 + lit)
            name = font.fit(rooms.name_of(listed, number), max(shown.width - 6, 8))
            font.draw(surface, name, (shown.left + 4, shown.top + 3), ink.PINK, outline=True)
