"""Tokens with offsets. Chinese is cut into words by dictionary, spaced scripts at spaces and punctuation."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"

# Combining accents, the vowel signs of Hebrew, Arabic and Indic scripts, and joiners: `\w` leaves them out.
_MARKS = "\u00ad\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u200c\u200d"
_LETTER = rf"[^\W\d_{HAN}]"
# A word of a spaced script, a number, or any other single character.
UNIT = rf"{_LETTER}++(?:[{_MARKS}]++{_LETTER}*+)*+|\d++(?:[.,．]\d++)*+|[^\s\u200b\ufeff]"
_SPACED = re.compile(UNIT)
# The segmenter's memory grows with its input, and real clauses are far shorter than this.
_HAN_RUN = re.compile(f"([{HAN}]{{1,10000}})")


class Span(NamedTuple):
    """A token or a sentence. `text` is the source sliced at `start:end`, counted in code points."""

    start: int
    end: int
    text: str


def tokens(text: str) -> Iterator[Span]:
    """Every word, number and punctuation mark of `text`."""
    end = 0
    for token in cut(text):
        start = text.index(token, end)
        end = start + len(token)
        yield Span(start, end, token)


def words(text: str) -> list[str]:
    """The normal form of each token: lower case, and the same for full-width and composed characters."""
    written = cut(text)
    if not written:
        return []
    # One call on the joined tokens is several times faster than one call a token.
    joined = "\n".join(written).replace("\u00ad", "").replace("’", "'")
    return unicodedata.normalize("NFKC", joined).lower().split("\n")


def cut(text: str) -> list[str]:
    """The tokens as they are written."""
    first, *rest = _HAN_RUN.split(text)
    found = _SPACED.findall(first)
    if rest:
        import rjieba  # Loads its dictionary, which an English text never needs.

        for chinese, spaced in zip(rest[::2], rest[1::2], strict=True):
            found += rjieba.cut(chinese)
            found += _SPACED.findall(spaced)
    return found
