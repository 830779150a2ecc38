"""For evidence: each filter's strongest window in a text, and its response in each passage, from the int16 table."""

import numpy as np

from subsumo._core.compute import Ints, kernel
from subsumo._core.references import with_reference

_LEAST = -(2**15)


def _strongest_reference(table: Ints, words: Ints, widths: Ints, passage: int, kept: int) -> tuple[Ints, Ints]:
    firsts, left = np.arange(0, len(words), passage), passage - np.arange(len(words)) % passage
    best, argmax = [], []
    for place, width in zip(widths.cumsum() - widths, widths, strict=True):
        whole, cut = table[words, place], table[words, place]
        for later in range(1, width):
            added = table[words[later:], place + later]
            whole[:-later] += added
            cut[:-later] += added * (left[:-later, None] > later)
        best.append(np.vstack([whole.max(0), np.sort(np.maximum.reduceat(cut, firsts), axis=0)[::-1][:kept]]))
        argmax.append(whole.argmax(0).astype(np.int32))
    return np.stack(best, 1), np.stack(argmax)


@with_reference(_strongest_reference, size=lambda _, words, *__: len(words), allowance=100_000)
@kernel
def strongest(table: Ints, words: Ints, widths: Ints, passage: int, kept: int) -> tuple[Ints, Ints]:
    """Each filter's response in a text and in its `kept` best passages, and where in the text its best window starts.

    A passage is `passage` words. `table` is by word, place in a window and filter.
    A window is cut short at the end of what it is taken from.
    """
    filters, count = table.shape[2], len(words)
    best = np.full((1 + min((count + passage - 1) // passage, kept), len(widths), filters), _LEAST, np.int16)
    argmax, place = np.zeros((len(widths), filters), np.int32), 0
    # The best of the windows that start in one passage, and where in it: as int16, which is twice as quick as int32.
    own, where = np.empty(filters, np.int16), np.zeros(filters, np.int16)
    cut, tail, nothing = np.empty_like(own), np.empty_like(own), np.zeros_like(own)
    for group, width in enumerate(widths):
        whole, starts = best[0, group], argmax[group]
        for first in range(0, count, passage):
            end = min(first + passage, count)
            for f in range(filters):
                own[f] = cut[f] = _LEAST
            for position in range(first, end):
                size, left = min(width, count - position), end - position
                if left < width:  # This window and the later ones are cut short in the passage.
                    if left == width - 1:  # The earlier ones were whole.
                        for f in range(filters):
                            cut[f] = own[f]
                    _add_rows(table, words[position:end], place, tail)
                    for f in range(filters):
                        cut[f] = max(cut[f], tail[f])
                a = table[words[position], place]
                b = table[words[position + 1], place + 1] if size > 1 else nothing
                c = table[words[position + 2], place + 2] if size == 3 else nothing
                if size > 3:
                    c = _add_rows(table, words[position + 2 : position + size], place + 2, tail)
                offset = np.int16(position - first)
                for f in range(filters):
                    response, most, earlier = np.int16(a[f] + b[f] + c[f]), own[f], where[f]
                    own[f], where[f] = max(most, response), offset if response > most else earlier
            for f in range(filters):
                most, start = whole[f], starts[f]
                whole[f], starts[f] = max(most, own[f]), np.int32(first + where[f]) if own[f] > most else start
            if width == 1:
                for f in range(filters):
                    cut[f] = own[f]
            for rank in range(1, len(best)):  # Insertion sort, for all the filters at once.
                ranked = best[rank, group]
                for f in range(filters):
                    ranked[f], cut[f] = max(ranked[f], cut[f]), min(ranked[f], cut[f])
        place += width
    return best, argmax


@kernel
def _add_rows(table: Ints, words: Ints, place: int, total: Ints) -> Ints:
    """Write into `total` what these words add to a window, the first of them being at `place`."""
    for f in range(len(total)):
        total[f] = 0
    for later in range(len(words)):
        row = table[words[later], place + later]
        for f in range(len(total)):
            total[f] += row[f]
    return total
