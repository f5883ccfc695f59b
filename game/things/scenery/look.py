from functools import lru_cache

import pygame
from pygame import Surface

from game.formats.fields import TILE
from game.render import sprites
from game.render.looks import LOOKS, SCENERY, Look
from game.render.passes import PASSES
from game.render.textart import blank, plain_copy, quick
from game.things.scenery.signs import Signs
from game.things.scenery.spec import Decal, Pods, Sign

DIMMING = 176, 184, 196


@LOOKS.of(Decal)
class DecalLook(Look):
    layer, whole_icon = SCENERY, True

    def dress(self) -> None:
        self.add(
            sprites.find(f"decals/{self.thing.art}", "hacked" * self.state.hacked),
            None if self.thing.hackable else _dimmed,
            flip=self.thing.flipped,
        )

    def name(self) -> str:
        return str(self.thing.art).replace("_", " ")


@LOOKS.of(Pods)
class PodsLook(Look):
    layer, whole_icon = SCENERY, True

    def dress(self) -> None:
        rack, sleepers, digits = blank(*self.box.size), self.art("idle"), self.art("digits")
        for place in range(self.thing.across * self.thing.tiers):
            (column, tier), number = divmod(place, self.thing.tiers), self.thing.first + place
            x, y = column * TILE, self.box.height - (tier + 1) * 2 * TILE
            rack.blit(sleepers.frames[number * number // 7 % len(sleepers.frames)], (x, y))
            for n, digit in enumerate(f"{number:03}"):
                rack.blit(digits.frames[int(digit)], (x + 3 + 4 * n, y + 24))
        self.add_picture(quick(rack), topleft=(0, 0))


@lru_cache(maxsize=256)
def _dimmed(picture: Surface) -> Surface:
    """So that it recedes behind what can be used."""
    dim = plain_copy(picture)
    dim.fill(DIMMING, special_flags=pygame.BLEND_RGB_MULT)
    dim.set_colorkey(None)
    shape = pygame.mask.from_surface(plain_copy(picture))
    return quick(shape.to_surface(blank(*dim.size), setsurface=dim, unsetcolor=None))


LOOKS[Sign] = Look.having(unseen_fields=("text",))
PASSES["hints"].append(Signs)
