"""BP-MLL's pairwise error (Zhang and Zhou, 2006), and the two networks that learn from it."""

import math
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor

from subsumo import progress
from subsumo._core.compute import Arrays, Floats
from subsumo.articles.dpam.encoder import Batch
from subsumo.articles.dpam.objective import Objective
from subsumo.articles.labels import Labels


class _Options(Protocol):
    """What `train_layers` reads of `BPMLL`."""

    seed: int
    bound: float
    learning_rate: float
    epochs: int


# No tuning is recorded for these.
_HIDDEN = 256  # Hidden units. More fit more, and train more slowly.
_BATCH = 32  # Cases in a step, as for DPAM.
_WEIGHT_DECAY = 1e-4  # More overfits less, and may underfit.


def bp_mll_loss(scores: Tensor, labels: Labels, bound: float) -> Tensor:
    """The mean over cases of exp(c_l - c_k), averaged over a case's true articles k and its false ones l.

    The outputs c are the scores squashed to within `bound`. A bound of 1 gives the original's tanh. The sum over pairs
    factors into two sums, so its cost is linear in the articles. A case with no such pair adds 0.
    """
    outputs = bound * torch.tanh(scores / bound)
    true, false = (outputs.new_tensor(cases) for cases in (labels.applied, labels.known & ~labels.applied))
    pairs = ((-outputs).exp() * true).sum(1) * (outputs.exp() * false).sum(1)
    return (pairs / (true.sum(1) * false.sum(1)).clamp_min(1)).mean()


class RankingObjective(Objective):
    """The TextCNN under BP-MLL's error."""

    options: Any

    def forward(self, facts: Batch, labels: Labels, *, attend: bool) -> Tensor:
        scores = (self._dropout(self.encoder(facts)) @ self.scores + self.score_bias)[:, :-1]
        return bp_mll_loss(scores, labels, self.options.bound)


def train_layers(vectors: Floats, labels: Labels, options: _Options) -> Arrays:
    """The weights of a network with one hidden layer of tanh units."""
    random, rate, epochs = np.random.default_rng(options.seed), options.learning_rate, options.epochs
    shapes = {"hidden": (vectors.shape[1], _HIDDEN), "output": (_HIDDEN, labels.applied.shape[1])}
    start = {name: random.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
    start |= {f"{name}_bias": np.zeros(shape[1]) for name, shape in shapes.items()}
    layers = {name: torch.tensor(array, dtype=torch.float32, requires_grad=True) for name, array in start.items()}
    inputs = torch.tensor(vectors, dtype=torch.float32)
    optimiser = torch.optim.Adam(layers.values(), rate, weight_decay=_WEIGHT_DECAY, fused=True)
    for epoch in progress.tracked("Training the network", range(epochs)):
        optimiser.param_groups[0]["lr"] = rate * min(1, 2 * (1 - epoch / epochs))
        for rows in np.array_split(random.permutation(len(inputs)), math.ceil(len(inputs) / _BATCH)):
            state = torch.tanh(inputs[rows] @ layers["hidden"] + layers["hidden_bias"])
            scores = state @ layers["output"] + layers["output_bias"]
            optimiser.zero_grad()
            torch.autograd.backward(bp_mll_loss(scores, labels[rows], options.bound))
            optimiser.step()
    return {name: layer.detach().numpy() for name, layer in layers.items()}
