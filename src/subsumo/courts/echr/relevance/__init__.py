"""How likely the Court's reasoning is to refer back to each paragraph of the facts, whatever the article.

`scripts/build_echr_relevance.py` learns the weights in `relevance.tsv` from its "see paragraph 12 above".
"""

import re
from bisect import bisect_right
from functools import cache
from itertools import pairwise, repeat
from math import sqrt

import numpy as np

from subsumo._core.compute import Ints
from subsumo.courts.echr.relevance.paragraphs import numbered_paragraphs
from subsumo.courts.facts import Facts
from subsumo.formats.packaged import packaged_rows
from subsumo.text.units import units_of

# Shorter facts were not learned from, and a reader takes them in whole.
FEWEST_PARAGRAPHS = 10

_WORD = re.compile(r"[a-z]{3,}")  # Lower case alone, which leaves names out.
_LENGTHS = 0, 100, 200, 400, 800, 1600, 3200


def paragraph_features(facts: Facts) -> list[tuple[int, dict[str, float]]]:
    """Each numbered paragraph's offset in `facts.text`, with its words, its length and its place.

    It is empty unless the facts read as the Court writes them: in numbered paragraphs, and about an applicant.
    """
    if not (paragraphs := _paragraphs(facts)):
        return []
    words, owners, ids = _words(facts, list(paragraphs))
    features = []
    for number, (start, others) in enumerate(paragraphs.items()):
        own = [words[id_] for id_ in ids[owners == number].tolist()]
        features.append((start, dict.fromkeys(own, 1 / sqrt(len(own) or 1)) | dict.fromkeys(others, 1)))
    return features


def paragraph_relevance(facts: Facts) -> dict[int, float]:
    """By each paragraph's offset, its chance of being referred to, less a constant that is the same for the case."""
    if not (paragraphs := _paragraphs(facts)):
        return {}
    (words, owners, ids), weight = _words(facts, list(paragraphs)), _weights().get
    totals = np.bincount(owners, np.fromiter(map(weight, words, repeat(0.0)), float)[ids], len(paragraphs))
    of_words = totals / np.sqrt(np.bincount(owners, minlength=len(paragraphs)).clip(1))
    rows = zip(paragraphs.items(), of_words.tolist(), strict=True)
    return {start: own + weight(length, 0.0) + weight(place, 0.0) for (start, (length, place)), own in rows}


def _paragraphs(facts: Facts) -> dict[int, tuple[str, str]]:
    """By each one's offset, the names of its length and its place."""
    if "applicant" not in facts.text:
        return {}
    starts = [facts.spans[sentence][2] for sentence in numbered_paragraphs(facts)]
    if len(starts) < FEWEST_PARAGRAPHS:
        return {}
    return {
        start: (
            f"characters from {_LENGTHS[bisect_right(_LENGTHS, end - start) - 1]}",
            f"in tenth {10 * start // len(facts.text) + 1}",
        )
        for start, end in pairwise([0, *starts[1:], len(facts.text)])
    }


def _words(facts: Facts, starts: list[int]) -> tuple[list[str], Ints, Ints]:
    """Some words, and then a paragraph's number and a word's for each word that a paragraph has, once."""
    units = units_of(str(facts.text))
    words = [found[0] if found else "" for found in map(_WORD.match, units.words)]
    is_word = units.marked(words)
    pairs = np.sort((np.searchsorted(starts, units.spans[is_word, 0], "right") - 1) * len(words) + units.ids[is_word])
    return words, *np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(words))


@cache
def _weights() -> dict[str, float]:
    return {name: float(weight) for name, weight in packaged_rows(__package__, "relevance.tsv")}
