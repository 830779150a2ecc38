"""Thresholds for the precision or the recall that a user asks for."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from subsumo._core.compute import Bools, Floats
from subsumo.articles.labels import Labels
from subsumo.errors import ModelError, OptionError
from subsumo.messages import Message

# Steps of 0.1 in log-odds, from 0.03% to 99.9%. A finer grid would only lengthen the manifest. Not tuned.
_THRESHOLDS = expit(np.linspace(-8, 7, 151)).round(5)
# A threshold that chooses fewer articles than this is left out, as its precision is mostly noise. Not tuned.
_FEWEST_CHOSEN = 10
# With this margin, a precision and a recall of 0.9 held on later validation cases of `echr`. With none, one gave .877.
_STANDARD_ERRORS = 2


class OperatingPoint(NamedTuple):
    """What one threshold for all articles gave on held-out cases, counting every article of every case."""

    threshold: float
    precision: float
    recall: float


def operating_points(probabilities: Floats, labels: Labels) -> list[OperatingPoint]:
    """The precision and recall of each threshold, from the lowest threshold to the highest."""
    return _listed(_rates(probabilities, labels, 0))


def cautious_operating_points(probabilities: Floats, labels: Labels, periods: Sequence[Bools]) -> list[OperatingPoint]:
    """The least that each threshold gave in any of the `periods`, less its sampling error.

    New cases come from a period of their own, and mostly a worse one than the mean of those that a model knows.
    A period in which the catalogue's articles were hardly ever applied, as before a new code, says nothing of them.
    """
    telling = [rows for rows in periods if labels.applied[rows].sum() >= _FEWEST_CHOSEN]
    if not telling:
        return operating_points(probabilities, labels)
    return _listed(np.min([_rates(probabilities[rows], labels[rows], _STANDARD_ERRORS) for rows in telling], axis=0))


def _rates(probabilities: Floats, labels: Labels, standard_errors: float) -> Floats:
    """A row of precisions and one of recalls. A threshold that chooses too few articles has NaN."""
    every, true = np.sort(probabilities[labels.known]), np.sort(probabilities[labels.applied])
    chosen, right = (len(ranked) - np.searchsorted(ranked, _THRESHOLDS, "right") for ranked in (every, true))
    totals = np.array([chosen, np.full(len(chosen), len(true))]).clip(1)
    rates = right / totals
    least = (rates - standard_errors * np.sqrt(rates * (1 - rates) / totals)).clip(0)
    return np.where(chosen >= min(_FEWEST_CHOSEN, len(true)), least, np.nan)


def _listed(rates: Floats) -> list[OperatingPoint]:
    rows = np.column_stack([_THRESHOLDS, *rates])
    return [OperatingPoint(*row) for row in rows[~np.isnan(rates[0])].round(5).tolist()]


def choose_operating_point(
    options: Sequence[OperatingPoint], precision: float | None, recall: float | None
) -> OperatingPoint:
    """Of the points that reach the wanted precision, the one with the highest recall; or the other way round."""
    if precision is not None and recall is not None:
        raise OptionError(Message("precision_and_recall"))
    name, other, wanted = ("recall", "precision", recall) if precision is None else ("precision", "recall", precision)
    if wanted is None or not 0 < wanted <= 1:
        raise OptionError(Message("target_out_of_range", name=name, wanted=wanted))
    if not options:
        raise ModelError(Message("no_operating_points", name=name))
    if not (enough := [option for option in options if getattr(option, name) >= wanted]):
        most = int(1000 * max(getattr(option, name) for option in options)) / 1000
        raise OptionError(Message("target_unreachable", name=name, wanted=wanted, most=most))
    return max(enough, key=lambda option: (getattr(option, other), getattr(option, name)))
