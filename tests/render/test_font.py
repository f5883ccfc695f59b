import string
import unicodedata

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.render import font
from game.render.glyphs import Glyphs
from game.site.glyphs import glyph_files

quickly = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def pixels(text):
    return pygame.image.tobytes(font.render(text), "RGB")


def test_every_ascii_and_common_accented_letter_has_a_look_of_its_own():
    letters = string.ascii_letters + string.digits + string.punctuation
    letters += (
        "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßÀÁÂÃÄÅÆÇÈÉÊËÍÑÓÖØÚÜąćčęěłńřśšşțůźżžőűŁŠŽ" + font.STAND_IN
    )
    assert len({(font.width(letter), pixels(letter)) for letter in letters}) == len(letters)


@pytest.fixture
def arrive(monkeypatch):
    """Starts without the file of glyphs. Calling it brings the file."""
    monkeypatch.setattr(font, "_others", Glyphs())
    for forget in font._caches:
        forget()
    return lambda: font.catch_up((glyph_files() / "glyphs.bin").read_bytes)


def test_other_scripts_are_boxes_until_their_glyphs_arrive_and_then_all_differ(arrive):
    assert not arrive()  # nothing has been missed
    assert pixels("日🙂") == pixels(font.STAND_IN * 2)
    assert arrive()
    letters = "日🙂🔥жщйиЇєђўλάΩ钥匙體働かがカ한，" + font.STAND_IN  # noqa: RUF001
    assert len({(font.width(letter), pixels(letter)) for letter in letters}) == len(letters)
    assert pixels("日🙂") != pixels(font.STAND_IN * 2)
    assert pixels("👍🏽") == pixels("👍")
    assert pixels("\N{ARABIC LETTER MEEM}") == pixels(font.STAND_IN)


def test_ideographs_break_anywhere_but_before_a_full_stop(arrive):
    font.width("日")
    arrive()
    assert font.wrap("Mo: 出口。出口", font.width("Mo: 出口")) == ("Mo: 出", "口。出", "口")


def test_an_accent_typed_as_a_separate_mark_looks_the_same():
    assert pixels(unicodedata.normalize("NFD", "Café")) == pixels("Café")


def test_lines_break_at_spaces_and_at_line_ends():
    assert font.wrap("one two three\n\nfour", font.width("one two")) == (
        "one two",
        "three",
        "",
        "four",
    )


@quickly
@given(st.text(max_size=60))
def test_any_text_draws_as_wide_as_it_measures(text):
    assert font.render(text).width == max(1, font.width(text or " "))


@quickly
@given(st.text("iW é\n", max_size=80), st.integers(8, 90))
def test_wrapping_keeps_every_letter_within_the_limit(text, limit):
    lines = font.wrap(text, limit)
    assert all(font.width(line) <= limit for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_a_line_that_does_not_fit_ends_in_an_ellipsis():
    assert font.fit("Loading Dock", 200) == "Loading Dock"
    assert font.fit("Loading Dock", font.width("Loading…")) == "Loading…"
