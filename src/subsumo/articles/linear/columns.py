"""A few columns of a few rows of sparse weights. SciPy's indexing spends longer on its checks than on that work."""

import numpy as np
from scipy import sparse

from subsumo._core.compute import Floats, Ints, kernel
from subsumo._core.references import with_reference


def _selected_reference(weights: sparse.csr_array, rows: Ints, columns: Ints) -> Floats:
    return np.asarray(weights[rows][:, columns].toarray())


@with_reference(_selected_reference, size=lambda _, rows, __: 1_000 + len(rows), allowance=2_000_000)
def selected(weights: sparse.csr_array, rows: Ints, columns: Ints) -> Floats:
    """`weights[rows][:, columns]`, dense."""
    if len(columns) and not 0 <= columns.min() <= columns.max() < weights.shape[1]:
        raise IndexError("There is no such column.")
    return _selected(weights.indptr, weights.indices, weights.data, weights.shape[1], rows, columns)


@kernel
def _selected(starts: Ints, indices: Ints, data: Floats, width: int, rows: Ints, columns: Ints) -> Floats:
    result, row = np.empty((len(rows), len(columns)), data.dtype), np.zeros(width, data.dtype)
    for n in range(len(rows)):
        for k in range(np.uint64(starts[rows[n]]), np.uint64(starts[rows[n] + 1])):
            row[np.uint64(indices[k])] = data[k]
        for place in range(len(columns)):
            result[n, place] = row[np.uint64(columns[place])]
        for place in range(len(columns)):  # The other columns are never read, so they may keep what they have.
            row[np.uint64(columns[place])] = 0
    return result
