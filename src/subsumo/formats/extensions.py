"""The format that a file's name promises."""

from pathlib import Path

BY_EXTENSION = {
    **dict.fromkeys([".txt", ".text", ".md", ".markdown"], "text"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml"], "html"),
    **dict.fromkeys([".docx", ".docm"], "docx"),
    **dict.fromkeys([".xlsx", ".xlsm"], "xlsx"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    ".json": "json",
    ".pdf": "pdf",
}


def extension(name: str) -> str:
    """The ending that names the format: ".jsonl" for "cases.JSONL.gz"."""
    return Path(name.lower().removesuffix(".gz")).suffix
