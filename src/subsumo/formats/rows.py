"""A row of named values, whatever file it came from, and the records that it can become."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from subsumo.errors import InputError
from subsumo.formats.labels import article_id, article_ids
from subsumo.formats.source import NOT_TEXT
from subsumo.records import Article, Case, Document, RowId

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Row:
    """`place` is the file and line, for messages. Names match in any letter case."""

    place: str
    values: Mapping[str, object]

    def document(self) -> Document:
        return Document(id=self._id(), text=self._get("text", _text))

    def case(self) -> Case:
        articles, unknown = self._get("articles", article_ids), self._get("unknown", article_ids, required=False)
        return Case(id=self._id(), text=self._get("text", _text), articles=articles, unknown=unknown)

    def article(self) -> Article:
        title, text = (self._get(name, _text, required=False) for name in ("title", "text"))
        if not (id_ := self._get("id", article_id)):
            raise InputError(f"{self.place}: the article's id is empty.")
        return Article(id=id_, title=title, text=text)

    def _id(self) -> RowId:
        id_ = self._get("id", _row_id, required=False)
        return self.place if id_ == "" else id_

    def _get(self, name: str, convert: Callable[[object], _Value], *, required: bool = True) -> _Value:
        key = name if name in self.values else next((k for k in self.values if k.strip().lower() == name), None)
        if key is None and required:
            raise InputError(f'{self.place}: no "{name}". The row has: {", ".join(self.values) or "nothing"}.')
        try:
            value = convert(None if key is None else self.values[key])
            if NOT_TEXT.search("".join(value) if isinstance(value, tuple) else str(value)):
                raise InputError("it holds a NUL or half of a surrogate pair.")
        except InputError as error:
            raise InputError(f'{self.place}: in "{key}", {error}') from None
        return value


def _text(value: object) -> str:
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return "\n".join(value)
    if value is None or isinstance(value, str):
        return value or ""
    raise InputError(f"{value!r:.60} is not text.")


def _row_id(value: object) -> RowId:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) else str(value) if isinstance(value, float) else _text(value)
