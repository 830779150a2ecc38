"""The fast encoder: a max-pooled convolution over word vectors, computed without a convolution.

A filter's response to a window is a sum of one dot product for each word in it. So each distinct word is
projected through every filter once, and a scan adds `width` rows of that table for each position.

The filters of all widths are the rows of one matrix: for each width, for each place in its window,
`filters` rows. A window starts at every word, and is padded with zeros past the end of its text.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Self

import numpy as np
from scipy import sparse

from subsumo._core import blas
from subsumo._core.compute import Floats, Ints, in_threads, kernel
from subsumo._core.references import with_reference
from subsumo._moved import released_names

# These two affect only the speed, and no tuning is recorded.
_WORDS_A_THREAD = 20_000  # Below this many words, starting a thread costs more than the scan.
_ROWS_IN_CACHE = 16  # `row_products` works on so many rows at a time, so that they stay in the CPU's cache.


@dataclass(frozen=True)
class Batch:
    """Texts laid end to end without padding. Text `n` is `distinct[rows[bounds[n]:bounds[n + 1]]]`."""

    distinct: Ints
    rows: Ints
    bounds: Ints

    @classmethod
    def of(cls, texts: Sequence[Ints]) -> Self:
        ids = np.concatenate(texts)
        binary = np.bincount(ids) > 0
        renumber = np.cumsum(binary, dtype=np.int32) - 1
        return cls(np.flatnonzero(binary), renumber[ids], np.cumsum([0, *map(len, texts)]))

    @classmethod
    def over(cls, texts: Sequence[Ints], words: int) -> Self:
        """For a table that has a row for each of a vocabulary's `words`."""
        rows = np.concatenate(texts)
        if len(rows) and rows.max() >= words:
            raise ValueError("A word has no row in the table.")
        return cls(np.arange(words), rows, np.cumsum([0, *map(len, texts)]))

    def __len__(self) -> int:
        return len(self.bounds) - 1


def project(vectors: Floats, weights: Floats, threads: int = 1) -> Floats:
    """The table of dot products: a row for each word, and a column for each place in each filter's window."""
    table = np.empty((len(vectors), len(weights)), vectors.dtype)
    parts = zip(np.array_split(vectors, threads), np.array_split(table, threads), strict=True)
    in_threads(lambda part: np.matmul(part[0], weights.T, out=part[1]), parts, threads)
    return table


def row_products(rows: Floats, others: Floats) -> Floats:
    """`rows @ others.T` without BLAS, whose result for a row varies with the batch, and whose idle threads spin."""
    if rows.shape[1] != others.shape[1]:
        raise ValueError("The rows are of different lengths.")
    return _row_products(np.ascontiguousarray(rows, np.float32), np.ascontiguousarray(others, np.float32))


@blas.on_one_thread
def rounded_products(rows: Floats, others: Floats) -> Floats:
    """`rows @ others.T` with no kernel. It adds in float64, so the order in which BLAS adds is lost in the rounding."""
    return np.asarray(rows.astype(np.float64) @ others.T, np.float32)


def pool(table: Floats, batch: Batch, widths: Sequence[int] | Ints, threads: int) -> tuple[Floats, Ints]:
    """Each filter's greatest response in each text, and where in `batch.rows` that window starts.

    `table` has a row for each distinct word. An empty text responds with 0 at position -1.
    """
    shape = len(batch), table.shape[1] // sum(widths) * len(widths)
    responses, argmax = np.zeros(shape, table.dtype), np.full(shape, -1, np.int32)
    parts = max(min(threads, len(batch), len(batch.rows) // _WORDS_A_THREAD), 1)
    inner = np.searchsorted(batch.bounds, np.arange(1, parts) * len(batch.rows) // parts)

    def scan(part: tuple[int, int]) -> None:
        _scan(table, batch.rows, batch.bounds, np.array(widths), *part, responses, argmax)

    in_threads(scan, pairwise([0, *inner.tolist(), len(batch)]), parts)
    return responses, argmax


def attribute(table: Floats, words: Ints, argmax: Ints, widths: Ints) -> sparse.csr_array:
    """Attribute each filter's maximum to the words of its argmax window, in proportion to what each adds.

    The result has a row for each word of one text and a column for each filter, and each column sums to 1.
    """
    filters = len(argmax) // len(widths)
    group, own = np.divmod(np.arange(len(argmax)), filters)
    window, place = np.nonzero(np.arange(widths.max()) < np.minimum(widths[group], len(words) - argmax)[:, None])
    positions = argmax[window] + place
    added = table[words[positions], ((widths.cumsum() - widths)[group[window]] + place) * filters + own[window]]
    added = added.clip(1e-9)
    attributions = added / np.bincount(window, added)[window]
    return sparse.csr_array((attributions, (positions, window)), shape=(len(words), len(argmax)))


def gradients(
    upstream: Floats, argmax: Ints, vectors: Floats, weights: Floats, batch: Batch, widths: Sequence[int]
) -> tuple[Floats, Floats]:
    """The gradients of `pool` for the distinct words' `vectors` and the filters' `weights`."""
    of_vectors, of_weights = np.zeros_like(vectors), np.zeros_like(weights)
    _backward(upstream, argmax, vectors, weights, batch.rows, batch.bounds, np.array(widths), of_vectors, of_weights)
    return of_vectors, of_weights


@kernel
def _row_products(rows: Floats, others: Floats) -> Floats:
    products = np.empty((len(rows), len(others)), np.float32)
    for first in range(0, len(rows), _ROWS_IN_CACHE):
        for other in range(len(others)):
            for row in range(first, min(first + _ROWS_IN_CACHE, len(rows))):
                total = np.float32(0)
                for n in range(rows.shape[1]):
                    total += rows[np.uint64(row), n] * others[other, n]
                products[row, other] = total
    return products


def _scan_reference(
    table: Floats, rows: Ints, bounds: Ints, widths: Ints, first: int, last: int, responses: Floats, argmax: Ints
) -> None:
    by_place = table.reshape(len(table), widths.sum(), table.shape[1] // widths.sum())
    for text in first + np.flatnonzero(np.diff(bounds[first : last + 1])):
        words, groups = rows[bounds[text] : bounds[text + 1]], []
        for place, width in zip(widths.cumsum() - widths, widths, strict=True):
            tail = np.zeros((len(words), by_place.shape[2]), table.dtype)
            for later in range(1, width):
                tail[:-later] += by_place[words[later:], place + later]
            groups.append(by_place[words, place] + tail)
        windows = np.hstack(groups)
        responses[text], argmax[text] = windows.max(0), bounds[text] + windows.argmax(0)


@with_reference(_scan_reference, size=lambda _, rows, *__: len(rows), allowance=150_000)
@kernel
def _scan(
    table: Floats, rows: Ints, bounds: Ints, widths: Ints, first: int, last: int, responses: Floats, argmax: Ints
) -> None:
    filters = responses.shape[1] // len(widths)
    tail = np.zeros(filters, table.dtype)  # What the words after a window's first add to it.
    best = np.empty(filters, table.dtype)
    where = np.empty(filters, np.int32)
    column = 0
    # One width at a time, so that only its part of the table has to stay in the cache.
    for group, width in enumerate(widths):
        for text in range(first, last):
            start, end = bounds[text], bounds[text + 1]
            if start == end:
                continue
            best[:] = -np.inf
            where[:] = start
            for position in range(start, end):
                # Unsigned indices need no test for wraparound, which lets the loops over filters be vectorised.
                for place in range(1, min(width, end - position)):
                    row, offset = rows[position + place], np.uint64(column + place * filters)
                    for f in range(filters):
                        tail[f] += table[row, offset + np.uint64(f)]
                row, offset, here = rows[position], np.uint64(column), np.int32(position)
                for f in range(filters):
                    response = table[row, offset + np.uint64(f)] + tail[f]
                    tail[f] = 0
                    # Positions only grow, so `max` updates the argmax without a branch or a masked store.
                    where[f] = max(where[f], here if response > best[f] else np.int32(0))
                    best[f] = max(best[f], response)
            responses[text, group * filters : (group + 1) * filters] = best
            argmax[text, group * filters : (group + 1) * filters] = where
        column += width * filters


@kernel
def _backward(
    upstream: Floats,
    argmax: Ints,
    vectors: Floats,
    weights: Floats,
    rows: Ints,
    bounds: Ints,
    widths: Ints,
    of_vectors: Floats,
    of_weights: Floats,
) -> None:
    """The backward pass. Only argmax windows carry gradient, so its cost does not depend on the texts' length."""
    filters = upstream.shape[1] // len(widths)
    for text in range(len(upstream)):
        column = 0
        for group, width in enumerate(widths):
            for f in range(filters):
                gradient, position = upstream[text, group * filters + f], argmax[text, group * filters + f]
                if gradient == 0 or position < 0:
                    continue
                for place in range(min(width, bounds[text + 1] - position)):
                    word, row = rows[position + place], column + place * filters + f
                    for d in range(vectors.shape[1]):
                        of_vectors[word, d] += gradient * weights[row, d]
                        of_weights[row, d] += gradient * vectors[word, d]
            column += width * filters


if not TYPE_CHECKING:  # Or mypy would accept any name here.
    __getattr__ = released_names(__name__)
