"""What the commands share: messages and progress on standard error, results on standard output."""

import logging
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from rich.console import Console, RenderableType
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from subsumo import progress
from subsumo.errors import InputError
from subsumo.messages import Message, at
from subsumo.report.plain import escaped, plain

_SECONDS_BETWEEN_LINES = 15


_errors = Console(stderr=True, soft_wrap=True)


def say(message: object, style: str = "") -> None:
    _errors.print(plain(message, style))


def warn(message: object) -> None:
    say(f"Warning: {message}", "yellow")


def say_skipped(name: object, reason: str, detail: str) -> None:
    say(f"Skipped {detail or f'{name}: {reason}.'}")


def say_reasons(skipped: Counter[str]) -> None:
    """How many documents were skipped for each reason."""
    for reason, count in skipped.most_common():
        say(f"{count:>8,}  {reason}")


class _Once(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        self.setLevel(logging.CRITICAL)
        say(record.getMessage(), "dim")


def announce_compiling() -> None:
    """Tell someone who is waiting at a terminal when the first kernel has to be compiled."""
    log = logging.getLogger("subsumo.kernels")
    if _errors.is_terminal and not log.handlers:
        log.setLevel(logging.INFO)
        log.addHandler(_Once())


def show(view: RenderableType, stream: IO[str]) -> None:
    Console(file=stream, width=None if stream.isatty() else 120).print(view)


def for_stream(parts: Iterable[str], stream: IO[str]) -> Iterable[str]:
    """The parts of a file that holds users' text as it is. On a terminal, their escape codes are spelled out."""
    return map(escaped, parts) if stream.isatty() else parts


@dataclass
class Tally:
    """Counts skipped documents aloud, and fails when none was usable."""

    done: int = 0
    skipped: int = 0
    failed: bool = False

    def skip(self, name: object, reason: object) -> None:
        self.skipped += 1
        warn(f"{name}: {reason}")

    def fail(self, error: InputError) -> None:
        """Name a file or row that cannot be read, and go on."""
        self.skipped += 1
        self.failed = True
        say(f"Error: {error}", "red")

    def close(self, inputs: Iterable[str]) -> None:
        if not self.done:
            raise InputError(at(", ".join(inputs), Message("nothing_usable" if self.skipped else "no_text")))
        if self.skipped:
            say(f"Skipped {self.skipped:,} of {self.done + self.skipped:,} documents.")


@contextmanager
def showing_progress(*, bars: bool = True) -> Iterator[None]:
    """Bars on a terminal; in a log, a line as each task starts and now and then while it lasts."""
    if not (bars and _errors.is_terminal):
        with progress.reported_to(_log_lines):
            yield
        return
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=_errors, transient=True, redirect_stdout=False) as display:

        def add_bar(description: str, steps: int | None) -> progress.Advance:
            bar = display.add_task(description, total=steps)
            return lambda: display.advance(bar)

        with progress.reported_to(add_bar):
            yield


def _log_lines(description: str, steps: int | None) -> progress.Advance:
    done, last = 0, time.monotonic()
    if steps:
        say(f"{description}...")

    def advance() -> None:
        nonlocal done, last
        done += 1
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            say(f"{description}: {done / steps:.0%}" if steps else f"{description}: {done:,}")

    return advance
