"""A table's row to its anonymised copy. Every cell is read, and a column's name says what its cells hold."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from subsumo.anonymization.anonymizer import Anonymizer, Copy, applied
from subsumo.entities.people.chinese_names import surname_of
from subsumo.formats.tables.rows import Row, plain_name
from subsumo.records import RowId

_OF_NAMES = re.compile(
    "(?:.*(?:姓名|名字)|当事人|原告|被告人?|被?上诉人|[被受]害人|证人|委托人|联系人|客户|嫌疑人|被?申请人"
    "|(?:full|first|last|given|family|client|party|sur)?names?|clients?|applicants?|defendants?|claimants?"
    "|plaintiffs?|victims?|witness)"
)
_OF_NUMBERS = re.compile("电话|手机|[账帐卡证]号|身份证|phone|mobile|account|passport")
_CHINESE_NAME = re.compile("[\u3400-\u9fff]{2,4}(?<![司厂店局行院罪案社部])")
_LATIN_NAME = re.compile(r"(?:[^\W\d_a-z\u3400-\u9fff][\w'’.-]* ?){1,4}(?<!Ltd)(?<!Inc)(?<!Ltd\.)(?<!Inc\.)")
_SHORTEST_NUMBER = 10**6  # A smaller number identifies nobody.


@dataclass(frozen=True)
class AnonymizedRow:
    """`cells` has the row's own columns, and `row` is the JSON object with "id", "text" and "replacements"."""

    id: RowId
    copy: Copy
    cells: Mapping[str, Any]
    row: Mapping[str, Any]


def anonymized_row(row: Row, anonymizer: Anonymizer) -> AnonymizedRow:
    """A row need not have a text. If it has one, that is read first, and so as it would be alone."""
    text_column = row.columns.find("text", row.values, required=False)
    id_column = row.columns.find("id", row.values, required=False)
    document = (row if text_column else replace(row, values={**row.values, "text": ""})).document()
    others = {name: value for name, value in row.values.items() if name not in (text_column, id_column)}
    cells = list(dict.fromkeys(_strings(others, "")))
    people = [name for column, cell in cells if _OF_NAMES.fullmatch(plain_name(column)) for name in _names(cell)]
    # The column's name goes before each cell, as it would in a sentence: "出生日期：1980-01-02".
    copy = Copy(anonymizer, [document.text, *(_lead(column) + cell for column, cell in cells)], people)
    new = {}
    for (column, cell), found in zip(cells, copy.replacements[1:], strict=True):
        size = len(_lead(column))
        own = (replace(one, start=max(one.start - size, 0), end=one.end - size) for one in found if one.end > size)
        new[column, cell] = applied(cell, own)
    record, changed = copy.record(document.id), _with(others, "", new, copy)
    own_columns = {text_column: record.text, id_column: record.id}
    table = {name: changed[name] if name in others else own_columns[name] for name in row.values}
    first = record.to_dict() if text_column else {"id": record.id}
    return AnonymizedRow(record.id, copy, table, first | {name: changed[name] for name in others if name not in first})


def _lead(column: str) -> str:
    return f"{column.replace('_', ' ')}: " if column.isascii() else f"{column}："


def _names(cell: str) -> Iterator[str]:
    for name in map(str.strip, re.split("[、，,;；/\n]", cell)):
        if (_CHINESE_NAME.fullmatch(name) and surname_of(name) and "某" not in name) or _LATIN_NAME.fullmatch(name):
            yield name


def _is_read(value: object, column: str) -> bool:
    is_a_number = isinstance(value, int) and value >= _SHORTEST_NUMBER and _OF_NUMBERS.search(column.lower())
    return bool(is_a_number or (isinstance(value, str) and value.strip()))


def _strings(value: object, column: str) -> Iterator[tuple[str, str]]:
    """Each string at any depth, with the name of the field that holds it."""
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else ((column, inner) for inner in value):
            yield from _strings(inner, name)
    elif _is_read(value, column):
        yield column, str(value)


def _with(value: Any, column: str, new: Mapping[tuple[str, str], str], copy: Copy) -> Any:
    if isinstance(value, dict):  # An inner object may have names for its keys.
        return {copy.value(name) if column else name: _with(inner, name, new, copy) for name, inner in value.items()}
    if isinstance(value, list):
        return [_with(inner, column, new, copy) for inner in value]
    return new[column, str(value)] if _is_read(value, column) and new[column, str(value)] != str(value) else value
