"""Texts and queries as the terms of SQLite's full-text search, which cannot tell where a Chinese word ends.

So Chinese is indexed as overlapping pairs of characters, and any run of characters is found as a phrase of pairs.
"""

import re
from itertools import pairwise

from subsumo.text.normalisation import normalised
from subsumo.text.tokenizer import HAN

_RUN = re.compile(f"[{HAN}]+")
_WORD = re.compile(rf"[^\W_{HAN}]+")
_PART = re.compile(rf'([{HAN}]+)|"([^"{HAN}]*)"|([^\s"{HAN}]+)')


def terms(text: str) -> str:
    """What is indexed for a text. Each Chinese character follows once more, for a query of a single one."""
    plain = normalised(text)
    characters = sorted(set("".join(_RUN.findall(plain))))
    return " ".join([_RUN.sub(lambda run: f" {_pairs(run[0])} ", plain), *characters])


def phrases(query: str) -> list[str]:
    """What a text must all hold. Each is quoted, so nothing that a user types acts as search syntax."""
    found = (
        _pairs(run) if run else " ".join(_WORD.findall(quoted or word))
        for run, quoted, word in _PART.findall(normalised(query).replace("“", '"').replace("”", '"'))
    )
    return [f'"{phrase}"' for phrase in found if phrase]


def tag(kind: str, id_: str) -> str:
    """A status or an article as one term that no text has. The last digit keeps the stemmer off it."""
    return f"{kind}x{id_.encode().hex()}x0"


def _pairs(run: str) -> str:
    return " ".join(map("".join, pairwise(run))) or run
