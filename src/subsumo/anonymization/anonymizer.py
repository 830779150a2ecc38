"""A text to its anonymised copy."""

import re
import warnings
from collections.abc import Iterable, Sequence
from typing import Literal

from subsumo.anonymization.finding.finder import Finder, is_distinct
from subsumo.anonymization.identifiers import Identifier, Kind, Level
from subsumo.anonymization.key import Key
from subsumo.entities.people.person import spelling
from subsumo.errors import InputError, OptionError, SubsumoWarning
from subsumo.formats import limits
from subsumo.messages import Message
from subsumo.records import Anonymized, Document, Replacement, RowId
from subsumo.text.language import language_of
from subsumo.text.normalisation import normalised

_SHORTEST_TO_WARN = 300  # In characters. A shorter text is too easily misjudged to warn of its language.
_PSEUDONYM = re.compile(r"(?=(\w{1,2}某(?:\d{1,3}|\w)))|(?<![\w.])((?:[^\W\d_]\.){1,6}\d{0,3})|(\[[^\[\]\n]{2,24}\])")


class Anonymizer:
    """Anonymises many documents with the same options. It can miss a name, so a person must check each result.

    Args:
        level: "court" does what publishing a judgment needs. "strict" also removes what could identify indirectly.
        hide: Words to hide as well, wherever they stand.
        keep: Words to leave as they are. A person's full name also keeps its short forms.
        key: Gives a person the same pseudonym in every document, and gains each new one. Without it, each document is
            numbered by itself and no mapping is kept.

    Example:
        >>> Anonymizer(keep=["Jane Stone"])("Mr John Smith wrote to Jane Stone.").text
        'Mr J.S. wrote to Jane Stone.'
    """

    def __init__(
        self,
        *,
        level: Literal["court", "strict"] | str = "court",
        hide: Iterable[str] = (),
        keep: Iterable[str] = (),
        key: Key | None = None,
    ) -> None:
        if level not in tuple(Level):
            raise OptionError(Message("unknown_anonymity_level", level=repr(level), levels=", ".join(Level)))
        if not isinstance(key, Key | None):
            raise OptionError(Message("key_expected"))
        self.level, self.hide, self.keep, self.key = Level(level), _words(hide), _words(keep), key
        if both := {word.casefold() for word in self.hide} & {word.casefold() for word in self.keep}:
            raise OptionError(Message("hidden_and_kept", word=min(both)))

    def __call__(self, document: Document | str) -> Anonymized:
        """The anonymised copy of one document, with any name in its id replaced."""
        if not isinstance(document, Document | str):
            raise InputError(Message("value_not_text", value=repr(document)[:60]))
        document = document if isinstance(document, Document) else Document(id="", text=document)
        copy = Copy(self, [document.text])
        return copy.record(document.id)


class Copy:
    """One document under way. Its `parts` share their pseudonyms, as do its id and any `value`.

    `people` are names that it is known to have, such as those of a table's column of names.
    """

    def __init__(self, anonymizer: Anonymizer, parts: Sequence[str], people: Iterable[str] = ()) -> None:
        limits.check("unit.characters", sum(map(len, parts)), limits.CHARACTERS)
        self._level, self._key = anonymizer.level, anonymizer.key or Key()
        main = next(filter(str.strip, parts), "")
        language = language_of(main)
        if language == "other" and len(main) > _SHORTEST_TO_WARN:
            warnings.warn(Message("anonymizer_language"), SubsumoWarning, stacklevel=3)
        self._language = "zh" if language == "zh" else "en"
        known = [*filter(is_distinct, self._key._people()), *_words(people)]
        self._finder = Finder(self._level, anonymizer.hide, anonymizer.keep, known)
        found = self._finder.in_parts(parts)
        self._taken = {
            form for part in parts for one in _PSEUDONYM.findall(normalised(part)) for form in (*one, one[0][1:])
        }
        self._before_a_digit = {
            one.identity
            for part, own in zip(parts, found, strict=True)
            for one in own
            if part[one.end : one.end + 1].isdigit()
        }
        self._clashes: set[str] = set()
        self._own: set[str] = set()
        self.parts = parts
        self.replacements = [self._replaced(part, own) for part, own in zip(parts, found, strict=True)]
        if self._clashes:
            warnings.warn(Message("pseudonym_in_use", pseudonyms=", ".join(sorted(self._clashes))), SubsumoWarning, 3)

    def record(self, id_: RowId) -> Anonymized:
        """The row for the first part."""
        own = self.replacements[0]
        return Anonymized(
            id=self.label(id_) if isinstance(id_, str) else id_, text=applied(self.parts[0], own), replacements=own
        )

    def label(self, label: str) -> str:
        """A file's name or a row's id, with its names replaced."""
        return applied(label, self._replaced(label, self._finder.in_label(label))) if label else label

    def value(self, value: str) -> str:
        """A string without what the parts showed to be identifiers."""
        return applied(value, self._replaced(value, self._finder.in_value(value)))

    def _replaced(self, text: str, identifiers: Iterable[Identifier]) -> tuple[Replacement, ...]:
        replacements = []
        for one in identifiers:
            new, after = self._replacement(text, one), text[one.end : one.end + 2]
            # Initials at the end of a sentence share its full stop, and a number must not run into the next one.
            end = one.end + (new.endswith(".") and after[:1] == "." and not after[1:].strip())
            new += " " * (new[-1].isdigit() and after[:1].isdigit())
            replacements.append(Replacement(start=one.start, end=end, kind=one.kind.value, replacement=new))
        return tuple(replacements)

    def _replacement(self, text: str, one: Identifier) -> str:
        key, entry = self._key, (self._level, one.kind, one.identity)
        if given := key._given(*entry):
            self._clashes.update({given} & self._taken - self._own)
            return given
        if one.kind is Kind.PERSON and self._level is Level.COURT:
            written = spelling(text[one.start : one.end])
            candidates = key._pseudonyms(one.identity, written, before_a_digit=one.identity in self._before_a_digit)
        else:
            candidates = key._placeholders(one.kind, self._language)
        self._own.add(new := key._new(*entry, candidates, self._taken))
        return new


def anonymize(
    text: str,
    *,
    level: Literal["court", "strict"] | str = "court",
    hide: Iterable[str] = (),
    keep: Iterable[str] = (),
    key: Key | None = None,
    id: RowId = "",
) -> Anonymized:
    """Replace the names and other identifiers in a text. It can miss one, so a person must check the result.

    Args:
        text: A judgment, or a matter in anyone's words, in Chinese or English.
        level: "court" gives private persons pseudonyms, and removes numbers, birth dates and addresses. "strict" also
            removes case numbers, dates, small places, organisations and all other names.
        hide: Words to hide as well.
        keep: Words to leave as they are.
        key: A `subsumo.anonymization.Key`, to give a person the same pseudonym in several texts.
        id: The result's id. A name in it is replaced too.

    Returns:
        The new text, and each replacement with its offsets into `text`.

    Example:
        >>> subsumo.anonymize("被告人张伟打伤了张建国，电话13800000000。审判员王丽华").text
        '被告人张某1打伤了张某2，电话[电话1]。审判员王丽华'
    """
    anonymizer = Anonymizer(level=level, hide=hide, keep=keep, key=key)
    return anonymizer(Document(id=id, text=text) if isinstance(text, str) else text)


def applied(text: str, replacements: Iterable[Replacement]) -> str:
    """The text with the replacements made."""
    pieces, done = [], 0
    for one in replacements:
        pieces += [text[done : one.start], one.replacement]
        done = one.end
    return "".join(pieces) + text[done:]


def _words(given: Iterable[str]) -> tuple[str, ...]:
    """One string is one word, and not its characters."""
    words = [given] if isinstance(given, str) else list(given)
    if others := [word for word in words if not isinstance(word, str)]:
        raise OptionError(Message("value_not_text", value=repr(others[0])[:60]))
    return tuple(dict.fromkeys(filter(None, (spelling(normalised(word)) for word in words))))
