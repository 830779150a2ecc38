"""Paragraph vectors (Le and Mikolov, 2014): a text's vector is the one that best predicts its words.

This is the distributed bag of words, with negative sampling. A new text's vector is found by the same descent as in
training, so one kernel does both, and prediction needs no other package.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from subsumo import progress
from subsumo._core.compute import Arrays, Floats, Ints, cores, in_threads, kernel
from subsumo.text.vocabulary import UNKNOWN

_NEGATIVES = 5  # Negative samples for each word: word2vec's default.
_NOISE_POWER = 0.75  # Negatives are drawn by their count to this power, as in word2vec.
# No tuning is recorded for the values below.
_NOISE_TABLE = 1 << 18  # A larger table draws rare words more exactly, and takes more of the cache.
_RATE = 0.05  # The initial learning rate, which falls linearly to zero.
_SUBSAMPLING = 1e-4  # Words more frequent than this are subsampled.
_SMALL_CORPUS = 100_000  # A corpus counts as at least so many words, or a tiny one would lose nearly all of them.
_WORDS_TO_SEE = 15_000_000  # The epochs are chosen to see about so many words, which bounds the time.
_FEWEST_EPOCHS = 3
_MOST_EPOCHS = 100
_PASSES = 5  # Over a new text, to infer its vector. More fit it better, and slow prediction in proportion.


@dataclass(frozen=True)
class ParagraphVectors:
    """`weights` has a row a word, `counts` its occurrences in training, and `mean` the training texts' vector."""

    weights: Floats
    counts: Ints
    mean: Floats

    @classmethod
    def learn(cls, texts: Sequence[Ints], words: int, width: int, seed: int) -> Self:
        random = np.random.default_rng(seed)
        counts = np.bincount(np.concatenate(texts), minlength=words)
        counts[UNKNOWN] = 0
        model = cls(np.zeros((words, width), np.float32), counts, np.zeros(width))
        vectors = (random.random((len(texts), width), np.float32) - 0.5) / width
        epochs = min(max(_WORDS_TO_SEE // counts.sum(), _FEWEST_EPOCHS), _MOST_EPOCHS)
        for epoch in progress.tracked("Learning paragraph vectors", range(epochs)):
            for place, row in enumerate(random.permutation(len(texts))):
                rates = np.array([_RATE * (1 - (epoch + place / len(texts)) / epochs)], np.float32)
                draw = int(random.integers(2**31))
                _descend(vectors[row], texts[row], model.weights, *model._sampling, rates, draw, True)
        # Stored weights are rounded, and the texts' vectors must come from those.
        rounded = cls.from_arrays(model.to_arrays())
        return cls(rounded.weights, counts, _unit(vectors).mean(0))

    def of(self, texts: Sequence[Ints]) -> Floats:
        """A centred vector of length 1 for each text. It depends on that text alone."""
        vectors = np.zeros((len(texts), self.weights.shape[1]), np.float32)
        rates = np.linspace(_RATE, 0, _PASSES, endpoint=False, dtype=np.float32)

        def infer(row: int) -> None:
            _descend(vectors[row], texts[row], self.weights, *self._sampling, rates, 0, False)

        in_threads(infer, range(len(texts)), cores())
        return _unit(_unit(vectors) - self.mean)

    @cached_property
    def _sampling(self) -> tuple[Floats, Ints]:
        """Each word's probability of surviving word2vec's subsampling, and the table that negatives are drawn from."""
        common = _SUBSAMPLING * max(self.counts.sum(), _SMALL_CORPUS) / self.counts.clip(1)
        noise = np.cumsum(self.counts**_NOISE_POWER)
        table = np.searchsorted(noise, (np.arange(_NOISE_TABLE) + 0.5) / _NOISE_TABLE * noise[-1])
        return (np.sqrt(common) + common) * (self.counts > 0), table.astype(np.int32)

    def to_arrays(self) -> Arrays:
        return {"weights": self.weights.astype(np.float16), "counts": self.counts, "mean": self.mean}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        if len(arrays["weights"]) != len(arrays["counts"]):
            raise ValueError("the paragraph vectors are for another vocabulary")
        return cls(arrays["weights"].astype(np.float32), arrays["counts"], arrays["mean"])


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors.astype(np.float64), axis=1, keepdims=True).clip(1e-9))


@kernel
def _descend(
    vector: Floats, words: Ints, weights: Floats, kept: Floats, noise: Ints, rates: Floats, seed: int, learns: bool
) -> None:
    """Gradient descent over one text, a pass for each of `rates`. It updates `vector`, and `weights` if it `learns`."""
    np.random.seed(seed)
    change = np.empty_like(vector)
    for rate in rates:
        for word in words:
            if word >= len(kept) or np.random.random() >= kept[word]:
                continue
            change[:] = 0
            for draw in range(_NEGATIVES + 1):
                row = weights[noise[np.random.randint(len(noise))] if draw else word]
                score = np.float32(0)
                for d in range(len(row)):
                    score += row[d] * vector[d]
                step = np.float32(rate * ((draw == 0) - 1 / (1 + np.exp(-score))))
                for d in range(len(row)):
                    change[d] += step * row[d]
                if learns:
                    for d in range(len(row)):
                        row[d] += step * vector[d]
            vector += change
