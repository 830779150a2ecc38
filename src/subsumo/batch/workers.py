"""Dask's side of a batch: starting or reaching the workers, and outliving them."""

import logging
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from secrets import token_hex
from typing import Any

import dask
from distributed import Client, Future, KilledWorker, LocalCluster, WorkerPlugin, get_worker

from subsumo.batch.jobs import Job, Work
from subsumo.batch.shards import CRASHED, Line, Results, Shard, Skipped
from subsumo.errors import ClusterError, SubsumoError, SubsumoWarning
from subsumo.messages import Message

_SECONDS_TO_CONNECT, _SECONDS_BETWEEN_CHECKS = 15, 5
_SETTINGS = {
    "distributed.admin.large-graph-warning-threshold": "1GB",  # A document of many megabytes is no mistake here.
    "distributed.admin.low-level-log-length": 0,  # Or Dask keeps its last thousand messages, with their documents.
}
# A terminal sends it to every process. The client alone should hear it, and then closes its workers.
_DEAF_TO_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)"
# Neither PDFium nor Python's record of warnings can be shared by threads.
_ONE_SHARD_AT_A_TIME = threading.Lock()


class _Plugin(WorkerPlugin):
    """Dask gives it to every worker, also to one that joins later. The models load with the first shard."""

    def __init__(self, job: Job, identity: str) -> None:
        self._job, self._identity = job, identity
        self._work: Work | None = None

    def work(self) -> Work:
        if not self._work:
            try:
                if self._job.identity() != self._identity:
                    raise ClusterError(Message("worker_differs"))
                self._work = self._job.start()
            except SubsumoError as error:
                error.add_note(f"(On the worker {get_worker().address}.)")
                raise
        return self._work


def _process(plugin: str, shard: Shard) -> Results:
    results = Results()
    with _ONE_SHARD_AT_A_TIME, warnings.catch_warnings(record=True, action="always", category=SubsumoWarning) as caught:
        own: Any = get_worker().plugins[plugin]
        work = own.work()
        for item in shard.items:
            try:
                outcomes = list(work(item))
            except (SubsumoError, OSError):
                raise  # A job lists bad input itself, so this would befall every document.
            except Exception as error:
                outcomes = [Skipped(item.name, CRASHED, repr(error))]
            results.lines += [outcome for outcome in outcomes if isinstance(outcome, Line)]
            results.skipped += [outcome for outcome in outcomes if isinstance(outcome, Skipped)]
    results.warnings = [str(warning.message) for warning in caught if warning.category is SubsumoWarning]
    return results


class Workers:
    def __init__(self, client: Client, plugin: str) -> None:
        self._client, self._plugin = client, plugin
        self._count, self._counted_at = 0, -float("inf")

    def count(self) -> int:
        """How many there were a moment ago."""
        if time.monotonic() - self._counted_at > _SECONDS_BETWEEN_CHECKS:
            with self._connected():
                self._count, self._counted_at = len(self._client.nthreads()), time.monotonic()
        return self._count

    def submit(self, shard: Shard) -> "Future[Results]":
        with self._connected():
            return self._client.submit(_process, self._plugin, shard, key=f"shard-{token_hex(8)}")

    def results(self, shard: Shard, future: "Future[Results]") -> Results:
        """Dask reruns a dead worker's shards. One that keeps killing them is done an item at a time."""
        with suppress(KilledWorker):
            return self._awaited(future)
        if not shard.items:
            raise ClusterError(Message("workers_die"))
        results = self.results(empty := Shard("", []), self.submit(empty))
        for item in shard.items:
            try:
                own = self._awaited(self.submit(Shard("", [item])))
            except KilledWorker:
                own = Results(skipped=[Skipped(item.name, CRASHED, "Each worker that read it died.")])
            results.lines += own.lines
            results.skipped += own.skipped
            results.warnings += own.warnings
        return results

    def _awaited(self, future: "Future[Results]") -> Results:
        has_warned = False
        while not future.done():
            with suppress(Exception):  # Its failure is raised below.
                future.exception(_SECONDS_BETWEEN_CHECKS)
            if not future.done() and not self.count() and not has_warned:
                warnings.warn(Message("no_workers"), SubsumoWarning, stacklevel=2)
                has_warned = True
        with self._connected():
            results: Results = future.result()
        return results

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (Exception, CancelledError) as error:
            if isinstance(error, CancelledError) or self._client.status != "running":
                raise ClusterError(Message("scheduler_lost")) from error
            raise


@contextmanager
def started(job: Job, identity: str, name: str, workers: int, scheduler: str | None) -> Iterator[Workers]:
    """The workers of `scheduler`, or else so many local processes. A rerun's plugin takes the `name` of the last."""
    with ExitStack() as stack:
        stack.enter_context(dask.config.set(_SETTINGS))
        # Dask logs tracebacks of the faults that are handled here.
        for log in map(logging.getLogger, ("distributed", "distributed.client", "distributed.gc")):
            stack.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL)
        address = scheduler or stack.enter_context(
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                memory_limit=None,
                preload=[_DEAF_TO_CTRL_C],
                silence_logs=logging.CRITICAL,
            )
        )
        try:
            client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, RuntimeError, TypeError, ValueError) as error:
            raise ClusterError(Message("scheduler_unreachable", scheduler=scheduler, error=error)) from error
        stack.callback(_close, client)
        try:
            client.register_plugin(_Plugin(job, identity), name)
        except ImportError as error:
            raise ClusterError(Message("worker_lacks_subsumo", error=error)) from error
        try:
            yield Workers(client, name)
        finally:
            with suppress(Exception):  # The scheduler may be gone.
                client.unregister_worker_plugin(name)


def _close(client: Client) -> None:
    # If the scheduler is gone, Dask may fail as it cancels its own attempts to reconnect.
    with suppress(RuntimeError):
        client.close()
