"""A trained pairwise network, as arrays: all that prediction needs, with no PyTorch."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from scipy.special import log_softmax

from subsumo._core import blas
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

    @cached_property
    def _wide(self) -> tuple[Floats, Floats]:
        """`scores` and `threshold_shifts` in float64. Widening them takes longer than a case's products with them."""
        return self.scores.astype(np.float64), self.threshold_shifts.astype(np.float64)

    def margins(self, texts: Sequence[Ints]) -> Floats:
        """k (log p - log t) for each text and article. Eq. 6 chooses the articles where it is positive."""
        return self._alone.margins(texts)

    def margins_of(self, responses: Floats, products: Products = encoder.row_products) -> Floats:
        encoded = np.maximum(responses + self.bias, 0)
        shifts = products(encoded, self._wide[1].T)
        return np.asarray(self.sharpness * (self._log_probabilities(encoded, products) - self.log_thresholds - shifts))

    def attributions(self, words: Ints, articles: Ints) -> Floats:
        """What each word adds to the margin of each of `articles`, through the filters' argmax windows.

        Every filter has a maximum somewhere, even in an irrelevant text. So a window counts only by how far its
        response exceeds the filter's baseline, which is its response in the fourth-best passage.
        """
        batch = encoder.Batch.of([words, *np.split(words, range(_PASSAGE_WORDS, len(words), _PASSAGE_WORDS))])
        table = encoder.project(self.vectors[batch.distinct], self.weights)
        responses, argmax = encoder.pool(table, batch, self.widths, 1)
        shares = encoder.attribute(table, batch.rows[: len(words)], argmax[0], self.widths)
        return np.asarray(shares @ self.by_filter(responses, articles))

    def by_filter(self, responses: Floats, articles: Ints) -> Floats:
        """What each filter adds to the margins. `responses` has a row for the text, and then one for each passage."""
        encoded, of_passages = np.split(np.maximum(responses + self.bias, 0), [1])
        baseline = np.sort(of_passages, axis=0)[-_RUNNER_UP] if len(of_passages) >= _RUNNER_UP else 0
        rivals = self._wide[0] @ np.exp(self._log_probabilities(encoded, encoder.rounded_products)[0])
        slopes = self.sharpness * (self.scores[:, articles] - rivals[:, None] - self.threshold_shifts[:, articles])
        return np.asarray((encoded - baseline).clip(0).T * slopes)

    def _log_probabilities(self, encoded: Floats, products: Products) -> Floats:
        scores = products(encoded, self._wide[0].T).astype(np.float64) + self.score_bias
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
        # Each product would set BLAS's limit by itself, which takes longer than a small product.
        with blas.on_one_thread if self._products is encoder.rounded_products else nullcontext():
            margins = [network.margins_of(own, self._products) for network, own in self._apart(self._pool(texts))]
        return np.asarray(np.mean(margins, axis=0))

    def attributions(self, words: Ints, articles: Ints) -> Floats:
        """The mean of the networks' own, from the rows of the table that predicting has already made."""
        responses, shares = self._pool.strongest(words, _PASSAGE_WORDS, _RUNNER_UP)
        parts = [network.by_filter(own, articles) for network, own in self._apart(responses)]
        side_by_side = np.stack([part.reshape(len(self._widths), -1, len(articles)) for part in parts], axis=1)
        return np.asarray(shares @ side_by_side.reshape(-1, len(articles)) / len(parts))

    def _apart(self, responses: Floats) -> list[tuple[Network, Floats]]:
        """Each network with its own filters' responses."""
        grouped = responses.reshape(len(responses), len(self._widths), len(self._networks), -1)
        return [(network, grouped[:, :, n].reshape(len(responses), -1)) for n, network in enumerate(self._networks)]


if not TYPE_CHECKING:  # Or mypy would accept any name here.
    __getattr__ = released_names(__name__)
