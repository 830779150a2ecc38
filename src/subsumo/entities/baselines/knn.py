"""The paper's nearest neighbours, on a word and the words before and after it."""

from dataclasses import dataclass
from itertools import chain, combinations
from typing import ClassVar

import numpy as np
from scipy import sparse

from subsumo._core.compute import Arrays, Floats, Ints
from subsumo.entities.examples import Examples
from subsumo.entities.tagger import Tagger
from subsumo.entities.tokens import Tokens
from subsumo.errors import LimitError
from subsumo.messages import Message
from subsumo.storage.arrays import packed_words, unpacked_words

_BITS = 21  # For a word id, so that three fit in one int64 key.
_EDGE, _UNSEEN = 0, 1
_SUBSETS = [list(combinations(range(3), size)) for size in (3, 2, 1, 0)]


@dataclass(kw_only=True, eq=False)
class KNN(Tagger):
    """Teruel and Cardellino's nearest neighbours, on a word and the words before and after it.

    The distance is how many of the three words differ, and neighbours that tie divide the remaining votes. No search is
    needed, because the votes at each distance follow from counts of triples, pairs and single words.

    Args:
        neighbours: How many neighbours vote. The authors' code has 3.

    Example:
        >>> judge = subsumo.Mention(start=4, end=9, text="judge", labels={"label": "ROLE"})
        >>> tagger = KNN(neighbours=1).fit([subsumo.Annotated(id=1, text="The judge rose.", entities=(judge,))])
        >>> [mention.text for mention in tagger.predict(["The clerk rose."])[0]]
        ['clerk']
    """

    method: ClassVar[str] = "knn"

    neighbours: int = 3

    def check_options(self) -> None:
        super().check_options()
        self._require("neighbours", self.neighbours >= 1, Message("rule.at_least_1"))

    def _fit(self, examples: Examples) -> Arrays:
        words = sorted(examples.tokens.words)
        if len(words) + 2 > 1 << _BITS:
            raise LimitError(Message("too_many_words", limit=(1 << _BITS) - 2))
        self._ids = {word: id_ for id_, word in enumerate(words, _UNSEEN + 1)}
        labelled = np.column_stack([self._triples(examples.tokens), examples.labels])[examples.counted]
        rows, counts = np.unique(labelled, axis=0, return_counts=True)
        return {"words": packed_words(words), "rows": rows.astype(np.int32), "counts": counts.astype(np.int32)}

    def _restore(self, arrays: Arrays) -> None:
        self._ids = {word: id_ for id_, word in enumerate(unpacked_words(arrays["words"]), _UNSEEN + 1)}
        self._tables = {}
        for subset in chain.from_iterable(_SUBSETS):
            keys, rows = np.unique(_keys(arrays["rows"], subset), return_inverse=True)
            shape = len(keys) + 1, len(self.lineages_) + 1
            self._tables[subset] = keys, sparse.csr_array((arrays["counts"], (rows, arrays["rows"][:, 3])), shape=shape)

    def _triples(self, tokens: Tokens) -> Ints:
        ids = np.array([self._ids.get(word, _UNSEEN) for word in tokens.words])[tokens.ids]
        return np.column_stack([tokens.neighbours(ids, offset, _EDGE) for offset in (-1, 0, 1)])

    def _probabilities(self, tokens: Tokens) -> Floats:
        triples = self._triples(tokens)

        def sharing(subset: tuple[int, ...]) -> Ints:
            keys, counts = self._tables[subset]
            rows = np.searchsorted(keys, wanted := _keys(triples, subset)).clip(max=len(keys) - 1)
            return np.asarray(counts[np.where(keys[rows] == wanted, rows, len(keys))].toarray(), np.int64)

        three, two, one, everything = (sum(map(sharing, subsets)) for subsets in _SUBSETS)
        # Inclusion and exclusion: the tokens that share exactly three, two, one and none of the words.
        rings = three, two - 3 * three, one - 2 * two + 3 * three, everything - one + two - three
        votes = np.zeros((len(tokens), len(self.classes_)))
        for ring in map(np.asarray, rings):
            left, size = self.neighbours - votes.sum(1, keepdims=True), ring.sum(1, keepdims=True)
            votes += ring * np.clip(left / size.clip(1), 0, 1)
        return np.asarray(votes / votes.sum(1, keepdims=True))


def _keys(triples: Ints, subset: tuple[int, ...]) -> Ints:
    return np.asarray(triples[:, list(subset)].astype(np.int64) @ (1 << _BITS * np.arange(len(subset))))
