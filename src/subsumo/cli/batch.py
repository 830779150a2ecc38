"""`subsumo batch analyze|ingest|wikipedia`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from subsumo.cli.analysis_options import with_analysis_flags
from subsumo.cli.console import say, showing_progress
from subsumo.cli.options import (
    CurrentLawOption,
    IdColumn,
    InputFormat,
    LabelColumn,
    LawOption,
    MaskOption,
    OntologyOption,
    TextColumn,
    TypesOption,
)

if TYPE_CHECKING:
    from subsumo.batch import Job

app = typer.Typer(no_args_is_help=True, help="Go through an archive on many processes or a cluster. A rerun resumes.")

Paths = Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, or URLs such as s3://court/2024.")]
Output = Annotated[str, typer.Option("--output", "-o", metavar="DIR", help="The folder or URL for the results.")]
Workers = Annotated[int | None, typer.Option(min=1, help="Local processes. By default one a core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use this running Dask scheduler instead.")]
_SHARD_SIZE = 200
ShardSize = Annotated[int, typer.Option(min=1, help="About how many documents go in one file of results.")]


@app.command()
@with_analysis_flags
def analyze(
    paths: Paths,
    output: Output,
    workers: Workers = None,
    scheduler: Scheduler = None,
    shard_size: ShardSize = _SHARD_SIZE,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    input_format: InputFormat = None,
    **options: Any,
) -> None:
    """The rows of `analyze --format json`."""
    from subsumo import batch
    from subsumo.formats.tables.rows import Columns

    job = batch.Analyze(columns=Columns(id=id_column, text=text_column), input_format=input_format, **options)
    _run(job, paths, output, workers, scheduler, shard_size)


@app.command()
def ingest(
    paths: Paths,
    output: Output,
    workers: Workers = None,
    scheduler: Scheduler = None,
    shard_size: ShardSize = _SHARD_SIZE,
    law: LawOption = None,
    mask: MaskOption = True,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    input_format: InputFormat = None,
    current_law: CurrentLawOption = False,
) -> None:
    """The rows of `ingest`."""
    from subsumo import batch
    from subsumo.formats.tables.rows import Columns

    columns = Columns(id=id_column, text=text_column, articles=label_column)
    job = batch.Ingest(laws=law or (), mask=mask, current_law=current_law, columns=columns, input_format=input_format)
    _run(job, paths, output, workers, scheduler, shard_size)


@app.command()
def wikipedia(
    paths: Paths,
    output: Output,
    workers: Workers = None,
    scheduler: Scheduler = None,
    shard_size: ShardSize = _SHARD_SIZE,
    types: TypesOption = None,
    ontology: OntologyOption = None,
) -> None:
    """The rows of `wikipedia`."""
    from subsumo import batch
    from subsumo.entities import Ontology

    _run(batch.Wikipedia(types=types, ontology=Ontology.load(ontology)), paths, output, workers, scheduler, shard_size)


def _run(job: "Job", paths: list[str], output: str, workers: int | None, scheduler: str | None, size: int) -> None:
    from subsumo import batch
    from subsumo.batch.folder import SKIPPED

    with showing_progress():
        summary = batch.run(job, *paths, output=output, workers=workers, scheduler=scheduler, shard_size=size)
    say(f"{output} has {summary.rows:,} rows in {summary.shards:,} shard(s).", "bold")
    if summary.reused:
        say(f"{summary.reused:,} shard(s) were done already.")
    if summary.removed:
        say(f"Removed {summary.removed:,} earlier shard(s), as the inputs, the model or the options have changed.")
    if summary.skipped:
        say(f"Skipped {summary.skipped.total():,} document(s). {SKIPPED} there names each.")
    for reason, count in summary.skipped.most_common():
        say(f"{count:>8,}  {reason}")
