"""What an enemy is to its senses, actions and effects: a row, its graph and its own columns."""

from enum import auto

from game.engine.columns import OwnColumns
from game.engine.events import Happening
from game.engine.rules import Rules
from game.engine.world import World
from game.formats.fields import TILE
from game.rulesets import Tuning
from game.things.enemies.graph import Graph, Node, graph_named
from game.things.enemies.spec import Enemy


class EnemyEvent(Happening):
    NOTICE = auto()  # the "?"
    GIVE_UP = auto()
    AIM = auto()  # the telegraph before a shot
    SHOT = auto()
    BEAM = auto()  # value: the row that it struck, unless it was aimed at a place
    IMPACT = auto()  # a shot ended
    STUN = auto()
    SPAWN = auto()  # row: the hatch
    HEAR = auto()
    CALL = auto()  # by radio
    LOCK = auto()  # row: a terminal
    ERRAND = auto()  # it sets out to a switch or a colleague
    ROUSE = auto()  # row: the one that was woken
    CLICK = auto()  # row: a switch


class EnemyTuning(Tuning, frozen=True):
    section = "enemies"
    think_every: int  # ticks
    close: int
    pause_ticks: int  # at each stop of a patrol
    sweep_ticks: int  # there and back
    sweep_rate: int  # quarter degrees a tick
    tracking_rate: int
    glance_ticks: int
    escort_gap: int
    earshot_across: int
    earshot_up: int
    shot_speed: int
    allied_shot_speed: int
    shot_ticks: int
    beam_radius: int
    stun_speed: int  # of a crate
    leap_pace: int
    leap_margin: int  # above the ledge
    search_nodes: int  # in one search for a path
    tick_nodes: int  # once a tick has spent this many, the rest wait for their next thought
    crawler_pace: int
    crawler_hop: int
    drone_pace: int
    hatch_retry_ticks: int
    look_up: int = 0  # degrees that a cone lifts by, during the pause at a stop
    steady_ticks: int = 0  # before a shot, for which its aim no longer moves
    call_across: int = 0
    call_up: int = 0
    lock_reach: int = 0
    lock_ticks: int = 0
    errand_reach: int = 0  # from which a dead lamp or a stunned colleague is noticed
    knock_speed: int = 0  # of one that is struck


class EnemyColumns(OwnColumns):
    state: memoryview  # in its behaviour graph
    mood: memoryview  # that state's `Mood`
    news: memoryview  # what has happened to it since it last thought
    aiming: memoryview  # it is about to attack, at `due`
    pitch: memoryview  # where it looks, below level
    turn_to: memoryview
    turn_rate: memoryview
    quarry: memoryview  # whom it last saw, or was hacked by, in rows from the first hero
    known_x: memoryview  # where it last knew a player to be, in pixels
    known_y: memoryview
    seen_x: memoryview  # where it last saw him: `known` also holds its aim, which leads him
    seen_y: memoryview
    errand: memoryview  # the row that it is on its way to put right
    tended: memoryview  # of a lamp or a stunned enemy: the `changed_at` that has been seen to
    post_dx: memoryview  # how far its post has been moved from its own tile, in pixels
    post_dy: memoryview
    leg: memoryview  # the stop of its patrol that it is heading for
    connection: memoryview  # the step of a path that it is taking
    wait_until: memoryview
    owner: memoryview  # the row that fired a shot
    friendly: memoryview  # a shot that was fired on the players' side


class Mind(Rules[Enemy]):
    at: EnemyColumns

    def __init__(self, world: World, row: int, thing: Enemy) -> None:
        super().__init__(world, row, thing)
        self.tuning = EnemyTuning.of(world)
        self.graph = self.find_graph()
        self.behaviour = self.graph.behaviour
        self.speed = self.behaviour.speed * thing.pace // 100  # percent
        self.ways = world.ways(self.behaviour.mobility)

    def find_graph(self) -> Graph:
        return graph_named(self.thing.variant or self.thing.tag, self.world.version)

    @property
    def post_x(self) -> int:
        return self.thing.x * TILE + (TILE - self.behaviour.width) // 2 + self.at.post_dx[self.row]

    @property
    def post_y(self) -> int:
        return (self.thing.y + 1) * TILE - self.behaviour.height + self.at.post_dy[self.row]

    @property
    def node(self) -> Node:
        return self.graph.nodes[self.at.state[self.row]]

    @property
    def player(self) -> int:
        """The one that it goes after, or follows."""
        world = self.world
        player = world.heroes.start + self.at.quarry[self.row]
        return player if self.at.flags[player] or world.building else world.nearest_player(self.row)

    def hear(self, news: int, where: tuple[int, int] | None = None) -> None:
        """Take in what its state listens for."""
        if self.node.heeds & news:
            self.at.news[self.row] |= news
            if where:
                self.at.known_x[self.row], self.at.known_y[self.row] = where

    def suffer(self, blow: int) -> None:
        if self.node.heeds & blow:
            self.hear(blow)
            self.think()

    def think(self) -> None:
        raise NotImplementedError


def enemy_at(world: World, row: int) -> Mind:
    return world.rules[row]  # type: ignore[return-value]  # `cast` would cost a call
