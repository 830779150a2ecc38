"""The numbered paragraphs of a Strasbourg judgment's facts, with or without their line breaks."""

import re
from bisect import bisect_right

from subsumo.courts.facts import Facts

# In text that was saved from HUDOC's pages, a number that is linked to has a space before its stop: "7 . The".
# What stands before is checked after the first digit, so that the search can skip to the digits.
_NUMBER = re.compile(r"(\d(?<![\w,/:-].)\d{0,2}) ?\.\s++(?![a-z])")
# A number may be missing, as where a sentence that cites the Convention was left out of the facts. Not tuned.
_LONGEST_STEP = 4


def numbered_paragraphs(facts: Facts) -> dict[int, int]:
    """Each paragraph's number, by the place of its first sentence in `facts.spans`.

    Headings, quoted lists and the ends of sentences have numbers too. The paragraphs' are the longest rising run.
    """
    if not facts.spans:
        return {}
    runs: dict[int, list[re.Match[str]]] = {}
    for found in _NUMBER.finditer(facts.source, facts.spans[0][0], facts.spans[-1][1]):
        number = int(found[1])
        before = max((runs.get(number - step, []) for step in range(1, _LONGEST_STEP + 1)), key=len)
        if len(before) >= len(runs.get(number, [])):
            runs[number] = [*before, found]
    places, ends = {start: n for n, (start, *_) in enumerate(facts.spans)}, [end for _, end, _ in facts.spans]
    # Without line breaks, the splitter may leave a number at the end of the sentence or heading before it.
    return {
        places.get(found.start(), min(bisect_right(ends, found.end()), len(ends) - 1)): int(found[1])
        for found in max(runs.values(), key=len, default=[])
    }
