"""CSV, TSV and Excel tables: finding the header, and turning what is under it into rows."""

import csv
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest

from subsumo.errors import InputError, SubsumoWarning
from subsumo.formats import limits
from subsumo.formats.source import Source
from subsumo.formats.tables import openlaw
from subsumo.formats.tables.rows import Columns, Field, Row
from subsumo.messages import Message

_Cells = Sequence[str]

_SEPARATORS = ",\t;|"
_ROWS_TO_THE_HEADER, _LINES_TO_THE_HEADER = 30, 200
_EXCELS_LONGEST_CELL = 32_767
_CELL_ADDRESS = re.compile(rb"""\sr\s*+=\s*+["']([A-Za-z]{0,3})(\d{1,9})["']""")
_HEADER_FIELDS: tuple[Field, ...] = ("id", "text", "articles", "title")


def read_csv(source: Source, columns: Columns) -> Iterator[Row | InputError]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.CHARACTERS))
    lines = source.lines()
    top = list(islice(lines, _LINES_TO_THE_HEADER))

    def best_header(separator: str) -> tuple[int, int]:
        ranks = [(0, 0)]
        with suppress(csv.Error):
            ranks.extend(_header_rank(cells, columns) for cells in csv.reader(top, delimiter=separator))
        return max(ranks[:_ROWS_TO_THE_HEADER] if max(ranks)[0] else ranks[:3])

    reader = csv.reader(
        chain(top, lines), delimiter=max(_SEPARATORS, key=best_header), skipinitialspace=True, strict=True
    )

    def placed() -> Iterator[tuple[str, _Cells]]:
        start = 1
        try:
            for cells in reader:
                yield f"{source.name}, line {start}", cells
                start = reader.line_num + 1
        except csv.Error as error:
            source.line = start
            raise InputError(Message("quotation_mark", error=error)) from None

    yield from _rows(placed(), columns)


def read_xlsx(source: Source, columns: Columns) -> Iterator[Row | InputError]:
    """Every sheet that has a header. If none has, the first, whose rows then say what is missing."""
    from python_calamine import CalamineError, CalamineWorkbook

    stream = source.whole()
    try:
        _check_extent(limits.open_archive(stream))
        stream.seek(0)
        workbook = CalamineWorkbook.from_filelike(stream)
        passed_over, found = [], False
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            rows = [(f"{source.name}, {name}, row {n}", list(map(_cell, row))) for n, row in enumerate(sheet, 1)]
            filled = [cells for _, cells in rows if any(cells)]
            if any(_header_rank(cells, columns)[0] for cells in filled[:_ROWS_TO_THE_HEADER]):
                found = True
                yield from _rows(rows, columns)
            elif filled:
                passed_over.append((name, rows))
    except (CalamineError, zipfile.BadZipFile, RuntimeError) as error:
        raise InputError(Message("workbook_damaged")) from error
    if passed_over and found:
        names = ", ".join(name for name, _ in passed_over)
        warnings.warn(Message("sheets_passed_over", name=source.name, names=names), SubsumoWarning, 2)
    elif passed_over:
        yield from _rows(passed_over[0][1], columns)


def _check_extent(archive: zipfile.ZipFile) -> None:
    """The reader fills the rectangle around a sheet's cells, however few they are."""
    for name in filter(lambda name: name.lower().endswith(".xml"), archive.namelist()):
        height = width = 0
        for address in _CELL_ADDRESS.finditer(archive.read(name)):
            column = sum((letter - ord("@")) * 26**n for n, letter in enumerate(reversed(address[1].upper())))
            height, width = (max(height, int(address[2])), max(width, column)) if column else (height, width)
        limits.check("unit.cells", height * width, limits.CELLS, "advice.stray_cells")


def _cell(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _header_rank(cells: _Cells, columns: Columns) -> tuple[int, int]:
    """How many known columns a row would name as the header, then how wide it is."""
    names = [cell.strip() for cell in cells if cell.strip() and len(cell) < 200]
    return sum(bool(columns.matching(field, names)) for field in _HEADER_FIELDS), len(names)


def _rows(placed: Iterable[tuple[str, _Cells]], columns: Columns) -> Iterator[Row | InputError]:
    filled = (row for row in placed if any(map(str.strip, row[1])))
    top = list(islice(filled, _ROWS_TO_THE_HEADER))
    if not top:
        return
    ranks = [_header_rank(cells, columns) for _, cells in top]
    # With no known name anywhere, the first row that is more than a title stands in, so a message can list it.
    at = ranks.index(max(ranks)) if max(ranks)[0] else next((n for n, rank in enumerate(ranks) if rank[1] > 1), 0)
    header = top[at][1]
    names = _distinct(header, columns)
    is_openlaw = openlaw.is_export(names)
    if not is_openlaw:
        columns.find("text", filter(None, names), required=not columns.matching("id", names) or len(top) == at + 1)
    for place, cells in chain(top[at + 1 :], filled):
        if cells == header:
            continue
        if any(map(str.strip, cells[len(names) :])):
            yield InputError(Message("too_many_cells", place=place, count=len(cells), names=len(names)))
            continue
        if any(len(cell) == _EXCELS_LONGEST_CELL for cell in cells):
            warnings.warn(Message("cell_may_be_cut", place=place), SubsumoWarning, 2)
        values = {name: cell for name, cell in zip_longest(names, cells, fillvalue="") if name}
        yield (
            Row(place, openlaw.judgment(values), Columns())
            if is_openlaw and not columns.text
            else Row(place, values, columns)
        )


def _distinct(header: _Cells, columns: Columns) -> list[str]:
    names = [cell.strip() for cell in header]
    for field in _HEADER_FIELDS:
        found = columns.matching(field, names)
        if len(set(found)) < len(found):
            raise InputError(Message("column_twice", found=found[0], names=", ".join(names)))
    return names
