"""The visible sheets of an Excel workbook, as lines of cells."""

import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import IO

from lxml import etree
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from subsumo.errors import InputError
from subsumo.formats import limits
from subsumo.formats.tables.grid import Line
from subsumo.messages import Message

_ADDRESS = re.compile(r"([A-Za-z]{1,3})(\d{1,9})")
# The built-in number formats that have a thousands separator (ECMA-376, part 1, 18.8.30).
_GROUPING_FORMATS = frozenset(map(str, [3, 4, *range(37, 45)]))
# Nobody types an article with a leading zero, so 1,064 is one number.
_TYPED_LIST = re.compile(r"\d{1,3}(?:,[1-9]\d\d)+")


@dataclass
class _Survey:
    """What python-calamine does not tell of a sheet. Cells are listed by row, and both count from 0."""

    height: int = 0
    width: int = 0
    grouped: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    uncalculated: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))


def sheets(stream: IO[bytes], file_name: str) -> Iterator[tuple[str, list[Line] | None]]:
    """Each sheet's name and lines. A hidden sheet has None."""
    try:
        package = _Package(limits.open_archive(stream))
        stream.seek(0)
        workbook = CalamineWorkbook.from_filelike(stream)
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                yield about.name, None
                continue
            survey = package.survey(about.name)
            # The library fills the rectangle around a sheet's values, however few they are.
            limits.check("unit.cells", survey.height * survey.width, limits.CELLS, "advice.stray_cells")
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            yield about.name, _lines(sheet, survey, f"{file_name}, {about.name}")
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, RuntimeError, etree.XMLSyntaxError, KeyError, ValueError) as error:
        raise InputError(Message("workbook_damaged")) from error


def _lines(sheet: CalamineSheet, survey: _Survey, place: str) -> list[Line]:
    rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    filled = {row: values for row, values in enumerate(rows) if values.count("") < len(values)}
    lines = {}
    for row in sorted({*filled, *survey.uncalculated}):
        cells = list(map(_text, filled.get(row, ())))
        cells += [""] * (survey.width - len(cells))
        # Excel takes "67,264" for one number, and shows it as it was typed.
        shown = {n: f"{int(cells[n]):,}" for n in survey.grouped.get(row, ()) if cells[n].isdecimal()}
        grouped = {n: text for n, text in shown.items() if _TYPED_LIST.fullmatch(text)}
        lines[row] = Line(f"{place}, row {row + 1}", row + 1, cells, grouped, {*survey.uncalculated.get(row, ())})
    _merge(sheet, survey, lines)
    return list(lines.values())


def _merge(sheet: CalamineSheet, survey: _Survey, lines: dict[int, Line]) -> None:
    """Mark the cells that each merged cell covers, and give its value to the lines below."""
    covered = 0
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        if (first := lines.get(top)) is None or left >= survey.width:
            continue
        below, beside = range(top + 1, min(bottom + 1, survey.height)), range(left + 1, min(right + 1, survey.width))
        covered += (len(below) + 1) * (len(beside) + 1)
        limits.check("unit.cells", covered, limits.CELLS, "advice.stray_cells")
        first.from_left.update(beside)
        for line in (lines[row] for row in below if row in lines):
            line.cells[left] = first.cells[left]
            line.from_above.add(left)
            line.from_left.update(beside)
            if left in first.grouped:
                line.grouped[left] = first.grouped[left]
            if left in first.uncalculated:
                line.uncalculated.add(left)


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


class _Package:
    """The XML parts of a workbook."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        links = self._each("_rels/workbook.xml.rels", "Relationship")
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        self._parts = {
            sheet.get("name"): targets.get(str(value), "")
            for sheet in self._each("workbook.xml", "sheet")
            for key, value in sheet.items()
            if str(key).endswith("}id")
        }
        # XlsxWriter and its like store 0 for every formula, and ask Excel to calculate on opening.
        settings = self._each("workbook.xml", "calcPr")
        self._stores_zeros = any(each.get("fullCalcOnLoad") in ("1", "true") for each in settings)
        self._grouping_styles = self._styles_that_group() if "xl/styles.xml" in self._names else set()

    def survey(self, sheet: str) -> _Survey:
        survey, row = _Survey(), -1
        for element in self._each(self._parts[sheet], "row"):
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element.iterchildren("{*}c"):
                address = _ADDRESS.fullmatch(cell.get("r", ""))
                row, column = (int(address[2]) - 1, _column(address[1])) if address else (row, column + 1)
                if not len(cell):  # It has a format and nothing else.
                    continue
                survey.height, survey.width = max(survey.height, row + 1), max(survey.width, column + 1)
                if cell.get("s") in self._grouping_styles and cell.get("t", "n") == "n":
                    survey.grouped[row].append(column)
                if str(cell[0].tag).rpartition("}")[2] == "f" and self._lacks_value(cell):
                    survey.uncalculated[row].append(column)
        return survey

    def _lacks_value(self, formula: etree._Element) -> bool:
        value = formula.findtext("{*}v")
        is_empty_text = value == "" and formula.get("t") == "str"
        return (not value and not is_empty_text) or (value == "0" and self._stores_zeros)

    def _styles_that_group(self) -> set[str]:
        defined = self._each("styles.xml", "numFmt")
        own = {each.get("numFmtId") for each in defined if ",##" in each.get("formatCode", "")}
        formats = [style.get("numFmtId") for styles in self._each("styles.xml", "cellXfs") for style in styles]
        return {str(style) for style, format_ in enumerate(formats) if format_ in own or format_ in _GROUPING_FORMATS}

    def _each(self, part: str, tag: str) -> Iterator[etree._Element]:
        """The elements of a part, each of which is dropped when the next is read."""
        name = self._names[posixpath.normpath(posixpath.join("/xl", part)).lstrip("/").lower()]
        with self._archive.open(name) as content:
            for _, element in etree.iterparse(content, tag=f"{{*}}{tag}", resolve_entities=False):
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]


@cache
def _column(letters: str) -> int:
    return sum((ord(letter) - ord("@")) * 26**n for n, letter in enumerate(reversed(letters.upper()))) - 1
