"""Files and folders to rows, documents and cases."""

import os
import warnings
from collections.abc import Callable, Container, Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

from subsumo.errors import InputError, OptionError, SubsumoWarning, UnreachableError
from subsumo.formats import detection, remote
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.formats.source import STANDARD_INPUT, check_encoding, open_source
from subsumo.formats.tables.rows import Columns, Row
from subsumo.messages import Message
from subsumo.records import Case, DecidedCase, Document

PathName = str | os.PathLike[str]
_Record = TypeVar("_Record")

# The module and function for each kind, imported on use. A new format is a line here and one in `extensions`.
_DOCUMENTS = {"html": "documents.html.read_html", "docx": "documents.docx.read_docx", "pdf": "documents.pdf.read_pdf"}
_ROWS = {
    "jsonl": "tables.json_rows.read_json_lines",
    "json": "tables.json_rows.read_json",
    "csv": "tables.sheets.read_csv",
    "xlsx": "tables.sheets.read_xlsx",
}


class Reader:
    """Reads any of the formats, in order and a row at a time.

    `columns` names the fields of tables and JSON. `kind` overrides the format, as CSV on standard input needs.
    `on_error` is given each bad file or row, and reading goes on; without it, the first is raised.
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
        self.kind = kind and BY_EXTENSION.get(f".{kind.lower()}")
        if kind and not self.kind:
            raise OptionError(Message("unknown_input_format", kind=kind, rows=", ".join(_DOCUMENTS | _ROWS)))

    def documents(self, *paths: PathName) -> Iterator[Document]:
        return self._records(Row.document, self.rows(*paths))

    def cases(self, *paths: PathName) -> Iterator[Case]:
        return self._records(Row.case, self.rows(*paths))

    def decided_cases(self, *paths: PathName) -> Iterator[DecidedCase]:
        """Cases with their title, number, court and date, where the rows have them."""
        return self._records(lambda row: DecidedCase(**vars(row.case()), **row.details()), self.rows(*paths))

    def rows(self, *paths: PathName) -> Iterator[Row]:
        for name in self.files(*paths):
            yield from self._good_rows(name)

    def files(self, *paths: PathName) -> Iterator[str]:
        return files_in(paths, BY_EXTENSION | detection.ADVICE)

    def is_document(self, name: str) -> bool:
        """Whether the file's name, or `kind`, promises one text and not rows."""
        return (self.kind or BY_EXTENSION.get(extension(name))) in ("text", *_DOCUMENTS)

    def documents_in(self, name: str, content: bytes) -> Iterator[Document]:
        """The documents of a file that is in memory. `name` tells its format, and is never opened."""
        return self._records(Row.document, self._good_rows(name, content))

    def fail(self, error: InputError) -> None:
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
        try:
            with open_source(name, content, self.encoding) as source:
                kind = self.kind or detection.detect_format(source)
                if kind in _ROWS:
                    yield from _function(_ROWS[kind])(source, self.columns)
                else:
                    text = _function(_DOCUMENTS[kind])(source) if kind in _DOCUMENTS else source.text()
                    # A name that is not Unicode could not be written as an id.
                    shown = os.fsencode(name).decode(errors="backslashreplace")
                    yield Row(shown, {"id": shown, "text": text}, Columns(), is_whole_file=True)
        except InputError as error:
            yield error


def read_documents(*paths: PathName, columns: Columns | None = None, encoding: str | None = None) -> Iterator[Document]:
    """The texts in files and folders, in order, read as they are needed."""
    return Reader(columns, encoding=encoding).documents(*paths)


def read_cases(*paths: PathName, columns: Columns | None = None, encoding: str | None = None) -> Iterator[Case]:
    """The labelled cases in files and folders, in order, read as they are needed."""
    return Reader(columns, encoding=encoding).cases(*paths)


def _function(name: str) -> Callable[..., Any]:
    module, function = name.rsplit(".", 1)
    return cast(Callable[..., Any], getattr(import_module(f"subsumo.formats.{module}"), function))


def files_in(paths: Iterable[PathName], extensions: Container[str]) -> Iterator[str]:
    """Each file that is named, and those with one of `extensions` in each folder."""
    for name in check_present(paths):
        yield from _folder(name, extensions) if kind_at(name) == "directory" else [name]


def check_present(paths: Iterable[PathName]) -> list[str]:
    names = [os.fspath(path) for path in paths]
    if missing := [name for name in names if name != STANDARD_INPUT and not kind_at(name)]:
        raise InputError(Message("no_such_file", missing=missing[0]))
    return names


def kind_at(name: str) -> str:
    """What is at a path or a URL: "file", "directory", or "" for nothing."""
    if not remote.is_url(name):
        return "directory" if Path(name).is_dir() else "file" if Path(name).exists() else ""
    try:
        return remote.kind_at(name)
    except OSError as error:
        raise UnreachableError(Message("system_error", name=name, reason=error.strerror)) from error


def _folder(top: str, extensions: Container[str]) -> Iterator[str]:
    """Files in order of name, less hidden ones, Office's lock files and what a browser saves beside a page."""
    others = []

    def unlisted(error: OSError) -> None:
        if not isinstance(error, PermissionError):  # Such as lost+found, which is no fault.
            raise error
        others.append(error.filename)

    for folder, folders, files in _walked(top, unlisted):
        pages = {Path(name).stem for name in files if BY_EXTENSION.get(extension(name)) == "html"}
        folders[:] = sorted(
            f for f in folders if f[0] != "." and f != "__MACOSX" and f.removesuffix("_files") not in pages - {f}
        )
        for name in sorted(name for name in files if not name.startswith((".", "~$"))):
            # Path would rewrite "./", and the id is the path as given.
            path = f"{folder}/{name}" if remote.is_url(top) else os.path.join(folder, name)  # noqa: PTH118
            if extension(name) in extensions:
                yield path
            else:
                others.append(path)
    if others:
        warnings.warn(Message("files_passed_over", count=len(others), others=others[0]), SubsumoWarning, 2)


def _walked(top: str, unlisted: Callable[[OSError], None]) -> Iterator[tuple[str, list[str], list[str]]]:
    try:
        yield from remote.walk(top) if remote.is_url(top) else os.walk(top, onerror=unlisted)
    except OSError as error:
        raise UnreachableError(Message("cannot_list", top=error.filename or top, reason=error.strerror)) from error
