"""A trained pairwise network, as arrays: all that prediction needs, with no PyTorch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from scipy.special import log_softmax

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo._moved import released_names
from subsumo.articles.dpam import encoder
from subsumo.articles.dpam.quantised_pooling import Products, Projected, QuantisedMaxPool

# These two affect only the evidence, and no tuning is recorded.
_PASSAGE_WORDS = 32  # The length of the passages that are compared.
_RUNNER_UP = 4  # A filter's baseline is its fourth-best response among them. A later place gives a lower baseline.

_ENCODER, _OUTPUT = ("vectors", "weights"), ("scores", "threshold_shifts")


@dataclass(frozen=True)
class Network:
    """The fields are those of `Objective`, less the null label."""

    vectors: Floats
    widths: Ints
    weights: Floats
    bias: Floats
    scores: Floats
    score_bias: Floats
    log_thresholds: Floats
    threshold_shifts: Floats
    sharpness: Floats

    def __post_init__(self) -> None:
        # The kernel trusts these, and does not check its indices.
        filters = len(self.bias) // len(self.widths)
        if self.widths.min() < 1 or len(self.weights) != filters * self.widths.sum():
            raise ValueError("The filters do not fit their widths.")

    @cached_property
    def _alone(self) -> "NetworkEnsemble":
        # Training reads these margins, so other rounding here would change the weights that a seed gives.
        return NetworkEnsemble([self], encoder.row_products)

    def margins(self, texts: Sequence[Ints]) -> Floats:
        """k (log p - log t) for each text and article. Eq. 6 chooses the articles where it is positive."""
        return self._alone.margins(texts)

    def margins_of(self, responses: Floats, products: Products = encoder.row_products) -> Floats:
        encoded = np.maximum(responses + self.bias, 0)
        shifts = products(encoded, self.threshold_shifts.T)
        return np.asarray(self.sharpness * (self._log_probabilities(encoded, products) - self.log_thresholds - shifts))

    def attributions(self, words: Ints, articles: Ints) -> Floats:
        """What each word adds to the margin of each of `articles`, through the filters' argmax windows.

        Every filter has a maximum somewhere, even in an irrelevant text. So a window counts only by how far its
        response exceeds the filter's baseline, which is its response in the fourth-best passage.
        """
        passages = np.split(words, range(_PASSAGE_WORDS, len(words), _PASSAGE_WORDS))
        batch = encoder.Batch.of([words, *passages])
        table = encoder.project(self.vectors[batch.distinct], self.weights)
        responses, argmax = encoder.pool(table, batch, self.widths, 1)
        encoded, *of_passages = np.maximum(responses + self.bias, 0)
        baseline = np.sort(of_passages, axis=0)[-_RUNNER_UP] if len(passages) >= _RUNNER_UP else 0
        rivals = self.scores @ np.exp(self._log_probabilities(encoded[None], encoder.rounded_products)[0])
        slopes = self.sharpness * (self.scores[:, articles] - rivals[:, None] - self.threshold_shifts[:, articles])
        attribute = encoder.attribute(table, batch.rows[: len(words)], argmax[0], self.widths)
        return np.asarray(attribute @ ((encoded - baseline).clip(0)[:, None] * slopes))

    def _log_probabilities(self, encoded: Floats, products: Products) -> Floats:
        scores = products(encoded, self.scores.T).astype(np.float64) + self.score_bias
        return np.asarray(log_softmax(scores, axis=1))

    def to_arrays(self, *, compact: bool = False) -> Arrays:
        """The encoder is stored in 16 bits, and if `compact` so is the output layer, which grows with the articles."""
        arrays = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return arrays | {name: arrays[name].astype(np.float16) for name in _ENCODER + _OUTPUT * compact}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        widened: Arrays = {name: arrays[name].astype(np.float32, copy=False) for name in (*_ENCODER, *_OUTPUT)}
        return cls(**arrays | widened)


class NetworkEnsemble:
    """Networks of one shape, which read a text in one scan. Its margins are the mean of theirs."""

    def __init__(self, networks: Sequence[Network], products: Products = encoder.rounded_products) -> None:
        # Copies, so that a network and its own ensemble form no cycle, and are freed at once.
        self._networks, self._widths = list(map(replace, networks)), networks[0].widths
        vectors, weights = zip(*((network.vectors, network.weights) for network in networks), strict=True)
        self._pool = QuantisedMaxPool(Projected(vectors, weights, self._widths, products), self._widths)
        self._products = products

    def margins(self, texts: Sequence[Ints]) -> Floats:
        responses = self._pool(texts).reshape(len(texts), len(self._widths), len(self._networks), -1)
        margins = [
            net.margins_of(responses[:, :, n].reshape(len(texts), -1), self._products)
            for n, net in enumerate(self._networks)
        ]
        return np.asarray(np.mean(margins, axis=0))


if not TYPE_CHECKING:  # Or mypy would accept any name here.
    __getattr__ = released_names(__name__)
