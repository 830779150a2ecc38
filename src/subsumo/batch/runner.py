"""A batch from start to end: only the missing shards are computed, and they are written in order."""

import os
from collections import Counter, deque
from collections.abc import Callable, Container, Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from subsumo import progress
from subsumo._core.compute import cores
from subsumo.batch.folder import Folder
from subsumo.batch.jobs import NOT_ANALYSED, Job
from subsumo.batch.shards import TIME_LIMIT, Shard, shards
from subsumo.batch.tasks import Done
from subsumo.batch.writer import Writer
from subsumo.errors import InputError, OptionError, UnreachableError, require_extra
from subsumo.formats.readers import PathName, check_present
from subsumo.ingestion import SeenFacts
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
    items, identity = job._dealt(names), job.identity()
    folder = Folder(os.fspath(output), job.name, names)
    with ExitStack() as stack:
        reusable, inbox = folder.reusable(), stack.enter_context(folder.inbox())

        @cache
        def cluster() -> "Workers":
            from subsumo.batch.workers import started

            name, count = f"subsumo {folder.location} {identity}", workers or cores()
            return stack.enter_context(started(job, identity, name, count, scheduler, time_limit, reusable, inbox))

        seen, skipped = stack.enter_context(closing(SeenFacts())), stack.enter_context(folder.list_of_skipped())
        dealer = _Dealer(cluster, reusable, writer := Writer(folder, seen, skipped))
        dealer.deal(shards(items, identity, shard_size))
    summary = Summary(writer.rows, writer.shards, writer.reused, skipped=writer.skipped)
    if dealer.unreachable:
        # It may be a passing fault, and the shards that look outdated may hold these files' rows.
        raise UnreachableError(Message("batch_incomplete", unreachable=dealer.unreachable))
    if summary.rows <= summary.skipped[NOT_ANALYSED]:
        why = Message("nothing_usable_because", first=writer.first_skip) if summary.skipped else Message("no_text")
        raise InputError(at(", ".join(names), why))
    summary.removed = folder.finish()
    return summary


class _Turn(NamedTuple):
    """A shard that an earlier run did has no `future`."""

    shard: Shard
    future: "Future[Done | None] | None"


@dataclass
class _Dealer:
    """Keeps the workers a few shards ahead of the writer. Once one cannot read its inputs, the client reads all."""

    cluster: "Callable[[], Workers]"
    reusable: Container[str]
    writer: Writer
    turns: deque[_Turn] = field(default_factory=deque)
    advance: progress.Advance = field(default_factory=lambda: progress.task("Documents"))
    workers_read: bool = True
    unreachable: UnreachableError | None = None

    def deal(self, shards: Iterable[Shard]) -> None:
        for shard in shards:
            self.turns.append(self._begun(shard))
            while self.turns and (not (first := self.turns[0].future) or first.done() or self._is_full()):
                self._end_first()
        while self.turns:
            self._end_first()

    def _is_full(self) -> bool:
        return len(self.turns) > _AHEAD_A_WORKER * max(self.cluster().count(), 1)

    def _begun(self, shard: Shard) -> _Turn:
        shard = self._noted(shard) if self.workers_read else self._read(shard)
        is_reused = not shard.has_pointers and shard.key in self.reusable
        return _Turn(shard, None if is_reused else self.cluster().submit(shard))

    def _end_first(self) -> None:
        shard, future = self.turns[0]
        if done := self.cluster().results(shard, future) if future else Done(shard.key, None):
            self.turns.popleft()
            self.writer.take(done, partial(self._again, shard, done.key))
            for _ in shard.items:
                self.advance()
        else:
            self.workers_read = False
            self.turns = deque(self._begun(turn.shard) if turn.shard.has_pointers else turn for turn in self.turns)

    def _again(self, shard: Shard, key: str) -> Done:
        first, shard = shard.items[0].name, self._read(shard)
        if shard.key != key:
            changed = Message("system_error", name=first, reason=Message("changed_meanwhile"))
            raise self.unreachable or UnreachableError(changed)
        done = self.cluster().results(shard, self.cluster().submit(shard))
        assert done
        return done

    def _read(self, shard: Shard) -> Shard:
        return self._noted(shard.read(on_client=True))

    def _noted(self, shard: Shard) -> Shard:
        faults = (item.content for item in shard.items if isinstance(item.content, UnreachableError))
        self.unreachable = self.unreachable or next(faults, None)
        return shard
