"""The tagger on a pretrained encoder: the most accurate, and the teacher of the default."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from subsumo._core.compute import Arrays, Floats
from subsumo.embeddings.pretrained import PretrainedEncoder
from subsumo.entities.examples import Examples
from subsumo.entities.neural.base import NetworkTagger
from subsumo.entities.neural.dilated_cnn import DilatedCNN
from subsumo.entities.neural.options import NO_ENCODER, NetworkOptions
from subsumo.entities.neural.orthography import OrthographicFeatures
from subsumo.entities.neural.tags import Tags
from subsumo.entities.tokens import Tokens
from subsumo.errors import LimitError, ModelError
from subsumo.messages import Message
from subsumo.storage.arrays import nested, unnested

# Each token's vectors are held in memory, at 3 kB for a base-sized encoder.
MOST_TOKENS = 2_000_000
# These trade training time against fit, and no tuning is recorded.
_HEADS = 3  # The size of the ensemble. Stored taggers have this many.
_TOKENS_TO_SEE = 1_000_000  # The epochs are chosen to see about so many tokens, within the next two limits.
_FEWEST_EPOCHS = 3
_MOST_EPOCHS = 25


@dataclass(frozen=True)
class Heads:
    """Small networks on the frozen encoder's vectors, whose scores are averaged."""

    orthography: OrthographicFeatures
    networks: Sequence[tuple[Floats, Floats, DilatedCNN]]

    @classmethod
    def learn(cls, examples: Examples, encoder: PretrainedEncoder, options: NetworkOptions) -> Self:
        from subsumo._core.devices import torch_device
        from subsumo.entities.neural.training import Targets, train_network

        tokens, targets, tags = examples.tokens, Targets.of(examples), Tags(examples.classes)
        vectors = encoder.contextual(list(tokens), device=str(torch_device(options.device)), exact=False)
        orthography = OrthographicFeatures.learn(tokens, examples.texts, options.min_texts)
        epochs = options.epochs or min(max(_TOKENS_TO_SEE // len(tokens), _FEWEST_EPOCHS), _MOST_EPOCHS)
        seeds = range(options.seed * _HEADS, (options.seed + 1) * _HEADS)
        networks = [
            train_network(
                targets,
                tags,
                orthography,
                vectors,
                options,
                epochs=epochs,
                seed=seed,
                in_context=True,
                checkpoints=examples.checkpoints,
            )
            for seed in seeds
        ]
        return cls(orthography, networks)

    def scores(self, tokens: Tokens, vectors: Floats) -> tuple[Floats, Floats]:
        rows, vectors, tags, classes = self.orthography.rows(tokens.words), vectors.astype(np.float32), [], []
        for features, projection, cnn in self.networks:
            encoded = cnn.encode(features[rows].sum(1)[tokens.ids] + vectors @ projection, tokens.bounds)
            tags.append(cnn.tag_scores(encoded))
            classes.append(cnn.class_scores(encoded))
        return np.mean(tags, axis=0), np.mean(classes, axis=0)

    def to_arrays(self) -> Arrays:
        networks = {
            f"head{n}": {"features": features, "projection": projection, **cnn.to_arrays()}
            for n, (features, projection, cnn) in enumerate(self.networks)
        }
        return nested(spelling=self.orthography.to_arrays(), **networks)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        parts = [unnested(arrays, f"head{n}") for n in range(_HEADS)]
        networks = [(part["features"], part["projection"], DilatedCNN.from_arrays(part)) for part in parts]
        return cls(OrthographicFeatures.from_arrays(unnested(arrays, "spelling")), networks)


@dataclass(kw_only=True, eq=False)
class EncoderTagger(NetworkTagger):
    """Three small networks on a frozen pretrained encoder. It is also the teacher of `Distilled`.

    Its folder names the encoder and does not hold it, so prediction needs the encoder and the `encoder` extra too.

    Example:
        >>> EncoderTagger(encoder="distilbert/distilbert-base-uncased").method
        'encoder'
    """

    method: ClassVar[str] = "encoder"

    def check_options(self) -> None:
        super().check_options()
        self._require("encoder", self.encoder != NO_ENCODER, Message("rule.encoder"))

    @cached_property
    def _encoder(self) -> PretrainedEncoder:
        return PretrainedEncoder(self.training_.get("encoder") or self._encoder_name())

    def _fit(self, examples: Examples) -> Arrays:
        if len(examples.tokens) > MOST_TOKENS:
            raise LimitError(Message("too_many_tokens", limit=MOST_TOKENS))
        self.training_["encoder"] = self._encoder.name
        return Heads.learn(examples, self._encoder, self).to_arrays() | self._learned_names(examples)

    def _restore(self, arrays: Arrays) -> None:
        self._heads = Heads.from_arrays(arrays)

    def _scores(self, tokens: Tokens) -> tuple[Floats, Floats]:
        vectors = self._encoder.contextual(list(tokens))
        if vectors.shape[1] != len(self._heads.networks[0][1]):
            raise ModelError(Message("other_tagger_encoder", name=self._encoder.name))
        return self._heads.scores(tokens, vectors)
