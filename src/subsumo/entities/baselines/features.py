"""The handcrafted features of the paper's §4.1, as a sparse matrix with a row a token."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from subsumo._core.compute import Arrays, Bools, Ints
from subsumo.entities.examples import Examples
from subsumo.entities.tokens import Tokens
from subsumo.storage.arrays import packed_words, unpacked_words

# These three are the paper's.
_AFFIXES = range(1, 7)  # The lengths of prefixes and suffixes.
_WORD_WINDOW = range(1, 5)  # The distances of the words in the bag of words on each side.
_TAG_WINDOW = (-2, -1, 1, 2)  # The offsets of the neighbours whose parts of speech are features.
_GAZETTEER_FOLDS = 5  # More folds make the training gazetteer more like the final one, and take longer. Not tuned.


@dataclass(frozen=True)
class Gazetteer:
    """The entities of the training text, in lower case. A lookup never sees gold boundaries."""

    entries: Sequence[tuple[str, str]]

    @classmethod
    def of(cls, examples: Examples, wanted: Bools) -> Self:
        words, ids = examples.tokens.words, examples.tokens.ids
        spans = zip(np.flatnonzero(examples.begins), np.flatnonzero(examples.ends) + 1, strict=True)
        found = {(" ".join(words[n] for n in ids[a:b]).lower(), str(examples.labels[a])) for a, b in spans if wanted[a]}
        return cls(sorted(found))

    @cached_property
    def _hits(self) -> dict[str, set[str]]:
        hits: dict[str, set[str]] = {}
        for entity, label in self.entries:
            for word in entity.split():
                hits.setdefault(word, set()).add(f"{'whole' if word == entity else 'part'}={label}")
        return hits

    def hits(self, word: str) -> list[str]:
        """The classes of which `word` is a whole entity, or a part of one."""
        return sorted(self._hits.get(word.lower(), ()))


@dataclass(frozen=True)
class Features:
    """The feature extractor. Without a `gazetteer`, it gives the CRF's smaller set.

    `lexicon` is a part-of-speech lexicon, with the commonest tag of each English word.
    """

    names: Sequence[str]
    lexicon: Mapping[str, str]
    gazetteer: Gazetteer | None

    @classmethod
    def learn(
        cls, examples: Examples, rows: Bools, *, is_english: bool, full: bool, least_variance: float
    ) -> tuple[Self, sparse.csr_array]:
        """The features that vary enough over the tokens in `rows`, and the matrix of all tokens."""
        tokens, lexicon = examples.tokens, _english_lexicon() if is_english else {}
        own = cls([], lexicon, Gazetteer.of(examples, rows) if full else None)
        names = sorted({name for _, describe in own._templates() for word in tokens.words for name in describe(word)})
        matrix = cls(names, lexicon, Gazetteer([]) if full else None).matrix(tokens)
        # Gazetteer features are computed out of fold. Otherwise every training entity would be in the gazetteer, and
        # the model would learn to trust nothing else.
        folds = np.arange(len(tokens)) * _GAZETTEER_FOLDS // len(tokens)
        for fold in range(_GAZETTEER_FOLDS * full):
            hits = cls(names, {}, None)._by_word(tokens, Gazetteer.of(examples, rows & (folds != fold)).hits)
            matrix += sparse.diags_array((folds == fold).astype(np.float32)) @ hits[tokens.ids]
        share = matrix[np.flatnonzero(rows)].mean(axis=0)
        kept = np.flatnonzero((share > 0) & (share * (1 - share) >= least_variance))
        return cls([names[column] for column in kept], lexicon, own.gazetteer), matrix[:, kept]

    def matrix(self, tokens: Tokens) -> sparse.csr_array:
        total = sparse.csr_array((len(tokens), len(self.names)), dtype=np.float32)
        for offsets, describe in self._templates():
            by_word = self._by_word(tokens, describe)
            for offset in offsets:
                total += by_word[tokens.neighbours(tokens.ids, offset, len(tokens.words))]
        total.data[:] = 1
        return total

    def _templates(self) -> Iterator[tuple[Sequence[int], Callable[[str], list[str]]]]:
        """Which tokens to look at, counted from the present one, and the features of a word there."""
        yield [0], lambda word: [f"word={word}", f"tag={self._tag(word)}"]
        yield [0], lambda word: [name for n in _AFFIXES[: len(word)] for name in (f"^{word[:n]}", f"${word[-n:]}")]
        yield [-1], lambda word: [f"previous={word}"]
        yield [1], lambda word: [f"next={word}"]
        yield [-n for n in _WORD_WINDOW], lambda word: [f"left={word}"]
        yield _WORD_WINDOW, lambda word: [f"right={word}"]
        if self.gazetteer:
            yield [0], self.gazetteer.hits
            for offset in _TAG_WINDOW:
                yield [offset], self._tag_at(offset)

    def _tag_at(self, offset: int) -> Callable[[str], list[str]]:
        return lambda word: [f"tag{offset}={self._tag(word)}"]

    def _tag(self, word: str) -> str:
        guess = "CD" if word[0].isdigit() else "NNP" if word[0].isupper() else "NN" if word[0].isalpha() else "SYM"
        return self.lexicon.get(word) or self.lexicon.get(word.lower(), guess)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.names)}

    def _by_word(self, tokens: Tokens, describe: Callable[[str], list[str]]) -> sparse.csr_array:
        """A row for each distinct word, then an empty one for beyond the line's end."""
        rows = [[self._columns[name] for name in describe(word) if name in self._columns] for word in tokens.words]
        columns: Ints = np.array([column for row in rows for column in row], np.int32)
        layout = columns, np.cumsum([0, *map(len, rows), 0])
        return sparse.csr_array((np.ones(len(columns), np.float32), *layout), shape=(len(rows) + 1, len(self.names)))

    def to_arrays(self) -> Arrays:
        lists = {"names": self.names, "lexicon": ["\t".join(entry) for entry in self.lexicon.items()]}
        if self.gazetteer:
            lists["gazetteer"] = ["\t".join(entry) for entry in self.gazetteer.entries]
        return {name: packed_words(strings) for name, strings in lists.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        def pairs(name: str) -> list[tuple[str, str]]:
            return [entry.partition("\t")[::2] for entry in unpacked_words(arrays[name])]

        gazetteer = Gazetteer(pairs("gazetteer")) if "gazetteer" in arrays else None
        return cls(unpacked_words(arrays["names"]), dict(pairs("lexicon")), gazetteer)


def _english_lexicon() -> dict[str, str]:
    """Brill's part-of-speech lexicon, from TextBlob. The model stores it, so that prediction needs no TextBlob."""
    from textblob.en import lexicon

    return dict(lexicon.items())
