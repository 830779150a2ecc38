"""A job's work in a process of its own, so that a document which hangs or crashes it costs only that document.

A thread cannot be stopped, least of all inside PDFium or a regular expression. A Dask worker may not use
`multiprocessing`, and may have no nanny to restart it. So each worker starts this process, and starts it again.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO, Any

import cloudpickle  # type: ignore[import-untyped]

from subsumo.batch.jobs import Job, Work
from subsumo.batch.shards import CRASHED, TIMED_OUT, Item, Line, Results, Skipped
from subsumo.batch.watchdog import limited
from subsumo.errors import ClusterError, SubsumoError, SubsumoWarning
from subsumo.messages import Message

_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # More than most documents make, which are freed without a collection.


class IsolatedWork:
    """Gives an item's results. The process starts, and loads the job's models, when it is first needed."""

    def __init__(self, job: Job, identity: str, seconds: float) -> None:
        self._start, self._seconds = (job, identity, seconds), seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._is_closed = False

    def __call__(self, item: Item) -> Results:
        results = Results() if self._process else self._started()
        began = time.monotonic()
        if own := self._asked(item):
            results.add(own)
        elif time.monotonic() - began >= self._seconds:
            results.skipped.append(Skipped(item.name, TIMED_OUT, Message("document_timed_out", seconds=self._seconds)))
        else:
            results.skipped.append(Skipped(item.name, CRASHED, Message("document_crashed")))
        return results

    def close(self) -> None:
        """End it for good. Any thread may call this."""
        self._is_closed = True
        if process := self._process:
            process.kill()
            process.wait()

    def _started(self) -> Results:
        if self._is_closed:
            raise ClusterError(Message("workers_die"))
        command = [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        # Dask sets it for its workers. Every large array would then be mapped afresh, which takes a fifth of the time.
        environment.pop("MALLOC_TRIM_THRESHOLD_", None)
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        if not (results := self._asked(self._start)):
            raise ClusterError(Message("workers_die"))
        return results

    def _asked(self, request: object) -> Results | None:
        """The answer, or None if the process has died. An error in it is raised here."""
        process, answer = self._process, None
        assert process and process.stdin and process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            _send(request, process.stdin)
            answer = pickle.load(process.stdout)
        if isinstance(answer, Results):
            return answer
        self._process = None
        process.kill()
        with suppress(OSError, ValueError):
            process.communicate()
        if answer:
            raise answer
        return None


def _serve() -> None:
    """Start the job, and then answer each item, until the worker closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, answers = sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Or what a library prints would get among the answers.
    works: list[Work] = []

    def start(job: Job, identity: str) -> Results:
        if job.identity() != identity:
            raise ClusterError(Message("worker_differs"))
        works.append(job.start())
        # Or the garbage collector would go through the models' objects again and again.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        return Results()

    with suppress(EOFError, BrokenPipeError):
        job, identity, seconds = pickle.load(requests)
        _send(_outcome(partial(start, job, identity)), answers)
        while item := pickle.load(requests):
            with limited(seconds):
                outcome = _outcome(partial(_done, works[0], item))
            _send(outcome, answers)


def _done(work: Work, item: Item) -> Results:
    try:
        outcomes = list(work(item))
    except (SubsumoError, OSError):
        raise  # A job lists bad input itself, so this would befall every document.
    except Exception as error:
        outcomes = [Skipped(item.name, CRASHED, repr(error))]
    return Results([o for o in outcomes if isinstance(o, Line)], [o for o in outcomes if isinstance(o, Skipped)])


def _outcome(compute: Callable[[], Results]) -> Results | Exception:
    with warnings.catch_warnings(record=True, action="always", category=SubsumoWarning) as caught:
        try:
            results = compute()
        except Exception as error:
            return error
    results.warnings = [str(warning.message) for warning in caught if warning.category is SubsumoWarning]
    return results


def _send(value: Any, pipe: IO[bytes]) -> None:
    pipe.write(cloudpickle.dumps(value))
    pipe.flush()
