"""Finds a code in whatever mail and chat have made of it.

There is no end to the ways of wrapping and quoting a line, so none is undone. All but letters and
digits are dropped, and the checksum tells where the code begins and whether a run follows it.
"""

import re
from binascii import a2b_qp
from collections.abc import Iterator
from itertools import accumulate, islice

from game.formats.errors import StageError
from game.formats.fields import MAX_STAGE_BYTES
from game.formats.link.letters import END, first_byte, from_letters, letters_for

LONGEST_LINK = letters_for(MAX_STAGE_BYTES)
MOST_WORDS = 10_000  # that may come before a code which has no "level=" in front
SHORTEST_CODE = 20
PACK_MARK = b"\x1f"  # a pack's first byte, which the first release takes for a later version
SAMPLE = 60  # letters by which text is judged to be a code or words

# Every byte but a letter or a digit becomes a space.
_SPACED = bytes(byte if bytes([byte]).isalnum() else 32 for byte in range(256))


def code_in(pasted: str) -> str:
    """The first code whose stage is whole, or nothing. Its run may be damaged; no words follow."""
    pasted = pasted[:LONGEST_LINK]
    for reading in dict.fromkeys((unescaped(pasted), _without_percents(pasted))):
        pieces = [_spaced(piece) for piece in reading.split("level=", MOST_WORDS)]
        spaced = " level ".join(pieces)
        letters, allowance = spaced.replace(" ", ""), LONGEST_LINK
        for start in _starts(pieces, spaced, letters):
            stage = _part_at(letters, start)
            if _is_whole(stage):
                run = _part_at(letters, end := start + len(stage))
                return stage + (run if _is_whole(run) else _stuck_on(spaced, letters[:end]))
            if (allowance := allowance - len(stage)) < 0:
                break
    return ""


def is_pack_link(pasted: str) -> bool:
    """Whether it begins as a pack's link or code does. It need not be whole."""
    letters = _spaced(unescaped(pasted[: SAMPLE * MOST_WORDS]).rpartition("level=")[2])
    return first_byte(letters.replace(" ", "")) == PACK_MARK


def looks_like_link(pasted: str) -> bool:
    """Whether it is meant as one, so that damage deserves a message. Other text does not."""
    text = unescaped(pasted[: SAMPLE * MOST_WORDS])
    squeezed = "".join(text.replace(">", " ").split())
    if re.search("(^|[#&])level=", squeezed):
        return True
    bare = r"(?<!\S)[\"'`(<\[*_]{0,9}([A-Za-z0-9]{20,}+)[^\w\s]{0,9}(?!\S)"
    return any(map(is_code_like, re.findall(bare, f"{text} {squeezed}")))


def is_code_like(letters: str, shortest: int = SHORTEST_CODE) -> bool:
    """Words have few capitals and digits. A code is more than half those, and has small letters."""
    sample = letters[:SAMPLE]
    marked = len(re.findall("[A-Z0-9]", sample))
    mixed = sample not in (sample.lower(), sample.upper())
    return len(sample) >= shortest and marked > len(sample) / 4 and mixed


def unescaped(text: str) -> str:
    """Without mail's quoted-printable, if it shows, and without an address's percent signs."""
    if "=3D" in text:
        text = a2b_qp(text.encode(errors="replace")).decode(errors="replace")
    return _without_percents(text)


def _without_percents(text: str) -> str:
    """Each redirect that a link goes through may encode it once more."""
    if "%" not in text:
        return text
    from urllib.parse import unquote

    return unquote(re.sub("%(?:25)+(?=[0-9A-Fa-f]{2})", "%", text))


def _spaced(text: str) -> str:
    return text.encode("ascii", "replace").translate(_SPACED).decode()


def _starts(pieces: list[str], spaced: str, letters: str) -> Iterator[int]:
    """Where in `letters` a code may begin: after each "level=", at the start, or at a word."""
    yield from accumulate(len(piece) - piece.count(" ") + len("level") for piece in pieces[:-1])
    yield 0
    words = islice(re.finditer("[^ ]+", spaced), MOST_WORDS)
    for start in accumulate(len(word[0]) for word in words):
        if is_code_like(letters[start : start + SAMPLE]):
            yield start


def _part_at(letters: str, start: int) -> str:
    return letters[start : letters.find(END, start) + 1 or None]


def _is_whole(part: str) -> bool:
    try:
        return part.endswith(END) and bool(from_letters(part[:-1]))
    except StageError:
        return False


def _stuck_on(spaced: str, so_far: str) -> str:
    """What is left of a damaged run: the letters that follow the stage with no gap."""
    after = spaced.split(END, so_far.count(END))[-1]
    return "".join(after.partition(" ")[0].partition(END)[:2])
