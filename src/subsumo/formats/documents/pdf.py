"""The text of a PDF, with wrapped lines rejoined, and without running heads and page numbers."""

import re
import threading
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import pypdfium2

from subsumo.errors import InputError, SubsumoWarning
from subsumo.formats import limits
from subsumo.formats.documents.paragraphs import glue, is_finished, is_numbered
from subsumo.formats.source import Source
from subsumo.messages import Message, at

_PDFIUM = threading.Lock()  # PDFium may not be entered by two threads, even for different files.
_LINE = re.compile(r"\S[^\r\n]*")
_FIRST_WORD = re.compile(r"[\u3000-\u9fff]|\S+")
_PAGE_NUMBER = re.compile(r"[-–—\s]*+(?:page\s*+|第\s*+)?(\d{1,4})\s*+(?:(?:/|of)\s*+\d++|页.{0,8})?[-–—\s]*+", re.I)
# PDFium joins a word that a hyphen parts over two lines, and marks the place.
_PARTED_WORD = re.compile(r"(?<!\w)(\w*+)[\ufffe\x02](\w*+)")
_HYPHEN_MARKS = str.maketrans("\ufffe\x02", "--")


class _Line(NamedTuple):
    """`room` is the empty space to the right of the text, and `size` a character's width, both in points."""

    text: str
    left: float
    room: float
    size: float


def read_pdf(source: Source) -> str:
    with _PDFIUM:
        try:
            pages = _read_pages(source)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error):
                raise InputError(Message("pdf_password")) from error
            raise InputError(Message("pdf_damaged")) from error
    if blank := sum(not lines for lines in pages):
        message = at(source.name, Message("blank_pages", blank=blank, pages=len(pages)))
        warnings.warn(message, SubsumoWarning, stacklevel=2)
    return _mend_words("".join(_flow(list(_body(pages)))))


def _read_pages(source: Source) -> list[list[_Line]]:
    document = pypdfium2.PdfDocument(source.whole())
    try:
        limits.check("unit.pages", len(document), limits.PAGES)
        pages, characters = [], 0
        for page in document:
            text_page = page.get_textpage()
            characters += text_page.count_chars()
            limits.check("unit.characters", characters, limits.CHARACTERS)
            pages.append(_lines(text_page))
            page.close()
        return pages
    finally:
        document.close()


def _lines(page: pypdfium2.PdfTextPage) -> list[_Line]:
    placed, index, seen = [], 0, 0
    whole = page.get_text_range()

    def box(offset: int) -> tuple[float, ...]:
        character = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(page, offset)
        return tuple(page.get_charbox(min(max(character, 0), page.count_chars() - 1), loose=True))

    for found in _LINE.finditer(whole):
        text = found[0].rstrip()
        index, seen = index + _utf16_length(whole[seen : found.start()]), found.start()
        left, right = box(index)[0], box(index + _utf16_length(text) - 1)[2]
        last_piece = text.translate(_HYPHEN_MARKS).rpartition("-")[2] if "\ufffe" in text else text
        placed.append((text, left, right, abs(right - left) / max(len(last_piece), 1)))
    margin = max((right for _, _, right, _ in placed), default=0)
    edge = min((left for _, left, _, _ in placed), default=0)
    return [_Line(text, left - edge, margin - right, size) for text, left, right, size in placed]


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _body(pages: list[list[_Line]]) -> Iterator[_Line]:
    """Leave out a page's first or last line if it is a number, or if it recurs there with only its number changed."""

    def shape(line: _Line) -> str:
        return " ".join(line.text.strip("0123456789").split())

    edges = Counter(form for lines in pages for form in {shape(line) for line in lines[:1] + lines[-1:]})
    for lines in pages:
        for number, line in enumerate(lines):
            at_edge = number in (0, len(lines) - 1) and len(lines) > 1
            recurs = edges[shape(line)] > max(len(pages) / 3, 2) and not is_finished(line.text)
            if not (at_edge and (recurs or _PAGE_NUMBER.fullmatch(line.text))):
                yield line


def _flow(lines: list[_Line]) -> Iterator[str]:
    yield from (line.text for line in lines[:1])
    for before, after in pairwise(lines):
        yield glue(before.text, after.text) if _is_wrapped(before, after) else "\n"
        yield after.text


def _is_wrapped(before: _Line, after: _Line) -> bool:
    first_word = _FIRST_WORD.match(after.text)
    is_full = before.room < (len(first_word[0] if first_word else "") + 3) * 1.3 * before.size
    if is_finished(before.text):
        starts_anew = is_numbered(after.text) or after.text.isupper() or after.left >= before.left + after.size / 2
        return is_full and not starts_anew
    if after.text[0].islower() or before.text[-1] in ",，、":
        return True
    return is_full and not (before.text.isupper() and is_numbered(after.text))


def _mend_words(text: str) -> str:
    """The hyphen was the typesetter's if the word also stands whole. Otherwise it stays, as in "non-exhaustion"."""
    whole = set(re.findall(r"\w+", text.lower()))
    mended = _PARTED_WORD.sub(
        lambda word: ("" if (word[1] + word[2]).lower() in whole else "-").join(word.groups()), text
    )
    return mended.translate(_HYPHEN_MARKS).replace("\0", "")
