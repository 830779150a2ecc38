"""Linear SVMs, one an article, each seeing the terms through its own weights.

A library solver would need a rescaled copy of the matrix for every article and fold. This one is the dual
coordinate descent of Hsieh et al. (2008) for the squared hinge loss, with the scales and the choice of
rows inside the loop.
"""

import numpy as np

from subsumo._core.compute import Floats, Ints, kernel

_TOLERANCE = 0.1
_MOST_PASSES = 200


@kernel
def fit_svm(
    bounds: Ints, terms: Ints, values: Floats, rows: Ints, signs: Floats, costs: Floats, squared_scales: Floats
) -> tuple[Floats, float]:
    """Weights and bias from `rows` of a CSR matrix. The weights apply to the unscaled terms.

    `signs` (+1 or -1) and `costs` (C) have an entry for each of `rows`.
    """
    np.random.seed(0)
    weights = np.zeros(len(squared_scales), np.float32)
    bias = 0.0
    duals = np.zeros(len(rows))
    curvature = np.zeros(len(rows))
    active = np.arange(len(rows))
    shrink_above = np.inf
    for _ in range(_MOST_PASSES):
        np.random.shuffle(active)
        highest, lowest, kept = -np.inf, np.inf, 0
        for n in active:
            own_terms = terms[bounds[rows[n]] : bounds[rows[n] + 1]].view(np.uint32)  # Unsigned: no wraparound test.
            own_values = values[bounds[rows[n]] : bounds[rows[n] + 1]]
            score = np.float32(0)
            for k in range(len(own_terms)):
                score += weights[own_terms[k]] * own_values[k]
            gradient = signs[n] * (score + bias) - 1 + duals[n] / (2 * costs[n])
            if duals[n] == 0 and gradient > shrink_above:
                continue
            active[kept] = n
            kept += 1
            projected = min(gradient, 0.0) if duals[n] == 0 else gradient
            highest, lowest = max(highest, projected), min(lowest, projected)
            if projected == 0:
                continue
            if curvature[n] == 0:
                length = np.float32(0)
                for k in range(len(own_terms)):
                    length += squared_scales[own_terms[k]] * own_values[k] * own_values[k]
                curvature[n] = length + 1 + 1 / (2 * costs[n])
            change = max(-gradient / curvature[n], -duals[n])
            duals[n] += change
            step = np.float32(change * signs[n])
            bias += change * signs[n]
            for k in range(len(own_terms)):
                weights[own_terms[k]] += step * squared_scales[own_terms[k]] * own_values[k]
        if max(highest, -lowest) > _TOLERANCE:
            active, shrink_above = active[:kept], highest if highest > 0 else np.inf
        elif kept < len(rows) and shrink_above < np.inf:
            active, shrink_above = np.arange(len(rows)), np.inf  # Check the rows that were set aside.
        else:
            break
    return weights, bias
