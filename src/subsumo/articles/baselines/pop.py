"""The same articles for every case."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.articles.decisions import Decision
from subsumo.articles.features.vectoriser import Features
from subsumo.articles.model import ArticleModel
from subsumo.articles.training_set import TrainingSet
from subsumo.messages import Message


@dataclass(kw_only=True, eq=False)
class POP(ArticleModel):
    """A baseline that chooses the commonest articles, whatever the text.

    An article's probability is the fraction of the training cases that have it.

    Args:
        top: How many articles to choose. The DPAM paper takes 5.

    Example:
        >>> POP(top=3).method
        'pop'
    """

    method: ClassVar[str] = "pop"

    top: int = 5

    def check_options(self) -> None:
        super().check_options()
        self._require("top", self.top >= 1, Message("rule.at_least_1"))

    def _fit(self, training: TrainingSet) -> tuple[Ints, Decision]:
        (examples, held_out), rows = training.split(self.seed)
        self._frequencies = examples.labels.applied.sum(0) / examples.labels.known.sum(0).clip(1)
        return rows, self._decide(held_out.features)

    def _decide(self, batch: Sequence[Features]) -> Decision:
        places = np.argsort(-self._frequencies, kind="stable").argsort()
        return Decision(*(np.tile(row, (len(batch), 1)) for row in (self._frequencies, places < self.top)))

    def _attributions(self, features: Features, starts: Ints, articles: Ints) -> Floats:
        return np.zeros((len(starts), len(articles)))

    @property
    def _own_thresholds(self) -> Floats:
        return np.full(len(self._frequencies), np.sort(self._frequencies)[-self.top :][0])

    def _to_arrays(self) -> Arrays:
        return {"shares": self._frequencies}

    def _restore(self, arrays: Arrays) -> None:
        self._frequencies = arrays["shares"]
