"""Which format a file is in, and what to do about those that are not read."""

import re

from subsumo.errors import InputError, UnreadFormatError
from subsumo.formats import limits
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.formats.source import Source

_TO_DOCX = "Save it as .docx from Word, or run: soffice --headless --convert-to docx FILE"
_TO_XLSX = "Save it as .xlsx from Excel, or run: soffice --headless --convert-to xlsx FILE"
ADVICE = {
    **dict.fromkeys([".doc", ".rtf", ".odt", ".wps", ".pages"], _TO_DOCX),
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".et", ".numbers"], _TO_XLSX),
    **dict.fromkeys([".png", ".jpg", ".jpeg", ".tif", ".tiff"], "Run OCR on it, and give the text."),
    **dict.fromkeys([".zip", ".rar", ".7z", ".tar", ".tgz", ".bz2", ".xz"], "Unpack it, and give the folder."),
    **dict.fromkeys([".mht", ".mhtml", ".webarchive"], "Open it in a browser, and save it as HTML."),
    **dict.fromkeys([".ofd", ".caj", ".xps"], "Export it as PDF."),
    ".parquet": "Export it as JSON Lines or CSV.",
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
        raise InputError(f"it has a password, or is in the format of Office 97. Save it as a plain {suffix}.")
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
        raise InputError(f"its content is not {named}. It may be damaged, or need another ending.")
    return "json" if looks_like_json(source) else "text"


def looks_like_json(source: Source) -> bool:
    return bool(_JSON.match(_start(source)))


def _start(source: Source) -> str:
    """The first ASCII characters, whatever the encoding."""
    return source.head(1024).decode("ascii", "ignore").replace("\0", "")


def _unread(suffix: str) -> UnreadFormatError:
    return UnreadFormatError(f"{suffix} files are not read. {ADVICE[suffix]}")
