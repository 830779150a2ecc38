"""Calibration: measuring it in bins, and fitting the logistic regression that turns scores into probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from subsumo._core.compute import Bools, Floats

_BINS = 10  # The usual number in a reliability diagram. Not tuned.


@dataclass(frozen=True, kw_only=True)
class Bin:
    """A point of a reliability diagram: `count` answers, their mean `probability`, and the fraction that is `right`."""

    probability: float
    right: float
    count: int


def calibration_bins(probabilities: ArrayLike, right: ArrayLike) -> tuple[Bin, ...]:
    """Ten bins of equal count, from the least likely."""
    stated, outcomes = np.asarray(probabilities), np.asarray(right)
    parts = np.array_split(np.argsort(stated, kind="stable"), _BINS)
    return tuple(
        Bin(probability=float(stated[rows].mean()), right=float(outcomes[rows].mean()), count=len(rows))
        for rows in parts
        if len(rows)
    )


def calibration_error(bins: Sequence[Bin]) -> float:
    """Expected calibration error: the mean gap between the stated probability and the fraction that is right."""
    return sum(b.count * abs(b.probability - b.right) for b in bins) / max(sum(b.count for b in bins), 1)


def fit_logistic(features: Floats, true: Bools) -> tuple[Floats, Floats]:
    """The weights and the bias of a logistic regression. The features may be of any scale."""
    from sklearn.linear_model import LogisticRegression

    mean, spread = features.mean(0, dtype=np.float64), features.std(0, dtype=np.float64).clip(1e-6)
    # Add the mean row twice, as true and as false, so that even a handful of cases has both outcomes.
    standard = np.vstack([features, mean, mean])
    standard -= mean
    standard /= spread
    model = LogisticRegression(solver="newton-cholesky").fit(standard, np.append(true, [False, True]))
    weights = model.coef_[0] / spread
    return weights, model.intercept_ - weights @ mean
