"""`subsumo ingest` and `subsumo statute`."""

from typing import Annotated

import typer

from subsumo.cli.console import say, showing_progress, warn
from subsumo.cli.options import (
    CurrentLawOption,
    IdColumn,
    InputFormat,
    LabelColumn,
    LawOption,
    MaskOption,
    OutputOption,
    TextColumn,
)
from subsumo.errors import InputError
from subsumo.messages import Message, at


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
) -> None:
    """Turn judgments into training cases: the facts, and the articles that the court applied."""
    from subsumo.formats.output import json_line, open_output
    from subsumo.formats.tables.rows import Columns
    from subsumo.ingestion import Ingestion

    ingestion = Ingestion(
        laws=law or (),
        min_cases=min_cases,
        mask=mask,
        current_law=current_law,
        columns=Columns(id=id_column, text=text_column, articles=label_column),
        input_format=input_format,
        on_skip=lambda name, reason, detail: say(f"Skipped {detail or f'{name}: {reason}.'}"),
    )
    with open_output(output, paths) as stream:
        with showing_progress(bars=not stream.isatty()):
            stream.writelines(json_line(case.to_dict()) for case in ingestion.run(*paths))
        say(f"Read {ingestion.read:,}, kept {ingestion.kept:,}, skipped {ingestion.skipped.total():,}.", "bold")
        for reason, count in ingestion.skipped.most_common():
            say(f"{count:>8,}  {reason}")
        if not ingestion.kept:
            raise InputError(at(", ".join(paths), Message("nothing_usable" if ingestion.read else "no_text")))


def statute(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Published statutes, a law to a file.")],
    output: OutputOption = None,
    law: Annotated[str, typer.Option(help="The law's name, for the ids, where its title is missing.")] = "",
    cases: Annotated[str | None, typer.Option(metavar="FILE", help="Keep only the articles of these cases.")] = None,
) -> None:
    """Turn statutes into a catalogue of articles."""
    from subsumo.courts.catalogues import read_catalogue
    from subsumo.formats.output import json_line, open_output
    from subsumo.formats.readers import read_cases

    articles = read_catalogue(*files, law=law)
    if cases:
        cited = {article for case in read_cases(cases) for article in case.articles}
        articles = [article for article in articles if article.id in cited]
        if not articles:
            raise InputError(Message("no_article_of_statute", cases=cases, files=", ".join(files)))
        if missing := sorted(cited - {article.id for article in articles}):
            warn(f"The cases have {len(missing):,} more article(s), such as {missing[0]}, that are not in the statute.")
    with open_output(output, [*files, cases or ""]) as stream:
        stream.writelines(json_line(article.to_dict()) for article in articles)
    say(f"{len(articles):,} articles, from {articles[0].id} to {articles[-1].id}.")
