"""Knowing the same case again in another cut or spelling."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable

_NOT_A_WORD = re.compile(r"[\W\d_×某]+")
# Texts are compared by their runs of this many characters, of which one in `_SAMPLED` is kept.
_SHINGLE, _SAMPLED = 12, 4
# Two texts are one case if they share this much of the shorter. Set phrases alone stay well below it.
_SAME_CASE = 0.5
# A run that more texts than this have is a set phrase, and tells no case from another.
_SET_PHRASE = 8


class NearCopies:
    """Texts that have been seen. Two are copies if they have the same id, or share many runs of characters.

    It starts with all of the `known` ids and texts, even those that are copies of each other.
    """

    def __init__(self, known: Iterable[tuple[object, str]] = ()) -> None:
        self._ids, self._texts, self._sizes = set[str](), set[str](), list[int]()
        self._holders = defaultdict[int, list[int]](list)
        for id_, text in known:
            self.add(id_, text, always=True)

    def add(self, id_: object, text: str, *, always: bool = False) -> bool:
        """Remember a text if it is new, or `always`, and say whether it was remembered."""
        plain = _NOT_A_WORD.sub("", text)
        hashes = (zlib.crc32(plain[n : n + _SHINGLE].encode()) for n in range(len(plain) - _SHINGLE + 1))
        shingles = {hash_ for hash_ in hashes if hash_ % _SAMPLED == 0}
        holders = (self._holders.get(shingle, ()) for shingle in shingles)
        shared = Counter(number for some in holders if len(some) <= _SET_PHRASE for number in some)
        is_copy = any(n >= max(_SAME_CASE * min(len(shingles), self._sizes[other]), 5) for other, n in shared.items())
        if not always and (is_copy or str(id_) in self._ids or plain in self._texts):
            return False
        for shingle in shingles:
            self._holders[shingle].append(len(self._sizes))
        self._ids.add(str(id_))
        self._texts.add(plain)
        self._sizes.append(len(shingles))
        return True
