"""Redraws the pictures in this folder from the game itself: `python docs/pictures/make.py`."""

from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import pygame
from editor_pictures import editor_pictures
from PIL import Image
from pygame import Surface
from tutorial_pictures import tutorial_pictures

from game.assets.palette import INK, NIGHT, SLATE
from game.engine.build import load
from game.engine.events import Happened
from game.engine.tick import tick
from game.formats.campaign import level_ids, load_solution, load_stage
from game.formats.fields import SECOND, Theme
from game.formats.kinds import KINDS
from game.formats.model import Stage
from game.formats.run import Input
from game.formats.tilemap import tile_map
from game.render import font
from game.render.hud import Hud
from game.render.scene import Aim, Effects, Scene
from game.render.stills import icon, stage_picture
from game.render.terrain.plain import plain_picture
from game.render.textart import sheet
from game.things.carriers.rules import CarrierEvent
from game.things.enemies.mind import EnemyEvent
from tests.support.terrains import sample_stage

FOLDER = Path(__file__).parent
SCREEN = 480, 270
THEMES: tuple[Theme, ...] = "streets", "offices", "vaults", "mine"
SHOWN_ALONE = {  # beside their names, in docs/playing.md
    "terminal", "camera", "drone", "socket", "jack", "speaker", "canister", "anchor", "echo",
    "trinket", "intel",
}  # fmt: skip
FILM_TICKS = 4 * SECOND
FRAMES_A_PICTURE = 3
AIMING_TICKS, SLOW_MOTION = 10, 4  # a recording holds no aiming, so each hack is given some
_INTEREST = {
    Happened.HACK: 6,
    EnemyEvent.NOTICE: 4,
    EnemyEvent.STUN: 5,
    Happened.DESTROYED: 5,
    CarrierEvent.BOUNCE: 3,
    Happened.JUMP: 1,
}


def liveliest(level: str) -> tuple[int, int, Stage, list[Input]]:
    """How much happens in the best stretch of a level's solution, and the tick it starts at."""
    stage, run = load_stage(level), load_solution(level)
    inputs, world = list(run.inputs()) if run else [], load(stage)
    interest = [sum(_INTEREST.get(e.what, 0) for e in tick(world, held)) for held in inputs]
    starts = range(0, max(len(inputs) - FILM_TICKS, 1), SECOND // 2)
    score, start = max(
        (sum(interest[at + SECOND // 2 : at + FILM_TICKS - SECOND]), at) for at in starts
    )
    return score, start, stage, inputs


def film(stage: Stage, inputs: list[Input], start: int) -> Iterator[tuple[Surface, int]]:
    """Every frame of a stretch of play, and for how many frames Hack has been held."""
    world, surface, hud, held_for = load(stage), Surface(SCREEN), Hud(), 0
    scene = Scene(stage, world)
    scene.effects = Effects(shake=False, flashes=False)
    for now, held in enumerate(inputs[: start + FILM_TICKS]):
        scene.observe(world, tick(world, held))
        if now < start - SECOND:
            continue
        target = next((i.target for i in inputs[now + 1 : now + 1 + AIMING_TICKS] if i.target), 0)
        frames = SLOW_MOTION if target else 1
        for n in range(frames):
            held_for = held_for + 1 if target else 0
            scene.draw(surface, world, (n + 1) / frames, aim=Aim(target) if target else None)
            hud.draw(surface, world, now)
            if now >= start:
                yield surface, held_for


def as_image(surface: Surface, scale: int = 2) -> Image.Image:
    scaled = pygame.transform.scale_by(surface, scale)
    return Image.frombytes("RGB", scaled.size, pygame.image.tobytes(scaled, "RGB"))


def save(surface: Surface, name: str, scale: int = 2) -> None:
    as_image(surface, scale).save(FOLDER / f"{name}.png", optimize=True)


def save_play(levels: list[str]) -> None:
    _, start, stage, inputs = max(map(liveliest, levels), key=lambda found: found[0])
    frames = [(surface.copy(), held_for) for surface, held_for in film(stage, inputs, start)]
    aimed = max(range(len(frames)), key=lambda n: frames[n][1])
    save(frames[aimed][0], "hacking")
    first, *rest = (as_image(surface) for surface, _ in frames[::FRAMES_A_PICTURE])
    duration = 1000 * FRAMES_A_PICTURE // SECOND
    first.save(
        FOLDER / "play.webp", save_all=True, append_images=rest, duration=duration, lossless=True
    )


def save_greebles(theme: Theme) -> None:
    stage = sample_stage(theme)
    dressed = stage_picture(stage)
    pair = Surface((2 * dressed.width + 4, dressed.height))
    pair.fill(INK)
    pair.fill(NIGHT, dressed.get_rect())
    pair.blit(plain_picture(tile_map(stage)))
    pair.blit(dressed, (dressed.width + 4, 0))
    save(pair, f"greebles-{theme}")


def save_cast() -> None:
    cell, columns = (60, 42), 8
    cast = [("hero", sheet("sprites/hero")["idle"].frame())]
    cast += [(kind(0, 0).tag, icon(kind(0, 0), 28)) for kind in KINDS]
    surface = Surface((cell[0] * columns, cell[1] * -(-len(cast) // columns) + 2))
    surface.fill(SLATE)
    for n, (name, picture) in enumerate(cast):
        feet = n % columns * cell[0] + cell[0] // 2, n // columns * cell[1] + 31
        surface.blit(picture, picture.get_rect(midbottom=feet))
        font.draw(surface, name, feet, anchor="midtop")
    save(surface, "cast")
    for name, picture in cast:
        if name in SHOWN_ALONE:
            backed = Surface((28, 24))
            backed.fill(SLATE)
            backed.blit(picture, picture.get_rect(center=backed.get_rect().center))
            save(backed, f"thing-{name}", 1)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help="levels to film the liveliest of; default all")
    save_play(parser.parse_args().levels or level_ids())
    for theme in THEMES:
        save_greebles(theme)
    save_cast()
    for name, picture in chain(editor_pictures(), tutorial_pictures()):
        save(picture, name)


if __name__ == "__main__":
    main()
