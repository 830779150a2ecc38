"""The stacker for a catalogue with examples: one ranking of common and rare articles, and then their probabilities.

A learner that sees both real cases and written examples finds that written text means a rare article. So the parts are
weighed twice, for a text like the cases and for one like the examples, and a text's style mixes the two.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, log_softmax

from subsumo._core.calibration import fit_listwise, fit_logistic
from subsumo._core.compute import Arrays, Bools, Floats, Ints
from subsumo.articles.ensemble.stacker import Scores
from subsumo.articles.labels import Labels

STYLE = "style"

# The weights are fitted on each case's likeliest core articles, as the rest have next to no probability.
_CANDIDATES = 24
# The cases of an article weigh as this many at most, so that common articles do not crowd out rare ones. On held-out
# criminal cases, this raised the first answers by article from .73 to .77, and cost nothing.
_PLENTY = 12
# With fewer core articles than this, all cases weigh the same. On the Convention's 32, the limit cost two points.
_MANY_ARTICLES = 100
_SUREST = 1e-4  # Keeps the log-odds of a sure article finite.


@dataclass(frozen=True)
class RankingStacker:
    """A softmax over the `core` articles ranks them, and a logistic regression then gives each its probability.

    Both are linear in the parts' scores. `ranking` and `calibration` have the shape (2 styles, parts + 1, articles),
    with each part's slopes and then the bias. `rank_weights` is what the softmax's log-odds count in the second stage.
    """

    core: Bools
    ranking: Floats
    calibration: Floats
    rank_weights: Floats

    @classmethod
    def fit(cls, scores: Scores, labels: Labels, core: Bools, is_written: Bools) -> Self:
        parts, mix = _parts_and_mix(scores)
        # Or nothing would say that a lay story has none of the articles that courts cite by habit.
        labels = Labels(labels.applied, labels.known | is_written[:, None])
        basis = _basis(parts, labels.applied[~is_written].sum(0))
        counts = np.where(labels.applied & core, labels.applied[~is_written].sum(0), np.inf).min(1).clip(1, 1e6)
        weights = np.where(is_written | (core.sum() < _MANY_ARTICLES), 1, np.minimum(_PLENTY / counts, 1))

        guess = sum(part / part[:, core].std().clip(1e-6) for part in (scores["softmax"], scores["definitions"]))
        columns = _best(np.where(labels.applied, np.inf, guess), core)
        features, (applied, known) = _features(parts, mix, basis, columns), _picked(labels, columns)
        ranked = applied.any(1)
        ranking = _slopes(fit_listwise(features[ranked], applied[ranked], known[ranked], weights[ranked]), basis)

        calibration, rank_weights = np.zeros_like(ranking), np.zeros(2, np.float32)
        log_odds = _rank_log_odds(_mixed(ranking, parts, mix), core)
        for group in filter(np.any, (core, ~core)):
            columns = _best(log_odds, group) if group is core else np.tile(np.flatnonzero(group), (len(labels), 1))
            own = np.take_along_axis(log_odds, columns, 1)[..., None] * mix[:, None]
            features = np.concatenate([own, _features(parts, mix, basis, columns)], -1)
            applied, known = _picked(labels, columns)
            row_weights = np.broadcast_to(weights[:, None], known.shape)[known] if group is core else None
            found, bias = fit_logistic(features[known], applied[known], row_weights)
            calibration[..., group] = _slopes(found[2:], basis)[..., group]
            calibration[:, -1, group] += bias
            rank_weights += found[:2].astype(np.float32) * (group is core)
        return cls(core, ranking, calibration, rank_weights)

    def probabilities(self, scores: Scores) -> Floats:
        parts, mix = _parts_and_mix(scores)
        ranked = _rank_log_odds(_mixed(self.ranking, parts, mix), self.core)
        ranked *= (mix * self.rank_weights).sum(1, keepdims=True)
        return np.asarray(expit(_mixed(self.calibration, parts, mix) + ranked, dtype=np.float64))

    def slopes(self, articles: Ints) -> Floats:
        """For each part but the style, how much the log-odds of `articles` rise with their own scores."""
        whole = self.calibration + self.rank_weights[:, None, None] * self.ranking * self.core
        return np.asarray(whole.mean(0)[:-1, articles])

    def to_arrays(self) -> Arrays:
        return vars(self) | {"core": self.core.astype(np.uint8)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(**arrays | {"core": arrays["core"].astype(bool)})


def _parts_and_mix(scores: Scores) -> tuple[list[Floats], Floats]:
    """The articles' scores, and for each text how much it is like the cases and how much like the examples."""
    like_cases = (scores[STYLE][:, 0].clip(-1, 1) + 1) / 2
    parts = [part.astype(np.float32, copy=False) for name, part in scores.items() if name != STYLE]
    return parts, np.column_stack([like_cases, 1 - like_cases]).astype(np.float32)


def _basis(parts: list[Floats], cases: Ints) -> list[Floats]:
    """For each part's slope, and for the bias, the traits of an article of which it is a weighted sum.

    All articles share the weights, so rare ones need no parameters of their own. Dividing by the spread and taking off
    the mean keep an article whose score is high for every text from coming first for every text.
    """
    frequency, one = np.log(cases + 1) - np.log(cases + 1).mean(), np.ones(len(cases))
    spreads = [part.std(0) for part in parts]
    inverses = [np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-4) for spread in spreads]
    inverses = [inverse.clip(max=4 * np.median(inverse[inverse > 0]) if inverse.any() else 0) for inverse in inverses]
    means = [part.mean(0) * inverse for part, inverse in zip(parts, inverses, strict=True)]
    slopes = [[one, frequency, inverse] for inverse in inverses]
    bias = [one, frequency, cases == 0, np.min(inverses, 0) == 0, *means]
    return [np.array(traits, np.float32) for traits in (*slopes, bias)]


def _features(parts: list[Floats], mix: Floats, basis: list[Floats], columns: Ints) -> Floats:
    """For each case and each of its `columns`: every trait times its part's score, once for each style."""
    values: list[Floats] = [np.take_along_axis(part, columns, 1)[..., None] for part in parts]
    values.append(np.ones(1, np.float32))
    plain = np.concatenate([value * traits.T[columns] for value, traits in zip(values, basis, strict=True)], -1)
    return np.concatenate([plain * share[:, None, None] for share in mix.T], -1)


def _slopes(weights: Floats, basis: list[Floats]) -> Floats:
    """From the weights of `_features` to each article's own slopes and bias."""
    bounds = np.cumsum([len(traits) for traits in basis[:-1]])
    by_style = (zip(np.split(own, bounds), basis, strict=True) for own in weights.reshape(2, -1))
    return np.array([[some @ traits for some, traits in pairs] for pairs in by_style], np.float32)


def _mixed(slopes: Floats, parts: list[Floats], mix: Floats) -> Floats:
    first, second = (sum((slope * part for slope, part in zip(own, parts, strict=False)), own[-1]) for own in slopes)
    return np.asarray(mix[:, :1] * first + mix[:, 1:] * second)


def _rank_log_odds(scores: Floats, core: Bools) -> Floats:
    """The log-odds of each core article's share of a softmax over them, and 0 for the others."""
    logarithms = log_softmax(np.where(core, scores, np.float32(-1e9)), axis=1)
    return np.asarray((logarithms - np.log1p(_SUREST - np.exp(logarithms))) * core)


def _best(scores: Floats, among: Bools) -> Ints:
    count = min(_CANDIDATES, int(among.sum()))
    return np.argpartition(np.where(among, scores, -np.inf), -count, axis=1)[:, -count:]


def _picked(labels: Labels, columns: Ints) -> tuple[Bools, Bools]:
    return np.take_along_axis(labels.applied, columns, 1), np.take_along_axis(labels.known, columns, 1)
