"""The offsets of all a text's tokens at once, with no Python code for each."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from subsumo._core.compute import Bools, Ints
from subsumo.text.word_ids import code_points

_LAST_SPACE = 0x3000
_BETWEEN_TOKENS = "\u200b\ufeff"  # Besides white space.


def token_starts(text: str, written: Sequence[str]) -> Ints:
    """Where each token starts. `written` is all that `tokenizer.cut` gave for the text.

    Example:
        >>> token_starts("The court  rose.", ["The", "court", "rose", "."]).tolist()
        [0, 4, 11, 15]
    """
    sizes = np.fromiter(map(len, written), np.int64, len(written))
    return np.asarray(without_gaps(text, _BETWEEN_TOKENS)[1][sizes.cumsum() - sizes])


def without_gaps(text: str, invisible: str) -> tuple[str, Ints]:
    """The text without white space or any of `invisible`, and the offset of each character that is left.

    Example:
        >>> squeezed, offsets = without_gaps("a b-c", "-")
        >>> squeezed, offsets.tolist()
        ('abc', [0, 2, 4])
    """
    codes = code_points(text)
    offsets = np.flatnonzero(_is_kept(invisible).take(codes, mode="clip"))
    return codes[offsets].tobytes().decode("utf-32-le", "surrogatepass"), offsets


@cache
def _is_kept(invisible: str) -> Bools:
    """By code point. The last entry stands for all later ones."""
    gaps = [ord(gap) for gap in (*filter(str.isspace, map(chr, range(_LAST_SPACE + 1))), *invisible)]
    table = np.ones(max(gaps) + 2, bool)
    table[gaps] = False
    return table
