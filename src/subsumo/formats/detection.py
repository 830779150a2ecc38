"""Which format a file is in, and what to do about those that are not read."""

import re

from subsumo.errors import InputError, UnreadFormatError
from subsumo.formats import limits
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.formats.source import Source
from subsumo.messages import Message

# The code of the message that says how to convert each.
ADVICE = {
    **dict.fromkeys([".odt", ".pages"], "advice.docx"),
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".et", ".numbers"], "advice.xlsx"),
    **dict.fromkeys([".heic", ".heif"], "advice.jpeg"),
    **dict.fromkeys([".rar", ".7z", ".tar", ".tgz", ".bz2", ".xz"], "advice.unpack"),
    **dict.fromkeys([".ofd", ".caj", ".xps"], "advice.pdf"),
    ".parquet": "advice.rows",
    ".webarchive": "advice.html",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_IMAGE = re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP", re.DOTALL)
_MHTML = re.compile(r"\s*+(?:MIME-Version:|From: <Saved by)", re.IGNORECASE)
_WORD_PART = re.compile(r"word/[^/]++(?<=\.xml)")
_HTML = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype html|html|head|body|meta|div|p|!--)\b", re.IGNORECASE)
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]++"\s*+:')


def detect_format(source: Source) -> str:
    """A binary format goes by the content, since downloads are often misnamed. A text format goes by the name.

    Args:
        source: An open input.

    Returns:
        One of the values of `extensions.BY_EXTENSION`.

    Example:
        >>> import io
        >>> detect_format(Source("judgment.doc", io.BytesIO(b"<html><p>The facts.</p>")))
        'html'
    """
    head, suffix = source.head(1024), extension(source.name)
    named = BY_EXTENSION.get(suffix)
    if not head:
        return named if named in ("csv", "json", "jsonl") else "text"
    if head.startswith(b"%PDF-") or (named == "pdf" and b"%PDF-" in head):
        return "pdf"
    if head.startswith(b"PK\x03\x04"):
        return _zipped_format(source, suffix)
    if head.startswith(_OLD_OFFICE):
        if suffix in ADVICE:
            raise _unread(suffix)
        if named == "xlsx":
            raise InputError(Message("office_password", suffix=suffix))
        return "doc"
    if head.lstrip().startswith(b"{\\rtf"):
        return "rtf"
    if _IMAGE.match(head):
        return "image"
    if named == "jsonl" and _start(source).lstrip().startswith("[") and looks_like_json(source):
        return "json"
    if named in ("text", "html", "mhtml", "csv", "json", "jsonl"):
        return named
    if _HTML.match(_start(source)):  # Court sites serve web pages as .doc.
        return "html"
    if _MHTML.match(_start(source)):
        return "mhtml"
    if suffix in ADVICE:
        raise _unread(suffix)
    if named == "doc":
        return named  # Its reader says how to convert it.
    if named:
        raise InputError(Message("content_differs", named=named))
    return "json" if looks_like_json(source) else "text"


def _zipped_format(source: Source, suffix: str) -> str:
    names = limits.open_archive(source.whole(), limits.ARCHIVE_BYTES).namelist()
    if any(map(_WORD_PART.fullmatch, names)):
        return "docx"
    if "xl/workbook.xml" in names:
        return "xlsx"
    if suffix in ADVICE:
        raise _unread(suffix)
    if "[Content_Types].xml" in names or "mimetype" in names:  # Slides, or a book.
        raise UnreadFormatError(Message("format_not_read", suffix=suffix, advice=Message("advice.pdf")))
    if (named := BY_EXTENSION.get(suffix)) in ("docx", "xlsx"):
        raise InputError(Message("content_differs", named=named))
    return "zip"


def looks_like_json(source: Source) -> bool:
    """Whether an input starts as a JSON object does, or as an array of them.

    Args:
        source: An open input.

    Returns:
        True if it does, whatever its name and encoding.

    Example:
        >>> import io
        >>> looks_like_json(Source("-", io.BytesIO(b'[{"text": "The facts."}]')))
        True
    """
    return bool(_JSON.match(_start(source)))


def _start(source: Source) -> str:
    """The first ASCII characters, whatever the encoding."""
    return source.head(1024).decode("ascii", "ignore").replace("\0", "")


def _unread(suffix: str) -> UnreadFormatError:
    return UnreadFormatError(Message("format_not_read", suffix=suffix, advice=Message(ADVICE[suffix])))
