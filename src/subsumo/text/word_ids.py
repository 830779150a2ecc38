"""Tokenising many texts at once.

Most of a batch's words are repeats. So a compiled pass splits the batch into stretches, at spaces and at the edges of
Chinese words, and finds the distinct ones. Only those go through the tokeniser's regex and are normalised.
"""

import re
import secrets
import sys
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from subsumo._core.compute import Bools, Ints, kernel
from subsumo._core.references import with_reference
from subsumo.text.tokenizer import HAN, HAN_RANGES, LONGEST_RUN, UNIT, normal_forms, words

_TAB, _NEWLINE, _SPACE = map(ord, "\t\n ")
_TOKEN_OR_TAB = re.compile(rf"\t|[a-zA-Z]++(?![^\x00-\x7f])|[{HAN}]+|{UNIT}")
_IS_HAN = np.zeros(sys.maxunicode + 1, bool)
for _first, _last in HAN_RANGES:
    _IS_HAN[_first : _last + 1] = True
# The hash's multiplier is random, so that a crafted text cannot force collisions. The result does not depend on it.
_MULTIPLIER = np.uint64(secrets.randbits(64) | 1)


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _numbered_reference(texts: Sequence[str]) -> tuple[list[str], list[Ints]]:
    cut = list(map(words, texts))
    bounds = pairwise(accumulate(map(len, cut), initial=0))
    return list(chain.from_iterable(cut)), [np.arange(start, end, dtype=np.int32) for start, end in bounds]


@with_reference(_numbered_reference, size=lambda texts: sum(map(len, texts)), allowance=1_000_000)
def numbered(texts: Sequence[str]) -> tuple[list[str], list[Ints]]:
    """A list of normalised words, which may have repeats, and each text's `words` as indices into that list."""
    codes, ends = code_points(" ".join([*texts, ""])), np.cumsum([len(text) + 1 for text in texts], dtype=np.int64)
    stretches, counts, distinct = _distinct_stretches(codes, _chinese_edges(codes), ends, _MULTIPLIER)
    spellings = normal_forms(_TOKEN_OR_TAB.findall(_text(distinct)))
    tabs = np.flatnonzero(np.fromiter(map("\t".__eq__, spellings), bool, len(spellings)))
    ids, bounds = _expanded(stretches, counts, np.append(-1, tabs))
    return spellings, [ids[start:end] for start, end in pairwise(bounds.tolist())]


def _text(codes: Ints) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def _chinese_edges(codes: Ints) -> Bools:
    """Whether each character starts a Chinese word, or follows one."""
    edges = np.zeros(len(codes), bool)
    if codes.max(initial=0) < HAN_RANGES[0][0] or not (is_han := _IS_HAN.take(codes)).any():
        return edges
    import rjieba  # Loads its dictionary, which an English text never needs.

    places = np.flatnonzero(is_han | np.roll(is_han, 1))
    is_han = is_han[places]
    runs, gaps = _text(np.where(is_han, codes[places], np.uint32(_SPACE))), np.append(-1, np.flatnonzero(~is_han))
    too_long = np.flatnonzero(np.diff(gaps) > LONGEST_RUN + 1)
    cuts = [at for n in too_long for at in range(gaps[n] + 1 + LONGEST_RUN, gaps[n + 1], LONGEST_RUN)]
    cut = chain.from_iterable(rjieba.cut(runs[start:end]) for start, end in pairwise([0, *cuts, len(runs)]))
    edges[places[0]] = True
    edges[places[np.fromiter(map(len, cut), np.int64).cumsum()[:-1]]] = True
    return edges


@kernel
def _distinct_stretches(codes: Ints, edges: Bools, ends: Ints, multiplier: np.uint64) -> tuple[Ints, Ints, Ints]:
    """Deduplicate the stretches with an open-addressing hash table.

    Returns each stretch's number among the distinct ones, the count of stretches up to each text's end, and the code
    points of the distinct ones with a tab after each.
    """
    bits = 1
    while 1 << bits < 2 * len(codes):
        bits += 1
    slots, numbers = np.zeros(1 << bits, np.int32), np.empty(len(codes), np.int32)
    distinct, starts = np.empty(2 * len(codes), np.uint32), np.empty(len(codes) + 1, np.int64)
    counts, count, known, start, digest = np.empty(len(ends), np.int64), 0, 0, 0, np.uint64(0)
    starts[0] = position = 0
    for text in range(len(ends)):
        while position < ends[text]:
            code = codes[position]
            is_gap = code <= _SPACE and code in (_SPACE, _NEWLINE, _TAB)
            if (is_gap or edges[position]) and start < position:
                size, slot = position - start, np.int64(digest >> np.uint64(64 - bits))
                while slots[slot]:
                    first, same = starts[slots[slot] - 1], 0
                    while same < size and distinct[first + same] == codes[start + same]:
                        same += 1
                    if same == size and distinct[first + size] == _TAB:
                        break
                    slot = (slot + 1) & (len(slots) - 1)
                if not slots[slot]:
                    for n in range(size):
                        distinct[starts[known] + n] = codes[start + n]
                    distinct[starts[known] + size], starts[known + 1] = _TAB, starts[known] + size + 1
                    slots[slot] = known = known + 1
                numbers[count] = slots[slot] - 1
                count, start, digest = count + 1, position, np.uint64(0)
            position += 1
            if is_gap:
                start = position
            else:
                digest = ((digest ^ digest >> np.uint64(32)) + np.uint64(code) + np.uint64(1)) * multiplier
        counts[text] = count
    return numbers[:count], counts, distinct[: starts[known]]


@kernel
def _expanded(stretches: Ints, counts: Ints, tabs: Ints) -> tuple[Ints, Ints]:
    """Replace each stretch by its tokens, and give the texts' bounds among those.

    The tokens of distinct stretch n are those between `tabs[n]` and `tabs[n + 1]`.
    """
    total = 0
    for stretch in stretches:
        total += tabs[stretch + 1] - tabs[stretch] - 1
    ids, bounds, end = np.empty(total, np.int32), np.zeros(len(counts) + 1, np.int64), 0
    for text in range(len(counts)):
        for stretch in stretches[counts[text - 1] if text else 0 : counts[text]]:
            for token in range(tabs[stretch] + 1, tabs[stretch + 1]):
                ids[end] = token
                end += 1
        bounds[text + 1] = end
    return ids, bounds
