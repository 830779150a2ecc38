"""The training cases' scores from parts that have not seen them, and all that is fitted on those."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from subsumo import progress
from subsumo._core.compute import Bools, Floats, Ints
from subsumo.articles.drift.year_effects import YearEffects, fit_if_useful, years_of
from subsumo.articles.ensemble.ranking import STYLE, RankingStacker
from subsumo.articles.ensemble.stacker import Scores, Stacker
from subsumo.articles.labels import Labels
from subsumo.articles.thresholds.tuning import abstaining_thresholds, balanced_thresholds, cutting_point
from subsumo.articles.training_set import TrainingSet

FOLDS = 3
SLIDING_THRESHOLD = "sliding threshold"


class Stacking(NamedTuple):
    """`probabilities` are those of the user's own cases, each from a stacker that has not seen its fold."""

    stacker: Stacker | RankingStacker
    year_effects: YearEffects | None
    thresholds: Floats
    probabilities: Floats


def folds_of(training: TrainingSet, seed: int) -> Ints:
    """A fold for each case. Of dated cases, the last fold has the latest third, and so is scored forward in time.

    The older cases are dealt out at random. On later cases of `echr`, a fold for each period did slightly worse.
    """
    labels, folds = training.examples.labels, training.folds(FOLDS, seed)
    if training.timeline:
        own = np.arange(len(training.timeline.places))
        is_latest = training.timeline.latest(1 / FOLDS)
        folds[own[is_latest]], folds[own[~is_latest]] = FOLDS - 1, labels[own[~is_latest]].folds(FOLDS - 1, seed)
    return folds


@dataclass(frozen=True)
class OutOfFold:
    """`years` has the latest year in the facts of each of `own_rows`."""

    scores: dict[str, Floats]
    labels: Labels
    folds: Ints
    is_written: Bools
    own_rows: Ints
    years: Ints

    @classmethod
    def of(cls, training: TrainingSet, folds: Ints, scores: dict[str, Floats]) -> "OutOfFold":
        rows = training.own_rows
        years = years_of([training.examples.features[row].text for row in rows.tolist()])
        return cls(scores, training.examples.labels, folds, training.is_written, rows, years)

    def stacked(self, core: Bools, without: str = "") -> Stacking:
        """`without` may name a part to leave out, or `SLIDING_THRESHOLD` for one threshold for all articles."""
        scores = self.scores | ({without: np.zeros_like(self.scores[without])} if without in self.scores else {})
        has_examples, folds, own = STYLE in scores, self.folds, self.own_rows
        # Judgments that labelled themselves are another mix of cases than the user's, so they set no probabilities.
        is_usable = self.is_written | np.isin(np.arange(len(folds)), own)

        def of(rows: Bools) -> Scores:
            return {name: part[rows] for name, part in scores.items()}

        def fitted(rows: Bools) -> Stacker | RankingStacker:
            if has_examples:
                return RankingStacker.fit(of(rows), self.labels[rows], core, self.is_written[rows])
            return Stacker.fit(of(rows), self.labels[rows])

        every: Floats = np.zeros(self.labels.applied.shape)
        for fold in progress.tracked("Joining the scores", range(FOLDS)):
            every[folds == fold] = fitted(is_usable & (folds != fold)).probabilities(of(folds == fold))
        probabilities, labels, effects = every[own], self.labels[own], None
        if not has_examples:  # Those are written for today's law, whatever year a story is set in.
            effects, probabilities = fit_if_useful(self.years, probabilities, labels, folds[own])
        if without == SLIDING_THRESHOLD:
            thresholds: Floats = np.full(len(core), cutting_point(probabilities, labels))
        else:
            thresholds = (abstaining_thresholds if has_examples else balanced_thresholds)(probabilities, labels, core)
        return Stacking(fitted(is_usable), effects, thresholds, probabilities)
