"""`subsumo index`."""

from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from subsumo.cli.console import say, showing_progress
from subsumo.cli.options import EncodingOption, IdColumn, InputFormat, LabelColumn, TextColumn
from subsumo.errors import OptionError
from subsumo.messages import Message, counted

_CASES_TO_TELL_THE_LANGUAGE = 20


def index(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="INDEX", help="A new file, or an index to add to.")],
    cases: Annotated[
        list[str] | None,
        typer.Argument(metavar="CASES...", help="Files, folders or -. With none, the index is brought up to date."),
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="The model that you analyse with. By default the index's own, or a bundled one.")
    ] = None,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    input_format: InputFormat = None,
    encoding: EncodingOption = None,
) -> None:
    """Store decided cases, for `analyze --precedents` to search."""
    from subsumo.formats.readers import Reader
    from subsumo.formats.tables.rows import Columns
    from subsumo.precedents.index import Index
    from subsumo.registry import loading, routing

    if not cases and not output.exists():
        raise OptionError(Message("no_cases_named", output=output))
    reader = Reader(Columns(id=id_column, text=text_column, articles=label_column), input_format, encoding=encoding)
    stored, decided = Index(output), reader.decided_cases(*cases or ())
    if name := model or (stored.model_name if output.exists() and output.stat().st_size else ""):
        loaded = loading.load_article_model(name)
    else:
        first = list(islice(decided, _CASES_TO_TELL_THE_LANGUAGE))
        loaded, decided = routing.bundled_for("\n".join(case.text for case in first)), chain(first, decided)
    with showing_progress():
        added, replaced, skipped, total = stored.add(decided, loaded)
    say(f"Added {added:,}, replaced {replaced:,}, skipped {skipped:,}. {output} has {counted(total, 'case')}.")
