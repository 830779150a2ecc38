"""Softmax regression over many classes, with a weight only where a term and a class were seen together.

One SVM an article costs a pass over the cases for each. This learns a thousand articles in a few passes, and needs no
more memory than the cases do.
"""

import numpy as np
from scipy import sparse

from subsumo._core.compute import Bools, Floats, Ints, kernel
from subsumo.articles.linear.weights import Linear

# Both were chosen on held-out criminal cases, where a third or three times the rate did about as well.
_EPOCHS = 8
_LEARNING_RATE = 15.0
# A row is in an epoch with a chance of (_PLENTY / its rarest class's rows) ** _THINNING, which evens out the classes.
_PLENTY, _THINNING = 60, 0.7


def fit_softmax(vectors: sparse.csr_array, applied: Bools, offsets: Floats, most_weights: int) -> Linear:
    """Weights from TF-IDF `vectors`, by stochastic gradient descent. A row's classes share its probability equally.

    `offsets` has a row a text and a column a class, and is added to the scores in training alone. With the logarithm
    of each class's frequency there, the weights need not learn it (Menon et al., 2021). Minus infinity rules a
    class out.
    """
    weights = (vectors.T @ sparse.csr_array(applied, dtype=np.float32)).tocsr()
    weights.data[:] = 0
    rarest = np.where(applied, applied.sum(0), np.inf).min(1)
    chances, random = (_PLENTY / rarest) ** _THINNING, np.random.default_rng(0)
    epochs = [random.permutation(np.flatnonzero(random.random(len(applied)) < chances)) for _ in range(_EPOCHS)]
    layout = weights.indptr, weights.indices, weights.data
    _descend(vectors.indptr, vectors.indices, vectors.data, np.concatenate(epochs), applied, offsets, *layout)
    # A small weight on a common term matters more than a large one on a rare term.
    frequency = np.bincount(vectors.indices, minlength=vectors.shape[1])
    effects = np.abs(weights.data) * np.repeat(frequency**0.25, np.diff(weights.indptr))
    weights.data[np.argsort(effects)[:-most_weights]] = 0
    weights.eliminate_zeros()
    return Linear(weights, np.zeros(applied.shape[1], np.float32))


@kernel
def _descend(
    bounds: Ints,
    terms: Ints,
    values: Floats,
    order: Ints,
    applied: Bools,
    offsets: Floats,
    starts: Ints,
    classes: Ints,
    weights: Floats,
) -> None:
    for step, row in enumerate(order):
        scores = offsets[row].astype(np.float32)
        for n in range(bounds[row], bounds[row + 1]):
            for k in range(np.uint64(starts[terms[n]]), np.uint64(starts[terms[n] + 1])):
                scores[np.uint64(classes[k])] += values[n] * weights[k]
        odds = np.exp(scores - scores.max())
        rate = _LEARNING_RATE * (1 - step / len(order))
        errors = (rate * (applied[row] / applied[row].sum() - odds / odds.sum())).astype(np.float32)
        for n in range(bounds[row], bounds[row + 1]):
            for k in range(np.uint64(starts[terms[n]]), np.uint64(starts[terms[n] + 1])):
                weights[k] += values[n] * errors[np.uint64(classes[k])]
