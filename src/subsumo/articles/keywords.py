"""Keyword scores: an SVM for each article, and the likeness of the facts to each definition."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from subsumo import progress, store
from subsumo.articles.svm import fit_svm
from subsumo.articles.terms import Lexicon, Reading
from subsumo.articles.training_set import TrainingSet
from subsumo.compute import Arrays, Bools, Floats, Ints, cores, in_threads

# The strongest weights are kept, so that a model's size does not grow with terms times articles.
_WEIGHTS_IN_ALL, _FEWEST_WEIGHTS = 1_200_000, 2_000


@dataclass(frozen=True)
class Keywords:
    """`weights` and `definitions` have a row a term and a column an article."""

    idf: Floats
    weights: sparse.csr_array
    bias: Floats
    definitions: sparse.csr_array

    def scores(self, lexicon: Lexicon, readings: Sequence[Reading]) -> tuple[Floats, Floats]:
        """The SVMs' margins, and the cosines with the definitions."""
        vectors = _tf_idf(lexicon.counts(readings), self.idf)
        return (vectors @ self.weights).toarray() + self.bias, (vectors @ self.definitions).toarray()

    def to_arrays(self) -> Arrays:
        matrices = store.nested(weights=_packed(self.weights), definitions=_packed(self.definitions))
        return {"idf": self.idf.astype(np.float16), "bias": self.bias, **matrices}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        shape = len(arrays["idf"]), len(arrays["bias"])
        weights, definitions = (_unpacked(store.part(arrays, name), shape) for name in ("weights", "definitions"))
        return cls(arrays["idf"].astype(np.float32), weights, arrays["bias"], definitions)


def train_keywords(training: TrainingSet, folds: Ints) -> tuple[Keywords, Floats, Floats]:
    """Keywords learned from all cases, then each case's two scores from keywords that have not seen its fold."""
    lexicon, labels, articles = training.lexicon, training.examples.labels, len(training.catalogue)
    idf = np.sqrt(1 + np.log((len(labels) + 1) / (lexicon.cases + 1))).astype(np.float32)
    # Each definition is one more example of its article, and for the rarest the most telling one.
    vectors = _tf_idf(lexicon.counts([*training.examples.readings, *training.definitions]), idf)
    applied = np.vstack([labels.applied, np.eye(articles, dtype=bool)])
    known = np.vstack([labels.known, np.ones((articles, articles), bool)])
    count = int(folds.max()) + 1
    advance = progress.task("Learning keywords", (count + 1) * articles)

    def train(rows: Bools) -> tuple[sparse.csr_array, Floats]:
        rows = np.concatenate([rows, np.ones(articles, bool)])
        return _train_svms(vectors, applied, known, rows, advance)

    margins = np.zeros(labels.applied.shape, np.float32)
    for fold in range(count):
        weights, bias = train(folds != fold)
        margins[folds == fold] = (vectors[np.flatnonzero(folds == fold)] @ weights).toarray() + bias
    definitions = _definition_vectors(vectors[len(labels) :], idf)
    keywords = Keywords(idf, *train(np.ones(len(labels), bool)), definitions)
    return keywords, margins, (vectors @ definitions).toarray()[: len(labels)]


def _tf_idf(counts: sparse.csr_array, idf: Floats) -> sparse.csr_array:
    counts.data = (1 + np.log(counts.data)) * idf[counts.indices]
    return _unit_rows(counts)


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
    vectors: sparse.csr_array, applied: Bools, known: Bools, rows: Bools, advance: progress.Advance
) -> tuple[sparse.csr_array, Floats]:
    def sightings(wanted: Bools) -> Ints:
        return np.bincount(vectors[np.flatnonzero(wanted)].indices, minlength=vectors.shape[1])

    everywhere = sightings(rows)
    most = max(_WEIGHTS_IN_ALL // applied.shape[1], _FEWEST_WEIGHTS)

    def train(article: int) -> tuple[sparse.csr_array, float]:
        usable = rows & known[:, article]
        inside = sightings(usable & applied[:, article])
        outside = everywhere - inside - sightings(rows & ~usable)
        # Wang and Manning's log-count ratio. Scaling terms by its square root did better than by the whole.
        ratio = np.log((inside + 1) / (inside + 1).sum()) - np.log((outside + 1) / (outside + 1).sum())
        true = applied[usable, article]
        costs = np.where(true, np.sqrt((~true).sum() / true.sum()), 1.0)
        weights, bias = fit_svm(
            vectors.indptr,
            vectors.indices,
            vectors.data,
            np.flatnonzero(usable),
            np.where(true, 1.0, -1.0),
            costs,
            np.abs(ratio).astype(np.float32),
        )
        # A small weight on a common term matters more than a large one on a rare term.
        effect = np.abs(weights) * np.sqrt(everywhere)
        weights[np.argpartition(effect, -min(most, len(effect)))[:-most]] = 0
        advance()
        return sparse.csr_array(weights[None]), bias

    columns, biases = zip(*in_threads(train, range(applied.shape[1]), cores()), strict=True)
    return sparse.vstack(columns).T.tocsr(), np.array(biases, np.float32)


def _packed(matrix: sparse.csr_array) -> Arrays:
    """Four bytes a weight."""
    by_term = matrix.tocoo()
    terms, lengths = np.unique(by_term.row, return_counts=True)
    return {
        "terms": terms.astype(np.int32),
        "lengths": lengths.astype(np.uint16),
        "articles": by_term.col.astype(np.uint16),
        "values": by_term.data.astype(np.float16),
    }


def _unpacked(arrays: Arrays, shape: tuple[int, int]) -> sparse.csr_array:
    bounds = np.zeros(shape[0] + 1, np.int32)
    bounds[arrays["terms"] + 1] = arrays["lengths"]
    columns = arrays["articles"].astype(np.int32)
    matrix = sparse.csr_array(
        (arrays["values"].astype(np.float32), columns, bounds.cumsum(dtype=np.int32)), shape=shape
    )
    matrix.check_format()
    return matrix
