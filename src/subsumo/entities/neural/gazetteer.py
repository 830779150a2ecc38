"""What the classes' own names say about a mention. Most classes have too few examples for a network to learn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from subsumo._core.compute import Arrays
from subsumo.entities.examples import Examples
from subsumo.entities.ontology.classes import LEVELS, Ontology, plain_words
from subsumo.entities.ontology.names import Names, class_names, head_name, name_words
from subsumo.storage.arrays import packed_words, unpacked_words

# No tuning is recorded for these.
# A name's trust is the smoothed fraction of the mentions that it heads which have its class.
_PRIOR_TRUST = 0.7  # The trust of a name that the corpus never has.
_PRIOR_MENTIONS = 2  # The weight of that prior, in mentions.
_MARKED_SHARE = 0.5  # A name is an entity on its own if the corpus marks at least this much of its uses.
_RECENT_MENTIONS = 20_000  # The size of the cache of mentions, which trades memory against speed.


class Named(NamedTuple):
    """A YAGO class, and how likely a mention headed by its name is to have it."""

    class_: str
    trust: float


_UNSEEN = Named("", 0.0)


@dataclass(frozen=True)
class ClassGazetteer:
    """The classes' names, with the class that each stands for.

    `heads` has every name, and classifies a mention by its head words. `alone` has the names that are entities even
    where the network finds none. An older tagger has only `alone`, with the names that its corpus never had.
    """

    heads: Mapping[str, Named]
    alone: Mapping[str, str]

    @classmethod
    def learn(cls, examples: Examples, ontology: Ontology) -> Self:
        depth, candidates = len(examples.scheme.levels), defaultdict(list)
        for lineage in ontology.at(LEVELS[-1]):
            candidates[name_words(plain_words(lineage[-1]))].append(lineage)
        given = Counter((head_name(words, candidates), lineage) for words, lineage in _mentions(examples))
        headed, everywhere = Counter[str | None](), Counter[tuple[str, ...]]()
        for (name, lineage), count in given.items():
            headed[name] += count
            everywhere[lineage] += count

        heads = {}
        for name, lineages in sorted(candidates.items()):
            best = max(lineages, key=lambda lineage: (given[name, lineage[:depth]], everywhere[lineage[:depth]]))
            right = given[name, best[:depth]] + _PRIOR_TRUST * _PRIOR_MENTIONS
            heads[name] = Named(best[-1], round(right / (headed[name] + _PRIOR_MENTIONS), 3))
        plain = class_names(ontology)
        finder = Names({name: name for name in plain})
        written = Counter(link.target for line in examples.tokens for link in finder.find(" ".join(line)))
        marked = (name for name in sorted(plain) if headed[name_words(name)] + 1 >= _MARKED_SHARE * (written[name] + 1))
        return cls(heads, {name: plain[name] for name in marked})

    def of(self, mention: str) -> Named | None:
        if (named := self._recent.get(mention, _UNSEEN)) is _UNSEEN:
            if len(self._recent) > _RECENT_MENTIONS:
                self._recent.clear()
            named = self._recent[mention] = self.heads.get(head_name(mention, self.heads) or "")
        return named

    @cached_property
    def _recent(self) -> dict[str, Named | None]:
        return {}

    def to_arrays(self) -> Arrays:
        return {
            "names": packed_words(map("\t".join, self.alone.items())),
            "heads": packed_words(f"{name}\t{class_}\t{trust}" for name, (class_, trust) in self.heads.items()),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        heads = (entry.split("\t") for entry in unpacked_words(arrays["heads"])) if "heads" in arrays else ()
        alone = dict(entry.partition("\t")[::2] for entry in unpacked_words(arrays["names"]))
        return cls({name: Named(class_, float(trust)) for name, class_, trust in heads}, alone)


def _mentions(examples: Examples) -> Iterator[tuple[str, tuple[str, ...]]]:
    firsts, lasts = (np.flatnonzero(edges).tolist() for edges in (examples.begins, examples.ends))
    for first, last in zip(firsts, lasts, strict=True):
        yield examples.tokens.spelled(first, last + 1), examples.classes[examples.labels[first] - 1]
