"""Keyword scores: what a text's terms say about each article, from its cases and from its definition."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from subsumo import progress
from subsumo._core.compute import Arrays, Bools, Floats, Ints, cores, in_threads, kernel
from subsumo._core.references import with_reference
from subsumo.articles.features.vectoriser import Features, NgramVectoriser
from subsumo.articles.labels import Labels
from subsumo.articles.linear.learners import LinearLearner
from subsumo.articles.linear.order import Order
from subsumo.articles.linear.weights import Linear, TopKLinear
from subsumo.articles.training_set import TrainingSet
from subsumo.storage.arrays import nested, unnested

# The keys are the parts' stored names. A model of format 1 has the first three.
_KINDS = {"presence": Linear, "emphasis": Linear, "definitions": Linear, "centroid": Linear, "telltales": TopKLinear}
_FEW_SHOT_KINDS = {"softmax": Linear, "style": Linear}
_LEARNERS = {
    "presence": LinearLearner.nb_svm,
    "emphasis": LinearLearner.tfidf_svm,
    "centroid": LinearLearner.rocchio,
    "telltales": LinearLearner.log_lift,
}


@dataclass(frozen=True)
class LinearScorers:
    """The NB-SVM asks whether a telling term occurs at all. The other `parts` heed what the text dwells on."""

    idf: Floats
    parts: dict[str, Linear]

    def scores(self, vectoriser: NgramVectoriser, batch: Sequence[Features]) -> dict[str, Floats]:
        return self.of_vectors(*tfidf_vectors(vectoriser.counts(batch), self.idf))

    def of_vectors(self, binary: sparse.csr_array, sublinear: sparse.csr_array) -> dict[str, Floats]:
        order = Order.fastest(binary)  # Both have the same entries.
        return {
            name: part.scores(binary if name == "presence" else sublinear, order) for name, part in self.parts.items()
        }

    def attributions(self, vectoriser: NgramVectoriser, features: Features, articles: Ints) -> dict[str, Floats]:
        """For each score, what each of the text's terms adds to it for each of `articles`."""
        binary, sublinear = tfidf_vectors(vectoriser.counts([features]), self.idf)
        return {
            name: part.attributions(binary if name == "presence" else sublinear, articles)
            for name, part in self.parts.items()
            if name != "style"
        }

    def to_arrays(self) -> Arrays:
        parts = {name: part.to_arrays() for name, part in self.parts.items()}
        return {"idf": self.idf.astype(np.float16), **nested(**parts)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        idf = arrays["idf"].astype(np.float32)
        kinds = _KINDS | _FEW_SHOT_KINDS
        stored = {name: part for name in kinds if (part := unnested(arrays, name))}
        return cls(idf, {name: kinds[name].from_arrays(part, len(idf)) for name, part in stored.items()})


def train_linear_scorers(training: TrainingSet, folds: Ints) -> tuple[LinearScorers, dict[str, Floats]]:
    """Keywords learned from all cases, and each case's scores from keywords that have not seen its fold."""
    vectoriser, own, articles = training.vectoriser, training.examples.labels, len(training.catalogue)
    idf = np.sqrt(1 + np.log((len(own) + 1) / (vectoriser.cases + 1))).astype(np.float32)
    # Each definition is one more example of its article, and for the rarest the most telling one.
    binary, sublinear = tfidf_vectors(vectoriser.counts([*training.examples.features, *training.definitions]), idf)
    defining = np.eye(articles, dtype=bool)
    labels = Labels(np.vstack([own.applied, defining]), np.vstack([own.known, np.ones_like(defining)]))
    definitions = Linear(_definition_vectors(sublinear[len(own) :], idf), np.zeros(articles, np.float32))
    count = int(folds.max()) + 1
    advance = progress.task("Learning keywords", len(_LEARNERS) * (count + 1) * articles)

    def learned(learner: LinearLearner, name: str) -> Linear:
        def column(article: int) -> tuple[sparse.csr_array, float]:
            weights, bias = _LEARNERS[name](learner, article)
            advance()
            return sparse.csr_array(weights[None], dtype=np.float32), bias

        columns, biases = zip(*in_threads(column, range(articles), cores()), strict=True)
        return _KINDS[name](sparse.vstack(columns).T.tocsr(), np.array(biases, np.float32))

    def train(rows: Bools, weight: float = 1.0) -> LinearScorers:
        learner = LinearLearner(binary, sublinear, idf, labels, np.append(rows, [True] * articles), weight)
        parts = {"definitions": definitions} | {name: learned(learner, name) for name in _LEARNERS}
        return LinearScorers(idf, {name: parts[name] for name in _KINDS})

    def held_out(fold: int) -> Arrays:
        rows = np.flatnonzero(folds == fold)
        return train(folds != fold).of_vectors(binary[rows], sublinear[rows])

    scores = {name: np.zeros(own.applied.shape, np.float32) for name in _KINDS}
    for fold in range(count):
        for name, part in training.checkpoints.once(f"keywords {fold + 1}", partial(held_out, fold)).items():
            scores[name][folds == fold] = part
    # All the cases weigh as a fold's did, or the log-lifts would be bolder than those that the stacker learned from.
    whole = training.checkpoints.once(
        "keywords", lambda: train(np.ones(len(own), bool), (count - 1) / count).to_arrays()
    )
    return LinearScorers.from_arrays(whole), scores


def tfidf_vectors(counts: sparse.csr_array, idf: Floats) -> tuple[sparse.csr_array, sparse.csr_array]:
    """TF-IDF with each term counted once, and with the logarithm of its count."""
    once, sublinear = _weighted(counts.indptr, counts.indices, counts.data, idf)
    first, second = (
        sparse.csr_array((data, counts.indices, counts.indptr), shape=counts.shape) for data in (once, sublinear)
    )
    return first, second


def _weighted_reference(bounds: Ints, terms: Ints, counts: Floats, idf: Floats) -> tuple[Floats, Floats]:
    texts, once = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds)), idf[terms].astype(np.float32)
    logarithms = xlogy(counts.dtype.type(1), counts)  # The C library's, as in the kernel. NumPy's rounds otherwise.
    sublinear = (once * (1 + logarithms.astype(np.float64))).astype(np.float32)
    first, second = (own / np.sqrt(np.bincount(texts, own**2)).astype(np.float32)[texts] for own in (once, sublinear))
    return first, second


@with_reference(_weighted_reference, size=lambda _, terms, *__: len(terms), allowance=5_000_000)
@kernel
def _weighted(bounds: Ints, terms: Ints, counts: Floats, idf: Floats) -> tuple[Floats, Floats]:
    once, sublinear = np.empty(len(terms), np.float32), np.empty(len(terms), np.float32)
    factors = np.ones(64)  # Of small counts, which are nearly all. Reading one is faster than taking its logarithm.
    for count in range(2, len(factors)):
        factors[count] = 1 + np.log(np.float32(count))
    for text in range(len(bounds) - 1):
        squares = squares_repeated = 0.0
        for n in range(np.uint64(bounds[text]), np.uint64(bounds[text + 1])):
            is_small, weight = 0 < counts[n] == int(counts[n]) < len(factors), np.float32(idf[np.uint64(terms[n])])
            repeated = np.float32(weight * (factors[int(counts[n])] if is_small else 1 + np.log(counts[n])))
            once[n], sublinear[n] = weight, repeated
            squares += float(weight * weight)
            squares_repeated += float(repeated * repeated)
        length, length_repeated = np.float32(squares**0.5), np.float32(squares_repeated**0.5)
        for n in range(np.uint64(bounds[text]), np.uint64(bounds[text + 1])):
            once[n] /= length
            sublinear[n] /= length_repeated
    return once, sublinear


def _definition_vectors(definitions: sparse.csr_array, idf: Floats) -> sparse.csr_array:
    """Stress what is rare in the cases and sets a definition apart: penalties and set phrases recur in all."""
    sharing = np.bincount(definitions.indices, minlength=len(idf))
    stress = idf**2 * np.log((definitions.shape[0] + 1) / (sharing + 0.5))
    definitions.data *= stress[definitions.indices]
    definitions.data /= np.repeat(np.sqrt(definitions.power(2).sum(axis=1)), np.diff(definitions.indptr))
    return definitions.T.tocsr()
