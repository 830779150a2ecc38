"""What the latest year in the facts adds to each article's log-odds, as where a code was renumbered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, logit

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.articles.labels import Labels
from subsumo.text.years import latest_year

_STEPS = 11  # The log-odds may step up or down at so many quantiles of the years.
# The L2 penalty on a step. Of 1, 3 and 10, this had the best cross-validated likelihood on `civil`.
_PENALTY = 10.0
# The effects are kept only if they cut the held-out log loss by this share. They cut 1.2% on `civil`, and raised it on
# `criminal`.
_LEAST_GAIN = 0.004
_NEWTON_STEPS = 6
_SUREST = 1e-7


@dataclass(frozen=True)
class YearEffects:
    """`offsets` has a column an article, and a row for the time before each of `steps` and for that after the last.

    A text that mentions no year is left as it is.
    """

    steps: Ints
    offsets: Floats

    @classmethod
    def fit(cls, years: Ints, probabilities: Floats, labels: Labels) -> Self:
        """A ridge logistic regression for each article, with the model's own log-odds as its offset."""
        stated = years[years > 0]
        steps = np.unique(np.quantile(stated, np.arange(1, _STEPS + 1) / (_STEPS + 1), method="higher"))
        # A row for each stretch of years: which steps it is past, less the share of all the cases that are.
        levels = np.tri(len(steps) + 1, len(steps), -1) - (stated[:, None] >= steps).mean(0)
        stretches = np.eye(len(levels))[np.searchsorted(steps, years, "right")] * (years > 0)[:, None]
        log_odds, weights = logit(probabilities.clip(_SUREST, 1 - _SUREST)), np.zeros((len(steps), len(labels.known.T)))
        for _ in range(_NEWTON_STEPS):
            fitted = expit(log_odds + stretches @ (levels @ weights))
            errors = stretches.T @ ((labels.applied - fitted) * labels.known)
            curvature = stretches.T @ (fitted * (1 - fitted) * labels.known)
            hessians = np.einsum("sa,si,sj->aij", curvature, levels, levels) + _PENALTY * np.eye(len(steps))
            gradients = levels.T @ errors - _PENALTY * weights
            weights += np.linalg.solve(hessians, gradients.T[..., None])[..., 0].T.clip(-1, 1)
        return cls(steps.astype(np.int32), (levels @ weights).astype(np.float32))

    def shifted(self, probabilities: Floats, years: Ints) -> Floats:
        offsets = self.offsets[np.searchsorted(self.steps, years, "right")] * (years > 0)[:, None]
        return np.asarray(expit(logit(probabilities) + offsets))

    def to_arrays(self) -> Arrays:
        return dict(vars(self))


def years_of(texts: Sequence[str]) -> Ints:
    return np.fromiter(map(latest_year, texts), np.int32, len(texts))


def fit_if_useful(years: Ints, probabilities: Floats, labels: Labels, folds: Ints) -> tuple[YearEffects | None, Floats]:
    """The effects, if cross-validation shows a gain, and the probabilities with each fold shifted by the others'."""
    if len(np.unique(folds[years > 0])) < 2:
        return None, probabilities
    shifted = probabilities.copy()
    for own in (folds == fold for fold in np.unique(folds)):
        effects = YearEffects.fit(years[~own], probabilities[~own], labels[~own])
        shifted[own] = effects.shifted(probabilities[own], years[own])
    if _log_loss(shifted, labels) > (1 - _LEAST_GAIN) * _log_loss(probabilities, labels):
        return None, probabilities
    return YearEffects.fit(years, probabilities, labels), shifted


def _log_loss(probabilities: Floats, labels: Labels) -> float:
    likelihoods = np.where(labels.applied, probabilities, 1 - probabilities)[labels.known]
    return float(-np.log(likelihoods.clip(_SUREST)).sum())
