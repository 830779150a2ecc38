"""Deciding the set for a method that only ranks the articles: a cutting point, or a linear threshold predictor."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from scipy.special import expit

from subsumo._core.calibration import fit_logistic
from subsumo._core.compute import Arrays, Floats
from subsumo.articles.decisions import Decision
from subsumo.articles.labels import Labels
from subsumo.articles.thresholds.tuning import cutting_point

Kind = Literal["cutting-point", "linear"]

# The ridge penalties among which leave-one-out validation chooses, in units of the scores' variance.
_PENALTIES = np.logspace(-2, 5, 15)


@dataclass(frozen=True)
class ThresholdPredictor:
    """An article is chosen where its margin is positive. `platt` turns a margin into a probability.

    `predictor` has the weight of each article's score in the case's threshold, and then the intercept. Without
    one, the scores are margins already.
    """

    platt: Floats
    predictor: Floats | None = None

    @classmethod
    def fit(cls, scores: Floats, labels: Labels, kind: Kind | None) -> Self:
        """Fit on the `scores` of held-out cases. With no `kind`, only the Platt scaling is fitted."""
        predictor = None
        if kind == "linear":
            predictor = _threshold_predictor(scores, labels)
        elif kind == "cutting-point":
            predictor = np.append(np.zeros(scores.shape[1]), cutting_point(scores, labels))
        margins = _margins(scores, predictor)
        platt = fit_logistic(margins[labels.known][:, None], labels.applied[labels.known])
        return cls(np.concatenate(platt), predictor)

    @property
    def threshold(self) -> float:
        """The probability at a margin of 0."""
        return float(expit(self.platt[1]))

    def decision(self, scores: Floats) -> Decision:
        (slope, intercept), margins = self.platt, _margins(scores, self.predictor)
        return Decision(expit(slope * margins + intercept), margins > 0)

    def to_arrays(self) -> Arrays:
        return {name: array for name, array in vars(self).items() if array is not None}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(arrays["platt"], arrays.get("predictor"))


def best_thresholds(scores: Floats, labels: Labels) -> Floats:
    """Each case's ideal threshold: midway between the two scores where it misclassifies the fewest articles."""
    order = np.argsort(-scores, axis=1, kind="stable")
    gains = np.take_along_axis(np.where(labels.applied, 1, -labels.known.astype(int)), order, 1)
    taken = np.pad(gains.cumsum(1), ((0, 0), (1, 0))).argmax(1)
    ranked, beyond = np.take_along_axis(scores, order, 1), scores.std(1, keepdims=True)
    edges = np.hstack([ranked[:, :1] + beyond, ranked, ranked[:, -1:] - beyond])
    cases = np.arange(len(scores))
    return np.asarray((edges[cases, taken] + edges[cases, taken + 1]) / 2)


def _threshold_predictor(scores: Floats, labels: Labels) -> Floats:
    """Elisseeff and Weston's regression from a case's scores to its ideal threshold.

    It has a ridge penalty, because there may be fewer held-out cases than articles.
    """
    from sklearn.linear_model import RidgeCV

    targets = best_thresholds(scores, labels)
    if len(scores) == 1:
        return np.append(np.zeros(scores.shape[1]), targets)
    model = RidgeCV(_PENALTIES * max(float(scores.var()), 1e-12)).fit(scores.astype(np.float64), targets)
    return np.append(model.coef_, model.intercept_)


def _margins(scores: Floats, predictor: Floats | None) -> Floats:
    return scores if predictor is None else np.asarray(scores - (scores @ predictor[:-1] + predictor[-1])[:, None])
