"""Texts as bags of hashed words. They need no vocabulary, so an index can grow and outlive its model."""

import zlib
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from subsumo._core.compute import Floats
from subsumo.text import words

BUCKETS = 1 << 22
# One entry of a sparse vector, as an index stores it.
ENTRY = np.dtype([("column", "<i4"), ("value", "<f2")])

Entries = NDArray[np.void]


def entries(columns: Iterable[int], values: Floats) -> Entries:
    packed = np.empty(len(values), ENTRY)
    packed["column"], packed["value"] = columns, values
    return packed


def term_vector(text: str) -> Entries:
    """Each word's bucket, with the logarithm of its count. Numbers and punctuation say little about likeness."""
    hashes = [zlib.crc32(word.encode()) % BUCKETS for word in words(text) if word[:1].isalpha()]
    buckets, counts = np.unique(np.array(hashes, np.int32), return_counts=True)
    return entries(buckets, 1 + np.log(counts))


def stacked(rows: Sequence[bytes], width: int) -> sparse.csr_array:
    """A matrix from each row's entries as bytes. It raises ValueError if they are not such."""
    joined = np.frombuffer(b"".join(rows), ENTRY)
    bounds = np.cumsum([0, *(len(row) // ENTRY.itemsize for row in rows)], dtype=np.int32)
    matrix = sparse.csr_array(
        (joined["value"].astype(np.float32), joined["column"].copy(), bounds), shape=(len(rows), width)
    )
    matrix.check_format()
    return matrix
