"""The names of classes and pages, and finding them in a text."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from itertools import compress, islice, tee

from subsumo.entities.ontology.classes import LEVELS, Ontology, plain_words
from subsumo.formats.corpora.mediawiki import Link

# Class names whose commonest sense is another, so that the word alone does not show an entity.
_AMBIGUOUS = re.compile(
    "act|action|application|article|assertion|authority|ban|bill|bond|builder|bull|charge|check|claim|club|commission"
    "|concession|convention|draft|examination|failure|family|foundation|franchise|institution|interference|kite"
    "|language"
    "|law|league|mandate|mover|observation|option|ordinary|party|pass|peace|person|policy|president|principle|protocol"
    "|rejection|requirement|restraint|right|rule|satisfaction|security|service|submission|town|trust|union|utility"
    "|value"
    "|wrong|agency|assessment|country|liberty|privilege|provision|notice|merit|settlement|motive|intervention|hearing"
)
_WORD = re.compile(r"\w+")
_PREPOSITION = re.compile(r" (?:of|in|for|from|by|on|to|at|with|about|under|that|which|against) ")
_LONGEST_NAME = 12  # In words. It bounds the search at each position, and was not tuned.


def class_names(ontology: Ontology) -> dict[str, str]:
    """The YAGO class for each name that is not likelier to mean something else."""
    classes = [lineage[-1] for lineage in reversed(ontology.at(LEVELS[-1]))]
    return {plain_words(name): name for name in classes if not _AMBIGUOUS.fullmatch(plain_words(name))}


def name_words(text: str) -> str:
    return " ".join(_WORD.findall(text.lower()))


def head_name(mention: str, names: Container[str]) -> str | None:
    """The name that heads a mention: all of it, or else the longest suffix of its words before a preposition."""
    return next(filter(names.__contains__, _possible_heads(mention)), None)


@lru_cache(1 << 12)
def _possible_heads(mention: str) -> list[str]:
    phrases = [whole := name_words(mention)]
    if " " in whole:
        head = _PREPOSITION.split(whole, 1)[0].split()[-_LONGEST_NAME:]
        phrases += [whole.partition(" ")[2], *(" ".join(head[start:]) for start in range(len(head)))]
    if any(phrase.endswith("s") for phrase in phrases):
        return [form for p in phrases for form in (p, p.removesuffix("s"), f"{p[:-3]}y" if p.endswith("ies") else p)]
    return phrases


class Names:
    """Finds the names of `classes` in a text. A name also matches in the plural, and with more capitals than it has."""

    def __init__(self, classes: Mapping[str, str]) -> None:
        self._classes: dict[str, tuple[str, str]] = {}
        self._longest: dict[str, int] = {}
        for name, class_ in classes.items():
            if class_ and _WORD.match(name):
                first, *others = _WORD.findall(name.lower())
                self._classes |= dict.fromkeys([f"{name.lower()}s", name.lower()], (name, class_))
                for form in first, f"{first}s":
                    self._longest[form] = min(max(self._longest.get(form, 0), 1 + len(others)), _LONGEST_NAME)

    def find(self, text: str) -> Iterator[Link]:
        """The longest name at each place, in order. A link's target is the class."""
        end = 0
        # Only the words that can open a name reach the loop.
        words, firsts = tee(_WORD.finditer(text) if self._classes else ())
        for first in compress(firsts, map(self._longest.__contains__, map(str.lower, map(re.Match.group, words)))):
            if (start := first.start()) >= end:
                longest = self._longest[first[0].lower()]
                for last in reversed([word.end() for word in islice(_WORD.finditer(text, start), longest)]):
                    name, class_ = self._classes.get(text[start:last].lower(), ("", ""))
                    # A title's capitals after the first must match, because "the firm" is not "The Firm".
                    if class_ and all(
                        a == b or a.islower() for a, b in zip(name[1:], text[start + 1 : last], strict=False)
                    ):
                        end = last
                        yield Link(start, end, class_)
                        break
