"""`subsumo analyze`."""

from typing import Annotated

import typer

from subsumo.cli.console import Format, FormatOption, OutputOption, Tally, show, showing_progress
from subsumo.errors import LanguageError, NoTextError
from subsumo.progress import tracked
from subsumo.report.plain import plain


def analyze(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="The facts of one case, or many cases.")],
    model: Annotated[
        str | None, typer.Option(help="A model's folder or a bundled name. By default, chosen by the text's language.")
    ] = None,
    format_: FormatOption = Format.TEXT,
    output: OutputOption = None,
) -> None:
    """Say which articles apply to each case."""
    from subsumo.analysis import Analyzer
    from subsumo.formats.output import json_line, open_output
    from subsumo.formats.readers import read_documents
    from subsumo.records import Analysis
    from subsumo.report.terminal import DISCLAIMER, analysis_view

    analyzer, tally = Analyzer(model), Tally()
    with open_output(output, files) as stream, showing_progress(bars=not stream.isatty()):
        for document in tracked("Analysing", read_documents(*files)):
            try:
                analysis = analyzer(document)
                tally.done += 1
            except (NoTextError, LanguageError) as error:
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
