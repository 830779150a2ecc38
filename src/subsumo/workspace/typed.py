"""The articles that a reviewer types: by id, as a citation, or by the name of a charge or a heading."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from subsumo.courts.prc.lists.charges import official_charge, official_charges
from subsumo.errors import InputError
from subsumo.formats.tables.labels import article_ids
from subsumo.messages import Message
from subsumo.text import language_of
from subsumo.text.normalisation import normalised
from subsumo.workspace.work import Heading

_MOST_COMPLETIONS = 8
# Not "、" or "and", which stand inside the names of charges and headings. Those are tried only if the whole is no name.
_BETWEEN_ENTRIES = re.compile(r"[;；\n]")
_BETWEEN_NAMES = re.compile(r"[,，、和]|(?<=罪)\s+")
_SHORTEST_CHARGE = 3


class Catalogue:
    """The articles that could be meant for the case `text`, those of the models that answered it first."""

    def __init__(self, headings: Iterable[Heading], text: str) -> None:
        self._text, self._is_chinese = text, language_of(text) == "zh"
        self._by_id: dict[str, Heading] = {}
        for heading in headings:
            if heading.id not in self._by_id or not self._by_id[heading.id].en:
                self._by_id[heading.id] = heading
        charges = official_charges().values() if self._is_chinese else ()
        self._named = [*self._by_id.values(), *(Heading(own.article, own.name, own.name) for own in charges)]
        # In reverse, so that of two articles with one name the first keeps it.
        self._by_plain_name = {_plain(name): own for own in self._named[::-1] for name in {own.en, own.zh} if name}

    def read(self, typed: str) -> list[Heading]:
        """The articles that `typed` stands for. Words that name none are an error, and never a new id."""
        entries = filter(None, map(str.strip, _BETWEEN_ENTRIES.split(typed)))
        return list({heading.id: heading for entry in entries for heading in self._entry(entry)}.values())

    def completions(self, typed: str) -> list[Heading]:
        """The articles whose number starts with `typed`, or whose heading or charge holds it."""
        if not (wanted := _plain(typed)):
            return []
        exact = []
        with suppress(InputError):
            exact = [heading for heading in self.read(typed) if heading.en]
        by_number = (
            heading
            for heading in self._named
            if heading.id.casefold().startswith(wanted) or heading.id.rpartition(":")[2].startswith(wanted)
        )
        names = sorted((name for name in reversed(self._by_plain_name) if wanted in name), key=len)
        by_name = (self._by_plain_name[name] for name in names)
        found = dict.fromkeys([*(exact if len(exact) == 1 else ()), *by_number, *by_name])
        return list(islice(found, _MOST_COMPLETIONS))

    def _entry(self, typed: str) -> Iterator[Heading]:
        if named := self._by_name(typed):
            yield named
            return
        parts = list(filter(None, map(str.strip, _BETWEEN_NAMES.split(typed))))
        if len(parts) > 1 and any(map(self._by_name, parts)):
            yield from (heading for part in parts for heading in self._entry(part))
            return
        for id_ in article_ids(typed, text=self._text):
            if not (id_ in self._by_id or re.search(r"\d", id_)):
                raise InputError(Message("no_article_of_that_name", typed=id_[:60]))
            yield self._by_number(id_, is_law_named=bool(re.search("法|典", typed)))

    def _by_name(self, typed: str) -> Heading | None:
        if typed in self._by_id and not typed.isdigit():
            return self._by_id[typed]
        name = _plain(typed)
        if not name:
            return None
        if found := self._by_plain_name.get(name) or self._by_plain_name.get(f"{name}罪"):
            return found
        is_charge = self._is_chinese and name.endswith("罪") and len(name) >= _SHORTEST_CHARGE
        charge = official_charge(name) if is_charge else None
        return Heading(charge.article, charge.name, charge.name) if charge else None

    def _by_number(self, id_: str, *, is_law_named: bool) -> Heading:
        """In a civil matter a bare number is of the Civil Code, as it is of the Criminal Law in a criminal one."""
        is_civil = self._is_chinese and ":" in next(iter(self._by_id), "")
        if is_civil and not is_law_named and (own := self._by_id.get(f"民法典:{id_}")):
            return own
        return next((heading for heading in self._named if heading.id == id_ and heading.en), Heading(id_))


def _plain(text: str) -> str:
    return "".join(normalised(text).casefold().split())
