"""The tokens that taggers see: words of spaced scripts and single Chinese characters, a line at a time.

A line is tagged whole, with no sentence splitting, so the full stop of "art. 5" cannot cut a mention.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress, pairwise
from typing import NamedTuple, Self

import numpy as np

from subsumo._core.compute import Bools, Ints, batched
from subsumo.text.splitter import LINE, LINE_BREAK, sentences
from subsumo.text.units import Numbered, numbered_words, units_of

# The MIREL corpus replaces section numbers, paragraph numbers and sums with placeholders. A tagger trained on it reads
# both the placeholder and the real text as one stand-in word. Each entry has that word and the real text's pattern.
_AMOUNT = r"\d{1,15}+(?:[.,]\d{1,3}+){0,6}+"
_CODES = "EUR", "GBP", "USD", "CHF", "FRF", "PLN", "RUB", "UAH", "TRY", "HUF", "HRK", "BGN", "RON"
_CURRENCY = f"(?:{'|'.join(_CODES)}|[€£$])"
_PLACEHOLDERS = {
    "SECTION_REF": ("§", r"§\s?§?\s?\d{1,4}+(?:[-‑–]\d{1,4}+)?"),
    "PARAGRAPH_REF": ("paragraph", r"[Pp]aragraphs?\s\d{1,4}+(?:[-‑–]\d{1,4}+)?"),
    "MONEY_EXP": ("$", rf"{_CURRENCY}\s?{_AMOUNT}|{_AMOUNT}\seuros(?:\s\(EUR\))?"),
}
PLACEHOLDER = re.compile("|".join(_PLACEHOLDERS))
_STAND_INS = [word for word, _ in _PLACEHOLDERS.values()]
_IN_A_LINE = rf"[^\S{LINE_BREAK.pattern[1:-1]}]"  # No placeholder reaches across a line break.
_ANY_PLACEHOLDER = re.compile(
    "|".join(f"({name}|{real})".replace(r"\s", _IN_A_LINE) for name, (_, real) in _PLACEHOLDERS.items())
)
# The tokens with which one may start. A sum may also start at the token before "euros".
_OPENERS = frozenset(
    [*"§€£$", "paragraph", "paragraphs", "Paragraph", "Paragraphs", "SECTION", "PARAGRAPH", "MONEY", *_CODES]
)
_LONGEST_LINE = 2_000  # In tokens. A longer line is tagged in parts, which bounds the memory. Not tuned.
_BATCH_TOKENS = 4_000  # What one thread tags at a time. Fewer spend more on calls, and more leave other cores idle.
_WINDOW = 100_000  # So many characters are tokenised at a time, which bounds the memory. Not tuned.
_UNSURE_TOKENS = 20  # A window's end may cut a placeholder, which then reads as fewer tokens than this.


class Line(NamedTuple):
    """`text` numbers the text that it is from, and `spans` are its words' offsets there."""

    text: int
    words: list[str]
    spans: list[tuple[int, int]]


class Batch(NamedTuple):
    """Some whole lines of a text, with a row of each token's start and end."""

    tokens: "Tokens"
    spans: Ints


def lines_of(text: str, number: int, *, placeholders: bool) -> Iterator[Line]:
    """The lines that have tokens. A very long one comes in parts, which end where a sentence does."""
    for tokens, spans in batches_of(text, placeholders=placeholders):
        for words, (first, last) in zip(tokens, pairwise(tokens.bounds.tolist()), strict=True):
            yield Line(number, words, [(start, end) for start, end in spans[first:last].tolist()])


def batches_of(text: str, *, placeholders: bool) -> Iterator[Batch]:
    """The lines of `lines_of`, a few thousand tokens at a time. No Python code runs for each token."""
    start, size = 0, _WINDOW
    while start < len(text):
        window, is_last = text[start : start + size], start + size >= len(text)
        units = _with_stand_ins(window) if placeholders else units_of(window)
        spans = units.spans
        # A window's last line may go on in the next window, which reads it again.
        bounds = _bounds(window, spans) if is_last else _bounds(window, spans[:-_UNSURE_TOKENS])[:-1]
        if len(bounds) < 2 and not is_last:
            size *= 2
            continue
        for lines in batched(pairwise(bounds), _BATCH_TOKENS, _BATCH_TOKENS, size=lambda line: line[1] - line[0]):
            first, last = lines[0][0], lines[-1][1]
            is_used = np.bincount(units.ids[first:last]) > 0
            words, ids = list(compress(units.words, is_used.tolist())), (is_used.cumsum() - 1)[units.ids[first:last]]
            own_bounds = np.array([first, *(end for _, end in lines)]) - first
            yield Batch(Tokens(words, ids, own_bounds), spans[first:last] + start)
        start, size = len(text) if is_last else start + int(spans[bounds[-1], 0]), _WINDOW


def _with_stand_ins(text: str) -> Numbered:
    """The text's units, with one stand-in word for each placeholder."""
    units = units_of(text)
    may_open = units.marked(map(_OPENERS.__contains__, units.words))
    if "euros" in text:
        may_open[:-1] |= units.marked(word == "euros" for word in units.words)[1:]
    pieces, starts, ends = list[str](), list[int](), [0]
    for start in units.spans[may_open, 0].tolist():
        if start >= ends[-1] and (found := _ANY_PLACEHOLDER.match(text, start)):
            # Padded with spaces, so that the offsets stay.
            pieces += text[ends[-1] : start], _STAND_INS[(found.lastindex or 0) - 1].ljust(len(found[0]))
            starts.append(start)
            ends.append(found.end())
    if not starts:
        return units
    units = units_of("".join([*pieces, text[ends[-1] :]]))
    spans = units.spans.copy()
    spans[np.searchsorted(spans[:, 0], starts), 1] = ends[1:]
    return replace(units, spans=spans)


def _bounds(text: str, spans: Ints) -> list[int]:
    """The number of the first token of each line, or of each part of a long one; and then the count of tokens."""
    breaks = np.searchsorted(spans[:, 0], [line.end() for line in LINE.finditer(text)])
    bounds = [0]
    for end in [*breaks.tolist(), len(spans)]:
        while end - bounds[-1] >= _LONGEST_LINE:
            bounds.append(bounds[-1] + _last_sentence(text, spans[bounds[-1] : bounds[-1] + _LONGEST_LINE]))
        if end > bounds[-1]:
            bounds.append(end)
    return bounds


def _last_sentence(text: str, spans: Ints) -> int:
    """The index of the token that starts the last sentence, if that is in the second half. Otherwise `len(spans)`."""
    half = int(spans[len(spans) // 2, 0])
    start = half + max((sentence.start for sentence in sentences(text[half : spans[-1, 1]])), default=0)
    return int(np.searchsorted(spans[:, 0], start)) if start > half else len(spans)


@dataclass(frozen=True)
class Tokens:
    """Lines laid end to end. `ids` index `words`, the distinct spellings, and line n is `bounds[n]:bounds[n + 1]`."""

    words: list[str]
    ids: Ints
    bounds: Ints

    @classmethod
    def of(cls, lines: Iterable[Sequence[str]]) -> Self:
        lines = list(lines)
        return cls(*numbered_words(chain.from_iterable(lines)), np.cumsum([0, *map(len, lines)]))

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[list[str]]:
        """Each line's words."""
        return (self._written[start:end] for start, end in pairwise(self.bounds.tolist()))

    def spelled(self, first: int, last: int) -> str:
        return " ".join(self._written[first:last])

    @cached_property
    def _written(self) -> list[str]:
        return list(np.array(self.words, object)[self.ids].tolist())

    @cached_property
    def lines(self) -> Ints:
        """The line of each token."""
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    @property
    def firsts(self) -> Bools:
        """Whether each token starts a line."""
        return np.asarray(np.diff(self.lines, prepend=-1) > 0)

    def neighbours(self, values: Ints, offset: int, missing: int) -> Ints:
        """For each token, the entry of `values` for the token `offset` places on in its line."""
        places = np.arange(len(self)) + offset
        inside = (places >= self.bounds[self.lines]) & (places < self.bounds[self.lines + 1])
        return np.where(inside, values[places.clip(0, len(self) - 1)], missing)
