"""What the two network taggers share: from a token's scores to entities."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import softmax

from subsumo import store
from subsumo.compute import Arrays, Floats
from subsumo.entities.examples import Examples
from subsumo.entities.names import Names, class_names
from subsumo.entities.network.options import AUTOMATIC, NetworkOptions
from subsumo.entities.network.tags import Tags, best_entities, favour_entities, marginals
from subsumo.entities.tagger import Found, Tagger
from subsumo.entities.tokens import Tokens
from subsumo.records import Mention

_FOR_ENGLISH, _FOR_OTHERS = "distilbert/distilbert-base-uncased", "google-bert/bert-base-multilingual-cased"
# The likeliest path marks too little. On validation sentences, this much raised macro-F1 and cost no exact-span F1.
_LEAN = 1.5
_SCORE_OF_A_NAME = 0.5


@dataclass(kw_only=True, eq=False)
class NetworkTagger(NetworkOptions, Tagger):
    @abstractmethod
    def _scores(self, tokens: Tokens) -> tuple[Floats, Floats]:
        """Each token's scores for the tags and for the classes."""

    @cached_property
    def _tags(self) -> Tags:
        return Tags(self.lineages_)

    def _encoder_name(self) -> str:
        if self.encoder != AUTOMATIC:
            return self.encoder
        return _FOR_ENGLISH if self.languages_[0] == "en" else _FOR_OTHERS

    def _unseen_names(self, examples: Examples) -> Arrays:
        """The ontology's names that the corpus never has, so that the network cannot have learned them."""
        ontology = examples.scheme.ontology
        names = class_names(ontology) if ontology and self.languages_[0] == "en" else {}
        finder = Names({name: name for name in names})
        seen = {link.target for line in examples.tokens for link in finder.find(" ".join(line))}
        return {"names": store.packed_words(f"{name}\t{names[name]}" for name in sorted(names.keys() - seen))}

    @cached_property
    def _names(self) -> Names:
        return Names(dict(entry.partition("\t")[::2] for entry in store.unpacked_words(self._arrays["names"])))

    def _completed(self, text: str, found: list[Mention], recall_bias: float) -> list[Mention]:
        """Such a name is an entity of its class, unless it is part of a longer one."""
        if not self.scheme_.ontology:
            return found
        ends, mentions = [mention.end for mention in found], {mention.start: mention for mention in found}
        for start, end, name in self._names.find(text):
            labels = dict(zip(self.scheme_.levels, self.scheme_.ontology.lineage(name) or (), strict=False))
            after = bisect_right(ends, start)
            if after < len(found) and (found[after].start, found[after].end) == (start, end):
                mentions[start] = replace(found[after], labels=labels)
            elif recall_bias >= 0 and (after == len(found) or found[after].start >= end):
                mentions[start] = Mention(
                    start=start, end=end, text=text[start:end], score=_SCORE_OF_A_NAME, labels=labels
                )
        return [mentions[start] for start in sorted(mentions)]

    def _probabilities(self, tokens: Tokens) -> Floats:
        tag_scores, class_scores = self._scores(tokens)
        tags, classes, groups = (
            marginals(tag_scores, tokens.bounds),
            softmax(class_scores, 1) + 1e-30,
            self._tags.groups,
        )
        within_group = classes / (classes @ (groups[:, None] == groups))
        return np.column_stack([tags[:, 0], self._tags.by_group(tags)[:, groups] * within_group])

    def _find(self, tokens: Tokens, recall_bias: float) -> Iterator[Found]:
        tag_scores, class_scores = self._scores(tokens)
        by_group = self._tags.by_group(marginals(tag_scores, tokens.bounds))
        favour_entities(tag_scores, _LEAN + recall_bias)
        firsts, lasts, groups = best_entities(tag_scores, tokens.bounds).T
        if not len(firsts):
            return

        def means(values: Floats) -> Floats:
            edges = np.column_stack([firsts, lasts]).ravel()
            sums = np.add.reduceat(values, edges[edges < len(values)], dtype=np.float64)[::2]
            return np.asarray(sums / (lasts - firsts)[:, None])

        classes = self._tags.best_classes(groups, softmax(means(class_scores), 1))
        scores = means(by_group)[np.arange(len(groups)), groups]
        for first, last, number, score in zip(*(a.tolist() for a in (firsts, lasts, classes, scores)), strict=True):
            yield Found(first, last, self.lineages_[number], score)
