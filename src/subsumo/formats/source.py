"""An input file as bytes or as text: compression, encoding and the limit on a document's size."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

import charset_normalizer

from subsumo.errors import InputError, LimitError

MAX_DOCUMENT_CHARACTERS = 20_000_000
# NUL, and the lone surrogates that stand for bytes which did not decode.
NOT_TEXT = re.compile("[\0\ud800-\udfff]")

# Unicode, and the Windows code pages for Chinese and for Western Europe.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]
_SAMPLE_BYTES = 1 << 20


@dataclass(frozen=True)
class Source:
    """`name` is the path as the user gave it."""

    name: str

    @property
    def suffix(self) -> str:
        """The ending that names the format: ".jsonl" for "cases.JSONL.gz"."""
        return Path(self.name.lower().removesuffix(".gz")).suffix

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The content, unpacked if the name ends in .gz."""
        try:
            with gzip.open(self.name) if self.name.lower().endswith(".gz") else Path(self.name).open("rb") as stream:
                yield cast(IO[bytes], stream)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{self.name}: the gzip file is damaged or cut short.") from error
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror}.") from error

    def text(self) -> str:
        """The whole of a document, with its line endings as they are."""
        with self._decoded() as stream:
            return self._checked(stream.read(MAX_DOCUMENT_CHARACTERS + 1), 1).removeprefix("\ufeff")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line and its number, read as they are needed."""
        with self._decoded() as stream:
            for number, line in enumerate(iter(lambda: stream.readline(MAX_DOCUMENT_CHARACTERS + 1), ""), 1):
                yield number, self._checked(line, number).removeprefix("\ufeff")

    @contextmanager
    def _decoded(self) -> Iterator[IO[str]]:
        with self.open() as stream:
            sample = stream.read(_SAMPLE_BYTES)
            if rest := stream.readline(4 * MAX_DOCUMENT_CHARACTERS):
                # End before a line break, and so not inside a character.
                sample += rest.removesuffix(b"\n")
            match = charset_normalizer.from_bytes(
                sample, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False
            ).best()
            if match is None:
                raise InputError(f"{self.name}: not text in UTF-8, UTF-16, GB18030 or Windows-1252. Save it as UTF-8.")
            stream.seek(0)
            try:
                yield io.TextIOWrapper(stream, match.encoding, errors="surrogateescape", newline="")
            except UnicodeError as error:
                raise InputError(f"{self.name}: the {match.encoding} text is damaged or cut short.") from error

    def _checked(self, text: str, line: int) -> str:
        if len(text) > MAX_DOCUMENT_CHARACTERS:
            raise LimitError(f"{self.name}, line {line}: over {MAX_DOCUMENT_CHARACTERS:,} characters. Split it.")
        if found := NOT_TEXT.search(text):
            line += text.count("\n", 0, found.start())
            raise InputError(f"{self.name}, line {line}: bytes that are not text, or not in the file's encoding.")
        return text
