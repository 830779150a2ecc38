"""A collection as a workbook: a sheet for each table, and a last one that explains them and lists what was skipped."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import count
from typing import IO

from subsumo.messages import Message
from subsumo.records import RowId
from subsumo.records.extractions import Extraction
from subsumo.report.collection.tables import TABLES
from subsumo.report.spreadsheet import Cells
from subsumo.report.workbook import Workbook, open_workbook

_NOTES = "sheet", "item", "description", "说明"
# In Latin characters, of which a Chinese one takes two. They show a usual value whole.
_WIDTHS = {
    **dict.fromkeys(["year", "case_year", "months", "fine", "currency", "instance", "date", "amount"], 12),
    **dict.fromkeys(["court", "case_court", "number", "name", "charges", "head", "as_written", "cause", "item"], 30),
    **dict.fromkeys(["parties", "defendants", "awards", "title"], 45),
    **dict.fromkeys(["description", "说明"], 100),
}
# Excel has no date before this one.
_FIRST_DATE = date(1900, 3, 1)


class _NamedSheet(Workbook):
    """A sheet of `book` with a name, a filter and dates. It has its header even if it gets no row."""

    def __init__(self, book: Workbook, name: str, columns: Sequence[str]) -> None:
        super().__init__(book._book)
        self.cut_cells, self._date = book.cut_cells, self._book.add_format({"num_format": "yyyy-mm-dd"})
        self._names = (name if n == 1 else f"{name} {n}" for n in count(1))
        self._start_sheet(list(columns))

    def write(self, row: Cells) -> None:
        days = {name: day for name, day in row.items() if isinstance(day, date) and day >= _FIRST_DATE}
        super().write({**row, **dict.fromkeys(days)})
        for name, day in days.items():
            self._sheet.write_datetime(self._row - 1, list(row).index(name), day, self._date)

    def _start_sheet(self, names: list[str], title: str | None = None) -> None:
        super()._start_sheet(names, title or next(self._names))
        self._sheet.autofilter(0, 0, self._sheet.xls_rowmax - 1, len(names) - 1)
        for column, name in enumerate(names):
            self._sheet.set_column(column, column, _WIDTHS.get(name, len(name) + 10))


class CollectionWorkbook:
    """Takes judgments and skipped documents in any order. `open_collection` makes one."""

    def __init__(self, book: Workbook) -> None:
        self._sheets = {name: _NamedSheet(book, name, list(table.columns)) for name, table in TABLES.items()}
        self._notes = _NamedSheet(book, "notes", _NOTES)
        for name, table in TABLES.items():
            for column, code in table.columns.items():
                self._note([name, column, Message(code), Message(code).translated("zh")])

    def add(self, extraction: Extraction) -> None:
        for name, table in TABLES.items():
            for row in table.rows(extraction):
                self._sheets[name].write(row)

    def skip(self, name: RowId, reason: str, detail: str) -> None:
        self._note(["skipped", str(name), f"{reason}: {detail}" if detail else reason, ""])

    def _note(self, cells: Iterable[str]) -> None:
        self._notes.write(dict(zip(_NOTES, cells, strict=True)))


@contextmanager
def open_collection(stream: IO[bytes]) -> Iterator[CollectionWorkbook]:
    """A workbook that is written to `stream` when the block ends. Its rows wait on disk."""
    with open_workbook(stream) as book:
        yield CollectionWorkbook(book)
