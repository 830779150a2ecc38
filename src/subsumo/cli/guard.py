"""No command writes over a file that it reads.

A command does not list its inputs for this. Its arguments are compared with its output before it starts. Then Python
reports each file that is opened, and the command stops at one that its output would replace, however it was reached.
"""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import IO, Any, TypeVar

import typer
from typer.core import TyperCommand

from subsumo.errors import OptionError
from subsumo.formats.output import check_not_an_input
from subsumo.formats.remote import is_url
from subsumo.messages import Message

_Command = TypeVar("_Command", bound=Callable[..., Any])


class App(typer.Typer):
    """A group of commands, each of which is guarded unless it names a class of its own."""

    def command(self, name: str | None = None, **options: Any) -> Callable[[_Command], _Command]:
        options.setdefault("cls", _GuardedCommand)
        return super().command(name, **options)


class _GuardedCommand(TyperCommand):
    def invoke(self, ctx: Any) -> Any:
        values = dict(ctx.params)
        name = next((values.pop(option.name) for option in self.params if "--output" in option.opts), None)
        output = _Output(None if name in (None, "-") else Path(name))
        with _guarded(output):
            for value in values.values() if output.files else ():
                for argument in value if isinstance(value, list | tuple) else [value]:
                    output.check_argument(argument)
            return super().invoke(ctx)


class _Stop(BaseException):
    """Not an `Exception`, so that no reader takes it for a bad file and goes on."""


class _Output:
    """The files at stake, by inode: the one at `path`, those in the folder there, or one to which `>>` appends."""

    def __init__(self, path: Path | None) -> None:
        self._path, self.files = path, dict[int, Path | int]()
        with suppress(OSError, ValueError):
            if path:
                files = filter(Path.is_file, path.iterdir() if path.is_dir() else [path])
                self.files = {file.stat().st_ino: file for file in files}
            elif (status := os.fstat(sys.stdout.fileno())).st_size:
                self.files = {status.st_ino: sys.stdout.fileno()}

    def check(self, read: Any) -> None:
        """Stop if `read`, a path or a descriptor, is one of the files."""
        with suppress(OSError, TypeError, ValueError):
            # The inode of a file that was removed may have gone to another, so a match is checked again.
            if (own := self.files.get(os.stat(read).st_ino)) and os.path.samefile(read, own):  # noqa: PTH116, PTH121
                raise self._stop(own if isinstance(own, Path) else read)

    def check_argument(self, argument: object) -> None:
        """A named file counts even if this run would not open it. One in a named folder is refused before any work."""
        if isinstance(argument, str | Path) and not is_url(argument):
            self.check(argument)
            if self._path and os.path.isdir(argument):  # noqa: PTH112
                check_not_an_input(self._path, [str(argument)])

    def check_content(self, piped: IO[bytes]) -> None:
        """Stop if a pipe brought the bytes of the file at `path`, as `cat` would."""
        if self._path and self._path.is_file() and 0 < self._path.stat().st_size == piped.seek(0, os.SEEK_END):
            piped.seek(0)
            files, self.files = self.files, {}  # This reading of it is no input.
            with self._path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").digest() == hashlib.file_digest(piped, "sha256").digest():  # type: ignore[call-overload]
                    raise self._stop(self._path)
            self.files = files

    def _stop(self, file: Any) -> _Stop:
        if self._path and self._path.is_dir():
            return _Stop(Message("output_holds_input", folder=self._path, name=file.name))
        return _Stop(Message("output_is_input", path="-" if isinstance(file, int) else file))


class _StandardInput:
    """Stands in for `sys.stdin`, which is open already, and checks it when its bytes are first asked for."""

    def __init__(self, output: _Output, stack: ExitStack) -> None:
        self._real, self._output, self._stack = sys.stdin, output, stack

    @cached_property
    def buffer(self) -> IO[bytes]:
        if self._real.buffer.seekable():
            with suppress(OSError):
                self._output.check(self._real.fileno())
            return self._real.buffer
        copy = self._stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(self._real.buffer, copy)
        self._output.check_content(copy)
        copy.seek(0)
        return copy

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


@contextmanager
def _guarded(output: _Output) -> Iterator[None]:
    with ExitStack() as stack:
        if output.files:
            _watched().append(output)
            stack.callback(_watched().remove, output)
            stack.callback(setattr, sys, "stdin", sys.stdin)
            sys.stdin = _StandardInput(output, stack)
        try:
            yield
        except _Stop as stop:
            raise OptionError(*stop.args) from None


@cache
def _watched() -> list[_Output]:
    """The outputs that each opened file is compared with. An audit hook cannot be removed, so there is one for all."""
    outputs: list[_Output] = []

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "sqlite3.connect" or (event == "open" and not arguments[2] & (os.O_WRONLY | os.O_TRUNC)):
            for output in outputs:
                output.check(arguments[0])

    sys.addaudithook(hear)
    return outputs
