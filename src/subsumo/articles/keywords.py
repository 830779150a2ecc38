"""Keyword scores: two SVMs for each article, and the likeness of the facts to each definition."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from subsumo import progress, store
from subsumo.articles.svm import fit_svm
from subsumo.articles.terms import Lexicon, Reading
from subsumo.articles.training_set import TrainingSet
from subsumo.compute import Arrays, Bools, Floats, Ints, cores, in_threads

# The strongest weights are kept, so that a model's size does not grow with terms times articles.
_WEIGHTS_IN_ALL, _FEWEST_WEIGHTS = 600_000, 1_500
_PLAIN_SCALE = 2.0


class Linear(NamedTuple):
    """`weights` has a row a term and a column an article."""

    weights: sparse.csr_array
    bias: Floats

    def scores(self, vectors: sparse.csr_array) -> Floats:
        return np.asarray((vectors @ self.weights).toarray() + self.bias)


@dataclass(frozen=True)
class Keywords:
    """`presence` asks whether a telling term occurs at all, and `emphasis` what the text dwells on."""

    idf: Floats
    presence: Linear
    emphasis: Linear
    definitions: Linear

    def scores(self, lexicon: Lexicon, readings: Sequence[Reading]) -> tuple[Floats, Floats, Floats]:
        """The margins of the two SVMs, and the cosines with the definitions."""
        present, repeated = _vectors(lexicon.counts(readings), self.idf)
        return self.presence.scores(present), self.emphasis.scores(repeated), self.definitions.scores(repeated)

    def shares(self, lexicon: Lexicon, reading: Reading, articles: Ints) -> Iterator[Floats]:
        """For each of those three scores, what each of the reading's terms adds to it for each of `articles`."""
        present, repeated = _vectors(lexicon.counts([reading]), self.idf)
        for vector, linear in ((present, self.presence), (repeated, self.emphasis), (repeated, self.definitions)):
            yield vector.data[:, None] * linear.weights[vector.indices][:, articles].toarray()

    def to_arrays(self) -> Arrays:
        parts = {name: _packed(part) for name, part in vars(self).items() if isinstance(part, Linear)}
        return {"idf": self.idf.astype(np.float16), **store.nested(**parts)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        idf = arrays["idf"].astype(np.float32)
        return cls(idf, *(_unpacked(store.part(arrays, n), len(idf)) for n in ("presence", "emphasis", "definitions")))


def train_keywords(training: TrainingSet, folds: Ints) -> tuple[Keywords, tuple[Floats, Floats, Floats]]:
    """Keywords learned from all cases, and each case's scores from keywords that have not seen its fold."""
    lexicon, labels, articles = training.lexicon, training.examples.labels, len(training.catalogue)
    idf = np.sqrt(1 + np.log((len(labels) + 1) / (lexicon.cases + 1))).astype(np.float32)
    # Each definition is one more example of its article, and for the rarest the most telling one.
    present, repeated = _vectors(lexicon.counts([*training.examples.readings, *training.definitions]), idf)
    applied = np.vstack([labels.applied, np.eye(articles, dtype=bool)])
    known = np.vstack([labels.known, np.ones((articles, articles), bool)])
    count = int(folds.max()) + 1
    advance = progress.task("Learning keywords", 2 * (count + 1) * articles)

    def cross_validated(vectors: sparse.csr_array, *, by_ratio: bool) -> tuple[Linear, Floats]:
        def train(rows: Bools) -> Linear:
            return _train_svms(vectors, applied, known, np.append(rows, [True] * articles), by_ratio, advance)

        margins = np.zeros(labels.applied.shape, np.float32)
        for fold in range(count):
            margins[folds == fold] = train(folds != fold).scores(vectors[np.flatnonzero(folds == fold)])
        return train(np.ones(len(labels), bool)), margins

    presence, presence_margins = cross_validated(present, by_ratio=True)
    emphasis, emphasis_margins = cross_validated(repeated, by_ratio=False)
    definitions = Linear(_definition_vectors(repeated[len(labels) :], idf), np.zeros(articles, np.float32))
    scores = presence_margins, emphasis_margins, definitions.scores(repeated)[: len(labels)]
    return Keywords(idf, presence, emphasis, definitions), scores


def _vectors(counts: sparse.csr_array, idf: Floats) -> tuple[sparse.csr_array, sparse.csr_array]:
    """TF-IDF with each term counted once, and with the logarithm of its count."""
    once = idf[counts.indices]
    repeated = (1 + np.log(counts.data)) * once
    layout = counts.indices, counts.indptr
    first, second = (_unit_rows(sparse.csr_array((data, *layout), shape=counts.shape)) for data in (once, repeated))
    return first, second


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    return matrix


def _definition_vectors(definitions: sparse.csr_array, idf: Floats) -> sparse.csr_array:
    """Stress what is rare in the cases and sets a definition apart: penalties and set phrases recur in all."""
    sharing = np.bincount(definitions.indices, minlength=len(idf))
    stress = idf**2 * np.log((definitions.shape[0] + 1) / (sharing + 0.5))
    definitions.data *= stress[definitions.indices]
    return _unit_rows(definitions).T.tocsr()


def _train_svms(
    vectors: sparse.csr_array, applied: Bools, known: Bools, rows: Bools, by_ratio: bool, advance: progress.Advance
) -> Linear:
    def sightings(wanted: Bools) -> Ints:
        return np.bincount(vectors[np.flatnonzero(wanted)].indices, minlength=vectors.shape[1])

    everywhere = sightings(rows)
    most = max(_WEIGHTS_IN_ALL // applied.shape[1], _FEWEST_WEIGHTS)

    def log_count_ratio(article: int) -> Floats:
        """Wang and Manning's. Scaling terms by its square root did better than by the whole."""
        inside = sightings(rows & applied[:, article])
        outside = everywhere - inside - sightings(rows & ~known[:, article])
        return np.asarray(np.log((inside + 1) / (inside + 1).sum()) - np.log((outside + 1) / (outside + 1).sum()))

    def train(article: int) -> tuple[sparse.csr_array, float]:
        usable = rows & known[:, article]
        squared_scales = np.abs(log_count_ratio(article)) if by_ratio else np.full(len(everywhere), _PLAIN_SCALE)
        true = applied[usable, article]
        costs = np.where(true, np.sqrt((~true).sum() / true.sum()), 1.0)
        weights, bias = fit_svm(
            vectors.indptr,
            vectors.indices,
            vectors.data,
            np.flatnonzero(usable),
            np.where(true, 1.0, -1.0),
            costs,
            squared_scales.astype(np.float32),
        )
        # A small weight on a common term matters more than a large one on a rare term.
        effect = np.abs(weights) * np.sqrt(everywhere)
        weights[np.argpartition(effect, -min(most, len(effect)))[:-most]] = 0
        advance()
        return sparse.csr_array(weights[None]), bias

    columns, biases = zip(*in_threads(train, range(applied.shape[1]), cores()), strict=True)
    return Linear(sparse.vstack(columns).T.tocsr(), np.array(biases, np.float32))


def _packed(linear: Linear) -> Arrays:
    """Four bytes a weight."""
    by_term = linear.weights.tocoo()
    terms, lengths = np.unique(by_term.row, return_counts=True)
    return {
        "terms": terms.astype(np.int32),
        "lengths": lengths.astype(np.uint16),
        "articles": by_term.col.astype(np.uint16),
        "values": by_term.data.astype(np.float16),
        "bias": linear.bias,
    }


def _unpacked(arrays: Arrays, terms: int) -> Linear:
    bounds = np.zeros(terms + 1, np.int32)
    bounds[arrays["terms"] + 1] = arrays["lengths"]
    layout = arrays["articles"].astype(np.int32), bounds.cumsum(dtype=np.int32)
    weights = sparse.csr_array((arrays["values"].astype(np.float32), *layout), shape=(terms, len(arrays["bias"])))
    weights.check_format()
    return Linear(weights, arrays["bias"])
