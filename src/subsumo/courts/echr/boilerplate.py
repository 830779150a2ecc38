"""The set sentences of a Strasbourg judgment: who the parties are, and who speaks for them."""

import re

_BOILERPLATE = re.compile(
    r"\b(?:applicants?\b.{0,120}?\bborn\s+(?:in|on)|(?:is|was|are|were)\s+represented\s+by"
    r"|may\s+be\s+summari[sz]ed|(?:set\s+out|listed|found)\s+in\s+the\s+(?:appended\s+table|appendix))\b"
)
# A long sentence may go on from a year of birth to tell what happened.
_LONGEST = 250


def is_boilerplate(sentence: str) -> bool:
    # Each set sentence has one of these words, which are far quicker to look for.
    may_be = "born" in sentence or "represented" in sentence or "summari" in sentence or "append" in sentence
    return may_be and len(sentence) <= _LONGEST and bool(_BOILERPLATE.search(sentence))
