"""What the two network taggers share: from a token's scores to entities."""

import math
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import softmax

from subsumo._core.compute import Arrays, Floats, Ints, kernel
from subsumo.entities.examples import Examples
from subsumo.entities.neural.gazetteer import ClassGazetteer
from subsumo.entities.neural.options import AUTOMATIC, NetworkOptions
from subsumo.entities.neural.tags import Tags, best_entities, favour_entities, marginals
from subsumo.entities.ontology.classes import Lineage
from subsumo.entities.ontology.names import Names
from subsumo.entities.tagger import Found, Tagger
from subsumo.entities.tokens import Tokens
from subsumo.records import Mention

_FOR_ENGLISH, _FOR_OTHERS = "distilbert/distilbert-base-uncased", "google-bert/bert-base-multilingual-cased"
# The likeliest path marks too little. On validation sentences, this much raised macro-F1 and cost no exact-span F1.
_LEAN = 1.5
# The ontology's corpora mark only some of their mentions. On validation judgments it paid to lean further, and then
# to drop a mention that is unlikely to be right in both its place and its class.
_FURTHER, _FOR_A_TOKEN, _LEAST_LIKELY = 1.0, 0.3, 0.1
_SCORE_OF_A_NAME = 0.5


@dataclass(kw_only=True, eq=False)
class NetworkTagger(NetworkOptions, Tagger):
    @abstractmethod
    def _scores(self, tokens: Tokens) -> tuple[Floats, Floats]:
        """Each token's scores for the tags, and what `_class_scores` takes."""

    def _class_scores(self, clues: Floats) -> Floats:
        """It is linear, so an entity needs it once, for the mean of its tokens."""
        return clues

    @cached_property
    def _tags(self) -> Tags:
        return Tags(self.lineages_)

    def _encoder_name(self) -> str:
        if self.encoder != AUTOMATIC:
            return self.encoder
        return _FOR_ENGLISH if self.languages_[0] == "en" else _FOR_OTHERS

    def _learned_names(self, examples: Examples) -> Arrays:
        ontology = examples.scheme.ontology
        return (
            ClassGazetteer.learn(examples, ontology)
            if ontology and self.languages_[0] == "en"
            else ClassGazetteer({}, {})
        ).to_arrays()

    @cached_property
    def _gazetteer(self) -> ClassGazetteer:
        return ClassGazetteer.from_arrays(self._arrays)

    @cached_property
    def _names(self) -> Names:
        return Names(self._gazetteer.alone)

    @cached_property
    def _columns(self) -> dict[Lineage, int]:
        return {lineage: column for column, lineage in enumerate(self.lineages_)}

    def _lineage(self, class_: str) -> Lineage:
        lineage = self.scheme_.ontology and self.scheme_.ontology.lineage(class_)
        return (lineage or ())[: len(self.scheme_.levels)]

    def _completed(self, text: str, found: list[Mention], recall_bias: float) -> list[Mention]:
        """A name that stands alone is an entity of its class."""
        if not self.scheme_.ontology:
            return found
        ends, mentions = [mention.end for mention in found], {mention.start: mention for mention in found}
        for start, end, name in self._names.find(text):
            after = bisect_right(ends, start)
            if after < len(found) and found[after].start < end:
                if not self._gazetteer.heads and (found[after].start, found[after].end) == (start, end):
                    mentions[start] = replace(found[after], labels=self.scheme_.labels(self._lineage(name)))
            elif recall_bias >= 0:
                labels = self.scheme_.labels(self._lineage(name))
                mentions[start] = Mention(
                    start=start, end=end, text=text[start:end], score=_SCORE_OF_A_NAME, labels=labels
                )
        return [mentions[start] for start in sorted(mentions)]

    def _probabilities(self, tokens: Tokens) -> Floats:
        tag_scores, clues = self._scores(tokens)
        tags, classes, groups = (
            marginals(tag_scores, tokens.bounds),
            softmax(self._class_scores(clues), 1) + 1e-30,
            self._tags.groups,
        )
        within_group = classes / (classes @ (groups[:, None] == groups))
        return np.column_stack([tags[:, 0], self._tags.by_group(tags)[:, groups] * within_group])

    def _find(self, tokens: Tokens, recall_bias: float) -> Iterator[Found]:
        tag_scores, clues = self._scores(tokens)
        if self._gazetteer.heads:
            favour_entities(tag_scores, 0, _FOR_A_TOKEN)
        by_group = self._tags.by_group(marginals(tag_scores, tokens.bounds))
        favour_entities(tag_scores, _LEAN + _FURTHER * bool(self._gazetteer.heads) + recall_bias)
        firsts, lasts, groups = best_entities(tag_scores, tokens.bounds).T
        if not len(firsts):
            return
        probabilities = softmax(self._class_scores(_means(clues, firsts, lasts)), 1)
        classes = self._tags.best_classes(groups, probabilities)
        scores = _means(by_group, firsts, lasts)[np.arange(len(groups)), groups]
        rows = zip(*(a.tolist() for a in (firsts, lasts, classes, scores)), probabilities, strict=True)
        for first, last, number, score, own in rows:
            lineage, sure = self.lineages_[number], own[number]
            if self._gazetteer.heads and (named := self._gazetteer.of(tokens.spelled(first, last))):
                by_name = self._lineage(named.class_)
                if named.trust + (own[self._columns[by_name]] if by_name in self._columns else 0) > sure:
                    lineage, sure = by_name, 1.0
            if not self._gazetteer.heads or sure * score >= _LEAST_LIKELY * math.exp(-recall_bias):
                yield Found(first, last, lineage, score)


@kernel
def _means(values: Floats, firsts: Ints, lasts: Ints) -> Floats:
    means = np.zeros((len(firsts), values.shape[1]), np.float32)
    for entity in range(len(firsts)):
        share = np.float32(1 / (lasts[entity] - firsts[entity]))
        for token in range(firsts[entity], lasts[entity]):
            for column in range(values.shape[1]):
                means[entity, column] += share * values[token, column]
    return means
