"""The level select: ride the lift to a floor, and walk to a door."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect, Surface

from game.app.app import App
from game.app.backups import backup_offer
from game.app.campaign import tower
from game.app.campaign.card import draw_card
from game.app.campaign.ending import show_ending
from game.app.campaign.scenes import scene_rows, show_scenes, tell_untold
from game.app.catalogue import label_of
from game.app.play import medals
from game.app.play.result import marks_of
from game.app.routes import ToLevel
from game.app.story.dossier import Dossier
from game.arithmetic import clamped
from game.assets import palette as ink
from game.audio.cues import Ui
from game.formats.fields import SECOND, TILE, as_time
from game.host.events import Pointer
from game.host.protocol import Frame, Plain
from game.render import font
from game.render.sprites import find
from game.render.terrain.parallax import Parallax
from game.saves.model import Marks
from game.saves.progress import cleared, progress, uncleared
from game.ui import style
from game.ui.bindings import DIRECTIONS
from game.ui.gestures import Scroller
from game.ui.menu import Item, Menu
from game.ui.screen import Screen
from game.ui.sheet import Sheet

WALK, RIDE = 330, 300  # pixels a second
CARD = 142  # the height of the panel under the tower, on an upright screen


class LevelSelect(Screen):
    name = "lift"

    def __init__(self, app: App, level: str = "") -> None:
        self._app = app
        self._floors = tower.floors_of(app.catalogue)
        self._doors = {
            level: (number, place)
            for number, floor in enumerate(self._floors)
            for place, level in enumerate(floor.levels)
        }
        story = app.catalogue.story
        self._level = level or next(iter(uncleared(app.save, story)), story[-1])
        self._x, self._y = float(tower.SHAFT.centerx), float(self._feet())
        self._facing = 0  # while he walks
        self._buttons = Menu(app, self._button_rows, columns=2)
        self._buttons.active = False
        self._scroller = Scroller()
        self._view, self._origin = Rect(), (0, 0)
        self._follow = True
        self._arrived = False

    def enter(self) -> None:
        self._app.director.music("title")
        self._buttons.refresh()
        self._announce()

    def update(self, frame: Frame) -> None:
        if not self._arrived:
            self._arrived = True
            tell_untold(self._app, self._app.profile.slot(), lambda: None)
            if self._app.top is not self:
                return
        self._travel(min(frame.seconds, 0.1))
        for event in frame.events:
            self._scroller.handle(event)
            if isinstance(event, Pointer) and event.phase == "up" and not self._scroller.dragged:
                self._tap(event.x, event.y)
            if self._app.top is not self:
                return
        for nav in self._app.controls.nav:
            if nav in DIRECTIONS:
                self._step(*DIRECTIONS[nav])
            else:
                (self._play if nav == "confirm" else self._open_menu)()
                return
        self._buttons.update(frame)

    def backdrop(self, surface: Surface) -> None:
        frame = int(self._app.time * SECOND)
        Parallax("streets", 0).draw(surface, 0, 0, frame)
        self._view = Rect(0, 0, tower.WIDTH, surface.height - CARD * style.upright(surface))
        self._view.left = min(0, (surface.width - tower.WIDTH) // 2)
        height = len(self._floors) * tower.STOREY + TILE
        self._scroller.fit(self._view, height - 2)
        if self._follow:
            self._scroller.reveal(round(self._y) - tower.STOREY, round(self._y) + 2 * TILE)
        left = self._view.left
        top = max(0, self._view.height - height) - round(self._scroller.offset)
        self._origin = left, top
        tower.draw_roof(surface, left, top, frame)
        for number, floor in enumerate(self._floors):
            y = top + number * tower.STOREY
            if -tower.STOREY - TILE < y < self._view.bottom:
                # Each floor stands on its own slab, which is the ceiling of the next.
                skip = TILE * bool(number)
                area = Rect(0, skip, tower.WIDTH, tower.STOREY + TILE)
                surface.blit(tower.storey(floor.theme), (left, y + skip), area)
                for level in floor.levels:
                    self._draw_door(surface, level)
        tower.draw_lift(surface, left, top, height, top + round(self._y))
        hero = find("hero", "run" if self._facing else "idle").frame(frame, self._facing < 0)
        surface.blit(hero, hero.get_rect(midbottom=(left + self._x, top + self._y)))

    def draw(self, surface: Surface) -> None:
        self.backdrop(surface)
        if style.upright(surface):
            surface.fill(ink.INK, (0, self._view.bottom, surface.width, CARD))
            box = Rect(4, self._view.bottom + 3, surface.width - 9, CARD - 8)
        else:
            box = Rect(self._view.right + 7, 0, surface.width - self._view.right - 14, 236)
            box.centery = surface.height // 2 - 7 * (not self._app.fingers)
        self._draw_card(surface, box)

    def state(self) -> Mapping[str, Plain]:
        doors = {level: self._doorway(level).center for level in self._doors if self._open(level)}
        return self._buttons.state() | {"focus": self._level, "doors": doors}

    def _open(self, level: str) -> bool:
        return self._app.catalogue.is_open(self._app.save, level)

    def _marks(self, level: str) -> Marks:
        stage, earned = self._app.catalogue.readable.get(level), progress(self._app.save, level)
        return {mark: mark in earned.marks for mark in (marks_of(stage) if stage else ())}

    def _title(self) -> str:
        stage = self._app.catalogue.readable.get(self._level)
        return stage.title if stage else self._level

    def _doorway(self, level: str) -> Rect:
        return tower.doorway(*self._doors[level]).move(self._origin)

    def _feet(self) -> int:
        return (self._doors[self._level][0] + 1) * tower.STOREY

    def _step(self, across: int, down: int) -> None:
        order, (floor, place) = self._app.catalogue.order, self._doors[self._level]
        if across:
            self._select(order[clamped(order.index(self._level) + across, 0, len(order) - 1)])
        elif 0 <= floor + down < len(self._floors):
            levels = self._floors[floor + down].levels
            self._select(levels[min(place, len(levels) - 1)])

    def _tap(self, x: int, y: int) -> None:
        level = next((each for each in self._doors if self._doorway(each).collidepoint(x, y)), "")
        if level and self._view.collidepoint(x, y):
            if level == self._level:
                self._play()
            else:
                self._select(level)

    def _select(self, level: str) -> None:
        if level != self._level:
            self._level, self._follow = level, True
            self._app.director.ui(Ui.MOVE)
            self._buttons.refresh()
            self._announce()

    def _announce(self) -> None:
        done = self._app.catalogue.progress(self._app.save, self._level)
        facts = [self._level, self._title(), *(medals.NAMES[mark] for mark in done.marks)]
        facts += [f"best {medals.best_time(done.best)}"] if done.best else []
        facts += [f"best for two {medals.best_time(done.together)}"] if done.together else []
        self._app.host.announce(", ".join(facts + ["locked"] * (not self._open(self._level))))

    def _travel(self, seconds: float) -> None:
        """Back to the car, up or down, and out to the door. Nothing waits for this."""
        climb = self._feet() - self._y
        door = tower.doorway(*self._doors[self._level]).centerx
        walk = (tower.SHAFT.centerx if climb else door) - self._x
        pace = seconds * WALK * (2 if climb else 1)
        self._facing = (walk > 0) - (walk < 0)
        self._x = self._x + self._facing * pace if abs(walk) > pace else round(self._x + walk)
        if climb and not walk:
            self._y += clamped(climb, -RIDE * seconds, RIDE * seconds)
            if abs(climb) <= RIDE * seconds:
                self._y = self._feet()
                self._app.director.ui(Ui.LIFT)
        self._follow &= not self._scroller.dragged

    def _play(self) -> None:
        if self._open(self._level):
            self._app.open(ToLevel(self._level))
        else:
            self._app.director.ui(Ui.DENIED)

    def _button_rows(self) -> list[Item]:
        verb = "Resume" if progress(self._app.save, self._level).attempt else "Play"
        play = self._play if self._open(self._level) else None
        return [Item(verb, play), Item("Menu", self._open_menu)]

    def _open_menu(self) -> None:
        self._app.push(Sheet(self._app, "The lift", self._menu_rows))

    def _menu_rows(self) -> list[Item]:
        app = self._app
        rows = [Item("Back", app.pop), Item("Options", partial(app.open, "options"))]
        if any(app.catalogue.documents.values()):
            rows.insert(1, Item("Dossier", self._read, f"{app.catalogue.dossier(app.save)}%"))
        if scene_rows(app):
            rows.append(Item("Scenes", partial(show_scenes, app)))
        if cleared(app.save, app.catalogue.story[-1]):
            endings = app.catalogue.campaign.endings
            seen = f"{sum(each.title in app.save.endings for each in endings)}/{len(endings)} seen"
            rows.append(Item("Ending", partial(show_ending, app), seen if endings else ""))
        return [*rows, *backup_offer(app), Item("Title", partial(app.open, "title"))]

    def _read(self) -> None:
        self._app.push(Dossier(self._app, list(self._app.catalogue.found(self._app.save))))

    def _draw_door(self, surface: Surface, level: str) -> None:
        way, chosen = self._doorway(level), level == self._level
        label = label_of(self._app.catalogue.levels[level])
        if font.width(label) > tower.WIDEST_LABEL:
            label = str(self._app.catalogue.order.index(level) + 1)
        tower.draw_door(surface, way, label, self._marks(level), self._open(level), chosen)

    def _blurb(self) -> str:
        catalogue, save, level = self._app.catalogue, self._app.save, self._level
        listing = catalogue.levels[level]
        if level not in catalogue.story and not self._open(level):
            found = catalogue.trinkets(save, level)
            return f"{listing.price} of this zone's trinkets open it. You have {found}."
        if not self._open(level):
            return "Clear an earlier level to open this one."
        taken = progress(save, level).ways
        ways = [way.name if way.trigger in taken else "?" for way in listing.ways]
        blurb = f"Ways in: {' • '.join(ways)}" if taken else listing.blurb
        return catalogue.problems.get(level) or blurb

    def _figures(self) -> dict[str, str]:
        catalogue = self._app.catalogue
        stage = catalogue.readable.get(self._level)
        done = catalogue.progress(self._app.save, self._level)
        figures = {"Best": medals.best_time(done.best)}
        if done.earlier:
            figures = figures if done.best else {}
            figures["Earlier layout"] = medals.best_time(done.earlier)
        if done.together:
            figures["Best for two"] = medals.best_time(done.together)
        elif retired := [best for best in done.retired if best.players > 1]:
            figures["Earlier, for two"] = medals.best_time(retired[0])
        if stage and stage.par:
            figures["Par"] = as_time(stage.par)
        if done.hacks is not None:
            figures["Fewest hacks"] = str(done.hacks)
        return figures

    def _draw_card(self, surface: Surface, box: Rect) -> None:
        app, level = self._app, self._level
        has_intel = any(app.catalogue.documents.values())
        dossier = f"Dossier {app.catalogue.dossier(app.save)}%" if has_intel else ""
        inside = style.panel(surface, box, self._floors[self._doors[level][0]].zone, dossier)
        foot = inside.move_to(height=self._buttons.height(), bottom=inside.bottom)
        title = self._title() if self._open(level) else "Locked"
        room = inside.inflate(-4, 0).move_to(height=foot.top - inside.top - 4)
        draw_card(surface, room, title, self._blurb(), self._marks(level), self._figures())
        self._buttons.draw(surface, foot)
        if not app.fingers:
            play, menu = ("A", "B") if app.controls.device == "gamepad" else ("Enter", "Esc")
            style.hints(surface, (box.centerx, box.bottom + 12), [(play, "Play"), (menu, "Menu")])
