"""Where the marks of a plot stand. The templates draw them as SVG, so a report needs no plotting library."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from subsumo._core.calibration import Bin

LEFT, RIGHT, TOP, BOTTOM = 44, 404, 12, 252
_SHARES = (0, 0.25, 0.5, 0.75, 1)


class Point(NamedTuple):
    x: float
    y: float
    label: str


class Plot(NamedTuple):
    """Each tick has its place and its label. The vertical axis is from 0 to 1."""

    points: list[Point]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def by_frequency(names: Iterable[str], counts: Iterable[int], scores: Iterable[float]) -> Plot:
    """Scores against counts on a logarithmic axis. What never occurs has no score."""
    rows = [row for row in zip(names, counts, scores, strict=True) if row[1]]
    decades = math.ceil(math.log10(max([10, *(count for _, count, _ in rows)])))
    points = [(count, score, f"{name}: {score:.2f} ({count:,})") for name, count, score in rows]
    ticks = {10**decade: f"{10**decade:,}" for decade in range(decades + 1)}
    return _plot(points, ticks.items(), lambda count: math.log10(count) / decades)


def reliability(bins: Sequence[Bin]) -> Plot:
    points = [(b.probability, b.right, f"{b.probability:.0%} → {b.right:.0%} ({b.count:,})") for b in bins]
    return _plot(points, ((share, f"{share:g}") for share in _SHARES), lambda share: share)


def _plot(
    points: Iterable[tuple[float, float, str]], ticks: Iterable[tuple[float, str]], scale: Callable[[float], float]
) -> Plot:
    def across(value: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * scale(value), 1)

    def up(share: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * share, 1)

    return Plot(
        [Point(across(x), up(y), label) for x, y, label in points],
        [(across(value), label) for value, label in ticks],
        [(up(share), f"{share:g}") for share in _SHARES],
    )
