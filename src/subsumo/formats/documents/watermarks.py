"""The watermarks of a PDF: text that is drawn across a page and is no part of what it says."""

import ctypes
import math
from collections.abc import Iterator
from typing import Any

import pypdfium2
from pypdfium2 import raw

# Further from the page's own lines than the text behind a crooked scan is, in degrees.
_SLANTED = 10
# Word's and Acrobat's watermarks are silver or half transparent, and far larger than a heading's 18 points.
_PALE = 0.45
_LARGE = 20
# The share of a page's height that a header or a footer may take. Word's usual margin is 9%.
_MARGIN = 0.15
# Forms hold forms. PDFium itself stops at 40.
_DEEPEST = 40


def hide_watermarks(page: pypdfium2.PdfPage) -> bool:
    """Take out of a page the text that is marked as a watermark, or is slanted, or is both large and pale.

    Args:
        page: A page whose text has not been read yet. Its file is not changed.

    Returns:
        Whether there was any.

    Example:
        >>> hide_watermarks(pypdfium2.PdfDocument.new().new_page(595, 842))
        False
    """
    top = (raw.FPDFPage_GetObject(page, index) for index in range(raw.FPDFPage_CountObjects(page)))
    hidden, height = False, max(page.get_height(), 1)
    for one in top:
        is_marked = _is_marked(one, height)
        for text, direction in _texts(one, 1, 0):
            slant = abs((math.degrees(math.atan2(direction.imag, direction.real)) + 45) % 90 - 45)
            if is_marked or slant > _SLANTED or _is_large_and_pale(text, abs(direction)):
                hidden = bool(raw.FPDFPageObj_SetIsActive(text, False)) or hidden
    return hidden


def _texts(one: Any, outer: complex, depth: int) -> Iterator[tuple[Any, complex]]:
    """Each text in an object of the page, with the direction and scale of its baseline."""
    if (kind := raw.FPDFPageObj_GetType(one)) in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM):
        raw.FPDFPageObj_GetMatrix(one, matrix := raw.FS_MATRIX())
        direction = outer * complex(matrix.a, matrix.b)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            yield one, direction
        elif depth < _DEEPEST:
            for index in range(raw.FPDFFormObj_CountObjects(one)):
                yield from _texts(raw.FPDFFormObj_GetObject(one, index), direction, depth + 1)


def _is_marked(one: Any, height: float) -> bool:
    """ISO 32000, 14.8.2.2 gives an artifact the subtype Header, Footer or Watermark.

    PDFium tells that there is a subtype, and not which. So its place on the page tells.
    """
    marks = (raw.FPDFPageObj_GetMark(one, index) for index in range(raw.FPDFPageObj_CountMarks(one)))
    if not any(raw.FPDFPageObjMark_GetParamValueType(mark, b"Subtype") for mark in marks):
        return False
    _, bottom, _, top = bounds = [ctypes.c_float() for _ in range(4)]
    return (
        bool(raw.FPDFPageObj_GetBounds(one, *bounds))
        and _MARGIN < (bottom.value + top.value) / 2 / height < 1 - _MARGIN
    )


def _is_large_and_pale(text: Any, scale: float) -> bool:
    size = ctypes.c_float()
    if not raw.FPDFTextObj_GetFontSize(text, size) or size.value * scale < _LARGE:
        return False
    *colour, alpha = channels = [ctypes.c_uint() for _ in "rgba"]
    if not raw.FPDFPageObj_GetFillColor(text, *channels):
        return False
    ink = (1 - min(channel.value for channel in colour) / 255) * alpha.value / 255
    return 0 < ink <= 1 - _PALE  # White text stands on a dark ground, and is meant to be read.
