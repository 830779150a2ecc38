"""An input's bytes and text: standard input, compression and encoding."""

import gzip
import io
import re
import shutil
import sys
import tempfile
import warnings
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, cast

from subsumo.errors import InputError, SubsumoWarning, UnreachableError
from subsumo.formats import decoding, limits, remote
from subsumo.messages import Message, at

STANDARD_INPUT = "-"
# NUL, and the lone surrogates that stand for bytes which did not decode.
NOT_TEXT = re.compile("[\0\ud800-\udfff]")

SAMPLE_BYTES = 1 << 20
_BYTES_A_READ = 1 << 17  # Each read gives up the GIL, and waits for it while other threads predict.
_GZIP = b"\x1f\x8b"


@dataclass
class Source:
    """An open input.

    Args:
        name: Its path as the user gave it.
        stream: Its bytes.
        line: How far `lines` has come.
        encoding: The encoding that the user gave, if any.
        parents: The files that it is packed or embedded in, outermost first.

    Example:
        >>> Source("case.txt", io.BytesIO("被告人到案后如实供述。".encode("gbk"))).text()
        '被告人到案后如实供述。'
    """

    name: str
    stream: IO[bytes]
    line: int = 0
    encoding: str | None = None
    parents: tuple["Source", ...] = ()
    _unpacked: int = field(default=0, init=False)

    @property
    def place(self) -> str:
        return f"{self.name}, line {self.line}" if self.line else self.name

    def warn(self, message: Message) -> None:
        """Say what was left out or is in doubt."""
        warnings.warn(at(self.name, message), SubsumoWarning, stacklevel=2)

    def count_unpacked(self, size: int) -> None:
        """Count bytes towards the outermost file's limit, so that nesting cannot multiply it."""
        outermost = (*self.parents, self)[0]
        outermost._unpacked += size
        limits.check("unit.unpacked_bytes", outermost._unpacked, limits.ARCHIVE_BYTES, "advice.unpack")

    def inner(self, name: str, content: bytes) -> "Source":
        """A file that is packed or embedded in this one."""
        limits.check("unit.nested_files", len(self.parents) + 1, limits.NESTED_FILES, "advice.unpack")
        return Source(f"{self.name}/{name}", io.BytesIO(content), encoding=self.encoding, parents=(*self.parents, self))

    def head(self, size: int) -> bytes:
        self.stream.seek(0)
        head = self.stream.read(size)
        self.stream.seek(0)
        return head

    def whole(self) -> IO[bytes]:
        """The bytes, for a format that must seek about in them."""
        content = self.head(limits.BYTES + 1)
        limits.check("unit.bytes", len(content), limits.BYTES)
        return io.BytesIO(content)

    def text(self) -> str:
        """All the text, with its line endings as they are."""
        with self.decoded() as stream:
            text = stream.read(limits.CHARACTERS + 1)
        limits.check("unit.characters", len(text), limits.CHARACTERS)
        if not is_text(text) and (found := NOT_TEXT.search(text)):
            self.line = 1 + text.count("\n", 0, found.start())
            raise _not_text()
        return text.removeprefix("\ufeff")

    def lines(self) -> Iterator[str]:
        """The lines, read as they are needed."""
        with self.decoded() as stream:
            for self.line, line in enumerate(iter(lambda: stream.readline(limits.CHARACTERS + 1), ""), 1):
                limits.check("unit.characters_in_a_line", len(line), limits.CHARACTERS)
                if not is_text(line):
                    raise _not_text()
                yield line.removeprefix("\ufeff")

    @cached_property
    def _codec(self) -> str:
        encoding = decoding.encoding_of(self.head(SAMPLE_BYTES), self.encoding)
        if encoding.is_guess:
            self.warn(Message("encoding_guessed", encoding=encoding.name))
        return encoding.name

    @contextmanager
    def decoded(self) -> Iterator[IO[str]]:
        """The text as a stream. A byte that did not decode comes as one of `NOT_TEXT`."""
        self.stream.seek(0)
        text = io.TextIOWrapper(self.stream, self._codec, errors=decoding.ERRORS, newline="")
        if self._codec.startswith("utf-8"):  # Its bad bytes are found by line, whatever the size of a read.
            text._CHUNK_SIZE = _BYTES_A_READ  # type: ignore[attr-defined]
        try:
            yield text
        except UnicodeError as error:
            raise _not_text() from error
        finally:
            if not text.closed:
                text.detach()


@contextmanager
def open_source(name: str, content: bytes | None = None, encoding: str | None = None) -> Iterator[Source]:
    """Open an input, gzipped or not. An error inside the block gains the input's name and line.

    Args:
        name: A path, a URL, or "-" for standard input.
        content: The bytes, if they are in memory. `name` is then never opened.
        encoding: The encoding that the user gave, if any.

    Returns:
        A context manager that gives the `Source`.

    Example:
        >>> with open_source("case.txt.gz", gzip.compress(b"The facts.")) as source:
        ...     source.text()
        'The facts.'
    """
    source = Source(name, io.BytesIO(content or b""), encoding=encoding)
    with reading(source, is_in_memory=content is not None):
        yield source


@contextmanager
def reading(source: Source, *, is_in_memory: bool = True) -> Iterator[Source]:
    """As `open_source`, for a source that is made already.

    Args:
        source: Such as `Source.inner` gives.
        is_in_memory: Whether it has its bytes, or its name is to be opened.

    Returns:
        A context manager that gives the same source, unpacked if it was gzipped.

    Example:
        >>> with reading(Source("cases.zip", io.BytesIO()).inner("a.txt", b"The facts.")) as source:
        ...     source.name, source.text()
        ('cases.zip/a.txt', 'The facts.')
    """
    name = source.name
    try:
        with ExitStack() as stack:
            if not is_in_memory:
                source.stream = sys.stdin.buffer if name == STANDARD_INPUT else stack.enter_context(_opened(name))
            if not source.stream.seekable():
                spool = stack.enter_context(tempfile.SpooledTemporaryFile(16 * SAMPLE_BYTES))
                shutil.copyfileobj(source.stream, spool)
                source.stream = spool
            if source.head(len(_GZIP)) == _GZIP:
                source.stream = cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=source.stream, mode="rb")))
                if source.parents:
                    content = source.head(limits.BYTES + 1)
                    source.count_unpacked(len(content))
                    limits.check("unit.unpacked_bytes", len(content), limits.BYTES)
                    source.stream = io.BytesIO(content)
            yield source
    except InputError as error:
        raise type(error)(at(source.place, error)) from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(at(name, Message("file_damaged"))) from error
    except OSError as error:
        raise UnreachableError(Message("system_error", name=name, reason=error.strerror or error)) from error


def _opened(name: str) -> IO[bytes]:
    return remote.open_url(name) if remote.is_url(name) else Path(name).open("rb")


def is_text(text: str) -> bool:
    """Whether a string has nothing of `NOT_TEXT`, many times faster than a search.

    Args:
        text: Any string.

    Returns:
        False if it has a NUL or a lone surrogate.

    Example:
        >>> is_text("法"), is_text(chr(0xDCFF))
        (True, False)
    """
    try:
        return "\0" not in text and (text.isascii() or bool(text.encode("utf-16")))
    except UnicodeEncodeError:
        return False


def printable(message: str) -> str:
    """A message that any stream can write.

    Args:
        message: One that may quote half of a surrogate pair, which no encoding can write.

    Returns:
        The message, with such halves escaped.

    Example:
        >>> len(printable(chr(0xDCFF)))
        6
    """
    return message.encode(errors="backslashreplace").decode()


def _not_text() -> InputError:
    return InputError(Message("bytes_not_text"))
