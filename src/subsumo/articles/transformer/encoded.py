"""The default model with one more part: DPAM on the passage vectors of a pretrained encoder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from subsumo import progress
from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.articles.ensemble.joined import FOLDS, Joined
from subsumo.articles.features.vectoriser import Features
from subsumo.articles.training_set import TrainingSet
from subsumo.articles.transformer.passage_head import PassageHead, texts_to_encode, train_heads
from subsumo.embeddings.cache import cached_vectors
from subsumo.embeddings.pretrained import PretrainedEncoder
from subsumo.errors import LimitError, ModelError, require_extra
from subsumo.messages import Message
from subsumo.storage.arrays import nested, packed_words, unnested, unpacked_words

if TYPE_CHECKING:
    from subsumo.embeddings.passages import PassageEncoder

# What encoder="auto" stands for.
_FOR_CHINESE = "google-bert/bert-base-chinese"
_FOR_OTHERS = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Each passage's vectors are held in memory, at about 9 kB with their copies.
MOST_PASSAGES = 1_000_000


@dataclass(kw_only=True, eq=False)
class Encoded(Joined):
    """The default model with one more score, from a pretrained transformer. It needs the `encoder` extra.

    Args:
        encoder: The transformer's name or folder, which prediction needs too. "auto" chooses by the cases' language.
        layers: How many of its lowest layers are used.
        tune_epochs: Passes of fine-tuning, in which each fold trains a copy of those layers. It is meant for a GPU.
        cache: A file that keeps the training texts' vectors for the next training.

    Example:
        >>> Encoded(layers=2, cache="vectors.db").method
        'encoder'
    """

    method: ClassVar[str] = "encoder"

    encoder: str = "auto"
    layers: int = 4
    tune_epochs: int = 0
    cache: str = ""

    def check_options(self) -> None:
        super().check_options()
        require_extra("encoder", Message("task.method"), "transformers")
        self._require("layers", self.layers >= 1, Message("rule.at_least_1"))
        self._require("tune_epochs", self.tune_epochs >= 0, Message("rule.not_negative"))

    def _fit_parts(self, training: TrainingSet, folds: Ints) -> dict[str, Floats]:
        from subsumo.articles.transformer.fine_tuning import fine_tuned

        automatic = _FOR_CHINESE if self.domain_check_.languages[0] == "zh" else _FOR_OTHERS
        self._name = automatic if self.encoder == "auto" else self.encoder
        pretrained, texts = self._pretrained(), texts_to_encode(training)
        if (passages := sum(len(pretrained.chunked(text).starts) for text in texts)) > MOST_PASSAGES:
            raise LimitError(Message("too_many_passages", passages=passages, limit=MOST_PASSAGES))
        self._name, self._heads = pretrained.name, list[PassageHead]()
        self._tuned = [
            fine_tuned(
                pretrained, training.examples[folds != fold], self, self.tune_epochs, training.checkpoints.of(fold)
            )
            for fold in range(FOLDS if self.tune_epochs else 0)
        ]
        margins = np.zeros(training.examples.labels.applied.shape, np.float32)
        for number, encoder in enumerate(self._encoders):
            tracked = progress.tracked("Reading with the encoder", texts)
            vectors = (
                cached_vectors(encoder, tracked, self.cache) if self.cache else list(map(encoder.vectors, tracked))
            )
            heads, own = train_heads(training, vectors, folds, [number] if self._tuned else range(FOLDS), self)
            self._heads += heads
            margins += own
        return super()._fit_parts(training, folds) | {"passages": margins}

    def _pretrained(self) -> "PassageEncoder":
        pretrained = PretrainedEncoder(self._name, self.layers)  # It names a missing extra.
        from subsumo.embeddings.passages import PassageEncoder

        return PassageEncoder(pretrained)

    @cached_property
    def _encoders(self) -> "list[PassageEncoder]":
        """One for each fold if they were tuned, or else one for all."""
        pretrained = self._pretrained()
        from subsumo._core.devices import torch_device

        if any(len(head.projection.mean) != pretrained.width for head in self._heads):
            raise ModelError(Message("other_encoder", name=self._name))
        return [
            pretrained.with_weights(weights).frozen_on(torch_device(self.device)) for weights in self._tuned or [{}]
        ]

    def _read(self, text: str) -> list[tuple[PassageHead, Floats]]:
        vectors = [encoder.vectors(text) for encoder in self._encoders]
        return [(head, vectors[fold % len(vectors)]) for fold, head in enumerate(self._heads)]

    def _scores(self, batch: Sequence[Features]) -> dict[str, Floats]:
        margins = [[head.margins(passages) for head, passages in self._read(features.text)] for features in batch]
        return super()._scores(batch) | {"passages": np.mean(margins, axis=1)}

    def _part_attributions(self, features: Features, starts: Ints, articles: Ints) -> list[Floats]:
        attributions = np.mean(
            [head.attributions(passages, articles) for head, passages in self._read(features.text)], axis=0
        )
        owners = (np.searchsorted(self._encoders[0].chunked(features.text).starts, starts, "right") - 1).clip(0)
        return [
            *super()._part_attributions(features, starts, articles),
            attributions[owners] / np.bincount(owners)[owners, None],
        ]

    def _to_arrays(self) -> Arrays:
        heads = {f"head{fold}": head.to_arrays() for fold, head in enumerate(self._heads)}
        tuned = {f"tuned{fold}": weights for fold, weights in enumerate(self._tuned)}
        return super()._to_arrays() | nested(**heads, **tuned) | {"encoder": packed_words([self._name])}

    def _restore(self, arrays: Arrays) -> None:
        super()._restore(arrays)
        [self._name] = unpacked_words(arrays["encoder"])
        self._heads = [PassageHead.from_arrays(unnested(arrays, f"head{fold}")) for fold in range(FOLDS)]
        self._tuned = [weights for fold in range(FOLDS) if (weights := unnested(arrays, f"tuned{fold}"))]
