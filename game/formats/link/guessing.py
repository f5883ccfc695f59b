"""Prediction by partial matching: what has come before in the same context is cheap to say again.

Every method returns the value, which it is given when writing and ignores when reading. Each
number here is part of the format.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from game.formats.errors import StageError
from game.formats.link.bits import MALFORMED
from game.formats.link.columns import unzigzag, zigzag
from game.formats.link.ranges import Channel
from game.formats.link.strings import DICTIONARY, SEPARATOR

T = TypeVar("T", bound=Hashable)

MOST_WORK = 2_000_000  # contexts and their entries looked at, so that no link stalls a page
CONTEXT_WORK = 12
LONGEST_NUMBER = 36  # bits
ORDER = 3  # letters by which the next is guessed
END = "\x00\x00"  # of a text. It is no one letter


class TooMuchWorkError(Exception):
    pass


class Guesser:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self._seen: dict[Hashable, dict[Any, int]] = {}
        self._luck: dict[Hashable, dict[bool, int]] = {}  # how often such contexts had the value
        self._work = 0
        self._primed = False

    def value(
        self, topic: str, contexts: Sequence[Hashable], given: T | None, spell: Callable[[], T]
    ) -> T:
        """From the first of the contexts that has met it, or else as `spell` gives it."""
        ruled_out: dict[T, int] = {}
        tried = []
        for rank, context in enumerate(contexts):
            seen = offered = self._seen.setdefault(context, {})
            tried.append(seen)
            self.spend(CONTEXT_WORK + len(seen))
            if ruled_out:
                offered = {each: n for each, n in seen.items() if each not in ruled_out}
            if not offered:
                continue
            variety = len(offered)
            sureness = min((2 * sum(offered.values()) // (3 * variety)).bit_length(), 4)
            kind = topic, rank, min(variety.bit_length(), 4), sureness
            luck = self._luck.get(kind) or self._luck.setdefault(kind, {True: 1, False: 1})
            hit = self.channel.choose(luck, given in offered)
            luck[hit] += 2
            if hit:
                found: T = self.channel.choose(offered, given)
                break
            ruled_out |= offered
        else:
            found = spell()
        for seen in tried:
            seen[found] = seen.get(found, 1) + 2
        return found

    def number(self, topic: str, contexts: Sequence[Hashable], given: int | None) -> int:
        """One that tends to recur."""
        return self.value(topic, contexts, given, lambda: self.measure(topic, (), given))

    def measure(self, topic: str, contexts: Sequence[Hashable], given: int | None) -> int:
        """One of which only the size can be guessed."""
        folded = None if given is None else zigzag(given)
        wanted = None if folded is None else folded.bit_length()
        sizes = [*contexts, ("size", topic)]
        size = self.value("size", sizes, wanted, lambda: self._length(wanted))
        least = 1 << size >> 1
        rest = self.channel.below(max(least, 1), None if folded is None else folded - least)
        return unzigzag(least + rest)

    def text(self, given: str | None) -> str:
        if not self._primed:
            self._prime()
        letters, before = list[str](), " "
        while True:
            wanted = None if given is None else given[len(letters) : len(letters) + 1] or END
            letter = self._letter(before, wanted)
            if letter == END:
                return "".join(letters)
            letters.append(letter)
            before = (before + letter)[-ORDER:]

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise TooMuchWorkError

    def _length(self, given: int | None) -> int:
        lengths = range(LONGEST_NUMBER + 1)
        return self.channel.choose({n: 8 if n < 10 else 1 for n in lengths}, given)

    def _letter(self, before: str, given: str | None) -> str:
        def spell() -> str:
            code = self.measure("letter", (), None if given is None else _code_of(given))
            if not 0 <= code <= 0x110000 or 0xD800 < code <= 0xE000:  # no character's, plus one
                raise StageError(MALFORMED)
            return chr(code - 1) if code else END

        return self.value("letter", _endings(before), given, spell)

    def _prime(self) -> None:
        self._primed, before = True, " "
        for letter in DICTIONARY.replace(SEPARATOR, b" ").decode():
            for context in _endings(before):
                seen = self._seen.setdefault(context, {})
                known = letter in seen
                seen[letter] = seen.get(letter, 1) + 2
                if known:
                    break
            before = (before + letter)[-ORDER:]


def _endings(text: str) -> list[str]:
    return [text[start:] for start in range(len(text) + 1)]


def _code_of(letter: str) -> int:
    return 0 if letter == END else ord(letter) + 1
