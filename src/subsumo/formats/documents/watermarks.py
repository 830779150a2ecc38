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
    hidden = False
    for text, direction, is_marked in _texts(top, 1, False, 0):
        slant = abs((math.degrees(math.atan2(direction.imag, direction.real)) + 45) % 90 - 45)
        if is_marked or slant > _SLANTED or _is_large_and_pale(text, abs(direction)):
            hidden = bool(raw.FPDFPageObj_SetIsActive(text, False)) or hidden
    return hidden


def _texts(objects: Iterator[Any], outer: complex, in_mark: bool, depth: int) -> Iterator[tuple[Any, complex, bool]]:
    """Each text, the direction and scale of its baseline, and whether it or a form around it is marked."""
    matrix = raw.FS_MATRIX()
    for one in objects:
        if (kind := raw.FPDFPageObj_GetType(one)) in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM):
            raw.FPDFPageObj_GetMatrix(one, matrix)
            direction, is_marked = outer * complex(matrix.a, matrix.b), in_mark or _is_marked(one)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                yield one, direction, is_marked
            elif depth < _DEEPEST:
                inner = (raw.FPDFFormObj_GetObject(one, index) for index in range(raw.FPDFFormObj_CountObjects(one)))
                yield from _texts(inner, direction, is_marked, depth + 1)


def _is_marked(one: Any) -> bool:
    """As ISO 32000, 14.8.2.2 has it: an artifact whose subtype is Watermark."""
    for index in range(raw.FPDFPageObj_CountMarks(one)):
        value, length = (raw.FPDF_WCHAR * 16)(), ctypes.c_ulong()
        mark = raw.FPDFPageObj_GetMark(one, index)
        found = raw.FPDFPageObjMark_GetParamStringValue(mark, b"Subtype", value, ctypes.sizeof(value), length)
        if found and bytes(value).decode("utf-16-le", "replace").rstrip("\0") == "Watermark":
            return True
    return False


def _is_large_and_pale(text: Any, scale: float) -> bool:
    size = ctypes.c_float()
    if not raw.FPDFTextObj_GetFontSize(text, size) or size.value * scale < _LARGE:
        return False
    *colour, alpha = channels = [ctypes.c_uint() for _ in "rgba"]
    if not raw.FPDFPageObj_GetFillColor(text, *channels):
        return False
    ink = (1 - min(channel.value for channel in colour) / 255) * alpha.value / 255
    return 0 < ink <= 1 - _PALE  # White text stands on a dark ground, and is meant to be read.
