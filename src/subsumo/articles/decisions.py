"""A model's answer for a batch of cases, and its rows as suggestions."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from subsumo._core.compute import Bools, Floats
from subsumo.records import Article, Suggestion


class Decision(NamedTuple):
    """Each has a row a case and a column an article."""

    probabilities: Floats
    chosen: Bools


class Listing:
    def __init__(self, thresholds: Floats, catalogue: Sequence[Article], *, all_articles: bool) -> None:
        self._catalogue, self._all_articles = catalogue, all_articles
        self._thresholds = [round(threshold, 3) for threshold in thresholds.tolist()]

    def of(self, decision: Decision) -> Iterator[tuple[Suggestion, ...]]:
        """Each case's, likeliest first."""
        rows, columns = np.nonzero(decision.chosen | self._all_articles)
        order = np.lexsort((-decision.probabilities[rows, columns], rows))
        rows, columns = rows[order], columns[order]
        listed = zip(columns.tolist(), *(table[rows, columns].tolist() for table in decision), strict=True)
        suggestions = (
            Suggestion(
                id=self._catalogue[column].id,
                title=self._catalogue[column].title,
                probability=round(probability, 6),
                threshold=self._thresholds[column],
                chosen=is_chosen,
            )
            for column, probability, is_chosen in listed
        )
        return (tuple(islice(suggestions, count)) for count in np.bincount(rows, minlength=len(decision.chosen)))
