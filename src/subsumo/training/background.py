"""Running a stage of training in another thread, beside one that can use only one core."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from threading import Event
from typing import TypeVar

from subsumo import progress
from subsumo.training import process_group

_Result = TypeVar("_Result")


@contextmanager
def in_background(stage: Callable[[], _Result]) -> Iterator[Callable[[], _Result]]:
    """Start `stage`, and give a function that waits for its result. If the block fails, the stage is cancelled."""
    if process_group.current().count > 1:  # The processes must meet in one order.
        yield stage
        return
    context, stop = copy_context(), Event()

    def listener(description: str, steps: int | None) -> progress.Advance:
        advance = context.run(progress.task, description, steps)

        def advance_or_stop() -> None:
            """A thread cannot be killed, so the stage ends when it next reports a step."""
            if stop.is_set():
                raise CancelledError
            advance()

        return advance_or_stop

    def stoppable() -> _Result:
        with progress.reported_to(listener):
            return stage()

    with ThreadPoolExecutor(1) as pool:
        try:
            yield pool.submit(stoppable).result
        finally:
            stop.set()
