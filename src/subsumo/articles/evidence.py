"""From each token's share in an article's score to the sentences and key words that a person should read."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from subsumo._core.compute import Bools, Floats
from subsumo.courts import is_boilerplate
from subsumo.courts.facts import Facts
from subsumo.formats.documents.paragraphs import is_numbered
from subsumo.records import Evidence, Passage
from subsumo.text.normalisation import normalised
from subsumo.text.splitter import LINE_BREAK
from subsumo.text.units import Numbered

# A fourth and a fifth sentence are given if they weigh this share of the first.
_FEWEST_SENTENCES, _MOST_SENTENCES, _NEARLY_AS_STRONG = 3, 5, 0.5
# Boilerplate may correlate with an article, as a list of the evidence does, but a reader learns nothing from it.
_BOILERPLATE_DISCOUNT, _MOST_FOR_BOILERPLATE = 0.2, 0.25
_FROM_THE_PARAGRAPH = 0.25
_MOST_KEYWORDS, _SHARE_OF_THE_STRONGEST, _TOO_COMMON = 6, 0.35, 0.75

_normalised_word = lru_cache(1 << 14)(normalised)


def find_evidence(
    facts: Facts, tokens: Numbered, attributions: Floats, commonness: Floats
) -> Iterator[tuple[Evidence, ...]]:
    """The evidence for each column of `attributions`, which has a row for each of the facts' `tokens`.

    `commonness` is the share of the training cases that hold each token.
    """
    bounds = [*np.searchsorted(tokens.spans[:, 0], [at for *_, at in facts.spans]).tolist(), len(tokens)]
    running = np.vstack([np.zeros(attributions.shape[1]), attributions.cumsum(0)])
    weights, is_telling = _weights(facts, np.diff(running[bounds], axis=0)), commonness < _TOO_COMMON
    sentences: dict[int, _Sentence] = {}  # One is often the evidence for several articles.

    def evidence(number: int, article: int) -> Evidence:
        (start, end, _), own = facts.spans[number], slice(*bounds[number : number + 2])
        text, weight = facts.source[start:end], round(weights.item(number, article), 4)
        if weight > 0 and number not in sentences:
            sentences[number] = _Sentence(text, start, tokens.written(own.start, own.stop), is_telling[own])
        keywords = sentences[number].keywords(attributions[own, article]) if weight > 0 else ()
        return Evidence(start=start, end=end, text=text, weight=weight, keywords=keywords)

    ranked = np.argsort(-weights, axis=0, kind="stable")[:_MOST_SENTENCES]
    best = np.take_along_axis(weights, ranked, 0)
    counts = (best > _NEARLY_AS_STRONG * best[:1]).sum(0).clip(_FEWEST_SENTENCES)
    for article, (numbers, count) in enumerate(zip(ranked.T.tolist(), counts.tolist(), strict=True)):
        yield tuple(evidence(number, article) for number in numbers[:count])


def _weights(facts: Facts, attributions: Floats) -> Floats:
    """Each sentence's share, and up to as much again where its paragraph points the same way: a stray hit does not."""
    boilerplate = np.array([is_boilerplate(facts.source[start:end]) for start, end, _ in facts.spans])[:, None]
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


@lru_cache(1 << 14)
def _factor(token: str) -> float:
    """A word of one character is mostly a particle or a surname, so it must weigh twice as much to be marked."""
    return token[0].isalpha() * min(len(token), 2) / 2


class _Sentence:
    """Its tokens are looked up in it, as the model may have read only a part."""

    def __init__(self, text: str, offset: int, tokens: Sequence[str], is_telling: Bools) -> None:
        self._text, self._offset, self._spans = text, offset, dict[int, tuple[int, int]]()
        self._factors = is_telling * np.fromiter(map(_factor, tokens), float, len(tokens))
        self._tokens, self._plain, self._sought, self._cursor = tokens, normalised(text), 0, 0

    def _seek(self, last: int) -> None:
        for number, token in enumerate(self._tokens[self._sought : last + 1], self._sought):
            # A mask or an added full stop is not in the source, and is no key word.
            if token[0].isalpha() and (start := self._plain.find(_normalised_word(token), self._cursor)) >= 0:
                self._cursor = start + len(token)
                self._spans[number] = start, self._cursor
        self._sought = max(self._sought, last + 1)

    def keywords(self, attributions: Floats) -> tuple[Passage, ...]:
        """The weightiest tokens, with neighbours joined."""
        shares, spans = (attributions * self._factors).tolist(), list[tuple[int, int]]()
        least = _SHARE_OF_THE_STRONGEST * max([0, *shares])
        strongest = sorted((-share, number) for number, share in enumerate(shares) if share > least)[:_MOST_KEYWORDS]
        self._seek(max((number for _, number in strongest), default=-1))
        for start, end in sorted(self._spans[number] for _, number in strongest if number in self._spans):
            is_joined = spans and not self._text[spans[-1][1] : start].strip()
            spans.append((spans.pop()[0] if is_joined else start, end))
        return tuple(Passage(start=self._offset + a, end=self._offset + b, text=self._text[a:b]) for a, b in spans)
