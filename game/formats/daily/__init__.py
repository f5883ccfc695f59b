"""The daily contract. Its address is `#daily=2027-03-01`, and then perhaps `-` and a run."""

import re
from datetime import date

from game.formats.daily.building import stage_of
from game.formats.errors import StageError, quoted
from game.formats.link import decode_run, encode_run
from game.formats.link.letters import END
from game.formats.reader import Opened, with_run
from game.formats.run import Run

DATE = r"([0-9]{4})-([0-9]{2})-([0-9]{2})(?![0-9])"


def today() -> date:
    """By the player's own clock and time zone."""
    return date.today()


def day_in(words: str) -> date:
    """`words` are what follows "daily=". With none, it is today."""
    if not words:
        return today()
    try:
        return date(*map(int, re.findall(f"^{DATE}", words)[0]))
    except (IndexError, ValueError):
        given = quoted(words.split()[0][:20])
        raise StageError(f"{given} is not a date; a day is written like 2027-03-01") from None


def open_daily(words: str) -> Opened:
    """Its run is not yet verified. Mail may have wrapped and quoted it, and words may follow."""
    stage = stage_of(day_in(words))
    if not re.match(rf"{DATE}-", words):
        return Opened(stage)
    letters, end, _ = re.sub(r"[\s>]", "", words[len("YYYY-MM-DD-") :]).partition(END)
    return with_run(stage, lambda: decode_run(letters + end))


def fragment_of(day: date, run: Run | None = None) -> str:
    return f"daily={day}{f'-{encode_run(run)}' if run else ''}"
