"""The class of a Wikipedia page: from YAGO's type file, or else from the head nouns of its title and categories."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from subsumo.entities.ontology.classes import LEVELS, Ontology, plain_words
from subsumo.entities.ontology.names import class_names
from subsumo.errors import InputError
from subsumo.formats.corpora.mediawiki import normal_title
from subsumo.formats.source import open_source
from subsumo.messages import Message

# Head nouns that name a class in other words.
_SYNONYMS = {
    "case law": "wikipedia_Legal_case",
    "court case": "wikipedia_Legal_case",
    "lawsuit": "wikipedia_Legal_case",
    "statute": "wordnet_legislative_act_106564387",
    "tribunal": "wordnet_court_108329453",
    "court": "wordnet_court_108329453",
    "court of appeal": "wordnet_appellate_court_108330106",
    "attorney": "wordnet_lawyer_110249950",
    "solicitor": "wordnet_lawyer_110249950",
    "offence": "wikipedia_Crime",
    "offense": "wikipedia_Crime",
}
_CASE_NAME = re.compile(r"\S v\.? \S")
_ACT_NAME = re.compile(r"\w Act(?:,? (?:of )?\d{4})?$")
_AFTER_THE_HEAD = re.compile(r" (?:of|in|for|from|by|on|to|at|with|about|under|that|which|who|where|whose) |[,.;(]")
_PARTICIPLE = re.compile(r"(?<=s) \w+(?:ed|ing)$")
_QUALIFIER = re.compile(r" \(([^()]*)\)$")
_DEFINITION = re.compile(r"\b(?:is|was) (?:an?|the) ([^.\n]{1,120})")
_NO_ENTITY = re.compile(
    r"(?:Lists?|Index|Outline|History|Timeline|Glossary) of |.*\((?:disambiguation|film|album|song|band)\)$"
)


class PageClasses:
    """Each method gives the name of a YAGO class, or "" for a page that is about nothing legal."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        names = [lineage[-1] for lineage in ontology.at(LEVELS[-1])]
        self._by_title = {normal_title(n.removeprefix("wikipedia_")): n for n in names if n.startswith("wikipedia_")}
        self._by_head = class_names(ontology) | {head: name for head, name in _SYNONYMS.items() if name in names}

    def of_title(self, title: str) -> str:
        if title in self._by_title or _NO_ENTITY.match(title):
            return self._by_title.get(title, "")
        plain, qualifier = _QUALIFIER.sub("", title), _QUALIFIER.search(title)
        if _CASE_NAME.search(plain) or _ACT_NAME.search(plain):
            return self._by_head.get("lawsuit" if _CASE_NAME.search(plain) else "statute", "")
        return (self._of_phrase(qualifier[1]) if qualifier else "") or self._of_phrase(plain)

    def of_page(self, title: str, categories: Iterable[str] = (), opening: str = "") -> str:
        """By its title, else by its plural categories, else by the words "is a" in its `opening`."""
        if (by_title := self.of_title(title)) or _NO_ENTITY.match(title):
            return by_title
        definition = _DEFINITION.search(opening)
        return self._likeliest(map(self._of_category, categories)) or (
            self._of_phrase(definition[1]) if definition else ""
        )

    def of_types(self, path: str) -> dict[str, str]:
        """The class of each entity in a YAGO type file, if it has one. A line ends with an entity and its class."""
        found: dict[str, list[str]] = {}
        with open_source(path) as source:
            for entity, name in _typed(source.lines()):
                if known := self._of_type(name):
                    found.setdefault(normal_title(entity), []).append(known)
        return {title: self._likeliest(names) for title, names in found.items()}

    def _of_type(self, name: str) -> str:
        if lineage := self._ontology.lineage(name, LEVELS[-1]):
            return lineage[-1]
        return self._of_category(name.removeprefix("wikicat_").replace("_", " ")) if name.startswith("wikicat_") else ""

    def _of_category(self, category: str) -> str:
        """Only a plural head says what a page is: "English judges" does, and "English law" does not."""
        head = _PARTICIPLE.sub("", _AFTER_THE_HEAD.split(category.lower(), 1)[0])
        return self._of_phrase(head) if head.endswith("s") else ""

    def _of_phrase(self, phrase: str) -> str:
        whole = phrase.lower().strip()
        for words in whole.split(), _AFTER_THE_HEAD.split(whole, 1)[0].split():
            # A phrase with a preposition is tried whole. Then so is each suffix of the words before it.
            for start in range(1 if words == whole.split() and _AFTER_THE_HEAD.search(whole) else len(words)):
                suffix = " ".join(words[start:])
                for singular in suffix, suffix.removesuffix("s"), re.sub("ies$", "y", suffix):
                    if singular in self._by_head:
                        return self._by_head[singular]
        return ""

    @staticmethod
    def _likeliest(names: Iterable[str]) -> str:
        """The commonest, and of those the one with the most words, which is the narrowest."""
        votes = Counter(filter(None, names))
        return max(votes, key=lambda name: (votes[name], plain_words(name).count(" "), name), default="")


def _typed(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    for line in lines:
        cells = [
            cell.strip("<>") for cell in re.split(r"\s*\t\s*| +(?=<|rdf:|wordnet_|wikicat_)", line.strip(" .\t\r\n"))
        ]
        if "rdf:type" in cells[1:-1]:
            yield cells[cells.index("rdf:type") - 1], cells[cells.index("rdf:type") + 1]
        elif len(cells) == 2:
            yield cells[0], cells[1]
        elif len(cells) == 1 and cells[0][:1] not in "#@":
            raise InputError(Message("not_a_type_row"))
