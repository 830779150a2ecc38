"""The names of classes and pages, and finding them in a text."""

import re
from collections.abc import Container, Iterator, Mapping
from itertools import islice, repeat

import numpy as np

from subsumo.entities.ontology.classes import LEVELS, Ontology, plain_words
from subsumo.formats.corpora.mediawiki import Link
from subsumo.text.tokenizer import UNIT
from subsumo.text.units import units_of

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
_WORD, _WHOLE_WORD, _UNIT = re.compile(r"\w+"), re.compile(r"\b\w+"), re.compile(UNIT)
_WINDOW = re.compile(r".{1,100000}\S*", re.DOTALL)  # So much of a text is read at a time, which bounds the memory.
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


def _possible_heads(mention: str) -> list[str]:
    phrases = [whole := name_words(mention)]
    if " " in whole:
        head = _PREPOSITION.split(whole, 1)[0].split()[-_LONGEST_NAME:]
        phrases += [whole.partition(" ")[2], *(" ".join(head[start:]) for start in range(len(head)))]
    if any(phrase.endswith("s") for phrase in phrases):
        return [form for p in phrases for form in (p, p.removesuffix("s"), f"{p[:-3]}y" if p.endswith("ies") else p)]
    return phrases


def _has_capitals_of(name: str, written: str) -> bool:
    return all(a == b or a.islower() for a, b in zip(name[1:], written[1:], strict=False))


class Names:
    """Finds the names of `classes` in a text. A name also matches in the plural, and with more capitals than it has."""

    def __init__(self, classes: Mapping[str, str]) -> None:
        self._classes: dict[str, tuple[str, str]] = {}
        self._longest: dict[str, int] = {}  # The most words in a name, by its first token.
        self._seconds: set[str] = set()  # The names' second tokens.
        for name, class_ in classes.items():
            if class_ and _WORD.match(name):
                size = min(len(_WORD.findall(name)), _LONGEST_NAME)
                for form in f"{name.lower()}s", name.lower():
                    first, *others = _UNIT.findall(form)
                    self._classes[form], self._longest[first] = (name, class_), max(self._longest.get(first, 0), size)
                    self._seconds.update(others[:1])

    def find(self, text: str) -> Iterator[Link]:
        """The longest name at each place, in order. A link's target is the class."""
        end = 0
        for start, longest in self._openings(text) if self._classes else ():
            if start < end or not (first := _WHOLE_WORD.match(text, start)):
                continue
            words = islice(_WORD.finditer(text, start), longest) if longest > 1 else [first]
            for last in reversed([word.end() for word in words]):
                name, class_ = self._classes.get(text[start:last].lower(), ("", ""))
                # A title's capitals after the first must match, because "the firm" is not "The Firm".
                if class_ and (text.startswith(name[1:], start + 1) or _has_capitals_of(name, text[start:last])):
                    end = last
                    yield Link(start, end, class_)
                    break

    def _openings(self, text: str) -> Iterator[tuple[int, int]]:
        """Each place where a name may start, and the most words that it may have."""
        for window in _WINDOW.finditer(text):
            units = units_of(window[0])
            words = list(map(str.lower, units.words))
            longest = np.fromiter(map(self._longest.get, words, repeat(0)), np.int64, len(words))[units.ids]
            goes_on = np.append(units.marked(map(self._seconds.__contains__, words))[1:], True)[: len(units)]
            places = np.flatnonzero((longest > 0) & (goes_on | units.marked(map(self._classes.__contains__, words))))
            starts = units.spans[places, 0] + window.start()
            yield from zip(starts.tolist(), np.where(goes_on, longest, 1)[places].tolist(), strict=True)
