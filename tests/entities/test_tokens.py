"""A tagger's tokens do not depend on how much of a text is read at a time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subsumo.entities import tokens
from subsumo.text import tokens as spans_of
from subsumo.text.units import tokens_of

PIECES = (
    "The court",
    ". ",
    " ",
    "\n",
    "\u200b",
    "§ 1",
    "§§ 12-14",
    "paragraph 7",
    "EUR 5,000",
    "3 euros (EUR)",
    "被告人",
    "x" * 90,
)
TEXTS = st.lists(st.sampled_from(PIECES), max_size=120).map("".join)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(TEXTS, st.booleans())
def test_small_windows_give_the_same_lines(text, placeholders):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokens, "_LONGEST_LINE", 12)
        whole = list(tokens.lines_of(text, 0, placeholders=placeholders))
        patch.setattr(tokens, "_WINDOW", 50)
        assert list(tokens.lines_of(text, 0, placeholders=placeholders)) == whole
    read = "".join(text[start:end] for line in whole for start, end in line.spans)
    assert read.replace(" ", "") == "".join(text.replace("\u200b", "").split())


def test_a_placeholder_spans_what_it_stands_for_within_one_line():
    text = "See § 1.2 and 3 euros (EUR), §\n4"
    first, second = tokens.lines_of(text, 0, placeholders=True)
    assert first.words == ["See", "§", ".", "2", "and", "$", ",", "§"]
    assert [text[start:end] for start, end in first.spans][1::4] == ["§ 1", "3 euros (EUR)"]
    assert second.words == ["4"]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(TEXTS)
def test_numbered_tokens_are_the_tokenisers(text):
    numbered = tokens_of(text)
    own = zip(numbered.spans.tolist(), numbered.written(0, len(numbered)), strict=True)
    assert [(*span, word) for span, word in own] == list(spans_of(text))
