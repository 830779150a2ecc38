"""The steps of any network's training: shared among processes, and resumed where a checkpoint left them."""

import json
import time
import warnings
from collections.abc import Callable
from contextlib import nullcontext

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from subsumo._core.compute import Arrays
from subsumo.storage.arrays import nested, packed_words, unnested
from subsumo.training import process_group
from subsumo.training.checkpoints import Checkpoints

Loss = Callable[[], Tensor]


class _Holder(nn.Module):
    """Computes a loss inside `forward`, because DistributedDataParallel tracks only the weights that are used there."""

    def __init__(self, *networks: nn.Module) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(self, loss: Loss) -> Tensor:
        return loss()


class Trainer:
    """Takes the optimiser's steps, in one process or several, and saves checkpoints.

    A new one resumes from any checkpoint, which restores the weights, the optimiser, the random generators, the count
    of `steps`, and the `notes`: arrays of the caller's own, such as the best weights so far.
    """

    def __init__(
        self,
        networks: list[nn.Module],
        optimiser: torch.optim.Optimizer,
        generators: tuple[np.random.Generator, torch.Generator],
        checkpoints: Checkpoints,
        name: str,
    ) -> None:
        self._holder, self._optimiser, self._generators = _Holder(*networks), optimiser, generators
        self._checkpoints, self._name, self._saved_at = checkpoints, name, time.monotonic()
        self._rates = [group["lr"] for group in optimiser.param_groups]
        self.steps, self.notes = 0, Arrays()
        if state := checkpoints.load(name):
            self._restore(state)
        self._shared = None
        if process_group.current().count > 1:
            # The buffers are constants, so they need no broadcast. The newest PyTorch deprecates `broadcast_buffers`,
            # but older versions lack its replacement.
            with warnings.catch_warnings(action="ignore", category=FutureWarning):
                self._shared = DistributedDataParallel(
                    self._holder, find_unused_parameters=True, broadcast_buffers=False
                )

    def step(self, rate: float, *losses: Loss) -> None:
        """Take one step on the sum of `losses`, at `rate` times the optimiser's initial learning rates."""
        for group, first in zip(self._optimiser.param_groups, self._rates, strict=True):
            group["lr"] = first * rate
        self._optimiser.zero_grad()
        for loss in losses:
            with self._shared.no_sync() if self._shared and loss is not losses[-1] else nullcontext():
                (self._shared or self._holder)(loss).backward()
        self._optimiser.step()
        self.steps += 1

    def keep(self, *, is_last: bool) -> None:
        """Save a checkpoint, if it is time for one."""
        if self._checkpoints.is_due(-np.inf if is_last else self._saved_at):
            self._checkpoints.save(self._name, self._state())
            self._saved_at = time.monotonic()

    def _weights(self) -> dict[str, Tensor]:
        return {name: weight for name, weight in self._holder.named_parameters() if weight.requires_grad}

    def _state(self) -> Arrays:
        moments = self._optimiser.state_dict()["state"]
        tensors = nested(weights=_arrays(self._weights()), **{f"moments{n}": _arrays(moments[n]) for n in moments})
        return (
            tensors
            | nested(notes=self.notes)
            | {
                "steps": np.array(self.steps),
                "numpy": packed_words([json.dumps(self._generators[0].bit_generator.state)]),
                "torch": self._generators[1].get_state().numpy(),
            }
        )

    def _restore(self, state: Arrays) -> None:
        self._holder.load_state_dict(_tensors(unnested(state, "weights")), strict=False)
        layout = self._optimiser.state_dict()
        numbers = (number for group in layout["param_groups"] for number in group["params"])
        moments = {n: _tensors(part) for n in numbers if (part := unnested(state, f"moments{n}"))}
        self._optimiser.load_state_dict(layout | {"state": moments})
        self.steps, self.notes = int(state["steps"]), unnested(state, "notes")
        self._generators[0].bit_generator.state = json.loads(state["numpy"].tobytes())
        self._generators[1].set_state(torch.tensor(state["torch"]))


def _arrays(tensors: dict[str, Tensor]) -> Arrays:
    return {name: tensor.detach().cpu().numpy() for name, tensor in tensors.items()}


def _tensors(arrays: Arrays) -> dict[str, Tensor]:
    return {name: torch.tensor(array) for name, array in arrays.items()}
