"""What Lockdown shows in place of the HUD: funds and waves, prices, the cursor, and buttons."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache
from math import ceil

import pygame
from pygame import Rect, Surface

from game.app.app import App
from game.app.play.command import Command, flag_box
from game.assets import palette as ink
from game.engine.columns import BODY, INTRUDES
from game.engine.grid import OPEN
from game.engine.orders import Order
from game.formats.fields import SECOND, TILE
from game.host.protocol import Plain
from game.render import font, sprites, wires
from game.render.frame import HUD_HEIGHT, ViewFrame, inside
from game.render.hacking import draw_brackets
from game.render.hud import CHIP_HEIGHT, MARGIN, chip
from game.render.labels import draw_label
from game.render.textart import blank, quick
from game.ui import style
from game.ui.keypad import Keycap, draw_key, pitch_for

PRICE_TICKS = 10  # between looks at what can be afforded
TEACHING = 10 * SECOND  # for which the keys are listed
CELLS = 12  # in the meter of funds
SOON = 5 * SECOND
MOST_BLIPS = 96
OVERVIEW = 112, 56  # its greatest size, unless there is room for it above the stage

Blit = tuple[Surface, tuple[int, int]]


class Dashboard:
    def __init__(self, app: App, command: Command, pause: Callable[[], object]) -> None:
        self._app, self._command, self._pause = app, command, pause
        self._world, self._building = command.world, command.building
        self._shows: Hashable = None
        self._blits: list[Blit] = []
        self._plan = lru_cache(maxsize=1)(self._draw_plan)

    def draw(self, frame: ViewFrame, waiting: bool) -> None:
        """What lies over the stage changes seldom, so it is kept as pictures and their places."""
        command, controls, keypad = self._command, self._app.controls, self._command.keypad
        buttons = command.fast, keypad.held, keypad.hovered, controls.device
        shows = frame.tick // PRICE_TICKS, *frame.view, waiting, buttons
        if shows != self._shows:
            self._shows, surface = shows, frame.surface
            self._blits = [
                *self._prices(frame),
                *self._bar(surface, waiting),
                *self._buttons(surface),
            ]
        frame.surface.fblits(self._blits)
        self._draw_cursor(frame)
        self._draw_overview(frame)
        begun = self._world.status.tick > TEACHING
        if not (begun or controls.device == "touch" or style.upright(frame.surface)):
            keys = [("← → ↑ ↓", "Choose"), (controls.confirm_label, "Order")]
            keys += (controls.label("hack"), "Slow"), (controls.label("hurry"), "Fast")
            style.hints(frame.surface, (frame.view.width // 2, frame.view.height - 8), keys)

    def state(self) -> Mapping[str, Plain]:
        command, things = self._command, self._world.things

        def name(target: int) -> str:
            return f"{things[abs(target)].id or abs(target)}{' flag' * (target < 0)}"

        return {
            **self._building.report()._asdict(),
            "targets": {name(target): box.center for target, box in command.boxes().items()},
            "cursor": name(command.selected),
            "lifted": command.lifted,
            "commands": command.keypad.state(),
        }

    def _draw_cursor(self, frame: ViewFrame) -> None:
        command, controls, surface = self._command, self._app.controls, frame.surface
        if not (command.selected and command.shown) or (
            controls.device == "touch" and not command.lifted
        ):
            return
        order = command.order
        box = flag_box(order.to) if order.to else wires.body_of(frame, order.row)
        if order.to:
            box.topleft = frame.on_screen(box.topleft)
            for x, y in wires.beads([frame.box(order.row).center, box.center], 8, 6, 120):
                surface.set_at((int(x), int(y)), ink.LILAC)
        if command.lifted:
            flag = sprites.silhouette(sprites.find("flag").frame(frame.clock), ink.WHITE)
            frame.put(flag, bottomleft=box.move(2, -2).bottomleft)
        verb, price, refusal = self._building.offer(order)
        box.inflate_ip(10 + frame.clock // 20 % 2 * 2, 10 + frame.clock // 20 % 2 * 2)
        draw_brackets(surface, box, ink.WHITE, bold=True)
        text = f"{verb} {price}" if order.to else refusal or verb
        text = "CHOOSE A FLOOR" if command.lifted and controls.device == "touch" else text
        draw_label(frame, text, ink.AMBER if refusal else ink.WHITE, None, box)

    def _prices(self, frame: ViewFrame) -> Iterator[Blit]:
        for row in self._building.targets:
            _, price, refusal = self._building.offer(Order(row))
            if price:
                box, tag = wires.body_of(frame, row), _tag(price, not refusal)
                lift = 12 if self._world.pools.get(row) else 3  # over a hatch's or a breach's art
                place = tag.get_rect(midbottom=(box.centerx, box.top - lift))
                if place.top < HUD_HEIGHT <= box.bottom:
                    place.midleft = box.right + 1, box.centery + 4
                yield tag, place.topleft

    def _bar(self, surface: Surface, waiting: bool) -> Iterator[Blit]:
        report, world, x = self._building.report(), self._world, MARGIN
        chips = [chip("funds", f"{report.funds:03}", ink.YELLOW)]
        if not style.upright(surface):
            chips.append(_meter(CELLS * report.funds // report.most_funds))
        whole = ink.LIME if report.held == report.terminals else ink.RED
        chips.append(chip("", f"+{report.income:.2g}/s", whole))
        if report.terminals:
            chips.append(chip("terminals", f"{report.held}/{report.terminals}", whole))
        left, loot = world.loot_left, len(world.loot)
        chips.append(chip("loot", f"{left}/{loot}", ink.WHITE if left == loot else ink.RED))
        if waiting:
            chips.append(chip("", "GIVE AN ORDER", ink.CYAN))
        elif report.wave < report.waves:
            text = f"WAVE {report.wave + 1}/{report.waves} IN {ceil(report.countdown / SECOND)}"
            chips.append(chip("", text, ink.AMBER if report.countdown < SOON else ink.WHITE))
        else:
            chips.append(chip("", f"LAST WAVE: {report.at_large} LEFT", ink.AMBER))
        for picture in chips:
            yield picture, (x, MARGIN)
            x += picture.width + 2

    def _buttons(self, surface: Surface) -> Iterator[Blit]:
        command, keypad, pitch = self._command, self._command.keypad, pitch_for(self._app.fingers)
        presses = {"pause": self._pause, "hurry": command.toggle_speed}
        presses |= {"rollback": object} if self._world.stage.rollback else {}  # it is held
        top = HUD_HEIGHT + 2 if style.upright(surface) else 0
        box = Rect(surface.width, top, pitch, pitch if self._app.fingers else HUD_HEIGHT + 3)
        named = enumerate(presses.items(), 1)
        keypad.keys = [Keycap(name, box.move(-pitch * n, 0), press) for n, (name, press) in named]
        for name, place, *_ in keypad.keys:
            lit = keypad.held == name or (name == "hurry" and command.fast)
            yield _button(name, place.size, lit, name == keypad.hovered), place.topleft

    def _draw_overview(self, frame: ViewFrame) -> None:
        """The whole building in small, if the view does not hold it."""
        world, grid, surface = self._world, self._world.grid, frame.surface
        stage = Rect(0, 0, grid.width * TILE, grid.height * TILE)
        if frame.view.inflate(TILE, TILE).contains(stage):
            self._command.overview = Rect()
            return
        top = self._command.keypad.keys[0].box.bottom + 4
        room = Rect(MARGIN, top, surface.width - 2 * MARGIN, -frame.view.top - top - 4)
        if room.height < OVERVIEW[1]:
            room = Rect((0, 0), OVERVIEW).move_to(bottomright=inside(surface).bottomright)
        box = self._command.overview = stage.fit(room)
        surface.blit(self._plan(box.size), box)

        def shrunk(area: Rect) -> Rect:
            x, y, width, height = (n * box.width // stage.width for n in area)
            return Rect(box.left + x, box.top + y, max(width, 2), max(height, 2))

        blips = dict.fromkeys(world.rows(BODY)[:MOST_BLIPS].tolist(), ink.PURPLE)
        blips |= dict.fromkeys(self._building.targets, ink.ASH)
        blips |= {
            row: ink.YELLOW for row in world.loot[:MOST_BLIPS].tolist() if world.at.flags[row]
        }
        blips |= dict.fromkeys(world.rows(INTRUDES).tolist(), ink.ORANGE)
        for row, colour in blips.items():
            surface.fill(colour, shrunk(self._command.box(row)).clip(box))
        pygame.draw.rect(surface, ink.WHITE, shrunk(frame.view).clip(box), 1)

    def _draw_plan(self, size: tuple[int, int]) -> Surface:
        grid = self._world.grid
        rows = (grid.shapes[grid.node(0, y) : grid.node(grid.width, y)] for y in range(grid.height))
        tiles = pygame.image.frombytes(b"".join(rows), (grid.width, grid.height), "P")
        tiles.set_palette([ink.NIGHT if shape == OPEN else ink.PETROL for shape in range(256)])
        return pygame.transform.scale(tiles, size)


@lru_cache(maxsize=CELLS + 1)
def _meter(lit: int) -> Surface:
    surface = blank(4 * CELLS + 5, CHIP_HEIGHT)
    pygame.draw.rect(surface, ink.INK, surface.get_rect(), border_radius=3)
    style.meter(surface, surface.get_rect().inflate(-6, -6), lit / CELLS, ink.AMBER)
    return quick(surface)


@lru_cache(maxsize=16)
def _button(name: str, size: tuple[int, int], lit: bool, pointed: bool) -> Surface:
    surface = blank(*size)
    key = Keycap(name, surface.get_rect(), object, sprites.mark(name).frame(), lit=lit)
    draw_key(surface, key, pointed=pointed)
    return quick(surface)


@lru_cache(maxsize=64)
def _tag(price: int, open_: bool) -> Surface:
    text = f"+{-price}" if price < 0 else str(price)
    colour = (ink.LIME if price < 0 else ink.YELLOW) if open_ else ink.ASH
    surface = blank(font.width(text) + 6, font.HEIGHT)
    style.plate(surface, surface.get_rect(), ink.INK, ink.RUST if open_ else ink.SLATE, 1)
    font.draw(surface, text, surface.get_rect().center, colour, anchor="center")
    return quick(surface)
