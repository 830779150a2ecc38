"""From each token's share in an article's score to the sentences and key words that a person should read."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

import numpy as np

from subsumo._core.compute import Floats
from subsumo.courts import is_boilerplate
from subsumo.courts.facts import Facts
from subsumo.formats.documents.paragraphs import is_numbered
from subsumo.records import Evidence, Passage
from subsumo.text import Span
from subsumo.text.normalisation import normalised
from subsumo.text.splitter import LINE_BREAK

# A fourth and a fifth sentence are given if they weigh this share of the first.
_FEWEST_SENTENCES, _MOST_SENTENCES, _NEARLY_AS_STRONG = 3, 5, 0.5
# Boilerplate may correlate with an article, as a list of the evidence does, but a reader learns nothing from it.
_BOILERPLATE_DISCOUNT, _MOST_FOR_BOILERPLATE = 0.2, 0.25
_FROM_THE_PARAGRAPH = 0.25
_MOST_KEYWORDS, _SHARE_OF_THE_STRONGEST, _TOO_COMMON = 6, 0.35, 0.75

_normalised_word = lru_cache(1 << 14)(normalised)


def find_evidence(
    facts: Facts, tokens: Sequence[Span], attributions: Floats, commonness: Floats
) -> Iterator[tuple[Evidence, ...]]:
    """The evidence for each column of `attributions`, which has a row for each of the facts' `tokens`.

    `commonness` is the share of the training cases that hold each token.
    """
    bounds = [*(bisect_left(tokens, at, key=attrgetter("start")) for *_, at in facts.spans), len(tokens)]
    running = np.vstack([np.zeros(attributions.shape[1]), attributions.cumsum(0)])
    weights = _weights(facts, np.diff(running[bounds], axis=0))

    def evidence(sentence: int, article: int) -> Evidence:
        (start, end, _), own = facts.spans[sentence], slice(*bounds[sentence : sentence + 2])
        text, weight = facts.source[start:end], round(float(weights[sentence, article]), 4)
        shares = attributions[own, article] * (commonness[own] < _TOO_COMMON)
        keywords = _keywords(text, start, tokens[own], shares) if weight > 0 else ()
        return Evidence(start=start, end=end, text=text, weight=weight, keywords=keywords)

    for article, column in enumerate(weights.T):
        ranked = np.argsort(-column, kind="stable")[:_MOST_SENTENCES]
        count = max(_FEWEST_SENTENCES, int((column[ranked] > _NEARLY_AS_STRONG * column[ranked[0]]).sum()))
        yield tuple(evidence(sentence, article) for sentence in ranked[:count].tolist())


def _weights(facts: Facts, attributions: Floats) -> Floats:
    """Each sentence's share, and up to as much again where its paragraph points the same way: a stray hit does not."""
    boilerplate = np.array([[is_boilerplate(facts.source[start:end])] for start, end, _ in facts.spans])
    attributions = np.where(
        boilerplate & (attributions > 0),
        (_BOILERPLATE_DISCOUNT * attributions).clip(max=_MOST_FOR_BOILERPLATE),
        attributions,
    )
    breaks = (
        LINE_BREAK.search(facts.source, last_end, start) or is_numbered(facts.source[start:end])
        for (_, last_end, _), (start, end, _) in pairwise(facts.spans)
    )
    opens = np.array([True, *map(bool, breaks)])
    paragraphs = np.add.reduceat(attributions, np.flatnonzero(opens))[opens.cumsum() - 1]
    return np.asarray(attributions + (_FROM_THE_PARAGRAPH * (paragraphs - attributions)).clip(0, attributions.clip(0)))


def _keywords(sentence: str, offset: int, tokens: Sequence[Span], attributions: Floats) -> tuple[Passage, ...]:
    """The weightiest tokens, with neighbours joined. They are looked up, as the model may have read only a part."""
    # A word of one character is mostly a particle or a surname, so it must weigh twice as much to be marked.
    attributions = attributions * [token.text[0].isalpha() * min(len(token.text), 2) / 2 for token in tokens]
    strongest = np.argsort(-attributions, kind="stable")[:_MOST_KEYWORDS]
    wanted = set(strongest[attributions[strongest] > _SHARE_OF_THE_STRONGEST * attributions.max(initial=0)].tolist())
    spans, cursor, plain = list[tuple[int, int]](), 0, normalised(sentence)
    for number, token in enumerate(tokens[: max(wanted, default=-1) + 1]):
        # A mask or an added full stop is not in the source, and is no key word.
        if token.text[0].isalpha() and (start := plain.find(_normalised_word(token.text), cursor)) >= 0:
            cursor = start + len(token.text)
            if number in wanted:
                is_joined = spans and not sentence[spans[-1][1] : start].strip()
                spans.append((spans.pop()[0] if is_joined else start, cursor))
    return tuple(Passage(start=offset + a, end=offset + b, text=sentence[a:b]) for a, b in spans)
