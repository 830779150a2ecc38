"""How likely the Court's reasoning is to refer back to each paragraph of the facts, whatever the article.

`scripts/build_echr_relevance.py` learns the weights in `relevance.tsv` from its "see paragraph 12 above".
"""

import re
from bisect import bisect_right
from functools import cache
from importlib.resources import files
from itertools import pairwise
from math import sqrt

from subsumo.courts.echr.relevance.paragraphs import numbered_paragraphs
from subsumo.courts.facts import Facts

# Shorter facts were not learned from, and a reader takes them in whole.
FEWEST_PARAGRAPHS = 10

_WORD = re.compile(r"\b[a-z]{3,}")  # Lower case alone, which leaves names out.
_LENGTHS = 0, 100, 200, 400, 800, 1600, 3200


def paragraph_features(facts: Facts) -> list[tuple[int, dict[str, float]]]:
    """Each numbered paragraph's offset in `facts.text`, with its words, its length and its place.

    It is empty unless the facts read as the Court writes them: in numbered paragraphs, and about an applicant.
    """
    if "applicant" not in facts.text:
        return []
    starts = [facts.spans[sentence][2] for sentence in numbered_paragraphs(facts)]
    if len(starts) < FEWEST_PARAGRAPHS:
        return []
    paragraphs = []
    for start, end in pairwise([0, *starts[1:], len(facts.text)]):
        words = dict.fromkeys(_WORD.findall(facts.text, start, end))
        features = dict.fromkeys(words, 1 / sqrt(len(words) or 1))
        features[f"characters from {_LENGTHS[bisect_right(_LENGTHS, end - start) - 1]}"] = 1
        features[f"in tenth {10 * start // len(facts.text) + 1}"] = 1
        paragraphs.append((start, features))
    return paragraphs


def paragraph_relevance(facts: Facts) -> dict[int, float]:
    """By each paragraph's offset, its chance of being referred to, less a constant that is the same for the case."""
    return {
        start: sum(features[name] * _weights()[name] for name in sorted(features.keys() & _weights().keys()))
        for start, features in paragraph_features(facts)
    }


@cache
def _weights() -> dict[str, float]:
    _, *lines = files(__package__).joinpath("relevance.tsv").read_text("utf-8").splitlines()
    return {name: float(weight) for name, weight in (line.split("\t") for line in lines)}
