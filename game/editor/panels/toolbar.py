"""The buttons around the level, laid out for a wide screen or an upright one, and the minimap."""

from collections.abc import Iterator, Mapping

import pygame
from pygame import Rect, Surface

from game.assets import palette as ink
from game.editor.autosave import Autosave
from game.editor.canvas import figures
from game.editor.canvas.level_view import LevelView
from game.editor.model import parts
from game.editor.model.level import ENDS
from game.editor.model.selection import Clipboard
from game.editor.tools.commands import Operation
from game.editor.tools.rooms import DrawRoom
from game.editor.tools.selecting import PlayFromHere, Select
from game.editor.tools.toolbox import TOOLS, Toolbox
from game.host.events import Pointer
from game.render.textart import blank, quick
from game.ui import style
from game.ui.keypad import Keycap, Keypad, draw_key, pitch_for

DRAWING_TOOLS = [tool.name for tool in TOOLS if tool not in (DrawRoom, PlayFromHere)]


class Toolbar:
    def __init__(self, toolbox: Toolbox, commands: Mapping[str, Operation]) -> None:
        self.keypad = Keypad()
        self.map_box = Rect()
        self._toolbox, self._bench, self._commands = toolbox, toolbox.bench, commands
        self._bars: list[Rect] = []
        self._map_room = Rect()
        self._steering: int | None = None  # the pointer that is on the minimap
        self._arranged_for: object = None
        self._layer = Surface((1, 1))
        self._alarms: list[str] = []
        self._proven = False

    def covers(self, x: int, y: int) -> bool:
        bars = [*self._bars, self.map_box]
        return bool(self.keypad.at(x, y)) or any(bar.collidepoint(x, y) for bar in bars)

    def point(self, event: Pointer) -> bool:
        """Whether the event was the toolbar's."""
        box, bounds = self.map_box, self._bench.level.bounds
        if event.phase == "down" and box.inflate(6, 6).collidepoint(event.x, event.y):
            self._steering = event.id
        if event.id == self._steering:
            x, y = (event.x - box.left) / box.width, (event.y - box.top) / box.height
            self._bench.view.look_at((x * bounds.width, y * bounds.height))
            self._steering = event.id if event.phase in ("down", "move") else None
            return True
        taken = self.keypad.point(event)
        return taken or (event.phase == "down" and self.covers(event.x, event.y))

    def let_go(self) -> None:
        """Forget a press whose release may go elsewhere, or a held Undo would repeat for ever."""
        self.keypad.let_go()
        self._steering = None

    def arrange(self, size: tuple[int, int], autosave: Autosave) -> None:
        """The bars are drawn again only when something on them changes."""
        bench, level, selection = self._bench, self._bench.level, self._bench.selection
        self._alarms = ["warning"] * bool(autosave.concerns) + ["unsaved"] * bool(autosave.unsaved)
        self._proven = autosave.prover.proof is not None
        shows = (
            size, bench.app.fingers, self._toolbox.tool, bench.part, (*self._toolbox.tray,),
            level.header.theme, level.bounds, level.can_undo, level.can_redo,
            bool(selection), selection.only, Clipboard.clip is None, self._alarms, self._proven,
        )  # fmt: skip
        if shows == self._arranged_for:
            return
        self._arranged_for = shows
        screen = bench.view.screen = Rect((0, 0), size)
        layout = self._upright if style.upright(screen) else self._wide
        self.keypad.keys = list(layout(screen, pitch_for(bench.app.fingers)))
        room = self._map_room.inflate(-6, -6)
        shape = Rect(0, 0, 100 * level.header.width, 100 * level.header.height).fit(room)
        self.map_box = Rect(0, 0, max(shape.width, 12), max(shape.height, 12))
        self.map_box.bottomright = room.bottomright
        self._layer = blank(*size)
        for bar in self._bars:
            self._layer.fill(ink.NIGHT, bar)
            pygame.draw.rect(self._layer, ink.PETROL, bar.inflate(2, 2), 1)
        style.plate(self._layer, self.map_box.inflate(4, 4), ink.INK, ink.PETROL, 1)
        for key in self.keypad.keys:
            self._layer.fill(ink.NIGHT, key.box)
            draw_key(self._layer, key)
        quick(self._layer)

    def draw(self, surface: Surface, picture: LevelView) -> None:
        view, bounds, box = self._bench.view, self._bench.level.bounds, self.map_box
        surface.blit(self._layer)
        surface.blit(picture.minimap(box.size), box)
        corners = view.place_at(*view.clear.topleft), view.place_at(*view.clear.bottomright)
        left, right = (x * box.width / bounds.width for x, _ in corners)
        top, bottom = (y * box.height / bounds.height for _, y in corners)
        window = Rect(box.left + left, box.top + top, max(3, right - left), max(3, bottom - top))
        pygame.draw.rect(surface, ink.CYAN, window.clip(box), 1)
        keypad = self.keypad
        if keypad.gave_way():
            self._bench.app.echoes.turn()
        if key := keypad.named(keypad.held or keypad.hovered):
            draw_key(surface, key, pointed=True, pressed=bool(keypad.held))
        keypad.draw_tip(surface, shortcuts=not self._bench.app.fingers)

    def _wide(self, screen: Rect, pitch: int) -> Iterator[Keycap]:
        def cell(x: int, y: int, across: int = 1) -> Rect:
            return Rect(x, y, across * pitch, pitch)

        right, bottom = screen.right - pitch, screen.bottom - pitch
        self._bars = [Rect(0, 0, screen.width, pitch)]
        self._bench.view.clear = Rect(pitch, pitch, screen.width - 2 * pitch, bottom - pitch)
        share = Rect(screen.right - 2 * pitch, 0, 2 * pitch, pitch)
        yield self._key("share", share, "Share", lit=self._proven)
        yield from self._line(["level", "library"], cell(share.left - pitch, 0), across=-pitch)
        yield from self._tray(Rect(0, 0, share.left - 2 * pitch - 4, pitch))
        top = (screen.height - len(DRAWING_TOOLS) * pitch) // 2
        yield from self._line(DRAWING_TOOLS, cell(0, top), down=pitch)
        others = ["undo", "redo", "zoom_in", "zoom_out", *self._alarms]
        yield from self._line(others, cell(right, top), down=pitch)
        yield self._key("play", cell(0, bottom, 2), "Play", lit=True)
        yield from self._line(["try", "room"], cell(2 * pitch, bottom), across=pitch)
        yield from self._for_selection(cell(screen.centerx, bottom, 0))
        self._map_room = Rect(0, 0, 3 * pitch, pitch + 8).move_to(bottomright=screen.bottomright)

    def _upright(self, screen: Rect, pitch: int) -> Iterator[Keycap]:
        def cell(column: int, y: int, across: int = 1) -> Rect:
            return Rect(column * pitch, y, across * pitch, pitch)

        tools, tray = screen.bottom - 2 * pitch, screen.bottom - pitch
        self._bars = [Rect(0, 0, screen.width, pitch), Rect(0, tools, screen.width, 2 * pitch)]
        self._bench.view.clear = Rect(0, pitch, screen.width, tools - pitch)
        yield from self._line(["library", "level"], cell(0, 0), across=pitch)
        yield from self._line(["undo", "redo"], cell(2, 0).move(pitch // 2, 0), across=pitch)
        yield self._key("share", cell(5, 0, 2), "Share", lit=self._proven)
        yield self._key("play", cell(7, 0, 2), "Play", lit=True)
        yield from self._line([*DRAWING_TOOLS, "room", "try"], cell(0, tools), across=pitch)
        yield from self._line(self._alarms, cell(8, tools - pitch - 2), down=-pitch - 2)
        yield from self._tray(Rect(0, tray, screen.width, pitch))
        yield from self._for_selection(Rect(screen.centerx, tools - pitch - 3, 0, pitch))
        self._map_room = Rect(screen.right - 3 * pitch, pitch + 1, 3 * pitch, pitch + 4)

    def _tray(self, row: Rect) -> Iterator[Keycap]:
        bench, toolbox, pitch = self._bench, self._toolbox, row.height
        toolbox.tray_room = min(len(toolbox.tray), row.width // pitch - 1)
        box = Rect(row.topleft, (pitch, pitch))
        yield self._key("parts", box)
        for place, part in enumerate(toolbox.tray[: toolbox.tray_room]):
            name, command = parts.name_of(part), self._commands[f"tray{place}"]
            unique = name if toolbox.tray.index(part) == place else f"{name} {place}"
            box, tip = box.move(pitch, 0), f"{name}\n{parts.help_for(part)}"
            icon = figures.part_icon(part, bench.level.header.theme, pitch - 4)
            lit = part == bench.part and toolbox.tool.paints
            yield Keycap(unique, box, command.run, icon, "", tip, command.shortcuts, lit)

    def _for_selection(self, middle: Rect) -> list[Keycap]:
        selection, pitch = self._bench.selection, middle.height
        names = ["settings"] * (selection.only not in (None, *ENDS))
        if selection.area or selection.keys.difference(ENDS):
            names += ["flip", "duplicate", "copy", "delete"]
        names += ["paste"] * (Clipboard.clip is not None and self._toolbox.tool is Select)
        left = middle.left - len(names) * pitch // 2
        return self._line(names, Rect(left, middle.top, pitch, pitch), across=pitch)

    def _line(self, names: list[str], first: Rect, across: int = 0, down: int = 0) -> list[Keycap]:
        return [self._key(name, first.move(n * across, n * down)) for n, name in enumerate(names)]

    def _key(self, name: str, box: Rect, label: str = "", *, lit: bool = False) -> Keycap:
        command, level = self._commands[name], self._bench.level
        ready = {"undo": level.can_undo, "redo": level.can_redo}.get(name, True)
        press, lit = command.run if ready else None, lit or name == self._toolbox.tool.name
        icon = figures.button_icon("settings" if name == "level" else name)
        tip, shortcut = f"{command.title}\n{command.tip}", command.shortcuts.partition(" ")[0]
        name = "download" if name == "unsaved" else name
        return Keycap(name, box, press, icon, label, tip, shortcut, lit, name in ("undo", "redo"))
