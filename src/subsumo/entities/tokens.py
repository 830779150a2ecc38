"""The tokens that taggers see: words of spaced scripts and single Chinese characters, a line at a time.

A line is tagged whole, with no sentence splitting, so the full stop of "art. 5" cannot cut a mention.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice, pairwise
from typing import NamedTuple, Self

import numpy as np

from subsumo._core.compute import Bools, Ints
from subsumo.text.splitter import LINE, sentences
from subsumo.text.tokenizer import UNIT

# The MIREL corpus replaces section numbers, paragraph numbers and sums with placeholders. A tagger trained on it reads
# both the placeholder and the real text as one stand-in word. Each entry has that word and the real text's pattern.
_AMOUNT = r"\d{1,15}+(?:[.,]\d{1,3}+){0,6}+"
_CURRENCY = r"(?:EUR|GBP|USD|CHF|FRF|PLN|RUB|UAH|TRY|HUF|HRK|BGN|RON|[€£$])"
_PLACEHOLDERS = {
    "SECTION_REF": ("§", r"§\s?§?\s?\d{1,4}+(?:[-‑–]\d{1,4}+)?"),
    "PARAGRAPH_REF": ("paragraph", r"[Pp]aragraphs?\s\d{1,4}+(?:[-‑–]\d{1,4}+)?"),
    "MONEY_EXP": ("$", rf"{_CURRENCY}\s?{_AMOUNT}|{_AMOUNT}\seuros(?:\s\(EUR\))?"),
}
PLACEHOLDER = re.compile("|".join(_PLACEHOLDERS))
_STAND_INS = [None, *(word for word, _ in _PLACEHOLDERS.values())]
_PLAIN = re.compile(UNIT)
_ANY_PLACEHOLDER = "|".join(f"({name}|{real})" for name, (_, real) in _PLACEHOLDERS.items())
# The first alternative is a fast path for plain words. It leaves out those in "p", which may be "paragraph".
_WITH_PLACEHOLDERS = re.compile(rf"(?=\S)(?:[a-oq-z][a-z]*+(?= )|{_ANY_PLACEHOLDER}|{UNIT})")
_LONGEST_LINE = 2_000  # In tokens. A longer line is tagged in parts, which bounds the memory. Not tuned.


class Line(NamedTuple):
    """`text` numbers the text that it is from, and `spans` are its words' offsets there."""

    text: int
    words: list[str]
    spans: list[tuple[int, int]]


def lines_of(text: str, number: int, *, placeholders: bool) -> Iterator[Line]:
    """The lines that have tokens. A very long one comes in parts, which end where a sentence does."""
    for line in LINE.finditer(text):
        matches = (_WITH_PLACEHOLDERS if placeholders else _PLAIN).finditer(text, *line.span())
        held: list[re.Match[str]] = []
        while held := held + list(islice(matches, _LONGEST_LINE - len(held))):
            size = _last_sentence(text, held) if len(held) == _LONGEST_LINE else len(held)
            part, held = held[:size], held[size:]
            yield Line(number, [_STAND_INS[m.lastindex or 0] or m[0] for m in part], list(map(re.Match.span, part)))


def _last_sentence(text: str, matches: Sequence[re.Match[str]]) -> int:
    """The index of the token that starts the last sentence, if that is in the second half. Otherwise `len(matches)`."""
    half = matches[len(matches) // 2].start()
    start = half + max((sentence.start for sentence in sentences(text[half : matches[-1].end()])), default=0)
    return sum(match.start() < start for match in matches) if start > half else len(matches)


@dataclass(frozen=True)
class Tokens:
    """Lines laid end to end. `ids` index `words`, the distinct spellings, and line n is `bounds[n]:bounds[n + 1]`."""

    words: list[str]
    ids: Ints
    bounds: Ints

    @classmethod
    def of(cls, lines: Iterable[Sequence[str]]) -> Self:
        seen: dict[str, int] = defaultdict(count().__next__)
        lines = list(lines)
        ids = np.fromiter(map(seen.__getitem__, chain.from_iterable(lines)), np.int64)
        return cls(list(seen), ids, np.cumsum([0, *map(len, lines)]))

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[list[str]]:
        """Each line's words."""
        words, bounds = [self.words[id_] for id_ in self.ids.tolist()], self.bounds.tolist()
        return (words[start:end] for start, end in pairwise(bounds))

    def spelled(self, first: int, last: int) -> str:
        return " ".join(map(self.words.__getitem__, self.ids[first:last].tolist()))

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
