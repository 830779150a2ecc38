"""`subsumo anonymize` and `subsumo batch anonymize`."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from subsumo.cli.commands import batch
from subsumo.cli.console import Tally, say, showing_progress
from subsumo.cli.options import EncodingOption, IdColumn, InputFormat, TextColumn, format_for
from subsumo.errors import OptionError
from subsumo.formats.extensions import extension
from subsumo.messages import Message, counted

if TYPE_CHECKING:
    from subsumo.anonymization.files.reading import Result


class Level(StrEnum):
    COURT = "court"
    STRICT = "strict"


class CopyFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"
    DOCX = "docx"
    CSV = "csv"
    XLSX = "xlsx"


LevelOption = Annotated[
    Level,
    typer.Option(case_sensitive=False, help="As for publishing; or strict, to hide dates, places and all names too."),
]
Hide = Annotated[list[str] | None, typer.Option(metavar="WORD", help="Hide this as well. May repeat.")]
Keep = Annotated[list[str] | None, typer.Option(metavar="WORD", help="Leave this as it is. May repeat.")]
HideFile = Annotated[str | None, typer.Option(metavar="FILE", help="Words to hide, one a line.")]
KeepFile = Annotated[str | None, typer.Option(metavar="FILE", help="Words to keep, one a line.")]


def anonymize(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files or folders; - is standard input.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file, or a folder that gets a copy of each input.")
    ] = None,
    level: LevelOption = Level.COURT,
    key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the mapping here, and reuse it. Keep this file private.")
    ] = None,
    hide: Hide = None,
    keep: Keep = None,
    hide_file: HideFile = None,
    keep_file: KeepFile = None,
    format_: Annotated[
        CopyFormat | None,
        typer.Option(
            "--format", case_sensitive=False, help="By default, by the output's ending. html is for checking."
        ),
    ] = None,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    input_format: InputFormat = None,
    encoding: EncodingOption = None,
) -> None:
    """Make copies without names and other identifiers. It can miss a name, so check each before you share it."""
    from subsumo import progress
    from subsumo.anonymization import Anonymizer, Key
    from subsumo.anonymization.files.reading import results_of
    from subsumo.cli.copies import write_file, write_folder
    from subsumo.cli.rows import is_terminal
    from subsumo.formats.readers import Reader
    from subsumo.formats.tables.rows import Columns

    output = None if str(output) == "-" else output
    folder = _folder(output, format_)
    format_ = format_ or (format_for(output, CopyFormat) if output and not folder else None)
    if key and output and key.resolve().is_relative_to(output.resolve()):
        raise OptionError(Message("key_among_copies", path=key))
    words = {"hide": _words(hide, hide_file, encoding), "keep": _words(keep, keep_file, encoding)}
    anonymizer = Anonymizer(
        level=level.value, hide=words["hide"], keep=words["keep"], key=Key.load(key) if key else None
    )
    tally, kinds = Tally(), Counter[str]()
    reader = Reader(Columns(id=id_column, text=text_column), input_format, tally.fail, encoding=encoding)
    # Listed first, so that no copy is read as an input. Nor is the key, which may lie among the originals.
    files = [name for name in reader.files(*paths) if not key or Path(name).resolve() != key.resolve()]
    as_word = bool(folder) or format_ in (CopyFormat.DOCX, CopyFormat.HTML)

    def results() -> "Iterator[Result]":
        advance = progress.task("Anonymising", None)
        for result in (one for name in files for one in results_of(name, reader, anonymizer, as_word=as_word)):
            tally.done += 1
            kinds.update(one.kind for replacements in result.content.copy.replacements for one in replacements)
            advance()
            yield result
        tally.close(paths)

    if key and anonymizer.key:
        anonymizer.key.save(key)  # So that a key which cannot be written stops the work before it starts.
    try:
        with showing_progress(bars=not is_terminal(output)):
            if folder:
                write_folder(results(), folder, paths)
            else:
                write_file(results(), output, format_ and format_.value, paths)
    finally:
        if key and anonymizer.key:
            anonymizer.key.save(key)
    listed = ", ".join(counted(count, kind.replace("_", " ")) for kind, count in kinds.most_common())
    made = f"Made {counted(kinds.total(), 'replacement')} in {counted(tally.done, 'document')}"
    say(f"{made}: {listed}." if listed else f"{made}.", "bold")
    say(Message("anonymizer_can_miss"), "yellow")
    if tally.failed:
        raise typer.Exit(1)


def batch_anonymize(
    paths: batch.Paths,
    output: Annotated[str, typer.Option("--output", "-o", metavar="DIR", help="A folder or URL for the results.")],
    level: LevelOption = Level.COURT,
    hide: Hide = None,
    keep: Keep = None,
    hide_file: HideFile = None,
    keep_file: KeepFile = None,
    workers: batch.Workers = None,
    scheduler: batch.Scheduler = None,
    shard_size: batch.ShardSize = batch._SHARD_SIZE,
    time_limit: batch.TimeLimit = batch._TIME_LIMIT,
    id_column: IdColumn = None,
    text_column: TextColumn = None,
    input_format: InputFormat = None,
    encoding: EncodingOption = None,
) -> None:
    """The rows of `anonymize`. It can miss a name, so check them before you share them."""
    from subsumo.batch.anonymization import Anonymize
    from subsumo.formats.tables.rows import Columns

    job = Anonymize(
        columns=Columns(id=id_column, text=text_column),
        input_format=input_format,
        encoding=encoding,
        level=level.value,
        hide=_words(hide, hide_file, encoding),
        keep=_words(keep, keep_file, encoding),
    )

    def as_cells(row: dict[str, object]) -> list[dict[str, object]]:
        return [{"id": row["id"], "text": row.get("text")}]

    batch._run(job, paths, output, workers, scheduler, shard_size, time_limit, as_cells)
    say(Message("share_only_the_parts"), "yellow")
    say(Message("anonymizer_can_miss"), "yellow")


def _folder(output: Path | None, format_: CopyFormat | None) -> Path | None:
    """The output, if it is a folder: one that exists, or a new name that has no ending and no format."""
    if output and output.is_dir() and format_:
        raise OptionError(Message("format_needs_a_file", path=output))
    is_new = output and not (format_ or output.exists() or extension(output.name)[1:2].isalpha())
    return output if output and (output.is_dir() or is_new) else None


def _words(given: list[str] | None, file: str | None, encoding: str | None) -> list[str]:
    from subsumo.formats.readers import Reader

    listed = Reader(kind="txt", encoding=encoding).documents(file) if file else ()
    return [*(given or ()), *(line for document in listed for line in document.text.splitlines())]
