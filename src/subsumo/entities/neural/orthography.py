"""Orthographic features: a word, its shape, and its first and last letters."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import Self

import numpy as np
from scipy import sparse

from subsumo._core.compute import Arrays, Ints
from subsumo.entities.tokens import Tokens
from subsumo.storage.arrays import packed_words, unpacked_words

# A word has one feature of each kind: the word, its shape, a prefix and two suffixes.
KINDS = 5
WORD, SHAPE = 0, 1

_DIGIT = re.compile(r"\d")
_RUN = re.compile(r"(.)\1{4,}")
_MIN_COUNT = 2  # A feature that occurs once is dropped, as the network could only memorise it. Not tuned.


class OrthographicFeatures:
    """A fixed list of features. Row 0 stands for any other."""

    def __init__(self, features: Sequence[str]) -> None:
        self.features = features
        self._rows = {feature: row for row, feature in enumerate(features, 1)}

    def __len__(self) -> int:
        return len(self.features) + 1

    @classmethod
    def learn(cls, tokens: Tokens, texts: Ints, min_texts: int) -> Self:
        """The features that occur at least twice, and in `min_texts` texts. `texts` says which text each line is of."""
        everything = cls(sorted({feature for word in tokens.words for feature in _features(word)}))
        rows = everything.rows(tokens.words)[tokens.ids]
        owners = np.repeat(texts[tokens.lines], KINDS)
        counts = sparse.csr_array((np.ones(rows.size), (rows.ravel(), owners)))[1:]
        is_kept = (counts.sum(axis=1) >= _MIN_COUNT) & (np.diff(counts.indptr) >= min_texts)
        return cls([everything.features[row] for row in np.flatnonzero(is_kept).tolist()])

    def rows(self, words: Sequence[str]) -> Ints:
        """A row a word, with its feature of each kind."""
        features = chain.from_iterable(map(_features, words))
        return np.fromiter(map(self._rows.get, features, repeat(0)), np.int64).reshape(-1, KINDS)

    def to_arrays(self) -> Arrays:
        return {"features": packed_words(self.features)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(unpacked_words(arrays["features"]))


def _features(word: str) -> tuple[str, ...]:
    lower = _DIGIT.sub("0", word.lower()) if len(word) > 2 and not word.isalpha() else word.lower()
    kinds = word.translate(_ASCII_KINDS) if word.isascii() else "".join(map(_kind, word))
    return f"w{lower}", f"h{_shape(kinds)}", f"p{lower[:3]}", f"s{lower[-3:]}", f"t{lower[-2:]}"


def _kind(c: str) -> str:
    return "X" if c.isupper() else "x" if c.islower() else "0" if c.isdigit() else "L" if c.isalpha() else c


_ASCII_KINDS = [_kind(chr(code)) for code in range(128)]


@lru_cache(1 << 10)
def _shape(kinds: str) -> str:
    return _RUN.sub(r"\1\1\1\1", kinds)
