"""Skip-gram word vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from subsumo import progress
from subsumo.compute import Floats, Ints

# gensim ignores whatever follows the 10,000th word of a sentence.
_LONGEST_SENTENCE = 10_000
# A small corpus is read many times and a large one once, so that about this many words are seen.
_WORDS_TO_SEE = 10_000_000
_MOST_EPOCHS = 10


@dataclass(frozen=True)
class _Sentences:
    texts: Sequence[Ints]
    advance: progress.Advance

    def __iter__(self) -> Iterator[list[int]]:
        for ids in self.texts:
            for start in range(0, len(ids), _LONGEST_SENTENCE):
                yield ids[start : start + _LONGEST_SENTENCE].tolist()
            self.advance()


def train_vectors(texts: Sequence[Ints], words: int, width: int, seed: int) -> Floats:
    """A vector for each of `words` ids. An id that `texts` never use gets zeros."""
    from gensim.models import Word2Vec

    total = sum(map(len, texts))
    epochs = min(max(round(_WORDS_TO_SEE / total), 1), _MOST_EPOCHS)
    # gensim reads the corpus once more, first, to count its words.
    advance = progress.task("Learning word vectors", len(texts) * (epochs + 1))
    model = Word2Vec(
        _Sentences(texts, advance),
        sg=1,
        vector_size=width,
        min_count=1,
        sample=1e-4 if total > 1_000_000 else 1e-3,
        epochs=epochs,
        seed=seed,
        workers=1,  # With more, the same seed gives different vectors.
    )
    vectors = np.zeros((words, width), np.float32)
    vectors[model.wv.index_to_key] = model.wv.vectors
    return vectors
