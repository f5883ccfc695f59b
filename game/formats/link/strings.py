"""The table of a link's distinct strings.

Ids run door1, door2, lift1..., so each string is cut into a stem, stored once, and a number.
"""

from collections.abc import Sequence

from game.formats.checks import TOO_BIG
from game.formats.errors import StageError
from game.formats.fields import MAX_STAGE_BYTES, MAX_THINGS
from game.formats.link.bits import MALFORMED, BitReader, deflated, golomb
from game.formats.link.columns import read_column, write_column

MOST_STRINGS = 8 * MAX_THINGS
SEPARATOR = b"\xff"  # never occurs in UTF-8
LONGEST_NUMBER = 5  # digits
LONGEST_SPELT = 16384  # bytes of text; deflate does as well on more

# Deflate starts out knowing these words. They are part of the format: never change them.
DICTIONARY = (
    b"about after again all and any are because been before but can cannot company could did "
    b"does don't down every find first floor from get have here into it's just keep know level "
    b"like look make more must never night not nothing now only open other out over please "
    b"power report security server should something staff still than that their them then there "
    b"they this through time under until wait want was watch were what when where which while "
    b"will with without would you your tion ing ment of the to the in the on the for the is a "
    b"From: To: Subject: Re: Memo. The Do not You can Press Hold Use to hack the to jump "
    b"{move} {jump} {hack} {up} {down} {rollback} "
) + SEPARATOR.join(
    b"alarm bridge bumper camera crate crawler drone elevator exit fan fence flood guard hatch "
    b"heavy key lamp laser left lock lower plate right socket switch teleporter terminal timer "
    b"trigger turret upper vault lift gate door ".split(b" ")
)


class Numbering:
    """Refers to each item by number: 0 for the next new one, else its first place plus one."""

    def __init__(self, items: Sequence[str] = ()) -> None:
        self.items = list(items)
        self._places: dict[str, int] = {}
        self._met = 0

    def refer(self, item: str) -> int:
        if item in self._places:
            return self._places[item]
        self.items.append(item)
        self._places[item] = len(self.items)
        return 0

    def resolve(self, reference: int) -> str:
        if reference == 0:
            reference = self._met = self._met + 1
        if not 0 < reference <= len(self.items):
            raise StageError(MALFORMED)
        return self.items[reference - 1]


def write_strings(strings: Sequence[str]) -> str:
    if not strings:
        return golomb(0)
    parts = [split_number(string) for string in strings]
    stems = Numbering()
    references = write_column([stems.refer(stem) for stem, _ in parts])
    text = _write_text(SEPARATOR.join(stem.encode() for stem in stems.items))
    latest: dict[str, int] = {}
    steps = []
    for stem, number in parts:
        steps.append(number - latest.get(stem, 0))
        latest[stem] = number
    numbers = ("0" + write_column([number for _, number in parts]), "1" + write_column(steps))
    return golomb(len(strings)) + text + references + min(numbers, key=len)


def read_strings(bits: BitReader) -> list[str]:
    count = bits.golomb(most=MOST_STRINGS)
    if not count:
        return []
    text = _read_text(bits)
    if len(text) > MAX_STAGE_BYTES:
        raise StageError(TOO_BIG)
    try:
        table = Numbering([stem.decode() for stem in text.split(SEPARATOR, count)])
    except UnicodeDecodeError:
        raise StageError(MALFORMED) from None
    stems = [table.resolve(reference) for reference in read_column(bits, count)]
    if sum(map(len, stems)) > MAX_STAGE_BYTES:
        raise StageError(TOO_BIG)
    are_steps = bits.flag()
    latest: dict[str, int] = {}
    strings = []
    for stem, number in zip(stems, read_column(bits, count), strict=True):
        if are_steps:
            number = latest[stem] = latest.get(stem, 0) + number
        strings.append(f"{stem}{number}" if number else stem)
    return strings


def _write_text(text: bytes) -> str:
    """Deflated, or as numbers in its own alphabet: UTF-8 is wasteful for scripts but Latin."""
    codings = ["0" + deflated(text, DICTIONARY)]
    if len(text) <= LONGEST_SPELT:
        characters = text.decode(errors="surrogateescape")
        places = {letter: place for place, letter in enumerate(sorted(set(characters)))}
        sizes = golomb(len(places), 5) + golomb(len(characters), 5)
        alphabet = write_column([ord(letter) for letter in places])
        codings.append("1" + sizes + alphabet + write_column([places[one] for one in characters]))
    return min(codings, key=len)


def _read_text(bits: BitReader) -> bytes:
    if not bits.flag():
        return bits.inflated(MAX_STAGE_BYTES, DICTIONARY)
    letters, length = (bits.golomb(5, most=LONGEST_SPELT) for _ in range(2))
    alphabet, places = dict(enumerate(read_column(bits, letters))), read_column(bits, length)
    try:
        return "".join(chr(alphabet[place]) for place in places).encode(errors="surrogateescape")
    except (KeyError, ValueError, OverflowError):
        raise StageError(MALFORMED) from None


def split_number(string: str) -> tuple[str, int]:
    """The number is 0 if there is none. Leading zeros stay with the stem."""
    digits = string[len(string.rstrip("0123456789")) :][-LONGEST_NUMBER:].lstrip("0")
    return string[: len(string) - len(digits)], int(digits or 0)
