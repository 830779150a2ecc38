"""Skip-gram word vectors."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

from subsumo import progress
from subsumo._core.compute import Floats, Ints, cores
from subsumo.embeddings.vectors import WordVectors
from subsumo.errors import InputError, OptionError, require_extra
from subsumo.messages import Message
from subsumo.records import Texts, texts_of
from subsumo.text.splitter import LINE
from subsumo.text.tokenizer import cut

# gensim ignores whatever follows the 10,000th word of a sentence.
_LONGEST_SENTENCE = 10_000
# No tuning is recorded for the values below.
_WORDS_TO_SEE = 10_000_000  # The epochs are chosen to see about so many words, which bounds the time.
_MOST_EPOCHS = 10  # The limit for a small corpus.
_WORTH_THREADS = 5_000_000  # Past so many words, speed matters more than a seed that repeats.
_LARGE_CORPUS = 1_000_000  # Past so many words, frequent ones are subsampled harder.
_SUBSAMPLING = 1e-3  # gensim's default threshold.
_LARGE_SUBSAMPLING = 1e-4


@dataclass(frozen=True)
class _Sentences:
    texts: Callable[[], Iterable[list[Any]]]
    advance: progress.Advance

    def __iter__(self) -> Iterator[list[Any]]:
        for words in self.texts():
            yield from (words[start : start + _LONGEST_SENTENCE] for start in range(0, len(words), _LONGEST_SENTENCE))
            self.advance()


def train_embeddings(
    texts: Texts,
    mix: Texts = (),
    *,
    width: int = 200,
    min_count: int = 5,
    epochs: int = 5,
    seed: int = 0,
    workers: int | None = None,
) -> WordVectors:
    """Train skip-gram word vectors, with letter case kept. It needs the `train` extra.

    The tokenised texts are streamed from a temporary file, so they need not fit in memory. The default width and
    minimum count are Teruel and Cardellino's.

    Args:
        texts: Strings or documents, all of which are used.
        mix: Other texts, such as Wikipedia's, of which as many words are used as `texts` has.
        width: The size of a vector.
        min_count: A word is kept if it occurs this often.
        epochs: Passes over the texts.
        seed: The random seed. It gives the same vectors again only with one worker.
        workers: The number of threads. By default one, and past five million words one for each core.

    Returns:
        The words and their vectors.

    Example:
        >>> train_embeddings(["The court rose."] * 5, width=8).of(["court"]).shape
        (1, 8)
    """
    require_extra("train", Message("task.vectors"), "gensim")
    if min(width, min_count, epochs, 1 if workers is None else workers) < 1 or not 0 <= seed < 2**31:
        raise OptionError(Message("skipgram_options"))
    with tempfile.TemporaryDirectory() as folder:
        own, other = Path(folder, "own"), Path(folder, "other")
        with own.open("w", encoding="utf-8") as first, other.open("w", encoding="utf-8") as second:
            lines, total = _spool(progress.tracked("Reading the texts", texts_of(texts)), first, float("inf"))
            other_lines, other_total = _spool(progress.tracked("Reading the mix", texts_of(mix)), second, total)

        def interleaved() -> Iterator[list[str]]:
            """The learning rate falls as training goes on, so neither source may come last."""
            with own.open(encoding="utf-8") as first, other.open(encoding="utf-8") as second:
                for number, line in enumerate(first):
                    yield line.split()
                    for _ in range(number * other_lines // lines, (number + 1) * other_lines // lines):
                        yield next(second).split()

        total += other_total
        threads = workers or (cores() if total > _WORTH_THREADS else 1)
        words, vectors = _skip_gram(interleaved, lines + other_lines, total, width, min_count, epochs, seed, threads)
    return WordVectors(words, vectors)


def vectors_for_ids(texts: Sequence[Ints], words: int, width: int, seed: int) -> Floats:
    """A vector for each of `words` ids. An id that `texts` never use gets zeros."""
    total = sum(map(len, texts))
    epochs = min(max(round(_WORDS_TO_SEE / total), 1), _MOST_EPOCHS)
    seen, learned = _skip_gram(lambda: (ids.tolist() for ids in texts), len(texts), total, width, 1, epochs, seed, 1)
    vectors = np.zeros((words, width), np.float32)
    vectors[seen] = learned
    return vectors


def _spool(texts: Iterable[str], file: IO[str], most_words: float) -> tuple[int, int]:
    """Write a paragraph a line, until there are `most_words`. Return how many lines and words there are."""
    lines = total = 0
    for text in texts:
        for line in LINE.finditer(text):
            if total >= most_words:
                return lines, total
            if words := cut(line[0]):
                print(*words, file=file)
                lines, total = lines + 1, total + len(words)
    return lines, total


def _skip_gram(
    texts: Callable[[], Iterable[list[Any]]],
    count: int,
    total: int,
    width: int,
    min_count: int,
    epochs: int,
    seed: int,
    workers: int,
) -> tuple[list[Any], Floats]:
    from gensim.models import Word2Vec

    # gensim reads the corpus once more, first, to count its words.
    sentences = _Sentences(texts, progress.task("Learning word vectors", count * (epochs + 1)))
    sample = _LARGE_SUBSAMPLING if total > _LARGE_CORPUS else _SUBSAMPLING
    model = Word2Vec(sg=1, vector_size=width, min_count=min_count, sample=sample, seed=seed, workers=workers)
    model.build_vocab(sentences)
    if not model.wv.index_to_key:
        raise InputError(Message("no_repeated_words", min_count=min_count))
    model.train(sentences, total_examples=model.corpus_count, epochs=epochs)
    return model.wv.index_to_key, model.wv.vectors
