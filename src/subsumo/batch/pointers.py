"""Where a document is, which the client sends in its place, so that a worker can read it for itself."""

import codecs
import io
import stat
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from subsumo.batch.shards import Item, Pointer
from subsumo.errors import InputError, UnreachableError
from subsumo.formats import decoding, detection, limits, remote
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.formats.readers import Reader
from subsumo.formats.source import SAMPLE_BYTES, STANDARD_INPUT, Source, open_source
from subsumo.formats.tables.json_rows import read_json_lines
from subsumo.formats.tables.rows import Columns
from subsumo.messages import Message

_LONGEST_LINE = 1_000_000  # In bytes. A longer line may hold many rows, which one shard should not get. Not tuned.
_VERSIONS = "ETag", "etag", "mtime"  # What stores call that which changes with a file.


@dataclass(frozen=True)
class WholeFile(Pointer):
    """A document's file. By its `stamp`, a worker tells it from another that its own machine has at that place."""

    stamp: str

    def read(self, name: str) -> list[Item]:
        if _size_and_stamp(self.place) != (self.size, self.stamp):
            raise FileNotFoundError(self.place)
        with remote.open_url(self.place) if remote.is_url(self.place) else Path(self.place).open("rb") as file:
            return [whole_file(name, file.read())]

    def read_on_client(self, name: str) -> list[Item]:
        return [whole_file(name)]


@dataclass(frozen=True)
class JsonLine(Pointer):
    """A line of a JSON Lines file in UTF-8."""

    offset: int
    checksum: int
    columns: Columns

    def read(self, name: str) -> list[Item]:
        with Path(self.place).open("rb") as file:
            file.seek(self.offset)
            line = file.read(self.size)
        if zlib.crc32(line) != self.checksum:
            raise FileNotFoundError(self.place)
        rows = read_json_lines(_OneLine(name, io.BytesIO(line)), self.columns)
        return [Item(getattr(row, "place", name.rpartition(", line ")[0]), row) for row in rows]

    def read_on_client(self, name: str) -> list[Item]:
        try:
            return self.read(name)
        except OSError as error:
            reason = error.strerror or Message("changed_meanwhile")
            return [Item(name, UnreachableError(Message("system_error", name=name, reason=reason)))]


class _OneLine(Source):
    """Its name has its line's number already."""

    def lines(self) -> Iterator[str]:
        yield self.stream.read().decode().removeprefix("\ufeff")


def whole_file(name: str, content: bytes | None = None) -> Item:
    """A document's bytes, unpacked, or else why it cannot be read."""
    try:
        with open_source(name, content) as source:
            return Item(name, source.whole().read())
    except InputError as error:
        return Item(name, error)


def pointed_file(name: str) -> Item:
    """A pointer to a document's file. What only the client can read, such as a pipe, comes as `whole_file`."""
    with suppress(OSError):
        place = _place(name)
        size, stamp = _size_and_stamp(place)
        if name != STANDARD_INPUT and stamp and size <= limits.BYTES:
            return Item(name, WholeFile(place, size, stamp))
    return whole_file(name)


def pointed_rows(name: str, reader: Reader) -> Iterator[Item]:
    """A table's rows, as pointers if it is a local file of plain JSON Lines. Any other table is read here."""
    try:
        is_plain = _is_plain_json_lines(name, reader)
    except (OSError, InputError):
        is_plain = False  # The reader meets the same fault, and words it.
    if not is_plain:
        yield from table_rows(name, reader)
        return
    place, offset = _place(name), 0
    try:
        for number, line in enumerate(_lines(place), 1):
            yield Item(f"{name}, line {number}", JsonLine(place, len(line), offset, zlib.crc32(line), reader.columns))
            offset += len(line)
    except OSError as error:
        yield Item(name, UnreachableError(Message("system_error", name=name, reason=error.strerror)))


def table_rows(name: str, reader: Reader) -> Iterator[Item]:
    return (Item(getattr(row, "place", name), row) for row in reader.outcomes(name))


def _is_plain_json_lines(name: str, reader: Reader) -> bool:
    """Whether each line can be read by itself, with the result that `reader` has for it in the whole file."""
    is_named_so = (reader.kind or BY_EXTENSION.get(extension(name))) == "jsonl"
    if not is_named_so or name == STANDARD_INPUT or remote.is_url(name) or not Path(name).is_file():
        return False
    with Path(name).open("rb") as file:
        head = (source := Source(name, file)).head(SAMPLE_BYTES)
        if not head.removeprefix(codecs.BOM_UTF8).startswith(b"{") or not all(map(_is_ordinary, _lines(name))):
            return False
        is_utf8 = decoding.encoding_of(head, reader.encoding) in map(decoding.Encoding, ("utf-8", "utf-8-sig"))
        return is_utf8 and (reader.kind or detection.detect_format(source)) == "jsonl"


def _lines(path: str) -> Iterator[bytes]:
    with Path(path).open("rb") as file:
        yield from iter(lambda: file.readline(_LONGEST_LINE), b"")


def _is_ordinary(line: bytes) -> bool:
    """Whether it is one whole line of text. To the reader, a carriage return alone ends a line too."""
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return len(line) < _LONGEST_LINE and b"\0" not in line and b"\r" not in line.removesuffix(b"\r\n")


def _place(name: str) -> str:
    """A worker has a working folder of its own."""
    return name if remote.is_url(name) else str(Path(name).absolute())


def _size_and_stamp(place: str) -> tuple[int, str]:
    """The stamp is empty for what is not a plain file of a known size."""
    if not remote.is_url(place):
        status = Path(place).stat()
        return status.st_size, str(status.st_mtime_ns) if stat.S_ISREG(status.st_mode) else ""
    system, path = remote.file_system(place)
    with remote.as_os_errors():
        info = system.info(path)
    return (info["size"], repr(list(map(info.get, _VERSIONS)))) if info.get("size") else (0, "")
