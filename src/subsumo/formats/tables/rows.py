"""A row of named values, whatever file it came from, and the records that it can become."""

import ast
import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, Literal, TypeVar

from subsumo.errors import InputError
from subsumo.formats.source import is_text
from subsumo.formats.tables.labels import article_id, article_ids
from subsumo.messages import Message
from subsumo.records import Article, Case, Document, RowId

Field = Literal[
    "id", "text", "articles", "unknown", "title", "number", "court", "date", "outcome", "summary", "examples", "phrases"
]

_Value = TypeVar("_Value")
_OTHER_NAMES: dict[Field, tuple[str, ...]] = {
    "id": ("caseid", "itemid", "articleid", "编号", "案号", "条号"),
    "text": ("facts", "fact", "fulltext", "content", "全文", "正文", "内容", "事实", "案情", "基本案情", "条文"),
    "articles": ("article", "labels", "label", "relevantarticles", "法条", "适用法条", "相关法条"),
    "title": ("heading", "标题", "案件名称"),
    "number": ("案号",),
    "court": ("法院", "审理法院"),
    "date": ("judgmentdate", "decisiondate", "year", "判决日期", "裁判日期", "日期", "年份"),
    "summary": ("摘要", "概要", "概述"),
    "examples": ("example", "示例", "例子", "举例"),
    "phrases": ("phrase", "keywords", "短语", "关键词"),
}
DETAILS: tuple[Field, ...] = ("title", "number", "court", "date", "outcome")
# Rows that were copied from a chat or a README stand between two of these.
CODE_FENCE = re.compile(r"```\w*\s*")
_OPTIONS = {"id": "--id-column", "text": "--text-column", "articles": "--label-column"}
_NOT_IN_A_NAME = re.compile(r"[\s_*:：-]+")

# In one cell, examples stand on lines of their own or between bars. Phrases have no punctuation, so any will do.
_BETWEEN_EXAMPLES = re.compile(r"[\r\n|｜]")
_BETWEEN_PHRASES = re.compile(r"[\r\n|｜,，、;；]")


@lru_cache(1024)
def plain_name(name: str) -> str:
    return _NOT_IN_A_NAME.sub("", name).casefold()


@dataclass(frozen=True, kw_only=True)
class Columns:
    """The columns or JSON fields that hold a case, where they lack the usual names. Letter case does not matter.

    Args:
        id: The name of the column of ids.
        text: That of the facts, or of the whole judgment.
        articles: That of the labels.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("cases.csv").write_text("Story,Law\\nHe was beaten in his cell.,Article 3")
        >>> [case.articles for case in subsumo.read_cases("cases.csv", columns=Columns(text="story", articles="law"))]
        [('3',)]
    """

    id: str | None = None
    text: str | None = None
    articles: str | None = None

    def matching(self, field: Field, names: Iterable[str]) -> list[str]:
        """Those of `names` that could hold `field`: the user's name for it, else its own, else the usual ones.

        Args:
            field: Such as "text".
            names: Those of a table's columns.

        Example:
            >>> Columns().matching("text", ["编号", "案情"])
            ['案情']
        """
        spelled = [(name, plain_name(name)) for name in names if plain_name(name)]
        for wanted in (self._given(field),), (field,), _OTHER_NAMES.get(field, ()):
            if found := [name for name, plain in spelled if plain in wanted]:
                return found
        return []

    def find(self, field: Field, names: Iterable[str], *, required: bool) -> str | None:
        """The one of `names` that holds `field`. If none or several could, the error lists them.

        Args:
            field: Such as "text".
            names: Those of a table's columns.
            required: Whether it is an error that there is none. If not, the answer is then None.

        Example:
            >>> Columns(text="story").find("text", ["ID", "Story"], required=True)
            'Story'
        """
        names = list(names)
        found, given = self.matching(field, names), self._given(field)
        advice = Message("name_the_column", option=_OPTIONS[field]) if field in _OPTIONS else ""
        if len(found) > 1 and (required or field == "text"):
            raise InputError(
                Message(
                    "column_ambiguous", found=" and ".join(found), field=field, names=", ".join(names), advice=advice
                )
            )
        if (required and not found) or (given and given not in map(plain_name, found)):
            missing = getattr(self, field) if given else field
            raise InputError(
                Message("column_missing", missing=missing, names=", ".join(names) or "nothing", advice=advice)
            )
        return found[0] if found else None

    def _given(self, field: Field) -> str:
        return plain_name(getattr(self, field, None) or "")


@dataclass(frozen=True)
class Row:
    """Named values from a table, from JSON or from a whole file.

    Args:
        place: The file and line, for messages, and the id of a row that has none.
        values: Each column's or field's value.
        columns: The user's names for the fields.
        is_whole_file: Whether it is a document, which can have no labels.
        faults: For each cell that has no value that can be read, such as #N/A, the reason.

    Example:
        >>> Row("cases.csv, line 2", {"案情": "被告人窃取手机。", "法条": "第二百六十四条"}, Columns()).case().articles
        ('264',)
    """

    place: str
    values: Mapping[str, object]
    columns: Columns
    is_whole_file: bool = False
    faults: Mapping[str, Message] = dataclasses.field(default_factory=dict)

    def document(self) -> Document:
        return Document(id=self._id(), text=self._get("text", _text))

    def case(self) -> Case:
        if self.is_whole_file:
            raise InputError(Message("document_without_labels", place=self.place))
        text = self._get("text", _text)
        ids = partial(article_ids, text=text)
        articles, unknown = self._get("articles", ids), self._get("unknown", ids, required=False)
        return Case(id=self._id(), text=text, articles=articles, unknown=unknown, date=self.detail("date"))

    def details(self) -> dict[str, Any]:
        """The optional fields of a decided case."""
        return {name: self.detail(name) for name in DETAILS}

    def article(self) -> Article:
        if not (id_ := self._get("id", article_id)):
            raise InputError(Message("article_id_empty", place=self.place))
        return Article(
            id=id_,
            title=self.detail("title"),
            text=self._get("text", _text, required=False),
            summary=self.detail("summary"),
            examples=self._get("examples", partial(_texts, _BETWEEN_EXAMPLES), required=False),
            phrases=self._get("phrases", partial(_texts, _BETWEEN_PHRASES), required=False),
        )

    def has(self, field: Field) -> bool:
        return _has(self.columns, field, tuple(self.values))

    def detail(self, field: Field) -> str:
        """An optional field as text."""
        return self._get(field, lambda value: "" if value is None else str(value).strip(), required=False)

    def _id(self) -> RowId:
        id_ = self._get("id", _row_id, required=False)
        return self.place if id_ == "" else id_

    def _get(self, field: Field, convert: Callable[[object], _Value], *, required: bool = True) -> _Value:
        where = ""
        try:
            name, where = _found(self.columns, field, tuple(self.values), required)
            if name and name in self.faults and field not in DETAILS:
                raise InputError(self.faults[name])
            value = convert(None if name is None else self.values[name])
            if not is_text("".join(value) if isinstance(value, tuple) else str(value)):
                raise InputError(Message("not_text"))
        except InputError as error:
            raise InputError(Message("at_field", place=self.place, where=where, error=error)) from None
        return value


# A file's rows mostly have the same names, and matching those took longer than parsing a row.
@lru_cache(64)
def _has(columns: Columns, field: Field, names: tuple[str, ...]) -> bool:
    return bool(columns.matching(field, names))


@lru_cache(64)
def _found(columns: Columns, field: Field, names: tuple[str, ...], required: bool) -> tuple[str | None, str]:
    """The name that holds `field`, and how a message says so."""
    name = columns.find(field, names, required=required)
    return name, Message("in_field", name=name)


def _text(value: object) -> str:
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return "\n".join(value)
    if value is None or isinstance(value, str):
        return value or ""
    raise InputError(Message("value_not_text", value=repr(value)[:60]))


def _texts(separator: re.Pattern[str], value: object) -> tuple[str, ...]:
    """The texts of a list, or of a cell that has them between separators or as pandas writes a list."""
    if isinstance(value, str) and value.startswith(("['", '["', "[]")):
        with suppress(SyntaxError, ValueError, RecursionError):
            value = ast.literal_eval(value)
    texts = map(_text, value) if isinstance(value, list) else separator.split(_text(value))
    return tuple(filter(None, map(str.strip, texts)))


def _row_id(value: object) -> RowId:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) else str(value) if isinstance(value, float) else _text(value)
