"""`subsumo ingest` and `subsumo statute`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from subsumo.cli.console import say, say_reasons, say_skipped, showing_progress, warn
from subsumo.cli.options import (
    CurrentLawOption,
    EncodingOption,
    IdColumn,
    InputFormat,
    LabelColumn,
    LawOption,
    MaskOption,
    OutputOption,
    RowsFormat,
    RowsFormatOption,
    TextColumn,
    format_for,
)
from subsumo.errors import InputError
from subsumo.messages import Message, at, counted
from subsumo.records import DecidedCase


def ingest(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files or folders; - is standard input.")],
    output: OutputOption = None,
    law: LawOption = None,
    min_cases: Annotated[int, typer.Option(min=1, help="Drop articles that fewer cases have.")] = 1,
    mask: MaskOption = True,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    input_format: InputFormat = None,
    current_law: CurrentLawOption = False,
    encoding: EncodingOption = None,
    format_: RowsFormatOption = None,
) -> None:
    """Turn judgments into training cases: the facts, and the articles that the court applied."""
    from subsumo.cli.rows import is_terminal, write_rows
    from subsumo.formats.tables.rows import Columns
    from subsumo.ingestion import Ingestion
    from subsumo.report.spreadsheet import case_row

    ingestion = Ingestion(
        laws=law or (),
        min_cases=min_cases,
        mask=mask,
        current_law=current_law,
        columns=Columns(id=id_column, text=text_column, articles=label_column),
        input_format=input_format,
        encoding=encoding,
        on_skip=say_skipped,
    )

    def cases() -> Iterator[DecidedCase]:
        yield from ingestion.run(*paths)
        say(f"Read {ingestion.read:,}, kept {ingestion.kept:,}, skipped {ingestion.skipped.total():,}.", "bold")
        say_reasons(ingestion.skipped)
        if not ingestion.kept:
            raise InputError(at(", ".join(paths), Message("nothing_usable" if ingestion.read else "no_text")))

    format_ = format_ or format_for(output, RowsFormat)
    with showing_progress(bars=not is_terminal(output)):
        write_rows(cases(), output, format_, paths, as_cells=lambda case: [case_row(case)])


def statute(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Published statutes, a law to a file.")],
    output: OutputOption = None,
    law: Annotated[str, typer.Option(help="The law's name, for the ids, where its title is missing.")] = "",
    cases: Annotated[str | None, typer.Option(metavar="FILE", help="Keep only the articles of these cases.")] = None,
    encoding: EncodingOption = None,
    format_: RowsFormatOption = None,
) -> None:
    """Turn statutes into a catalogue of articles."""
    from subsumo.cli.rows import write_rows
    from subsumo.courts.catalogues import read_catalogue
    from subsumo.formats.readers import read_cases
    from subsumo.report.spreadsheet import article_row

    format_ = format_ or format_for(output, RowsFormat)
    articles = read_catalogue(*files, law=law, encoding=encoding)
    if cases:
        cited = {article for case in read_cases(cases, encoding=encoding) for article in case.articles}
        articles = [article for article in articles if article.id in cited]
        if not articles:
            raise InputError(Message("no_article_of_statute", cases=cases, files=", ".join(files)))
        if missing := sorted(cited - {article.id for article in articles}):
            warn(Message("articles_not_in_statute", count=len(missing), first=missing[0]))
    write_rows(articles, output, format_, [*files, cases or ""], as_cells=lambda article: [article_row(article)])
    say(f"{counted(len(articles), 'article')}, from {articles[0].id} to {articles[-1].id}.")
