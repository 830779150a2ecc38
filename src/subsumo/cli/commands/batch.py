"""`subsumo batch analyze|ingest|wikipedia`."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from subsumo.cli.analysis_options import with_analysis_flags
from subsumo.cli.console import say, say_reasons, showing_progress
from subsumo.cli.guard import App
from subsumo.cli.options import (
    CurrentLawOption,
    EncodingOption,
    IdColumn,
    InputFormat,
    LabelColumn,
    LawOption,
    MaskOption,
    OntologyOption,
    RowsFormat,
    TextColumn,
    TypesOption,
    format_for,
)
from subsumo.errors import OptionError
from subsumo.formats.extensions import extension
from subsumo.formats.remote import is_url
from subsumo.messages import Message, counted

if TYPE_CHECKING:
    from subsumo.batch import Job
    from subsumo.report.spreadsheet import Cells

app = App(no_args_is_help=True, help="Go through an archive on many processes or a cluster. A rerun resumes.")

Paths = Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, or URLs such as s3://court/2024.")]
Output = Annotated[
    str, typer.Option("--output", "-o", metavar="DIR", help="A folder or URL for the results, or a .csv or .xlsx file.")
]
Workers = Annotated[int | None, typer.Option(min=1, help="Local processes. By default one a core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use this running Dask scheduler instead.")]
_SHARD_SIZE = 200
ShardSize = Annotated[int, typer.Option(min=1, help="About how many documents go in one file of results.")]
_TIME_LIMIT = 300.0
TimeLimit = Annotated[float, typer.Option(metavar="SECONDS", help="Skip a document that takes longer.")]


@app.command()
@with_analysis_flags
def analyze(
    paths: Paths,
    output: Output,
    workers: Workers = None,
    scheduler: Scheduler = None,
    shard_size: ShardSize = _SHARD_SIZE,
    time_limit: TimeLimit = _TIME_LIMIT,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    input_format: InputFormat = None,
    encoding: EncodingOption = None,
    **options: Any,
) -> None:
    """The rows of `analyze --format json`."""
    from subsumo import batch
    from subsumo.formats.tables.rows import Columns
    from subsumo.report.spreadsheet import analysis_row

    columns = Columns(id=id_column, text=text_column)
    job = batch.Analyze(columns=columns, input_format=input_format, encoding=encoding, **options)
    _run(job, paths, output, workers, scheduler, shard_size, time_limit, lambda row: [analysis_row(row)])


@app.command()
def ingest(
    paths: Paths,
    output: Output,
    workers: Workers = None,
    scheduler: Scheduler = None,
    shard_size: ShardSize = _SHARD_SIZE,
    time_limit: TimeLimit = _TIME_LIMIT,
    law: LawOption = None,
    mask: MaskOption = True,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    input_format: InputFormat = None,
    encoding: EncodingOption = None,
    current_law: CurrentLawOption = False,
) -> None:
    """The rows of `ingest`."""
    from subsumo import batch
    from subsumo.formats.tables.rows import Columns
    from subsumo.report.spreadsheet import case_row

    columns = Columns(id=id_column, text=text_column, articles=label_column)
    job = batch.Ingest(
        laws=law or (),
        mask=mask,
        current_law=current_law,
        columns=columns,
        input_format=input_format,
        encoding=encoding,
    )
    _run(job, paths, output, workers, scheduler, shard_size, time_limit, lambda row: [case_row(row)])


@app.command()
def wikipedia(
    paths: Paths,
    output: Output,
    workers: Workers = None,
    scheduler: Scheduler = None,
    shard_size: ShardSize = _SHARD_SIZE,
    time_limit: TimeLimit = _TIME_LIMIT,
    types: TypesOption = None,
    ontology: OntologyOption = None,
) -> None:
    """The rows of `wikipedia`."""
    from subsumo import batch
    from subsumo.entities import Ontology
    from subsumo.report.spreadsheet import mention_rows

    job = batch.Wikipedia(types=types, ontology=Ontology.load(ontology))
    _run(job, paths, output, workers, scheduler, shard_size, time_limit, mention_rows)


def _run(
    job: "Job",
    paths: list[str],
    output: str,
    workers: int | None,
    scheduler: str | None,
    size: int,
    time_limit: float = _TIME_LIMIT,
    as_cells: "Callable[[Any], Iterable[Cells]]" = lambda row: [vars(row)],
) -> None:
    """A spreadsheet is made from the shards, which stay beside it for a rerun. `as_cells` is given each `_Stored`."""
    from subsumo import batch
    from subsumo.batch.folder import SKIPPED
    from subsumo.formats.output import check_not_an_input

    sheet = Path(output) if extension(output) in (".csv", ".xlsx") and not Path(output).is_dir() else None
    if sheet:
        if is_url(output):
            raise OptionError(Message("sheet_at_url", name=output))
        check_not_an_input(sheet, paths)
        output = f"{output}.shards"
    with showing_progress():
        summary = batch.run(
            job, *paths, output=output, workers=workers, scheduler=scheduler, shard_size=size, time_limit=time_limit
        )
    say(f"{output} has {counted(summary.rows, 'row')} in {counted(summary.shards, 'shard')}.", "bold")
    if summary.reused:
        say(Message("shards_reused", count=summary.reused))
    if summary.removed:
        say(Message("shards_removed", count=summary.removed))
    if summary.skipped:
        say(f"Skipped {counted(summary.skipped.total(), 'document')}. {SKIPPED} there names each.")
    say_reasons(summary.skipped)
    if sheet:
        from subsumo.cli.rows import write_rows

        # Bytes, because they split only at real line breaks.
        lines = (
            line for shard in sorted(Path(output).glob("part-*.jsonl")) for line in shard.read_bytes().splitlines()
        )
        rows = (json.loads(line, object_hook=_Stored) for line in lines)
        write_rows(rows, sheet, format_for(sheet, RowsFormat), paths, as_cells=as_cells)
        say(f"Saved {sheet}.")


class _Stored(dict[str, Any]):
    """A JSON object that can stand in for the record that it was written from."""

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        vars(self).update(fields)
