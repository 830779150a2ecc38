"""Which format a file is in, and what to do about those that are not read."""

import re

from subsumo.errors import InputError, UnreadFormatError
from subsumo.formats import limits
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.formats.source import Source
from subsumo.messages import Message

# The code of the message that says how to convert each.
ADVICE = {
    **dict.fromkeys([".doc", ".rtf", ".odt", ".wps", ".pages"], "advice.docx"),
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".et", ".numbers"], "advice.xlsx"),
    **dict.fromkeys([".png", ".jpg", ".jpeg", ".tif", ".tiff"], "advice.ocr"),
    **dict.fromkeys([".zip", ".rar", ".7z", ".tar", ".tgz", ".bz2", ".xz"], "advice.unpack"),
    **dict.fromkeys([".mht", ".mhtml", ".webarchive"], "advice.html"),
    **dict.fromkeys([".ofd", ".caj", ".xps"], "advice.pdf"),
    ".parquet": "advice.rows",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_HTML = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype html|html|head|body|meta|div|p|!--)\b", re.IGNORECASE)
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]++"\s*+:')


def detect_format(source: Source) -> str:
    """A binary format goes by the content, since downloads are often misnamed. A text format goes by the name."""
    head, suffix = source.head(1024), extension(source.name)
    named = BY_EXTENSION.get(suffix)
    if not head:
        return named if named in ("csv", "json", "jsonl") else "text"
    if head.startswith(b"%PDF-") or (named == "pdf" and b"%PDF-" in head):
        return "pdf"
    if head.startswith(b"PK\x03\x04"):
        folders = {name.partition("/")[0] for name in limits.open_archive(source.whole()).namelist()}
        if folders & {"word", "xl"} and suffix != ".xlsb":
            return "docx" if "word" in folders else "xlsx"
        raise _unread(suffix if suffix in ADVICE else ".zip")
    if head.startswith(_OLD_OFFICE) and named in ("docx", "xlsx"):
        raise InputError(Message("office_password", suffix=suffix))
    if head.startswith((_OLD_OFFICE, b"{\\rtf")):
        raise _unread(suffix if suffix in ADVICE else ".doc" if head.startswith(_OLD_OFFICE) else ".rtf")
    if named == "jsonl" and _start(source).lstrip().startswith("[") and looks_like_json(source):
        return "json"
    if named in ("text", "html", "csv", "json", "jsonl"):
        return named
    if _HTML.match(_start(source)):  # Court sites serve web pages as .doc.
        return "html"
    if suffix in ADVICE:
        raise _unread(suffix)
    if named:
        raise InputError(Message("content_differs", named=named))
    return "json" if looks_like_json(source) else "text"


def looks_like_json(source: Source) -> bool:
    return bool(_JSON.match(_start(source)))


def _start(source: Source) -> str:
    """The first ASCII characters, whatever the encoding."""
    return source.head(1024).decode("ascii", "ignore").replace("\0", "")


def _unread(suffix: str) -> UnreadFormatError:
    return UnreadFormatError(Message("format_not_read", suffix=suffix, advice=Message(ADVICE[suffix])))
