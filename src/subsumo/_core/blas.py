"""Matrix products whose results do not depend on the number of cores.

On several threads, BLAS adds numbers in another order and so rounds differently. A cluster's workers would then give
other last digits than one process. Use `on_one_thread` as a decorator or a context manager to prevent that.
"""

import threading
from contextlib import ContextDecorator, ExitStack
from functools import cached_property

from threadpoolctl import ThreadpoolController


class _OneThread(ContextDecorator):
    """The thread limit applies to the whole process, so the first caller sets it and the last to leave lifts it."""

    def __init__(self) -> None:
        self._lock, self._callers, self._limit = threading.Lock(), 0, ExitStack()

    @cached_property
    def _libraries(self) -> ThreadpoolController:
        return ThreadpoolController().select(user_api="blas")

    def __enter__(self) -> None:
        with self._lock:
            if not self._callers:
                self._limit.enter_context(self._libraries.limit(limits=1))
            self._callers += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._callers -= 1
            if not self._callers:
                self._limit.close()


on_one_thread = _OneThread()
