"""The kinds of intruder: each a behaviour graph in a ruleset's `intruders/`, with some traits."""

from functools import cache

from game.formats.documents import convert
from game.things.enemies.graph import Behaviour, Graph, document_named, inherited


class Trade(Behaviour, frozen=True):
    hits: int = 1  # shots that it takes to stop him
    terminals: int = 1  # that he makes for before the loot
    skill: int = 100  # percent of the usual speed of hacking
    caution: int = 0  # what a tile in a known cone costs him, on top of the walk
    crawling: int = 12  # and a tile of vent
    footfall_ticks: int = 0  # 0 if he is silent
    ambushes: bool = False  # he stuns a guard whom he reaches from behind
    turns_robots: bool = False


@cache
def trade_named(name: str, version: int) -> Trade:
    document = document_named(name, version, "intruders")
    return convert(inherited(document, version, "intruders"), Trade)


@cache
def graph_of(name: str, version: int) -> Graph:
    return Graph(trade_named(name, version))
