"""What a user's corrections add to a trained model's log-odds, learned without the cases that it was trained on."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from subsumo import progress
from subsumo._core.compute import Bools, Floats
from subsumo.articles.features.vectoriser import Features, NgramVectoriser
from subsumo.articles.linear.head import head_vectors
from subsumo.articles.linear.weights import Linear

MOST_CASES = 10_000

# A probability counts as no further from 0 or 1 than this, so that one case can overturn it. A new article starts here.
_SUREST = 1e-3
# An article is corrected if the model is this far off for it in some case.
_WORTH_CORRECTING = 0.1
# With this L2 penalty, a corrected case ends near 85%. Terms count by idf to this power, so that a correction reaches
# cases that share its rare terms, and not all that share a court's set phrases. Neither was tuned.
_PENALTY, _RARITY = 0.02, 2
_PASSES = 25
_MOST_WEIGHTS = 1_000_000  # Four megabytes.


def corrected(probabilities: Floats, corrections: Floats) -> Floats:
    """`corrections` are in log-odds, and have one more column for each article that the model lacked."""
    padded = np.pad(probabilities, ((0, 0), (0, corrections.shape[1] - probabilities.shape[1])))
    bounded = padded.clip(_SUREST, 1 - _SUREST)
    # The change alone is added, so that articles beyond the bounds keep their order.
    return np.asarray((padded + expit(logit(bounded) + corrections) - bounded).clip(0, 1))


def fit_corrections(
    vectoriser: NgramVectoriser, batch: Sequence[Features], probabilities: Floats, targets: Floats, known: Bools
) -> Linear:
    """A logistic regression for each article with the model's log-odds as its offset, by dual coordinate descent.

    The last three arguments have a row a text and a column an article. A text that must not change has the model's own
    probabilities as its `targets`.
    """
    columns = np.flatnonzero(((np.abs(targets - probabilities) > _WORTH_CORRECTING) & known).any(0))
    offsets = logit(probabilities[:, columns].clip(_SUREST, 1 - _SUREST))
    targets, known = targets[:, columns].clip(_SUREST, 1 - _SUREST), known[:, columns]
    vectors = head_vectors(vectoriser, batch)
    terms, places = np.unique(vectors.indices, return_inverse=True)
    weights, duals = np.zeros((len(terms), len(columns)), np.float32), np.zeros(offsets.shape)
    stress, random = vectoriser.idf[terms] ** _RARITY, np.random.default_rng(0)
    for _ in progress.tracked("Learning the corrections", range(_PASSES)):
        for row in random.permutation(len(batch)):
            own = slice(*vectors.indptr[row : row + 2])
            values, at = vectors.data[own], places[own]
            direction = values * stress[at] / max(float(values**2 @ stress[at]), 1e-9)
            errors = targets[row] - expit(offsets[row] + values @ weights[at]) - _PENALTY * duals[row]
            step = known[row] * errors / (0.25 + _PENALTY)  # A quarter bounds the logistic loss's curvature.
            duals[row] += step
            weights[at] += np.outer(direction, step.astype(np.float32))
    found = sparse.coo_array(weights * (np.abs(weights) > 1e-3))
    kept = np.argsort(np.abs(found.data))[-_MOST_WEIGHTS:]
    entries = found.data[kept], (terms[found.row[kept]], columns[found.col[kept]])
    shape = len(vectoriser.keys), probabilities.shape[1]
    return Linear(sparse.csr_array(entries, shape=shape), np.zeros(shape[1], np.float32))
