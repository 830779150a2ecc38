"""A batch's inputs cut into shards, and what comes of one."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

CRASHED, TIMED_OUT = "crashed", "timed out"
TIME_LIMIT = 300.0  # Seconds for a document. Only OCR of a long scan should come near it.

_MOST_BYTES = 4_000_000


class Item(NamedTuple):
    """One document's worth of work. `content` is a file's bytes, or a value that its `repr` shows whole."""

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


class Shard:
    """`key` is a hash of the job and of the items' names and content. Not a container, so Dask does not search it."""

    def __init__(self, key: str, items: list[Item]) -> None:
        self.key, self.items = key, items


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
        name, content = (part if isinstance(part, bytes) else repr(part).encode() for part in item)
        digest.update(b"%d %d %b%b" % (len(name), len(content), name, content))
        held.append(item)
        length += len(content)
        if zlib.crc32(hashlib.sha256(name).digest()) % size == 0 or len(held) >= 2 * size or length >= _MOST_BYTES:
            yield finished()
            held, digest, length = [], hashlib.sha256(job.encode()), 0
    if held:
        yield finished()
