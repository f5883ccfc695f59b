"""Lines spoken over play: by radio, or in a bubble if the speaker is there to be seen."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect, Surface

from game.app.app import App
from game.app.story.portraits import face_of, names_of, spoken
from game.assets import palette as ink
from game.audio.cues import Ui
from game.engine.columns import ALIVE, NOBODY
from game.formats.fields import SECOND, TILE
from game.formats.story import Speech
from game.render import bubbles, font
from game.render.frame import ViewFrame, inside
from game.render.looks import look_of
from game.render.textart import blank, quick
from game.ui import style

PAUSE, READING = 1.5, 18  # a line stays for so many seconds, and one more for so many characters
TALKING = 30  # characters a second, for which the mouth moves
MOST_WAITING = 32  # lines
MOST_ASKED = 48  # things in view that may be the speaker
GUARD, HERO = "guard", "nib"
FACE = Rect(7, 8, 34, 34)  # of a portrait
WIDEST = 300
UNDER_BANNER = 35  # pixels
CHATTING = 12 * TILE  # from their radio, within which guards take part
RETRY = 0.4  # seconds between looks for them


class Line(NamedTuple):
    speech: Speech
    script: Sequence[Speech]  # that it is part of
    source: int = NOBODY  # the row that it comes from
    number: int = 0


class Voices:
    """One line at a time. A scene that the hero has left goes on by radio, and chatter ends."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._waiting: list[Line] = []
        self._heard: set[Line] = set()  # these are not said again after a death or Rollback
        self._line: Line | None = None
        self._speaker, self._age = NOBODY, 0.0
        self._just_begun = False  # in this frame, so its picture is left for the next
        self._pair: list[int] = []  # the guards who are chatting
        self._placer = bubbles.Placer()

    @property
    def text(self) -> str:
        return self._line.speech.text if self._line else ""

    def queue(self, script: Sequence[Speech], source: int, *, again: bool) -> None:
        lines = (Line(speech, script, source, n) for n, speech in enumerate(script) if speech.text)
        pending = {self._line, *self._waiting}
        fresh = [one for one in lines if one not in pending and (again or one not in self._heard)]
        self._waiting = (self._waiting + fresh)[:MOST_WAITING]

    def interrupt(self, speech: Speech) -> None:
        """What was being said is said again afterwards."""
        self._waiting[:0] = Line(speech, ()), *filter(None, [self._line])
        self._line, self._age = None, 0.0

    def start_over(self) -> None:
        self._waiting, self._heard, self._line = [], set(), None

    def update(self, frame: ViewFrame, seconds: float) -> None:
        self._age, self._just_begun = self._age + seconds, False
        if line := self._line:
            if self._speaker and not _speaks(frame, self._speaker):
                self._speaker, self._placer = NOBODY, bubbles.Placer()
                if _is_chatter(frame, line):
                    self._break_off(line)
            if self._age > PAUSE + len(line.speech.text) / READING:
                self._heard.add(line)
                self._line = None
        if self._waiting and not self._line and self._age >= 0:
            self._begin(frame, self._waiting.pop(0))

    def draw(self, frame: ViewFrame) -> None:
        if not self._line or self._just_begun:
            return
        speech, room = self._line.speech, inside(frame.surface)
        if self._speaker:
            about, chatter = frame.box(self._speaker), _is_chatter(frame, self._line)
            edge = ink.LILAC if chatter else ink.SAND
            picture = bubbles.bubble(
                bubbles.with_controls(speech.text, frame.controls), room.size, edge
            )
            place = self._placer.place(frame, bubbles.around(about, picture.size, gap=14))
            bubbles.draw_tether(frame.surface, about, place, edge)
            frame.surface.blit(picture, place)
            return
        face = face_of(speech, self._age * TALKING < len(speech.text) and not frame.calm)
        text = bubbles.read_aloud(speech.text, frame.controls)
        picture = _radio_box(speech.speaker, text, bool(face), min(WIDEST, room.width - 4))
        place = self._placer.place(frame, _edges((*room,), picture.size, self._app.fingers))
        frame.surface.blit(picture, place)
        if face:
            frame.surface.blit(face.frame(int(self._age * SECOND)), place.move(3, 3), FACE)

    def _begin(self, frame: ViewFrame, line: Line) -> None:
        app, speech = self._app, line.speech
        cast = _cast(frame, line.source)
        if _is_chatter(frame, line):
            post, centre = frame.world.centre(line.source), frame.world.centre
            guards = [
                row for row, name in cast if name == GUARD and dist(centre(row), post) < CHATTING
            ]
            if not (guards or line.number) and dist(centre(frame.steered), post) < 2 * CHATTING:
                self._put_off(line)
                return
            if not (line.number and self._pair):
                self._pair = guards[:2]
            self._speaker = self._pair[line.number % len(self._pair)] if self._pair else NOBODY
            if self._speaker not in guards:
                self._break_off(line)
                return
            speech = replace(speech, speaker="Guard")
        else:
            # The hero talks into his radio, unless someone is there to talk to.
            named = {name for one in line.script for name in names_of(one)} - {HERO}
            present = cast if any(name in named for _, name in cast) else []
            self._speaker = next((row for row, name in present if name in names_of(speech)), NOBODY)
        self._line, self._age, self._placer = line, 0.0, bubbles.Placer()
        self._just_begun = True
        app.host.announce(bubbles.read_aloud(spoken(speech), frame.controls))
        app.director.ui(Ui.TYPE if self._speaker else Ui.RADIO, 0.8 + len(speech.speaker) % 5 / 10)

    def _put_off(self, first: Line) -> None:
        """Until its guards come into view."""
        self._waiting.insert(0, first)
        self._waiting.sort(key=lambda line: line.source == first.source)
        self._age = -RETRY

    def _break_off(self, line: Line) -> None:
        self._line, self._pair = None, []
        self._waiting = [one for one in self._waiting if one.source != line.source]


@lru_cache(maxsize=1)
def _edges(room_sides: tuple[int, ...], size: tuple[int, int], fingers: bool) -> list[Rect]:
    """Thumbs are at the bottom."""
    room, box = Rect(room_sides).inflate(-4, -6), Rect((0, 0), size)
    rows = ("top", "bottom") if fingers else ("bottom", "top")
    anchors = (anchor for row in rows for anchor in (f"mid{row}", f"{row}left", f"{row}right"))
    places = [box.move_to(**{anchor: getattr(room, anchor)}) for anchor in anchors]
    return [*places, box.move_to(midtop=(room.centerx, room.top + UNDER_BANNER))]


def _is_chatter(frame: ViewFrame, line: Line) -> bool:
    return frame.world.things[line.source].overheard


def _speaks(frame: ViewFrame, row: int) -> bool:
    return row in frame.near(ALIVE, 32) and bool(_name(frame, row))


def _name(frame: ViewFrame, row: int) -> str:
    return HERO if row == frame.world.hero else look_of(frame.world, row).speaks_as()


def _cast(frame: ViewFrame, source: int) -> list[tuple[int, str]]:
    """Those in view who can speak, with their names, the nearest to a row first."""
    world = frame.world
    rows = frame.nearest(frame.near(ALIVE, 0), MOST_ASKED)
    rows.sort(key=lambda row: dist(world.centre(row), world.centre(source)))
    return [(row, name) for row in rows if (name := _name(frame, row))]


@font.cached(2)
def _radio_box(speaker: str, text: str, has_face: bool, widest: int) -> Surface:
    indent, name = FACE.width + 9 if has_face else 7, speaker.upper()
    lines = font.wrap(text, widest - indent - 6)[:8]
    lines = (*[font.fit(name, widest - indent - 6)] * bool(name), *lines)
    height = max(len(lines) * font.LINE + 7, (FACE.height + 6) * has_face)
    surface = blank(indent + max(map(font.width, lines)) + 7, height)
    style.plate(surface, surface.get_rect(), ink.NIGHT, ink.TEAL, 3)
    if has_face:
        surface.fill(ink.ABYSS, FACE.move_to(topleft=(3, 3)))
    top = (height - len(lines) * font.LINE) // 2
    for number, line in enumerate(lines):
        colour = ink.SAND if not name else ink.WHITE if number else ink.CYAN
        font.draw(surface, line, (indent, top + number * font.LINE), colour)
    return quick(surface)
