"""Writing results without losing an input or the earlier results."""

import gzip
import json
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

from subsumo.errors import OptionError, OutputError
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.formats.remote import location
from subsumo.messages import Message

# JSON leaves these as they are. But a terminal obeys the controls and the marks that reverse text, and some readers,
# such as Python's splitlines, end a line at U+0085, U+2028 and U+2029.
_PLAIN_ASCII = bytes(range(0x7F))
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def check_not_an_input(path: Path, inputs: Iterable[str]) -> None:
    """Refuse a file that is one of `inputs`, or that would be read from a folder among them.

    This goes by names, so it can refuse before any work is done. The command also watches what it really opens.
    """
    if path.is_file() and any(_is_read_from(Path(location(name)), path) for name in inputs if name):
        raise OptionError(Message("output_is_input", path=path))


def _is_read_from(named: Path, file: Path) -> bool:
    if not named.is_dir():
        return named.exists() and named.samefile(file)
    file = file.resolve()
    is_listed = file.is_relative_to(named) and not any(part[0] == "." for part in file.relative_to(named).parts)
    return is_listed and extension(file.name) in BY_EXTENSION


@contextmanager
def open_output(path: Path | None, inputs: Iterable[str] = ()) -> Iterator[IO[str]]:
    """A stream to a file that takes the place of an earlier one only when it is whole.

    It is written as NAME.partial, or as NAME.2.partial and so on if that name is taken. After a failure the earlier
    file is as it was, and the partial one holds the rows so far.

    Args:
        path: The file, which is gzipped if its name ends in .gz. None and "-" are standard output.
        inputs: Files and folders that must not be written over.

    Example:
        >>> with open_output(Path("rows.jsonl")) as stream:
        ...     stream.writelines([json_line({"id": 1})])
        >>> Path("rows.jsonl").read_text()
        '{"id": 1}\\n'
    """
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    check_not_an_input(path, inputs)
    try:
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            with _opened(path, path) as stream:
                yield stream
        else:
            yield from _replacing(path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(Message("cannot_write", path=path, reason=error.strerror)) from error


def _replacing(path: Path) -> Iterator[IO[str]]:
    target, is_empty = path.resolve(), False
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = _new_partial(target)
    try:
        with _opened(partial, path) as stream:
            with suppress(OSError):  # There may be no earlier file, and some drives have no permissions.
                shutil.copymode(target, partial)
            try:
                yield stream
            finally:
                is_empty = not stream.tell()
        partial.replace(target)
    except BaseException as error:
        if is_empty:
            partial.unlink(missing_ok=True)
        else:
            error.add_note(Message("results_so_far", path=partial))
        raise


def _new_partial(target: Path) -> Path:
    """An empty file beside `target`, under a name that nothing had."""
    numbers, infix = count(2), ""
    while True:
        partial = target.with_name(f"{target.name}{infix}.partial")
        with suppress(FileExistsError):
            partial.touch(exist_ok=False)
            return partial
        infix = f".{next(numbers)}"


def _opened(file: Path, name: Path) -> IO[str]:
    opener = gzip.open if name.suffix.lower() == ".gz" else open
    return opener(file, "wt", encoding="utf-8", errors="backslashreplace", newline="\n")


def json_line(row: Mapping[str, object]) -> str:
    """A row as one line of JSON, which is safe to show in a terminal."""
    line = _ENCODER.encode(row) + "\n"
    # Dropping what is plain is several times as quick as searching it.
    if not _UNSAFE_IN_JSON.search(line.encode(errors="ignore").translate(None, _PLAIN_ASCII).decode()):
        return line
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
