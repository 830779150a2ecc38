"""The table appended to a Strasbourg judgment, with a row for each application. Its cells may be run together."""

import re
from itertools import pairwise

from subsumo.courts.echr.rulings.awards import head_in
from subsumo.courts.echr.spacing import SingleSpaced
from subsumo.courts.found import Fields, Found

_DAY = r"\d\d/\d\d/\d{4}"
_ROW = re.compile(rf"(?<![\d/])\d{{2,6}}/\d\d(?= ?{_DAY}| [A-Z]\S* v\.)")
_COLUMN = re.compile(r"Amount awarded[^()]{0,200}\(in (euros)\)")
_FIGURE = re.compile(r"(?<![\d,])\d++(?:,\d{3,}+)+")


def applications_in(appendix: SingleSpaced) -> list[Found]:
    return [appendix.written(*row.span()) for row in _ROW.finditer(appendix.text)]


def awards_in(appendix: SingleSpaced) -> list[Fields]:
    """They are read only where one column has awards and each row one sum. Otherwise a figure's column is a guess."""
    text, starts = appendix.text, [row.start() for row in _ROW.finditer(appendix.text)]
    if not starts or text.count("Amount") != 1 or not (column := _COLUMN.search(text, 0, starts[0])):
        return []
    undated, awards = re.sub(_DAY, lambda day: " " * len(day[0]), text), list[Fields]()
    for start, end in pairwise([*starts, len(text)]):
        figures = list(_FIGURE.finditer(undated, start, end))
        if len(figures) != 1 or not re.fullmatch(r"\d{1,3},\d{3}", figures[0][0]):
            return []
        amount = appendix.found(int(figures[0][0].replace(",", "")), *figures[0].span())
        currency = appendix.found("EUR", *column.span(1))
        awards.append({"amount": amount, "currency": currency, "head": head_in(appendix, *column.span())})
    return awards
