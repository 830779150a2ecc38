"""Words as integers, so that a text is tokenised once and every model works on the ids."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count, repeat
from typing import Self

import numpy as np

from subsumo._core.compute import Arrays, Ints, batched, streamed
from subsumo.text.tokenizer import Tokenised, words
from subsumo.text.units import tokens_of
from subsumo.text.word_ids import numbered

UNKNOWN = 0
# A batch ends at either limit. A larger one tokenises its repeated words fewer times, and takes more memory.
BATCH_TEXTS = 512  # Raised from 256 when a batch came to be read in compiled passes.
BATCH_CHARACTERS = 400_000  # About a tenth of a second's work, so that no core waits long for the last batch.


class Vocabulary:
    """A fixed list of words, commonest first. Id 0 stands for every other word."""

    def __init__(self, known: Sequence[str]) -> None:
        self.words = ["", *known]
        self._ids = {word: id_ for id_, word in enumerate(known, 1)}

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, text: str) -> Ints:
        if isinstance(text, Tokenised):  # Other steps read its tokens too.
            tokens = tokens_of(text)
            return self.ids(tokens.normal).take(tokens.ids)
        return self.ids(words(text))

    def encode_all(self, texts: Sequence[str]) -> list[Ints]:
        if len(texts) == 1:
            return [self.encode(texts[0])]
        spellings, places = numbered(texts)
        return list(map(self.ids(spellings).take, places))

    def ids(self, cut: Sequence[str]) -> Ints:
        return np.fromiter(map(self._ids.get, cut, repeat(UNKNOWN)), np.int32, len(cut))

    @classmethod
    def learn(cls, texts: Iterable[str], min_texts: int, keep: Iterable[str] = ()) -> tuple[Self, list[Ints]]:
        """The words found in `min_texts` of `texts` or anywhere in `keep`, and `texts` encoded with them."""
        seen: dict[str, int] = defaultdict(count().__next__)
        encoded: list[Ints] = []
        for cut, places in streamed(numbered, batched(texts, BATCH_TEXTS, BATCH_CHARACTERS)):
            encoded += map(np.fromiter(map(seen.__getitem__, cut), np.int32).take, places)
        kept = [seen[word] for text in keep for word in words(text)]
        frequency = np.zeros(len(seen), np.int64)
        for ids in encoded:
            frequency[ids] += 1  # Fancy indexing adds once for a repeated id.
        wanted = frequency >= min_texts
        wanted[kept] = True
        # Ties are broken alphabetically. In order of first occurrence, rare words would leak the training sentences.
        spellings = list(seen)
        order = sorted(np.flatnonzero(wanted).tolist(), key=lambda old: (-frequency[old], spellings[old]))
        renumber = np.zeros(len(seen), np.int32)
        renumber[order] = np.arange(1, len(order) + 1)
        return cls([spellings[old] for old in order]), [renumber[ids] for ids in encoded]

    def to_arrays(self) -> Arrays:
        return {"words": np.frombuffer("\n".join(self.words).encode(), np.uint8)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(arrays["words"].tobytes().decode().split("\n")[1:])
