"""How every command writes its rows: as JSON Lines, CSV or a workbook."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TextIO, TypeVar, cast

from subsumo.cli.console import for_stream
from subsumo.cli.options import CorpusFormat, RowsFormat, format_for
from subsumo.errors import OptionError
from subsumo.formats.extensions import extension
from subsumo.formats.output import json_line, open_output
from subsumo.messages import Message
from subsumo.records import Annotated
from subsumo.report.spreadsheet import Cells, Sheet, mention_rows

_Record = TypeVar("_Record")


def write_rows(
    records: Iterable[_Record],
    output: Path | None,
    format_: str,
    inputs: Iterable[str],
    *,
    as_cells: Callable[[_Record], Iterable[Cells]],
    as_json: Callable[[Any], Mapping[str, object]] = lambda record: record.to_dict(),
) -> None:
    """Write each record as a line of JSON, or as the rows of a spreadsheet that `as_cells` makes of it.

    `format_` is one of `RowsFormat`. If `records` raises, an earlier file at `output` stays as it was.
    """
    if format_ == RowsFormat.JSON:
        with open_output(output, inputs) as stream:
            stream.writelines(json_line(as_json(record)) for record in records)
        return
    with open_sheet(output, format_, inputs) as write:
        for record in records:
            for row in as_cells(record):
                write(row)


@contextmanager
def open_sheet(output: Path | None, format_: str, inputs: Iterable[str] = ()) -> Iterator[Callable[[Cells], None]]:
    """What writes a row of a workbook if `format_` is "xlsx", and else of CSV."""
    with open_output(output, inputs) as stream:
        if format_ != RowsFormat.XLSX:
            yield Sheet(stream).write
            return
        from subsumo.report.workbook import open_workbook

        with open_workbook(for_workbook(stream)) as workbook:
            yield workbook.write


def for_workbook(stream: IO[str]) -> IO[bytes]:
    """The bytes under an output, unless it is a terminal."""
    if stream.isatty():
        raise OptionError(Message("workbook_on_terminal"))
    return cast(TextIO, stream).buffer


def write_corpus(
    documents: Iterable[Annotated], output: Path | None, format_: CorpusFormat | None, inputs: Iterable[str]
) -> None:
    """As `write_rows`, or as CoNLL. With no `format_`, the output's ending tells it."""
    from subsumo.formats.corpora.annotated import CONLL_ENDINGS
    from subsumo.formats.corpora.conll import conll_lines

    is_conll = extension(str(output)) in CONLL_ENDINGS
    format_ = format_ or (CorpusFormat.CONLL if is_conll else format_for(output, CorpusFormat))
    if format_ is not CorpusFormat.CONLL:
        write_rows(documents, output, format_, inputs, as_cells=mention_rows)
        return
    with open_output(output, inputs) as stream:
        lines = (line for document in documents for line in conll_lines(document))
        stream.writelines(for_stream(lines, stream))


def is_terminal(output: Path | None) -> bool:
    """Whether the results go to the terminal, where a progress bar would garble them."""
    return (output is None or str(output) == "-") and sys.stdout.isatty()
