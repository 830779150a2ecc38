"""DPAM on a pretrained encoder's vectors. Each passage of a text stands where a word would."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.articles.dpam.network import Network
from subsumo.articles.dpam.options import NetworkOptions
from subsumo.articles.features.vectoriser import Features
from subsumo.articles.training_set import Examples, TrainingSet
from subsumo.storage.arrays import nested, unnested

_VECTOR_LENGTH = 4.0  # The norm of DPAM's word vectors.
_DROPOUT = 0.4  # DPAM's default.
# No tuning is recorded for these two.
_WIDTH = 256  # Principal components that are kept. More keep more detail, and take more memory.
_SAMPLED_PASSAGES = 50_000  # The covariance is estimated from about so many, which bounds the time.


@dataclass(frozen=True)
class Projection:
    """PCA with half whitening, because a few directions hold most of the variance of an encoder's vectors."""

    mean: Floats
    axes: Floats

    @classmethod
    def learn(cls, texts: Sequence[Floats]) -> Self:
        step = sum(map(len, texts)) // _SAMPLED_PASSAGES + 1
        sample = np.vstack([passages[number % step :: step] for number, passages in enumerate(texts)], dtype="f")
        variances, axes = np.linalg.eigh(np.cov(sample.T))
        return cls(sample.mean(0), (axes / variances.clip(1e-6) ** 0.25)[:, -_WIDTH:].astype(np.float32, order="C"))

    def of(self, passages: Floats) -> Floats:
        projected = (passages - self.mean) @ self.axes
        return np.asarray(_VECTOR_LENGTH * projected / np.linalg.norm(projected, axis=1, keepdims=True).clip(1e-9))


@dataclass(frozen=True)
class PassageHead:
    """A DPAM network over passages. It stores no word vectors: each text's passage vectors take their place."""

    projection: Projection
    network: Network

    def margins(self, passages: Floats) -> Floats:
        return np.asarray(self._network_for(passages).margins([np.arange(len(passages))])[0])

    def attributions(self, passages: Floats, articles: Ints) -> Floats:
        return self._network_for(passages).attributions(np.arange(len(passages)), articles)

    def _network_for(self, passages: Floats) -> Network:
        return replace(self.network, vectors=self.projection.of(passages))

    def to_arrays(self) -> Arrays:
        return nested(projection=vars(self.projection), network=self.network.to_arrays())

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(Projection(**unnested(arrays, "projection")), Network.from_arrays(unnested(arrays, "network")))


def texts_to_encode(training: TrainingSet) -> list[str]:
    """The definitions, the cases, and the validation cases."""
    validation = training.validation.features if training.validation else ()
    return [features.text for features in (*training.definitions, *training.examples.features, *validation)]


def train_heads(
    training: TrainingSet, texts: Sequence[Floats], folds: Ints, wanted: Sequence[int], options: NetworkOptions
) -> tuple[list[PassageHead], Floats]:
    """`train_by_fold` on passages. `texts` has the passages' vectors for each of `texts_to_encode`."""
    from subsumo.articles.dpam.training import train_by_fold

    projection, places = Projection.learn(texts), pairwise(np.cumsum([0, *map(len, texts)]).tolist())

    def numbered(batch: Sequence[Features]) -> list[Features]:
        return [replace(features, words=np.arange(*next(places), dtype=np.int32)) for features in batch]

    in_passages = replace(
        training,
        checkpoints=training.checkpoints.of("passages"),
        definitions=numbered(training.definitions),
        examples=Examples(numbered(training.examples.features), training.examples.labels),
        validation=(own := training.validation) and Examples(numbered(own.features), own.labels),
    )
    # A passage has its context already, so a window is one passage wide.
    options = replace(
        options, widths=(1,), filters=options.filters * len(options.widths), dropout=_DROPOUT, tune_vectors=False
    )
    networks, margins = train_by_fold(in_passages, folds, wanted, options, np.vstack(list(map(projection.of, texts))))
    return [PassageHead(projection, replace(n, vectors=n.vectors[:0].copy())) for n in networks], margins
