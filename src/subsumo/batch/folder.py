"""A batch's folder of results. `docs/batch.md` describes it.

A shard's file appears whole, by a rename, and counts as done once its manifest stands beside it.
"""

import json
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import accumulate, compress, pairwise
from pathlib import Path
from posixpath import basename
from secrets import token_hex
from typing import IO, TYPE_CHECKING, NamedTuple

from subsumo._core.compute import in_threads
from subsumo._moved import released_names
from subsumo.batch.shards import CRASHED, FILES_AT_ONCE, TIMED_OUT, Skipped
from subsumo.errors import OptionError, OutputError, SubsumoError
from subsumo.formats.remote import as_os_errors, file_system, is_url, location
from subsumo.messages import Message

SKIPPED, COMPLETE = "skipped.log", "_SUCCESS"

_STATE, _JOB, _PARTIAL = ".batch", "job.json", ".partial"
_SHARD = re.compile(r"part-\d+-(?P<key>[0-9a-f]{16})\.jsonl")


@dataclass(frozen=True)
class ShardManifest:
    """Of a shard's rows: each one's id and key of facts, which were dropped as `repeated`, and the others' `size`."""

    rows: list[tuple[str, str]]
    repeated: list[int]
    size: int
    skipped: list[Skipped]


class Waiting(NamedTuple):
    """A file that a worker has written in the folder, until it is that shard's turn. `sizes` are of its lines."""

    name: str
    sizes: list[int]


@dataclass(frozen=True)
class Inbox:
    """Where workers write. `sign` is a file that is there during one run, so a worker that sees it has that folder."""

    place: str
    sign: str

    def put(self, lines: Sequence[bytes]) -> Waiting | None:
        """None if this machine cannot write there. The client then does, and it words the fault if it cannot either."""
        name = f"{_STATE}/{token_hex(8)}{_PARTIAL}"
        with suppress(OSError, SubsumoError), as_os_errors():
            system, root = file_system(self.place)
            system.info(f"{root}/{self.sign}")
            try:
                system.pipe_file(f"{root}/{name}", b"".join(lines))
            except Exception:
                system.rm_file(f"{root}/{name}")
                raise
            return Waiting(name, list(map(len, lines)))
        return None


class Folder:
    """The folder at the path or URL `name`, which must be new, empty, or that of this `job` on these `paths`."""

    def __init__(self, name: str, job: str, paths: Sequence[str]) -> None:
        self.name, (self._system, self._root) = name, file_system(name)
        self.location, inputs = location(name), list(map(location, paths))
        if inside := [path for path in inputs if f"{self.location}/".startswith(f"{path.rstrip('/')}/")]:
            raise OptionError(Message("output_inside_input", name=name, inside=inside[0]))
        if held := [path for path in inputs if path.startswith(f"{self.location}/")]:
            raise OptionError(Message("output_holds_input", folder=name, name=basename(held[0])))
        with self._writing():
            self._sizes = self._listed(self._root)
            self._check_whose(job, inputs)
            self._system.makedirs(f"{self._root}/{_STATE}", exist_ok=True)
            self._put(f"{_STATE}/{_JOB}", json.dumps({"job": job, "inputs": inputs}).encode())
            self._remove(COMPLETE)
        self._earlier = {found["key"]: name for name in self._sizes if (found := _SHARD.fullmatch(name))}
        self._current: set[str] = set()

    def manifest(self, key: str) -> ShardManifest | None:
        """Of an earlier run, if its file is still whole."""
        if key not in self._earlier:
            return None
        with self._writing(), suppress(FileNotFoundError, ValueError, KeyError, TypeError):
            stored = json.loads(self._system.cat_file(f"{self._root}/{_manifest_name(key)}"))
            if stored["size"] == self._sizes[self._earlier[key]]:
                return ShardManifest(**stored | {"skipped": [Skipped(*row) for row in stored["skipped"]]})
        return None

    def reusable(self) -> frozenset[str]:
        """The keys of the earlier shards that are whole, and have no document that is worth another try."""

        def serves(key: str) -> bool:
            manifest = self.manifest(key)
            return manifest is not None and all(skip.reason not in (CRASHED, TIMED_OUT) for skip in manifest.skipped)

        return frozenset(compress(self._earlier, in_threads(serves, self._earlier, FILES_AT_ONCE)))

    @contextmanager
    def inbox(self) -> Iterator[Inbox]:
        """Workers may write in the folder during the block. What they leave waiting is removed after it."""
        sign = f"{_STATE}/{token_hex(8)}.running"
        with self._writing():
            self._put(sign, b"")
        try:
            yield Inbox(self.name if is_url(self.location) else self.location, sign)
        finally:
            with suppress(OutputError), self._writing():
                self._remove(sign)
                for name in self._listed(f"{self._root}/{_STATE}"):
                    if name.endswith(_PARTIAL):
                        self._remove(f"{_STATE}/{name}")

    def taken(self, waiting: Waiting) -> list[bytes]:
        """The lines of a waiting file, which is then removed."""
        with self._writing():
            content = self._system.cat_file(f"{self._root}/{waiting.name}")
            self._remove(waiting.name)
        return [content[start:end] for start, end in pairwise(accumulate(waiting.sizes, initial=0))]

    def keep(self, number: int, key: str) -> None:
        """Take an earlier run's shard as this one's `number`."""
        if (earlier := self._earlier[key]) != (name := _shard_name(number, key)):
            with self._writing():
                self._rename(earlier, name)
        self._current |= {name, _manifest_name(key)}

    def write(self, number: int, key: str, content: bytes | Waiting, manifest: ShardManifest) -> None:
        with self._writing():
            if key in self._earlier:
                self._remove(_manifest_name(key))
            if isinstance(content, Waiting):
                self._rename(content.name, _shard_name(number, key))
            else:
                self._put(_shard_name(number, key), content)
            self._put(_manifest_name(key), json.dumps(vars(manifest)).encode())
        self._current |= {_shard_name(number, key), _manifest_name(key)}

    @contextmanager
    def list_of_skipped(self) -> Iterator[IO[str]]:
        """It waits on the local disk, and takes the place of the earlier list when the block ends."""
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="\n") as waiting:
            yield waiting
            with self._writing(), self._system.open(f"{self._root}/{SKIPPED}", "wb") as file:
                waiting.seek(0)
                for line in waiting:
                    file.write(line.encode())

    def finish(self) -> int:
        """Remove what this run did not write or keep. Return how many shards that was."""
        with self._writing():
            stale = [name for name in self._listed(self._root) if _SHARD.fullmatch(name) and name not in self._current]
            state = {f"{_STATE}/{name}" for name in self._listed(f"{self._root}/{_STATE}").keys() - {_JOB}}
            for name in (*stale, *state - self._current):
                self._remove(name)
            self._put(COMPLETE, b"")
        return len(stale)

    def _check_whose(self, job: str, inputs: Sequence[str]) -> None:
        """Results that no longer fit are replaced, so they must be this batch's own."""
        try:
            earlier = json.loads(self._system.cat_file(f"{self._root}/{_STATE}/{_JOB}"))
            is_own = earlier["job"] == job and not set(earlier["inputs"]).isdisjoint(inputs)
            holds: str = Message("batch_results", job=earlier["job"], input=earlier["inputs"][0])
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            shown = sorted(name for name in self._sizes if not name.startswith("."))
            is_own, holds = not shown, "".join(shown[:1])
        else:
            is_own = is_own or not any(map(_SHARD.fullmatch, self._sizes))
        if not is_own:
            raise OptionError(Message("batch_folder_in_use", name=self.name, holds=holds))

    def _listed(self, folder: str) -> dict[str, int]:
        with suppress(FileNotFoundError):
            return {basename(row["name"].rstrip("/")): row["size"] for row in self._system.ls(folder, detail=True)}
        return {}

    def _put(self, name: str, content: bytes) -> None:
        partial = f"{_STATE}/{token_hex(8)}{_PARTIAL}"
        try:
            self._system.pipe_file(f"{self._root}/{partial}", content)
            self._rename(partial, name)
        except BaseException:
            self._remove(partial)
            raise

    def _rename(self, old: str, new: str) -> None:
        if getattr(self._system, "local_file", False):
            Path(self._root, old).replace(Path(self._root, new))
        else:
            # A store renames by copying. fsspec's `mv` does so too, but takes a name such as cases[2024] for a glob.
            self._system.cp_file(f"{self._root}/{old}", f"{self._root}/{new}")
            self._remove(old)

    def _remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            self._system.rm_file(f"{self._root}/{name}")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with as_os_errors():
                yield
        except OSError as error:
            raise OutputError(Message("cannot_write_in", name=self.name, reason=error.strerror)) from error


def _shard_name(number: int, key: str) -> str:
    return f"part-{number:07}-{key}.jsonl"


def _manifest_name(key: str) -> str:
    return f"{_STATE}/{key}.json"


if not TYPE_CHECKING:  # Or mypy would accept any name here.
    __getattr__ = released_names(__name__)
