"""Counting the keys of many texts in one compiled pass, through a hash table of the known ones."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from subsumo._core.compute import Floats, Ints, kernel
from subsumo._core.references import with_reference

_EMPTY = -1
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
# Times a power of two, its top six bits are different for each.
_DE_BRUIJN = np.uint64(0x03F79D71B4CB0A89)
_BIT_NUMBERS = np.argsort(_DE_BRUIJN << np.arange(64, dtype=np.uint64) >> np.uint64(58))


class HashTable:
    """A key's column is its place in `keys`, which are distinct."""

    def __init__(self, keys: Ints) -> None:
        self.keys = keys

    def count(self, kinds: Sequence[Ints], bounds: Ints) -> tuple[Ints, Floats, Ints]:
        """A CSR matrix's columns, counts and row bounds. Text n has `kinds[k][bounds[k, n] : bounds[k, n + 1]]`."""
        offsets = np.cumsum([0, *map(len, kinds[:-1])])[:, None]
        return _counted(self, np.concatenate(kinds), bounds + offsets)

    @cached_property
    def slots(self) -> Ints:
        slots = np.full(2 << len(self.keys).bit_length(), _EMPTY, np.int32)
        _fill(slots, self.keys)
        return slots

    @cached_property
    def order(self) -> Ints:
        """What sorts the keys. A vectoriser's are sorted already, which this kind of sort finds in one pass."""
        return np.argsort(self.keys, kind="stable")


def _counted_reference(table: HashTable, keys: Ints, bounds: Ints) -> tuple[Ints, Floats, Ints]:
    columns, counts = [np.zeros(0, np.int32)], [np.zeros(0, np.float32)]
    for starts, ends in zip(bounds.T[:-1], bounds.T[1:], strict=True):
        own = np.concatenate([keys[start:end] for start, end in zip(starts, ends, strict=True)])
        first, last = (np.searchsorted(table.keys, own, side, table.order) for side in ("left", "right"))
        found, times = np.unique(table.order[first[first < last]], return_counts=True)
        columns.append(found.astype(np.int32))
        counts.append(times.astype(np.float32))
    return np.concatenate(columns), np.concatenate(counts), np.cumsum([len(some) for some in columns], dtype=np.int64)


@with_reference(_counted_reference, size=lambda _, keys, bounds: len(keys) + 20 * bounds.size, allowance=1_000_000)
def _counted(table: HashTable, keys: Ints, bounds: Ints) -> tuple[Ints, Floats, Ints]:
    return _count(table.slots, table.keys, keys, bounds)


@kernel
def _slot(slots: Ints, known: Ints, key: int) -> int:
    """Where the key is, or would be."""
    slot = int(np.int64(np.uint64(key) * _GOLDEN >> np.uint64(33))) & (len(slots) - 1)
    while slots[slot] != _EMPTY and known[slots[slot]] != key:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@kernel
def _fill(slots: Ints, known: Ints) -> None:
    for column in range(len(known)):
        slots[_slot(slots, known, known[column])] = column


@kernel
def _count(slots: Ints, known: Ints, keys: Ints, bounds: Ints) -> tuple[Ints, Floats, Ints]:
    columns, counts = np.empty(len(keys), np.int32), np.empty(len(keys), np.float32)
    ends, tally, end = np.zeros(bounds.shape[1], np.int64), np.zeros(len(known), np.int32), 0
    is_seen = np.zeros(len(known) // 64 + 1, np.uint64)  # A bit a column: reading them off is faster than sorting.
    for text in range(len(ends) - 1):
        for kind in range(len(bounds)):
            for key in keys[bounds[kind, text] : bounds[kind, text + 1]]:
                column = slots[_slot(slots, known, key)]
                if column != _EMPTY:
                    is_seen[column >> 6] |= np.uint64(1) << np.uint64(column & 63)
                    tally[column] += 1
        for block in range(len(is_seen)):
            bits, is_seen[block] = is_seen[block], 0
            while bits != 0:
                lowest = bits & (~bits + np.uint64(1))
                found = 64 * block + _BIT_NUMBERS[lowest * _DE_BRUIJN >> np.uint64(58)]
                columns[end], counts[end], tally[found] = found, tally[found], 0
                bits ^= lowest
                end += 1
        ends[text + 1] = end
    return columns[:end].copy(), counts[:end].copy(), ends
