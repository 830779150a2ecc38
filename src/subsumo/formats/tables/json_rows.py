"""JSON Lines and JSON, read a row at a time."""

import json
import re
from collections.abc import Iterator
from typing import IO

from subsumo.errors import InputError, LimitError
from subsumo.formats import limits
from subsumo.formats.source import Source
from subsumo.formats.tables.rows import CODE_FENCE, Columns, Row
from subsumo.messages import Message, at

_DECODER = json.JSONDecoder(strict=False)
_COMMENT = re.compile(r"\s*+(?://|#)")
# With a code fence, and a comment that has no bracket to be miscounted.
_BETWEEN_ROWS = re.compile(r"(?:[\s,\[\]\ufeff]++|```\w*+|(?://|#)[^\n\[\]]*+\n)*+")
_CHUNK = 1 << 16


def read_json_lines(source: Source, columns: Columns) -> Iterator[Row | InputError]:
    """A bad line is given as its error, so that a caller may go on."""
    for line in source.lines():
        if line.strip() and not CODE_FENCE.fullmatch(line) and not _COMMENT.match(line):
            try:
                yield from _rows(_DECODER.decode(line), source.place, columns)
            except (ValueError, RecursionError) as error:
                problem = _explained(error)
                yield type(problem)(at(source.place, problem))


def read_json(source: Source, columns: Columns) -> Iterator[Row | InputError]:
    """Objects in an array, or one after another, laid out in any way."""
    source.line = 1
    with source.decoded() as stream:
        for value in _values(stream, source):
            yield from _rows(value, source.place, columns)


def _values(stream: IO[str], source: Source) -> Iterator[object]:
    """Keeps `source.line` at the start of the value that it gives."""
    buffer, start, counted, depth = "", 0, 0, 0
    while True:
        if between := _BETWEEN_ROWS.match(buffer, start):
            start, depth = between.end(), depth + between[0].count("[") - between[0].count("]")
            limits.check("unit.nested_arrays", depth, limits.NESTING, "advice.object_a_line")
        source.line, counted = source.line + buffer.count("\n", counted, start), start
        try:
            value, start = _DECODER.raw_decode(buffer, start)
        except (ValueError, RecursionError) as error:
            # Reading as much again as is held keeps a long row linear.
            held = len(buffer) - start
            if more := stream.read(max(_CHUNK, held)) if held <= limits.CHARACTERS else "":
                buffer, start, counted = buffer[start:] + more, 0, 0
                continue
            if not held and not depth:
                return
            if isinstance(error, json.JSONDecodeError) and error.pos < len(buffer) - _CHUNK:
                held = 0
            limits.check("unit.characters_in_an_object", held, limits.CHARACTERS, "advice.object_a_line")
            source.line += buffer.count("\n", start, getattr(error, "pos", start))
            raise _explained(error) from None
        yield value


def _rows(value: object, place: str, columns: Columns) -> Iterator[Row | InputError]:
    if not isinstance(value, dict):
        yield InputError(Message("not_a_json_object", place=place))
        return
    # A native CAIL row keeps its articles in "meta".
    meta = value.get("meta")
    row = Row(place, meta | value if isinstance(meta, dict) else value, columns)
    lists = [item for item in value.values() if isinstance(item, list) and item and isinstance(item[0], dict)]
    if len(lists) == 1 and not row.has("text") and not row.has("id"):  # As in {"cases": [...]}.
        for number, item in enumerate(lists[0], 1):
            yield from _rows(item, f"{place}, item {number}", columns)
    else:
        yield row


def _explained(error: Exception) -> InputError:
    if isinstance(error, RecursionError):
        return LimitError(Message("json_too_deep"))
    return InputError(Message("json_invalid", error=getattr(error, "msg", error)))
