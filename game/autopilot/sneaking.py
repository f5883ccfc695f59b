"""Near an enemy that is listening, the hero would rather duck as he walks and as he lands."""

from collections.abc import Callable
from functools import partial

from game import rulesets
from game.autopilot.goals.goal import Option
from game.autopilot.moves import Hands, Move
from game.autopilot.nav_graph import Edge, NavGraph, Way
from game.engine.columns import AWAKE, THINKS
from game.engine.sight import first_wall
from game.formats.fields import TILE
from game.formats.run import DOWN

MARGIN = 3 * TILE // 2  # for which he and the listener may close in, during a move
RECKLESS = 6  # how much worse the loud way of a move looks, in ticks


def quiet_too(hands: Hands, graph: NavGraph, node: int, edge: Edge, loud: Option) -> list[Option]:
    """A move, and before it the same move made silently, if it might be heard."""
    walks = edge.way is Way.WALK
    if edge.way is Way.CLIMB or not _overheard(hands, graph, edge, "step" if walks else "land"):
        return [loud]
    quiet = loud._replace(name=(loud.name, "quietly"))
    if walks:  # the time that ducking loses is not held against it
        crawl = partial(hands.follow, graph, node, edge, True)
        quiet = quiet._replace(move=crawl, effort=edge.effort - loud.ticks, ticks=2 * loud.ticks)
    else:
        quiet = quiet._replace(move=partial(_landing_softly, hands, loud.move))
    return [quiet, loud._replace(regret=loud.regret + RECKLESS)]


def _overheard(hands: Hands, graph: NavGraph, edge: Edge, noise: str) -> bool:
    world = hands.world
    entry = rulesets.section(world.version, "noise").get(noise)
    if not entry or world.steered != world.hero:
        return False
    radius = entry if isinstance(entry, int) else entry[0]
    x, y = (corner + TILE // 2 for corner in graph.grid.corner(edge.aim))
    for row in world.rows(THINKS | AWAKE).tolist():
        ear_x, ear_y = world.centre(row)
        reach = radius * hands.navigator[row].hearing() // 100
        near = reach and (ear_x - x) ** 2 + (ear_y - y) ** 2 <= (reach + MARGIN) ** 2
        if near and first_wall(world.grid, (x, y), (ear_x, ear_y)) is None:
            return True
    return False


def _landing_softly(hands: Hands, move: Callable[[], Move]) -> Move:
    at, hero = hands.at, hands.world.hero
    for held in move():
        falling = not hands.supported and at.vy[hero] > 0
        yield held._replace(buttons=held.buttons | DOWN * falling)
