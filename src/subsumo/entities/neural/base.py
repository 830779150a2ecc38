"""What the two network taggers share: from a token's scores to entities."""

import math
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import softmax

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.entities.examples import Examples
from subsumo.entities.neural.gazetteer import ClassGazetteer
from subsumo.entities.neural.options import AUTOMATIC, NetworkOptions
from subsumo.entities.neural.tags import Tags, best_entities, favour_entities, marginals
from subsumo.entities.ontology.classes import Lineage
from subsumo.entities.ontology.names import Names
from subsumo.entities.tagger import Found, Tagger
from subsumo.entities.tokens import Tokens
from subsumo.records import Mention

# What encoder="auto" stands for.
_FOR_ENGLISH = "distilbert/distilbert-base-uncased"
_FOR_OTHERS = "google-bert/bert-base-multilingual-cased"
# The Viterbi path has too few entities, so each gets this bonus in log-odds. On validation sentences, it raised
# macro-F1 and cost no exact-span F1.
_ENTITY_BONUS = 1.5
# The ontology's corpora mark only some of their mentions. So a tagger with a class gazetteer finds still more entities,
# and then drops the unlikely ones. These three values were chosen on validation judgments.
_EXTRA_ENTITY_BONUS = 1.0  # More log-odds for each entity.
_TOKEN_BONUS = 0.3  # Log-odds for each token in an entity.
_LEAST_LIKELY = 0.1  # A mention is dropped if its span and its class together are less likely than this.
_GAZETTEER_SCORE = 0.5  # For a mention that only the gazetteer found, which has no probability. Not tuned.


@dataclass(kw_only=True, eq=False)
class NetworkTagger(NetworkOptions, Tagger):
    """A tagger whose network gives each token a BIOES tag and a class. It decodes them with the class gazetteer."""

    @abstractmethod
    def _scores(self, tokens: Tokens) -> tuple[Floats, Floats]:
        """Each token's scores for the tags, and what `_class_scores` takes."""

    def _class_scores(self, states: Floats) -> Floats:
        """The classes' scores for hidden `states`. It is linear, so an entity needs one call, on its tokens' mean."""
        return states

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
    def _named_classes(self) -> dict[str, tuple[Lineage, int | None]]:
        """The lineage of each class in the gazetteer, and its column if the network has learned it."""
        columns = {lineage: column for column, lineage in enumerate(self.lineages_)}
        lineages = {named.class_: self._lineage(named.class_) for named in self._gazetteer.heads.values()}
        return {class_: (lineage, columns.get(lineage)) for class_, lineage in lineages.items()}

    def _lineage(self, class_: str) -> Lineage:
        lineage = self.scheme_.ontology and self.scheme_.ontology.lineage(class_)
        return (lineage or ())[: len(self.scheme_.levels)]

    def _completed(self, text: str, found: list[Mention], recall_bias: float) -> list[Mention]:
        """Add a mention for each class name in the text that no mention overlaps.

        In an older tagger, which has no head names, a name also relabels a mention of exactly its span.
        """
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
                    start=start, end=end, text=text[start:end], score=_GAZETTEER_SCORE, labels=labels
                )
        return [mentions[start] for start in sorted(mentions)]

    def _probabilities(self, tokens: Tokens) -> Floats:
        tag_scores, states = self._scores(tokens)
        tags, classes, groups = (
            marginals(tag_scores, tokens.bounds),
            softmax(self._class_scores(states), 1) + 1e-30,
            self._tags.groups,
        )
        within_group = classes / (classes @ (groups[:, None] == groups))
        return np.column_stack([tags[:, 0], self._tags.by_group(tags)[:, groups] * within_group])

    def _find(self, tokens: Tokens, recall_bias: float) -> Iterator[Found]:
        tag_scores, states = self._scores(tokens)
        if self._gazetteer.heads:
            favour_entities(tag_scores, 0, _TOKEN_BONUS)
        tags = marginals(tag_scores, tokens.bounds)
        favour_entities(tag_scores, _ENTITY_BONUS + _EXTRA_ENTITY_BONUS * bool(self._gazetteer.heads) + recall_bias)
        firsts, lasts, groups = best_entities(tag_scores, tokens.bounds).T
        if not len(firsts):
            return
        means = _averaging(firsts, lasts, len(states))
        probabilities = softmax(self._class_scores(means @ states), 1)
        classes = self._tags.best_classes(groups, probabilities)
        scores = self._tags.by_group(means @ tags)[np.arange(len(groups)), groups]
        likeliest = probabilities[np.arange(len(classes)), classes]
        least = _LEAST_LIKELY * math.exp(-recall_bias) if self._gazetteer.heads else 0
        rows = zip(*(a.tolist() for a in (firsts, lasts, classes, scores, likeliest)), strict=True)
        for row, (first, last, number, score, sure) in enumerate(rows):
            lineage = self.lineages_[number]
            if self._gazetteer.heads and (named := self._gazetteer.of(tokens.spelled(first, last))):
                by_name, column = self._named_classes[named.class_]
                if named.trust + (0 if column is None else probabilities.item(row, column)) > sure:
                    lineage, sure = by_name, 1.0
            if sure * score >= least:
                yield Found(first, last, lineage, score)


def _averaging(firsts: Ints, lasts: Ints, tokens: int) -> sparse.csr_array:
    """The matrix whose product with a row for each token is the mean of each entity's rows."""
    sizes = lasts - firsts
    bounds = np.append(0, sizes.cumsum())
    columns = np.repeat(firsts - bounds[:-1], sizes) + np.arange(bounds[-1])
    return sparse.csr_array((np.repeat(1 / sizes.astype(np.float32), sizes), columns, bounds), (len(sizes), tokens))
