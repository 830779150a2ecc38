"""A softmax over labels other than the articles, such as charges, on the terms that a model already reads."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.articles.features.vectoriser import Features, NgramVectoriser
from subsumo.articles.linear.scorers import tfidf_vectors
from subsumo.articles.linear.softmax import fit_softmax
from subsumo.articles.linear.weights import Linear
from subsumo.storage.arrays import packed_words, unpacked_words


@dataclass(frozen=True)
class Head:
    """`linear` has a column for each of `names`, and a row for each term of the vectoriser that it was fitted with."""

    names: list[str]
    linear: Linear

    @classmethod
    def fit(
        cls,
        vectoriser: NgramVectoriser,
        batch: Sequence[Features],
        labels: Sequence[Collection[str]],
        names: Sequence[str],
        *,
        most_weights: int,
        offsets: Floats | None = None,
    ) -> Self:
        """Each text has at least one label among `names`. The other arguments are as for `fit_softmax`."""
        columns, applied = {name: n for n, name in enumerate(names)}, np.zeros((len(batch), len(names)), bool)
        for row, own in enumerate(labels):
            applied[row, [columns[name] for name in own]] = True
        offsets = np.zeros(applied.shape, np.float32) if offsets is None else offsets.astype(np.float32)
        return cls(list(names), fit_softmax(head_vectors(vectoriser, batch), applied, offsets, most_weights))

    @classmethod
    def constant(cls, vectoriser: NgramVectoriser, scores: dict[str, float]) -> Self:
        """One that gives every text the same scores."""
        weights = sparse.csr_array((len(vectoriser.keys), len(scores)), dtype=np.float32)
        return cls(list(scores), Linear(weights, np.array([*scores.values()], np.float32)))

    def scores(self, vectoriser: NgramVectoriser, batch: Sequence[Features]) -> Floats:
        """A row a text and a column a name."""
        return self.linear.scores(head_vectors(vectoriser, batch))

    def attributions(self, vectoriser: NgramVectoriser, features: Features, columns: Ints) -> Floats:
        """What each of the text's terms adds to the score in each of `columns`."""
        return self.linear.attributions(head_vectors(vectoriser, [features]), columns)

    def plus(self, other: "Head") -> "Head":
        """The sum of two heads, the `other` of which has these names first, and maybe more."""
        weights = self.linear.weights.copy()
        weights.resize(other.linear.weights.shape)
        return Head(other.names, Linear((weights + other.linear.weights).tocsr(), other.linear.bias))

    def to_arrays(self) -> Arrays:
        return self.linear.to_arrays() | {"names": packed_words(self.names)}

    @classmethod
    def from_arrays(cls, arrays: Arrays, terms: int) -> Self:
        return cls(unpacked_words(arrays["names"]), Linear.from_arrays(arrays, terms))


def head_vectors(vectoriser: NgramVectoriser, batch: Sequence[Features]) -> sparse.csr_array:
    """What a head reads: unit TF-IDF vectors."""
    return tfidf_vectors(vectoriser.counts(batch), vectoriser.idf)[1]
