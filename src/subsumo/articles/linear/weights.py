"""Sparse weights of terms for articles: two ways to score with them, and how they are stored."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from subsumo._core.compute import Arrays, Floats, Ints, aligned_zeros, kernel
from subsumo._core.references import with_reference
from subsumo.articles.linear.columns import selected
from subsumo.articles.linear.order import Order

_TOP_K = 8
_DENSE_SHARE = 1 / 12
_SPARSE, _EMPTY = -1, -2  # In place of a dense row's number.
_LANES = 8  # Dense rows are padded to a multiple of this, so that the kernel's vector loop has no remainder.
_WEIGHTS_A_TEXT = 500  # A reference spends about as long on starting a text as on so many weights.


@dataclass(frozen=True)
class Linear:
    """`weights` has a row a term and a column an article."""

    weights: sparse.csr_array
    bias: Floats

    def scores(self, vectors: sparse.csr_array, order: Order | None = None) -> Floats:
        return np.asarray(_product(self, vectors, order) + self.bias)

    @cached_property
    def _dense(self) -> tuple[Ints, Floats]:
        """Each term's number among those that weigh for many articles, and their rows, which add faster so."""
        lengths, count = np.diff(self.weights.indptr), len(self.bias)
        terms = np.flatnonzero(lengths > _DENSE_SHARE * count)
        numbers = np.where(lengths, np.int32(_SPARSE), np.int32(_EMPTY))
        numbers[terms] = np.arange(len(terms))
        rows = aligned_zeros((len(terms), count + -count % _LANES), np.float32)
        rows[:, :count] = self.weights[terms].toarray()
        return numbers, rows

    def attributions(self, vector: sparse.csr_array, articles: Ints) -> Floats:
        """What each term of one vector adds to the score of each of `articles`."""
        return np.asarray(vector.data[:, None] * selected(self.weights, vector.indices, articles))

    def to_arrays(self) -> Arrays:
        """Four bytes a weight."""
        by_term = self.weights.tocoo()
        terms, lengths = np.unique(by_term.row, return_counts=True)
        return {
            "terms": terms.astype(np.int32),
            "lengths": lengths.astype(np.uint16),
            "articles": by_term.col.astype(np.uint16),
            "values": by_term.data.astype(np.float16),
            "bias": self.bias,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, terms: int) -> Self:
        bounds = np.zeros(terms + 1, np.int32)
        bounds[arrays["terms"] + 1] = arrays["lengths"]
        layout = arrays["articles"].astype(np.int32), bounds.cumsum(dtype=np.int32)
        weights = sparse.csr_array((arrays["values"].astype(np.float32), *layout), shape=(terms, len(arrays["bias"])))
        weights.check_format()
        return cls(weights, arrays["bias"])


class TopKLinear(Linear):
    """The mean of the few greatest weights among a text's terms, which the rest of a long text cannot dilute."""

    def scores(self, vectors: sparse.csr_array, order: Order | None = None) -> Floats:
        greatest = _greatest(vectors.indptr, vectors.indices, *_parts(self.weights), len(self.bias))
        return np.asarray(greatest.mean(2))

    def attributions(self, vector: sparse.csr_array, articles: Ints) -> Floats:
        weights = selected(self.weights, vector.indices, articles)
        np.put_along_axis(weights, np.argsort(-weights, axis=0)[_TOP_K:], 0, axis=0)
        return np.asarray(weights / _TOP_K)


def _parts(matrix: sparse.csr_array) -> tuple[Ints, Ints, Floats]:
    return matrix.indptr, matrix.indices, matrix.data


def _product_reference(linear: Linear, vectors: sparse.csr_array, *_: object) -> Floats:
    """Each step is taken in float64 and rounded once, as the kernel's fused multiply-add is."""
    scores = np.zeros((vectors.shape[0], len(linear.bias)), np.float32)
    rows = linear.weights[vectors.indices]
    added = np.repeat(vectors.data.astype(np.float64), np.diff(rows.indptr)) * rows.data
    for own, (start, end) in zip(scores, pairwise(rows.indptr[vectors.indptr]), strict=True):
        np.add.at(own, rows.indices[start:end], added[start:end])
    return scores


def _weights_read(bounds: Ints, terms: Ints, starts: Ints, *_: object) -> int:
    return int((starts[terms + 1] - starts[terms]).sum()) + _WEIGHTS_A_TEXT * len(bounds)


@with_reference(
    _product_reference,
    size=lambda linear, vectors, *_: _weights_read(vectors.indptr, vectors.indices, linear.weights.indptr),
    allowance=8_000_000,
)
def _product(linear: Linear, vectors: sparse.csr_array, order: Order | None = None) -> Floats:
    scores = np.zeros((vectors.shape[0], linear._dense[1].shape[1]), np.float32)
    _add_rows(*(order or Order.by_text(vectors)), vectors.data, *_parts(linear.weights), *linear._dense, scores)
    return scores[:, : len(linear.bias)]


@kernel
def _add_rows(
    texts: Ints,
    terms: Ints,
    places: Ints,
    values: Floats,
    starts: Ints,
    articles: Ints,
    weights: Floats,
    numbers: Ints,
    dense: Floats,
    scores: Floats,
) -> None:
    """The product of two sparse matrices, dense. SciPy's makes it sparse first, and takes many times as long."""
    for n in range(len(terms)):
        # Unsigned indices need no test for wraparound, which lets the loop over a dense row be vectorised.
        text, term = np.uint64(texts[n]), np.uint64(terms[n])
        number, value = numbers[term], values[np.uint64(places[n])]
        if number >= 0:
            for article in range(dense.shape[1]):
                scores[text, article] += value * dense[np.uint64(number), article]
        elif number == _SPARSE:
            for k in range(np.uint64(starts[term]), np.uint64(starts[term + np.uint64(1)])):
                scores[text, np.uint64(articles[k])] += value * weights[k]


def _greatest_reference(bounds: Ints, terms: Ints, starts: Ints, articles: Ints, weights: Floats, count: int) -> Floats:
    greatest = np.zeros((len(bounds) - 1, count, _TOP_K), np.float32)
    by_term = sparse.csr_array((weights, articles, starts), shape=(len(starts) - 1, count))
    for own, (start, end) in zip(greatest, pairwise(bounds), strict=True):
        rows = by_term[terms[start:end]]
        order = np.lexsort((-rows.data, rows.indices))
        article, weight = rows.indices[order], rows.data[order]
        rank = np.arange(len(order)) - np.searchsorted(article, article)
        is_kept = (rank < _TOP_K) & (weight > 0)
        own[article[is_kept], rank[is_kept]] = weight[is_kept]
    return greatest


@with_reference(_greatest_reference, size=_weights_read, allowance=2_000_000)
@kernel
def _greatest(bounds: Ints, terms: Ints, starts: Ints, articles: Ints, weights: Floats, count: int) -> Floats:
    """A weight sinks through its article's list with no branch, as a mispredicted one costs more than the list."""
    greatest, one = np.zeros((len(bounds) - 1, count, _TOP_K), np.float32), np.uint64(1)
    weighted = np.empty(len(terms) + 1, np.uint64)
    for text in range(len(greatest)):
        found = np.uint64(0)
        for term in terms[bounds[text] : bounds[text + 1]]:
            weighted[found] = term
            found += np.uint64(starts[np.uint64(term)] < starts[np.uint64(term) + one])
        for own in weighted[:found]:
            for k in range(np.uint64(starts[own]), np.uint64(starts[own + one])):
                weight, article, above = weights[k], np.uint64(articles[k]), np.float32(np.inf)
                for place in range(_TOP_K):
                    held = greatest[text, article, place]
                    sunk = weight if weight < above else above
                    greatest[text, article, place], above = sunk if sunk > held else held, held
    return greatest
