"""From scores to a set of articles. Thresholds tuned for each article overfit, so one number at most is tuned."""

import numpy as np

from subsumo._core.compute import Bools, Floats
from subsumo.articles.labels import Labels

_FOR_COMMON = (0.45, 0.4, 0.5, 0.35, 0.55)
# Theory gives a half. An article's F1 is mostly measured on a few cases, where a miss costs more.
_SHARE_OF_F1 = 0.35
_WORTH_NAMING = 0.05
_CUTTING_POINTS = 60
# A model that may abstain chooses no core article below this, where it would be wrong three times in four.
LEAST_THRESHOLD = 0.25
_FOR_FURTHER = (0.25, 0.35, 0.45, 0.55)


def choose(probabilities: Floats, thresholds: Floats, core: Bools) -> Bools:
    """The articles past their thresholds, and the likeliest `core` article unless even that is far-fetched."""
    chosen = probabilities > thresholds
    among_core = np.where(core, probabilities, 0)
    chosen[np.arange(len(chosen)), among_core.argmax(1)] |= among_core.max(1) > _WORTH_NAMING
    return chosen


def choose_or_abstain(probabilities: Floats, thresholds: Floats, core: Bools) -> Bools:
    """The articles past their thresholds, which for the likeliest `core` article is `LEAST_THRESHOLD`. Maybe none.

    A core article that is likelier than a chosen one is chosen too, so that the near misses never outrank the answer.
    """
    chosen, among_core = probabilities > thresholds, np.where(core, probabilities, 0)
    first = among_core.max(1, keepdims=True)
    least = np.minimum(np.where(chosen & core, probabilities, 1).min(1, keepdims=True), first)
    return np.asarray(chosen | ((among_core >= least) & (among_core > LEAST_THRESHOLD)))


def abstaining_thresholds(probabilities: Floats, labels: Labels, core: Bools) -> Floats:
    """`balanced_thresholds`, with a floor for core articles, since a second one is often only a rival."""
    # Nothing can tune the threshold of an article outside the core that no case has.
    balanced = np.where(core | labels.applied.any(0), balanced_thresholds(probabilities, labels, core), 0.5)
    tried: list[Floats] = [balanced.clip(floor * core) for floor in _FOR_FURTHER]
    return max(tried, key=lambda own: _validation_score(choose_or_abstain(probabilities, own, core), labels))


def balanced_thresholds(probabilities: Floats, labels: Labels, core: Bools) -> Floats:
    """A threshold for each article: between what suits its own F1, if it is rare, and what suits all the cases.

    The first is a share of the best F1 that its probabilities promise (Lipton et al., 2014), which needs no labels.
    """
    ranked = np.sort(probabilities * labels.known, axis=0)[::-1]
    promised = (2 * ranked.cumsum(0) / (np.arange(1, len(ranked) + 1)[:, None] + ranked.sum(0))).max(0)
    cases = labels.applied.sum(0) + 1
    rarity = 1 / (1 + cases / (2 * cases.mean()))
    tried: list[Floats] = [rarity * _SHARE_OF_F1 * promised + (1 - rarity) * common for common in _FOR_COMMON]
    best = max(tried, key=lambda thresholds: _validation_score(choose(probabilities, thresholds, core), labels))
    return best.clip(_WORTH_NAMING)


def cutting_point(scores: Floats, labels: Labels) -> float:
    """The one threshold, for all articles, that does best on held-out cases."""
    ranked = np.sort(scores[labels.known])[::-1]
    true = max(int(labels.applied.sum()), 1)
    places = np.unique(np.linspace(true / 3, 3 * true, _CUTTING_POINTS).astype(int).clip(1, len(ranked) - 1))
    return float(
        max((ranked[places - 1] + ranked[places]) / 2, key=lambda point: _validation_score(scores > point, labels))
    )


def _validation_score(chosen: Bools, labels: Labels) -> float:
    """Macro-F1 plus micro-F1 plus Jaccard."""
    chosen = chosen & labels.known
    right = chosen & labels.applied
    hits, totals = right.sum(0), (chosen.sum(0) + labels.applied.sum(0)).clip(1)
    jaccard = right.sum(1) / (chosen | labels.applied).sum(1).clip(1)
    return float((2 * hits / totals).mean() + 2 * hits.sum() / totals.sum() + jaccard.mean())
