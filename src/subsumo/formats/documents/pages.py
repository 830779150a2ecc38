"""Lines as they stand on pages, joined into paragraphs, without running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from subsumo.formats.documents.paragraphs import glue, is_chinese, is_finished, is_numbered, is_page_number

_FIRST_WORD = re.compile(r"[\u3000-\u9fff]|\S+")
# Pages with full lines differ in width by less than this, even where they were scanned one by one.
_NARROW = 0.8


class Line(NamedTuple):
    """A line's text, where it starts and ends across the page, and a character's width, all in one unit."""

    text: str
    left: float
    right: float
    size: float


class _SetLine(NamedTuple):
    """`left` is the line's indent, and `room` the empty space to its right."""

    text: str
    left: float
    room: float
    size: float


def join_pages(pages: Sequence[Sequence[Line]]) -> str:
    """The text of a document's pages.

    Args:
        pages: The lines of each page, from the top.

    Returns:
        The text, a line a paragraph.

    Example:
        >>> join_pages([[Line("He was taken to", 0, 90, 6), Line("1", 40, 46, 6)], [Line("prison.", 0, 42, 6)]])
        'He was taken to prison.'
    """
    # A page of short lines, such as the last, does not show how wide a line may be. The other pages do.
    usual_width = median_high([_width(lines) for lines in pages if lines] or [0])
    return "".join(_flow(list(_body([_within_margins(lines, usual_width) for lines in pages]))))


def _width(lines: Sequence[Line]) -> float:
    return max(line.right for line in lines) - min(line.left for line in lines)


def _within_margins(lines: Sequence[Line], usual_width: float) -> list[_SetLine]:
    if not lines:
        return []
    edge = min(line.left for line in lines)
    margin = edge + (width if (width := _width(lines)) > usual_width * _NARROW else usual_width)
    return [_SetLine(line.text, line.left - edge, margin - line.right, line.size) for line in lines]


def _body(pages: list[list[_SetLine]]) -> Iterator[_SetLine]:
    """Leave out a page's first or last line if it is a number, or if it recurs there with only its number changed."""

    def shape(line: _SetLine) -> str:
        return " ".join(line.text.strip("0123456789").split())

    edges = Counter(form for lines in pages for form in {shape(line) for line in lines[:1] + lines[-1:]})
    for lines in pages:
        for number, line in enumerate(lines):
            at_edge = number in (0, len(lines) - 1) and len(lines) > 1
            recurs = edges[shape(line)] > max(len(pages) / 3, 2) and not is_finished(line.text)
            if not (at_edge and (recurs or is_page_number(line.text))):
                yield line


def _flow(lines: list[_SetLine]) -> Iterator[str]:
    indents = [after.left > after.size / 2 for before, after in pairwise(lines) if is_finished(before.text)]
    has_indents = sum(indents) > len(indents) / 2
    yield from (line.text for line in lines[:1])
    for before, after in pairwise(lines):
        yield glue(before.text, after.text) if _is_wrapped(before, after, has_indents) else "\n"
        yield after.text


def _is_wrapped(before: _SetLine, after: _SetLine, has_indents: bool) -> bool:
    first_word = _FIRST_WORD.match(after.text)
    is_full = before.room < (len(first_word[0] if first_word else "") + 3) * 1.3 * before.size
    if is_finished(before.text):
        if is_chinese(before.text[-1]) and not has_indents:
            return False  # Nothing shows whether the paragraph goes on, and a break after a sentence does less harm.
        starts_anew = is_numbered(after.text) or after.text.isupper() or after.left >= before.left + after.size / 2
        return is_full and not starts_anew
    if after.text[0].islower() or before.text[-1] in ",，、":
        return True
    return is_full and not (before.text.isupper() and is_numbered(after.text))
