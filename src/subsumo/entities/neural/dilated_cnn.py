"""A trained network as arrays: residual dilated convolutions over a line. Prediction needs no PyTorch."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from subsumo._core.compute import Arrays, Floats, Ints, kernel
from subsumo._core.references import with_reference

# One for each layer. They sum to 32, so each token sees 32 tokens to either side. No tuning is recorded.
DILATIONS = (1, 2, 4, 8, 16, 1)
_ROWS_WITHOUT_KERNELS = 200_000  # Each token counts once for each layer.
# The length of a token's input as integers. Two inputs must add up within int16, with room for their rounding.
_LARGEST_INPUT = 16_000
_LONGEST_FILTER, _LARGEST_WEIGHT = 60_000, 10_000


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

    def encode(self, inputs: Floats, bounds: Ints, rows: Ints | None = None) -> Floats:
        """A vector for each token. Line n is `bounds[n]:bounds[n + 1]`, and nothing crosses from one to another.

        With `rows`, token n's input is `inputs[rows[n]]`, and the first layer multiplies each distinct word once.
        """
        inputs, rows = np.array(inputs, np.float32, order="C"), np.arange(len(inputs)) if rows is None else rows
        state, width = inputs[rows], inputs.shape[1]
        if width != self.biases.shape[1] or bounds[-1] != len(state):
            raise ValueError("the inputs do not fit the network")
        (first, *others), whole = self._layers, _LARGEST_INPUT / width**0.5
        # The last row of each stays zero, for what lies beyond a line.
        words, rounded = (np.zeros((len(own) + 1, width), np.int16) for own in (inputs, state))
        _normalise(inputs, whole, words)
        _add_first_layer(first, words, rows, bounds, state)
        for layer in others:
            _normalise(state, whole, rounded)
            _add_layer(layer, rounded, bounds, state)
        _normalise(state, 0.0, encoded := np.empty_like(state))
        return encoded

    @cached_property
    def _layers(self) -> list["_Layer"]:
        return list(map(_Layer.of, self.dilations.tolist(), self.filters, self.biases))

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


@dataclass(frozen=True)
class _Layer:
    """A convolution in integers, which keeps about four digits. Twice a sum of products, times `scales`, is a float."""

    step: int
    filters: Floats  # Whole numbers, in a matrix each for the token before, the token and the one after.
    scales: Floats
    bias: Floats

    @classmethod
    def of(cls, step: int, filters: Floats, bias: Floats) -> Self:
        width = len(filters)
        taps = np.array(np.split(filters, 3, axis=1), np.float64)
        # By the Cauchy-Schwarz inequality, the first bound keeps twice a sum within int32. The second keeps Winograd's
        # weights within int16.
        lengths, largest = np.sqrt(np.square(taps).sum(1)).sum(0), np.abs(taps).max((0, 1))
        units = np.maximum(lengths / _LONGEST_FILTER, largest / _LARGEST_WEIGHT).clip(1e-20)
        scales = units * width**0.5 / _LARGEST_INPUT / 2
        return cls(step, np.rint(taps / units), scales.astype(np.float32), np.array(bias, np.float32))

    @cached_property
    def for_pairs(self) -> Ints:
        from subsumo.entities.neural import winograd

        return winograd.packed_for_pairs(self.filters)

    @cached_property
    def for_words(self) -> Ints:
        from subsumo.entities.neural import winograd

        return winograd.packed(2 * self.filters)


def _add_layer_reference(layer: _Layer, rounded: Ints, bounds: Ints, state: Floats) -> None:
    """Whole numbers of this size are exact in float64, in whatever order BLAS adds them."""
    before, total, after = rounded[:-1].astype(np.float64) @ layer.filters
    lines, step = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds)), layer.step
    is_same_line = (lines[step:] == lines[:-step])[:, None]
    total[step:] += before[:-step] * is_same_line
    total[:-step] += after[step:] * is_same_line
    state += np.maximum((2 * total).astype(np.float32) * layer.scales + layer.bias, 0)


@with_reference(_add_layer_reference, size=lambda _, rounded, *__: len(rounded), allowance=_ROWS_WITHOUT_KERNELS)
def _add_layer(layer: _Layer, rounded: Ints, bounds: Ints, state: Floats) -> None:
    from subsumo.entities.neural import winograd

    winograd.add_layer(rounded, layer.for_pairs, layer.scales, layer.bias, bounds, layer.step, state)


def _add_first_layer_reference(layer: _Layer, words: Ints, rows: Ints, bounds: Ints, state: Floats) -> None:
    _add_layer_reference(layer, words[np.append(rows, -1)], bounds, state)


@with_reference(_add_first_layer_reference, size=lambda *given: len(given[-1]), allowance=_ROWS_WITHOUT_KERNELS // 5)
def _add_first_layer(layer: _Layer, words: Ints, rows: Ints, bounds: Ints, state: Floats) -> None:
    from subsumo.entities.neural import winograd

    winograd.add_first_layer(words, rows, layer.for_words, layer.scales, layer.bias, bounds, layer.step, state)


def _normalise_reference(state: Floats, whole: float, normalised: Floats | Ints) -> None:
    mean = state.mean(1, np.float64, keepdims=True)
    variance = (np.square(state, dtype=np.float64).mean(1, keepdims=True) - mean**2).clip(0)
    scaled = (state - mean.astype(np.float32)) * ((whole or 1) / np.sqrt(variance + 1e-5)).astype(np.float32)
    normalised[: len(state)] = np.rint(scaled) if whole else scaled


@with_reference(_normalise_reference, size=lambda state, *_: len(state), allowance=_ROWS_WITHOUT_KERNELS)
@kernel
def _normalise(state: Floats, whole: float, normalised: Floats | Ints) -> None:
    """Give each row a mean of 0 and a deviation of 1; or a deviation of `whole`, if not 0, and round it to integers.

    The sums are in float64, so the order in which the compiler takes them is lost in the rounding.
    """
    width = state.shape[1]
    for token in range(len(state)):
        total = squares = 0.0
        for column in range(width):
            value = np.float64(state[token, column])
            total, squares = total + value, squares + value * value
        variance = max(squares / width - (total / width) ** 2, 0.0)
        mean, scale = np.float32(total / width), np.float32((whole if whole else 1.0) / np.sqrt(variance + 1e-5))
        for column in range(width):
            scaled = (state[token, column] - mean) * scale
            normalised[token, column] = np.rint(scaled) if whole else scaled
