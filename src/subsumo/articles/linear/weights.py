"""Sparse weights of terms for articles: two ways to score with them, and how they are stored."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from subsumo._core.compute import Arrays, Floats, Ints, kernel
from subsumo._core.references import with_reference

_TOP_K = 8
_DENSE_SHARE = 1 / 12
_WEIGHTS_A_TEXT = 500  # A reference spends about as long on starting a text as on so many weights.


@dataclass(frozen=True)
class Linear:
    """`weights` has a row a term and a column an article."""

    weights: sparse.csr_array
    bias: Floats

    def scores(self, vectors: sparse.csr_array) -> Floats:
        return np.asarray(_product(self, vectors) + self.bias)

    @cached_property
    def _dense(self) -> tuple[Ints, Floats]:
        """Each term's number among those that weigh for many articles, or -1; and their rows, which add faster so."""
        is_dense = np.diff(self.weights.indptr) > _DENSE_SHARE * len(self.bias)
        numbers = np.where(is_dense, is_dense.cumsum() - 1, -1).astype(np.int32)
        return numbers, self.weights[np.flatnonzero(is_dense)].toarray()

    def attributions(self, vector: sparse.csr_array, articles: Ints) -> Floats:
        """What each term of one vector adds to the score of each of `articles`."""
        return np.asarray(vector.data[:, None] * self.weights[vector.indices][:, articles].toarray())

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

    def scores(self, vectors: sparse.csr_array) -> Floats:
        greatest = _greatest(vectors.indptr, vectors.indices, *_parts(self.weights), len(self.bias))
        return np.asarray(greatest.mean(2))

    def attributions(self, vector: sparse.csr_array, articles: Ints) -> Floats:
        weights = self.weights[vector.indices][:, articles].toarray()
        np.put_along_axis(weights, np.argsort(-weights, axis=0)[_TOP_K:], 0, axis=0)
        return np.asarray(weights / _TOP_K)


def _parts(matrix: sparse.csr_array) -> tuple[Ints, Ints, Floats]:
    return matrix.indptr, matrix.indices, matrix.data


def _product_reference(linear: Linear, vectors: sparse.csr_array) -> Floats:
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
    size=lambda linear, vectors: _weights_read(vectors.indptr, vectors.indices, linear.weights.indptr),
    allowance=8_000_000,
)
def _product(linear: Linear, vectors: sparse.csr_array) -> Floats:
    return _summed(*_parts(vectors), *_parts(linear.weights), *linear._dense)


@kernel
def _summed(
    bounds: Ints,
    terms: Ints,
    values: Floats,
    starts: Ints,
    articles: Ints,
    weights: Floats,
    numbers: Ints,
    dense: Floats,
) -> Floats:
    """The product of two CSR matrices, dense. SciPy's makes it sparse first, and takes several times as long."""
    scores = np.zeros((len(bounds) - 1, dense.shape[1]), np.float32)
    for text in range(len(scores)):
        for n in range(bounds[text], bounds[text + 1]):
            term, value, number = terms[n], values[n], numbers[terms[n]]
            if number >= 0:
                for article in range(dense.shape[1]):
                    scores[text, article] += value * dense[number, article]
            else:
                for k in range(np.uint64(starts[term]), np.uint64(starts[term + 1])):
                    scores[text, np.uint64(articles[k])] += value * weights[k]
    return scores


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
    greatest = np.zeros((len(bounds) - 1, count, _TOP_K), np.float32)
    for text in range(len(greatest)):
        for term in terms[bounds[text] : bounds[text + 1]]:
            for k in range(starts[term], starts[term + 1]):
                weight, article = weights[k], articles[k]
                if weight > greatest[text, article, _TOP_K - 1]:
                    for place in range(_TOP_K):
                        if weight > greatest[text, article, place]:
                            weight, greatest[text, article, place] = greatest[text, article, place], weight
    return greatest
