"""The time limit of one document, in the process that does the work."""

import faulthandler
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

_restarts: list[Callable[[], None]] = []  # It has the one for the limit in force, if there is a limit.


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    """End the process if the block takes longer. This needs no GIL, and works even if the worker is gone."""
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        _restarts.append(start := partial(faulthandler.dump_traceback_later, seconds, exit=True, file=nowhere))
        start()
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            _restarts.clear()


@contextmanager
def paused() -> Iterator[None]:
    """The block does not count, and the time starts anew after it."""
    if _restarts:
        faulthandler.cancel_dump_traceback_later()
    try:
        yield
    finally:
        for start in _restarts:
            start()
