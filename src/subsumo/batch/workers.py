"""Dask's side of a batch: starting or reaching the workers, and outliving them."""

import logging
import signal
import threading
import time
import warnings
from collections.abc import Container, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from secrets import token_hex
from typing import cast

import dask
from distributed import Client, Future, KilledWorker, LocalCluster, WorkerPlugin, get_worker

from subsumo.batch.folder import Inbox
from subsumo.batch.isolation import IsolatedWork
from subsumo.batch.jobs import Job
from subsumo.batch.shards import CRASHED, TIME_LIMIT, Results, Shard, Skipped
from subsumo.batch.tasks import Done, Task
from subsumo.errors import ClusterError, SubsumoError, SubsumoWarning
from subsumo.messages import Message

_SECONDS_TO_CONNECT, _SECONDS_BETWEEN_CHECKS = 15, 5
_SETTINGS = {
    "distributed.admin.large-graph-warning-threshold": "1GB",  # A document of many megabytes is no mistake here.
    "distributed.admin.low-level-log-length": 0,  # Or Dask keeps its last thousand messages, with their documents.
    # Dask's processes would each spend about 3% of a core on watching themselves, for a dashboard that nobody sees.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.admin.tick.interval": "500ms",
}
# A terminal sends it to every process. The client alone should hear it, and then closes its workers.
_DEAF_TO_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)"
_ONE_SHARD_AT_A_TIME = threading.Lock()  # A worker's threads share one process for the work.


class _Plugin(WorkerPlugin):
    """Dask gives it to every worker, also to one that joins later. The models load with the first shard."""

    def __init__(self, work: IsolatedWork, reusable: Container[str], inbox: Inbox | None) -> None:
        self.work, self.task = work, Task(work, reusable, inbox)

    def teardown(self, worker: object) -> None:
        self.work.close()


def _process(plugin: str, shard: Shard) -> Done | None:
    with _ONE_SHARD_AT_A_TIME:
        try:
            return cast(_Plugin, get_worker().plugins[plugin]).task(shard)
        except SubsumoError as error:
            error.add_note(f"(On the worker {get_worker().address}.)")
            raise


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

    def submit(self, shard: Shard) -> "Future[Done | None]":
        with self._connected():
            return self._client.submit(_process, self._plugin, shard, key=f"shard-{token_hex(8)}")

    def results(self, shard: Shard, future: "Future[Done | None]") -> Done | None:
        """None if the worker could not read the shard's inputs.

        Dask reruns a dead worker's shards. One that keeps killing them is done an item at a time.
        """
        with suppress(KilledWorker):
            return self._awaited(future)
        if not shard.items:
            raise ClusterError(Message("workers_die"))
        if shard.has_pointers:
            return None
        self.results(empty := Shard("", []), self.submit(empty))
        results = Results()
        for item in shard.items:
            try:
                done = self._awaited(self.submit(Shard("", [item])))
                assert done and done.results
                results.add(done.results)
            except KilledWorker:
                results.skipped.append(Skipped(item.name, CRASHED, Message("document_crashed")))
        return Done(shard.key, results)

    def _awaited(self, future: "Future[Done | None]") -> Done | None:
        has_warned = False
        while not future.done():
            with suppress(Exception):  # Its failure is raised below.
                future.exception(_SECONDS_BETWEEN_CHECKS)
            if not future.done() and not self.count() and not has_warned:
                warnings.warn(Message("no_workers"), SubsumoWarning, stacklevel=2)
                has_warned = True
        with self._connected():
            done: Done | None = future.result()
        return done

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (Exception, CancelledError) as error:
            if isinstance(error, CancelledError) or self._client.status != "running":
                raise ClusterError(Message("scheduler_lost")) from error
            raise


@contextmanager
def started(
    job: Job,
    identity: str,
    name: str,
    workers: int,
    scheduler: str | None,
    time_limit: float = TIME_LIMIT,
    reusable: Container[str] = (),
    inbox: Inbox | None = None,
) -> Iterator[Workers]:
    """The workers of `scheduler`, or else so many local processes. A rerun's plugin takes the `name` of the last."""
    with ExitStack() as stack:
        stack.enter_context(dask.config.set(_SETTINGS))
        # Dask logs tracebacks of the faults that are handled here.
        for log in map(logging.getLogger, ("distributed", "distributed.client", "distributed.gc")):
            stack.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL)
        address = scheduler or _local_cluster(workers, stack)
        try:
            client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, RuntimeError, TypeError, ValueError) as error:
            raise ClusterError(Message("scheduler_unreachable", scheduler=scheduler, error=error)) from error
        stack.callback(_close, client)
        try:
            client.register_plugin(_Plugin(IsolatedWork(job, identity, time_limit), reusable, inbox), name)
        except ImportError as error:
            raise ClusterError(Message("worker_lacks_subsumo", error=error)) from error
        try:
            yield Workers(client, name)
        finally:
            with suppress(Exception):  # The scheduler may be gone.
                client.unregister_worker_plugin(name)


def _local_cluster(workers: int, stack: ExitStack) -> LocalCluster:
    with _signal_held_back():
        cluster = LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            memory_limit=None,
            preload=[_DEAF_TO_CTRL_C],
            silence_logs=logging.CRITICAL,
        )
        stack.enter_context(cluster)
    return cluster


@contextmanager
def _signal_held_back() -> Iterator[None]:
    """Threads and processes that start in the block inherit this, so Ctrl-C cannot reach a worker as it imports."""
    with ExitStack() as stack:
        if hasattr(signal, "pthread_sigmask"):
            resource_tracker.ensure_running()  # It would let the signal through again as it starts.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _close(client: Client) -> None:
    # If the scheduler is gone, Dask may fail as it cancels its own attempts to reconnect.
    with suppress(RuntimeError):
        client.close()
