"""A named person, and the search for names in a text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import TypeVar

from subsumo.entities.ontology.classes import Ontology
from subsumo.records import Mention, PersonMention
from subsumo.text.offsets import without_gaps

_Span = TypeVar("_Span", bound=Mention)

_INVISIBLE = "\u200b\u200c\u200d\ufeff\u00ad"
_GAPS = re.compile(rf"[\s{_INVISIBLE}]+")
_LONGEST_GAP = 4  # On average, between two characters of a name. It allows for the spaces that align a signature.
_FIRST_CHINESE = "\u3400"
_ONE_WORD = re.compile(r"[^\W\d_]{2}|\d\d")


class Role(StrEnum):
    """The YAGO class for each role. Where a document gives a name two roles, the earlier one here holds."""

    DEFENDANT = "wikipedia_Defendant"
    APPLICANT = "wordnet_applicant_109607280"
    LITIGANT = "wordnet_litigant_110266848"
    JUDGE = "wordnet_judge_110225219"
    CLERK = "wikipedia_Registrar_(law)"
    PROSECUTOR = "wordnet_prosecutor_110484858"
    LAWYER = "wordnet_lawyer_110249950"
    WITNESS = "wikipedia_Witness"
    OTHER = "wikipedia_Person"


OFFICIALS = frozenset({Role.JUDGE, Role.CLERK, Role.PROSECUTOR, Role.LAWYER})


@dataclass
class Person:
    """`called` is the text's own word for the role."""

    name: str
    role: Role = Role.OTHER
    called: str = ""

    def mention(self, text: str, start: int, end: int, score: float = 1.0) -> PersonMention:
        labels = dict(_labels(self.role))
        return PersonMention(
            start=start, end=end, text=text[start:end], score=score, labels=labels, name=self.name, role=self.called
        )


@cache
def _labels(role: Role) -> dict[str, str]:
    return Ontology.load().labels(role)


def is_chinese(text: str) -> bool:
    """Whether it has a Chinese character, or one of the scripts and full-width forms that Unicode puts after them."""
    return max(text.replace("\ufeff", ""), default="") >= _FIRST_CHINESE


def spelling(written: str) -> str:
    """A name without the gaps in it if it is Chinese, and else with single spaces."""
    if written.isalpha():
        return written
    return _GAPS.sub("" if is_chinese(written) else " ", written).strip()


def folded(text: str) -> str:
    """In lower case, with every character in its place. The Turkish letters i are all one."""
    return text.replace("İ", "i").replace("\u0131", "i").replace("’", "'").lower()


class NameSearch:
    """Finds some spellings in a text, the longest at each place, across wrapped lines and aligning spaces."""

    def __init__(self, spellings: Iterable[str], *, ignore_case: bool = False) -> None:
        self._spellings = sorted(filter(None, set(spellings)), key=lambda name: (-len(name), name))
        self._folded = folded if ignore_case else str

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each start, end and spelling, in order. None overlaps another, or is a part of a longer word of letters."""
        if not self._spellings:
            return iter(())
        squeezed, places = without_gaps(text, _INVISIBLE)
        squeezed, taken, found = self._folded(squeezed), bytearray(len(text)), []
        for name in self._spellings:
            wanted, at = self._folded(_GAPS.sub("", name)), -1
            while wanted and (at := squeezed.find(wanted, at + 1)) >= 0:
                start, last = places.item(at), places.item(at + len(wanted) - 1)
                if _stands_alone(text, start, last + 1, name) and take(taken, start, last + 1):
                    found.append((start, last + 1, name))
        return iter(sorted(found))


def _stands_alone(text: str, start: int, end: int, name: str) -> bool:
    if end - start == len(name) and min(name[0], name[-1]) >= _FIRST_CHINESE:  # The usual case, quickly.
        return True
    if end - start > (_LONGEST_GAP + 1) * len(name) or (
        not is_chinese(name) and len(text[start:end].split()) > len(name.split())
    ):
        return False
    edges = text[max(start - 1, 0) : start] + name[0], name[-1] + text[end : end + 1]
    # 李某1 may stand before a sum.
    return not any(_ONE_WORD.fullmatch(pair) and not is_chinese(name if pair.isdigit() else pair) for pair in edges)


def take(taken: bytearray, start: int, end: int) -> bool:
    """Mark a span as taken if all of it was free, and say whether it was."""
    if is_free := taken.find(1, start, end) < 0:
        taken[start:end] = b"\1" * (end - start)
    return is_free


def without_overlaps(mentions: Sequence[_Span]) -> list[_Span]:
    """The mentions in order of place. Of two that overlap, the one that is listed first stays."""
    taken = bytearray(max((mention.end for mention in mentions), default=0))
    return sorted((m for m in mentions if take(taken, m.start, m.end)), key=lambda mention: mention.start)


def give_role(people: Mapping[str, Person], name: str, role: Role, called: str) -> None:
    """Give the person with this spelling a role, unless the document has given one that goes before it."""
    person, order = people[name], list(Role)
    if order.index(role) < order.index(person.role) or (role is person.role and not person.called):
        person.role, person.called = role, called
