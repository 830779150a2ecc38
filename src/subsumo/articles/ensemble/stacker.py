"""One probability for each article from the scores of the default model's parts.

It is fitted on out-of-fold scores by maximum likelihood, which is what calibrates it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

from subsumo._core.calibration import fit_logistic
from subsumo._core.compute import Arrays, Bools, Floats, Ints
from subsumo.articles.labels import Labels

# Each part's scores by its name, with a row a case and a column an article.
Scores = Mapping[str, Floats]

# Of cases and articles. A sample this large fixes the few dozen weights, and bounds the memory.
_MOST_PAIRS = 2_000_000


@dataclass(frozen=True)
class Stacker:
    """A logistic model that all articles share, so that rare ones need no parameters of their own.

    It sees each score, its lead over the case's other articles, both of those times the article's frequency, and
    how unusual the score is for its article. The last comes to a slope for each part and article: `standardised`.

    A model of format 1 has a second pass instead, in which the probabilities of the `leaders` move the others.
    """

    log_frequency: Floats
    weights: Floats
    bias: Floats
    standardised: Floats | None = None
    leaders: Bools | None = None
    usual: Floats | None = None
    influence: Floats | None = None

    @classmethod
    def fit(cls, scores: Scores | Sequence[Floats], labels: Labels) -> Self:
        counts = labels.applied.sum(0)
        log_frequency = np.log(counts + 1) - np.log(counts + 1).mean()
        parts = _in_order(scores)
        mean, spread = np.array([s.mean(0) for s in parts]), np.array([s.std(0) for s in parts]).clip(1e-3)
        rows = np.sort(np.random.default_rng(0).permutation(len(labels))[: _MOST_PAIRS // len(counts)])
        stacked, labels = np.array([score[rows] for score in parts]), labels[rows]
        plain = [*stacked, *map(_margin, stacked)]
        frequency = np.broadcast_to(log_frequency, labels.known.shape)
        standard = (stacked - mean[:, None]) / spread[:, None]
        features = np.stack([*plain, *(score * frequency for score in plain), frequency, *standard], -1, dtype="f")
        weights, bias = fit_logistic(features[labels.known], labels.applied[labels.known])
        shared, slopes = weights[: -len(scores)], weights[-len(scores) :, None] / spread
        return cls(log_frequency, shared, bias - (slopes * mean).sum(0), slopes)

    def probabilities(self, scores: Scores | Sequence[Floats]) -> Floats:
        log_odds = self.bias + self.weights[-1] * self.log_frequency
        for score, own, margin in zip(_in_order(scores), *self._slopes(), strict=True):
            log_odds = log_odds + own * score + margin * _margin(score)
        if self.influence is not None:
            log_odds += (expit(log_odds[:, self.leaders]) - self.usual) @ self.influence
        return np.asarray(expit(log_odds))

    def slopes(self, articles: Ints) -> Floats:
        """For each part, how much the log-odds of `articles` rise with their own scores."""
        own, margin = self._slopes()
        return np.asarray(own + margin)[:, articles]

    def _slopes(self) -> tuple[Floats, Floats]:
        """Of the scores and of their leads over the case's other articles, with a row a part."""
        plain, by_frequency = self.weights[:-1].reshape(2, 2, -1, 1)
        own, margin = plain + by_frequency * self.log_frequency
        return own if self.standardised is None else own + self.standardised, margin

    def to_arrays(self) -> Arrays:
        return {name: array for name, array in vars(self).items() if array is not None}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(**arrays)


def _in_order(scores: Scores | Sequence[Floats]) -> Sequence[Floats]:
    """This stacker treats all parts alike, so it needs no names."""
    return list(scores.values()) if isinstance(scores, Mapping) else scores


def _margin(scores: Floats) -> Floats:
    second, first = np.partition(scores, -2, axis=1)[:, -2:].T[:, :, None]
    return np.asarray(scores - np.where(scores == first, second, first))
