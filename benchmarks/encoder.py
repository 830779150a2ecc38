"""The fast encoder against torch.nn.Conv1d, forward and backward, on batches of real facts.

python benchmarks/encoder.py ../shared/data/cases/echr/train.jsonl.gz
"""

import argparse
import time
from collections.abc import Callable
from itertools import islice

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import Tensor, nn

import subsumo
from subsumo._core.compute import Ints, cores
from subsumo.articles import DPAM
from subsumo.articles.dpam.encoder import Batch
from subsumo.articles.dpam.textcnn import TextCNN
from subsumo.text.vocabulary import Vocabulary

Encode = Callable[[list[Ints]], Tensor]


def convolutions(fast: TextCNN) -> tuple[Encode, Encode]:
    """Conv1d with the same weights: on a padded batch, as is usual, and text by text, which wastes no padding."""
    filters, width = len(fast.bias) // len(fast.widths), fast.vectors.shape[1]
    layers = [nn.Conv1d(width, filters, size, bias=False) for size in fast.widths]
    for layer, block in zip(layers, fast.weights.split([size * filters for size in fast.widths]), strict=True):
        layer.weight.data = block.detach().view(-1, filters, width).permute(1, 2, 0).contiguous()
    gap = max(fast.widths) - 1

    def pooled(vectors: Tensor) -> Tensor:
        padded = nn.functional.pad(vectors.transpose(1, 2), (0, gap))
        return torch.cat([layer(padded).max(2).values for layer in layers], 1).relu()

    def embedded(texts: list[Ints]) -> tuple[Tensor, ...]:
        ids = torch.from_numpy(np.concatenate(texts))
        return nn.functional.embedding(ids, fast.vectors).split([len(text) for text in texts])

    return (
        lambda texts: pooled(nn.utils.rnn.pad_sequence(embedded(texts), batch_first=True)),
        lambda texts: torch.cat([pooled(text[None]) for text in embedded(texts)]),
    )


def seconds(encode: Encode, batches: list[list[Ints]]) -> float:
    encode(batches[0]).sum().backward()
    start = time.perf_counter()
    for batch in batches:
        encode(batch).sum().backward()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases")
    parser.add_argument("--batches", type=int, default=10)
    arguments, settings = parser.parse_args(), DPAM()
    size = settings.batch_size
    texts = [document.text for document in islice(subsumo.read_documents(arguments.cases), 0, None, 3)]
    vocabulary, ids = Vocabulary.learn(texts, 5)
    batches = [ids[start : start + size] for start in range(0, arguments.batches * size, size)]
    vectors = np.random.default_rng(0).normal(size=(len(vocabulary), settings.embedding_width)).astype(np.float32)
    fast = TextCNN(vectors, settings.widths, settings.filters, torch.Generator().manual_seed(0))
    fast.threads = cores()

    with threadpool_limits(1):  # As in training: the kernel's own threads use the cores.
        ours = seconds(lambda batch: fast(Batch.of(batch)), batches)
    torch.set_num_threads(cores())
    print(f"{cores()} threads, {len(batches)} batches of {size}, {np.mean([len(t) for t in ids]):,.0f} words a text")
    print(f"fast encoder: {1000 * ours / len(batches):,.0f} ms a batch")
    for name, encode in zip(("Conv1d, padded batch", "Conv1d, text by text"), convolutions(fast), strict=True):
        theirs = seconds(encode, batches)
        print(f"{name}: {1000 * theirs / len(batches):,.0f} ms a batch, {theirs / ours:.1f} times as long")


if __name__ == "__main__":
    main()
