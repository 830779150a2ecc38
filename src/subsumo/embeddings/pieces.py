"""A pretrained encoder's word pieces, found without its tokeniser, so that a model needs only their vectors."""

import unicodedata
from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy import sparse

from subsumo._core.compute import Arrays
from subsumo.storage.arrays import packed_words, unpacked_words

CONTINUES = "##"

_LONGEST_PIECE = 20  # In characters. It bounds the search for a piece, and was not tuned.


class Pieces:
    """A WordPiece vocabulary. A piece that continues a word starts with `CONTINUES`."""

    def __init__(self, pieces: Sequence[str], *, is_cased: bool) -> None:
        self.pieces, self.is_cased = pieces, is_cased
        self._rows = {piece: row for row, piece in enumerate(pieces)}

    def __len__(self) -> int:
        return len(self.pieces)

    def of(self, words: Sequence[str]) -> sparse.csr_array:
        """A row a word and a column a piece. Multiplied by the pieces' vectors, it gives the words'."""
        found = [self._cut(word) if self.pieces else [] for word in words]
        sizes = np.array([len(rows) for rows in found], np.int32)
        weights = np.repeat(sizes.clip(1).astype(np.float32) ** -0.5, sizes)
        columns = np.array([row for rows in found for row in rows], np.int32)
        return sparse.csr_array((weights, columns, np.append(0, sizes.cumsum())), shape=(len(words), len(self)))

    def _cut(self, word: str) -> list[int]:
        """Split a word as WordPiece does, by greedy longest match from the left."""
        if self.is_cased:
            word = word.capitalize() if word.isupper() and word not in self._rows else word
        elif not (word := word.lower()).isascii():
            word = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
        if len(word) <= _LONGEST_PIECE and word in self._rows:
            return [self._rows[word]]
        rows, start = [], 0
        while start < len(word):
            mark, end = CONTINUES if start else "", min(len(word), start + _LONGEST_PIECE)
            while end > start + 1 and mark + word[start:end] not in self._rows:
                end -= 1
            if (row := self._rows.get(mark + word[start:end], self._rows.get(CONTINUES + word[start:end]))) is not None:
                rows.append(row)
            start = end
        return rows

    def to_arrays(self) -> Arrays:
        return {"pieces": packed_words(self.pieces), "is_cased": np.array([self.is_cased])}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(unpacked_words(arrays["pieces"]), is_cased=bool(arrays["is_cased"][0]))
