"""Watermarks stay out of a PDF's text, and scans are read by OCR and marked. The texts are invented."""

import io

import numpy as np
import pypdfium2
import pytest
from support.invented_judgments import pdf

from subsumo.errors import InputError, LimitError, UnreadFormatError
from subsumo.formats import limits
from subsumo.formats.documents import ocr

LINES = ["THE FACTS", "1. The applicant was arrested on 3 May and taken to", "Northtown, where he was held."]
TEXT = "THE FACTS\n1. The applicant was arrested on 3 May and taken to Northtown, where he was held."
needs_ocr = pytest.mark.skipif(bool(ocr.missing_extra()), reason="needs the ocr extra")


@pytest.mark.parametrize(
    "drawing",
    [
        "BT /F 10 Tf .7 .7 -.7 .7 100 750 Tm (COPY) Tj ET",
        "BT /F 10 Tf .87 -.5 .5 .87 100 790 Tm (COPY) Tj 40 0 Td (COPY) Tj ET",
        "0.8 g BT /F 48 Tf 100 770 Td (COPY) Tj ET",
        "/Artifact << /Subtype /Watermark >> BDC BT /F 10 Tf 100 400 Td (COPY) Tj ET EMC",
    ],
    ids=["slanted", "tiled", "large and pale", "marked"],
)
def test_a_watermark_is_left_out_aloud(read, drawing):
    assert read("a.pdf", pdf(LINES, drawing=drawing)) == TEXT
    assert "A watermark was left out of 1 page" in read.said


@pytest.mark.parametrize(
    "drawing",
    [
        "BT /F 30 Tf 50 700 Td (END) Tj ET",
        "0.6 g BT /F 10 Tf 50 700 Td (END) Tj ET",
        "1 0 0 rg BT /F 30 Tf 50 700 Td (END) Tj ET",
    ],
    ids=["large", "pale", "red"],
)
def test_other_text_stays(read, drawing):
    assert (read("a.pdf", pdf(LINES, drawing=drawing)), read.said) == (f"{TEXT}\nEND", "")


@pytest.fixture(scope="module")
def page():
    pytest.importorskip("PIL")
    return pypdfium2.PdfDocument(pdf(LINES))[0].render(200 / 72, crop=(30, 730, 210, 30)).to_pil()


def saved(picture, format_, **options):
    picture.save(content := io.BytesIO(), format_, **options)
    return content.getvalue()


@needs_ocr
@pytest.mark.parametrize(
    ("name", "format_", "turn"), [("a.jpg", "JPEG", 1.5), ("a.png", "PNG", 180), ("a.pdf", "PDF", 0)]
)
def test_a_scan_is_read_and_marked(read, page, name, format_, turn):
    assert read(name, saved(page.rotate(turn, resample=3, fillcolor="white"), format_)).split() == TEXT.split()
    assert "1 of 1 page was read by OCR" in read.said


@needs_ocr
def test_a_scan_in_16_bits_of_grey(read, page):
    from PIL import Image

    grey = np.asarray(page.convert("L"), np.uint16) * 200 + 5000  # No scanner's black is 0.
    assert read("a.tiff", saved(Image.fromarray(grey), "TIFF")).split() == TEXT.split()


def test_without_the_extra_a_scan_names_it(read, page, monkeypatch):
    monkeypatch.setattr(ocr, "missing_extra", lambda: "Install the 'ocr' extra.")
    assert read("a.pdf", saved(page, "PDF")) == ""
    assert "may be a scan. Install the 'ocr' extra" in read.said
    with pytest.raises(UnreadFormatError, match="'ocr' extra"):
        read("a.png", saved(page, "PNG"))


@needs_ocr
def test_a_picture_that_is_damaged_or_too_large(read, page, monkeypatch):
    with pytest.raises(InputError, match=r"a\.png: .*damaged"):
        read("a.png", saved(page, "PNG")[:200])
    monkeypatch.setattr(limits, "PIXELS", 1000)
    with pytest.raises(LimitError, match="1,000 pixels"):
        read("a.tif", saved(page, "TIFF"))
