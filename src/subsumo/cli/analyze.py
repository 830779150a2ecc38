"""`subsumo analyze`."""

from collections.abc import Iterable, Iterator
from typing import IO, Annotated, Any

import typer

from subsumo.cli.analysis_options import with_analysis_flags
from subsumo.cli.console import Tally, show, showing_progress
from subsumo.cli.options import (
    AnalysisFormat,
    IdColumn,
    InputFormat,
    OutputOption,
    TextColumn,
    by_extension,
    format_for,
)
from subsumo.errors import InputError
from subsumo.progress import tracked
from subsumo.records import Analysis
from subsumo.report.plain import plain


@with_analysis_flags
def analyze(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Facts or whole judgments: files, folders or -.")
    ],
    format_: Annotated[AnalysisFormat | None, by_extension()] = None,
    output: OutputOption = None,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    input_format: InputFormat = None,
    **options: Any,
) -> None:
    """Say which articles apply to each case and why, what it cites and mentions, and which cases are like it."""
    from subsumo.formats.output import open_output
    from subsumo.formats.readers import Reader
    from subsumo.formats.tables.rows import Columns
    from subsumo.pipeline.analyzer import Analyzer

    analyzer, tally = Analyzer(**options), Tally()
    reader = Reader(Columns(id=id_column, text=text_column), input_format, tally.fail)

    def analyses() -> Iterator[Analysis]:
        for document in tracked("Analysing", reader.documents(*files)):
            try:
                analysis = analyzer(document)
                tally.done += 1
            except InputError as error:
                tally.skip(document.id, error)
                analysis = Analysis.refused(document, error)
            yield analysis
        tally.close(files)

    with (
        open_output(output, [*files, options["precedents"] or ""]) as stream,
        showing_progress(bars=not stream.isatty()),
    ):
        _write(analyses(), format_ or format_for(output, AnalysisFormat), stream)
    if tally.failed:
        raise typer.Exit(1)


def _write(analyses: Iterable[Analysis], format_: AnalysisFormat, stream: IO[str]) -> None:
    from subsumo.formats.output import json_line
    from subsumo.report import spreadsheet, terminal, wording

    match format_:
        case AnalysisFormat.JSON:
            stream.writelines(json_line(analysis.to_dict()) for analysis in analyses)
        case AnalysisFormat.HTML:
            from subsumo.report.html import analysis_report

            stream.writelines(analysis_report(analyses))
        case AnalysisFormat.CSV:
            sheet = spreadsheet.Sheet(stream)
            for analysis in analyses:
                sheet.write(spreadsheet.analysis_row(analysis))
        case AnalysisFormat.TEXT:
            for analysis in (analysis for analysis in analyses if analysis.model):
                show(terminal.analysis_view(analysis), stream)
            show(plain(wording.DISCLAIMER, "dim"), stream)
