"""Cases in the order of their dates."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from subsumo._core.compute import Bools, Floats
from subsumo.errors import SubsumoWarning
from subsumo.messages import Message
from subsumo.records import Case
from subsumo.text.years import in_years

# With fewer dated cases, the latest third says less than a cross-validation of them all. Not tuned.
FEWEST_DATED = 300
# Of three and six, six kept a recall of 0.9 better on later validation cases.
_PERIODS, _CASES_A_PERIOD = 6, 100


@dataclass(frozen=True)
class Timeline:
    """`places` has each case's rank by date, from just over 0 to just under 1. It is NaN for a case with no date."""

    places: Floats

    @classmethod
    def of(cls, cases: Sequence[Case]) -> Self | None:
        """None if few of the cases have dates, or if those do not tell early cases from late ones."""
        years = np.array([in_years(case.date) for case in cases], np.float64)
        dated = np.flatnonzero(~np.isnan(years))
        if len(dated) < FEWEST_DATED or np.ptp(np.quantile(years[dated], [1 / 3, 2 / 3])) == 0:
            return None
        # Cases of one date are shuffled, as a file is often sorted by article.
        order = np.lexsort((np.random.default_rng(0).random(len(dated)), years[dated]))
        places = np.full(len(cases), np.nan)
        places[dated[order]] = (np.arange(len(dated)) + 0.5) / len(dated)
        return cls(places)

    def latest(self, share: float) -> Bools:
        return np.asarray(self.places >= 1 - share)

    def periods(self) -> list[Bools]:
        """Stretches of time with as many cases each."""
        count = min(_PERIODS, int((~np.isnan(self.places)).sum()) // _CASES_A_PERIOD)
        return [np.floor(self.places * count) == period for period in range(count)]


def warn_of_unread_dates(cases: Sequence[Case]) -> None:
    if unread := [case for case in cases if case.date and in_years(case.date) is None]:
        message = Message("dates_unread", count=len(unread), first=unread[0].id, date=unread[0].date[:40])
        warnings.warn(message, SubsumoWarning, stacklevel=4)
