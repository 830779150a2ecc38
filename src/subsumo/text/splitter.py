"""Sentences with offsets. A sentence never crosses a line break."""

import re
from collections.abc import Iterator

from subsumo.text.tokenizer import Span

_BREAKS = r"\n\r\v\f\x1c-\x1e\x85\u2028\u2029"
LINE, LINE_BREAK = re.compile(f"[^{_BREAKS}]+"), re.compile(f"[{_BREAKS}]")
_CLOSERS = "\"'”’»)）\\]」』》"
# Where paragraphs were run together, no space follows the stop: "was held.The court", "was held.12. The court".
_GLUED = r"(?<=[a-z)][.”])(?=[A-Z][a-z ]|\d{1,3}\.\s)"
# It opens with any of the marks, so that the search can skip to those. `more` is the rest of a run of Latin ones.
_STOP = re.compile(
    rf"[。！？.!?…](?:(?<=[。！？])[。！？]*+[{_CLOSERS}]*+"
    rf"|(?<![.!?…].)(?P<more>[.!?…]*+)[{_CLOSERS}]*+(?:\s++|{_GLUED}))"
)
_LAST_WORD = re.compile(r"[^\W_]*\Z")
_NUMBERING = re.compile(r"\s*+\(?(?:[\d.]++|[IVX]++|[^\W\d])\)?")
_OPENING = re.compile(r"[\"'“‘«(\[¿¡]*+(.?)")
# Abbreviations that a capital often follows. Before a digit or a small letter, no full stop ends a sentence.
_TITLES = re.compile(r"mrs?|ms|messrs|drs?|dra|prof|hon|smt|sr|sra|st|mme|v|vs|cf|arts?|nos?|co|lt|col|gen|ex", re.I)
_LONGEST_ABBREVIATION = 12  # How many characters before a stop are examined. It bounds the time, and was not tuned.


def sentences(text: str) -> Iterator[Span]:
    """Split a text into sentences. None crosses a line break.

    Args:
        text: Chinese, or a language that is written with spaces.

    Yields:
        Each sentence with its offsets, without the white space around it.

    Example:
        >>> [sentence.text for sentence in sentences("Mr. Doe relied on art. 5. The court agreed.")]
        ['Mr. Doe relied on art. 5.', 'The court agreed.']
    """
    for line in LINE.finditer(text):
        start = line.start()
        for stop in _STOP.finditer(text, *line.span()):
            if stop["more"] is None or _ends_sentence(text, start, stop):
                yield from _trimmed(text, start, stop.end())
                start = stop.end()
        yield from _trimmed(text, start, line.end())


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    following = _OPENING.match(text, stop.end())
    if following and following[1].islower():
        return False
    if stop["more"] or stop[0][0] != ".":
        return True
    if stop.start() - start < _LONGEST_ABBREVIATION and _NUMBERING.fullmatch(text, start, stop.start()):
        return False
    before = _LAST_WORD.search(text, max(start, stop.start() - _LONGEST_ABBREVIATION), stop.start())
    word = before[0] if before else ""
    if following and following[1].isdigit():
        # "in 1998. 12. The court": a numbered paragraph in text that lost its line breaks. Not "para. 12".
        return not word.isalpha() or len(word) > (5 if stop[0][-1].isspace() else 3)
    return not ((len(word) == 1 and word.isalpha()) or _TITLES.fullmatch(word))


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    piece = text[start:end]
    if sentence := piece.strip():
        start += len(piece) - len(piece.lstrip())
        yield Span(start, start + len(sentence), sentence)
