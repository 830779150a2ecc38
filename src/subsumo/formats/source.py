"""An input's bytes and text: standard input, compression and encoding."""

import codecs
import gzip
import io
import math
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

import charset_normalizer

from subsumo.errors import InputError, OptionError, UnreachableError
from subsumo.formats import limits, remote
from subsumo.messages import Message, at

STANDARD_INPUT = "-"
# NUL, and the lone surrogates that stand for bytes which did not decode.
NOT_TEXT = re.compile("[\0\ud800-\udfff]")

# Unicode, and the Windows code pages for Chinese and for Western Europe.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]
_SAMPLE_BYTES = 1 << 20
_GZIP = b"\x1f\x8b"


@dataclass
class Source:
    """An open input. `name` is its path as the user gave it, and `line` is how far `lines` has come."""

    name: str
    stream: IO[bytes]
    line: int = 0
    encoding: str | None = None

    @property
    def place(self) -> str:
        return f"{self.name}, line {self.line}" if self.line else self.name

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

    @contextmanager
    def decoded(self) -> Iterator[IO[str]]:
        self.stream.seek(0)
        sample = self.stream.read(_SAMPLE_BYTES)
        # It ends before a line break, and so not inside a character.
        sample += self.stream.readline(4 * limits.CHARACTERS).removesuffix(b"\n")
        matches = charset_normalizer.from_bytes(
            sample, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
        )
        if not (encoding := self.encoding or getattr(matches.best(), "encoding", None)):
            raise InputError(Message("unknown_encoding"))
        self.stream.seek(0)
        text = io.TextIOWrapper(self.stream, encoding, errors="surrogateescape", newline="")
        try:
            yield text
        except UnicodeError as error:
            raise _not_text() from error
        finally:
            if not text.closed:
                text.detach()


@contextmanager
def open_source(name: str, content: bytes | None = None, encoding: str | None = None) -> Iterator[Source]:
    """Open a file, a URL, standard input or `content`, gzipped or not. An error gains its name and line."""
    source = Source(name, io.BytesIO(content or b""), encoding=encoding)
    try:
        with ExitStack() as stack:
            if content is None:
                source.stream = sys.stdin.buffer if name == STANDARD_INPUT else stack.enter_context(_opened(name))
            if not source.stream.seekable():
                spool = stack.enter_context(tempfile.SpooledTemporaryFile(16 * _SAMPLE_BYTES))
                shutil.copyfileobj(source.stream, spool)
                source.stream = spool
            if source.head(len(_GZIP)) == _GZIP:
                source.stream = cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=source.stream, mode="rb")))
            yield source
    except InputError as error:
        raise type(error)(at(source.place, error)) from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(at(name, Message("file_damaged"))) from error
    except OSError as error:
        raise UnreachableError(Message("system_error", name=name, reason=error.strerror or error)) from error


def check_encoding(name: str | None) -> str | None:
    """Python's name for an encoding that the user gave."""
    try:
        return name and codecs.lookup(io.TextIOWrapper(io.BytesIO(), name).encoding).name
    except (LookupError, ValueError):
        raise OptionError(Message("no_such_encoding", name=name)) from None


def _opened(name: str) -> IO[bytes]:
    return remote.open_url(name) if remote.is_url(name) else Path(name).open("rb")


def is_text(text: str) -> bool:
    """Whether it has nothing of `NOT_TEXT`, many times faster than a search."""
    try:
        return "\0" not in text and (text.isascii() or bool(text.encode("utf-16")))
    except UnicodeEncodeError:
        return False


def printable(message: str) -> str:
    """A message may quote half of a surrogate pair, which no encoding can write."""
    return message.encode(errors="backslashreplace").decode()


def _not_text() -> InputError:
    return InputError(Message("bytes_not_text"))
