"""A trained network as arrays: residual dilated convolutions over a line. Prediction needs no PyTorch."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from subsumo._core.compute import Arrays, Floats, Ints, kernel, strict_kernel
from subsumo._core.references import with_reference

# One for each layer. They sum to 32, so each token sees 32 tokens to either side. No tuning is recorded.
DILATIONS = (1, 2, 4, 8, 16, 1)
_ROWS_WITHOUT_KERNELS = 400_000  # Each token counts once for each layer.


@dataclass(frozen=True)
class DilatedCNN:
    """`filters` has a matrix for each layer, whose thirds weigh the token before, the token and the one after."""

    dilations: Ints
    filters: Floats
    biases: Floats
    tag_weights: Floats
    tag_bias: Floats
    class_weights: Floats
    class_bias: Floats

    def __post_init__(self) -> None:
        # The kernels trust these, and do not check their indices.
        width = self.filters.shape[1]
        if self.filters.shape[2] != 3 * width or self.biases.shape[1] != width or self.dilations.min() < 1:
            raise ValueError("the layers do not fit their width")

    def encode(self, inputs: Floats, lines: Ints, rows: Ints | None = None) -> Floats:
        """A vector for each token. `lines` numbers each token's line, and nothing crosses from one to another.

        With `rows`, token n's input is `inputs[rows[n]]`, and the first layer multiplies each distinct word once.
        """
        inputs, own = inputs.astype(np.float32, copy=False), np.arange(len(lines))
        rows = own if rows is None else rows
        state, normalised = inputs[rows], np.empty_like(inputs)
        _normalise(inputs, normalised)
        taps, encoded = np.empty((len(state), self.filters.shape[2]), np.float32), np.empty_like(state)
        for step, filters, bias in zip(self.dilations.tolist(), self.filters, self.biases, strict=True):
            _add_layer(np.matmul(normalised, filters, out=taps[: len(normalised)]), rows, bias, lines, step, state)
            _normalise(state, encoded)
            normalised, rows = encoded, own
        return encoded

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


def _add_layer_reference(taps: Floats, rows: Ints, bias: Floats, lines: Ints, step: int, state: Floats) -> None:
    before, total, after = np.split(taps[rows], 3, axis=1)
    is_same_line = (lines[step:] == lines[:-step])[:, None]
    total[step:] += before[:-step] * is_same_line
    total[:-step] += after[step:] * is_same_line
    state += np.maximum(total + bias, 0)


@with_reference(_add_layer_reference, size=lambda _, rows, *__: len(rows), allowance=_ROWS_WITHOUT_KERNELS)
@strict_kernel
def _add_layer(taps: Floats, rows: Ints, bias: Floats, lines: Ints, step: int, state: Floats) -> None:
    count, width = state.shape
    nothing = np.zeros(width, np.float32)
    for token in range(count):
        has_before = token >= step and lines[token - step] == lines[token]
        has_after = token + step < count and lines[token + step] == lines[token]
        before = taps[rows[token - step], :width] if has_before else nothing
        after = taps[rows[token + step], 2 * width :] if has_after else nothing
        own, row = taps[rows[token], width : 2 * width], state[token]
        for column in range(width):
            row[column] += max(before[column] + own[column] + after[column] + bias[column], np.float32(0))


def _normalise_reference(state: Floats, normalised: Floats) -> None:
    centred = state - state.mean(1, np.float64, keepdims=True).astype(np.float32)
    variance = np.square(centred).mean(1, np.float64, keepdims=True)
    normalised[:] = centred * (1 / np.sqrt(variance + 1e-5)).astype(np.float32)


@with_reference(_normalise_reference, size=lambda state, _: len(state), allowance=_ROWS_WITHOUT_KERNELS)
@kernel
def _normalise(state: Floats, normalised: Floats) -> None:
    """The sums are in float64, so the order in which the compiler takes them is lost in the rounding."""
    width = state.shape[1]
    for token in range(len(state)):
        total = squares = 0.0
        for column in range(width):
            total += state[token, column]
        mean = np.float32(total / width)
        for column in range(width):
            squares += (state[token, column] - mean) ** 2
        scale = np.float32(1 / np.sqrt(squares / width + 1e-5))
        for column in range(width):
            normalised[token, column] = (state[token, column] - mean) * scale
