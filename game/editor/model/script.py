"""Speeches as a maker types them: one to a line, like `Mo (sad): Mind the cat.`"""

import re
from collections.abc import Sequence

from game.formats.errors import quoted
from game.formats.fields import MAX_SPEECHES
from game.formats.story import LONGEST_SPEECH, Speech

HELP = (
    'One speech to a line, like "Mo: Mind the cat." or "Nib (grin): Too late." Nib, Mo, Oona, Teo, '
    "Canary, Joy, Crake, Bunce, Dennis and ROOT have portraits. A line with no name is narration."
)
_LINE = re.compile(r"([^:()]{0,32}?)\s*(?:\(([^()]{1,32})\))?:(?:\s+|$)(.*)")


def script_text(speeches: Sequence[Speech]) -> str:
    return "\n".join(map(_line, speeches))


def read_script(text: str) -> tuple[Speech, ...]:
    """Raises a `ValueError` that is fit to show."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_SPEECHES:
        raise ValueError(f"That is {len(lines)} lines, and the limit is {MAX_SPEECHES}.")
    speeches = tuple(map(_speech, lines))
    for speech in speeches:
        if len(speech.text) > LONGEST_SPEECH:
            cause = f"is longer than {LONGEST_SPEECH} characters. Split it into two lines."
            raise ValueError(f"{quoted(speech.text)} {cause}")
    return speeches


def _speech(line: str) -> Speech:
    found = _LINE.fullmatch(line)
    return Speech(found[3], found[1], found[2] or "") if found else Speech(line)


def _line(speech: Speech) -> str:
    text = " ".join(speech.text.split())
    name = f"{speech.speaker} ({speech.portrait})" if speech.portrait else speech.speaker
    return f"{name.strip()}: {text}" if name or _LINE.fullmatch(text) else text
