"""What the baselines on paragraph vectors share."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, get_args

import numpy as np

from subsumo._core.compute import Arrays, Floats, Ints, batched
from subsumo.articles.baselines.paragraph_vectors import ParagraphVectors
from subsumo.articles.decisions import Decision
from subsumo.articles.features.vectoriser import Features
from subsumo.articles.labels import Labels
from subsumo.articles.model import ArticleModel
from subsumo.articles.thresholds import predictor
from subsumo.articles.thresholds.predictor import ThresholdPredictor
from subsumo.articles.training_set import TrainingSet
from subsumo.errors import LimitError, OptionError
from subsumo.messages import Message
from subsumo.storage.arrays import nested, unnested
from subsumo.text import sentences

# Kernel SVMs and nearest neighbours compare every two cases. At this limit, a kernel matrix takes 3.2 GB.
MOST_CASES = 20_000
_BATCH = 256  # How many cases are scored at once. It bounds the memory, and was not tuned.


@dataclass(kw_only=True, eq=False)
class VectorBaseline(ArticleModel):
    """A baseline that sees each case as one paragraph vector. It learns from at most 20,000 cases.

    Args:
        embedding_width: The size of that vector.
        thresholds: How the set is chosen: "cutting-point" is one threshold, and "linear" predicts one for each case.
    """

    weighs_words: ClassVar[bool] = False

    embedding_width: int = 128
    thresholds: predictor.Kind = "cutting-point"

    @abstractmethod
    def _train(self, vectors: Floats, labels: Labels) -> Arrays:
        """Learn, and return what `_scores` needs."""

    @abstractmethod
    def _scores(self, vectors: Floats, learned: Arrays) -> Floats:
        """A row a case and a column an article, higher for the likelier."""

    def check_options(self) -> None:
        super().check_options()
        self._require("embedding_width", self.embedding_width >= 1, Message("rule.at_least_1"))
        self._require(
            "thresholds",
            self.thresholds in get_args(predictor.Kind),
            Message("rule.one_of", choices=", ".join(get_args(predictor.Kind))),
        )

    def _fit(self, training: TrainingSet) -> tuple[Ints, Decision]:
        if training.embeddings:
            raise OptionError(Message("embeddings_unused", method=self.method))
        (examples, held_out), rows = training.split(self.seed)
        if len(examples) > MOST_CASES:
            raise LimitError(Message("too_many_cases", count=len(examples), limit=MOST_CASES))
        texts, words = [*examples.words, *training.unlabelled], len(training.vectoriser.vocabulary)
        self._vectors = ParagraphVectors.learn(texts, words, self.embedding_width, self.seed)
        # Infer the training cases' vectors anew, as for an unseen case. Those from training fit their texts too well.
        vectors = self._vectors.of(examples.words).astype(np.float16).astype(np.float64)
        self._learned = self._train(vectors, examples.labels)
        scores = self._scores_of(held_out.words)
        self._predictor = ThresholdPredictor.fit(scores, held_out.labels, self.thresholds)
        return rows, self._predictor.decision(scores)

    def _scores_of(self, texts: Sequence[Ints]) -> Floats:
        parts = batched(texts, _BATCH, _BATCH, size=lambda _: 1)
        return np.vstack([self._scores(self._vectors.of(part), self._learned) for part in parts])

    def _decide(self, batch: Sequence[Features]) -> Decision:
        return self._predictor.decision(self._scores_of([features.words for features in batch]))

    def _attributions(self, features: Features, starts: Ints, articles: Ints) -> Floats:
        """A paragraph vector cannot be split by word, so each sentence is scored alone, less the median score."""
        firsts = np.unique(np.searchsorted(starts, [sentence.start for sentence in sentences(features.text)]))
        firsts = firsts[firsts < len(starts)]
        scores = self._scores_of(np.split(features.words, firsts[1:]))[:, articles]
        attributions = np.zeros((len(starts), len(articles)))
        attributions[firsts] = self._predictor.platt[0] * (scores - np.median(scores, axis=0))
        return attributions

    @property
    def _own_thresholds(self) -> Floats:
        return np.full(len(self.catalogue_), self._predictor.threshold)

    def _to_arrays(self) -> Arrays:
        return nested(vectors=self._vectors.to_arrays(), learned=self._learned, cut=self._predictor.to_arrays())

    def _restore(self, arrays: Arrays) -> None:
        self._vectors = ParagraphVectors.from_arrays(unnested(arrays, "vectors"))
        self._learned, self._predictor = (
            unnested(arrays, "learned"),
            ThresholdPredictor.from_arrays(unnested(arrays, "cut")),
        )
