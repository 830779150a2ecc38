"""Keyword scores: what a text's terms say about each article, from its cases and from its definition."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from scipy import sparse

from subsumo import progress
from subsumo._core.compute import Arrays, Bools, Floats, Ints, cores, in_threads, kernel
from subsumo.articles.features.vectoriser import Lexicon, Reading
from subsumo.articles.labels import Labels
from subsumo.articles.linear.learners import Lesson, Weighted
from subsumo.articles.linear.weights import Linear, Strongest
from subsumo.articles.training_set import TrainingSet
from subsumo.storage import folders

# A model of format 1 has the first three.
_KINDS = {"presence": Linear, "emphasis": Linear, "definitions": Linear, "centroid": Linear, "telltales": Strongest}
_LEARNED = (Lesson.presence, Lesson.emphasis, Lesson.centroid, Lesson.telltales)


@dataclass(frozen=True)
class Keywords:
    """`presence` asks whether a telling term occurs at all. The other `parts` heed what the text dwells on."""

    idf: Floats
    parts: dict[str, Linear]

    def scores(self, lexicon: Lexicon, readings: Sequence[Reading]) -> dict[str, Floats]:
        return self._scores(*_vectors(lexicon.counts(readings), self.idf))

    def _scores(self, present: sparse.csr_array, repeated: sparse.csr_array) -> dict[str, Floats]:
        return {name: part.scores(present if name == "presence" else repeated) for name, part in self.parts.items()}

    def shares(self, lexicon: Lexicon, reading: Reading, articles: Ints) -> dict[str, Floats]:
        """For each score, what each of the reading's terms adds to it for each of `articles`."""
        present, repeated = _vectors(lexicon.counts([reading]), self.idf)
        return {
            name: part.shares(present if name == "presence" else repeated, articles)
            for name, part in self.parts.items()
        }

    def to_arrays(self) -> Arrays:
        parts = {name: part.to_arrays() for name, part in self.parts.items()}
        return {"idf": self.idf.astype(np.float16), **folders.nested(**parts)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        idf = arrays["idf"].astype(np.float32)
        stored = {name: part for name in _KINDS if (part := folders.part(arrays, name))}
        return cls(idf, {name: _KINDS[name].from_arrays(part, len(idf)) for name, part in stored.items()})


def train_keywords(training: TrainingSet, folds: Ints) -> tuple[Keywords, dict[str, Floats]]:
    """Keywords learned from all cases, and each case's scores from keywords that have not seen its fold."""
    lexicon, own, articles = training.lexicon, training.examples.labels, len(training.catalogue)
    idf = np.sqrt(1 + np.log((len(own) + 1) / (lexicon.cases + 1))).astype(np.float32)
    # Each definition is one more example of its article, and for the rarest the most telling one.
    present, repeated = _vectors(lexicon.counts([*training.examples.readings, *training.definitions]), idf)
    defining = np.eye(articles, dtype=bool)
    labels = Labels(np.vstack([own.applied, defining]), np.vstack([own.known, np.ones_like(defining)]))
    definitions = Linear(_definition_vectors(repeated[len(own) :], idf), np.zeros(articles, np.float32))
    count = int(folds.max()) + 1
    advance = progress.task("Learning keywords", len(_LEARNED) * (count + 1) * articles)

    def learned(lesson: Lesson, weigh: Callable[[Lesson, int], Weighted]) -> Linear:
        def column(article: int) -> tuple[sparse.csr_array, float]:
            weights, bias = weigh(lesson, article)
            advance()
            return sparse.csr_array(weights[None], dtype=np.float32), bias

        columns, biases = zip(*in_threads(column, range(articles), cores()), strict=True)
        return _KINDS[weigh.__name__](sparse.vstack(columns).T.tocsr(), np.array(biases, np.float32))

    def train(rows: Bools, weight: float = 1.0) -> Keywords:
        lesson = Lesson(present, repeated, idf, labels, np.append(rows, [True] * articles), weight)
        parts = {"definitions": definitions} | {way.__name__: learned(lesson, way) for way in _LEARNED}
        return Keywords(idf, {name: parts[name] for name in _KINDS})

    def held_out(fold: int) -> Arrays:
        rows = np.flatnonzero(folds == fold)
        return train(folds != fold)._scores(present[rows], repeated[rows])

    scores = {name: np.zeros(own.applied.shape, np.float32) for name in _KINDS}
    for fold in range(count):
        for name, part in training.checkpoints.once(f"keywords {fold + 1}", partial(held_out, fold)).items():
            scores[name][folds == fold] = part
    # All the cases weigh as a fold's did, or the telltales would be bolder than those that the join learned from.
    whole = training.checkpoints.once(
        "keywords", lambda: train(np.ones(len(own), bool), (count - 1) / count).to_arrays()
    )
    return Keywords.from_arrays(whole), scores


def _vectors(counts: sparse.csr_array, idf: Floats) -> tuple[sparse.csr_array, sparse.csr_array]:
    """TF-IDF with each term counted once, and with the logarithm of its count."""
    once, repeated = _weighted(counts.indptr, counts.indices, counts.data, idf)
    first, second = (
        sparse.csr_array((data, counts.indices, counts.indptr), shape=counts.shape) for data in (once, repeated)
    )
    return first, second


@kernel
def _weighted(bounds: Ints, terms: Ints, counts: Floats, idf: Floats) -> tuple[Floats, Floats]:
    once, repeated = np.empty(len(terms), np.float32), np.empty(len(terms), np.float32)
    for text in range(len(bounds) - 1):
        squares = squares_repeated = 0.0
        for n in range(bounds[text], bounds[text + 1]):
            once[n] = idf[terms[n]]
            repeated[n] = once[n] if counts[n] == 1 else once[n] * (1 + np.log(counts[n]))
            squares, squares_repeated = squares + once[n] ** 2, squares_repeated + repeated[n] ** 2
        length, length_repeated = np.float32(squares**0.5), np.float32(squares_repeated**0.5)
        for n in range(bounds[text], bounds[text + 1]):
            once[n] /= length
            repeated[n] /= length_repeated
    return once, repeated


def _definition_vectors(definitions: sparse.csr_array, idf: Floats) -> sparse.csr_array:
    """Stress what is rare in the cases and sets a definition apart: penalties and set phrases recur in all."""
    sharing = np.bincount(definitions.indices, minlength=len(idf))
    stress = idf**2 * np.log((definitions.shape[0] + 1) / (sharing + 0.5))
    definitions.data *= stress[definitions.indices]
    definitions.data /= np.repeat(np.sqrt(definitions.power(2).sum(axis=1)), np.diff(definitions.indptr))
    return definitions.T.tocsr()
