"""`subsumo analyze`."""

from typing import Annotated

import typer

from subsumo.cli.console import Tally, show, showing_progress
from subsumo.cli.options import Format, FormatOption, IdColumn, InputFormat, OutputOption, RecallBias, TextColumn
from subsumo.errors import InputError
from subsumo.progress import tracked
from subsumo.report.plain import plain


def analyze(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Facts or whole judgments: files, folders or -.")
    ],
    model: Annotated[
        str | None, typer.Option(help="A model's folder or a bundled name. By default, chosen by the text's language.")
    ] = None,
    statute: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="A statute or catalogue, to show each article's text. May repeat."),
    ] = None,
    tagger: Annotated[str | None, typer.Option(help="An entity tagger: a folder or a bundled name.")] = None,
    recall_bias: RecallBias = 0.0,
    format_: FormatOption = Format.TEXT,
    output: OutputOption = None,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    input_format: InputFormat = None,
) -> None:
    """Say which articles apply to each case, which it cites, and which entities it mentions."""
    from subsumo.analysis import Analyzer
    from subsumo.courts.catalogues import read_catalogue
    from subsumo.formats.output import json_line, open_output
    from subsumo.formats.readers import Reader
    from subsumo.formats.rows import Columns
    from subsumo.records import Analysis
    from subsumo.report.terminal import DISCLAIMER, analysis_view

    analyzer, tally = (
        Analyzer(model, statute=read_catalogue(*statute or ()), tagger=tagger, recall_bias=recall_bias),
        Tally(),
    )
    reader = Reader(Columns(id=id_column, text=text_column), input_format, tally.fail)
    with open_output(output, files) as stream, showing_progress(bars=not stream.isatty()):
        for document in tracked("Analysing", reader.documents(*files)):
            try:
                analysis = analyzer(document)
                tally.done += 1
            except InputError as error:
                tally.skip(document.id, error)
                if format_ is Format.TEXT:
                    continue
                analysis = Analysis(id=document.id, text=document.text, warnings=(str(error),))
            if format_ is Format.JSON:
                stream.write(json_line(analysis.to_dict()))
            else:
                show(analysis_view(analysis), stream)
        tally.close(files)
        if format_ is Format.TEXT:
            show(plain(DISCLAIMER, "dim"), stream)
    if tally.failed:
        raise typer.Exit(1)
