"""How far a player is through a pack. It is kept by level, so it outlasts changes to the pack."""

import zlib

from msgspec import msgpack
from msgspec.structs import replace

from game.app.app import App
from game.app.play.result import Result
from game.formats.pack import Pack
from game.formats.run import fingerprint
from game.saves.model import Best, PlayedLink
from game.saves.progress import with_link


class PackProgress:
    def __init__(self, app: App, pack: Pack, code: str) -> None:
        """With a `code`, the pack is listed among the shared levels."""
        self.pack, self._app, self._code = pack, app, code
        self._entries = [PlayedLink(fingerprint(level.stage)) for level in pack.levels]
        self.refresh()

    def best(self, index: int) -> Best | None:
        """Alone if there is one, and otherwise by two."""
        return self._entries[index].best or self._entries[index].together

    def entry(self, index: int) -> PlayedLink:
        return self._entries[index]

    @property
    def uncleared(self) -> list[int]:
        return [index for index in range(len(self._entries)) if not self.best(index)]

    @property
    def cleared(self) -> int:
        return len(self._entries) - len(self.uncleared)

    @property
    def total(self) -> Best:
        """Of the best times so far."""
        bests = [*filter(None, map(self.best, range(len(self._entries))))]
        return Best(sum(best.ticks for best in bests), any(best.assisted for best in bests))

    def note(self, index: int, result: Result) -> None:
        """An embed stores nothing, so this is all that it knows."""
        key = self._entries[index].stage
        earned = PlayedLink(key, marks=result.marks).with_record(result.players, result.best, None)
        self._merge({key: earned})

    def refresh(self) -> None:
        """Catch up with what is stored, and put the pack at the top of the shared levels."""
        if self._app.host.embedded:
            return
        links = self._app.profile.links
        self._merge({link.stage: link for link in links.value.links})
        if self._code:
            pack = self.pack
            key = zlib.crc32(msgpack.encode([pack.title, *(one.stage for one in self._entries)]))
            listed = PlayedLink(key, pack.title, pack.author, self._code)
            listed = replace(listed, best=None if self.uncleared else self.total)
            listed = replace(listed, levels=(self.cleared, len(pack.levels)))
            links.change(lambda history: with_link(history, listed))

    def _merge(self, links: dict[int, PlayedLink]) -> None:
        self._entries = [one.with_better_of(links.get(one.stage, one)) for one in self._entries]
