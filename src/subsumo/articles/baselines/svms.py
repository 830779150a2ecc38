"""One SVM an article, with LibSVM and its default Gaussian kernel: each alone, or in a chain."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from subsumo import progress
from subsumo._core.compute import Arrays, Bools, Floats
from subsumo.articles.baselines.base import VectorBaseline
from subsumo.articles.labels import Labels
from subsumo.messages import Message


@dataclass(kw_only=True, eq=False)
class BSVM(VectorBaseline):
    """Binary relevance, a baseline: one Gaussian SVM for each article, whose two classes weigh the same.

    Args:
        cost: LibSVM's C. On validation cases, 3 beat 1.

    Example:
        >>> BSVM(cost=1.0).method
        'bsvm'
    """

    method: ClassVar[str] = "bsvm"

    cost: float = 3.0

    def check_options(self) -> None:
        super().check_options()
        self._require("cost", 0 < self.cost < float("inf"), Message("rule.above_0"))

    def _add_link(self, kernel: Floats, own: Bools, of_training: Bools) -> None:
        """A hook for `CC`, which updates `kernel` so that later articles see this one. Here it does nothing."""

    def _train(self, vectors: Floats, labels: Labels) -> Arrays:
        from sklearn.svm import SVC

        kernel, duals, bias = (
            _gaussian(vectors, vectors),
            np.zeros(labels.applied.shape),
            np.zeros(len(self.catalogue_)),
        )
        order = np.argsort(-labels.applied.sum(0), kind="stable")
        for article in progress.tracked("Training the SVMs", order):
            rows = np.flatnonzero(labels.known[:, article])
            true = labels.applied[rows, article]
            if true.all() or not true.any():
                bias[article] = 1 if true.any() else -1
            else:
                svm = SVC(C=self.cost, kernel="precomputed", class_weight="balanced")
                svm.fit(kernel if len(rows) == len(kernel) else kernel[np.ix_(rows, rows)], true)
                duals[rows[svm.support_], article], [bias[article]] = svm.dual_coef_[0], svm.intercept_
            self._add_link(kernel, labels.applied[:, article], labels.applied[:, article])
        cases = {"vectors": vectors.astype(np.float16), "applied": labels.applied}
        return cases | {"duals": duals.astype(np.float32), "bias": bias, "order": order}

    def _scores(self, vectors: Floats, learned: Arrays) -> Floats:
        kernel = _gaussian(vectors, learned["vectors"].astype(np.float64))
        scores = np.zeros((len(vectors), len(learned["bias"])))
        for article in learned["order"]:
            scores[:, article] = kernel @ learned["duals"][:, article] + learned["bias"][article]
            self._add_link(kernel, scores[:, article] > 0, learned["applied"][:, article])
        return scores


@dataclass(kw_only=True, eq=False)
class CC(BSVM):
    """Classifier chains (Read et al., 2011), a baseline: those SVMs in order, from the commonest article.

    Each SVM also sees the earlier articles: the true ones in training, and the predicted ones afterwards.

    Args:
        link_weight: What each earlier article on which two cases differ adds to their squared distance, which is
            about 2 for unrelated cases. On validation cases, 0.03 beat 0.1.

    Example:
        >>> CC(link_weight=0.1).method
        'cc'
    """

    method: ClassVar[str] = "cc"

    link_weight: float = 0.03

    def check_options(self) -> None:
        super().check_options()
        self._require("link_weight", 0 <= self.link_weight < float("inf"), Message("rule.not_negative"))

    def _add_link(self, kernel: Floats, own: Bools, of_training: Bools) -> None:
        np.multiply(kernel, np.exp(-self.link_weight), out=kernel, where=own[:, None] != of_training)


def _gaussian(first: Floats, second: Floats) -> Floats:
    """exp(-|a - b|²) for vectors of length 1."""
    kernel = first @ (2 * second.T)
    kernel -= 2
    return np.exp(kernel, out=kernel)
