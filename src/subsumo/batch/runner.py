"""A batch from start to end: only the missing shards are computed, and they are written in order."""

import os
import warnings
from collections import Counter, deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cache
from typing import IO, TYPE_CHECKING, NamedTuple

from subsumo import progress
from subsumo._core.compute import cores
from subsumo.batch.folder import Folder, ShardManifest
from subsumo.batch.jobs import NOT_ANALYSED, Job
from subsumo.batch.shards import CRASHED, TIME_LIMIT, TIMED_OUT, Results, Shard, Skipped, shards
from subsumo.errors import InputError, OptionError, SubsumoWarning, UnreachableError, require_extra
from subsumo.formats.output import json_line
from subsumo.formats.readers import PathName, check_present
from subsumo.ingestion import SAME_FACTS, SeenFacts
from subsumo.messages import Message, at

if TYPE_CHECKING:
    from distributed import Future

    from subsumo.batch.workers import Workers

SHARD_SIZE = 200
_AHEAD_A_WORKER = 3
_LONGEST_TIME_LIMIT = 1_000_000  # Seconds: about what the watchdog can count on Windows.


@dataclass
class Summary:
    """The counts of a whole batch, whichever run did the work.

    Attributes:
        rows: The rows in the folder of results.
        shards: The files that hold them.
        reused: The shards that an earlier run had done.
        removed: The shards of earlier runs that no longer fit the inputs, the model or the options.
        skipped: The documents that `skipped.log` lists, by reason.

    Example:
        >>> Summary(rows=8, shards=1, skipped=Counter({"timed out": 1, "unreadable": 1})).skipped.total()
        2
    """

    rows: int = 0
    shards: int = 0
    reused: int = 0
    removed: int = 0
    skipped: Counter[str] = field(default_factory=Counter)


class _Turn(NamedTuple):
    """A shard has an earlier run's `manifest`, or else it is being computed."""

    shard: Shard
    manifest: ShardManifest | None
    future: "Future[Results] | None"


def run(
    job: Job,
    *paths: PathName,
    output: PathName,
    workers: int | None = None,
    scheduler: str | None = None,
    shard_size: int = SHARD_SIZE,
    time_limit: float = TIME_LIMIT,
) -> Summary:
    """Write a job's rows into a folder, a shard at a time. The same call again does only what is missing.

    A script that starts workers must call this under `if __name__ == "__main__":`.

    Args:
        job: What to do with each document.
        *paths: Files, folders, or URLs that fsspec knows.
        output: The folder or URL for the results.
        workers: How many local processes to start. By default one a core.
        scheduler: The address of a running Dask scheduler, whose workers are used instead.
        shard_size: About how many documents go in one file of results.
        time_limit: The seconds that one document may take. One that takes more is listed as skipped.

    Returns:
        The counts of rows, shards and skipped documents.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("cases.csv").write_text("id,text,articles\\na,窃取现金,264\\n", encoding="utf-8")
        >>> run(subsumo.batch.Ingest(), "cases.csv", output="cases", workers=1).rows
        1
    """
    require_extra("cluster", Message("task.batch"), "distributed", "fsspec")
    if workers is not None and scheduler:
        raise OptionError(Message("workers_and_scheduler"))
    if min(shard_size, 1 if workers is None else workers) < 1:
        raise OptionError(Message("workers_out_of_range"))
    if not 0 < time_limit <= _LONGEST_TIME_LIMIT:
        raise OptionError(Message("time_limit_out_of_range", most=_LONGEST_TIME_LIMIT))
    names = check_present(paths)
    items, identity = job.items(names), job.identity()
    folder = Folder(os.fspath(output), job.name, names)
    with ExitStack() as stack:

        @cache
        def cluster() -> "Workers":
            from subsumo.batch.workers import started

            name = f"subsumo {folder.location} {identity}"
            return stack.enter_context(started(job, identity, name, workers or cores(), scheduler, time_limit))

        seen, skipped = stack.enter_context(closing(SeenFacts())), stack.enter_context(folder.list_of_skipped())
        writer, turns = _Writer(folder, cluster, seen, skipped), deque[_Turn]()
        for shard in shards(items, identity, shard_size):
            manifest = folder.manifest(shard.key)
            if manifest and all(skip.reason not in (CRASHED, TIMED_OUT) for skip in manifest.skipped):
                turns.append(_Turn(shard, manifest, None))
            else:
                turns.append(_Turn(shard, None, cluster().submit(shard)))
            while turns and (not (first := turns[0].future) or first.done() or _is_full(len(turns), cluster())):
                writer.take(turns.popleft())
        while turns:
            writer.take(turns.popleft())
    summary = writer.summary
    if writer.unreachable:
        # It may be a passing fault, and the shards that look outdated may hold these files' rows.
        raise UnreachableError(Message("batch_incomplete", unreachable=writer.unreachable))
    if summary.rows <= summary.skipped[NOT_ANALYSED]:
        why = Message("nothing_usable_because", first=writer.first_skip) if summary.skipped else Message("no_text")
        raise InputError(at(", ".join(names), why))
    summary.removed = folder.finish()
    return summary


def _is_full(turns: int, workers: "Workers") -> bool:
    return turns > _AHEAD_A_WORKER * max(workers.count(), 1)


@dataclass
class _Writer:
    """Takes the shards in order, since a case is dropped where an earlier one has the same facts."""

    folder: Folder
    cluster: "Callable[[], Workers]"
    seen: SeenFacts
    skipped: IO[str]
    summary: Summary = field(default_factory=Summary)
    advance: progress.Advance = field(default_factory=lambda: progress.task("Documents"))
    first_skip: str = ""
    unreachable: UnreachableError | None = None

    def take(self, turn: _Turn) -> None:
        shard, manifest, future = turn
        repeated = self._repeated(manifest.rows) if manifest else None
        if manifest and repeated == manifest.repeated:
            self.folder.keep(self.summary.shards, shard.key)
            self.summary.reused += 1
        else:
            manifest = self._computed(shard, future or self.cluster().submit(shard), repeated)
        self.summary.shards += 1
        self.summary.rows += len(manifest.rows) - len(manifest.repeated)
        for skip in (*manifest.skipped, *(Skipped(manifest.rows[n][0], SAME_FACTS) for n in manifest.repeated)):
            self.summary.skipped[skip.reason] += 1
            self.skipped.write(json_line(skip._asdict()))
            self.first_skip = self.first_skip or f"{skip.id}: {skip.detail or skip.reason}"
        for item in shard.items:
            if isinstance(item.content, UnreachableError):
                self.unreachable = self.unreachable or item.content
            self.advance()

    def _computed(self, shard: Shard, future: "Future[Results]", repeated: list[int] | None) -> ShardManifest:
        results = self.cluster().results(shard, future)
        for message in results.warnings:
            warnings.warn(message, SubsumoWarning, stacklevel=2)
        rows = [(line.id, line.facts) for line in results.lines]
        dropped = set(self._repeated(rows) if repeated is None else repeated)
        kept = (line.text for n, line in enumerate(results.lines) if n not in dropped)
        content = "".join(kept).encode(errors="backslashreplace")
        manifest = ShardManifest(rows, sorted(dropped), len(content), results.skipped)
        self.folder.write(self.summary.shards, shard.key, content, manifest)
        return manifest

    def _repeated(self, rows: list[tuple[str, str]]) -> list[int]:
        return [n for n, (_, facts) in enumerate(rows) if facts and not self.seen.add(facts)]
