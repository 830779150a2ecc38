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
from subsumo.compute import Floats, Ints
from subsumo.entities.examples import Examples
from subsumo.torch_devices import torch_device

_BATCH, _FEWEST_BATCHES, _EPOCHS, _PATIENCE = 512, 16, 20, 3


class Settings(Protocol):
    seed: int
    epochs: int | None
    dropout: float
    learning_rate: float
    device: str


def train_layers(
    inputs: Callable[[Ints], Floats | sparse.csr_array],
    examples: Examples,
    rows: Ints,
    held_out: Ints,
    hidden: Sequence[int],
    settings: Settings,
) -> list[Floats]:
    """Each layer's weights and then its bias, from the epoch with the most right on `held_out`."""
    device, random = torch_device(settings.device), torch.Generator().manual_seed(settings.seed)
    layers = []
    for fan_in, size in pairwise([inputs(rows[:1]).shape[1], *hidden, len(examples.classes) + 1]):
        layers += [torch.randn(fan_in, size, generator=random) * math.sqrt(2 / (fan_in + size)), torch.zeros(size)]
    layers = [layer.to(device).requires_grad_() for layer in layers]
    labels = torch.as_tensor(examples.labels, device=device)

    def scores(batch: Ints, dropout: float) -> Tensor:
        given = inputs(batch)
        if isinstance(given, np.ndarray):
            state = torch.as_tensor(given, device=device) @ layers[0] + layers[1]
        else:
            columns, starts = (torch.as_tensor(a, device=device).long() for a in (given.indices, given.indptr[:-1]))
            state = functional.embedding_bag(columns, layers[0], starts, mode="sum") + layers[1]
        for weights, bias in zip(layers[2::2], layers[3::2], strict=True):
            kept = (torch.rand(state.shape, generator=random) >= dropout).to(device) if dropout else 1
            state = (state.relu() * kept / (1 - dropout)) @ weights + bias
        return state

    optimiser, shuffle = (
        torch.optim.Adam(layers, settings.learning_rate, fused=True),
        np.random.default_rng(settings.seed),
    )
    batches = min(max(math.ceil(len(rows) / _BATCH), _FEWEST_BATCHES), len(rows))
    best, most_right, stale = list[Floats](), -1, 0
    for _ in progress.tracked("Training the perceptron", range(settings.epochs or _EPOCHS)):
        for batch in np.array_split(shuffle.permutation(rows), batches):
            optimiser.zero_grad()
            torch.autograd.backward(functional.cross_entropy(scores(batch, settings.dropout), labels[batch]))
            optimiser.step()
        with torch.no_grad():
            parts = (held_out[start : start + _BATCH] for start in range(0, len(held_out), _BATCH))
            right = sum(int((scores(part, 0).argmax(1) == labels[part]).sum()) for part in parts)
        stale += 1
        if right >= most_right:
            best, most_right, stale = [layer.detach().cpu().numpy().copy() for layer in layers], right, 0
        if stale >= _PATIENCE:
            break
    return best
