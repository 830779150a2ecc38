"""A batch's inputs cut into shards, and what comes of one."""

import hashlib
import zlib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from subsumo._core.compute import in_threads
from subsumo.formats.remote import is_url

CRASHED, TIMED_OUT = "crashed", "timed out"
TIME_LIMIT = 300.0  # Seconds for a document. Only OCR of a long scan should come near it.
FILES_AT_ONCE = 16  # An object store answers slowly, and many at a time.

_MOST_BYTES = 4_000_000


class Item(NamedTuple):
    """One document's worth of work. `content` is a file's bytes, a `Pointer`, or a value that `repr` shows whole."""

    name: str
    content: Any


class Line(NamedTuple):
    """A row of the results. Of several with one `facts` key, only the first is kept."""

    id: str
    text: str
    facts: str = ""


class Skipped(NamedTuple):
    """`detail` is the whole message, where there is more to say than the `reason`."""

    id: str
    reason: str
    detail: str = ""


@dataclass
class Results:
    lines: list[Line] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, other: "Results") -> None:
        self.lines += other.lines
        self.skipped += other.skipped
        self.warnings += other.warnings


@dataclass(frozen=True)
class Pointer(ABC):
    """An item's content that is still to be read: `size` bytes of the file or URL at `place`."""

    place: str
    size: int

    @abstractmethod
    def read(self, name: str) -> list[Item]:
        """The items that the item `name` stands for. It raises if this machine lacks the client's very bytes."""

    @abstractmethod
    def read_on_client(self, name: str) -> list[Item]:
        """The same, but a fault becomes an item's content."""


class Shard:
    """`key` is a hash of the job and of the items' names and content. Not a container, so Dask does not search it.

    What pointers point to enters the key only when the shard is read.
    """

    def __init__(self, key: str, items: list[Item]) -> None:
        self.key, self.items = key, items

    @property
    def has_pointers(self) -> bool:
        return any(isinstance(item.content, Pointer) for item in self.items)

    def read(self, *, on_client: bool = False) -> "Shard":
        """With its documents in place of its pointers. The key is the same whoever reads them."""

        def read(item: Item) -> list[Item]:
            if not isinstance(item.content, Pointer):
                return [item]
            return item.content.read_on_client(item.name) if on_client else item.content.read(item.name)

        if not self.has_pointers:
            return self
        is_remote = any(isinstance(item.content, Pointer) and is_url(item.content.place) for item in self.items)
        items = list(chain.from_iterable(in_threads(read, self.items, FILES_AT_ONCE if is_remote else 1)))
        digest = hashlib.sha256(self.key.encode())
        for item in items:
            digest.update(_hashed(item))
        return Shard(digest.hexdigest()[:16], items)


def encoded(text: str) -> bytes:
    """A row as its file has it."""
    return text.encode(errors="backslashreplace")


def _hashed(item: Item) -> bytes:
    parts = item.name, b"" if isinstance(item.content, Pointer) else item.content
    name, content = (part if isinstance(part, bytes) else repr(part).encode() for part in parts)
    return b"%d %d %b%b" % (len(name), len(content), name, content)


def shards(items: Iterable[Item], job: str, size: int) -> Iterator[Shard]:
    """Of about `size` items each, in order.

    A shard ends after an item whose name says so, and not after a count. So a file that is added or removed changes
    its own shard, and does not shift the later ones.
    """
    held, digest, length, seen = list[Item](), hashlib.sha256(job.encode()), 0, Counter[bytes]()

    def finished() -> Shard:
        seen[key := digest.digest()] += 1  # An input may be named twice.
        return Shard(hashlib.sha256(b"%b%d" % (key, seen[key])).hexdigest()[:16], held)

    for item in items:
        digest.update(hashed := _hashed(item))
        held.append(item)
        length += item.content.size if isinstance(item.content, Pointer) else len(hashed)
        is_last = zlib.crc32(hashlib.sha256(repr(item.name).encode()).digest()) % size == 0
        if is_last or len(held) >= 2 * size or length >= _MOST_BYTES:
            yield finished()
            held, digest, length = [], hashlib.sha256(job.encode()), 0
    if held:
        yield finished()
