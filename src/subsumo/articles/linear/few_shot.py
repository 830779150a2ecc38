"""The linear scorers for a catalogue with examples, most of whose articles have few cases or none."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

import numpy as np
from scipy import sparse

from subsumo import progress
from subsumo._core.compute import Arrays, Bools, Floats, Ints, cores, in_threads
from subsumo.articles.labels import Labels
from subsumo.articles.linear.learners import LinearLearner
from subsumo.articles.linear.scorers import LinearScorers, tfidf_vectors
from subsumo.articles.linear.softmax import fit_softmax
from subsumo.articles.linear.svm import fit_svm
from subsumo.articles.linear.weights import Linear
from subsumo.articles.training_set import TrainingSet

# A core article with fewer cases gets no SVM: the softmax does as well for it, in a tenth of the time.
CASES_FOR_AN_SVM = 30
# These keep a model of 1,700 articles under 25 MB.
_SOFTMAX_WEIGHTS = 700_000
_PROFILE_WEIGHTS = 500_000
_STYLE_WEIGHTS = 20_000


def train_few_shot_scorers(training: TrainingSet, folds: Ints, core: Bools) -> tuple[LinearScorers, dict[str, Floats]]:
    """Scorers learned from all the rows, and each row's scores from scorers that have not seen its fold."""
    rows, count = _Rows.of(training, core), int(folds.max()) + 1
    advance = progress.task("Learning keywords", count + 1)

    def learned(fold: int) -> Arrays:
        """The scores of a fold, or the scorers themselves for a fold that has no rows."""
        scorers, held_out = rows.learn(folds != fold), np.flatnonzero(folds == fold)
        advance()
        return (
            scorers.of_vectors(rows.binary[held_out], rows.sublinear[held_out]) if fold < count else scorers.to_arrays()
        )

    *by_fold, whole = (training.checkpoints.once(f"keywords {n + 1}", partial(learned, n)) for n in range(count + 1))
    order, scorers = np.argsort(np.argsort(folds, kind="stable")), LinearScorers.from_arrays(whole)
    return scorers, {name: np.concatenate([scores[name] for scores in by_fold])[order] for name in scorers.parts}


def profiles(counts: sparse.csr_array, idf: Floats, most_terms: int) -> Linear:
    """Scores a text by its cosine with each row of `counts`, as far as that row's `most_terms` heaviest terms go."""
    vectors = tfidf_vectors(counts, idf)[1]
    for own in np.split(vectors.data, vectors.indptr[1:-1]):
        own[np.argsort(own, kind="stable")[:-most_terms]] = 0
    weights = vectors.T.tocsr()
    weights.eliminate_zeros()
    return Linear(weights, np.zeros(counts.shape[0], np.float32))


@dataclass(frozen=True)
class _Rows:
    """The cases, then the catalogue's examples, and then its descriptions."""

    counts: sparse.csr_array
    idf: Floats
    binary: sparse.csr_array
    sublinear: sparse.csr_array
    labels: Labels
    is_real: Bools
    core: Bools

    @classmethod
    def of(cls, training: TrainingSet, core: Bools) -> Self:
        own, described = training.examples, training.descriptions or training.examples[np.zeros(0, bool)]
        counts = training.vectoriser.counts([*own.features, *described.features])
        idf = (1 + np.log((counts.shape[0] + 1) / (training.vectoriser.cases + 1))).astype(np.float16).astype("f")
        applied = np.vstack([own.labels.applied, described.labels.applied])
        labels = Labels(applied, np.vstack([own.labels.known, described.labels.applied | core]))
        is_real = np.append(~training.is_written, np.zeros(len(described), bool))
        return cls(counts, idf, *tfidf_vectors(counts, idf), labels, is_real, core)

    @cached_property
    def _cases(self) -> Ints:
        return np.asarray(self.labels.applied[self.is_real].sum(0))

    def learn(self, wanted: Bools) -> LinearScorers:
        """From the `wanted` cases and examples, and from every description."""
        rows = np.append(wanted, np.ones(len(self.is_real) - len(wanted), bool))
        parts = {"presence": self._svms, "softmax": self._softmax, "definitions": self._profiles, "style": self._style}
        learned = in_threads(lambda learn: learn(rows), parts.values(), cores())
        return LinearScorers(self.idf, dict(zip(parts, learned, strict=True)))

    def _svms(self, rows: Bools) -> Linear:
        """An NB-SVM for each article with cases enough, and for those outside the core, which rule no other out."""
        is_learned = (self._cases >= CASES_FOR_AN_SVM) | ~self.core
        is_learned &= self.labels.applied[rows].any(0) & (self.labels.known & ~self.labels.applied)[rows].any(0)
        labels = Labels(self.labels.applied[:, is_learned], self.labels.known[:, is_learned])
        learner = LinearLearner(self.binary, self.sublinear, self.idf, labels, rows, 1.0)
        columns, bias = (
            [sparse.csr_array((1, len(self.idf)), dtype="f")] * len(self.core),
            np.zeros(len(self.core), "f"),
        )

        def learn(pair: tuple[int, int]) -> None:
            weights, bias[pair[1]] = learner.nb_svm(pair[0])
            columns[pair[1]] = sparse.csr_array(weights[None], dtype="f")

        in_threads(learn, enumerate(np.flatnonzero(is_learned).tolist()), cores())
        return Linear(sparse.vstack(columns).T.tocsr(), bias)

    def _softmax(self, rows: Bools) -> Linear:
        """Among the core articles. Cases are expected to follow the articles' frequencies, and examples are not."""
        applied = self.labels.applied & self.core
        usable = np.flatnonzero(rows & applied.any(1))
        prior = np.log(self._cases.clip(max=6 * CASES_FOR_AN_SVM) + 1, dtype="f") * self.is_real[usable, None]
        offsets = np.where(self.labels.known[usable] & self.core, prior, np.float32(-np.inf))
        return fit_softmax(self.sublinear[usable], applied[usable], offsets, _SOFTMAX_WEIGHTS)

    def _profiles(self, rows: Bools) -> Linear:
        """For each article, the unit TF-IDF vector of all that the catalogue says of it."""
        written = np.flatnonzero(rows & ~self.is_real)
        counts = (sparse.csr_array(self.labels.applied[written].T, dtype="f") @ self.counts[written]).tocsr()
        return profiles(counts, self.idf, _PROFILE_WEIGHTS // len(self.core))

    def _style(self, rows: Bools) -> Linear:
        """One SVM, whose score is about 1 for a text like the cases, and -1 for one like the catalogue's."""
        signs, vectors = np.where(self.is_real[rows], 1.0, -1.0), self.sublinear
        layout, scales = (vectors.indptr, vectors.indices, vectors.data), np.ones(len(self.idf), "f")
        weights, bias = fit_svm(*layout, np.flatnonzero(rows), signs, np.ones(len(signs)), scales)
        weights[np.argsort(np.abs(weights))[:-_STYLE_WEIGHTS]] = 0
        return Linear(sparse.csr_array(weights[:, None]), np.array([bias], "f"))
