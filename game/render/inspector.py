"""The inspector: the simulation's own boxes, wires, states, cones and paths, and its timings."""

import pygame
from pygame import Rect

from game.assets.palette import CYAN, INK, LIME, MIST, PINK, RED, SILVER, TEAL, WHITE, YELLOW
from game.engine.columns import AREA, AWAKE, BODY, TARGET, THINKS
from game.engine.track import Track
from game.engine.units import PIXEL
from game.formats.fields import SECOND
from game.render import font, wires
from game.render.frame import HUD_HEIGHT, ViewFrame
from game.render.looks import look_of
from game.render.passes import Painters

MOST_BOXES = 200
MOST_LABELS = 24
TRAIL_TICKS = 3 * SECOND
SMOOTHING = 0.05
_BOX_COLOURS = (THINKS, RED), (BODY, LIME), (TARGET, PINK), (AREA, CYAN)


class Inspector:
    def __init__(self) -> None:
        self.timings: dict[str, float] = {}  # for the tick to fill in
        self._milliseconds: dict[str, float] = {}

    def draw(self, frame: ViewFrame, track: Track) -> None:
        """Over `scene.frame`."""
        world = frame.world
        now = world.status.played
        for tick in range(max(now - TRAIL_TICKS, 0), min(now + 1, len(track))):
            pose = track[tick]
            colour = LIME if pose.grounded else YELLOW
            frame.surface.set_at(frame.on_screen((pose.x, pose.y - 1)), colour)
        for row in frame.nearest(frame.visible, MOST_BOXES):
            colour = next((c for bit, c in _BOX_COLOURS if world.at.flags[row] & bit), SILVER)
            pygame.draw.rect(frame.surface, colour, frame.box(row), 1)
        for row in frame.nearest(frame.visible, MOST_LABELS):
            for target in world.wiring.wires[row]:
                points = wires.between(frame, row, target)
                wires.draw_wire(frame.surface, points, LIME if world.at.inputs[target] else TEAL)
            if text := state_text(frame, row):
                box = wires.body_of(frame, row)
                font.draw(frame.surface, text, box.midbottom, WHITE, anchor="midtop", outline=True)
        Painters(world, "inspector").draw(frame, "inspector")
        self._draw_panel(frame)

    def _draw_panel(self, frame: ViewFrame) -> None:
        world, player, average = frame.world, frame.player, self._milliseconds
        for name, seconds in self.timings.items():
            before = average.get(name, seconds * 1000)
            average[name] = before + (seconds * 1000 - before) * SMOOTHING
        lines = [
            ("tick", str(frame.tick)),
            ("awake", f"{world.rows(AWAKE).size}/{len(world.things)}"),
            ("hero", "{}, {}".format(*world.box(player))),
            ("speed", f"{world.at.vx[player] / PIXEL:.1f}, {world.at.vy[player] / PIXEL:.1f}"),
            *((name, f"{spent:.2f}") for name, spent in average.items()),
            ("all, in ms", f"{sum(average.values()):.2f}"),
        ]
        panel = Rect(frame.surface.width - 108, HUD_HEIGHT + 2, 106, len(lines) * 10 + 4)
        frame.surface.fill(INK, panel)
        for n, (name, value) in enumerate(lines):
            y = panel.top + 1 + n * 10
            font.draw(frame.surface, name, (panel.left + 3, y), SILVER)
            font.draw(frame.surface, value, (panel.right - 3, y), MIST, anchor="topright")


def state_text(frame: ViewFrame, row: int) -> str:
    at, words = frame.world.at, look_of(frame.world, row).describe()
    return " ".join(words + [str(at.due[row] - frame.tick)] * (at.due[row] > 0))
