"""One text's tokens as numbers, found once for all the steps that read it.

A text has far fewer distinct tokens than tokens. So a step does its Python work for each of those, and uses arrays for
the rest.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count

import numpy as np

from subsumo._core.compute import Bools, Ints
from subsumo._core.references import with_reference
from subsumo.text import word_ids
from subsumo.text.offsets import token_starts
from subsumo.text.tokenizer import HAN, HAN_RANGES, UNIT, Tokenised, cut, normal_forms

_UNIT, _HAN = re.compile(f"(?! )({UNIT})"), re.compile(f"[{HAN}]")


@dataclass(frozen=True)
class Numbered:
    """`ids` index `words`, the distinct tokens as they are written. `spans` has each token's start and end."""

    words: list[str]
    ids: Ints
    spans: Ints

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def normal(self) -> list[str]:
        """The normal form of each of `words`."""
        return normal_forms(self.words)

    def written(self, first: int, last: int) -> list[str]:
        return list(map(self.words.__getitem__, self.ids[first:last].tolist()))

    def marked(self, flags: Iterable[object]) -> Bools:
        """For each token, its word's entry in `flags`."""
        return np.asarray(np.fromiter(flags, bool, len(self.words))[self.ids])


def numbered_words(words: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct words in order, and each word's number among them."""
    seen: dict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(seen.__getitem__, words), np.int64)
    return list(seen), ids


@lru_cache(maxsize=3)  # A case's facts, its whole text, and that text as a tagger reads it.
def units_of(text: str) -> Numbered:
    """The words of spaced scripts, the numbers, and every other character alone, Chinese ones too.

    Example:
        >>> units = units_of("3,000元 or 3,000")
        >>> units.words, units.ids.tolist()
        (['3,000', '元', 'or'], [0, 1, 2, 0])
    """
    return Numbered(*_units(text))


def tokens_of(text: str) -> Numbered:
    """The tokens of `tokenizer.cut`, which are the units except that Chinese is in words."""
    kept = text.features if isinstance(text, Tokenised) else {}
    if Numbered not in kept:
        if word_ids.code_points(text).max(initial=0) >= HAN_RANGES[0][0] and _HAN.search(text):
            written = cut(text)
            (words, ids), starts = numbered_words(written), token_starts(text, written)
            sizes = np.fromiter(map(len, words), np.int64, len(words))
            kept[Numbered] = Numbered(words, ids, np.column_stack([starts, starts + sizes[ids]]))
        else:
            kept[Numbered] = units_of(str(text))
    tokens: Numbered = kept[Numbered]
    return tokens


def _units_reference(text: str) -> tuple[list[str], Ints, Ints]:
    pieces = _UNIT.split(text)  # Gaps and tokens in turn.
    spans = np.fromiter(map(len, pieces), np.int64, len(pieces)).cumsum()[:-1].reshape(-1, 2)
    return *numbered_words(pieces[1::2]), spans


@with_reference(_units_reference, size=len, allowance=4_000_000)
def _units(text: str) -> tuple[list[str], Ints, Ints]:
    return word_ids.distinct_units(text)
