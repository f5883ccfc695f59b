"""What a date chooses: a site, a twist, and which rooms go where."""

from datetime import date
from functools import cache
from typing import Literal, NamedTuple

import msgspec

from game import paths
from game.formats.daily.dice import Dice, dealt
from game.formats.daily.rooms import FOLDER, STOREY, Placed, design_of
from game.formats.fields import Accent, Record, Sky, Theme, Weather

Role = Literal["arrivals", "halls", "breakers", "vaults", "escapes", "getaways", "ups", "downs"]
BEFORE_THE_VAULT: tuple[Role, ...] = "halls", "breakers"
HEADROOM = 6  # tiles of sky over the roof


class Look(Record, frozen=True):
    sky: Sky
    weather: Weather
    accents: tuple[Accent, ...]  # a floor each, in turn


class Site(Record, frozen=True):
    theme: Theme
    nouns: tuple[str, ...]
    rise: int  # 1 if the way leads up from the street, and -1 if down
    floors: tuple[tuple[int, ...], ...]  # each choice gives the rooms on each floor
    looks: tuple[Look, ...]
    props: dict[str, tuple[str, ...]]  # the decals that each digit of a map may become


class Twist(Record, frozen=True):
    name: str
    rule: Literal["budget", "unseen", "clock", "no_rollback", "no_checkpoints"]
    text: str


class Edition(Record, frozen=True):
    """All that a day is chosen from. Any change to it, or to its rooms, changes released days."""

    version: int  # of its stages
    rooms: dict[Role, tuple[str, ...]]
    orders: tuple[str, ...]  # of the halls and breakers before the vault, by their initials
    sites: tuple[Site, ...]
    twists: tuple[Twist, ...]
    firms: tuple[str, ...]
    loot: dict[str, str]  # what each art is called


class Brief(NamedTuple):
    """What can be said of a day without reading any room."""

    title: str
    site: Site
    twist: Twist


class Plan(NamedTuple):
    rooms: list[Placed]  # in the order that they are crossed
    floors: list[int]  # of each, counted from the street


@cache
def edition() -> Edition:
    return msgspec.json.decode(paths.read_bytes(FOLDER, "edition.json"), type=Edition)


def brief_of(day: date) -> Brief:
    """Sites and twists go round, so that no day has yesterday's."""
    choices, number = edition(), day.toordinal()
    site = choices.sites[number % len(choices.sites)]
    (firm,), noun = dealt(choices.firms, number, "firms"), Dice(number, "noun").pick(site.nouns)
    return Brief(f"{firm} {noun}", site, choices.twists[number % len(choices.twists)])


def plan_of(day: date) -> Plan:
    """The way winds through the floors, and turns round at each flight of stairs."""
    number, site = day.toordinal(), brief_of(day).site
    dice = Dice(number, "plan")

    def hand(role: Role, size: int = 1) -> list[str]:
        return dealt(edition().rooms[role], number, role, size)

    order = dice.pick(edition().orders)
    hands = {role[0]: hand(role, order.count(role[0])) for role in BEFORE_THE_VAULT}
    inside = [*(hands[initial].pop() for initial in order), *hand("vaults"), *hand("escapes")]
    stairs = dice.shuffled(edition().rooms["ups" if site.rise > 0 else "downs"])
    keys = hand("arrivals")
    for floor, count in enumerate(dice.pick(site.floors)):
        keys += [stairs.pop()] if floor else []
        keys += [inside.pop(0) for _ in range(count)]
    return _laid_out(keys + hand("getaways"), mirrored=bool(dice.below(2)))


def _laid_out(keys: list[str], *, mirrored: bool) -> Plan:
    plan, x, floor = Plan([], []), 0, 0
    for key in keys:
        width, rise = len(design_of(key).map[0]), design_of(key).rise
        top = -STOREY * max(floor, floor + rise)
        plan.rooms.append(Placed(key, x - width * mirrored, top, mirrored))
        plan.floors.append(floor)
        if rise:
            floor, mirrored = floor + rise, not mirrored
        else:
            x += -width if mirrored else width
    left, top = min(room.left for room in plan.rooms), min(room.top for room in plan.rooms)
    for room in plan.rooms:
        room.left, room.top = room.left - left, room.top - top + HEADROOM
    return plan
