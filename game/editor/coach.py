"""A line of help under the top bar: the latest news, or else what a beginner might do next."""

from pygame import Rect, Surface

from game.assets import palette as ink
from game.editor.workbench import Workbench
from game.ui import style
from game.view import font

FIRST_STEPS = 3  # edits after which it is time to try the level
LAST_STEP = 12  # and after which they have got the idea


def draw(surface: Surface, bench: Workbench, *, tried: bool, map_box: Rect) -> None:
    text = bench.hint if bench.app.time < bench.hint_until else _next_step(bench, tried)
    if not text:
        return
    room = bench.view.clear
    lines = font.wrap(text, room.width - 20)[:3]
    box = Rect(0, 0, max(map(font.width, lines)) + 12, len(lines) * font.LINE + 5)
    box.midtop = room.centerx, room.top + 4
    if box.colliderect(map_box.inflate(8, 8)):
        box.top = map_box.bottom + 5
    style.plate(surface, box, ink.INK, ink.PETROL)
    font.draw_wrapped(surface, "\n".join(lines), box.move(0, 3), ink.MIST, centred=True)


def _next_step(bench: Workbench, tried: bool) -> str:
    steps, fingers = bench.level.steps, bench.app.fingers
    if tried or steps > LAST_STEP or bench.selection:
        return ""
    if not steps:
        look = "Two fingers move and zoom." if fingers else "Arrow keys look around."
        return f"Drag to draw. {look}"
    if steps < FIRST_STEPS:
        return "Choose a part from the bar, and put it in."
    return "Tap Play to try it." if fingers else "Press Enter to try it."
