"""The default model: DPAM joined with keyword and definition scores."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from subsumo import progress, store
from subsumo.articles.dpam.network import Network
from subsumo.articles.dpam.options import NetworkOptions
from subsumo.articles.join import Join, Scores
from subsumo.articles.keywords import Keywords, train_keywords
from subsumo.articles.labels import Labels
from subsumo.articles.metrics import Evaluation
from subsumo.articles.model import ArticleModel, Decision
from subsumo.articles.terms import Reading
from subsumo.articles.thresholds import choose, cutting_point, frequency_curve
from subsumo.articles.training_set import TrainingSet
from subsumo.compute import Arrays, Floats, Ints, cores
from subsumo.errors import ModelError
from subsumo.records import Case

_FOLDS = 3
_PARTS = (*Scores._fields, "second pass", "sliding threshold")


class _OutOfFold(NamedTuple):
    """The training cases' scores, each from parts that have not seen its fold."""

    scores: Scores
    labels: Labels
    folds: Ints


@dataclass(kw_only=True, eq=False)
class Joined(NetworkOptions, ArticleModel):
    """Three networks, each trained without one fold, and keywords trained on every case, under a `Join`."""

    method: ClassVar[str] = "joined"

    # Beside the keywords, tuned vectors gain nothing, and fixed ones are stored once for all three networks.
    tune_vectors: bool = False
    dropout: float = 0.1

    def ablate(self, cases: Iterable[Case]) -> dict[str, Evaluation]:
        """The scores on `cases` without each part in turn. The join and the thresholds are fitted anew each time."""
        if not hasattr(self, "_out_of_fold"):
            raise ModelError("Call ablate after fit: it needs the training cases' scores, which are not saved.")
        cases, ablated, scores = list(cases), copy.copy(self), {}
        for part in _PARTS:
            ablated._fit_join(without=part)
            scores[part] = ablated.evaluate(cases)
        return scores

    def _fit(self, training: TrainingSet) -> tuple[Ints, Decision]:
        from subsumo.articles.dpam.training import train_networks

        examples, labels = training.examples, training.examples.labels
        folds = labels.folds(_FOLDS, self.seed)
        splits = [(examples[folds != fold], training.validation or examples[folds == fold]) for fold in range(_FOLDS)]
        self._networks = train_networks(training, splits, self)
        margins = np.zeros(labels.applied.shape, np.float32)
        for fold, network in enumerate(self._networks):
            margins[folds == fold] = network.margins(examples[folds == fold].words, cores())
        self._keywords, keyword_scores = train_keywords(training, folds)
        self._out_of_fold = _OutOfFold(Scores(margins, *keyword_scores), labels, folds)
        return np.arange(len(labels)), self._decision(self._fit_join())

    def _fit_join(self, without: str = "") -> Floats:
        """Return each training case's probabilities from a join that has not seen its fold."""
        scores, labels, folds = self._out_of_fold
        if without in Scores._fields:
            scores = scores._replace(**{without: np.zeros_like(scores.network)})
        second_pass = without != "second pass"
        probabilities = np.zeros(labels.applied.shape)
        for fold in progress.tracked("Joining the scores", range(_FOLDS)):
            seen, unseen = folds != fold, folds == fold
            join = Join.fit(Scores(*(part[seen] for part in scores)), labels[seen], second_pass=second_pass)
            probabilities[unseen] = join.probabilities(Scores(*(part[unseen] for part in scores)))
        self._join = Join.fit(scores, labels, second_pass=second_pass)
        if without == "sliding threshold":
            self._thresholds = np.full(len(self.catalogue_), cutting_point(probabilities, labels))
        else:
            self._thresholds = frequency_curve(probabilities, labels, self._core)
        return probabilities

    def _decide(self, readings: Sequence[Reading]) -> Decision:
        words = [reading.words for reading in readings]
        margins = np.mean([network.margins(words, cores()) for network in self._networks], axis=0)
        scores = Scores(margins, *self._keywords.scores(self.lexicon_, readings))
        return self._decision(self._join.probabilities(scores))

    def _shares(self, text: str, reading: Reading, starts: Ints, articles: Ints) -> Floats:
        by_network, *by_keywords = self._join.slopes(articles)
        of_terms = zip(by_keywords, self._keywords.shares(self.lexicon_, reading, articles), strict=True)
        keywords = self.lexicon_.places(text, reading, starts) @ sum(slope * shares for slope, shares in of_terms)
        windows = sum(network.shares(reading.words, articles) for network in self._networks) / _FOLDS
        return np.asarray(keywords + by_network * windows)

    @property
    def thresholds_(self) -> Floats:
        return self._thresholds

    def _decision(self, probabilities: Floats) -> Decision:
        return Decision(probabilities, choose(probabilities, self._thresholds, self._core))

    def _to_arrays(self) -> Arrays:
        networks = {f"network{fold}": network.to_arrays() for fold, network in enumerate(self._networks)}
        arrays = store.nested(keywords=self._keywords.to_arrays(), join=self._join.to_arrays(), **networks)
        if not self.tune_vectors:
            for fold in range(1, len(networks)):
                del arrays[f"network{fold}.vectors"]
        return {"thresholds": self._thresholds, **arrays}

    def _restore(self, arrays: Arrays) -> None:
        shared = {"vectors": arrays["network0.vectors"].astype(np.float32)}
        self._networks = [Network.from_arrays(shared | store.part(arrays, f"network{fold}")) for fold in range(_FOLDS)]
        self._keywords = Keywords.from_arrays(store.part(arrays, "keywords"))
        self._join = Join.from_arrays(store.part(arrays, "join"))
        self._thresholds = arrays["thresholds"]
