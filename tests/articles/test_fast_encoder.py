import numpy as np
import pytest
import torch
from torch import nn

from subsumo.articles.dpam import encoder
from subsumo.articles.dpam.encoder import Batch
from subsumo.articles.dpam.textcnn import Speed, convolve_and_pool, fast_pool

FILTERS, WIDTH, WORDS = 19, 7, 5000


def conv1d_pool(vectors, weights, batch, widths):
    layers = [nn.Conv1d(WIDTH, FILTERS, width, bias=False) for width in widths]
    kernels = [
        block.view(-1, FILTERS, WIDTH).permute(1, 2, 0) for block in weights.split([w * FILTERS for w in widths])
    ]
    pooled = []
    for rows in np.split(batch.rows, batch.bounds[1:-1]):
        text = vectors[torch.from_numpy(rows).long()].T
        responses = [
            torch.func.functional_call(layer, {"weight": kernel}, nn.functional.pad(text, (0, width - 1))).amax(1)
            if len(rows)
            else vectors.new_zeros(FILTERS)
            for layer, kernel, width in zip(layers, kernels, widths, strict=True)
        ]
        pooled.append(torch.cat(responses))
    return torch.stack(pooled)


@pytest.mark.parametrize("pool", [fast_pool, convolve_and_pool])
@pytest.mark.parametrize("widths", [(1, 2, 3), (3, 4, 5), (2,)])
def test_outputs_and_gradients_equal_conv1d(pool, widths):
    rng = np.random.default_rng(0)
    batch = Batch.of([rng.integers(40, size=length, dtype=np.int32) for length in (50, 1, 0, 2, 300)])
    vectors = torch.tensor(rng.normal(size=(len(batch.distinct), WIDTH)), dtype=torch.float32, requires_grad=True)
    weights = torch.tensor(rng.normal(size=(sum(widths) * FILTERS, WIDTH)), dtype=torch.float32, requires_grad=True)
    upstream = torch.tensor(rng.normal(size=(len(batch), len(widths) * FILTERS)), dtype=torch.float32)

    ours, theirs = (function(vectors, weights, batch, widths) for function in (pool, conv1d_pool))

    torch.testing.assert_close(ours, theirs, atol=1e-5, rtol=1e-5)
    gradients = [torch.autograd.grad(output, (vectors, weights), upstream) for output in (ours, theirs)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_threads_change_nothing():
    rng = np.random.default_rng(0)
    batch = Batch.over([rng.integers(WORDS, size=n, dtype=np.int32) for n in (70_000, 5, 9_000, 0, 30_000)], WORDS)
    table = rng.normal(size=(WORDS, 3 * FILTERS)).astype(np.float32)
    np.testing.assert_equal(encoder.pool(table, batch, (1, 2), 4), encoder.pool(table, batch, (1, 2), 1))


def test_the_winner_is_the_first_best_window():
    table = np.array([[0, 0], [1, 0], [0, 1]], np.float32)  # One filter of width 2, which likes the words 1 then 2.
    responses, winners = encoder.pool(table, Batch.over([np.array([0, 0]), np.array([2, 1, 2, 1, 2])], 3), (2,), 1)
    assert responses.tolist() == [[0], [2]]
    assert winners.tolist() == [[0], [3]]


def test_16_bits_give_nearly_the_same_responses():
    rng = np.random.default_rng(0)
    batch = Batch.of([rng.integers(200, size=length, dtype=np.int32) for length in (50, 0, 300)])
    vectors, weights = (torch.tensor(rng.normal(size=(n, WIDTH))).float() for n in (len(batch.distinct), 3 * FILTERS))
    rounded, exact = (fast_pool(vectors, weights, batch, (1, 2), Speed(in_16_bits=bits)) for bits in (True, False))
    torch.testing.assert_close(rounded, exact, rtol=0.02, atol=0.02)
