"""Tokens with offsets. Chinese is cut into words by dictionary, spaced scripts at spaces and punctuation."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"

# Combining accents, the vowel signs of Hebrew, Arabic and Indic scripts, and joiners: `\w` leaves them out.
_MARKS = "\u00ad\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u200c\u200d"
_LETTER = rf"[^\W\d_{HAN}]"
# A word of a spaced script, a number, or any other single character.
UNIT = rf"{_LETTER}++(?:[{_MARKS}]++{_LETTER}*+)*+|\d++(?:[.,．]\d++)*+|[^\s\u200b\ufeff]"
# The first choice is a short cut for plain English words.
_SPACED = re.compile(rf" ?+([a-zA-Z]++(?![^\x00-\x7f])|{UNIT})")
# The segmenter's memory grows with its input, and real clauses are far shorter than this.
_HAN_RUN = re.compile(f"([{HAN}]{{1,10000}})")
_FOR_A_RUN = "\u3400"  # No character outside HAN has it in its normal form.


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
    return _cut(text, _normalised)


def cut(text: str) -> list[str]:
    """The tokens as they are written."""
    return _cut(text, str)


def _cut(text: str, spelled: Callable[[str], str]) -> list[str]:
    """A call for each run or token would cost more than the cutting, so each script is cut and spelled at once."""
    runs = _HAN_RUN.split(text)
    lines = spelled("\n".join(_SPACED.findall(_FOR_A_RUN.join(runs[::2]))))
    if len(runs) > 1:
        import rjieba  # Loads its dictionary, which an English text never needs.

        runs[::2] = lines.split(_FOR_A_RUN)
        runs[1::2] = spelled("\n".join(rjieba.cut(" ".join(runs[1::2])))).split("\n \n")
        lines = "".join(runs)
    return lines.split("\n") if lines or _SPACED.search(text) else []


def _normalised(lines: str) -> str:
    return unicodedata.normalize("NFKC", lines.replace("\u00ad", "").replace("’", "'")).lower()
