"""`subsumo extract` and `subsumo batch extract`."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from subsumo.cli.commands import batch
from subsumo.cli.console import say, say_reasons, say_skipped, showing_progress
from subsumo.cli.options import (
    EncodingOption,
    IdColumn,
    InputFormat,
    OutputOption,
    TextColumn,
    by_extension,
    format_for,
)
from subsumo.errors import InputError, OptionError
from subsumo.formats.extensions import extension
from subsumo.messages import Message, at
from subsumo.records import RowId

if TYPE_CHECKING:
    from subsumo.records.extractions import Extraction


class ExtractFormat(StrEnum):
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    HTML = "html"


class TableName(StrEnum):
    CASES = "cases"
    DEFENDANTS = "defendants"
    PARTIES = "parties"
    AWARDS = "awards"
    FEES = "fees"


TableOption = Annotated[
    TableName | None, typer.Option(case_sensitive=False, help="Which table a CSV file holds. By default, the cases.")
]


class _Writer(NamedTuple):
    add: "Callable[[Extraction], object]"
    skip: Callable[[RowId, str, str], None] = lambda name, reason, detail: None


def extract(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files or folders; - is standard input.")],
    output: OutputOption = None,
    format_: Annotated[ExtractFormat | None, by_extension()] = None,
    table: TableOption = None,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    input_format: InputFormat = None,
    encoding: EncodingOption = None,
) -> None:
    """Turn judgments into a spreadsheet of courts, parties, charges, sentences and awards."""
    from subsumo.cli.rows import is_terminal
    from subsumo.extraction import Extractor
    from subsumo.formats.tables.rows import Columns

    format_ = _checked(format_ or format_for(output, ExtractFormat), table)
    with showing_progress(bars=not is_terminal(output)), _opened(output, format_, table, paths) as writer:

        def skip(name: RowId, reason: str, detail: str) -> None:
            say_skipped(name, reason, detail)
            writer.skip(name, reason, detail)

        columns = Columns(id=id_column, text=text_column)
        extractor = Extractor(columns=columns, input_format=input_format, encoding=encoding, on_skip=skip)
        if not _write(extractor.run(*paths), writer, extractor.skipped):
            raise InputError(at(", ".join(paths), Message("nothing_usable" if extractor.skipped else "no_text")))


def batch_extract(
    paths: batch.Paths,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="DIR", help="A folder or URL, or a .csv, .xlsx or .html file.")
    ],
    table: TableOption = None,
    workers: batch.Workers = None,
    scheduler: batch.Scheduler = None,
    shard_size: batch.ShardSize = batch._SHARD_SIZE,
    time_limit: batch.TimeLimit = batch._TIME_LIMIT,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    input_format: InputFormat = None,
    encoding: EncodingOption = None,
) -> None:
    """The rows of `extract`."""
    from subsumo.batch.extraction import Extract
    from subsumo.batch.folder import SKIPPED
    from subsumo.extraction.copies import flagged
    from subsumo.formats.output import check_not_an_input
    from subsumo.formats.remote import is_url
    from subsumo.formats.tables.rows import Columns
    from subsumo.records.extractions import Extraction

    job = Extract(columns=Columns(id=id_column, text=text_column), input_format=input_format, encoding=encoding)
    file = Path(output)
    is_file = extension(output) in (".csv", ".xlsx", ".html") and not file.is_dir()
    format_ = _checked(format_for(file, ExtractFormat) if is_file else ExtractFormat.JSON, table)
    if is_file and is_url(output):
        raise OptionError(Message("sheet_at_url", name=output))
    check_not_an_input(file, paths)
    folder = f"{output}.shards" if is_file else output
    batch._run(job, paths, folder, workers, scheduler, shard_size, time_limit)
    if is_file:
        with _opened(file, format_, table, paths) as writer:
            for skipped in _rows_of(Path(folder).glob(SKIPPED)):
                writer.skip(skipped["id"], skipped["reason"], skipped["detail"])
            for extraction in flagged(map(Extraction.from_dict, _rows_of(Path(folder).glob("part-*.jsonl")))):
                writer.add(extraction)
        say(f"Saved {file}.")


def _checked(format_: ExtractFormat, table: TableName | None) -> ExtractFormat:
    if table and format_ is not ExtractFormat.CSV:
        raise OptionError(Message("table_needs_csv"))
    return format_


@contextmanager
def _opened(
    output: Path | None, format_: ExtractFormat, table: TableName | None, paths: list[str]
) -> Iterator[_Writer]:
    from subsumo.formats.output import json_line, open_output

    with open_output(output, paths) as stream:
        if format_ is ExtractFormat.JSON:
            yield _Writer(lambda extraction: stream.write(json_line(extraction.to_dict())))
        elif format_ is ExtractFormat.CSV:
            from subsumo.report.collection.tables import csv_writer

            yield _Writer(csv_writer(stream, table or TableName.CASES))
        elif format_ is ExtractFormat.XLSX:
            from subsumo.cli.rows import for_workbook
            from subsumo.report.collection.workbook import open_collection

            with open_collection(for_workbook(stream)) as workbook:
                yield _Writer(workbook.add, workbook.skip)
        else:
            from subsumo.report.collection.page import Overview

            overview = Overview()
            yield _Writer(overview.add, overview.skip)
            stream.writelines(overview.page())


def _write(extractions: "Iterable[Extraction]", writer: _Writer, skipped: Counter[str]) -> int:
    """Write them, say what was done, and return how many there were. `skipped` fills as they are read."""
    counts = Counter[str]()
    for extraction in extractions:
        writer.add(extraction)
        counts.update(written=1, copies=extraction.duplicate_of is not None, unread=bool(extraction.unread))
    say(
        f"Read {counts['written'] + skipped.total():,}, extracted {counts['written']:,}, skipped {skipped.total():,}.",
        "bold",
    )
    say_reasons(skipped)
    if counts["copies"]:
        say(Message("copies_flagged", count=counts["copies"]))
    if counts["unread"]:
        say(Message("fields_unread", count=counts["unread"]))
    return counts["written"]


def _rows_of(files: Iterable[Path]) -> Iterator[dict[str, str]]:
    for file in sorted(files):
        with file.open("rb") as lines:  # Bytes, because they split only at real line breaks.
            yield from map(json.loads, lines)
