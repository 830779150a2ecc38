"""The fast encoder for prediction. It waits on memory, so its table is rounded to 16 bits and it keeps no winners."""

from collections.abc import Sequence

import numpy as np

from subsumo.articles.dpam.encoder import Batch
from subsumo.compute import Floats, Ints, kernel

_LARGEST = np.iinfo(np.int16).max


class Peaks:
    """Calling it gives the responses of `encoder.pool`, to about four digits."""

    def __init__(self, table: Floats, widths: Ints) -> None:
        self._widths = widths
        self._step = np.maximum(table.max(), -table.min()).clip(1e-9) / (_LARGEST // int(widths.max()))
        with np.errstate(invalid="ignore"):  # If training diverged, the step carries that to the responses.
            self._table = np.rint(table / self._step).astype(np.int16)

    def __call__(self, texts: Sequence[Ints]) -> Floats:
        batch = Batch.over(texts, len(self._table))
        responses = np.zeros((len(batch), self._table.shape[1] // self._widths.sum() * len(self._widths)), np.int16)
        _scan(self._table, batch.rows, batch.bounds, self._widths, responses)
        return np.asarray(responses * self._step)


@kernel
def _scan(table: Ints, rows: Ints, bounds: Ints, widths: Ints, responses: Ints) -> None:
    filters = responses.shape[1] // len(widths)
    tail, best, column = np.zeros(filters, np.int16), np.empty(filters, np.int16), 0
    for group, width in enumerate(widths):
        for text in np.flatnonzero(bounds[1:] > bounds[:-1]):
            best[:], end = -_LARGEST, bounds[text + 1]
            for position in range(bounds[text], end):
                for place in range(1, min(width, end - position)):
                    row, offset = rows[position + place], np.uint64(column + place * filters)
                    for f in range(filters):
                        tail[f] += table[row, offset + np.uint64(f)]
                row, offset = rows[position], np.uint64(column)
                for f in range(filters):
                    best[f] = max(best[f], np.int16(table[row, offset + np.uint64(f)] + tail[f]))
                    tail[f] = 0
            responses[text, group * filters : (group + 1) * filters] = best
        column += width * filters
