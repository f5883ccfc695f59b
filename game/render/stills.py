"""Pictures of things and stages that are not being played: for the editor, and for `render`."""

from functools import lru_cache

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from game.engine.build import load
from game.formats.fields import TILE, Point
from game.formats.kinds import AnyThing
from game.formats.model import STAGE_VERSION, Stage
from game.render import sprites
from game.render.figures import Figures
from game.render.frame import still_frame
from game.render.light import Light
from game.render.looks import LOOKS, Sprite
from game.render.passes import Painters
from game.render.sprite_cache import SpriteCache
from game.render.terrain.distance import Distance
from game.render.terrain.view import terrain_of
from game.render.textart import blank, quick

ICON_SIZE = 24
SCREEN = 480, 270


def hero_picture() -> Surface:
    """Like the exit's, it stands with its middle on the bottom of its tile."""
    return sprites.find("hero", "idle").frame()


def exit_picture() -> Surface:
    return sprites.find("exit", "on").frame()


@lru_cache(maxsize=256)
def icon(thing: AnyThing, size: int = ICON_SIZE) -> Surface:
    """At most `size` pixels each way. The result is shared: do not draw on it."""
    look = LOOKS[type(thing)]
    parts = parts_of(replace(thing, **dict(look.icon_fields)))
    if look.shows_hack:  # there is no room for the mark above it
        parts = tuple(part for part in parts if part.frames is not sprites.mark("signal").frames)
    boxes = [part.frames[0].get_rect(topleft=(part.x, part.y)) for part in parts]
    bounds = boxes[0].unionall(boxes)
    whole = blank(*bounds.size)
    whole.fblits((p.frames[0], (p.x - bounds.left, p.y - bounds.top)) for p in parts)
    drawn = whole.get_bounding_rect()
    if look.whole_icon or max(drawn.size) > 3 * size // 2:
        fitted = drawn.fit(Rect(0, 0, size, size)) if max(drawn.size) > size else drawn
        return quick(pygame.transform.scale(whole.subsurface(drawn), fitted.size))
    shown = Rect(0, 0, size, size).move_to(midbottom=drawn.midbottom).clip(drawn)
    return quick(whole.subsurface(shown).copy())


@lru_cache(maxsize=8192)
def parts_of(thing: AnyThing) -> tuple[Sprite, ...]:
    """Placed from the top left of the thing's tile."""
    unseen = "x", "y", "id", "links", "mount", "reset", *LOOKS[type(thing)].unseen_fields
    plain = type(thing)(0, 0)
    return _parts_alone(replace(thing, **{name: getattr(plain, name) for name in unseen}))


@lru_cache(maxsize=512)
def _parts_alone(thing: AnyThing) -> tuple[Sprite, ...]:
    look = LOOKS[type(thing)]
    if sketch := look.sketch(thing):
        return sketch
    middle = 2 + max(*thing.footprint, look.reach(thing))
    corner, side = Point(0, 0), 2 * middle
    stage = Stage(version=STAGE_VERSION, width=side, height=side, start=corner, exit=corner)
    world = load(replace(stage, things=(replace(thing, x=middle, y=middle),)))
    x, y, _, _ = (edge - middle * TILE for edge in world.box(1))
    parts = SpriteCache(world).look(1)
    return tuple(part._replace(x=part.x + x, y=part.y + y) for part in parts)


def stage_picture(stage: Stage) -> Surface:
    """The whole stage at full size just as play begins, with its secrets shut."""
    world = load(stage)
    terrain, figures = terrain_of(stage, world.cells), Figures(world)
    painters, light = Painters(world, "traces", "sight", "liquids"), Light(world)
    whole = Surface((stage.width * TILE, stage.height * TILE))
    sky = whole if whole.height >= SCREEN[1] else Surface((whole.width, SCREEN[1]))
    Distance(stage).draw(sky, 0, whole.height - sky.height)
    if sky is not whole:
        whole.blit(sky, (0, whole.height - sky.height))
    for top in range(0, whole.height, SCREEN[1]):
        for left in range(0, whole.width, SCREEN[0]):
            page = whole.subsurface(Rect((left, top), SCREEN).clip(whole.get_rect()))
            things = figures.arrange(frame := still_frame(page, world, left, top))
            light.cut()
            light.gather(frame, things.glowing)
            terrain.draw_behind(page, left, top, lighting=light.lit)
            things.draw_scenery(page)
            light.draw(frame)
            painters.draw(frame, "traces")
            terrain.draw_shaded_hazards(page, left, top)
            painters.draw(frame, "sight")
            things.draw_things(page)
            if not world.building:
                frame.put(hero_picture(), midbottom=frame.box(frame.player).midbottom)
            painters.draw(frame, "liquids")
            terrain.draw_front(page, left, top)
    return whole
