from functools import partial

import pygame
from pygame import Rect, Surface

from game.assets.palette import BLOOD, INK, RED, SLATE, YELLOW
from game.engine.columns import AWAKE
from game.engine.world import World
from game.render import hud
from game.render.looks import LOOKS, rows_of
from game.render.particles import Ring, Spray
from game.render.reactions import BLAST, REACTIONS, Reaction
from game.things.bosses.rules import BossColumns, BossEvent
from game.things.bosses.spec import Boss
from game.things.enemies.graph import Mood
from game.things.enemies.look import EnemyLook
from game.things.enemies.mind import EnemyColumns
from game.things.enemies.spec import Enemy

BLOWS = 3


@LOOKS.of(Boss)
class BossLook(EnemyLook):
    verb, command = "SHUT DOWN", "route add boss null"

    @classmethod
    def shows(cls, thing: Enemy) -> dict[str, int]:
        return super().shows(thing) | {"wounds": 1}

    def poses(self) -> list[str]:
        if (wounds := self.state.own["wounds"]) >= BLOWS:
            return ["hacked"]
        return [f"{name}{wounds or ''}" for name in (*super().poses(), "idle")]


def _draw_bar(world: World, bosses: list[int], surface: Surface) -> None:
    at = EnemyColumns.of(world)
    fighting = (n for n in bosses if at.flags[n] & AWAKE and at.mood[n] > Mood.IDLE)
    if row := next(fighting, 0):
        bar = Rect(0, 0, 40 * BLOWS + 4, 9).move_to(midbottom=surface.get_rect().midbottom)
        bar.y -= 6
        pygame.draw.rect(surface, INK, bar, border_radius=3)
        for blow in range(BLOWS):
            whole = blow < BLOWS - BossColumns.of(world).wounds[row]
            cell = Rect(bar.left + 3 + 40 * blow, bar.top + 2, 38, 5)
            surface.fill(BLOOD if whole else SLATE, cell)
            surface.fill(RED if whole else SLATE, cell.move_to(height=3))


hud.GAUGES.append(lambda world: partial(_draw_bar, world, rows_of(world, Boss)))
_BURST = BLAST, Ring("8ymo", 60, 26), Spray("8LPI4", 24, 56, 44, 5, 40)
REACTIONS[BossEvent.BOSS_HURT] = Reaction(_BURST, shake=6, stop=10, flash=YELLOW)
