"""One probability for each article from the scores of the default model's parts.

Both passes are fitted on out-of-fold scores by maximum likelihood, which is what calibrates them.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from subsumo.articles.labels import Labels
from subsumo.compute import Arrays, Bools, Floats, Ints

_SECOND_PASS_PENALTY = 3.0
_SECOND_PASS_STEPS = 30
_SECOND_PASS_ARTICLES = 200


class Scores(NamedTuple):
    """Each has a row a case and a column an article."""

    network: Floats
    presence: Floats
    emphasis: Floats
    definitions: Floats


@dataclass(frozen=True)
class Join:
    """First a logistic model that all articles share, so that rare ones need no parameters of their own.

    Then each article's log-odds move with the first probabilities of the `leaders`, the commonest articles:
    some are cited together, and some exclude each other.
    """

    log_frequency: Floats
    weights: Floats
    bias: Floats
    leaders: Bools
    usual: Floats
    influence: Floats

    @classmethod
    def fit(cls, scores: Scores, labels: Labels, *, second_pass: bool = True) -> Self:
        counts = labels.applied.sum(0)
        log_frequency = np.log(counts + 1) - np.log(counts + 1).mean()
        features = _features(scores, log_frequency)
        weights, bias = fit_logistic(features[labels.known], labels.applied[labels.known])
        log_odds = features @ weights + bias
        leaders = (-counts).argsort(kind="stable").argsort() < _SECOND_PASS_ARTICLES
        first = expit(log_odds[:, leaders])
        influence = _fit_influence((first - first.mean(0)) * second_pass, log_odds, labels)
        return cls(log_frequency, weights, bias, leaders, first.mean(0), influence)

    def probabilities(self, scores: Scores) -> Floats:
        log_odds = _features(scores, self.log_frequency) @ self.weights + self.bias
        return np.asarray(expit(log_odds + (expit(log_odds[:, self.leaders]) - self.usual) @ self.influence))

    def slopes(self, articles: Ints) -> Scores:
        """How much the first log-odds of `articles` rise with each of their own scores."""
        plain, by_frequency = self.weights[:-1].reshape(2, 2, len(Scores._fields)).sum(1)[:, :, None]
        return Scores(*(plain + by_frequency * self.log_frequency[articles]))

    def to_arrays(self) -> Arrays:
        return dict(vars(self))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(**arrays)


def fit_logistic(features: Floats, true: Bools) -> tuple[Floats, Floats]:
    """The weights and the bias, for features of any scale."""
    from sklearn.linear_model import LogisticRegression

    mean, spread = features.mean(0, dtype=np.float64), features.std(0, dtype=np.float64).clip(1e-6)
    # An average row of either outcome keeps the fit defined on a handful of cases.
    standard = np.vstack([(features - mean) / spread, np.zeros((2, len(mean)))])
    model = LogisticRegression(solver="newton-cholesky").fit(standard, np.append(true, [False, True]))
    weights = model.coef_[0] / spread
    return weights, model.intercept_ - weights @ mean


def _features(scores: Scores, log_frequency: Floats) -> Floats:
    """Each score and its lead over the case's other articles; each of those times frequency; and frequency."""
    plain = [*scores, *map(_lead, scores)]
    frequency = np.broadcast_to(log_frequency, scores.network.shape)
    return np.stack([*plain, *(score * frequency for score in plain), frequency], axis=-1, dtype=np.float32)


def _lead(scores: Floats) -> Floats:
    second, first = np.partition(scores, -2, axis=1)[:, -2:].T[:, :, None]
    return np.asarray(scores - np.where(scores == first, second, first))


def _fit_influence(leaders: Floats, log_odds: Floats, labels: Labels) -> Floats:
    """A ridge logistic regression for each article. It has no intercept: one learns how often a court used to
    cite an article, and did worse on later years."""
    from scipy.optimize import minimize

    shape = leaders.shape[1], log_odds.shape[1]

    def loss(flat: Floats) -> tuple[float, Floats]:
        moved = log_odds + leaders @ flat.reshape(shape)
        misfit = ((np.logaddexp(0, moved) - labels.applied * moved) * labels.known).sum()
        gradient = leaders.T @ ((expit(moved) - labels.applied) * labels.known)
        return misfit + _SECOND_PASS_PENALTY / 2 * flat @ flat, gradient.ravel() + _SECOND_PASS_PENALTY * flat

    start = np.zeros(shape).ravel()
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _SECOND_PASS_STEPS})
    return np.asarray(best.x, np.float32).reshape(shape)
