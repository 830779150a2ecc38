"""Max pooling for prediction. It is memory-bound, so its table is int16 and it stores no argmax."""

import threading
from collections.abc import Callable, Sequence

import numpy as np

from subsumo._core.compute import Floats, Ints, kernel
from subsumo._core.references import with_reference
from subsumo.articles.dpam.encoder import Batch, row_products

_LARGEST = 32_000  # The largest response. It leaves room below 2**15 for the rounding of each word in a window.
_WORDS_AT_ONCE = 256  # Bounds the memory of the unrounded rows. Not tuned.
_MAKING_ROWS = threading.Lock()  # It is global because a model that held a lock could not be copied.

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
            np.zeros((words + 1, places, self._steps.shape[1]), np.int16),
            np.zeros(words, bool),
        )

    def __call__(self, texts: Sequence[Ints]) -> Floats:
        batch = Batch.over(texts, len(self._is_made))
        self._make(np.flatnonzero(np.bincount(batch.rows)))
        responses = np.full((len(batch), *self._steps.shape), -_LARGEST, np.int16)
        _scan(self._table, batch.rows, batch.bounds, self._widths, responses)
        responses[np.diff(batch.bounds) == 0] = 0
        return np.asarray(responses * self._steps).reshape(len(batch), -1)

    def rows(self, words: Ints) -> Floats:
        """These words' rows of the table, as floats again."""
        self._make(words)
        steps = self._steps.repeat(self._widths, axis=0).astype(np.float32)
        return np.asarray(self._table[words] * steps).reshape(len(words), -1)

    def _make(self, words: Ints) -> None:
        steps = self._steps.repeat(self._widths, axis=0)
        # If training diverged, the quantisation steps are not finite. Nor are the responses, and the caller checks.
        with _MAKING_ROWS, np.errstate(invalid="ignore"):
            new = words[~self._is_made[words]]
            for some in np.split(new, range(_WORDS_AT_ONCE, len(new), _WORDS_AT_ONCE)) if len(new) else ():
                self._table[some] = np.rint(self._exact[some].reshape(-1, *steps.shape) / steps)
            self._is_made[new] = True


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
    """Max-pool into `best`. Widths 1 to 3 each have their own loop, which adds and compares in one pass."""
    filters, nothing = table.shape[2], len(table) - 1
    last_text, tail = np.full(len(table), -1, np.int32), np.zeros(filters, np.int16)
    for text in range(len(best)):
        end = bounds[text + 1]
        for position in range(bounds[text], end):
            # Unsigned indices need no test for wraparound, which lets the loops over filters be vectorised.
            first = np.uint64(rows[position])
            second = np.uint64(rows[position + 1] if position + 1 < end else nothing)
            third = np.uint64(rows[position + 2] if position + 2 < end else nothing)
            is_new, last_text[first], place = last_text[first] != text, text, 0
            for group in range(len(widths)):
                a, b, c, width = np.uint64(place), np.uint64(place + 1), np.uint64(place + 2), widths[group]
                if width == 1 and is_new:
                    for f in range(filters):
                        best[text, group, f] = max(best[text, group, f], table[first, a, f])
                elif width == 2:
                    for f in range(filters):
                        response = np.int16(table[first, a, f] + table[second, b, f])
                        best[text, group, f] = max(best[text, group, f], response)
                elif width == 3:
                    for f in range(filters):
                        response = np.int16(table[first, a, f] + table[second, b, f] + table[third, c, f])
                        best[text, group, f] = max(best[text, group, f], response)
                elif width > 3:
                    for later in range(min(width, end - position)):
                        word, own = np.uint64(rows[position + later]), np.uint64(place + later)
                        for f in range(filters):
                            tail[f] += table[word, own, f]
                    for f in range(filters):
                        best[text, group, f], tail[f] = max(best[text, group, f], tail[f]), 0
                place += width
