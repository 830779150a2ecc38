"""Files and folders to rows, documents and cases."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from importlib import import_module
from typing import Any, TypeVar, cast

from subsumo.errors import InputError, OptionError
from subsumo.formats import archives, detection
from subsumo.formats.decoding import check_encoding
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.formats.folders import PathName, Paths, check_present, files_in, kind_at
from subsumo.formats.source import Source, open_source, reading
from subsumo.formats.tables.reviews import latest_reviews
from subsumo.formats.tables.rows import Columns, Row
from subsumo.formats.tables.sheets import is_tabbed_table
from subsumo.messages import Message
from subsumo.records import Case, DecidedCase, Document

__all__ = ["PathName", "Paths", "Reader", "check_present", "files_in", "kind_at", "read_cases", "read_documents"]

_Record = TypeVar("_Record")

# The module and function for each kind, imported on use. A new format is a line here and one in `extensions`.
_DOCUMENTS = {
    "html": "documents.html.read_html",
    "mhtml": "documents.html.read_mhtml",
    "docx": "documents.docx.read_docx",
    "doc": "documents.doc.read_doc",
    "rtf": "documents.rtf.read_rtf",
    "pdf": "documents.pdf.read_pdf",
    "image": "documents.ocr.read_image",
}
_ROWS = {
    "jsonl": "tables.json_rows.read_json_lines",
    "json": "tables.json_rows.read_json",
    "csv": "tables.sheets.read_csv",
    "xlsx": "tables.sheets.read_xlsx",
}
_KNOWN = BY_EXTENSION | detection.ADVICE


class Reader:
    """Reads any of the formats, in order and a row at a time.

    What a file has that is not read, or is read by OCR, is said in a `SubsumoWarning`.

    Args:
        columns: The fields of tables and JSON, where they lack the usual names.
        kind: The format of every input, as CSV on standard input needs.
        on_error: Is given each bad file or row, and reading goes on. Without it, the first is raised.
        encoding: The encoding of text files, where it cannot be told.

    Example:
        >>> reader = Reader(encoding="big5")
        >>> [document.text for document in reader.documents_in("a.txt", "竊盜".encode("big5"))]
        ['竊盜']
    """

    def __init__(
        self,
        columns: Columns | None = None,
        kind: str | None = None,
        on_error: Callable[[InputError], None] | None = None,
        *,
        encoding: str | None = None,
    ) -> None:
        self.encoding = check_encoding(encoding)
        self.columns, self.on_error = columns or Columns(), on_error
        self.kind = kind and (kind if kind in _DOCUMENTS else BY_EXTENSION.get(f".{kind.lower()}"))
        if kind and not self.kind:
            raise OptionError(Message("unknown_input_format", kind=kind, rows=", ".join(_DOCUMENTS | _ROWS)))

    def documents(self, *paths: Paths) -> Iterator[Document]:
        """The texts in files and folders."""
        return self._records(Row.document, self.rows(*paths))

    def cases(self, *paths: Paths) -> Iterator[Case]:
        """The labelled cases in files and folders. Of a case that was exported twice, the latest review counts."""
        return self._records(Row.case, latest_reviews(self.rows(*paths)))

    def decided_cases(self, *paths: Paths) -> Iterator[DecidedCase]:
        """Cases with their title, number, court and date, where the rows have them."""
        rows = latest_reviews(self.rows(*paths))
        return self._records(lambda row: DecidedCase(**vars(row.case()) | row.details()), rows)

    def rows(self, *paths: Paths) -> Iterator[Row]:
        """The rows in files and folders. A document is one row."""
        for name in self.files(*paths):
            yield from self._good_rows(name)

    def files(self, *paths: Paths) -> Iterator[str]:
        """The files that are named, and those of known formats in the folders."""
        return files_in(paths, _KNOWN)

    def is_document(self, name: str) -> bool:
        """Whether the file's name, or `kind`, promises one text and not rows."""
        return (self.kind or BY_EXTENSION.get(extension(name))) in ("text", *_DOCUMENTS)

    def documents_in(self, name: str, content: bytes) -> Iterator[Document]:
        """The documents of a file that is in memory. `name` tells its format, and is never opened."""
        return self._records(Row.document, self._good_rows(name, content))

    def fail(self, error: InputError) -> None:
        """Raise the error, or hand it to `on_error`."""
        if self.on_error is None:
            raise error
        self.on_error(error)

    def _records(self, convert: Callable[[Row], _Record], rows: Iterable[Row]) -> Iterator[_Record]:
        for row in rows:
            try:
                yield convert(row)
            except InputError as error:
                self.fail(error)

    def _good_rows(self, name: str, content: bytes | None = None) -> Iterator[Row]:
        for row in self.outcomes(name, content):
            if isinstance(row, Row):
                yield row
            else:
                self.fail(row)

    def outcomes(self, name: str, content: bytes | None = None) -> Iterator[Row | InputError]:
        """One file's rows, with an error in the place of each bad one."""
        return self._outcomes(open_source(name, content, self.encoding))

    def _kind_of(self, source: Source) -> str:
        if self.kind and extension(source.name) != ".zip":  # For a zip, `kind` is that of its files.
            return self.kind
        kind = detection.detect_format(source)
        return "csv" if kind == "text" and is_tabbed_table(source, self.columns) else kind

    def _outcomes(self, opening: AbstractContextManager[Source]) -> Iterator[Row | InputError]:
        try:
            with opening as source:
                kind = self._kind_of(source)
                if kind == "zip":
                    for member in archives.members(source, _KNOWN):
                        yield from [member] if isinstance(member, InputError) else self._outcomes(reading(member))
                elif kind in _ROWS:
                    yield from _function(_ROWS[kind])(source, self.columns)
                else:
                    text = _function(_DOCUMENTS[kind])(source) if kind in _DOCUMENTS else source.text()
                    # A name that is not Unicode could not be written as an id.
                    shown = os.fsencode(source.name).decode(errors="backslashreplace")
                    yield Row(shown, {"id": shown, "text": text}, Columns(), is_whole_file=True)
        except InputError as error:
            yield error


def read_documents(*paths: Paths, columns: Columns | None = None, encoding: str | None = None) -> Iterator[Document]:
    """Read the texts in files, folders and zips, in any of the formats.

    Args:
        *paths: Files and folders, or lists of them.
        columns: The fields of tables and JSON, where they lack the usual names.
        encoding: The encoding of text files, where it cannot be told.

    Returns:
        The documents in order, read as they are needed. A file's id is its path.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("case.html").write_text("<h1>THE FACTS</h1><p>He was held.</p>")
        >>> [document.text.splitlines() for document in subsumo.read_documents("case.html")]
        [['THE FACTS', 'He was held.']]
    """
    return Reader(columns, encoding=encoding).documents(*paths)


def read_cases(*paths: Paths, columns: Columns | None = None, encoding: str | None = None) -> Iterator[Case]:
    """Read labelled cases from JSON, CSV and Excel files, or from folders and zips of them.

    Args:
        *paths: Files and folders, or lists of them.
        columns: The fields that hold the id, the text and the articles, where they lack the usual names.
        encoding: The encoding of text files, where it cannot be told.

    Returns:
        The cases in order, read as they are needed.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("cases.jsonl").write_text('{"text": "He took a bicycle.", "articles": [264]}')
        >>> [case.articles for case in subsumo.read_cases("cases.jsonl")]
        [('264',)]
    """
    return Reader(columns, encoding=encoding).cases(*paths)


def _function(name: str) -> Callable[..., Any]:
    module, function = name.rsplit(".", 1)
    return cast(Callable[..., Any], getattr(import_module(f"subsumo.formats.{module}"), function))
