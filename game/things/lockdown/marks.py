"""What is drawn over a building under Lockdown: flags, work in progress, waves to come and tips."""

from collections import Counter
from functools import cache
from itertools import cycle

import pygame
from pygame import Surface

from game.assets.palette import BLUE, INK, LILAC, LIME, MIST, PURPLE, RED, STEEL, WHITE, YELLOW
from game.engine.columns import INTRUDES, THINKS
from game.engine.orders import Spot
from game.engine.sight import Point
from game.engine.world import World
from game.formats.fields import TILE
from game.render import bubbles, font, sprites, wires
from game.render.frame import ViewFrame, inside
from game.render.passes import Painter
from game.render.textart import blank, quick
from game.things.enemies.graph import Mood
from game.things.enemies.marks import MOST_MARKS, draw_bar
from game.things.enemies.mind import enemy_at
from game.things.lockdown.defence import Defence
from game.things.lockdown.intruder import IntruderRules, intruder_at
from game.things.lockdown.routes import COLOURS
from game.things.lockdown.squads import Squad, stamina
from game.things.lockdown.state import TAKEN

SQUAD_COLOURS = {"purple": PURPLE, "red": RED, "blue": BLUE, "white": MIST}


class Flags(Painter):
    def draw(self, frame: ViewFrame) -> None:
        if isinstance(defence := self.world.building, Defence):
            for squad, colour in zip(defence.squads.values(), cycle(SQUAD_COLOURS)):
                if squad.members:
                    _draw_squad(frame, defence, squad, colour)


class Situation(Painter):
    _wave = -1  # that `_cards` follow
    _cards: list[tuple[Surface, Point]]

    def draw(self, frame: ViewFrame) -> None:
        if not isinstance(defence := self.world.building, Defence):
            return
        world, terminals = self.world, defence.survey.terminals
        for row in frame.nearest(terminals[world.columns["taken"][terminals] == TAKEN], MOST_MARKS):
            if frame.calm or frame.clock // 20 % 3:
                frame.put(sprites.mark("skull").frame(), center=frame.box(row).midtop)
        for row in world.rows(INTRUDES).tolist():
            _draw_intruder(frame, intruder_at(world, row))
        enemies = frame.near(THINKS, 0)
        for row in frame.nearest(enemies[world.columns["wear"][enemies] > 0], MOST_MARKS):
            left = 1 - defence.at.wear[row] / stamina(enemy_at(world, row))
            draw_bar(frame, frame.box(row).move(0, frame.box(row).height + 5), left, LILAC)
        if self._wave != defence.at.wave[defence.seat]:
            self._wave, self._cards = defence.at.wave[defence.seat], _cards(defence)
        frame.surface.fblits((card, frame.on_screen(at)) for card, at in self._cards)


class Tips(Painter):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._placer = cache(lambda row: bubbles.Placer())

    def draw(self, frame: ViewFrame) -> None:
        if not isinstance(defence := self.world.building, Defence):
            return
        for tip in [tip for tip in defence.tips if defence.at.on[tip.row] and tip.thing.text][:1]:
            about, room = frame.box(tip.row).inflate(8, 16).move(0, -4), inside(frame.surface)
            text = bubbles.with_controls(tip.thing.text, frame.controls)
            picture = bubbles.bubble(text, room.size, YELLOW)
            top = picture.get_rect(midtop=(about.centerx, room.top + 2 * TILE))
            places = [*bubbles.around(about, picture.size, gap=TILE), top]
            place = self._placer(tip.row).place(frame, [one.clamp(room) for one in places])
            bubbles.draw_tether(frame.surface, about, place, YELLOW)
            frame.surface.blit(picture, place)
            pulse = 0 if frame.calm else frame.clock // 6 % 5
            pygame.draw.circle(frame.surface, YELLOW, about.center, 14 + pulse, 1)


def _foot(frame: ViewFrame, spot: Spot) -> tuple[int, int]:
    return frame.on_screen((spot[0] * TILE + TILE // 2, (spot[1] + 1) * TILE))


def _draw_squad(frame: ViewFrame, defence: Defence, squad: Squad, colour: str) -> None:
    """Its flag, and over its hatch a pip for each who may be out, lit for each who is."""
    at, (x, y) = defence.at, squad.flag
    if frame.world.held[defence.seat].target == squad.row:
        x, y = x + at.carried_x[defence.seat], y + at.carried_y[defence.seat]
    left, bottom = _foot(frame, (x, y))
    frame.put(sprites.find("flag", colour).frame(frame.tick), bottomleft=(left - 3, bottom))
    box = frame.box(squad.row)
    frame.put(_pips(squad.strength, len(squad.pool), colour), midbottom=(box.centerx, box.top - 6))


@cache
def _pips(lit: int, count: int, colour: str) -> Surface:
    strip = Surface((4 * count + 1, 5))
    strip.fill(INK)
    for n in range(count):
        pygame.draw.rect(strip, SQUAD_COLOURS[colour], (1 + 4 * n, 1, 3, 3), 0 if n < lit else 1)
    return strip


def _draw_intruder(frame: ViewFrame, one: IntruderRules) -> None:
    at, row, box, trade = one.at, one.row, frame.box(one.row), one.thing.variant
    if not box.colliderect(frame.surface.get_rect()):
        face = sprites.outlined(sprites.find(trade, "face").frame(), COLOURS[trade])
        frame.surface.blit(face, face.get_rect(center=box.center).clamp(inside(frame.surface)))
    elif at.mood[row] == Mood.WORKING and at.due[row] > at.changed_at[row]:
        ends = [box.center, wires.body_of(frame, at.task[row]).center]
        for x, y in wires.beads(ends, frame.tick // 2 % 5, 5, 40):
            pygame.draw.rect(frame.surface, LIME, (x, y, 2, 1))
        done = (frame.tick - at.changed_at[row]) / (at.due[row] - at.changed_at[row])
        draw_bar(frame, box.move(0, -4), done, RED if at.task[row] == at.objective[row] else LIME)
    elif at.mood[row] == Mood.CURIOUS:
        frame.put(sprites.mark("notice").frame(), midbottom=box.move(0, -4).midtop)
    elif one.trade.hits > 1:
        draw_bar(frame, box.move(0, -4), 1 - at.wear[row] / one.trade.hits, COLOURS[trade])


def _cards(defence: Defence) -> list[tuple[Surface, Point]]:
    """Beside each breach, who will come out of it in the next wave."""
    waiting: dict[Spot, Counter[str]] = {}
    for one in defence.next_wave():
        waiting.setdefault((one.thing.x, one.thing.y), Counter())[one.thing.variant] += 1
    cards = []
    for (x, y), trades in [*waiting.items()][:MOST_MARKS]:
        card = blank(23 * len(trades) + 2, 12)
        pygame.draw.rect(card, INK, card.get_rect(), border_radius=3)
        pygame.draw.rect(card, STEEL, card.get_rect(), 1, border_radius=3)
        for n, (trade, count) in enumerate(trades.items()):
            face = card.blit(sprites.find(trade, "face").frame(), (2 + 23 * n, 2))
            font.draw(card, str(count), (face.right + 2, 6), WHITE, anchor="midleft")
        inward = 22 if 2 * x < defence.world.grid.width else -6 - card.width
        cards.append((quick(card), (x * TILE + inward, y * TILE - 24)))
    return cards
