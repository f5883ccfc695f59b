from functools import partial

import pygame
from pygame import Rect, Surface

from game.assets.palette import BLOOD, INK, LILAC, RED, SLATE, YELLOW
from game.engine.columns import AWAKE, NOBODY
from game.engine.world import World
from game.render import font, hud
from game.render.looks import LOOKS
from game.render.particles import Ring, Spray
from game.render.reactions import BLAST, REACTIONS, Reaction
from game.things.bosses.fight import Stance
from game.things.bosses.spec import PHASES, Boss, Warden
from game.things.bosses.state import BossColumns, BossEvent
from game.things.bosses.warden_look import warden_at
from game.things.enemies.graph import Mood
from game.things.enemies.look import EnemyLook
from game.things.enemies.mind import EnemyColumns
from game.things.enemies.spec import Enemy


@LOOKS.of(Boss)
class BossLook(EnemyLook):
    verb, command = "SHUT DOWN", "route add boss null"

    @classmethod
    def shows(cls, thing: Enemy) -> dict[str, int]:
        return super().shows(thing) | {"wounds": 1}

    def poses(self) -> list[str]:
        if (wounds := self.state.own["wounds"]) >= PHASES:
            return ["hacked"]
        return [f"{name}{wounds or ''}" for name in (*super().poses(), "idle")]


def _title(world: World, row: int) -> str | None:
    """None unless it is fighting."""
    if not world.at.flags[row] & AWAKE:
        return None
    if isinstance(world.things[row], Boss):
        return "" if EnemyColumns.of(world).mood[row] > Mood.IDLE else None
    warden = warden_at(world, row)
    return warden.fight.title if Stance.ASLEEP < warden.beat.stance < Stance.BEATEN else None


def _draw_bar(world: World, bosses: list[int], surface: Surface) -> None:
    titles = ((row, title) for row in bosses if (title := _title(world, row)) is not None)
    row, title = next(titles, (NOBODY, ""))
    if row:
        bar = Rect(0, 0, 40 * PHASES + 4, 9).move_to(midbottom=surface.get_rect().midbottom)
        bar.y -= 6
        pygame.draw.rect(surface, INK, bar, border_radius=3)
        for blow in range(PHASES):
            whole = blow < PHASES - BossColumns.of(world).wounds[row]
            cell = Rect(bar.left + 3 + 40 * blow, bar.top + 2, 38, 5)
            surface.fill(BLOOD if whole else SLATE, cell)
            surface.fill(RED if whole else SLATE, cell.move_to(height=3))
        if title:
            name = font.render(title, LILAC, outline=True)
            surface.blit(name, name.get_rect(midright=(bar.left - 4, bar.centery)))


@hud.GAUGES.append
def _bar(world: World) -> hud.Gauge:
    rows = [row for row, thing in enumerate(world.things) if isinstance(thing, Boss | Warden)]
    return partial(_draw_bar, world, rows)


@hud.NOTICES.append
def _under_attack(world: World) -> hud.Notice | None:
    """It comes before HIDDEN, since nothing hides a hero from a warden."""
    stances = world.columns["stance"]
    attacked = any(
        Stance.ASLEEP < one < Stance.REELING for one in stances[stances.nonzero()].tolist()
    )
    return (35, ("skull", "UNDER ATTACK", RED)) if attacked else None


_BURST = BLAST, Ring("8ymo", 60, 26), Spray("8LPI4", 24, 56, 44, 5, 40)
REACTIONS[BossEvent.BOSS_HURT] = Reaction(_BURST, shake=6, stop=10, flash=YELLOW)
