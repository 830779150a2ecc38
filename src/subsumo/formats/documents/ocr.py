"""The text of scans and photographs, read by RapidOCR with the models that come in its package."""

import os
import threading
from functools import cache
from importlib.resources import files
from statistics import median
from typing import TYPE_CHECKING, Any

import numpy as np

from subsumo._core.compute import cores
from subsumo.errors import InputError, MissingExtraError, UnreadFormatError, require_extra
from subsumo.formats import limits
from subsumo.formats.documents.pages import Line, join_pages
from subsumo.formats.source import Source
from subsumo.messages import Message, text_of

if TYPE_CHECKING:
    from PIL.Image import Image

# RapidOCR scales a larger picture down to this many pixels. For A4 it is 170 dpi.
LONGEST_SIDE = 2000

# RapidOCR's own threshold for taking a piece for text.
_LEGIBLE = 0.5
# Upright print scores above 0.95, and the same page upside down below 0.8.
_UPRIGHT = 0.9
# A piece that slopes this much more than the page's lines (10 degrees) is a watermark or a seal.
_SLANTED = 0.18
_ENGINE = threading.Lock()


def read_image(source: Source) -> str:
    """Read a scan or a photograph, and warn that OCR did. A TIFF may have many pages.

    Args:
        source: A picture in PNG, JPEG, TIFF, BMP or WebP.

    Returns:
        Its text, a line a paragraph.

    Example:
        >>> next(subsumo.read_documents("scan.png")).text  # doctest: +SKIP
        '某某市某某区人民法院'
    """
    if advice := missing_extra():  # An error of the input, so that the rest of a folder is still read.
        raise UnreadFormatError(advice)
    from PIL import Image, ImageOps

    pages = []
    try:
        with Image.open(source.whole(), formats=["PNG", "JPEG", "TIFF", "BMP", "WEBP"]) as picture:
            # The further frames of other formats are previews or animation.
            count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
            limits.check("unit.pages", count, limits.PAGES)
            for number in range(count):
                picture.seek(number)
                limits.check("unit.pixels", picture.width * picture.height, limits.PIXELS, "advice.smaller_picture")
                pages.append(recognise(ImageOps.exif_transpose(picture)))
    except Image.DecompressionBombError:
        limits.check("unit.pixels", limits.PIXELS + 1, limits.PIXELS, "advice.smaller_picture")
    except (OSError, SyntaxError, EOFError) as error:
        raise InputError(Message("file_damaged")) from error
    source.warn(Message("read_by_ocr", count=len(pages), pages=len(pages)))
    if blank := sum(not lines for lines in pages):
        source.warn(Message("blank_pages", blank=blank, pages=len(pages)))
    return join_pages(pages)


def missing_extra() -> str:
    """What to install for OCR.

    Returns:
        A message that says so, or "" if OCR can run.

    Example:
        >>> missing_extra() == "" or "'ocr' extra" in missing_extra()
        True
    """
    try:
        require_extra("ocr", Message("task.ocr"), "rapidocr", "onnxruntime")
    except MissingExtraError as error:
        return text_of(error)
    return ""


def recognise(picture: "Image") -> list[Line]:
    """Read one page, whichever way up it lies.

    Args:
        picture: The page.

    Returns:
        Its lines, from the top.

    Example:
        >>> from PIL import Image
        >>> recognise(Image.new("L", (200, 200), "white"))  # doctest: +SKIP
        []
    """
    from PIL import Image

    if picture.mode.startswith("I"):  # Pillow would clip 16 bits of grey to 8, which leaves the page white.
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    picture = picture.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    # On white, as a viewer shows what is transparent. RapidOCR enlarges a narrow strip until it fills the memory.
    page = Image.new("RGB", (max(picture.width, picture.height // 3), max(picture.height, picture.width // 3)), "white")
    page.paste(picture, mask=picture)
    readings = []
    for turn in 0, 180, 90, 270:
        with _ENGINE:
            reading = _engine()(page.rotate(turn, expand=True))
        if not getattr(reading, "txts", None):
            break
        readings.append(reading)
        if _uprightness(reading) >= _UPRIGHT:
            break
    return _lines(max(readings, key=_uprightness)) if readings else []


@cache
def _engine() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime
    from rapidocr import RapidOCR

    onnxruntime.disable_telemetry_events()
    # Given its models by path, RapidOCR never goes to download one.
    models = sorted(files("rapidocr").joinpath("models").iterdir(), key=str)
    paths = {
        f"{step}.model_path": str(model)
        for step in ("Det", "Rec")
        for model in models
        if f"_{step.lower()}_" in model.name
    }
    # Left to itself, ONNX Runtime starts a thread for each core of the machine, even where it may use only one.
    threads = {"EngineConfig.onnxruntime.intra_op_num_threads": cores()}
    return RapidOCR(
        params={**paths, **threads, "Global.use_cls": False, "Global.text_score": 0.0, "Global.log_level": "critical"}
    )


def _uprightness(reading: Any) -> float:
    """The mean score of the characters, where those in a column count for nothing."""
    width, height = np.ptp(reading.boxes, axis=1).T
    return float(np.average(np.array(reading.scores) * (width > height), weights=np.maximum(width, height) + 1))


def _lines(reading: Any) -> list[Line]:
    """Pieces at one height make a line. Heights are taken along the lines' slope, for a page is seldom straight."""
    boxes = np.asarray(reading.boxes, float)  # Corners clockwise from the top left.
    across, down = (boxes[:, 1] - boxes[:, 0]).T
    slopes = down / np.maximum(across, 1)
    slope = median(slopes[across >= np.median(across)])
    x, y = boxes[..., 0] + slope * boxes[..., 1], boxes[..., 1] - slope * boxes[..., 0]
    rows: list[list[int]] = []
    for piece in np.argsort(y.mean(axis=1)):
        if reading.scores[piece] < _LEGIBLE or not reading.txts[piece].strip() or abs(slopes[piece] - slope) > _SLANTED:
            continue
        if not rows or y[piece].mean() - y[rows[-1][0]].mean() > np.ptp(y[piece]) / 2:
            rows.append([])
        rows[-1].append(piece)
    lines = []
    for row in rows:
        text = " ".join(reading.txts[piece].strip() for piece in sorted(row, key=lambda piece: x[piece].min()))
        left, right = float(x[row].min()), float(x[row].max())
        lines.append(Line(text, left, right, (right - left) / len(text)))
    return lines
