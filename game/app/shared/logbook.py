"""What is remembered of a shared level: its link, its runs and times, and an unfinished attempt."""

from contextlib import suppress
from typing import Protocol

from msgspec import json
from msgspec.structs import replace

from game.app.app import App
from game.app.play.autosave import Edit
from game.formats.errors import StageError
from game.formats.link import decode, decode_run, encode, parts_of
from game.formats.link.finding import code_in
from game.formats.model import Stage
from game.formats.reader import RUN_NEWER, Opened
from game.formats.run import Run, belongs_to, fingerprint
from game.saves.model import Best, Mark, PlayedLink, PlayedLinks
from game.saves.progress import with_attempt, with_link

LARGEST_FILE = 2**20  # bytes of JSON; making a link of more would hold up the opening


class Log(Protocol):
    """Where a shared level's records are kept. `Logbook` says what each member is for."""

    entry: PlayedLink
    earlier_run: Run | None
    left: bytes

    def prefer_given_run(self) -> None: ...

    def record(self, players: int, best: Best, run: Run | None) -> None: ...

    def earn(self, marks: tuple[Mark, ...]) -> None: ...

    def store_attempt(self, edit: Edit) -> bool: ...


class Logbook:
    """One level's entry among the played links. None of its runs is verified."""

    def __init__(self, app: App, opened: Opened, code: str, in_pack: bool = False) -> None:
        """`code` is the link that it came from, if any. The address will show it."""
        self._links = app.profile.links
        if not code and len(json.encode(opened)) <= LARGEST_FILE:
            code = encode(opened.stage, opened.run)
        self._stage_part, run_part = parts_of(code)
        self._given_part = run_part if opened.run or RUN_NEWER in opened.notes else ""
        if not in_pack:
            app.host.set_fragment(code and f"level={self._stage_part}{self._given_part}")

        known = _entries(self._links.value, opened.stage)
        self._older_keys = {link.stage for link in known} - {fingerprint(opened.stage)}
        self.entry = PlayedLink(fingerprint(opened.stage), opened.stage.title, opened.stage.author)
        listed = any(link.code and not link.in_pack for link in known)
        self.entry = replace(self.entry, in_pack=in_pack and not listed)
        self.earlier_run: Run | None = None  # that came with an earlier link to this level
        self.left = known[0].attempt if known else b""  # the attempt that it was opened on
        self._run_part = self._given_part
        for link in reversed(known):
            self.entry = self.entry.with_better_of(link)
            with suppress(StageError):
                if (part := parts_of(code_in(link.code))[1]) != self._given_part:
                    self.earlier_run, self._run_part = decode_run(part), part
        self._write()

    def prefer_given_run(self) -> None:
        """Once it is known to clear. Until then, the earlier run keeps its place."""
        if self._run_part != self._given_part:
            self._run_part = self._given_part
            self._write()

    def record(self, players: int, best: Best, run: Run | None) -> None:
        self.entry = self.entry.with_record(players, best, run or self.entry.record(players)[1])
        self._write()

    def earn(self, marks: tuple[Mark, ...]) -> None:
        earned = replace(self.entry, marks=marks).with_better_of(self.entry)
        if earned != self.entry:
            self.entry = earned
            self._write()

    def store_attempt(self, edit: Edit) -> bool:
        return self._write(edit)

    def _write(self, edit: Edit | None = None) -> bool:
        link = replace(self.entry, code=self._stage_part and self._stage_part + self._run_part)

        def change(history: PlayedLinks) -> PlayedLinks:
            others = tuple(one for one in history.links if one.stage not in self._older_keys)
            history = with_link(replace(history, links=others), link)
            return with_attempt(history, link.stage, edit) if edit else history

        return self._links.change(change)


def _entries(history: PlayedLinks, stage: Stage) -> list[PlayedLink]:
    if known := [link for link in history.links if belongs_to(link.stage, stage)]:
        return known
    # The first release's key changes with a sign's words, so its namesake is opened to compare.
    namesake = next((link for link in history.links if link.title == stage.title), None)
    with suppress(StageError):
        if namesake and fingerprint(decode(namesake.code).stage) == fingerprint(stage):
            return [namesake]
    return []
