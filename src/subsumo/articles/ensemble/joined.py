"""The default model: DPAM joined with keyword and definition scores."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from subsumo import progress
from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.articles.decisions import Decision
from subsumo.articles.dpam.network import Network, NetworkEnsemble
from subsumo.articles.dpam.options import NetworkOptions
from subsumo.articles.ensemble.stacker import Stacker
from subsumo.articles.features.vectoriser import Features
from subsumo.articles.labels import Labels
from subsumo.articles.linear.scorers import LinearScorers, train_linear_scorers
from subsumo.articles.metrics import Evaluation
from subsumo.articles.model import ArticleModel
from subsumo.articles.thresholds.tuning import balanced_thresholds, choose, cutting_point
from subsumo.articles.training_set import TrainingSet
from subsumo.errors import ModelError
from subsumo.messages import Message
from subsumo.records import Case
from subsumo.storage.arrays import nested, unnested

FOLDS = 3


class _OutOfFold(NamedTuple):
    """The training cases' scores, each from parts that have not seen its fold."""

    scores: dict[str, Floats]
    labels: Labels
    folds: Ints


@dataclass(kw_only=True, eq=False)
class Joined(NetworkOptions, ArticleModel):
    """Three networks, each trained without one fold, and keywords trained on every case, under a `Stacker`.

    A subclass adds parts by extending `_fit_parts`, `_scores` and `_part_attributions`, which keep one order.
    """

    method: ClassVar[str] = "joined"

    # Beside the keywords, tuned vectors gain nothing, and fixed ones are stored once for all three networks.
    tune_vectors: bool = False
    dropout: float = 0.1

    def ablate(self, cases: Iterable[Case]) -> dict[str, Evaluation]:
        """The scores on `cases` without each part in turn. The join and the thresholds are fitted anew each time."""
        if not hasattr(self, "_out_of_fold"):
            raise ModelError(Message("ablate_before_fit"))
        cases, ablated, scores = list(cases), copy.copy(self), {}
        for part in (*self._out_of_fold.scores, "sliding threshold"):
            ablated._fit_stacker(without=part)
            scores[part] = ablated.evaluate(cases)
        return scores

    def _fit(self, training: TrainingSet) -> tuple[Ints, Decision]:
        labels = training.examples.labels
        folds = labels.folds(FOLDS, self.seed)
        self._out_of_fold = _OutOfFold(self._fit_parts(training, folds), labels, folds)
        return np.arange(len(labels)), self._decision(self._fit_stacker())

    def _fit_parts(self, training: TrainingSet, folds: Ints) -> dict[str, Floats]:
        """Return their out-of-fold scores."""
        from subsumo.articles.dpam.training import train_by_fold

        self._networks, margins = train_by_fold(training, folds, range(FOLDS), self)
        self._linear, linear_scores = train_linear_scorers(training, folds)
        return {"network": margins, **linear_scores}

    def _fit_stacker(self, without: str = "") -> Floats:
        """Return each training case's probabilities from a join that has not seen its fold."""
        named, labels, folds = self._out_of_fold
        scores = np.array([part * (name != without) for name, part in named.items()])
        probabilities = np.zeros(labels.applied.shape)
        for fold in progress.tracked("Joining the scores", range(FOLDS)):
            seen, unseen = folds != fold, folds == fold
            join = Stacker.fit(list(scores[:, seen]), labels[seen])
            probabilities[unseen] = join.probabilities(list(scores[:, unseen]))
        self._stacker = Stacker.fit(list(scores), labels)
        if without == "sliding threshold":
            self._thresholds = np.full(len(self.catalogue_), cutting_point(probabilities, labels))
        else:
            self._thresholds = balanced_thresholds(probabilities, labels, self._core)
        return probabilities

    def _scores(self, batch: Sequence[Features]) -> list[Floats]:
        margins = self._ensemble.margins([features.words for features in batch])
        return [margins, *self._linear.scores(self.vectoriser_, batch).values()]

    def _decide(self, batch: Sequence[Features]) -> Decision:
        return self._decision(self._stacker.probabilities(self._scores(batch)))

    def _part_attributions(self, features: Features, starts: Ints, articles: Ints) -> list[Floats]:
        places = self.vectoriser_.places(features, starts)
        windows = np.mean([network.attributions(features.words, articles) for network in self._networks], axis=0)
        return [
            windows,
            *(places @ part for part in self._linear.attributions(self.vectoriser_, features, articles).values()),
        ]

    def _attributions(self, features: Features, starts: Ints, articles: Ints) -> Floats:
        parts = zip(self._stacker.slopes(articles), self._part_attributions(features, starts, articles), strict=True)
        return np.asarray(sum(slope * attributions for slope, attributions in parts))

    @property
    def _own_thresholds(self) -> Floats:
        return self._thresholds

    def _decision(self, probabilities: Floats) -> Decision:
        return Decision(probabilities, choose(probabilities, self._thresholds, self._core))

    def _to_arrays(self) -> Arrays:
        networks = {f"network{fold}": network.to_arrays() for fold, network in enumerate(self._networks)}
        arrays = nested(keywords=self._linear.to_arrays(), join=self._stacker.to_arrays(), **networks)
        if not self.tune_vectors:
            for fold in range(1, len(networks)):
                del arrays[f"network{fold}.vectors"]
        return {"thresholds": self._thresholds, **arrays}

    def _restore(self, arrays: Arrays) -> None:
        shared = {"vectors": arrays["network0.vectors"].astype(np.float32)}
        self._networks = [Network.from_arrays(shared | unnested(arrays, f"network{fold}")) for fold in range(FOLDS)]
        self._ensemble = NetworkEnsemble(self._networks)
        self._linear = LinearScorers.from_arrays(unnested(arrays, "keywords"))
        self._stacker = Stacker.from_arrays(unnested(arrays, "join"))
        self._thresholds = arrays["thresholds"]
