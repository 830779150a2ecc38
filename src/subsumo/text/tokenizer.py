"""Tokens with offsets. Chinese is cut into words by dictionary, spaced scripts at spaces and punctuation."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

HAN_RANGES = (0x3007, 0x3007), (0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x323AF)
HAN = "".join(f"{chr(first)}-{chr(last)}" for first, last in HAN_RANGES)
# The segmenter's memory grows with its input, and real clauses are far shorter than this.
LONGEST_RUN = 10_000

# Combining accents, the vowel signs of Hebrew, Arabic and Indic scripts, and joiners: `\w` leaves them out.
MARKS = "\u00ad\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u200c\u200d"
LETTER = rf"[^\W\d_{HAN}]"
DECIMAL_POINT, VISIBLE = "[.,．]", r"[^\s\u200b\ufeff]"
# A word of a spaced script, a number, or any other single character. `word_ids._tokens` is the same rule, compiled.
UNIT = rf"{LETTER}++(?:[{MARKS}]++{LETTER}*+)*+|\d++(?:{DECIMAL_POINT}\d++)*+|{VISIBLE}"
# The first alternative is a fast path for plain English words.
_SPACED = re.compile(rf" ?+([a-zA-Z]++(?![^\x00-\x7f])|{UNIT})")
_HAN_RUN = re.compile(f"([{HAN}]{{1,{LONGEST_RUN}}})")
# Holds the place of a run of Chinese while the rest is tokenised. Being Chinese itself, it cannot occur in that rest.
_RUN_PLACEHOLDER = "\u3400"


class Span(NamedTuple):
    """A token or a sentence, and where it stands.

    Args:
        start: The offset of its first character, in code points.
        end: The offset after its last.
        text: The source between the two.

    Example:
        >>> start, end, text = Span(4, 9, "court")
        >>> "The court rose."[start:end] == text
        True
    """

    start: int
    end: int
    text: str


class Tokenised(str):
    """A string that caches its tokens, so that it is tokenised once however many models read it."""

    @cached_property
    def cut(self) -> list[str]:
        return cut(str(self))

    @cached_property
    def words(self) -> list[str]:
        return normal_forms(self.cut)

    @cached_property
    def features(self) -> dict[object, Any]:
        """Where each vectoriser keeps what it has read in this text."""
        return {}


def tokens(text: str) -> Iterator[Span]:
    """Split a text into words, numbers and punctuation marks.

    Args:
        text: Chinese, a language that is written with spaces, or a mixture.

    Yields:
        Each token as it is written, with its offsets.

    Example:
        >>> list(tokens("窃取3,000元"))
        [Span(start=0, end=2, text='窃取'), Span(start=2, end=7, text='3,000'), Span(start=7, end=8, text='元')]
    """
    end = 0
    for token in cut(text):
        start = text.index(token, end)
        end = start + len(token)
        yield Span(start, end, token)


def words(text: str) -> list[str]:
    """Split a text into the words that the article models see.

    Args:
        text: Chinese, a language that is written with spaces, or a mixture.

    Returns:
        The normal form of each token: lower case, and the same for full-width and composed characters.

    Example:
        >>> words("Article ５ § 1")
        ['article', '5', '§', '1']
    """
    return text.words if isinstance(text, Tokenised) else normal_forms(cut(text))


def cut(text: str) -> list[str]:
    """The tokens as they are written."""
    if isinstance(text, Tokenised):
        return text.cut
    # A call for each run would cost more than the tokenising. So all the Chinese runs are joined and tokenised in one
    # call, all the rest in another, and the two results are interleaved again.
    runs = _HAN_RUN.split(text)
    spaced = _SPACED.findall(_RUN_PLACEHOLDER.join(runs[::2]))
    if len(runs) == 1:
        return spaced
    import rjieba  # Loads its dictionary, which an English text never needs.

    runs[::2] = "\n".join(spaced).split(_RUN_PLACEHOLDER)
    runs[1::2] = "\n".join(rjieba.cut(" ".join(runs[1::2]))).split("\n \n")
    return "".join(runs).split("\n")


def normal_forms(written: Sequence[str]) -> list[str]:
    return normal_text("\n".join(written)).split("\n") if written else []


def normal_text(lines: str) -> str:
    """The normal forms of tokens that have a line each."""
    lines = lines.replace("\u00ad", "").replace("’", "'")
    if not unicodedata.is_normalized("NFKC", lines):
        # NFKD and then NFC equals NFKC. It is faster, as NFC returns at once where nothing composes, as in Chinese.
        lines = unicodedata.normalize("NFC", unicodedata.normalize("NFKD", lines))
    return lines.lower()
