"""Rows as an Excel workbook. They wait on disk, so memory does not grow with their number."""

import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.utility import xl_rowcol_to_cell

from subsumo.errors import LimitError, SubsumoWarning
from subsumo.formats.source import printable
from subsumo.messages import Message
from subsumo.report.spreadsheet import Cells, in_one_cell

# Excel's own limits. It counts a cell's characters in UTF-16.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_576, 16_384, 32_767
_CUT = " [cut: too long for a cell]"
_COLUMN_WIDTH = 18  # In characters. It shows a few article ids, or nine Chinese characters.


class Workbook:
    """Takes rows as `Sheet` does. Texts and ids are stored as text, so Excel makes no number, date or formula of one.

    Rows past the last that a worksheet holds go on in another. `open_workbook` makes one.
    """

    def __init__(self, book: Any) -> None:
        self._book, self._row = book, _MOST_ROWS
        self._heading, self._text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        self.cut_cells: list[str] = []

    def write(self, row: Cells) -> None:
        if self._row == _MOST_ROWS:
            self._start_sheet(list(row))
        for column, (name, value) in enumerate(row.items()):
            if (value := in_one_cell(value)) is None or value == "":
                continue
            if name != "id" and isinstance(value, int | float):
                self._sheet.write(self._row, column, value)
            else:
                self._write_text(column, str(value), self._text)
        self._row += 1

    def _start_sheet(self, names: list[str], title: str | None = None) -> None:
        if len(names) > _MOST_COLUMNS:
            raise LimitError(Message("too_many_columns", limit=_MOST_COLUMNS, count=len(names)))
        self._sheet, self._row = self._book.add_worksheet(title), 0
        self._sheet.freeze_panes(1, 0)
        self._sheet.set_column(0, len(names) - 1, _COLUMN_WIDTH)
        for column, name in enumerate(names):
            self._write_text(column, name, self._heading)
        self._row = 1

    def _write_text(self, column: int, text: str, style: object) -> None:
        text = printable(text)
        if len(units := text.encode("utf-16-le")) > 2 * _LONGEST_CELL:
            text = units[: 2 * (_LONGEST_CELL - len(_CUT))].decode("utf-16-le", errors="ignore") + _CUT
            self.cut_cells.append(xl_rowcol_to_cell(self._row, column))
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own XML.
            self._sheet.write_rich_string(self._row, column, text[0], text[1], text[2:], style)
        else:
            self._sheet.write_string(self._row, column, text, style)


@contextmanager
def open_workbook(stream: IO[bytes]) -> Iterator[Workbook]:
    """A workbook that is written to `stream` when the block ends. After a failure it has the rows so far, if any."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rows.xlsx")
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True, "nan_inf_to_errors": True}
        workbook = Workbook(book := xlsxwriter.Workbook(file, options))
        try:
            yield workbook
        except BaseException:
            if book.worksheets():
                _copy(book, file, stream)
            raise
        _copy(book, file, stream)
    if cut := workbook.cut_cells:
        warnings.warn(Message("cells_cut", count=len(cut), limit=_LONGEST_CELL, cell=cut[0]), SubsumoWarning, 3)


def _copy(book: Any, file: Path, stream: IO[bytes]) -> None:
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None
    with file.open("rb") as whole:
        shutil.copyfileobj(whole, stream)
