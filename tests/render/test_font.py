import string
import unicodedata

import pygame
from hypothesis import given, settings
from hypothesis import strategies as st

from game.render import font

quickly = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def pixels(text):
    return pygame.image.tobytes(font.render(text), "RGB")


def test_every_ascii_and_common_accented_letter_has_a_look_of_its_own():
    letters = string.ascii_letters + string.digits + string.punctuation
    letters += (
        "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßÀÁÂÃÄÅÆÇÈÉÊËÍÑÓÖØÚÜąćčęěłńřśšşțůźżžőűŁŠŽ" + font.STAND_IN
    )
    assert len({(font.width(letter), pixels(letter)) for letter in letters}) == len(letters)


def test_other_scripts_show_a_stand_in_for_each_character():
    assert pixels("日🙂") == pixels(font.STAND_IN * 2)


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
