"""A model's answer for a batch of cases, and one case's row of it as suggestions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subsumo.compute import Bools, Floats
from subsumo.records import Article, Suggestion


class Decision(NamedTuple):
    """Each has a row a case and a column an article."""

    probabilities: Floats
    chosen: Bools


class Listing:
    def __init__(self, thresholds: Floats, catalogue: Sequence[Article], *, all_articles: bool) -> None:
        self._catalogue, self._all_articles = catalogue, all_articles
        self._thresholds = [round(threshold, 3) for threshold in thresholds.tolist()]

    def of(self, probabilities: Floats, chosen: Bools) -> tuple[Suggestion, ...]:
        """Likeliest first."""
        columns = np.flatnonzero(chosen | self._all_articles)
        columns = columns[np.argsort(-probabilities[columns], kind="stable")]
        rows = zip(columns.tolist(), probabilities[columns].tolist(), chosen[columns].tolist(), strict=True)
        return tuple(
            Suggestion(
                id=self._catalogue[column].id,
                title=self._catalogue[column].title,
                probability=round(probability, 6),
                threshold=self._thresholds[column],
                chosen=is_chosen,
            )
            for column, probability, is_chosen in rows
        )
