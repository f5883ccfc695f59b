"""Draw a solution: its trail over the whole stage, above a contact sheet of its frames."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from itertools import pairwise
from math import dist

import pygame
from pygame import Surface

from game import paths
from game.arithmetic import clamped
from game.autopilot.route import read_route
from game.autopilot.search import StuckError, fly_route
from game.cli.render import png_path, write_png
from game.engine.build import load
from game.engine.events import Happened
from game.engine.tick import tick
from game.formats import campaign
from game.formats.fields import SECOND, TILE
from game.formats.model import Stage
from game.formats.run import Turn, is_current
from game.render import font
from game.render.scene import Scene
from game.render.stills import SCREEN, stage_picture

COLUMNS = 4
TICKS_A_FRAME = 6  # frames that are not kept are drawn too, to move the camera and the particles
RUN_UP = 2 * SECOND  # before each that is kept; at other times, fewer are drawn
RULER_TILES = 10
TRAIL, HACK, SEEN, WORDS = (255, 255, 0), (0, 255, 255), (255, 0, 0), (255, 255, 255)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("route", metavar="ROUTE", help="such as 2-3, or 2-3.NAME")
    parser.add_argument("out", metavar="OUT.png", type=png_path, help="the picture to write")
    parser.add_argument("--levels", default=paths.LEVELS, metavar="DIR", help="the campaign")
    parser.add_argument("--frames", type=int, default=12, choices=range(49), metavar="0..48")
    about = "draw the frames at these ticks instead"
    parser.add_argument("--ticks", type=int, nargs="+", default=(), metavar="TICK", help=about)
    parser.add_argument("--bare", action="store_true", help="leave out the stage and the trail")
    about = "fly the route even if its solution is up to date"
    parser.add_argument("--afresh", action="store_true", help=about)


def run(args: Namespace) -> int:
    level, _, name = args.route.removesuffix(".main").partition(".")
    stage = campaign.load_stage(level, args.levels)
    solution = None if args.afresh else campaign.load_solution(level, name, args.levels)
    status = 0
    if solution and is_current(solution, stage):
        inputs = list(solution.turns())
    else:
        file = campaign.run_file(level, name)
        try:
            route = read_route(paths.read_bytes(args.levels, "routes", file))
            inputs = list(fly_route(stage, route, late=False).run.turns())
        except StuckError as error:
            print(f"{args.route}: {error}", file=sys.stderr)
            inputs, status = [(held,) for held in error.inputs], 1
    spread = (1 + (len(inputs) - 1) * n // max(args.frames - 1, 1) for n in range(args.frames))
    frames = frames_of(
        stage, inputs, {clamped(now, 1, len(inputs)) for now in args.ticks or spread}
    )
    trail = Surface((1, 0)) if args.bare and frames else trail_picture(stage, inputs)
    width, height = SCREEN
    columns, rows = min(len(frames), COLUMNS), -(-len(frames) // COLUMNS)
    sheet = Surface((max(trail.width, columns * width), trail.height + rows * height))
    sheet.blit(trail)
    for n, frame in enumerate(frames):
        sheet.blit(frame, (n % COLUMNS * width, trail.height + n // COLUMNS * height))
    write_png(sheet, args.out)
    return status


def trail_picture(stage: Stage, inputs: Sequence[Turn]) -> Surface:
    """With a dot each second, a line for each hack, a ring where he is seen, and a ruler."""
    picture, world = stage_picture(stage), load(stage)
    points = [world.centre(world.steered)]
    for held in inputs:
        for event in tick(world, *held):
            if event.what is Happened.HACK:
                pygame.draw.line(picture, HACK, points[-1], (event.x, event.y))
            elif event.what is Happened.ALERT:
                pygame.draw.circle(picture, SEEN, points[-1], TILE, 2)
        points.append(world.centre(world.steered))
    for here, there in pairwise(points):
        if dist(here, there) < TILE:
            pygame.draw.line(picture, TRAIL, here, there, 2)
    for second, (x, y) in enumerate(points[::SECOND]):
        pygame.draw.circle(picture, TRAIL, (x, y), 3)
        if second % 5 == 0:
            font.draw(picture, f"{second}s", (x, y - 6), TRAIL, anchor="midbottom", outline=True)
    for x in range(0, stage.width, RULER_TILES):
        font.draw(picture, f"|{x}", (x * TILE, 0), WORDS, outline=True)
    for y in range(RULER_TILES // 2, stage.height, RULER_TILES // 2):
        font.draw(picture, str(y), (1, y * TILE + 2), WORDS, outline=True)
    return picture


def frames_of(stage: Stage, inputs: Sequence[Turn], wanted: set[int]) -> list[Surface]:
    """As a player would see them, at those ticks."""
    world, screen, frames = load(stage), Surface(SCREEN), []
    scene = Scene(stage, world)
    for now, held in enumerate(inputs[: max(wanted, default=0)], 1):
        scene.observe(world, tick(world, *held))
        soon = any(0 <= then - now <= RUN_UP for then in wanted)
        every = TICKS_A_FRAME if soon else SECOND // 2
        if now % every == 0 or now in wanted:
            scene.draw(screen, world, seconds=every / SECOND)
        if now in wanted:
            frames.append(screen.copy())
            font.draw(frames[-1], f"tick {now}", (3, 2), WORDS, outline=True)
            pygame.draw.rect(frames[-1], "black", screen.get_rect(), 1)
    return frames
