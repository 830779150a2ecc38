"""CSV, TSV and Excel files as rows."""

import csv
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from subsumo.errors import InputError, SubsumoWarning
from subsumo.formats import limits
from subsumo.formats.source import Source
from subsumo.formats.tables.grid import ROWS_TO_THE_HEADER, Line, header_rank, rows_of
from subsumo.formats.tables.rows import CODE_FENCE, Columns, Row
from subsumo.messages import Message

_SEPARATORS = ",\t;|"
_LINES_TO_THE_HEADER = 200
_TABBED_TOP = 4096  # Characters: room for a title and a few notes above the header.


def read_csv(source: Source, columns: Columns) -> Iterator[Row | InputError]:
    """The rows of a table whose separator is the one that gives the best header."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.CHARACTERS))
    lines = source.lines()
    top = list(islice(lines, _LINES_TO_THE_HEADER))

    def best_header(separator: str) -> tuple[int, int]:
        ranks = [(0, 0)]
        with suppress(csv.Error):
            ranks.extend(header_rank(cells, columns) for cells in csv.reader(top, delimiter=separator) if any(cells))
        return max(ranks[:ROWS_TO_THE_HEADER] if max(ranks)[0] else ranks[:3])

    reader = csv.reader(
        chain(top, lines), delimiter=max(_SEPARATORS, key=best_header), skipinitialspace=True, strict=True
    )

    def placed() -> Iterator[Line]:
        start = 1
        try:
            for number, cells in enumerate(reader, 1):
                if len(cells) != 1 or not CODE_FENCE.fullmatch(cells[0]):
                    yield Line(f"{source.name}, line {start}", number, cells)
                start = reader.line_num + 1
        except csv.Error as error:
            source.line = start
            raise InputError(Message("quotation_mark", error=error)) from None

    yield from rows_of(placed(), columns)


def is_tabbed_table(source: Source, columns: Columns) -> bool:
    """Whether a text file is a table, as Excel's "Unicode Text" is: a header with tabs names a column of texts."""
    with source.decoded() as stream:
        top = stream.read(_TABBED_TOP).removeprefix("\ufeff")
    if "\t" not in top:
        return False
    for number, line in enumerate(islice(filter(str.strip, top.splitlines()), ROWS_TO_THE_HEADER)):
        cells = [cell.strip(' "') for cell in line.split("\t")]
        known, named = header_rank(cells, columns)
        # Further down it must name two known columns, since a judgment's table of contents may have "FACTS\t3".
        if columns.matching("text", cells) and named > 1 and (known > 1 or not number):
            return True
    return False


def read_xlsx(source: Source, columns: Columns) -> Iterator[Row | InputError]:
    """Every visible sheet that has a header. If none has, the first, whose rows then say what is missing."""
    from subsumo.formats.tables.workbooks import sheets

    hidden, passed_over, found = [], dict[str, list[Line]](), False
    for name, lines in sheets(source.whole(), source.name):
        if lines is None:
            hidden.append(name)
        elif any(header_rank(line.cells, columns)[0] for line in lines[:ROWS_TO_THE_HEADER]):
            found = True
            yield from rows_of(lines, columns)
        elif lines:
            passed_over[name] = [] if passed_over else lines
    if hidden:
        message = Message("hidden_sheets", name=source.name, count=len(hidden), names=", ".join(hidden))
        warnings.warn(message, SubsumoWarning, 2)
    if passed_over and found:
        warnings.warn(Message("sheets_passed_over", name=source.name, names=", ".join(passed_over)), SubsumoWarning, 2)
    elif passed_over:
        yield from rows_of(next(iter(passed_over.values())), columns)
