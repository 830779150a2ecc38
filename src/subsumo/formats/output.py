"""Writing results without losing the earlier ones."""

import gzip
import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from subsumo.errors import OptionError, OutputError
from subsumo.formats.remote import location
from subsumo.messages import Message


def check_not_an_input(path: Path, inputs: Iterable[str]) -> None:
    if path.exists() and any(own.is_file() and path.samefile(own) for own in map(Path, map(location, inputs))):
        raise OptionError(Message("output_is_input", path=path))


@contextmanager
def open_output(path: Path | None, inputs: Iterable[str] = ()) -> Iterator[IO[str]]:
    """A stream to `path`, gzipped if its name ends in .gz, or to standard output for None and "-".

    It is written as NAME.partial and renamed when whole. After a failure an earlier file at `path` is as it
    was, and the partial one holds the rows so far.
    """
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    check_not_an_input(path, inputs)
    is_special = path.exists() and not path.is_file()
    target = path if is_special else path.resolve()
    partial = path if is_special else target.with_name(f"{target.name}.partial")
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    started = False
    try:
        partial.parent.mkdir(parents=True, exist_ok=True)
        with opener(partial, "wt", encoding="utf-8", errors="backslashreplace", newline="\n") as stream:
            try:
                yield stream
            finally:
                started = is_special or stream.tell() > 0
        if not is_special:
            partial.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(Message("cannot_write", path=path, reason=error.strerror)) from error
    except BaseException as error:
        if not started:
            partial.unlink()
        elif not is_special:
            error.add_note(f"The results so far are in {partial}.")
        raise


def json_line(row: Mapping[str, object]) -> str:
    # These three end a line for some readers, such as Python's splitlines, though not for JSON.
    line = json.dumps(row, ensure_ascii=False)
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"
