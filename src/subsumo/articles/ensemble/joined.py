"""The default model: DPAM joined with keyword and definition scores."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.articles.decisions import Decision
from subsumo.articles.dpam.network import Network, NetworkEnsemble
from subsumo.articles.dpam.options import NetworkOptions
from subsumo.articles.drift.year_effects import YearEffects, years_of
from subsumo.articles.ensemble.corrections import MOST_CASES, corrected, fit_corrections
from subsumo.articles.ensemble.out_of_fold import FOLDS as FOLDS  # It was released from here.
from subsumo.articles.ensemble.out_of_fold import SLIDING_THRESHOLD, OutOfFold, folds_of
from subsumo.articles.ensemble.ranking import STYLE, RankingStacker
from subsumo.articles.ensemble.stacker import Stacker
from subsumo.articles.features.vectoriser import Features
from subsumo.articles.labels import Labels
from subsumo.articles.linear.few_shot import train_few_shot_scorers
from subsumo.articles.linear.head import Head
from subsumo.articles.linear.scorers import LinearScorers, train_linear_scorers
from subsumo.articles.metrics import Evaluation
from subsumo.articles.model import ArticleModel
from subsumo.articles.thresholds.tuning import choose, choose_or_abstain
from subsumo.articles.training_set import TrainingSet, as_cases
from subsumo.errors import InputError, LimitError, ModelError
from subsumo.messages import Message
from subsumo.records import Article, Case
from subsumo.storage.arrays import nested, unnested
from subsumo.training.background import in_background

CORRECTIONS = "corrections"  # The head that `adapted` adds.
_THRESHOLD_OF_ADDED = 0.4


@dataclass(kw_only=True, eq=False)
class Joined(NetworkOptions, ArticleModel):
    """The default method: three networks, each trained without one fold, and linear scorers, under a `Stacker`.

    Where the catalogue has summaries, examples or phrases, the scorers are those that few cases can teach, the stacker
    is a `RankingStacker`, and the model chooses no article if none passes its threshold.

    A subclass adds parts by extending `_fit_parts`, `_scores` and `_part_attributions`, which keep one order.

    Example:
        >>> Joined(epochs=8, seed=1).method
        'joined'
    """

    method: ClassVar[str] = "joined"
    validates_forward: ClassVar[float] = 1 / FOLDS

    # Beside the keywords, tuned vectors gain nothing, and fixed ones are stored once for all three networks.
    tune_vectors: bool = False
    dropout: float = 0.1

    def ablate(self, cases: Iterable[Case]) -> dict[str, Evaluation]:
        """Score the model without each of its parts in turn. The stacker and the thresholds are fitted anew each time.

        It needs the out-of-fold scores that `fit` leaves in memory, so a model that was loaded refuses.

        Args:
            cases: Held-out cases, with their articles.

        Returns:
            The scores, by the name of the part that was left out.

        Example:
            >>> subsumo.load("echr").ablate([Case(id=1, text="The guards beat the applicant.", articles=["3"])])
            Traceback (most recent call last):
            subsumo.errors.ModelError: ...
        """
        if not hasattr(self, "_out_of_fold"):
            raise ModelError(Message("ablate_before_fit"))
        cases, ablated, scores = list(cases), copy.copy(self), {}
        for part in (*(name for name in self._out_of_fold.scores if name != STYLE), SLIDING_THRESHOLD):
            ablated._fit_stacker(without=part)
            scores[part] = ablated.evaluate(cases)
        return scores

    def adapted(self, cases: Iterable[Case], *, catalogue: Iterable[Article] = ()) -> Self:
        from subsumo.articles.prc import general_part  # Prediction does not need its patterns.

        cases, listed = as_cases(list(cases), None), {article.id: article for article in catalogue}
        if len(cases) > MOST_CASES:
            raise LimitError(Message("too_many_corrections", count=len(cases), limit=MOST_CASES))
        if not cases:
            raise InputError(Message("no_corrections"))
        answered = self._answer(cases).probabilities  # It warns of the cases that the model cannot read.
        cases = [case for case, row in zip(cases, answered, strict=True) if row.any()]
        answered = answered[answered.any(1)]
        if general_part.HEAD in self.heads_:  # What the user corrected was the analysis, with its grounded articles.
            answered = np.maximum(answered, [general_part.grounded_rates(self, case.text) for case in cases])
        ids = list(dict.fromkeys([*self.classes_, *(id_ for case in cases for id_ in case.articles)]))
        added = [listed.get(id_) or Article(id=id_) for id_ in ids[len(self.classes_) :]]
        # The model's own answers for its articles' headings and summaries stand in for all that it must not forget.
        anchors = [text for article in self.catalogue_ if (text := f"{article.title} {article.summary}".strip())]
        stated = np.vstack([answered, self.predict_proba(anchors)])
        stated, labels = np.pad(stated, ((0, 0), (0, len(added)))), Labels.of(cases, ids)
        targets = np.vstack([labels.applied, stated[len(cases) :]])
        known = np.vstack([labels.known, np.ones((len(anchors), len(ids)), bool)]) & stated.any(1, keepdims=True)
        batch = self.vectoriser_.read_all([*(case.text for case in cases), *anchors])
        head = Head(ids, fit_corrections(self.vectoriser_, batch, stated, targets, known))
        head = earlier.plus(head) if (earlier := self.heads_.get(CORRECTIONS)) else head
        count = self.training_.get("corrections", 0) + len(cases)
        return self._copy_with(added, {CORRECTIONS: head}, {"corrections": count})

    def _fit(self, training: TrainingSet) -> tuple[Ints, Decision]:
        folds = folds_of(training, self.seed)
        self._out_of_fold = OutOfFold.of(training, folds, self._fit_parts(training, folds))
        return training.own_rows, self._decision(self._fit_stacker())

    def _fit_parts(self, training: TrainingSet, folds: Ints) -> dict[str, Floats]:
        """Return their out-of-fold scores."""
        from subsumo.articles.dpam.training import starting_vectors, train_by_fold

        def keywords() -> tuple[LinearScorers, dict[str, Floats]]:
            if training.descriptions:
                return train_few_shot_scorers(training, folds, self._core)
            return train_linear_scorers(training, folds)

        with in_background(keywords) as learned:  # Word vectors take one core, so that a seed repeats them.
            vectors = starting_vectors(training, self)
            self._linear, linear_scores = learned()
        self._networks, margins = train_by_fold(training, folds, range(FOLDS), self, vectors)
        return {"network": margins, **linear_scores}

    def _fit_stacker(self, without: str = "") -> Floats:
        stacking = self._out_of_fold.stacked(self._core, without)
        self._stacker, self._year_effects, self._thresholds, probabilities = stacking
        return probabilities

    @property
    def abstains_(self) -> bool:
        """Whether it chooses nothing when no article passes its threshold: true if its catalogue had examples."""
        return STYLE in self._linear.parts

    def _scores(self, batch: Sequence[Features]) -> dict[str, Floats]:
        margins = self._ensemble.margins([features.words for features in batch])
        return {"network": margins, **self._linear.scores(self.vectoriser_, batch)}

    def _decide(self, batch: Sequence[Features]) -> Decision:
        probabilities = self._stacker.probabilities(self._scores(batch))
        if self._year_effects:
            probabilities = self._year_effects.shifted(probabilities, years_of([own.text for own in batch]))
        if head := self.heads_.get(CORRECTIONS):
            probabilities = corrected(probabilities, head.scores(self.vectoriser_, batch))
        return self._decision(probabilities)

    def _part_attributions(self, features: Features, starts: Ints, articles: Ints) -> list[Floats]:
        places = self.vectoriser_.places(features, starts)
        windows = self._ensemble.attributions(features.words, articles)
        return [
            windows,
            *(places @ part for part in self._linear.attributions(self.vectoriser_, features, articles).values()),
        ]

    def _attributions(self, features: Features, starts: Ints, articles: Ints) -> Floats:
        # An article that `adapted` added has no column in the parts.
        is_trained = articles < len(self._thresholds)
        trained = articles * is_trained
        parts = zip(self._stacker.slopes(trained), self._part_attributions(features, starts, trained), strict=True)
        total = sum(slope * attributions for slope, attributions in parts) * is_trained
        if head := self.heads_.get(CORRECTIONS):
            total += self.vectoriser_.places(features, starts) @ head.attributions(self.vectoriser_, features, articles)
        return np.asarray(total)

    @property
    def _own_thresholds(self) -> Floats:
        added = len(self.catalogue_) - len(self._thresholds)
        return np.pad(self._thresholds, (0, added), constant_values=_THRESHOLD_OF_ADDED)

    def _decision(self, probabilities: Floats) -> Decision:
        rule = choose_or_abstain if self.abstains_ else choose
        return Decision(probabilities, rule(probabilities, self._own_thresholds, self._core))

    def _to_arrays(self) -> Arrays:
        networks = {f"network{n}": own.to_arrays(compact=self.abstains_) for n, own in enumerate(self._networks)}
        arrays = nested(keywords=self._linear.to_arrays(), join=self._stacker.to_arrays(), **networks)
        if not self.tune_vectors:
            for fold in range(1, len(networks)):
                del arrays[f"network{fold}.vectors"]
        years = nested(years=self._year_effects.to_arrays()) if self._year_effects else {}
        return {"thresholds": self._thresholds, **arrays, **years}

    def _restore(self, arrays: Arrays) -> None:
        shared = {"vectors": arrays["network0.vectors"].astype(np.float32)}
        self._networks = [Network.from_arrays(shared | unnested(arrays, f"network{fold}")) for fold in range(FOLDS)]
        self._ensemble = NetworkEnsemble(self._networks)
        self._linear = LinearScorers.from_arrays(unnested(arrays, "keywords"))
        self._stacker = (RankingStacker if self.abstains_ else Stacker).from_arrays(unnested(arrays, "join"))
        self._year_effects = YearEffects(**years) if (years := unnested(arrays, "years")) else None
        self._thresholds = arrays["thresholds"]
