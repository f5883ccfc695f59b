"""Words of help: a line under the top bar, and a tooltip for whatever the mouse is resting on."""

import math
from collections.abc import Sequence

from pygame import Rect, Surface

from game.assets import palette as ink
from game.editor.model.parts import name_of, words_of
from game.editor.model.traits import traits_of
from game.editor.model.warnings import Concern
from game.editor.tools.workbench import Workbench
from game.formats.fields import TILE
from game.render import font
from game.ui import style
from game.ui.keypad import draw_tip

FIRST_STEPS = 3  # edits after which it is time to try the level
LAST_STEP = 12  # and after which they have got the idea
GRIPS = {
    "size": "Drag to size it",
    "aim": "Drag to aim it",
    "spread": "Drag to widen the cone",
    "stop": "A stop on its path",
    "more": "Drag to add a stop",
}


def draw_line(surface: Surface, bench: Workbench, *, tried: bool, map_box: Rect) -> None:
    """The latest news, or else what a beginner might do next."""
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


def explain(
    surface: Surface, bench: Workbench, at: tuple[int, int], concerns: Sequence[Concern]
) -> None:
    """A grip, a warning, or what a sign says."""
    view = bench.view
    grips = [(view.point(*grip.place), GRIPS[grip.role]) for grip in bench.grips()]
    grips += [(point, "Drag to resize the level") for point in bench.edge_points().values()]
    grips += [(plug, "Drag to wire it")] if (plug := bench.plug_point()) else []
    grips += [(clamp, "Drag to mount it")] if (clamp := bench.clamp_point()) else []
    said = [text for point, text in grips if math.dist(point, at) <= bench.reach]
    spot = view.spot_at(*at)
    said += [one.message.capitalize() for one in concerns if (one.x, one.y) == spot]
    about = Rect(at, (0, 0)).inflate(TILE, 2 * TILE)
    if said:
        draw_tip(surface, about, said[0])
    elif (key := bench.thing_at(view.place_at(*at), wholly=False)) is not None:
        thing = bench.level.things[key]
        if words := words_of(thing):
            draw_tip(surface, about, name_of(thing), words)


def _next_step(bench: Workbench, tried: bool) -> str:
    steps, fingers, chosen = bench.level.steps, bench.app.fingers, bench.chosen
    if chosen and traits_of(chosen).role == "switch" and not (chosen.links or words_of(chosen)):
        return "Drag its amber plug to a door, a lift or a laser."
    if tried or steps > LAST_STEP or bench.selection:
        return ""
    if not steps:
        look = "Two fingers move and zoom." if fingers else "Arrow keys look around."
        return f"Drag to draw. {look}"
    if steps < FIRST_STEPS:
        return "Choose a part from the bar, and put it in."
    return "Tap Play to try it." if fingers else "Press Enter to try it."
