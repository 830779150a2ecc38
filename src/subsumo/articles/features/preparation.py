"""A text as a vectoriser reads it: in one script, and without the elements that it denies. Its offsets stay."""

import sys
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from subsumo.text.negation import DENIAL_STARTS, denies, without_denials
from subsumo.text.normalisation import FIRST_UNUSUAL, normalised
from subsumo.text.tokenizer import Tokenised
from subsumo.text.word_ids import end_to_end

_UNSEEN, _CHANGES, _STAYS, _MAY_DENY = range(4)
# What `normalised` does to each character alone, learned as they come. It changes no text whose characters all stay.
_EFFECTS = np.zeros(sys.maxunicode + 1, np.uint8)
_EFFECTS[:FIRST_UNUSUAL], _EFFECTS[[*map(ord, DENIAL_STARTS)]] = _STAYS, _MAY_DENY
_FEWEST_CHARACTERS = 50_000  # For fewer, filling that table takes longer than it saves. Not tuned.


def prepared(text: str) -> str:
    """The text in one script and without the elements that it denies."""
    return _prepared_once(text) if isinstance(text, Tokenised) else without_denials(normalised(text))


def all_prepared(texts: Sequence[str]) -> list[str]:
    """`prepared` of each text. One pass over them all finds the few that may change."""
    if len(texts) == 1 or sum(map(len, texts)) < _FEWEST_CHARACTERS:
        return list(map(prepared, texts))
    codes, bounds = end_to_end(texts)
    if codes.max() < FIRST_UNUSUAL:
        return list(texts)  # Nor has it any denial, as those are Chinese.
    places = np.flatnonzero(_EFFECTS.take(codes) != _STAYS)
    for code in set(codes[places].tolist()):
        if _EFFECTS[code] == _UNSEEN:
            _EFFECTS[code] = _STAYS if normalised(chr(code)) == chr(code) else _CHANGES
    changing, denying = (places[_EFFECTS[codes[places]] == effect] for effect in (_CHANGES, _MAY_DENY))
    changes, firsts = np.diff(np.searchsorted(changing, bounds)).tolist(), np.searchsorted(denying, bounds)
    offsets = (denying - bounds[:-1].repeat(np.diff(firsts))).tolist()
    return [
        prepared(text) if count or denies(text, offsets[start:end]) else text
        for text, count, (start, end) in zip(texts, changes, pairwise(firsts.tolist()), strict=True)
    ]


@lru_cache(maxsize=4)
def _prepared_once(text: Tokenised) -> Tokenised:
    """The router, a model and its heads all read the case in hand."""
    plain = without_denials(normalised(text))
    return text if plain == text else Tokenised(plain)
