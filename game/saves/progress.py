"""How a save grows. Each function changes only its own part, so other tabs' work is kept."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import json
from msgspec.structs import replace

from game.saves.model import MARKS, Best, Mark, PlayedLink, PlayedLinks, Progress, Save

ALWAYS_OPEN = 2  # uncleared levels, so that one hard level stops nobody
MOST_LINKS = 40
MOST_LINK_CHARACTERS = 400_000  # browsers give a site about five million in all
LONGEST_LINK = MOST_LINK_CHARACTERS // 4  # so that no one link pushes all the others out
MOST_ATTEMPT_BYTES = 300_000  # for all links. This room is their own, so they push no link out


def progress(save: Save, level: str) -> Progress:
    return save.exploits.get(level, Progress())


def cleared(save: Save, level: str) -> bool:
    return "clear" in progress(save, level).marks


def uncleared(save: Save, order: Sequence[str]) -> list[str]:
    return [level for level in order if not cleared(save, level)]


def is_open(save: Save, order: Sequence[str], level: str) -> bool:
    return level in save.exploits or level in uncleared(save, order)[:ALWAYS_OPEN]


def on_layout(done: Progress, layout: int, first: int) -> Progress:
    """With the bests that were set on this layout as `best` and `together`. The others are kept."""
    rest = done.bests

    def take(players: int, among: Iterable[Best]) -> Best | None:
        if best := next((each for each in among if each.players == players), None):
            rest.remove(best)
        return best

    here = [best for best in rest if (best.layout or first) == layout]
    best, together, earlier = take(1, here), take(2, here), take(1, rest)
    return replace(done, best=best, together=together, earlier=earlier, retired=tuple(rest))


def with_level(save: Save, level: str, done: Progress) -> Save:
    return replace(save, exploits=save.exploits | {level: done})


def amended(save: Save, level: str, **changes: object) -> Save:
    return with_level(save, level, replace(progress(save, level), **changes))


def with_progress(save: Save, level: str, **changes: object) -> Save:
    return replace(amended(save, level, **changes), last=level)


def with_told(save: Save, level: str) -> Save:
    return amended(save, level, untold=False) if level in save.exploits else save


def with_intel(save: Save, level: str, keys: Iterable[int]) -> Save:
    return with_progress(save, level, papers=tuple(sorted({*progress(save, level).papers, *keys})))


def with_clear(save: Save, level: str, best: Best, marks: Sequence[Mark], deaths: int) -> Save:
    before = progress(save, level)
    marks = tuple(mark for mark in MARKS if mark in marks or mark in before.marks)
    save = amended(save, level, marks=marks)
    if best.beats(before.best_for(best.players)):
        save = amended(save, level, **{"best" if best.players == 1 else "together": best})
    untold = before.untold or not before.marks
    return with_progress(save, level, deaths=before.deaths + deaths, attempt=b"", untold=untold)


def with_feats(save: Save, level: str, trinkets: int, hacks: int, ways: Iterable[str]) -> Save:
    before = progress(save, level)
    fewest = hacks if before.hacks is None else min(hacks, before.hacks)
    ways = tuple(dict.fromkeys((*before.ways, *ways)))
    return amended(save, level, trinkets=max(trinkets, before.trinkets), hacks=fewest, ways=ways)


def with_ending(save: Save, title: str) -> Save:
    new = save.exploits and title not in save.endings  # another tab may have erased the slot
    return replace(save, endings=(*save.endings, title)) if new else save


def with_link(history: PlayedLinks, link: PlayedLink) -> PlayedLinks:
    """Puts a link first, with the better of its two bests, and any attempt that was left at it.

    The oldest make room. Each leaves its best time behind, for when it is opened again.
    """
    before = next((each for each in history.links if each.stage == link.stage), None)
    if before:
        link = replace(link.with_better_of(before), attempt=before.attempt or link.attempt)
    kept, room, places = [], MOST_LINK_CHARACTERS, MOST_LINKS
    for each in (link, *(other for other in history.links if other is not before)):
        if each.code and places and (size := _size(each)) <= min(room, LONGEST_LINK):
            kept.append(each)
            room, places = room - size, places - (not each.in_pack)
        elif each.best or each.together:
            best, together = (
                one and replace(one, ghost=b"", second_ghost=b"")
                for one in (each.best, each.together)
            )
            kept.append(PlayedLink(each.stage, best=best, together=together, marks=each.marks))
    return replace(history, links=tuple(kept))


def with_attempt(history: PlayedLinks, stage: int, edit: Callable[[bytes], bytes]) -> PlayedLinks:
    """Changes the attempt left at one link. Those at the oldest links make room."""
    links, room = [], MOST_ATTEMPT_BYTES
    for link in history.links:
        attempt = edit(link.attempt) if link.stage == stage else link.attempt
        # One that has grown too long stays as it was last stored.
        attempt = next(each for each in (attempt, link.attempt, b"") if len(each) <= room)
        links.append(replace(link, attempt=attempt))
        room -= len(attempt)
    return replace(history, links=tuple(links))


def _size(link: PlayedLink) -> int:
    return len(json.encode(replace(link, attempt=b"")))
