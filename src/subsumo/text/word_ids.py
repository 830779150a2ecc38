"""Tokenising many texts at once.

Most of a batch's tokens are repeats. So a compiled pass finds the tokens and numbers the distinct ones, and only those
become strings. It takes a whole run of Chinese as one token. The distinct runs are then cut into words, and a second
pass numbers those.
"""

import re
import secrets
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, pairwise

import numpy as np

from subsumo._core.compute import Bools, Ints, kernel
from subsumo._core.references import with_reference
from subsumo.text.tokenizer import DECIMAL_POINT, HAN, LETTER, LONGEST_RUN, MARKS, VISIBLE, normal_text, words

# The classes of characters in `tokenizer.UNIT`, as bits, since a mark may be a letter or a digit too.
_VISIBLE, _LETTER, _MARK, _DIGIT, _POINT, _HAN = (1 << bit for bit in range(6))
_PATTERNS = {
    _VISIBLE: VISIBLE,
    _LETTER: LETTER,
    _MARK: f"[{MARKS}]",
    _DIGIT: r"\d",
    _POINT: DECIMAL_POINT,
    _HAN: f"[{HAN}]",
}
_SPACE, _NEWLINE, _PLANE = ord(" "), ord("\n"), 1 << 16
# In characters. The words of so many stay in the CPU's cache, and fewer would take the GIL back more often.
_CUT_AT_ONCE = 16_000
# The hash's multiplier is random, so that a crafted text cannot force collisions. The result does not depend on it.
_MULTIPLIER = np.uint64(secrets.randbits(64) | 1)


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def end_to_end(texts: Sequence[str]) -> tuple[Ints, Ints]:
    """The texts' code points, with a space after each, and the texts' bounds among them."""
    return code_points(" ".join([*texts, ""])), np.cumsum([0, *(len(text) + 1 for text in texts)], dtype=np.int64)


def _numbered_reference(texts: Sequence[str]) -> tuple[list[str], list[Ints]]:
    cut = list(map(words, texts))
    bounds = pairwise(accumulate(map(len, cut), initial=0))
    return list(chain.from_iterable(cut)), [np.arange(start, end, dtype=np.int32) for start, end in bounds]


@with_reference(_numbered_reference, size=lambda texts: sum(map(len, texts)), allowance=1_000_000)
def numbered(texts: Sequence[str]) -> tuple[list[str], list[Ints]]:
    """A list of normalised words, which may have repeats, and each text's `words` as indices into that list."""
    codes, bounds = end_to_end(texts)
    classes = _classes(int(codes.max(initial=0)) // _PLANE + 1)
    numbers, bounds, is_run, others, runs = _distinct_tokens(codes, bounds, classes, _MULTIPLIER)
    spellings = _spellings(others)
    if len(runs):
        import rjieba  # Loads its dictionary, which an English text never needs.

        # The segmenter releases the GIL, and takes it again only to make its list of words.
        cut = code_points(" ".join(" ".join(rjieba.cut(some)) for some in _pieces(_text(runs))))
        run_bounds = np.append(0, np.flatnonzero(cut == _NEWLINE) + 1)
        run_words, run_bounds, _, _, chinese = _distinct_tokens(cut, run_bounds, classes, _MULTIPLIER)
        numbers, bounds = _expanded(numbers, bounds, is_run, run_words, run_bounds)
        spellings += _spellings(chinese)
    return spellings, [numbers[start:end] for start, end in pairwise(bounds.tolist())]


def distinct_units(text: str) -> tuple[list[str], Ints, Ints]:
    """The distinct matches of `tokenizer.UNIT` as they are written, and each match's number and span."""
    codes, bounds = end_to_end([text])
    classes = _classes(int(codes.max()) // _PLANE + 1) & ~np.uint8(_HAN)
    spans, digests, _ = _tokens(codes, bounds, classes, _MULTIPLIER)
    numbers, _, spelled, _ = _interned(codes, classes, spans, digests)
    return _text(spelled).split("\n")[:-1], numbers.astype(np.int64), spans.astype(np.int64)


def _text(codes: Ints) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def _spellings(tokens: Ints) -> list[str]:
    return normal_text(_text(tokens)).split("\n")[:-1]


def _pieces(runs: str) -> Iterator[str]:
    start = 0
    while start < len(runs):
        yield runs[start : (start := runs.find("\n", start + _CUT_AT_ONCE) + 1 or len(runs))]


@cache
def _classes(planes: int) -> Ints:
    """The classes of each character in the first planes of Unicode, as the tokeniser's own patterns tell them."""
    classes, characters = np.zeros(planes * _PLANE, np.uint8), _text(np.arange(planes * _PLANE, dtype=np.uint32))
    for bit, pattern in _PATTERNS.items():
        for found in re.finditer(f"{pattern}+", characters):
            classes[found.start() : found.end()] |= bit
    return classes


def _distinct_tokens(
    codes: Ints, bounds: Ints, classes: Ints, multiplier: np.uint64
) -> tuple[Ints, Ints, Bools, Ints, Ints]:
    """Each token's number among the distinct ones, the texts' bounds among the tokens, and what `_interned` tells."""
    spans, digests, token_bounds = _tokens(codes, bounds, classes, multiplier)
    numbers, is_run, others, runs = _interned(codes, classes, spans, digests)
    return numbers, token_bounds, is_run, others, runs


@kernel
def _tokens(codes: Ints, bounds: Ints, classes: Ints, multiplier: np.uint64) -> tuple[Ints, Ints, Ints]:
    """Each token's span and hash, and the texts' bounds among the tokens. Each text must end with white space.

    A token is a run of Chinese, or else what `tokenizer.UNIT` matches.
    """
    spans, digests = np.empty((len(codes), 2), np.uint32), np.empty(len(codes), np.uint32)
    token_bounds, count, one = np.zeros(len(bounds), np.int64), np.uint64(0), np.uint64(1)
    for text in range(1, len(bounds)):
        # Unsigned indices need no test for wraparound.
        end, last = np.uint64(bounds[text - 1]), np.uint64(bounds[text])
        while end < last:
            start, end, own = end, end + one, classes[codes[end]]
            if not own:
                continue
            following = _LETTER | _MARK if own & _LETTER else own & (_HAN | _DIGIT)
            limit, digest = start + np.uint64(LONGEST_RUN) if own & _HAN else last, codes[start] * multiplier
            while end < limit and (
                classes[codes[end]] & following
                or (following == _DIGIT and classes[codes[end]] & _POINT and classes[codes[end + one]] & _DIGIT)
            ):
                digest = ((digest ^ digest >> np.uint64(32)) + codes[end]) * multiplier
                end += one
            spans[count, 0], spans[count, 1], digests[count] = start, end, digest >> np.uint64(32)
            count += one
            end += np.uint64(end < last and codes[end] == _SPACE)  # Most words have one after them.
        token_bounds[text] = count
    return spans[:count], digests[:count], token_bounds


@kernel
def _interned(codes: Ints, classes: Ints, spans: Ints, digests: Ints) -> tuple[Ints, Bools, Ints, Ints]:
    """Number the distinct tokens through an open-addressing hash table.

    Returns each token's number, whether each distinct token is Chinese, and then the code points of the other distinct
    tokens and of the Chinese ones, with a newline after each.
    """
    bits = 1
    while 1 << bits < 1.5 * len(spans):
        bits += 1
    slots, numbers = np.zeros(1 << bits, np.uint32), np.empty(len(spans), np.int32)
    # Distinct token n, counted from 1, is `spelled[ends[n - 1] : ends[n]]`. A slot holds that n.
    spelled, ends = np.empty(len(codes) + len(spans), np.uint32), np.zeros(len(spans) + 1, np.uint32)
    is_run, known, one = np.empty(len(spans), np.bool_), np.uint64(0), np.uint64(1)
    for token in range(len(spans)):
        start, size = np.uint64(spans[token, 0]), np.uint64(spans[token, 1] - spans[token, 0])
        slot = np.uint64(digests[token] >> (32 - bits))
        while slots[slot]:
            first, same = np.uint64(ends[slots[slot] - one]), np.uint64(0)
            while same < size and spelled[first + same] == codes[start + same]:
                same += one
            if same == size and spelled[first + size] == _NEWLINE:
                break
            slot = (slot + one) & np.uint64(len(slots) - 1)
        if not slots[slot]:
            for n in range(size):
                spelled[ends[known] + n] = codes[start + n]
            spelled[ends[known] + size], ends[known + one] = _NEWLINE, ends[known] + size + one
            is_run[known] = classes[codes[start]] & _HAN != 0
            slots[slot] = known = known + one
        numbers[token] = slots[slot] - one
    apart, sizes = np.empty((2, np.int64(ends[known])), np.uint32), np.zeros(2, np.int64)
    for n in range(known):
        kind = np.int64(is_run[n])
        for place in range(ends[n], ends[n + one]):
            apart[kind, sizes[kind]] = spelled[place]
            sizes[kind] += 1
    return numbers, is_run[:known], apart[0, : sizes[0]], apart[1, : sizes[1]]


@kernel
def _expanded(tokens: Ints, bounds: Ints, is_run: Bools, run_words: Ints, run_bounds: Ints) -> tuple[Ints, Ints]:
    """Replace each run by its words, which are numbered after the other tokens, and give the texts' new bounds."""
    ranks, others, total = np.empty(len(is_run), np.int64), 0, 0  # Each distinct token's place among its own kind.
    for n in range(len(is_run)):
        ranks[n] = n - others if is_run[n] else others
        others += not is_run[n]
    for token in tokens:
        total += run_bounds[ranks[token] + 1] - run_bounds[ranks[token]] if is_run[token] else 1
    numbers, new_bounds, end = np.empty(total, np.int32), np.zeros(len(bounds), np.int64), 0
    for text in range(1, len(bounds)):
        for token in tokens[bounds[text - 1] : bounds[text]]:
            if is_run[token]:
                for n in range(run_bounds[ranks[token]], run_bounds[ranks[token] + 1]):
                    numbers[end] = others + run_words[n]
                    end += 1
            else:
                numbers[end] = ranks[token]
                end += 1
        new_bounds[text] = end
    return numbers, new_bounds
