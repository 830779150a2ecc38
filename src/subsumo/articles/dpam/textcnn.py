"""The TextCNN as a PyTorch module: the fast encoder on a CPU, a plain convolution on a GPU."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from subsumo._core.compute import Floats
from subsumo.articles.dpam import encoder
from subsumo.articles.dpam.encoder import Batch

_ROWS_A_SHAPE = 128  # Rows are padded to a multiple of this. More gives fewer shapes and more waste. Not tuned.


class Speed(NamedTuple):
    """The fast encoder's threads and precision on a CPU. The trainer sets them, as it knows how many cores are free."""

    threads: int = 1
    in_16_bits: bool = False


class TextCNN(nn.Module):
    """Word ids to one non-negative vector a text, which Eq. 1 needs."""

    def __init__(self, vectors: Floats, widths: Sequence[int], filters: int, random: torch.Generator) -> None:
        super().__init__()
        self.widths = tuple(widths)
        self.speed = Speed()
        self.vectors = nn.Parameter(torch.tensor(vectors))
        fan_in = torch.tensor([width * vectors.shape[1] for width in widths for _ in range(width * filters)])
        uniform = 2 * torch.rand(len(fan_in), vectors.shape[1], generator=random) - 1
        self.weights = nn.Parameter((uniform / fan_in.sqrt()[:, None]).to(self.vectors.dtype))
        self.bias = nn.Parameter(self.vectors.new_zeros(len(widths) * filters))

    def forward(self, batch: Batch) -> Tensor:
        vectors = self.vectors.index_select(0, torch.as_tensor(batch.distinct, device=self.vectors.device))
        if vectors.is_cpu:
            return torch.relu(fast_pool(vectors, self.weights, batch, self.widths, self.speed) + self.bias)
        return torch.relu(convolve_and_pool(vectors, self.weights, batch, self.widths) + self.bias)


class _FastPool(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, vectors: Tensor, weights: Tensor, batch: Batch, widths: Sequence[int], speed: Speed
    ) -> Tensor:
        if speed.in_16_bits:
            # PyTorch caches a routine for each shape of a bfloat16 product, up to a gigabyte. Padding makes few shapes.
            padded = functional.pad(vectors.bfloat16(), (0, 0, 0, -len(vectors) % _ROWS_A_SHAPE))
            table = (padded @ weights.bfloat16().T)[: len(vectors)].float().numpy()
        else:
            table = encoder.project(vectors.detach().numpy(), weights.detach().numpy(), speed.threads)
        responses, context.argmax = encoder.pool(table, batch, widths, speed.threads)
        context.batch, context.widths = batch, widths
        context.save_for_backward(vectors, weights)
        return torch.from_numpy(responses)

    @staticmethod
    def backward(context: Any, upstream: Tensor) -> tuple[Tensor, Tensor, None, None, None]:
        vectors, weights = (saved.detach().numpy() for saved in context.saved_tensors)
        of_vectors, of_weights = encoder.gradients(
            upstream.contiguous().numpy(), context.argmax, vectors, weights, context.batch, context.widths
        )
        return torch.from_numpy(of_vectors), torch.from_numpy(of_weights), None, None, None


def fast_pool(
    vectors: Tensor, weights: Tensor, batch: Batch, widths: Sequence[int], speed: Speed | None = None
) -> Tensor:
    """Each filter's greatest response in each text. `vectors` has a row for each of the batch's distinct words."""
    return cast(Tensor, _FastPool.apply(vectors, weights, batch, widths, speed or Speed()))  # type: ignore[no-untyped-call]


def convolve_and_pool(vectors: Tensor, weights: Tensor, batch: Batch, widths: Sequence[int]) -> Tensor:
    """`fast_pool` on any device. The texts form one sequence, with zeros between them in place of padding."""
    gap = max(widths) - 1
    texts = np.repeat(np.arange(len(batch)), np.diff(batch.bounds))
    owners, places, rows = (
        torch.as_tensor(indices, dtype=torch.long, device=vectors.device)
        for indices in (texts, np.arange(len(texts)) + gap * texts, batch.rows)
    )
    sequence = vectors.new_zeros(len(rows) + gap * len(batch) + 1, vectors.shape[1])
    sequence = sequence.index_copy(0, places, vectors[rows]).T
    filters = len(weights) // sum(widths)
    kernels = [
        block.view(-1, filters, vectors.shape[1]) for block in torch.split(weights, [w * filters for w in widths])
    ]
    responses = torch.cat([functional.conv1d(sequence, k.permute(1, 2, 0))[:, places] for k in kernels]).T
    pooled = responses.new_zeros(len(batch), responses.shape[1])
    return pooled.scatter_reduce(0, owners[:, None].expand_as(responses), responses, "amax", include_self=False)
