"""ML-kNN (Zhang and Zhou, 2007): Bayes' rule on how many of a case's neighbours have each article."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from subsumo._core.compute import Arrays, Bools, Floats, Ints
from subsumo.articles.baselines.base import VectorBaseline
from subsumo.articles.labels import Labels
from subsumo.messages import Message

_SMOOTHING = 1  # Laplace smoothing. Not tuned.
_BATCH = 512  # How many cases' neighbours are found at once. It bounds the memory, and does not affect the result.


@dataclass(kw_only=True, eq=False)
class MLKNN(VectorBaseline):
    """ML-kNN (Zhang and Zhou, 2007), a baseline. Its scores are each article's posterior log-odds.

    Args:
        neighbours: How many neighbours vote. On validation cases, 20 beat 10.

    Example:
        >>> MLKNN(neighbours=10).method
        'ml-knn'
    """

    method: ClassVar[str] = "ml-knn"

    neighbours: int = 20

    def check_options(self) -> None:
        super().check_options()
        self._require("neighbours", self.neighbours >= 1, Message("rule.at_least_1"))

    def _train(self, vectors: Floats, labels: Labels) -> Arrays:
        log_odds = posterior_log_odds(vectors, labels, min(self.neighbours, len(vectors) - 1))
        return {"vectors": vectors.astype(np.float16), "applied": labels.applied, "log_odds": log_odds}

    def _scores(self, vectors: Floats, learned: Arrays) -> Floats:
        log_odds = learned["log_odds"]
        votes = _votes(vectors @ learned["vectors"].astype(np.float64).T, learned["applied"], len(log_odds) - 1)
        return np.take_along_axis(log_odds, votes, 0)


def posterior_log_odds(vectors: Floats, labels: Labels, neighbours: int) -> Floats:
    """Row n has each article's log-odds for a case with that article in n of its neighbours. Vectors have length 1."""
    parts = []
    for start in range(0, len(vectors), _BATCH):
        similarity = vectors[start : start + _BATCH] @ vectors.T
        np.fill_diagonal(similarity[:, start:], -np.inf)  # A case is not its own neighbour.
        parts.append(_votes(similarity, labels.applied, neighbours))
    votes = np.vstack(parts)

    def log_joint(cases: Bools) -> Floats:
        """The prior of these cases' class, times its likelihood of each number of votes."""
        counts = np.array([(cases & (votes == n)).sum(0) for n in range(neighbours + 1)]) + _SMOOTHING
        return np.asarray(np.log((cases.sum(0) + _SMOOTHING) * counts / counts.sum(0)))

    return log_joint(labels.applied) - log_joint(labels.known & ~labels.applied)


def _votes(similarity: Floats, applied: Bools, neighbours: int) -> Ints:
    # Rounded, so that a tie between copies of a case does not turn on how the batch was multiplied.
    nearest = np.argsort(-similarity.round(9), axis=1, kind="stable")[:, :neighbours]
    return np.asarray(applied[nearest].sum(1))
