"""A trained network as arrays: residual dilated convolutions over a line. Prediction needs no PyTorch."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from subsumo.compute import Arrays, Floats, Ints

# Each token sees 32 tokens to either side.
DILATIONS = (1, 2, 4, 8, 16, 1)


@dataclass(frozen=True)
class Body:
    """`filters` has a matrix for each layer, whose thirds weigh the token before, the token and the one after."""

    dilations: Ints
    filters: Floats
    biases: Floats
    tag_weights: Floats
    tag_bias: Floats
    class_weights: Floats
    class_bias: Floats

    def encode(self, inputs: Floats, lines: Ints) -> Floats:
        """A vector for each token. `lines` numbers each token's line, and nothing crosses from one to another."""
        state, width = inputs, inputs.shape[1]
        for step, filters, bias in zip(self.dilations.tolist(), self.filters, self.biases, strict=True):
            taps, same_line = _normalised(state) @ filters, (lines[step:] == lines[:-step])[:, None]
            mixed = taps[:, width:-width] + bias
            np.add(mixed[step:], taps[:-step, :width], out=mixed[step:], where=same_line)
            np.add(mixed[:-step], taps[step:, -width:], out=mixed[:-step], where=same_line)
            state = state + np.maximum(mixed, 0, out=mixed)
        return _normalised(state)

    def tag_scores(self, encoded: Floats) -> Floats:
        return np.asarray(encoded @ self.tag_weights + self.tag_bias)

    def class_scores(self, encoded: Floats) -> Floats:
        return np.asarray(encoded @ self.class_weights + self.class_bias)

    def to_arrays(self) -> Arrays:
        return vars(self) | {"filters": self.filters.astype(np.float16)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        own = {field.name: arrays[field.name] for field in fields(cls)}
        own["filters"] = own["filters"].astype(np.float32)
        return cls(**own)


def _normalised(state: Floats) -> Floats:
    state = state - state.mean(1, keepdims=True)
    return np.asarray(state / np.sqrt(np.einsum("ij,ij->i", state, state) / state.shape[1] + 1e-5)[:, None])
