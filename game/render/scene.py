"""A world on screen, from the sky to the last spark. `draw` lists the layers in order."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist, inf

from pygame import Rect, Surface, Vector2

from game.engine.build import load
from game.engine.columns import FLOOR
from game.engine.events import Event, Happened
from game.engine.hacking import Target, ranked_targets, targets
from game.engine.scalars import Ints
from game.engine.sight import Point
from game.engine.track import Track
from game.engine.world import PLAYING, World
from game.formats.fields import SECOND, TILE
from game.formats.model import Stage
from game.formats.run import DOWN, UP
from game.render import shared_view
from game.render.camera import LONGEST_STEP, GameCamera, Subject
from game.render.chores import EVENT, HACK_MODE, TICK, Chores
from game.render.feedback import Effects, Feedback
from game.render.figures import Arrangement, Figures
from game.render.frame import Places, Tween, ViewFrame
from game.render.framing import Framing
from game.render.hacking import Aim, Hacking
from game.render.light import Light
from game.render.marks import draw_marks
from game.render.particles import Ring
from game.render.passes import Painters
from game.render.rollback import draw_tape
from game.render.schematic import Schematic
from game.render.terrain.distance import Distance
from game.render.terrain.view import terrain_of

__all__ = ["Aim", "Effects", "Scene", "opening_view"]

SCHEMATIC_FADE = 0.1  # seconds
HINT_EVERY = 6  # ticks between looks for the nearest target, outside hack mode
LONGEST_FRAME = 0.1  # seconds
MOST_PARTNERS = 4  # places that a player may be sent to, whose surroundings are built in advance
ARRIVAL = Ring("8lg", 20)
DEFAULT_CONTROLS = {
    "move": "← →", "jump": "Space", "hack": "X", "up": "↑", "down": "↓", "rollback": "R",
}  # fmt: skip


class Scene:
    """Call `observe` after every tick and `draw` once a frame, always with the same world."""

    def __init__(self, stage: Stage, world: World) -> None:
        self.effects = Effects()
        self.controls: Mapping[str, str] = DEFAULT_CONTROLS
        self.second_controls: Mapping[str, str] = DEFAULT_CONTROLS
        self.seats = 1
        self.covered: Sequence[Rect] = ()  # by what will be drawn on top
        self.hints = True  # signs, and brackets on the nearest target
        self.middle = Vector2(world.centre(world.hero))  # of the view, in Lockdown
        self.frame: ViewFrame | None = None  # the last one drawn
        size = stage.width * TILE, stage.height * TILE
        self.camera = GameCamera(size, Subject(0, 0), Framing(stage, world.cells))
        self.terrain = terrain_of(stage, world.cells)
        self._sky = Distance(stage)
        self._figures, self._painters = Figures(world), Painters(world)
        self._light, self._schematic = Light(world), Schematic(world.cells)
        self.chores = Chores()
        self._now = 0.0  # sixtieths of a real second
        self._resumes_at: Rect | None = None
        self.cut(world)

    @property
    def frozen(self) -> bool:
        """Hit-stop: run no ticks while this holds."""
        return self._now < self._feedback.stopped_until

    def cut(self, world: World, *, quietly: bool = False) -> None:
        """Start afresh, after the world has jumped to another time."""
        self._motion, self._feedback = Tween(world), Feedback()
        self._hacking = {player: Hacking() for player in world.players}
        for painter in self._painters.all:
            painter.cut()
        self._hints: dict[int, tuple[int, Target | None]] = {}  # by player, with its tick
        self._hacker = world.hero  # of the latest hack, whose console line shows
        self._load = -inf  # of the next frame. After a cut, nothing of the last one will do
        self._dimmed, self._undone = 0.0, world.status.undone
        self.camera.cut()
        if self.frame and not (quietly or world.building):
            self._feedback.particles.add(ARRIVAL, *world.centre(world.hero), self._now)

    def observe(self, world: World, events: list[Event]) -> None:
        if world.status.undone != self._undone:
            self.cut(world)
        self._motion.note(world)
        self._load += TICK + EVENT * len(events)
        view = self.frame.view if self.frame else Rect()
        for event in events:
            for painter in self._painters.reacting:
                painter.react(event)
            if event.what in (Happened.HACK, Happened.REFUSED):
                self._hacker = next(
                    (p for p in world.players if world.held[p].target == event.row), world.hero
                )
            self._hacking[self._hacker].react(world, event, int(self._now), view)
            if event.what is Happened.CHECKPOINT:
                self._resumes_at = None
        if events and self.frame:
            self._feedback.react(world, events, view, self._now, self.effects)

    def prepare(self) -> bool:
        """Do a little of what later frames will need. False if all of that is done."""
        return (
            self.terrain.build_more(soon=True)
            or self._figures.rehearse()
            or self.terrain.build_more()
        )

    def to_world(self, point: Point) -> Point:
        return point[0] + self.camera.left, point[1] + self.camera.top

    def draw(
        self,
        surface: Surface,
        world: World,
        blend: float = 1.0,
        seconds: float = 1 / SECOND,
        *,
        aim: Aim | None = None,
        other_aim: Aim | None = None,
        rollback: bool = False,
        ghosts: Sequence[Track] = (),
    ) -> None:
        """`blend` is how far this frame is from the last tick but one to the last."""
        aims = {world.players[each.seat]: each for each in (aim, other_aim) if each}
        seconds = min(seconds, LONGEST_FRAME)
        self._now += seconds * SECOND
        playing = world.status.outcome == PLAYING and not rollback
        places = self._motion.between(world, blend if playing and not self.frozen else 1)
        view = self._follow(world, places, surface, seconds, aim)
        self._share_out(world, view, seconds, len(aims))
        frame = self.frame = ViewFrame(surface, world, view, places, self.chores)
        frame.clock, frame.hacking, frame.controls = int(self._now), aims, self.controls
        frame.ghosts, frame.blend, paint = ghosts, blend, self._painters.draw
        frame.calm, frame.seats = not self.effects.weather, self.seats
        frame.covered, frame.labels = self.covered, [*self.covered]
        left, top = frame.view.topleft
        scenery = frame.tick if world.status.outcome == PLAYING else frame.clock

        figures = self._figures.arrange(frame)
        self._light.gather(frame, figures.glowing)
        self._sky.allow(weather=self.effects.weather, lightning=self.effects.flashes)
        self.terrain.draw_behind(
            surface, left, top, scenery, distance=self._sky, lighting=self._light.lit
        )
        figures.draw_scenery(surface)
        self._sky.draw_near(surface, left, top, scenery)
        self._light.draw(frame)
        paint(frame, "traces")
        self.terrain.draw_shaded_hazards(surface, left, top, scenery)
        if not aim:
            paint(frame, "sight")
        figures.draw_things(surface)
        paint(frame, "ghosts", "players", "liquids")
        surface.fblits(frame.divers)
        self.terrain.draw_front(surface, left, top, scenery, world.centre(frame.steered))

        fade = seconds / SCHEMATIC_FADE
        self._dimmed = min(1.0, self._dimmed + fade) if aim else max(0.0, self._dimmed - fade)
        if self._dimmed:
            self._schematic.draw(frame, self._dimmed)
        if aim:
            paint(frame, "sight")
        standing_out = {}
        for player in world.living_players():
            own = frame.seen_by(player)
            own.controls = self.controls if player == world.players[0] else self.second_controls
            if player in aims:
                standing_out[player] = self._draw_hack_mode(own, figures, aims[player])
            elif playing and self.hints:
                self._draw_hint(own)
        if rollback:
            self._hacking[self._hacker].forget()
        hacker = self._hacker if world.at.flags[self._hacker] else world.hero
        console = self._hacking[self._hacker].draw_aftermath(frame.seen_by(hacker))
        paint(frame, "marks")
        draw_marks(frame, console)
        for player in standing_out:
            self._hacking[player].draw_words(frame.seen_by(player))
        if first := next(iter(standing_out), None):  # one set of names serves both players
            self._hacking[first].draw_names(frame.seen_by(first), standing_out[first])
        if playing and self.hints and not aim:
            paint(frame, "hints")
        self._feedback.draw(frame, self._now)
        if rollback:
            draw_tape(surface, frame.clock, calm=not all(self.effects))

    def _share_out(self, world: World, view: Rect, seconds: float, aims: int) -> None:
        """Tell the chores how busy this frame is. If the camera has jumped, none may wait."""
        load, self._load, last = self._load + HACK_MODE * aims, 0.0, self.frame
        if not last or dist(view.topleft, last.view.topleft) > LONGEST_STEP:
            load = -inf
        ticks = abs(world.status.tick - last.tick) if last else 0
        self.chores.begin_frame(load, max(ticks, round(seconds * SECOND)))

    def _follow(
        self, world: World, places: Places, surface: Surface, seconds: float, aim: Aim | None
    ) -> Rect:
        """Move the camera. Returns the view, shaken."""
        if world.building:
            self.camera.look_at(round(self.middle.x), round(self.middle.y), surface.size)
            return surface.get_rect(topleft=(self.camera.left, self.camera.top))
        focus = world.centre(aim.row) if aim and aim.row else None
        leader = _subject(world, hero := world.hero, *places)
        others = [_subject(world, p, *places) for p in world.living_players() if p != hero]
        subject = shared_view.between(leader, others[0], surface.size) if others else leader
        self.camera.follow(subject, surface.get_size(), seconds, focus)
        if others:
            wanted = surface.get_rect(topleft=(self.camera.left, self.camera.top))
            self.camera.shift_to(*shared_view.holding(wanted, *others, leader).topleft)
        view = surface.get_rect(topleft=(self.camera.left, self.camera.top))
        if self._resumes_at is None:
            self._resumes_at = view
            self.terrain.keep_ready(view, *_partner_views(world, view))
        return view.move(self._feedback.offset(self._now))

    def _draw_hint(self, frame: ViewFrame) -> None:
        world, player = frame.world, frame.player
        since, target = self._hints.get(player, (-HINT_EVERY, None))
        every = 1 if target and world.rules[target.row].grapples else HINT_EVERY
        due = (frame.tick + 1) // every != (since + 1) // every  # odd ticks have least else to do
        if due and frame.chores.due(f"hint {player}", 2, patience=every // 2):
            target = next(ranked_targets(world, player), None)
            self._hints[player] = frame.tick, target
        self._hacking[player].draw_hint(frame, target)

    def _draw_hack_mode(self, frame: ViewFrame, figures: Arrangement, aim: Aim) -> Iterator[int]:
        """Returns the rows that stand out."""
        world, hacking = frame.world, self._hacking[frame.player]
        found = targets(world, frame.player) if aim.targets is None else aim.targets
        ends = hacking.draw_wires(frame, found, aim.row)
        # What matters shines through the schematic: targets, what they drive, footing and threats.
        lit = self._figures.vital(world)
        lit[linked := [row for target in found for row in (target.row, target.via)] + ends] = True
        figures.draw_things(frame.surface, only=lit)
        self._painters.draw(frame, "liquids", "players")
        hacking.draw_targets(frame, found, aim.row)
        return self._figures.standing_out(figures, linked, lit)


def opening_view(stage: Stage, size: tuple[int, int]) -> tuple[Surface, Rect]:
    """A picture of a level as play begins, and the part of the level that it shows."""
    world, picture = load(stage), Surface(size)
    scene = Scene(stage, world)
    scene.hints = False
    scene.draw(picture, world)
    return picture, picture.get_rect(topleft=(scene.camera.left, scene.camera.top))


def _partner_views(world: World, view: Rect) -> list[Rect]:
    """Where else the camera may cut to: the nearest first."""
    ends = sorted(map(world.centre, world.wiring.partner), key=lambda at: dist(at, view.center))
    leeway = view.inflate(6 * TILE, 4 * TILE)  # the camera looks ahead of him
    return [leeway.move_to(center=at) for at in ends[:MOST_PARTNERS]]


def _subject(world: World, player: int, xs: Ints, ys: Ints) -> Subject:
    at, row, buttons = world.at, world.at.steers[player], world.at.buttons[player]
    supported = at.contact[row] & FLOOR or at.floats[row] or not world.status.tick
    scout = 0 if at.floats[row] else bool(buttons & DOWN) - bool(buttons & UP)
    x, y = int(xs[row]) + at.width[row] // 2, int(ys[row]) + at.height[row]
    return Subject(x, y, bool(supported), scout)
