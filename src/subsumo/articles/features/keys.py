"""A term as one integer, its kind in the high bits, so that no string is made or compared."""

from collections.abc import Iterator

import numpy as np

from subsumo._core.compute import Ints
from subsumo.text.vocabulary import UNKNOWN

# Both kinds of pair have the bit of `WORD_PAIR`.
WORD, WORD_PAIR, CHARACTER, CHARACTER_PAIR = (kind << 56 for kind in range(4))
SECOND_BITS = 28
COMMON_HAN = 0x3400, 0x9FFF


def keys_by_kind(words: Ints, codes: Ints) -> Iterator[tuple[Ints, Ints]]:
    """For each kind of term in turn, every occurrence's key, and the word or character at which it starts."""
    for units, usable, single, pair in (
        (words, words != UNKNOWN, WORD, WORD_PAIR),
        (codes, (codes >= COMMON_HAN[0]) & (codes <= COMMON_HAN[1]), CHARACTER, CHARACTER_PAIR),
    ):
        alone, firsts = np.flatnonzero(usable), np.flatnonzero(usable[:-1] & usable[1:])
        yield single | units[alone].astype(np.int64), alone
        yield pair | units[firsts].astype(np.int64) << SECOND_BITS | units[firsts + 1], firsts
