"""Training a multilayer perceptron on sparse or dense rows."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Protocol

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional

from subsumo import progress
from subsumo._core.compute import Floats, Ints
from subsumo._core.devices import half_precision, torch_device
from subsumo.entities.examples import Examples

# No tuning is recorded for these.
_BATCH = 512  # Tokens in a step. Each step updates the whole first layer, so smaller batches are slower.
_FEWEST_BATCHES = 16  # A small corpus gets smaller batches, so that an epoch still takes this many steps.
_EPOCHS = 20  # The most, if early stopping does not come first.
_PATIENCE = 3  # Training stops after so many epochs that are worse than the best.


class Settings(Protocol):
    seed: int
    epochs: int | None
    dropout: float
    learning_rate: float
    device: str


class Perceptron:
    """`inputs` maps token indices to their feature rows. `layers` alternates each layer's weights and its bias."""

    def __init__(
        self,
        inputs: Callable[[Ints], Floats | sparse.csr_array],
        examples: Examples,
        hidden: Sequence[int],
        settings: Settings,
    ) -> None:
        self._inputs, self._settings = inputs, settings
        self._device, self._random = torch_device(settings.device), np.random.default_rng(settings.seed)
        self._labels, self.layers = torch.as_tensor(examples.labels, device=self._device), list[Floats]()
        for fan_in, size in pairwise([inputs(np.arange(1)).shape[1], *hidden, len(examples.classes) + 1]):
            weights = self._random.standard_normal((fan_in, size), np.float32) * math.sqrt(2 / (fan_in + size))
            self.layers += [weights, np.zeros(size, np.float32)]

    def train(self, rows: Ints, held_out: Ints) -> None:
        """Train on from the present layers, and keep those of the epoch with the best accuracy on `held_out`."""
        layers = [torch.tensor(layer, device=self._device, requires_grad=True) for layer in self.layers]
        layers[0].grad = torch.zeros_like(layers[0])
        optimiser = torch.optim.Adam(layers, self._settings.learning_rate, fused=True)
        batches = min(max(math.ceil(len(rows) / _BATCH), _FEWEST_BATCHES), len(rows))
        most_right, stale = -1, 0
        for _ in progress.tracked("Training the perceptron", range(self._settings.epochs or _EPOCHS)):
            for batch in np.array_split(self._random.permutation(rows), batches):
                self._set_gradients(layers, batch)
                optimiser.step()
            with torch.no_grad():
                parts = (held_out[start : start + _BATCH] for start in range(0, len(held_out), _BATCH))
                right = sum(self._right(layers, part) for part in parts)
            stale += 1
            if right >= most_right:
                self.layers, most_right, stale = [layer.detach().cpu().numpy().copy() for layer in layers], right, 0
            if stale >= _PATIENCE:
                break

    def _set_gradients(self, layers: list[Tensor], batch: Ints) -> None:
        """The first layer's gradient is written in place, because allocating it takes longer than computing it."""
        given, first = self._inputs(batch), layers[0]
        state = self._product(given, first.detach()).requires_grad_()
        loss = functional.cross_entropy(self._scores(layers, state, self._settings.dropout), self._labels[batch])
        upstream, *others = torch.autograd.grad(loss, [state, *layers[1:]])
        for layer, gradient in zip(layers[1:], others, strict=True):
            layer.grad = gradient
        assert first.grad is not None
        self._product(given.T, upstream, first.grad)

    def _product(self, rows: Floats | sparse.sparray, matrix: Tensor, out: Tensor | None = None) -> Tensor:
        out = matrix.new_empty(rows.shape[0], matrix.shape[1]) if out is None else out
        if isinstance(rows, np.ndarray):
            with half_precision(self._device):
                return out.copy_(matrix.new_tensor(rows) @ matrix)
        entries = rows.tocsr().tocoo()
        places = torch.as_tensor(np.array(entries.coords))
        left = torch.sparse_coo_tensor(places, entries.data, rows.shape, check_invariants=False)
        return torch.addmm(out, left.to(matrix), matrix, beta=0, out=out)

    def _scores(self, layers: list[Tensor], state: Tensor, dropout: float) -> Tensor:
        state = state + layers[1]
        for weights, bias in zip(layers[2::2], layers[3::2], strict=True):
            state = state.relu()
            if dropout:
                kept = self._random.integers(256, size=state.shape, dtype=np.uint8) >= int(256 * dropout)
                state = state * state.new_tensor(kept / np.float32(1 - dropout))
            with half_precision(self._device):
                state = (state @ weights).float() + bias
        return state

    def _right(self, layers: list[Tensor], batch: Ints) -> int:
        scores = self._scores(layers, self._product(self._inputs(batch), layers[0]), 0)
        return int((scores.argmax(1) == self._labels[batch]).sum())
