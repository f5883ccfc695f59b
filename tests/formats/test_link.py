import base64
import random
import textwrap
import tracemalloc
import zlib
from typing import Annotated, Literal

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta
from msgspec.structs import replace

from game.formats import link
from game.formats.errors import StageError
from game.formats.fields import MAX_RUN_TICKS, MAX_THINGS, Record, Region
from game.formats.link import bits, columns, finding, letters, records
from game.formats.plain import plain
from game.formats.reader import RUN_LOST, Opened, read_stage
from game.formats.run import Run
from game.formats.thing import Thing
from game.formats.tilemap import painted
from game.things.doors.spec import Door
from game.things.pickups.spec import Trinket
from game.things.scenery.spec import Sign
from tests.support.stages import DOCK, ID_STYLES, sample
from tests.support.strategies import runs, seeded, stages

ADDRESS = "https://someone.example/games/null-route/"
STAGE = read_stage(DOCK)
RUN = Run(1, 0xC0FFEE, ((40, 2, 0), (1, 2, 1), (12, 18, 0), (300, 2, 0)))
CODE = link.encode(STAGE)


def sealed(record):
    """A code with a true checksum, whatever it holds."""
    return letters.to_letters(bits.bytes_of(bits.golomb(1) + records.write_record(record)))


@seeded(80)
@given(stages(), st.none() | runs())
def test_any_stage_and_run_survive_a_link(stage, run):
    assert link.decode(link.share_url(ADDRESS, stage, run)) == Opened(stage, run)


@seeded(60)
@given(st.lists(st.integers(-3, 3) | st.integers(-(2**32), 2**32), max_size=9), st.integers(1, 40))
def test_any_column_reads_back(pattern, repeats):
    values = pattern * repeats
    reader = bits.BitReader(bits.bytes_of(columns.write_column(values)))
    assert columns.read_column(reader, len(values)) == values


def test_ids_keep_their_digits_exactly():
    names = ["0", "00", "a0", "a007", "a7", "7", "1234567890", "a100000", "\u0663", "a\u00b2"]
    stage = replace(STAGE, things=tuple(Door(1, 1, id=name) for name in names))
    assert link.decode(link.encode(stage)).stage == stage


def test_the_largest_stage_and_longest_run_survive_a_link():
    stage = sample(0, 1024, 256, regions=20_000, things=MAX_THINGS)
    run = Run(1, 0, tuple((1, tick % 3, 0) for tick in range(MAX_RUN_TICKS)))
    assert link.decode(link.encode(stage, run)) == Opened(stage, run)


def test_a_new_kind_of_thing_needs_no_change_to_the_codec():
    class Magnet(Thing, frozen=True):
        wire = 99
        pole: Literal["north", "south"] | None = "north"
        pulses: Annotated[tuple[int, ...], Meta(max_length=4)] = ()

    class Box(Record, frozen=True):
        things: Annotated[tuple[Door | Magnet, ...], Meta(max_length=4)]

    box = Box((Magnet(1, 2, pole=None), Door(3, 4), Magnet(5, 6, pole="south", pulses=(7, -8))))
    reader = bits.BitReader(bits.bytes_of(records.write_record(box)))
    assert msgspec.convert(records.read_record(reader, Box), Box) == box


@pytest.mark.parametrize("first_letter", ["!", "\u0410", "\u3041"])
@pytest.mark.parametrize("ids", ID_STYLES)
def test_a_full_level_with_text_fits_a_chat_message(ids, first_letter):
    chance = random.Random(1)
    text = "".join(chr(ord(first_letter) + chance.randrange(64)) for _ in range(600))
    url = link.share_url(ADDRESS, sample(1, 120, 34, regions=80, things=50, text=text, ids=ids))
    assert len(url) <= link.CHAT_LIMIT


@pytest.mark.parametrize("ids", ID_STYLES)
@pytest.mark.parametrize(
    "size",
    [(40, 17, 1, 0), (40, 17, 8, 6), (120, 34, 80, 50), (120, 34, 5, 100), (400, 80, 900, 600)],
)
def test_a_code_is_at_most_half_of_deflated_json(size, ids):
    stage = sample(2, *size, ids=ids)
    deflated = zlib.compress(msgspec.json.encode(plain(stage)), 9, wbits=-15)
    assert len(link.encode(stage)) <= len(base64.b64encode(deflated)) / 2


def test_painting_tile_by_tile_does_not_bloat_a_link():
    boxes = sample(3, regions=40)
    dabs = []
    for box in boxes.regions:
        tiles = [(x, y) for x in range(box.left, box.right) for y in range(box.top, box.bottom)]
        random.Random(0).shuffle(tiles)
        dabs += [Region(box.type, x, y, x + 1, y + 1) for x, y in tiles]
    url = link.share_url(ADDRESS, replace(boxes, regions=tuple(dabs)))
    assert len(url) < 1.2 * len(link.share_url(ADDRESS, boxes))
    opened = link.decode(url).stage
    assert np.array_equal(painted(120, 34, opened.regions), painted(120, 34, dabs))


def test_the_level_travels_after_the_hash_as_letters_and_digits():
    address, code = link.share_url(f"{ADDRESS}?embed#play=1-1", sample(4), RUN).split("#level=")
    assert address == f"{ADDRESS}?embed"
    assert code.isascii() and code.isalnum()


@pytest.mark.parametrize(
    "pasted",
    [
        CODE,
        f"  `{CODE}`\n",
        f"(see {ADDRESS}#level={CODE}).",
        f"<{ADDRESS}#level={CODE}>",
        f"[level=mine]({ADDRESS}?level=3#level={CODE})!",
        f"{ADDRESS}#level={CODE}&from=chat",
        f"{ADDRESS}%23level%3D{CODE}",
        f"{ADDRESS}#level={CODE[:9]}%20{CODE[9:20]}\u200b{CODE[20:]}",
        "\r\n> ".join(textwrap.wrap(f"{ADDRESS}#level={CODE}", 23)),
        " ".join(textwrap.wrap(CODE, 10)),
    ],
)
def test_punctuation_wraps_and_spaces_around_a_link_are_ignored(pasted):
    assert finding.looks_like_link(pasted)
    assert link.decode(pasted) == Opened(STAGE)


def test_words_after_a_link_do_not_stop_it_opening():
    assert link.decode(f"{ADDRESS}#level={link.encode(STAGE, RUN)} beat that") == Opened(STAGE, RUN)
    assert link.decode(f"{ADDRESS}#level={CODE} have fun").stage == STAGE


@pytest.mark.parametrize(
    "text", ["", "1-1", "levels/MyLevel2.json", "See you at nine on Friday", DOCK]
)
def test_other_text_is_not_taken_for_a_link(text):
    assert not finding.looks_like_link(text)


def test_every_changed_lost_or_cut_off_letter_is_caught():
    for index, letter in enumerate(CODE):
        before, after = CODE[:index], CODE[index + 1 :]
        for damaged in (before + ("b" if letter == "a" else "a") + after, before + after, before):
            with pytest.raises(StageError, match=r"damaged|no level"):
                link.decode(damaged)


def test_a_damaged_run_costs_only_the_run():
    code = link.encode(STAGE, RUN)
    for index in range(len(CODE) + 1, len(code) - 1):
        for damaged in (code[:index], code[:index] + code[index + 1 :]):
            assert link.decode(damaged) == Opened(STAGE, None, (RUN_LOST,))


def test_a_link_from_a_later_release_says_so():
    with pytest.raises(StageError, match="newer release"):
        link.decode(letters.to_letters(bits.bytes_of(bits.golomb(2) + "1" * 40)))


def test_a_stage_that_would_not_open_gets_no_link():
    with pytest.raises(StageError, match="no thing has the id"):
        link.encode(replace(STAGE, things=STAGE.things[:1]))


def inflating(size):
    text = "0" + bits.deflated(bytes(size))
    return letters.to_letters(bits.bytes_of(bits.golomb(1) + bits.golomb(1) + text))


@pytest.mark.parametrize(
    "bomb",
    [
        lambda: inflating(30_000_000),
        lambda: sealed(replace(STAGE, things=(Sign(1, 1, text="x" * 2000),) * MAX_THINGS)),
        lambda: sealed(replace(STAGE, things=(Trinket(1, 1),) * (MAX_THINGS + 1))),
        lambda: "A1" * 2_000_000,
    ],
    ids=["inflating text", "repeated text", "too many things", "too long"],
)
def test_bombs_are_refused_before_they_grow(bomb):
    code = bomb()
    tracemalloc.start()
    try:
        with pytest.raises(StageError, match="limit"):
            link.decode(code)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
