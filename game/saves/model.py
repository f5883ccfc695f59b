"""What is stored. Fields may be added, with a default, if `SAVE_VERSION` is raised with them."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from game.formats.fields import Record
from game.formats.run import Run
from game.saves.first_order import FIRST_OPEN, FIRST_ORDER

SAVE_VERSION = 2

Mark = Literal["clear", "trinkets", "intel", "unseen", "par", "loot", "terminals"]
MARKS: tuple[Mark, ...] = "clear", "trinkets", "intel", "unseen", "par"
LOCKDOWN_MARKS: tuple[Mark, ...] = "clear", "loot", "terminals", "par"
Marks = dict[Mark, bool]  # whether each is earned
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class Stored(Record, frozen=True):
    version: Annotated[int, Meta(ge=1)]

    def migrated(self) -> Self:
        """As this release would have stored it."""
        return self


class Best(Record, frozen=True):
    """A clear. Its ghost is a track of positions, so it outlives changes to rules and stages."""

    ticks: Count
    assisted: bool = False
    ghost: bytes = b""
    layout: int = 0  # in a campaign, the stage's `fingerprint`; 0 is the first that it had
    second_ghost: bytes = b""

    @property
    def players(self) -> int:
        return 1 + bool(self.second_ghost)

    def beats(self, other: "Best | None") -> bool:
        return other is None or (self.assisted, self.ticks) < (other.assisted, other.ticks)


class Progress(Record, frozen=True):
    """In one level."""

    marks: tuple[Mark, ...] = ()
    intel: tuple[Count, ...] = ()  # from version 1: by its place among the stage's things
    best: Best | None = None
    deaths: Count = 0
    briefed: bool = False
    attempt: bytes = b""  # left in the middle, to be resumed
    papers: tuple[int, ...] = ()  # the keys of the Intel found
    untold: bool = False  # its closing scene is earned, and not yet seen
    earlier: Best | None = None  # the latest by one player on another layout than `best`
    together: Best | None = None  # by two players
    trinkets: Count = 0  # the most in one clear
    hacks: Count | None = None  # the fewest in one clear
    ways: tuple[str, ...] = ()  # the triggers of those found
    retired: tuple[Best, ...] = ()  # all the rest from other layouts, the latest first

    @property
    def bests(self) -> list[Best]:
        return [best for best in (self.best, self.together, self.earlier, *self.retired) if best]

    def best_for(self, players: int) -> Best | None:
        return self.best if players == 1 else self.together


class Save(Stored, frozen=True):
    campaign: str
    # By level. The name is the key that stored saves have.
    exploits: dict[str, Progress] = {}  # noqa: RUF012 (msgspec copies it)
    last: str = ""  # the level played most recently
    endings: tuple[str, ...] = ()
    game: Count = 0  # tells it from the others that have been in its slot

    def migrated(self) -> Self:
        """The levels that were open in version 1 stay open, though new ones come before them."""
        if self.version > 1 or not self.exploits:
            return self
        done = {level for level, each in self.exploits.items() if "clear" in each.marks}
        ahead = [level for level in FIRST_ORDER.get(self.campaign, ()) if level not in done]
        return replace(self, exploits=dict.fromkeys(ahead[:FIRST_OPEN], Progress()) | self.exploits)


class Removed(Record, frozen=True):
    slot: Annotated[int, Meta(ge=1, le=3)]
    save: Save


class RemovedSaves(Stored, frozen=True):
    """Those erased or replaced, to be brought back."""

    saves: tuple[Removed, ...] = ()  # the latest first


class Backup(Stored, frozen=True):
    campaign: str
    backup: dict[str, bytes]  # by storage key


class Settings(Stored, frozen=True):
    slot: Annotated[int, Meta(ge=1, le=3)] = 1
    music: Percent = 70
    effects: Percent = 80
    muted: bool = False
    speed: Annotated[int, Meta(ge=50, le=100)] = 100
    invincible: bool = False
    hack_toggle: bool = False
    shake: bool | None = None  # None follows the system's wish for reduced motion
    flashes: bool | None = None
    ghosts: bool = True
    bindings: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    second_bindings: dict[str, tuple[str, ...]] = {}  # noqa: RUF012


class PlayedLink(Record, frozen=True):
    stage: int  # its `fingerprint`, or from version 1 its `stage_hash`
    title: str = ""
    author: str = ""
    code: str = ""  # empty once only its best time is kept
    best: Best | None = None
    run: Run | None = None  # the best, for a challenge link
    together: Best | None = None  # these two are the same for two players
    together_run: Run | None = None
    marks: tuple[Mark, ...] = ()  # these two in Lockdown, and marks in a pack too
    attempt: bytes = b""  # left in the middle, to be resumed
    levels: tuple[Count, Count] | None = None  # of a pack: how many are cleared, and of how many
    in_pack: bool = False  # it has been played only as part of one, and is not listed

    def record(self, players: int) -> tuple[Best | None, Run | None]:
        return (self.best, self.run) if players == 1 else (self.together, self.together_run)

    def with_record(self, players: int, best: Best | None, run: Run | None) -> Self:
        if players == 1:
            return replace(self, best=best, run=run)
        return replace(self, together=best, together_run=run)

    def with_better_of(self, other: "PlayedLink") -> Self:
        """For each number of players. In a tie, the other's."""
        link = replace(self, marks=tuple(dict.fromkeys(other.marks + self.marks)))
        for players in 1, 2:
            (own, _), (best, run) = self.record(players), other.record(players)
            if not (own and own.beats(best)):
                link = link.with_record(players, best, run)
        return link


class PlayedLinks(Stored, frozen=True):
    links: tuple[PlayedLink, ...] = ()  # the latest first


class ClearedDay(Record, frozen=True):
    link: PlayedLink  # its best times and runs
    rooms: str = ""  # a letter for how each went, in the best clear
    marks: tuple[Mark, ...] = ()  # of that clear
    on_the_day: bool = False  # so it counts towards a streak


class UnfinishedDay(Record, frozen=True):
    day: str
    attempt: bytes
    rooms: str  # as in a `ClearedDay`


class ClearedDays(Stored, frozen=True):
    """Daily contracts, by their dates. The last is the one played most recently."""

    days: dict[str, ClearedDay] = {}  # noqa: RUF012 (msgspec copies it)
    unfinished: UnfinishedDay | None = None  # the latest
