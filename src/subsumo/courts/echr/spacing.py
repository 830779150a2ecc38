"""English text with single spaces, so that patterns need not allow for a judgment's layout."""

import re
from bisect import bisect_right
from itertools import accumulate

from subsumo.courts.found import Found

_WORD = re.compile(r"\S+")


class SingleSpaced:
    """`text` is `original` with one space between words. `original` starts at `offset` in the judgment."""

    def __init__(self, original: str, offset: int = 0) -> None:
        self._original, self._offset = original, offset
        self.text = " ".join(original.split())
        self._starts: tuple[list[int], list[int]] | None = None

    def found(self, value: object, start: int, end: int) -> Found:
        """`value`, as read from `text[start:end]` less the spaces around that."""
        start, end = start + self.text.startswith(" ", start), end - self.text.endswith(" ", 0, end)
        return Found(value, self._place(start), self._place(end - 1) + 1)

    def written(self, start: int, end: int) -> Found:
        """`text[start:end]` itself."""
        return self.found(self.text[start:end].strip(), start, end)

    def _place(self, position: int) -> int:
        if self._starts is None:
            words = list(_WORD.finditer(self._original))
            self._starts = [0, *accumulate(len(word[0]) + 1 for word in words)], [word.start() for word in words]
        here, there = self._starts
        word = bisect_right(here, position) - 1
        return self._offset + there[word] + position - here[word]
