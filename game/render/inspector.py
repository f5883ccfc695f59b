"""The inspector: the simulation's own boxes, wires, states, cones and paths, and its timings."""

import pygame
from pygame import Rect

from game.assets.palette import AMBER, CYAN, INK, LIME, MIST, PINK, RED, SILVER, TEAL, WHITE, YELLOW
from game.engine.columns import AREA, AWAKE, BODY, TARGET, THINKS
from game.engine.track import Track
from game.engine.units import PIXEL, UNIT
from game.formats.fields import SECOND, TILE
from game.render import font, wires
from game.render.frame import HUD_HEIGHT, Frame
from game.things.enemies.graph import Mood
from game.things.enemies.mind import enemy_at
from game.things.enemies.senses import cone, head_of
from game.things.enemies.travel import plan

MOST_BOXES = 200
MOST_LABELS = 24
MOST_PATHS = 4
TRAIL_TICKS = 3 * SECOND
SMOOTHING = 0.05
_BOX_COLOURS = (THINKS, RED), (BODY, LIME), (TARGET, PINK), (AREA, CYAN)


class Inspector:
    def __init__(self) -> None:
        self.timings: dict[str, float] = {}  # for the tick to fill in
        self._milliseconds: dict[str, float] = {}

    def draw(self, frame: Frame, track: Track) -> None:
        """Over `scene.frame`."""
        world = frame.world
        _draw_trail(frame, track)
        for row in frame.nearest(frame.visible, MOST_BOXES):
            colour = next((c for bit, c in _BOX_COLOURS if world.at.flags[row] & bit), SILVER)
            pygame.draw.rect(frame.surface, colour, frame.box(row), 1)
        for row in frame.nearest(frame.visible, MOST_LABELS):
            for target in world.wiring.wires[row]:
                points = wires.route(wires.socket_of(frame, row), wires.socket_of(frame, target))
                wires.draw_wire(frame.surface, points, LIME if world.at.inputs[target] else TEAL)
            if text := state_text(frame, row):
                box = wires.body_of(frame, row)
                font.draw(frame.surface, text, box.midbottom, WHITE, anchor="midtop", outline=True)
        for count, row in enumerate(frame.nearest(frame.near(THINKS, 0), MOST_LABELS)):
            _draw_cone(frame, row)
            if count < MOST_PATHS:
                _draw_path(frame, row)
        pygame.draw.circle(frame.surface, WHITE, frame.on_screen(head_of(world, world.hero)), 2)
        self._draw_panel(frame)

    def _draw_panel(self, frame: Frame) -> None:
        world, average = frame.world, self._milliseconds
        for name, seconds in self.timings.items():
            before = average.get(name, seconds * 1000)
            average[name] = before + (seconds * 1000 - before) * SMOOTHING
        lines = [
            ("tick", str(frame.tick)),
            ("awake", f"{world.rows(AWAKE).size}/{len(world.things)}"),
            ("hero", "{}, {}".format(*world.box(world.hero))),
            (
                "speed",
                f"{world.at.vx[world.hero] / PIXEL:.1f}, {world.at.vy[world.hero] / PIXEL:.1f}",
            ),
            *((name, f"{spent:.2f}") for name, spent in average.items()),
            ("all, in ms", f"{sum(average.values()):.2f}"),
        ]
        panel = Rect(frame.surface.width - 108, HUD_HEIGHT + 2, 106, len(lines) * 10 + 4)
        frame.surface.fill(INK, panel)
        for n, (name, value) in enumerate(lines):
            y = panel.top + 1 + n * 10
            font.draw(frame.surface, name, (panel.left + 3, y), SILVER)
            font.draw(frame.surface, value, (panel.right - 3, y), MIST, anchor="topright")


def state_text(frame: Frame, row: int) -> str:
    at = frame.world.at
    if at.flags[row] & THINKS:
        words = [enemy_at(frame.world, row).node.name]
    else:
        held = ("hacked", at.hacked), ("driven", at.inputs), ("on", at.on)
        words = [word for word, column in held if column[row]] + ["unpowered"] * (
            not at.powered[row]
        )
    return " ".join(words + [str(at.due[row] - frame.tick)] * (at.due[row] > 0))


def _draw_trail(frame: Frame, track: Track) -> None:
    ticks = range(max(frame.tick - TRAIL_TICKS, 0), min(frame.tick + 1, len(track)))
    for pose in map(track.__getitem__, ticks):
        frame.surface.set_at(
            frame.on_screen((pose.x, pose.y - 1)), LIME if pose.grounded else YELLOW
        )


def _draw_cone(frame: Frame, row: int) -> None:
    if view := cone(enemy_at(frame.world, row)):
        x, y = eye = frame.on_screen(view.eye)
        upper, lower = (
            (x + across * view.reach // UNIT, y + down * view.reach // UNIT)
            for across, down in (view.upper, view.lower)
        )
        pygame.draw.lines(frame.surface, RED, False, [upper, eye, lower])


def _draw_path(frame: Frame, row: int) -> None:
    world, enemy = frame.world, enemy_at(frame.world, row)
    mood = enemy.at.mood[row]
    if mood not in (Mood.SEARCHING, Mood.HOMING) or not enemy.ways.mobility.cheapest:
        return
    post = enemy.post_x + enemy.behaviour.width // 2, enemy.post_y + enemy.behaviour.height // 2
    goal = post if mood == Mood.HOMING else (enemy.at.known_x[row], enemy.at.known_y[row])
    corners = [world.grid.corner(step.to) for step in plan(enemy, goal).steps]
    points = [frame.on_screen((x + TILE // 2, y + TILE // 2)) for x, y in corners]
    if points:
        pygame.draw.lines(frame.surface, AMBER, False, [frame.box(row).center, *points])
    pygame.draw.circle(frame.surface, AMBER, frame.on_screen(goal), 4, 1)
