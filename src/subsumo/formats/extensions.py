"""The format that a file's name promises."""

from pathlib import Path

BY_EXTENSION = {
    **dict.fromkeys([".txt", ".text", ".md", ".markdown"], "text"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml"], "html"),
    **dict.fromkeys([".docx", ".docm"], "docx"),
    **dict.fromkeys([".doc", ".wps"], "doc"),
    **dict.fromkeys([".mht", ".mhtml"], "mhtml"),
    **dict.fromkeys([".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp"], "image"),
    **dict.fromkeys([".xlsx", ".xlsm"], "xlsx"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    ".json": "json",
    ".pdf": "pdf",
    ".rtf": "rtf",
    ".zip": "zip",
}


def extension(name: str) -> str:
    """The ending that names a file's format.

    Args:
        name: The file's name or path.

    Returns:
        The ending in lower case, without that of gzip.

    Example:
        >>> extension("cases.JSONL.gz")
        '.jsonl'
    """
    return Path(name.lower().removesuffix(".gz")).suffix
