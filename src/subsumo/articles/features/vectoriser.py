"""What the article models read in a text: its words in order, and its terms.

A term is a word, two adjacent words, a Chinese character or two adjacent characters. `keys` makes each an integer.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise, starmap
from typing import Self

import numpy as np
from scipy import sparse

from subsumo._core.compute import Arrays, Bools, Floats, Ints, batched, streamed
from subsumo.articles.features.hash_table import HashTable, Units
from subsumo.articles.features.keys import CHARACTER, WORD_PAIR, keys_by_kind
from subsumo.articles.features.preparation import all_prepared
from subsumo.progress import tracked
from subsumo.text.tokenizer import Tokenised
from subsumo.text.vocabulary import BATCH_CHARACTERS, BATCH_TEXTS, UNKNOWN, Vocabulary
from subsumo.text.word_ids import code_points, end_to_end

_MOST_TERMS, _KEYS_AT_ONCE = 500_000, 10_000_000


@dataclass(frozen=True)
class Features:
    """One text as a vectoriser sees it. `terms` are the vectoriser's columns, in order, and `counts` their counts."""

    text: str
    words: Ints
    terms: Ints
    counts: Floats


@dataclass(frozen=True)
class NgramVectoriser:
    """The words and terms that a model knows. `cases` counts the training texts that hold each term.

    If it `normalises`, it reads each text as `prepared` gives it. Those of model formats 1 and 2 do not.
    """

    vocabulary: Vocabulary
    keys: Ints
    cases: Ints
    normalises: bool = False

    @classmethod
    def learn(
        cls,
        facts: Sequence[str],
        definitions: Sequence[str],
        unlabelled: Iterable[str],
        min_cases: int,
        name: str = "cases",
        *,
        examples: Sequence[str] = (),
        normalises: bool = False,
    ) -> tuple[Self, list[Features], list[Ints]]:
        """The vectoriser, the features of `facts` and then of `examples`, and the word ids of `unlabelled`.

        It keeps what `min_cases` texts share, so that a name which only a few cases hold is left out. Rare articles
        depend on the catalogue, so it also keeps the single words of the definitions and the terms of the examples.
        """
        if normalises:
            facts, definitions, examples = ([*_all_prepared(texts)] for texts in (facts, definitions, examples))
            unlabelled = _all_prepared(unlabelled)
        texts = chain(tracked(f"Reading the {name}", facts), tracked("Reading unlabelled texts", unlabelled))
        vocabulary, ids = Vocabulary.learn(texts, min_cases, keep=[*definitions, *examples])
        defining = np.unique(np.concatenate([vocabulary.encode(text) for text in definitions]))
        defining, example_ids = defining[defining != UNKNOWN], [vocabulary.encode(text) for text in examples]
        written, in_examples = _counted(chain([defining[:0]], _distinct_keys(examples, example_ids)))
        # A pair of words that one example has adds nothing to its characters, and such pairs are half of all terms.
        is_wanted = (written >> 56 != WORD_PAIR >> 56) | (in_examples > 1)
        written, in_examples = written[is_wanted], in_examples[is_wanted]
        required = np.union1d(defining, written)
        keys, cases = _counted(chain([required], _distinct_keys(facts, ids[: len(facts)])))
        is_required = np.isin(keys, required)
        cases -= is_required
        cases[np.searchsorted(keys, written)] += in_examples
        wanted = np.flatnonzero(is_required | (cases >= min_cases))
        kept = np.sort(wanted[np.lexsort((-cases[wanted], ~is_required[wanted]))[:_MOST_TERMS]])
        vectoriser = cls(vocabulary, keys[kept], cases[kept].astype(np.int32), normalises)
        features = vectoriser._features([*facts, *examples], [*ids[: len(facts)], *example_ids])
        return vectoriser, features, ids[len(facts) :]

    def read(self, text: str) -> Features:
        return self.read_all([text])[0]

    def read_all(self, texts: Sequence[str]) -> list[Features]:
        texts = all_prepared(texts) if self.normalises else texts
        if len(texts) == 1 and isinstance(text := texts[0], Tokenised):
            # Several steps read the case in hand. The table is the key, as a vectoriser cannot be hashed.
            if self._table not in text.features:
                [features] = self._features(texts, [self.vocabulary.encode(text)])
                text.features[self._table] = features.words, features.terms, features.counts
            return [Features(text, *text.features[self._table])]
        return self._features(texts, self.vocabulary.encode_all(texts))

    def counts(self, batch: Sequence[Features]) -> sparse.csr_array:
        """A row for each text and a column for each term."""
        bounds = np.cumsum([0, *(len(features.terms) for features in batch)], dtype=np.int32)
        terms = np.concatenate([features.terms for features in batch])
        values = np.concatenate([features.counts for features in batch])
        return sparse.csr_array((values, terms, bounds), shape=(len(batch), len(self.keys)))

    def places(self, features: Features, starts: Ints) -> sparse.csr_array:
        """A row a token and a column for each of the text's terms, whose occurrences share one unit.

        `starts` are the tokens' offsets.
        """
        known, tokens, columns = self.keys[features.terms], [], []
        codes = code_points(features.text if self._table.has_characters else "")
        for kind, (keys, firsts) in enumerate(keys_by_kind(features.words, codes)):
            found = np.searchsorted(known, keys)
            is_known = np.append(known, -1)[found] == keys
            firsts, found = firsts[is_known], found[is_known]
            for units in (firsts, firsts + kind % 2):
                tokens.append(units if kind << 56 < CHARACTER else np.searchsorted(starts, units, "right") - 1)
                columns.append(found)
        column = np.concatenate(columns)
        entries = 0.5 / features.counts[column], (np.concatenate(tokens), column)
        return sparse.csr_array(entries, shape=(len(starts), len(known)))

    def word_cases(self, words: Ints) -> Ints:
        """How many training cases hold each of these words, or of any other keys."""
        columns = np.searchsorted(self.keys, words).clip(max=len(self.keys) - 1)
        return np.asarray(self.cases[columns] * (self.keys[columns] == words))

    def cases_in(self, other: "NgramVectoriser") -> Ints:
        """How many of another vectoriser's cases hold each of these terms, word pairs aside."""
        keys, is_word = self.keys.copy(), self.keys < WORD_PAIR
        keys[is_word] = other.vocabulary.ids(self.vocabulary.words)[keys[is_word]]
        return np.asarray(other.word_cases(keys) * ~self.is_word_pair)

    def spellings(self, terms: Ints) -> list[str]:
        """Those of `terms` that are single words."""
        return [self.vocabulary.words[key] for key in self.keys[terms].tolist() if key < WORD_PAIR]

    @cached_property
    def idf(self) -> Floats:
        """Each term's inverse document frequency, taking the commonest term to be in every text."""
        return np.asarray(1 + np.log((self.cases.max() + 1) / (self.cases + 1)), np.float32)

    @cached_property
    def is_word_pair(self) -> Bools:
        return np.asarray(self.keys >> 56 == WORD_PAIR >> 56)

    def familiarity(self, batch: Sequence[Features], min_cases: int = 1) -> Floats:
        """The share of each text's adjacent words that `min_cases` training cases also put together."""
        pairs = self._totals(batch, (self.cases >= min_cases) & self.is_word_pair, once=False)
        return np.asarray(pairs / [max(len(features.words) - 1, 1) for features in batch])

    def frequent_terms(self, batch: Sequence[Features], min_cases: int) -> Floats:
        """How many of each text's terms, single characters aside, are in `min_cases` training cases."""
        return self._totals(batch, (self.cases >= min_cases) & ~self._is_character, once=True)

    @cached_property
    def _is_character(self) -> Bools:
        return np.asarray(self.keys >> 56 == CHARACTER >> 56)

    def _totals(self, batch: Sequence[Features], wanted: Bools, *, once: bool) -> Floats:
        """How often the `wanted` terms occur in each text, or how many of them do."""
        weights, totals = wanted.astype(np.float32), []
        for start in range(0, len(batch), BATCH_TEXTS):
            counts = self.counts(batch[start : start + BATCH_TEXTS])
            if once:
                counts.data[:] = 1
            totals.append(counts @ weights)
        return np.concatenate(totals, dtype=np.float64)

    def _features(self, texts: Sequence[str], words: Sequence[Ints]) -> list[Features]:
        return [*chain.from_iterable(streamed(self._batch_features, _in_batches(texts, words)))]

    def _batch_features(self, batch: Sequence[tuple[str, Ints]]) -> list[Features]:
        texts, words = zip(*batch, strict=True)
        all_words = Units(np.concatenate(words), np.cumsum([0, *map(len, words)]))
        characters = Units(*end_to_end(texts if self._table.has_characters else [""] * len(batch)))
        terms, counts, ends = self._table.count(all_words, characters)
        bounds = pairwise(ends.tolist())
        return [Features(*pair, terms[a:b], counts[a:b]) for pair, (a, b) in zip(batch, bounds, strict=True)]

    @cached_property
    def _table(self) -> HashTable:
        return HashTable(self.keys)

    def to_arrays(self) -> Arrays:
        arrays = {**self.vocabulary.to_arrays(), "keys": self.keys, "cases": self.cases}
        return arrays | ({"normalises": np.array([1])} if self.normalises else {})

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(Vocabulary.from_arrays(arrays), arrays["keys"], arrays["cases"], "normalises" in arrays)


def _counted(parts: Iterable[Ints]) -> tuple[Ints, Ints]:
    """The distinct keys, and how often each comes. Only some of the parts are held at a time."""
    counted = [
        np.unique(np.concatenate(some), return_counts=True) for some in batched(parts, _KEYS_AT_ONCE, _KEYS_AT_ONCE)
    ]
    keys, places = np.unique(np.concatenate([keys for keys, _ in counted]), return_inverse=True)
    return keys, np.bincount(places, np.concatenate([counts for _, counts in counted])).astype(np.int64)


def _in_batches(texts: Iterable[str], words: Iterable[Ints]) -> Iterator[list[tuple[str, Ints]]]:
    return batched(zip(texts, words, strict=True), BATCH_TEXTS, BATCH_CHARACTERS, lambda pair: len(pair[0]))


def _all_prepared(texts: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(all_prepared, batched(texts, BATCH_TEXTS, BATCH_CHARACTERS)))


def _distinct_keys(texts: Sequence[str], words: Sequence[Ints]) -> Iterator[Ints]:
    """Each text's keys once, a batch of texts at a time."""

    def of_text(text: str, own: Ints) -> Ints:
        kinds = keys_by_kind(own, code_points(text))
        # Without the counts, NumPy hashes them, which is slower than its sort.
        return np.unique(np.concatenate([keys for keys, _ in kinds]), return_counts=True)[0]

    return streamed(lambda batch: np.concatenate([*starmap(of_text, batch)]), _in_batches(texts, words))
