"""Cells as people lay them out: finding the header, and turning what is under it into rows."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from subsumo.errors import InputError, SubsumoWarning
from subsumo.formats.tables import openlaw
from subsumo.formats.tables.rows import Columns, Field, Row
from subsumo.messages import Message

ROWS_TO_THE_HEADER = 30

_EXCELS_LONGEST_CELL = 32_767
_LONGEST_NAME = 200
_HEADER_FIELDS: tuple[Field, ...] = ("id", "text", "articles", "title")
_ERROR = re.compile(r"#(?:N/A|NAME\?|GETTING_DATA|(?:DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|FIELD|BLOCKED|UNKNOWN)!)")


@dataclass(slots=True)
class Line:
    """A row of cells. The other fields, which only a workbook has, are by column.

    `from_above` and `from_left` are the cells that a merged cell covers, and only the first have its value.
    `grouped` has numbers as they are shown with thousands separators, and `uncalculated` formulas with no value.
    """

    place: str
    number: int
    cells: list[str]
    grouped: dict[int, str] = field(default_factory=dict)
    uncalculated: set[int] = field(default_factory=set)
    from_above: set[int] = field(default_factory=set)
    from_left: set[int] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.uncalculated) or any(map(str.strip, self.cells))


def header_rank(cells: Sequence[str], columns: Columns) -> tuple[int, int]:
    """How many known columns a row would name as the header, then how wide it is."""
    names = [cell.strip() for cell in cells if cell.strip() and len(cell) < _LONGEST_NAME]
    return sum(bool(columns.matching(field, names)) for field in _HEADER_FIELDS), len(names)


def rows_of(lines: Iterable[Line], columns: Columns) -> Iterator[Row | InputError]:
    """The rows under the header, with an error in the place of each bad one."""
    filled = filter(None, lines)
    if not (top := list(islice(filled, ROWS_TO_THE_HEADER))):
        return
    ranks = [header_rank(line.cells, columns) for line in top]
    # With no known name anywhere, the first row that is more than a title stands in, so a message can list it.
    at = ranks.index(max(ranks)) if max(ranks)[0] else next((n for n, rank in enumerate(ranks) if rank[1] > 1), 0)
    table = _Table(top[at], columns, is_empty=len(top) == at + 1)
    yield from table.rows(chain(top[at + 1 :], filled))


class _Table:
    def __init__(self, header: Line, columns: Columns, *, is_empty: bool) -> None:
        names = [cell.strip() for cell in header.cells]
        for field_ in _HEADER_FIELDS:
            if len(set(found := columns.matching(field_, names))) < len(found):
                raise InputError(Message("column_twice", found=found[0], names=", ".join(filter(None, names))))
        self._is_openlaw = openlaw.is_export(names)
        if not self._is_openlaw:
            columns.find("text", filter(None, names), required=not columns.matching("id", names) or is_empty)
        for column in sorted(header.from_left):
            names[column] = names[column - 1]
        self._header, self._names, self._columns = header, names, columns
        self._id, self._text = (self._positions(field_)[:1] for field_ in ("id", "text"))
        self._labels = self._positions("articles") + self._positions("unknown")
        # A note may stand anywhere. Right beside the text or the labels, it may be the rest of them.
        self._beside = [n + 1 for n in self._text + self._labels if names[n + 1 : n + 2] == [""]]
        self._has_warned = set[str]()

    def _positions(self, field_: Field) -> list[int]:
        found = self._columns.matching(field_, self._names)
        return [n for n, name in enumerate(self._names) if name in found]

    def rows(self, lines: Iterable[Line]) -> Iterator[Row | InputError]:
        """A row of the result may take several lines, where cells are merged."""
        group: list[Line] = []
        for line in self._under_names(lines):
            if group and (self._is_too_wide(line) or not self._goes_on(line)):
                yield self._row(group)
                group = []
            if self._is_too_wide(line):
                count, names = len(line.cells), len(self._names)
                yield InputError(Message("too_many_cells", place=line.place, count=count, names=names))
            else:
                group.append(line)
        if group:
            yield self._row(group)

    def _under_names(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Without the header when it comes again or goes on, and without lines that have only a side note."""
        named = [(n, name) for n, name in enumerate(self._names) if self._header.cells[n].strip()]
        for line in lines:
            cells = line.cells
            cells += [""] * (len(self._names) - len(cells))
            is_header = all(cells[n].strip() == name for n, name in named) or any(
                n in line.from_above and cells[n].strip() == self._names[n] for n in self._id + self._text
            )
            if any(cells[n].strip() for n in self._beside) and not is_header:
                self._warn(Message("cells_without_a_name", place=line.place))
            has_value = any(name and cell.strip() for name, cell in zip(self._names, cells, strict=False))
            if not is_header and (has_value or line.uncalculated or self._is_too_wide(line)):
                yield line

    def _is_too_wide(self, line: Line) -> bool:
        """A separator that was not quoted splits a cell. A side note stands apart, after an empty cell."""
        beyond = line.cells[len(self._names) :]
        return bool(beyond and beyond[0].strip() and (self._names[-1] or line.cells[len(self._names) - 1].strip()))

    def _goes_on(self, line: Line) -> bool:
        """Whether the line has no id and no text of its own, and so belongs to the case above."""
        key = self._id + self._text
        if any((line.cells[n].strip() or n in line.uncalculated) and n not in line.from_above for n in key):
            return False
        if any(n in line.from_above for n in key):
            return True
        # This is how a sheet with merged cells is saved as CSV.
        if has_labels_alone := bool(self._id and self._text) and any(line.cells[n].strip() for n in self._labels):
            self._warn(Message("labels_alone", place=line.place))
        return has_labels_alone

    def _row(self, lines: list[Line]) -> Row:
        place = lines[0].place
        parts: dict[str, dict[str, None]] = defaultdict(dict)
        faults = {}
        for line in lines:
            for n, (name, cell) in enumerate(zip(self._names, line.cells, strict=False)):
                if not name:
                    continue
                if n in line.uncalculated:
                    faults[name], cell = Message("cell_not_calculated", cell=_address(n, line.number)), ""
                elif _ERROR.fullmatch(cell):
                    faults[name], cell = Message("cell_has_an_error", cell=_address(n, line.number), error=cell), ""
                elif len(cell) == _EXCELS_LONGEST_CELL:
                    warnings.warn(Message("cell_may_be_cut", place=line.place), SubsumoWarning, 2)
                elif n in line.grouped and n in self._labels:
                    cell = line.grouped[n]
                parts[name][cell] = None
        values = {name: "\n".join(filter(None, cells)) for name, cells in parts.items()}
        if self._is_openlaw and not self._columns.text:
            return Row(place, openlaw.judgment(values), Columns())
        return Row(place, values, self._columns, faults=faults)

    def _warn(self, message: Message) -> None:
        if message.code not in self._has_warned:
            self._has_warned.add(message.code)
            warnings.warn(message, SubsumoWarning, 2)


def _address(column: int, row: int) -> str:
    """As a spreadsheet names a cell: "C2" for column 2 of row 2."""
    before, letter = divmod(column, 26)
    return (_address(before - 1, 0) if before else "") + chr(ord("A") + letter) + str(row or "")
