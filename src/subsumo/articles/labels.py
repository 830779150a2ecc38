"""Which articles apply to which cases, as matrices, and how the cases are split for validation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from subsumo._core.compute import Bools, Ints
from subsumo.records import Case


@dataclass(frozen=True)
class Labels:
    """A row a case and a column an article. Where `known` is false, `applied` is false and means nothing."""

    applied: Bools
    known: Bools

    @classmethod
    def of(cls, cases: Sequence[Case], articles: Sequence[str]) -> Self:
        """Labels outside `articles` are left out."""
        columns = {article: column for column, article in enumerate(articles)}
        applied = np.zeros((len(cases), len(articles)), bool)
        unknown = np.zeros_like(applied)
        for row, case in enumerate(cases):
            applied[row, [columns[a] for a in case.articles if a in columns]] = True
            unknown[row, [columns[a] for a in case.unknown if a in columns]] = True
        return cls(applied, applied | ~unknown)

    def __len__(self) -> int:
        return len(self.applied)

    def __getitem__(self, rows: Ints | Bools) -> "Labels":
        return Labels(self.applied[rows], self.known[rows])

    def folds(self, count: int, seed: int) -> Ints:
        """A fold for each case. Cases are dealt out by their rarest article, so every fold gets its share of it."""
        rarity = self.applied.sum(0).argsort(kind="stable").argsort()
        rarest = np.where(self.applied, rarity, len(rarity)).min(1)
        order = np.lexsort((np.random.default_rng(seed).random(len(self)), rarest))
        return order.argsort() % count
