"""The order in which a product reads the entries of a batch's vectors. It changes the speed, and no sum."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from subsumo._core.compute import Ints

# Fewer texts share too few terms to repay the sorting, and the scores of more do not stay in the CPU's cache.
_WORTH_SORTING = range(16, 1025)


class Order(NamedTuple):
    """Each entry's text, its term, and its place in the vectors' data."""

    texts: Ints
    terms: Ints
    places: Ints

    @classmethod
    def by_text(cls, vectors: sparse.csr_array) -> Self:
        texts = np.arange(vectors.shape[0], dtype=np.int32).repeat(np.diff(vectors.indptr))
        return cls(texts, vectors.indices.astype(np.int32, copy=False), np.arange(len(texts), dtype=np.int32))

    @classmethod
    def fastest(cls, vectors: sparse.csr_array) -> Self:
        """For a batch it is by term, so that a term's weights are fetched from memory once for all the texts."""
        if vectors.shape[0] not in _WORTH_SORTING:
            return cls.by_text(vectors)
        places = np.arange(vectors.nnz, dtype=np.int32)
        entries = sparse.csr_array((places, vectors.indices, vectors.indptr), shape=vectors.shape).tocsc().tocoo(False)
        return cls(*(own.astype(np.int32, copy=False) for own in (entries.row, entries.col, entries.data)))
