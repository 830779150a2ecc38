"""A teacher's labels for a sample of unlabelled sentences."""

import random
from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush

import numpy as np
from scipy import sparse
from scipy.special import softmax

from subsumo import progress
from subsumo._core.compute import Arrays, batched
from subsumo.embeddings.pretrained import PretrainedEncoder
from subsumo.entities.neural.encoder import Heads
from subsumo.entities.neural.tags import marginals
from subsumo.entities.neural.training import Targets
from subsumo.entities.tokens import Line, Tokens, lines_of
from subsumo.records import Texts, texts_of
from subsumo.text import sentences
from subsumo.training.checkpoints import Checkpoints

# No tuning is recorded for these.
_BATCH_TOKENS = 20_000  # What the teacher labels at once, and between checkpoints. It bounds the memory.
_NEGLIGIBLE = 0.002  # Smaller probabilities are dropped, so that the soft targets are sparse.
_CHARACTERS_A_TOKEN = 8  # A generous estimate, so that the sample has enough tokens before it is tokenised.


def sample_lines(texts: Texts, most_tokens: int, seed: int, *, placeholders: bool) -> list[Line]:
    """A uniform sample of distinct sentences, by reservoir sampling, so that `texts` are read once and not held."""
    generator, drawn, held, size = random.Random(seed), list[tuple[float, int, str]](), set[str](), 0
    for number, text in enumerate(progress.tracked("Reading unlabelled texts", texts_of(texts))):
        for sentence in sentences(text):
            if sentence.text not in held:
                heappush(drawn, (generator.random(), number, sentence.text))
                held.add(sentence.text)
                size += len(sentence.text)
            while size - len(drawn[0][2]) > _CHARACTERS_A_TOKEN * most_tokens:
                held.remove(dropped := heappop(drawn)[2])
                size -= len(dropped)
    lines = (line for _, n, text in sorted(drawn) for line in lines_of(text, n, placeholders=placeholders))
    return next(batched(lines, most_tokens, most_tokens, size=lambda line: len(line.words)), [])


def soft_targets(
    heads: Heads, encoder: PretrainedEncoder, lines: list[Line], device: str, checkpoints: Checkpoints | None = None
) -> Targets:
    """The teacher's probabilities for `lines`. A token's classes are weighted by its chance of being in an entity."""

    def predicted(tokens: Tokens) -> Arrays:
        tag_scores, class_scores = heads.scores(tokens, encoder.contextual(list(tokens), device=device, exact=False))
        tags = marginals(tag_scores, tokens.bounds)
        return {"tags": tags, "classes": softmax(class_scores, 1) * (1 - tags[:, :1])}

    def parts() -> Iterator[list[sparse.csr_array]]:
        for batch in batched(lines, _BATCH_TOKENS, _BATCH_TOKENS, size=lambda line: len(line.words)):
            tokens = Tokens.of(line.words for line in batch)
            kept = (checkpoints or Checkpoints()).of(tokens.words, tokens.ids, tokens.bounds)
            found = kept.once("the teacher", partial(predicted, tokens))
            yield [sparse.csr_array(p * (p > _NEGLIGIBLE)) for p in (found["tags"], found["classes"])]

    lines = sorted(lines, key=lambda line: len(line.words))  # The encoder pads each batch to its longest.
    tags, classes = (sparse.vstack(own, format="csr") for own in zip(*parts(), strict=True))
    texts = np.array([line.text for line in lines])
    return Targets(Tokens.of(line.words for line in lines), texts, np.ones_like(texts), tags, classes)
