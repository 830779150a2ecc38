"""A picture of a collection, as one page. It keeps counts and no rows, so memory does not grow with the collection."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from decimal import Decimal
from itertools import accumulate
from math import floor, log10
from typing import Any, NamedTuple

from subsumo.courts.found import plain
from subsumo.courts.outcomes import OUTCOME_NAMES
from subsumo.records import RowId
from subsumo.records.extractions import Defendant, Extraction
from subsumo.report.html import environment

_FIELDS = "court", "number", "date", "instance", "cause", "outcome", "articles", "parties", "defendants", "awards"
_CUSTODY = "有期徒刑", "拘役"
# The upper ends of the bands of sentences, in months. The Criminal Law draws its lines at these.
_BANDS = 6, 12, 24, 36, 60, 84, 120, 180, 300


class Spread(NamedTuple):
    """How many values there are, and their quartiles. The outer two are each one of the values."""

    size: int
    lower: float
    median: float
    upper: float

    @classmethod
    def of(cls, counts: Counter[float]) -> "Spread":
        values = sorted(counts)
        ranks = list(accumulate(counts[value] for value in values))
        size = ranks[-1]
        lower, below, above, upper = (
            values[bisect_left(ranks, rank)] for rank in (size / 4, size / 2, (size + 1) / 2, 3 * size / 4)
        )
        return cls(size, lower, plain(round(Decimal(below + above) / 2, 2)), upper)


class Overview:
    """Counts of a collection. A later copy of a judgment is counted as a copy, and in nothing else."""

    def __init__(self) -> None:
        self.totals, self.skipped = Counter[str](), Counter[str]()
        self.by: dict[str, Counter[Any]] = defaultdict(Counter)
        self.found: dict[str, Counter[str]] = defaultdict(Counter)
        self.awards: dict[str, Counter[int]] = defaultdict(Counter)
        # By charge, then by "year", "court" or "all", then by that year or court: how many got each term.
        self._months: dict[str, dict[str, dict[Hashable, Counter[float]]]] = {}

    def add(self, case: Extraction) -> None:
        if case.duplicate_of is not None:
            self.totals["copies"] += 1
            return
        year, kind = case.date and case.date[:4], case.case_type or ""
        self.totals.update(cases=1, defendants=len(case.defendants), awards=len(case.awards), unread=bool(case.unread))
        self._count(year=year, court=case.court, outcome=case.outcome, cause=kind != "criminal" and case.cause)
        self.by["kind"][kind] += 1
        self.by["respondent"].update(case.respondents)
        self.by["charge"].update({charge for defendant in case.defendants for charge in defendant.charges})
        self.found[kind].update(name for name in _FIELDS if getattr(case, name))
        for defendant in case.defendants:
            self._add_sentence(defendant, {"all": "", "year": year, "court": case.court})
        for award in case.awards:
            if award.amount and award.currency:
                self.awards[award.currency][max(floor(log10(award.amount)), 0)] += 1

    def skip(self, name: RowId, reason: str, detail: str) -> None:
        self.skipped[reason] += 1

    def page(self) -> Iterator[str]:
        """The page, in parts. It opens in the language of most of the judgments."""
        is_english = 2 * self.by["kind"]["human-rights"] > self.totals["cases"]
        return (
            environment()
            .get_template("collection.html")
            .generate(
                overview=self,
                fields=_FIELDS,
                bands=_BANDS,
                outcomes=OUTCOME_NAMES,
                title="",
                language="en" if is_english else "zh",
            )
        )

    def charges(self) -> list[tuple[str, Spread]]:
        """The months of custody for each charge that stood alone, commonest first."""
        spreads = ((charge, Spread.of(groups["all"][""])) for charge, groups in self._months.items())
        return sorted(spreads, key=lambda pair: -pair[1].size)

    def spreads(self, charge: str, by: str) -> list[tuple[Any, Spread]]:
        """The same for one charge, by "year" in order or by "court" with the busiest first."""
        spreads = [(key, Spread.of(counts)) for key, counts in self._months[charge][by].items() if key]
        return sorted(spreads, key=lambda pair: (0 if by == "year" else -pair[1].size, str(pair[0])))

    def _count(self, **values: object) -> None:
        for name, value in values.items():
            if value:
                self.by[name][value] += 1

    def _add_sentence(self, defendant: Defendant, keys: dict[str, Hashable]) -> None:
        self._count(penalty=defendant.penalty)
        if defendant.penalty not in _CUSTODY or not defendant.months:
            return
        self.by["band"][min(bisect_left(_BANDS, defendant.months), len(_BANDS) - 1)] += 1
        if len(defendant.charges) == 1:
            groups = self._months.setdefault(defendant.charges[0], {by: defaultdict(Counter) for by in keys})
            for by, key in keys.items():
                groups[by][key][defendant.months] += 1
