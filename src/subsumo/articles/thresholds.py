"""From scores to a set of articles. Thresholds tuned for each article overfit, so these have two numbers at most."""

from itertools import product

import numpy as np

from subsumo.articles.labels import Labels
from subsumo.compute import Bools, Floats

# Thresholds slide between these two ends: an article with ten cases, and one that half the cases have.
_RARE_CASES, _COMMON_SHARE = 10, 0.5
_FOR_RARE, _FOR_COMMON = (0.2, 0.1, 0.15, 0.25, 0.3, 0.4), (0.4, 0.3, 0.35, 0.45, 0.5)
_WORTH_NAMING = 0.05
_CUTTING_POINTS = 60


def choose(probabilities: Floats, thresholds: Floats, core: Bools) -> Bools:
    """The articles past their thresholds, and the likeliest `core` article unless even that is far-fetched."""
    chosen = probabilities > thresholds
    among_core = np.where(core, probabilities, 0)
    chosen[np.arange(len(chosen)), among_core.argmax(1)] |= among_core.max(1) > _WORTH_NAMING
    return chosen


def frequency_curve(probabilities: Floats, labels: Labels, core: Bools) -> Floats:
    """A threshold for each article, linear in the logarithm of its frequency. Of equal curves the first wins."""
    ends = np.log([_RARE_CASES, max(_COMMON_SHARE * len(labels), _RARE_CASES + 1)])
    frequency = np.log(labels.applied.sum(0) + 1)
    curves: list[Floats] = [np.interp(frequency, ends, heights) for heights in product(_FOR_RARE, _FOR_COMMON)]
    return max(curves, key=lambda curve: _merit(choose(probabilities, curve, core), labels))


def cutting_point(scores: Floats, labels: Labels) -> float:
    """The one threshold, for all articles, that does best on held-out cases."""
    ranked = np.sort(scores[labels.known])[::-1]
    true = max(int(labels.applied.sum()), 1)
    places = np.unique(np.linspace(true / 3, 3 * true, _CUTTING_POINTS).astype(int).clip(1, len(ranked) - 1))
    return float(max((ranked[places - 1] + ranked[places]) / 2, key=lambda point: _merit(scores > point, labels)))


def _merit(chosen: Bools, labels: Labels) -> float:
    """Macro-F1 plus micro-F1 plus Jaccard."""
    chosen = chosen & labels.known
    right = chosen & labels.applied
    hits, totals = right.sum(0), (chosen.sum(0) + labels.applied.sum(0)).clip(1)
    jaccard = right.sum(1) / (chosen | labels.applied).sum(1).clip(1)
    return float((2 * hits / totals).mean() + 2 * hits.sum() / totals.sum() + jaccard.mean())
