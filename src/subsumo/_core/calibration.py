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


def fit_logistic(features: Floats, true: Bools, row_weights: Floats | None = None) -> tuple[Floats, Floats]:
    """The weights and the bias of a logistic regression. The features may be of any scale."""
    from sklearn.linear_model import LogisticRegression

    mean, spread = features.mean(0, dtype=np.float64), features.std(0, dtype=np.float64).clip(1e-6)
    # Add the mean row twice, as true and as false, so that even a handful of cases has both outcomes.
    standard = np.vstack([features, mean, mean])
    standard -= mean
    standard /= spread
    row_weights = None if row_weights is None else np.append(row_weights, [1, 1])
    model = LogisticRegression(solver="newton-cholesky").fit(standard, np.append(true, [False, True]), row_weights)
    weights = model.coef_[0] / spread
    return weights, model.intercept_ - weights @ mean


def fit_listwise(features: Floats, true: Bools, known: Bools, row_weights: Floats) -> Floats:
    """The weights of a softmax over each row's candidates, by Newton's method. A row's true ones share it equally.

    `features` has the shape (rows, candidates, features). A candidate that is not `known` takes no part.
    """
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    centred = features - features.mean(1, keepdims=True)
    spread = centred.std((0, 1), dtype=np.float64).clip(1e-6).astype(np.float32)
    centred /= spread
    flat, targets = centred.reshape(-1, len(spread)), true / true.sum(1, keepdims=True)
    weighted = row_weights[:, None].astype(np.float32)

    def log_shares(weights: Floats) -> Floats:
        return np.asarray(log_softmax(np.where(known, centred @ weights.astype(np.float32), -1e9), axis=1))

    def loss(weights: Floats) -> tuple[float, Floats]:
        logarithms = log_shares(weights)
        errors = (weighted * (np.exp(logarithms) - targets)).astype(np.float32)
        return float(weights @ weights / 2 - (weighted * targets * logarithms).sum()), weights + errors.ravel() @ flat

    def hessian(weights: Floats) -> Floats:
        shares = np.exp(log_shares(weights)).astype(np.float32)
        means = np.einsum("rc,rcf->rf", shares, centred)
        second = (flat * (weighted * shares).reshape(-1, 1)).T @ flat
        return np.asarray(second - (means * weighted).T @ means + np.eye(len(spread)))

    found = minimize(loss, np.zeros(len(spread)), jac=True, hess=hessian, method="trust-exact", options={"gtol": 0.5})
    return np.asarray(found.x / spread)
