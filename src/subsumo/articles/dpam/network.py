"""A trained pairwise network, as arrays: all that prediction needs, with no PyTorch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from subsumo.articles.dpam import encoder
from subsumo.compute import Arrays, Floats, Ints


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
    def _table(self) -> Floats:
        # The whole vocabulary is projected once, so a text's scores cannot depend on its batch.
        return encoder.project(self.vectors, self.weights)

    def margins(self, texts: Sequence[Ints], threads: int) -> Floats:
        """k (log p - log t) for each text and article. Eq. 6 chooses the articles where it is positive."""
        responses, _ = encoder.pool(self._table, encoder.Batch.over(texts, len(self.vectors)), self.widths, threads)
        encoded = np.maximum(responses + self.bias, 0, dtype=np.float64)
        scores = encoded @ self.scores + self.score_bias
        log_probabilities = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
        return np.asarray(self.sharpness * (log_probabilities - self.log_thresholds - encoded @ self.threshold_shifts))

    def to_arrays(self) -> Arrays:
        arrays = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return arrays | {name: arrays[name].astype(np.float16) for name in ("vectors", "weights")}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        widened: Arrays = {name: arrays[name].astype(np.float32, copy=False) for name in ("vectors", "weights")}
        return cls(**arrays | widened)
