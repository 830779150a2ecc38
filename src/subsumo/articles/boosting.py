"""Gradient boosting of stumps, each of which asks whether a text has one term. Their sum is a weight for each term.

A library's trees would need a dense copy of the terms for every article and fold, and deeper ones did no better.
"""

import numpy as np

from subsumo.compute import Bools, Floats, Ints, kernel

_ROUNDS, _STEP, _PENALTY = 150, 0.1, 3.0
# Each round sees one share of the candidates, so that near synonyms all get weight.
_SHARES = 10


@kernel
def fit_stumps(bounds: Ints, rows: Ints, true: Bools, costs: Floats, candidates: Ints) -> tuple[Floats, float]:
    """A weight for each of the `candidates`, columns of a CSC matrix, and a bias: how the log-odds differ from usual.

    `costs` weigh the rows, and some true row must have one.
    """
    usual = np.log((costs * true).sum() / ((costs * ~true).sum() + 1))
    log_odds, weights, bias = np.full(len(true), usual), np.zeros(len(candidates)), 0.0
    for round_ in range(_ROUNDS):
        probabilities = 1 / (1 + np.exp(-log_odds))
        errors, curvatures = costs * (true - probabilities), costs * probabilities * (1 - probabilities)
        all_errors, all_curvatures = errors.sum(), curvatures.sum()
        best, most, present, absent = 0, 0.0, 0.0, 0.0
        for n in range(round_ % _SHARES, len(candidates), _SHARES):
            error = curvature = 0.0
            for row in rows[bounds[candidates[n]] : bounds[candidates[n] + 1]]:
                error, curvature = error + errors[row], curvature + curvatures[row]
            inside = error / (curvature + _PENALTY)
            outside = (all_errors - error) / (all_curvatures - curvature + _PENALTY)
            gain = inside * error + outside * (all_errors - error)
            if gain > most:
                best, most, present, absent = n, gain, _STEP * inside, _STEP * outside
        weights[best] += present - absent
        bias += absent
        log_odds += absent
        log_odds[rows[bounds[candidates[best]] : bounds[candidates[best] + 1]]] += present - absent
    return weights, bias
