"""Which sentences of a Strasbourg judgment's facts lie in a paragraph that the Court's reasoning refers back to."""

import re
from bisect import bisect_right

from subsumo.courts.echr.relevance import FEWEST_PARAGRAPHS
from subsumo.courts.echr.relevance.paragraphs import numbered_paragraphs
from subsumo.courts.facts import Facts

_REFERENCE = re.compile(r"paragraphs?\s++(\d(?:[\d\s‑–,-]|and|to)*+)above")
_RANGE = re.compile(r"(\d+)(?:\s*(?:[-‑–]|to)\s*(\d+))?")
# A longer range points at a whole episode, and singles out nothing in it.
_LONGEST_RANGE = 5


def referred_to(reasoning: str) -> set[int]:
    """The numbers in references such as "see paragraphs 12 and 15-17 above"."""
    numbers = set[int]()
    for listed in _REFERENCE.findall(reasoning):
        for first, last in _RANGE.findall(listed):
            if int(last or first) - int(first) < _LONGEST_RANGE:
                numbers.update(range(int(first), int(last or first) + 1))
    return numbers


def cited_sentences(facts: Facts) -> list[bool]:
    """A flag for each sentence of a judgment's facts. It is empty if they are short, or none of them is referred to."""
    paragraphs = numbered_paragraphs(facts)
    if len(paragraphs) < FEWEST_PARAGRAPHS:
        return []
    firsts, cited = list(paragraphs), referred_to(facts.source[facts.spans[-1][1] :])
    flags = [paragraphs[firsts[max(bisect_right(firsts, n) - 1, 0)]] in cited for n in range(len(facts.spans))]
    return flags if any(flags) else []
