"""`subsumo analyze`."""

from collections.abc import Iterable, Iterator
from typing import IO, Annotated

import typer

from subsumo.cli.console import Tally, show, showing_progress
from subsumo.cli.options import (
    AnalysisFormat,
    IdColumn,
    InputFormat,
    ModelOption,
    OutputOption,
    PrecedentsOption,
    PrecisionOption,
    RecallBias,
    RecallOption,
    SimilarOption,
    StatuteOption,
    TaggerOption,
    TextColumn,
    by_extension,
    format_for,
)
from subsumo.errors import InputError
from subsumo.progress import tracked
from subsumo.records import Analysis
from subsumo.report.plain import plain


def analyze(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Facts or whole judgments: files, folders or -.")
    ],
    model: ModelOption = None,
    precedents: PrecedentsOption = None,
    similar: SimilarOption = 5,
    statute: StatuteOption = None,
    precision: PrecisionOption = None,
    recall: RecallOption = None,
    tagger: TaggerOption = None,
    recall_bias: RecallBias = 0.0,
    format_: Annotated[AnalysisFormat | None, by_extension()] = None,
    output: OutputOption = None,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    input_format: InputFormat = None,
) -> None:
    """Say which articles apply to each case and why, what it cites and mentions, and which cases are like it."""
    from subsumo.courts.catalogues import read_catalogue
    from subsumo.formats.output import open_output
    from subsumo.formats.readers import Reader
    from subsumo.formats.tables.rows import Columns
    from subsumo.pipeline.analyzer import Analyzer

    articles, tally = read_catalogue(*statute or ()), Tally()
    analyzer = Analyzer(
        model,
        statute=articles,
        tagger=tagger,
        recall_bias=recall_bias,
        precedents=precedents,
        similar=similar,
        precision=precision,
        recall=recall,
    )
    reader = Reader(Columns(id=id_column, text=text_column), input_format, tally.fail)

    def analyses() -> Iterator[Analysis]:
        for document in tracked("Analysing", reader.documents(*files)):
            try:
                analysis = analyzer(document)
                tally.done += 1
            except InputError as error:
                tally.skip(document.id, error)
                analysis = Analysis(id=document.id, text=document.text, warnings=(str(error),))
            yield analysis
        tally.close(files)

    with open_output(output, [*files, precedents or ""]) as stream, showing_progress(bars=not stream.isatty()):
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
