"""A part of a PRC judgment, in which patterns find values that keep their place in the input."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from subsumo.courts.found import Found
from subsumo.courts.prc.normalisation import Squeezed

_BRACKET = re.compile(r"[()\[\]【】]")
_STARS = re.compile(r"\*{1,2}")


@dataclass(frozen=True)
class Excerpt:
    """`text` is the squeezed document from `start` on. It has spaces only where something was blanked out."""

    document: Squeezed
    start: int
    text: str

    @classmethod
    def of(cls, document: Squeezed, start: int, end: int) -> Self:
        return cls(document, start, document.text[start:end])

    def found(self, value: object, start: int, end: int) -> Found:
        """`value`, as read from `text[start:end]`."""
        return Found(value, *self.document.span(self.start + start, self.start + end))

    def written(self, start: int, end: int) -> Found:
        """`text[start:end]` in the input's own script and punctuation, less any white space."""
        _, first, last = self.found(None, start, end)
        # Squeezing takes stars for Markdown's, but after a bare surname they hide the given name.
        if end - start == 1 and (stars := _STARS.match(self.document.original, last)):
            last = stars.end()
        return Found("".join(self.document.original[first:last].split()), first, last)

    def follows_a_gap(self, position: int) -> bool:
        """Whether the input has white space before `text[position]`, as at the start of a line."""
        at = self.start + position
        return at == 0 or self.document.offset(at) - self.document.offset(at - 1) > 1

    def without(self, spans: list[tuple[int, int]], filler: str = " ") -> Self:
        """The same with these stretches blanked out, so that every offset still holds."""
        pieces, at = [], 0
        for start, end in sorted(spans):
            if end > at:
                pieces += [self.text[at:start], filler * (end - max(start, at))]
                at = end
        return replace(self, text="".join(pieces) + self.text[at:])

    def less(self, pattern: re.Pattern[str], filler: str = " ") -> Self:
        """The same with every match blanked out."""
        return replace(self, text=pattern.sub(lambda match: filler * len(match[0]), self.text))

    def masked(self, names: Iterable[str], first: str, rest: str) -> Self:
        """The same with `first` for the first character of each name, and `rest` for each other."""
        text = self.text
        for name in sorted(filter(None, set(names)), key=lambda name: (-len(name), name)):
            text = text.replace(name, first + rest * (len(name) - 1))
        return replace(self, text=text)

    def brackets(self) -> list[tuple[int, int]]:
        """The outermost pairs. A bracket that is never closed is no pair."""
        opened, pairs = list[int](), list[tuple[int, int]]()
        for mark in _BRACKET.finditer(self.text):
            if mark[0] in "([【":
                opened.append(mark.start())
            elif opened:
                start = opened.pop()
                while pairs and pairs[-1][0] > start:
                    pairs.pop()
                pairs.append((start, mark.end()))
        return pairs
