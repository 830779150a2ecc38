"""How likely the Court's reasoning is to refer back to each paragraph of the facts, whatever the article.

`scripts/build_echr_relevance.py` learns the weights in `relevance.tsv` from its "see paragraph 12 above".
"""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import pairwise, repeat
from math import fsum, sqrt

from subsumo.courts.echr.relevance.paragraphs import numbered_paragraphs
from subsumo.courts.facts import Facts
from subsumo.formats.packaged import packaged_rows

# Shorter facts were not learned from, and a reader takes them in whole.
FEWEST_PARAGRAPHS = 10

_WORD = re.compile(r"\b[a-z]{3,}")  # Lower case alone, which leaves names out.
_LENGTHS = 0, 100, 200, 400, 800, 1600, 3200


def paragraph_features(facts: Facts) -> list[tuple[int, dict[str, float]]]:
    """Each numbered paragraph's offset in `facts.text`, with its words, its length and its place.

    It is empty unless the facts read as the Court writes them: in numbered paragraphs, and about an applicant.
    """
    return [
        (start, dict.fromkeys(words, 1 / sqrt(len(words) or 1)) | dict.fromkeys(others, 1))
        for start, words, others in _paragraphs(facts)
    ]


def paragraph_relevance(facts: Facts) -> dict[int, float]:
    """By each paragraph's offset, its chance of being referred to, less a constant that is the same for the case."""

    def total(names: Iterable[str]) -> float:
        return fsum(map(_weights().get, names, repeat(0.0)))

    return {start: total(words) / sqrt(len(words) or 1) + total(others) for start, words, others in _paragraphs(facts)}


def _paragraphs(facts: Facts) -> Iterator[tuple[int, Collection[str], tuple[str, str]]]:
    """Each one's offset, its distinct words, and the names of its length and its place."""
    if "applicant" not in facts.text:
        return
    starts = [facts.spans[sentence][2] for sentence in numbered_paragraphs(facts)]
    for start, end in pairwise([0, *starts[1:], len(facts.text)]) if len(starts) >= FEWEST_PARAGRAPHS else ():
        length, tenth = _LENGTHS[bisect_right(_LENGTHS, end - start) - 1], 10 * start // len(facts.text) + 1
        words = dict.fromkeys(_WORD.findall(facts.text, start, end))
        yield start, words, (f"characters from {length}", f"in tenth {tenth}")


@cache
def _weights() -> dict[str, float]:
    return {name: float(weight) for name, weight in packaged_rows(__package__, "relevance.tsv")}
