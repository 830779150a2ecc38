"""The text of a PDF, with wrapped lines rejoined, and without running heads and page numbers."""

import re
import threading
from collections import Counter

import pypdfium2

from subsumo.errors import InputError
from subsumo.formats import limits
from subsumo.formats.documents import ocr
from subsumo.formats.documents.pages import Line, join_pages
from subsumo.formats.documents.watermarks import hide_watermarks
from subsumo.formats.source import Source
from subsumo.messages import Message

_PDFIUM = threading.Lock()  # PDFium may not be entered by two threads, even for different files.
_LINE = re.compile(r"\S[^\r\n]*")
# PDFium joins a word that a hyphen parts over two lines, and marks the place.
_PARTED_WORD = re.compile(r"(?<!\w)(\w*+)[\ufffe\x02](\w*+)")
_HYPHEN_MARKS = str.maketrans("\ufffe\x02", "--")
# A scanner's app or a court's system may stamp a line of real text on a scan. A page of a judgment has far more.
_STAMP_CHARACTERS = 100


def read_pdf(source: Source) -> str:
    """Read a PDF. Pages that are scans are read by OCR, if its extra is installed.

    Args:
        source: The file.

    Returns:
        Its text, a line a paragraph. Warnings count the pages that were read by OCR, had a watermark or gave no text.

    Example:
        >>> import io
        >>> read_pdf(Source("case.pdf", io.BytesIO(b"%PDF-1.4")))  # doctest: +IGNORE_EXCEPTION_DETAIL
        Traceback (most recent call last):
        subsumo.errors.InputError: the PDF is damaged.
    """
    noted = Counter[str]()
    with _PDFIUM:
        try:
            pages = _read_pages(source, noted)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error):
                raise InputError(Message("pdf_password")) from error
            raise InputError(Message("pdf_damaged")) from error
    if noted["scans"] and (advice := ocr.missing_extra()):
        source.warn(Message("scans_not_read", count=noted["scans"], pages=len(pages), advice=advice))
    elif noted["scans"]:
        source.warn(Message("read_by_ocr", count=noted["scans"], pages=len(pages)))
    if noted["blank"]:
        source.warn(Message("blank_pages", blank=noted["blank"], pages=len(pages)))
    if noted["watermarks"]:
        source.warn(Message("watermark_left_out", count=noted["watermarks"]))
    return _mend_words(join_pages(pages))


def _read_pages(source: Source, noted: Counter[str]) -> list[list[Line]]:
    document = pypdfium2.PdfDocument(source.whole())
    try:
        limits.check("unit.pages", len(document), limits.PAGES)
        pages, characters = [], 0
        for page in document:
            noted["watermarks"] += hide_watermarks(page)
            text_page = page.get_textpage()
            characters += text_page.count_chars()
            limits.check("unit.characters", characters, limits.CHARACTERS)
            lines = _lines(text_page)
            is_scan = _is_scan(page, lines)
            is_unread = is_scan and bool(ocr.missing_extra())
            if is_scan and not is_unread:
                lines = ocr.recognise(page.render(scale=ocr.LONGEST_SIDE / max(page.get_size())).to_pil()) or lines
            noted.update(scans=is_scan, blank=not (lines or is_unread))
            pages.append(lines)
            page.close()
        return pages
    finally:
        document.close()


def _is_scan(page: pypdfium2.PdfPage, lines: list[Line]) -> bool:
    """A page that draws something but has no text, or one that is mostly a picture and has only a stamp."""
    if not lines:
        return next(page.get_objects(), None) is not None
    if sum(len(line.text) for line in lines) > _STAMP_CHARACTERS:
        return False
    bounds = (picture.get_bounds() for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(covered > page.get_width() * page.get_height() / 2)


def _lines(page: pypdfium2.PdfTextPage) -> list[Line]:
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
        placed.append(Line(text, left, right, abs(right - left) / max(len(last_piece), 1)))
    return placed


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _mend_words(text: str) -> str:
    """The hyphen was the typesetter's if the word also stands whole. Otherwise it stays, as in "non-exhaustion"."""
    whole = set(re.findall(r"\w+", text.lower()))
    mended = _PARTED_WORD.sub(
        lambda word: ("" if (word[1] + word[2]).lower() in whole else "-").join(word.groups()), text
    )
    return mended.translate(_HYPHEN_MARKS).replace("\0", "")
