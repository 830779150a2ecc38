"""Four ways to weigh the terms for one article. Each gives a weight for every term, and a bias."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from subsumo._core.compute import Bools, Floats, Ints
from subsumo.articles.labels import Labels
from subsumo.articles.linear.svm import fit_svm

# The strongest weights are kept, so that a model's size does not grow with terms times articles.
_WEIGHTS_IN_ALL, _FEWEST_WEIGHTS = 500_000, 1_500
_ROCCHIO_SHARE, _LOG_LIFT_SHARE = 0.4, 0.2
_PLAIN_SCALE = 2.0
# A term's document frequency is discounted, so that one seen with an article once or twice tells little.
_DISCOUNT, _PRIOR_COUNT, _LEAST_LIFT = 1.5, 5, 1.3

Weighted = tuple[Floats, float]


@dataclass(frozen=True)
class LinearLearner:
    """The cases, and then each definition as one more example of its article. Only `rows` are learned from.

    For the log-lift, each row counts as `weight` of a case.
    """

    binary: sparse.csr_array
    sublinear: sparse.csr_array
    idf: Floats
    labels: Labels
    rows: Bools
    weight: float

    def nb_svm(self, article: int) -> Weighted:
        """An SVM on terms scaled by Wang and Manning's log-count ratio. Its square root did better than the whole."""
        inside, outside = (frequencies + 1 for frequencies in self._frequency_by_label(article))
        return self._svm(self.binary, article, np.abs(np.log(inside / inside.sum()) - np.log(outside / outside.sum())))

    def tfidf_svm(self, article: int) -> Weighted:
        return self._svm(self.sublinear, article, np.full(len(self.idf), _PLAIN_SCALE))

    def rocchio(self, article: int) -> Weighted:
        """From the mean case to the article's mean case. With few examples it errs less than an SVM."""
        own = self.sublinear[np.flatnonzero(self.rows & self.labels.applied[:, article])].mean(axis=0)
        weights = (own - self._mean) * self.idf**2
        weights = self._pruned(weights, self._effects(weights), _ROCCHIO_SHARE)
        weights /= max(float(np.linalg.norm(weights)), 1e-9)
        return weights, -float(weights @ self._mean)

    def log_lift(self, article: int) -> Weighted:
        """The logarithm of how many times likelier each term makes the article."""
        inside, outside = (self.weight * frequencies for frequencies in self._frequency_by_label(article))
        definition = self.binary[[len(self.rows) - self.labels.applied.shape[1] + article]].indices
        inside[definition] += 2 - self.weight  # It counts twice here.
        usual = (self.labels.applied[self.rows, article].sum() + 1) / (self.labels.known[self.rows, article].sum() + 1)
        lift = (inside - _DISCOUNT) / (inside + outside + _PRIOR_COUNT) / usual
        weights = np.log(lift, out=np.zeros_like(lift), where=lift > _LEAST_LIFT)
        return self._pruned(weights, weights, _LOG_LIFT_SHARE), 0.0

    def _svm(self, vectors: sparse.csr_array, article: int, squared_scales: Floats) -> Weighted:
        usable = self.rows & self.labels.known[:, article]
        true = self.labels.applied[usable, article]
        weights, bias = fit_svm(
            vectors.indptr,
            vectors.indices,
            vectors.data,
            np.flatnonzero(usable),
            np.where(true, 1.0, -1.0),
            np.where(true, np.sqrt((~true).sum() / true.sum()), 1.0),
            squared_scales.astype(np.float32),
        )
        return self._pruned(weights, self._effects(weights)), bias

    def _effects(self, weights: Floats) -> Floats:
        """A small weight on a common term matters more than a large one on a rare term."""
        return np.asarray(np.abs(weights) * np.sqrt(self._total_frequency))

    def _pruned(self, weights: Floats, effects: Floats, share: float = 1.0) -> Floats:
        most = int(share * max(_WEIGHTS_IN_ALL // self.labels.applied.shape[1], _FEWEST_WEIGHTS))
        weights[np.argpartition(effects, -min(most, len(effects)))[:-most]] = 0
        return weights

    def _frequency_by_label(self, article: int) -> tuple[Ints, Ints]:
        inside = self._document_frequency(self.labels.applied[:, article])
        return inside, self._total_frequency - inside - self._document_frequency(~self.labels.known[:, article])

    def _document_frequency(self, wanted: Bools) -> Ints:
        return np.bincount(self.binary[np.flatnonzero(wanted & self.rows)].indices, minlength=len(self.idf))

    @cached_property
    def _total_frequency(self) -> Ints:
        return self._document_frequency(self.rows)

    @cached_property
    def _mean(self) -> Floats:
        return np.asarray(self.rows.astype(np.float32) @ self.sublinear / self.rows.sum())
