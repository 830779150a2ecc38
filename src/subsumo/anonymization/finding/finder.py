"""All the identifiers of one document, which may be in several parts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from subsumo.anonymization.finding import chinese, english
from subsumo.anonymization.finding.numbers import numbers_in
from subsumo.anonymization.identifiers import Identifier, Kind, Level, settled
from subsumo.entities.people import chinese_names as names
from subsumo.entities.people.chinese import is_word
from subsumo.entities.people.english import people_in, without_accents
from subsumo.entities.people.english_names import TITLE, is_initial, is_ordinary
from subsumo.entities.people.person import OFFICIALS, NameSearch, spelling
from subsumo.records import Mention, PersonMention
from subsumo.text.language import language_of
from subsumo.text.normalisation import normalised
from subsumo.text.tokenizer import HAN

_HAN = re.compile(f"[{HAN}]")
_LATIN_WORDS = re.compile(r"[A-Za-z]{2}[.,]?\s+[^\W\d_\u3400-\u9fff]|[A-Z][a-z]{2}")
_TITLES = re.compile(rf"(?:\b{TITLE}\s+){{1,2}}\Z")
_OF_THE_LAW = (
    "wordnet_court_108329453",
    "wordnet_agency_108337324",
    "wordnet_law_106532330",
    "wikipedia_Judicial_interpretation",
    "wordnet_article_106392935",
)
# What is found once by the words around it is then hidden wherever it stands. A date or an age is not.
_REPEATED = (Kind.ADDRESS, Kind.ORGANIZATION, Kind.PLACE, Kind.ACCOUNT, Kind.ID_NUMBER, Kind.PHONE, Kind.PLATE)
_ALWAYS_IN_A_LABEL = (Kind.PERSON, Kind.EMAIL, Kind.ID_NUMBER, Kind.PHONE, Kind.PLATE, Kind.WORD)


class Finder:
    """`people` are names that are known to be private, such as those of a key."""

    def __init__(self, level: Level, hide: Sequence[str], keep: Sequence[str], people: Iterable[str]) -> None:
        self._level = level
        self._hide, self._keep = (NameSearch(words, ignore_case=True) for words in (hide, keep))
        self._kept = {word.casefold() for word in keep}
        self._known = {name: (Kind.PERSON, name) for name in people}
        self._officials: set[str] = set()

    def in_parts(self, parts: Sequence[str]) -> list[list[Identifier]]:
        """The identifiers of each part. What one part shows to be a name is hidden in all."""
        texts = [normalised(part) for part in parts]
        own = [self._read(text) for text in texts]
        found = [self._completed(text, *read) for text, read in zip(texts, own, strict=True)]
        # A part that has only the surname cannot tell whose it is, and another part or the key may.
        full = {
            name
            for kind, name in self._known.values()
            if kind is Kind.PERSON and " " in name and not _TITLES.match(name, 0, 3)
        }
        counts = Counter(name.split()[-1] for name in full)
        owners = {surname: name for name in full if counts[surname := name.split()[-1]] == 1}
        return [
            [
                one._replace(identity=owners.get(one.identity, one.identity)) if one.kind is Kind.PERSON else one
                for one in some
            ]
            for some in found
        ]

    def in_label(self, label: str) -> list[Identifier]:
        """Those of a file's name or a row's id. Its other numbers and dates stay, as they tell it from the rest."""
        text = normalised(label)
        spaced = re.sub(r"[_/\\]|(?<=[A-Za-z])[-.](?=[A-Za-z])", " ", text)
        kinds = (*_ALWAYS_IN_A_LABEL, Kind.CASE_NUMBER) if _HAN.search(text) else _ALWAYS_IN_A_LABEL
        found = [
            one
            for one in self._read(spaced)[0]
            if one.kind in kinds and (one.kind is not Kind.PLATE or not text.isascii())
        ]
        # A hash may have a phone number's digits by chance.
        found = [one for one in found if not re.match("[a-f]", text[one.end : one.end + 1]) or one.kind is Kind.PERSON]
        found += [one for one in numbers_in(text) if one.kind is Kind.EMAIL]
        forms = {without_accents(form): own for form, own in self._known.items()} | self._known
        known = NameSearch(forms, ignore_case=True).find(spaced)
        found = [*(Identifier(start, end, *forms[form]) for start, end, form in known), *found]
        return self._completed(text, found, ())

    def in_value(self, value: str) -> list[Identifier]:
        """Those that the parts had, in a string that is no prose, such as a link."""
        return self._completed(normalised(value), [], ())

    def _read(self, text: str) -> tuple[list[Identifier], Sequence[Mention]]:
        """What the text shows by itself, and its mentions of courts and laws. It also learns the text's spellings."""
        has_chinese, is_strict = bool(_HAN.search(text)), self._level is Level.STRICT
        has_english = bool(_LATIN_WORDS.search(text))
        mentions = [*(chinese.mentions_in(text) if has_chinese else ()), *(people_in(text) if has_english else ())]
        found = [
            *numbers_in(text),
            *(chinese.direct(text) if has_chinese else ()),
            *(english.direct(text) if has_english else ()),
        ]
        if is_strict and has_chinese:
            found += chinese.indirect(text, mentions)
        if is_strict and language_of(text) != "zh":
            found += english.indirect(text)
        of_the_law = [m for m in mentions if m.labels["yago"] in _OF_THE_LAW[2 * is_strict :]]
        found = list(_outside(found, of_the_law, len(text), (Kind.PLACE, Kind.DATE)))
        found += self._people(text, [mention for mention in mentions if isinstance(mention, PersonMention)])
        for one in found:
            form = spelling(text[one.start : one.end])
            if (one.kind is Kind.PERSON and is_distinct(form)) or (one.kind in _REPEATED and len(form) > 2):
                self._known.setdefault(form, (one.kind, one.identity))
            if one.kind is Kind.PERSON:  # Another part, such as a header, may have the surname alone.
                for word in filter(is_distinct, one.identity.split()):
                    self._known.setdefault(word, (one.kind, one.identity))
        return found, of_the_law

    def _people(self, text: str, mentions: Sequence[PersonMention]) -> Iterator[Identifier]:
        for mention in mentions:
            written, start = spelling(text[mention.start : mention.end]), mention.start
            if self._level is Level.STRICT:  # A title gives away the person's sex or rank.
                title = _TITLES.search(text, max(start - 24, 0), start)
                yield Identifier(title.start() if title else start, mention.end, Kind.PERSON, mention.name)
            elif mention.labels["yago"] in OFFICIALS:
                self._officials.add(written)
            elif not _is_masked(written):
                yield Identifier(start, mention.end, Kind.PERSON, mention.name)

    def _completed(self, text: str, found: list[Identifier], of_the_law: Sequence[Mention]) -> list[Identifier]:
        search = NameSearch([*self._known, *self._officials])
        again = [
            Identifier(a, b, *self._known[form]) for a, b, form in search.find(text) if form not in self._officials
        ]
        # Where a person was found, the tagger has already chosen between a name and a longer one.
        people = bytearray(len(text))
        for one in found:
            people[one.start : one.end] = bytes([one.kind is Kind.PERSON]) * (one.end - one.start)
        again = [one for one in again if not people[one.end - 1]]
        found = [*found, *_outside(again, of_the_law, len(text), tuple(Kind))]
        found = [one for one in found if one.identity.casefold() not in self._kept]
        found += [Identifier(start, end, Kind.WORD, word) for start, end, word in self._hide.find(text)]
        kept = bytearray(len(text))
        for start, end, _ in self._keep.find(text):
            kept[start:end] = b"\1" * (end - start)
        return settled(part for one in found for part in _without(one, kept, text))


def _outside(
    found: Iterable[Identifier], mentions: Sequence[Mention], size: int, kinds: Sequence[Kind]
) -> Iterator[Identifier]:
    """All but the identifiers of these kinds that lie within one of the mentions."""
    inside = bytearray(size)
    for mention in mentions:
        inside[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
    return (one for one in found if one.kind not in kinds or inside.find(0, one.start, one.end) >= 0)


def _without(one: Identifier, kept: bytearray, text: str) -> Iterator[Identifier]:
    """What is left of an identifier without the words to keep. A name that only contains such a word goes whole."""
    if kept.find(1, one.start, one.end) < 0 or (one.kind is Kind.PERSON and kept.find(0, one.start, one.end) >= 0):
        yield one
        return
    for gap in re.finditer(b"\0+", bytes(kept[one.start : one.end])):
        rest = text[one.start + gap.start() : one.start + gap.end()]
        if trimmed := rest.strip(" ,"):
            start = one.start + gap.start() + rest.index(trimmed)
            yield Identifier(start, start + len(trimmed), one.kind, spelling(trimmed))


def _is_masked(name: str) -> bool:
    """Whether it is a pseudonym already, such as 李某 or J.S."""
    return bool(names.MASKED.fullmatch(name)) or (
        not _HAN.search(name) and all(map(is_initial, re.findall(r"\w+\.?", name)))
    )


def is_distinct(name: str) -> bool:
    """Whether the spelling can be hidden wherever it stands, without a look at the words around it."""
    if _HAN.search(name):
        return len(name) > 1 and not _is_masked(name) and (len(name) > 2 or not is_word(name))
    return len(name) > 2 and not _is_masked(name) and name != name.lower() and (" " in name or not is_ordinary(name))
