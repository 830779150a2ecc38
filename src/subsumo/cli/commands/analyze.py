"""`subsumo analyze`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from subsumo.cli.analysis_options import with_analysis_flags
from subsumo.cli.console import Tally, for_stream, show, showing_progress
from subsumo.cli.options import (
    AnalysisFormat,
    EncodingOption,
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
    encoding: EncodingOption = None,
    **options: Any,
) -> None:
    """Say which articles apply to each case and why, what it cites and mentions, and which cases are like it."""
    from subsumo.cli.rows import is_terminal
    from subsumo.formats.readers import Reader
    from subsumo.formats.tables.rows import Columns
    from subsumo.pipeline.analyzer import Analyzer

    format_ = format_ or format_for(output, AnalysisFormat)
    analyzer, tally = Analyzer(**options), Tally()
    reader = Reader(Columns(id=id_column, text=text_column), input_format, tally.fail, encoding=encoding)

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

    with showing_progress(bars=not is_terminal(output)):
        _write(analyses(), output, format_, [*files, options["precedents"] or ""])
    if tally.failed:
        raise typer.Exit(1)


def _write(analyses: Iterable[Analysis], output: Path | None, format_: AnalysisFormat, inputs: list[str]) -> None:
    from subsumo.cli.rows import write_rows
    from subsumo.formats.output import open_output
    from subsumo.report import spreadsheet, terminal, wording

    match format_:
        case AnalysisFormat.HTML:
            from subsumo.report.html import analysis_report

            with open_output(output, inputs) as stream:
                stream.writelines(for_stream(analysis_report(analyses), stream))
        case AnalysisFormat.TEXT:
            with open_output(output, inputs) as stream:
                for analysis in (analysis for analysis in analyses if analysis.model):
                    show(terminal.analysis_view(analysis), stream)
                show(plain(wording.DISCLAIMER, "dim"), stream)
        case _:
            write_rows(analyses, output, format_, inputs, as_cells=lambda one: [spreadsheet.analysis_row(one)])
