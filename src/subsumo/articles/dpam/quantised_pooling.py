"""Max pooling for prediction. It is memory-bound, so its table is int16 and it stores no argmax."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from subsumo._core.compute import Floats, Ints, aligned_zeros, kernel
from subsumo._core.references import with_reference
from subsumo.articles.dpam.encoder import Batch, attribute, row_products
from subsumo.articles.dpam.windows import strongest

_LARGEST = 32_000  # The largest response. It leaves room below 2**15 for the rounding of each word in a window.
_WORDS_AT_ONCE = 256  # Bounds the memory of the unrounded rows. Not tuned.
_WINDOW_BITS = 12  # The scan remembers up to 2**12 windows of a text, which fit in the CPU's first cache.
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)

Products = Callable[[Floats, Floats], Floats]


class Projected:
    """The table of several networks side by side, whose rows are computed when they are asked for."""

    def __init__(
        self, vectors: Sequence[Floats], weights: Sequence[Floats], widths: Ints, products: Products = row_products
    ) -> None:
        self._products = products
        self._parts, self._places = list(zip(vectors, weights, strict=True)), int(widths.sum())
        self.shape = len(vectors[0]), sum(map(len, weights))

    def __getitem__(self, words: Ints) -> Floats:
        return self._side_by_side([self._products(vectors[words], weights) for vectors, weights in self._parts])

    def reach(self) -> Floats:
        """An upper bound on the magnitude of each column's entries, by the Cauchy-Schwarz inequality."""
        return self._side_by_side([_lengths(v).max(initial=0) * _lengths(w)[None] for v, w in self._parts])

    def _side_by_side(self, tables: Sequence[Floats]) -> Floats:
        return np.dstack([table.reshape(len(table), self._places, -1) for table in tables])


class QuantisedMaxPool:
    """Calling it gives the responses of `encoder.pool`, to about four digits. A word's row is computed on first use."""

    def __init__(self, table: Floats | Projected, widths: Ints) -> None:
        self._exact, self._widths = table, widths.astype(np.int64)
        words, places = table.shape[0], int(widths.sum())
        reach = table.reach() if isinstance(table, Projected) else np.abs(table).max(0)
        self._steps = np.add.reduceat(reach.reshape(places, -1), widths.cumsum() - widths).clip(1e-9) / _LARGEST
        # The last row stays zero, for windows that pass the end of a text. Rows never written take no memory.
        self._table, self._is_made = (
            aligned_zeros((words + 1, places, self._steps.shape[1]), np.int16),
            np.zeros(words, bool),
        )

    def __call__(self, texts: Sequence[Ints]) -> Floats:
        batch = Batch.over(texts, len(self._is_made))
        self._make(np.flatnonzero(np.bincount(batch.rows)))
        responses = np.full((len(batch), *self._steps.shape), -_LARGEST, np.int16)
        _scan(self._table, batch.rows, batch.bounds, self._widths, responses)
        responses[np.diff(batch.bounds) == 0] = 0
        return np.asarray(responses * self._steps).reshape(len(batch), -1)

    def strongest(self, words: Ints, passage: int, kept: int) -> tuple[Floats, sparse.csr_array]:
        """The responses in a text and in its `kept` best passages, and each word's share in those of the text."""
        self._make(np.flatnonzero(np.bincount(words)))
        best, argmax = strongest(self._table, words, self._widths, passage, kept)
        shares = attribute(self._table.reshape(len(self._table), -1), words, argmax.ravel(), self._widths)
        return np.asarray(best * self._steps.astype(np.float32)).reshape(len(best), -1), shares

    def _make(self, words: Ints) -> None:
        steps = self._steps.repeat(self._widths, axis=0)
        # If training diverged, the quantisation steps are not finite. Nor are the responses, and the caller checks.
        with np.errstate(invalid="ignore"):
            # A row comes out the same whoever makes it, so threads need no lock. They draw the missing words at
            # random, and so seldom do the same work.
            while len(words := words[~self._is_made[words]]):
                some = np.random.default_rng().permutation(words)[:_WORDS_AT_ONCE]
                rows = self._exact[some].reshape(-1, *steps.shape)
                rows /= steps
                self._table[some] = np.rint(rows, out=rows)
                self._is_made[some] = True


def _lengths(rows: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", rows, rows) ** 0.5)


def _scan_reference(table: Ints, rows: Ints, bounds: Ints, widths: Ints, best: Ints) -> None:
    for text in np.flatnonzero(np.diff(bounds)):
        words = rows[bounds[text] : bounds[text + 1]]
        for group, (place, width) in enumerate(zip(widths.cumsum() - widths, widths, strict=True)):
            windows = table[words, place]
            for later in range(1, width):
                windows[:-later] += table[words[later:], place + later]
            best[text, group] = np.maximum(best[text, group], windows.max(0))


@with_reference(_scan_reference, size=lambda _, rows, *__: len(rows), allowance=400_000)
@kernel
def _scan(table: Ints, rows: Ints, bounds: Ints, widths: Ints, best: Ints) -> None:
    """Max-pool into `best`, one width at a time, so that only its part of the table has to stay in the cache.

    Widths 1 to 3 skip the windows that a text repeats, and take four windows at once, so that their reads overlap.
    Unsigned indices need no test for wraparound, which lets the loops over filters be vectorised.
    """
    filters, words, nothing = table.shape[2], np.uint64(len(table)), np.uint32(len(table) - 1)
    windows, seen = np.empty((len(rows) + 4, 3), np.uint32), np.empty(1 << _WINDOW_BITS, np.uint64)
    own, tail, place = np.empty(filters, np.int16), np.zeros(filters, np.int16), 0
    for group, width in enumerate(widths):
        a, b, c = np.uint64(place), np.uint64(place + 1), np.uint64(place + 2)
        for text in range(len(best)):
            start, end, count = bounds[text], bounds[text + 1], np.uint64(0)
            for f in range(filters):
                own[f] = best[text, group, f]
            if width > 3:
                for position in range(start, end):
                    for later in range(min(width, end - position)):
                        word, part = np.uint64(rows[position + later]), np.uint64(place + later)
                        for f in range(filters):
                            tail[f] += table[word, part, f]
                    for f in range(filters):
                        own[f], tail[f] = max(own[f], tail[f]), 0
            else:
                seen[:] = 0
                for position in range(start, end):
                    x = np.uint32(rows[np.uint64(position)])
                    y = np.uint32(rows[np.uint64(position + 1)]) if width > 1 and position + 1 < end else nothing
                    z = np.uint32(rows[np.uint64(position + 2)]) if width > 2 and position + 2 < end else nothing
                    key = (x * words + y) * words + z + np.uint64(1)
                    slot = key * _GOLDEN >> np.uint64(64 - _WINDOW_BITS)
                    windows[count, 0], windows[count, 1], windows[count, 2] = x, y, z
                    count, seen[slot] = count + np.uint64(seen[slot] != key), key
                for spare in range(np.int64(count), np.int64(count) + 3):  # The first window again, to fill a four.
                    for later in range(3):
                        windows[spare, later] = windows[0, later]
            for n in range(0, np.int64(count), 4):
                x0, x1, x2, x3 = windows[n, 0], windows[n + 1, 0], windows[n + 2, 0], windows[n + 3, 0]
                y0, y1, y2, y3 = windows[n, 1], windows[n + 1, 1], windows[n + 2, 1], windows[n + 3, 1]
                z0, z1, z2, z3 = windows[n, 2], windows[n + 1, 2], windows[n + 2, 2], windows[n + 3, 2]
                if width == 1:
                    for f in range(filters):
                        own[f] = max(own[f], table[x0, a, f], table[x1, a, f], table[x2, a, f], table[x3, a, f])
                elif width == 2:
                    for f in range(filters):
                        own[f] = max(
                            own[f],
                            np.int16(table[x0, a, f] + table[y0, b, f]),
                            np.int16(table[x1, a, f] + table[y1, b, f]),
                            np.int16(table[x2, a, f] + table[y2, b, f]),
                            np.int16(table[x3, a, f] + table[y3, b, f]),
                        )
                else:
                    for f in range(filters):
                        own[f] = max(
                            own[f],
                            np.int16(table[x0, a, f] + table[y0, b, f] + table[z0, c, f]),
                            np.int16(table[x1, a, f] + table[y1, b, f] + table[z1, c, f]),
                            np.int16(table[x2, a, f] + table[y2, b, f] + table[z2, c, f]),
                            np.int16(table[x3, a, f] + table[y3, b, f] + table[z3, c, f]),
                        )
            for f in range(filters):
                best[text, group, f] = own[f]
        place += width
