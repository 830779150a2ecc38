"""Where `subsumo anonymize` writes: one file of any format, or a folder with a file for each input."""

import json
import os
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from pathlib import Path
from typing import TextIO, cast

from subsumo.anonymization.files.reading import Result
from subsumo.cli.console import for_stream, warn
from subsumo.cli.rows import open_sheet
from subsumo.errors import OptionError
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.formats.output import json_line, open_output
from subsumo.messages import Message

_TABLE_ENDINGS = {"csv": ".csv", "xlsx": ".xlsx"}


def write_file(results: Iterable[Result], output: Path | None, format_: str | None, inputs: list[str]) -> None:
    """With no `format_`, a document is written as text and a table's row as JSON."""
    if format_ in _TABLE_ENDINGS:
        _write_table(results, output, format_, inputs)
    elif format_ == "docx":
        _write_word(results, output, inputs)
    elif format_ == "html":
        from subsumo.report.replacements import Checked, check_page

        copies = (result.content for result in results)
        with open_output(output, inputs) as stream:
            page = check_page(Checked(one.id, one.copy.parts, one.copy.replacements) for one in copies)
            stream.writelines(for_stream(page, stream))
        warn(Message("page_holds_originals"))
    else:
        with open_output(output, inputs) as stream:
            stream.writelines(for_stream(_lines(results, format_), stream))


def _lines(results: Iterable[Result], format_: str | None) -> Iterator[str]:
    for number, result in enumerate(results):
        row = result.content.row
        if "text" in row and (format_ == "text" or (result.is_document and not format_)):
            yield "\n" * (number > 0) + row["text"] + "\n" * (not row["text"].endswith("\n"))
        else:
            yield json_line(row)


def _write_table(results: Iterable[Result], output: Path | None, format_: str, inputs: list[str]) -> None:
    """The rows are held, because a later one may have a column that the first lacks."""
    rows = [result.content.cells for result in results]
    columns = list(dict.fromkeys(name for row in rows for name in row))
    with open_sheet(output, format_, inputs) as write:
        for row in rows:
            write({name: _in_a_cell(row.get(name)) for name in columns})


def _in_a_cell(value: object) -> object:
    is_nested = isinstance(value, dict) or (isinstance(value, list) and not all(isinstance(v, str) for v in value))
    return json.dumps(value, ensure_ascii=False) if is_nested else value


def _write_word(results: Iterable[Result], output: Path | None, inputs: list[str]) -> None:
    words: list[bytes] = []
    for result in results:
        if words or result.word is None:
            raise OptionError(Message("word_needs_word"))
        words.append(result.word)
    with open_output(output, inputs) as stream:
        if stream.isatty():
            raise OptionError(Message("word_needs_word"))
        cast(TextIO, stream).buffer.writelines(words)


def write_folder(results: Iterable[Result], folder: Path, inputs: list[str]) -> None:
    """Word as Word, a table as a table, and any other document as text. Names in the paths are replaced."""
    written = set[str]()
    for name, own in groupby(results, key=lambda result: result.file):
        rest = iter(own)
        first, kind = next(rest), BY_EXTENSION.get(extension(name), "")
        table = _TABLE_ENDINGS.get(kind, ".jsonl" if kind.startswith("json") else ".csv")
        ending = ".docx" if first.word else ".txt" if first.is_document else table
        stem = first.content.copy.label(_relative(name, inputs))
        names = (f"{stem}{f'-{number}' * (number > 1)}{ending}" for number in count(1))
        written.add((new := next(name for name in names if name.casefold() not in written)).casefold())
        if (folder / new).exists():
            warn(Message("copy_replaced", path=folder / new))
        format_ = {".txt": "text", ".jsonl": "json"}.get(ending, ending[1:])
        write_file((one for some in ([first], rest) for one in some), folder / new, format_, inputs)


def _relative(name: str, inputs: list[str]) -> str:
    """The path below the input that it came from, without its ending. It cannot lead out of the output's folder."""
    roots = [
        root
        for given in inputs
        if name.startswith(root := given.rstrip("/" + os.sep)) and name[len(root) :][:1] in ("/", os.sep)
    ]
    parts = name[len(roots[0]) :].replace(os.sep, "/").split("/") if roots else [Path(name).name]
    path = "/".join(part.replace(":", "_") for part in parts if part.strip(". "))
    path = path[: -len(".gz")] if path.lower().endswith(".gz") else path
    return "standard-input" if name == "-" else path[: len(path) - len(extension(path))] or "copy"
