"""Counting the terms of many texts in one compiled pass, through tables of the known ones."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from subsumo._core.compute import Floats, Ints, kernel
from subsumo._core.references import with_reference
from subsumo.articles.features.keys import CHARACTER, CHARACTER_PAIR, COMMON_HAN, SECOND_BITS, WORD_PAIR, keys_by_kind

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
# Times a power of two, its top six bits are different for each.
_DE_BRUIJN = np.uint64(0x03F79D71B4CB0A89)
_BIT_NUMBERS = np.argsort(_DE_BRUIJN << np.arange(64, dtype=np.uint64) >> np.uint64(58))
_SLOTS_A_PAIR = 4  # At least. A collision costs a mispredicted branch, and a larger table a miss in the cache.


class Units(NamedTuple):
    """Texts' word ids or code points, end to end. Text n has `ids[bounds[n] : bounds[n + 1]]`."""

    ids: Ints
    bounds: Ints


class HashTable:
    """A key's column is its place in `keys`, which are distinct and sorted."""

    def __init__(self, keys: Ints) -> None:
        self.keys = keys

    def count(self, words: Units, characters: Units) -> tuple[Ints, Floats, Ints]:
        """A CSR matrix's columns, counts and row bounds."""
        return _counted(self, words, characters)

    @property
    def has_characters(self) -> bool:
        return bool(len(self.keys) and self.keys[-1] >= CHARACTER)

    @cached_property
    def tables(self) -> tuple[Ints, Ints, Ints, Ints]:
        """The columns by word and by character, the slots of the pairs, and the keys.

        What is unknown has one more column, so that the kernel counts it as it does the rest, without a branch.
        """
        unknown, by_unit = len(self.keys), []
        for kind, following in (0, WORD_PAIR), (CHARACTER, CHARACTER_PAIR):
            first, last = np.searchsorted(self.keys, [kind, following])
            units = self.keys[first:last] - kind
            by_unit.append(np.full(units.max(initial=0) + 2, unknown, np.uint32))  # Its last entry is for all others.
            by_unit[-1][units] = np.arange(first, last)
        pairs = np.flatnonzero(self.keys & WORD_PAIR)
        slots = np.full(1 << (_SLOTS_A_PAIR * len(pairs)).bit_length(), unknown, np.uint32)
        keys = np.append(self.keys, 0).astype(np.uint64)
        _fill(slots, keys, pairs)
        return by_unit[0], by_unit[1], slots, keys


def _counted_reference(table: HashTable, words: Units, characters: Units) -> tuple[Ints, Floats, Ints]:
    columns, counts = [np.zeros(0, np.int32)], [np.zeros(0, np.float32)]
    for (start, end), (left, right) in zip(pairwise(words.bounds), pairwise(characters.bounds), strict=True):
        own = np.concatenate([keys for keys, _ in keys_by_kind(words.ids[start:end], characters.ids[left:right])])
        first, last = (np.searchsorted(table.keys, own, side) for side in ("left", "right"))
        found, times = np.unique(first[first < last], return_counts=True)
        columns.append(found.astype(np.int32))
        counts.append(times.astype(np.float32))
    return np.concatenate(columns), np.concatenate(counts), np.cumsum([len(some) for some in columns], dtype=np.int64)


def _work(_: HashTable, words: Units, characters: Units) -> int:
    return 2 * len(words.ids) + len(characters.ids) + 200 * len(words.bounds)


@with_reference(_counted_reference, size=_work, allowance=1_500_000)
def _counted(table: HashTable, words: Units, characters: Units) -> tuple[Ints, Floats, Ints]:
    return _count(*table.tables, *words, *characters)


@kernel
def _fill(slots: Ints, keys: Ints, columns: Ints) -> None:
    for column in columns:
        slot = keys[column] * _GOLDEN >> np.uint64(33)
        while slots[slot & np.uint64(len(slots) - 1)] != len(keys) - 1:
            slot += np.uint64(1)
        slots[slot & np.uint64(len(slots) - 1)] = column


@kernel
def _count(
    by_word: Ints,
    by_character: Ints,
    slots: Ints,
    keys: Ints,
    words: Ints,
    word_bounds: Ints,
    codes: Ints,
    code_bounds: Ints,
) -> tuple[Ints, Floats, Ints]:
    """Its indices are unsigned, which need no test for wraparound, and its loops hardly branch on the text."""
    one, unknown, mask = np.uint64(1), np.uint64(len(keys) - 1), np.uint64(len(slots) - 1)
    size = 2 * (len(words) + len(codes)) + 1  # What is never written takes no memory.
    columns, counts, ends = np.empty(size, np.int32), np.empty(size, np.float32), np.zeros(len(word_bounds), np.int64)
    found, pairs = np.empty(size, np.uint32), np.empty(size // 2 + 1, np.uint64)
    is_seen = np.zeros(len(keys) // 64 + 1, np.uint64)  # A bit a column: reading them off is faster than sorting.
    tally, blocks, end = np.zeros(len(keys), np.int32), np.empty(len(is_seen) + 1, np.uint64), np.uint64(0)
    for text in range(len(ends) - 1):
        singles = paired = last = np.uint64(0)
        for word in words[word_bounds[text] : word_bounds[text + 1]]:
            unit = np.uint64(word)
            found[singles] = by_word[min(unit, np.uint64(len(by_word) - 1))]
            pairs[paired] = np.uint64(WORD_PAIR) | last << np.uint64(SECOND_BITS) | unit
            singles, paired, last = singles + np.uint64(unit > 0), paired + np.uint64((last > 0) & (unit > 0)), unit
        last = np.uint64(0)
        for code in codes[code_bounds[text] : code_bounds[text + 1]]:
            unit = np.uint64(code) * np.uint64((code >= COMMON_HAN[0]) & (code <= COMMON_HAN[1]))
            found[singles] = by_character[min(unit, np.uint64(len(by_character) - 1))]
            pairs[paired] = np.uint64(CHARACTER_PAIR) | last << np.uint64(SECOND_BITS) | unit
            singles, paired, last = singles + np.uint64(unit > 0), paired + np.uint64((last > 0) & (unit > 0)), unit
        # The first slots are read in a loop of their own, so that their misses in the cache overlap.
        for n in range(paired):
            found[singles + n] = slots[pairs[n] * _GOLDEN >> np.uint64(33) & mask]
        for n in range(paired):
            column, slot = found[singles + n], pairs[n] * _GOLDEN >> np.uint64(33)
            while min(keys[column] ^ pairs[n], column ^ unknown):
                slot += one
                found[singles + n] = column = slots[slot & mask]
        for column in found[: singles + paired]:
            is_seen[np.uint64(column) >> np.uint64(6)] |= one << np.uint64(column & 63)
            tally[column] += 1
        is_seen[unknown >> np.uint64(6)] &= ~(one << (unknown & np.uint64(63)))
        filled = current = np.uint64(0)
        for block in range(np.uint64(len(is_seen))):
            blocks[filled] = block
            filled += np.uint64(is_seen[block] != 0)
        while current < filled:
            bits = is_seen[blocks[current]]
            lowest = bits & (~bits + one)
            term = np.uint64(64) * blocks[current] + np.uint64(_BIT_NUMBERS[lowest * _DE_BRUIJN >> np.uint64(58)])
            columns[end], counts[end], tally[term], is_seen[blocks[current]] = term, tally[term], 0, bits ^ lowest
            current, end = current + np.uint64(bits == lowest), end + one
        ends[text + 1] = end
    return columns[:end].copy(), counts[:end].copy(), ends
