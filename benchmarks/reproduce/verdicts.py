"""From measured differences to a verdict on a claim. The rule is the same for every claim, and the pages state it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, stdev
from typing import Self

from scipy import stats

HOLDS, FAILS, UNTOLD = "holds", "does not hold", "cannot be told here"


@dataclass(frozen=True)
class Difference:
    """A mean difference, half the width of its 95% interval, and the two-sided p-value."""

    mean: float
    margin: float
    p: float

    @classmethod
    def paired(cls, first: Sequence[float], second: Sequence[float]) -> Self:
        """Student's paired test."""
        gaps = [a - b for a, b in zip(first, second, strict=True)]
        error = stdev(gaps) / math.sqrt(len(gaps)) if len(gaps) > 1 else math.inf
        return cls._of(mean(gaps), error, max(len(gaps) - 1, 1))

    @classmethod
    def single(cls, gap: float, repeats: Sequence[float]) -> Self:
        """Between two single runs, each taken to vary as much as `repeats` do."""
        return cls._of(gap, math.sqrt(2) * stdev(repeats) if len(repeats) > 1 else math.inf, max(len(repeats) - 1, 1))

    @classmethod
    def _of(cls, gap: float, error: float, freedom: int) -> Self:
        p = 2 * stats.t.sf(abs(gap) / max(error, 1e-12), freedom)
        return cls(gap, float(stats.t.ppf(0.975, freedom) * error), float(p))

    def verdict(self, claimed: float = 0.0) -> str:
        """It holds if the interval is above 0, and fails if the interval stays below the `claimed` gain."""
        if self.mean - self.margin > 0:
            return HOLDS
        return FAILS if self.mean + self.margin < claimed else UNTOLD

    @property
    def cell(self) -> str:
        """For a table: in bold if the interval leaves out 0."""
        text = f"{signed(self.mean)} ± {short(self.margin)}"
        return f"**{text}**" if abs(self.mean) > self.margin else text

    def __str__(self) -> str:
        p = "p < .001" if self.p < 0.001 else f"p = {short(self.p)}"
        return f"{signed(self.mean)} ± {short(self.margin)} ({p})"


@dataclass(frozen=True)
class Claim:
    """`ours` has the difference on each set, or for each condition. `claimed` is the gain that the paper reports."""

    text: str
    paper: str
    claimed: float
    ours: dict[str, Difference]

    @property
    def verdicts(self) -> dict[str, str]:
        return {name: difference.verdict(self.claimed) for name, difference in self.ours.items()}


def short(number: float, digits: int = 3) -> str:
    """Without the zero before the point."""
    return f"{number:.{digits}f}".replace("0.", ".", abs(number) < 1)


def signed(number: float) -> str:
    return ("+" if round(number, 3) >= 0 else "−") + short(abs(number))
