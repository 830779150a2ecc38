"""Array types, compiled kernels and the threads that run them."""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, update_wrapper
from itertools import islice
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from subsumo.errors import InputError

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Arrays = dict[str, NDArray[Any]]

_CACHE_LINE = 64
_MOST_THREADS = 4  # About a quarter of prediction holds the GIL, so more would only wait.
_IMPORTING_NUMBA = threading.Lock()  # Its modules import each other, so two threads could find one half made.

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class _Kernel:
    """Numba is imported at the first call, so a process that makes none never waits for it."""

    def __init__(self, function: Callable[..., Any], liberties: set[str]) -> None:
        update_wrapper(self, function)
        self._function, self._liberties = function, liberties

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)

    @cached_property
    def compiled(self) -> Any:
        with _IMPORTING_NUMBA:
            import numba

            from subsumo._core.kernel_cache import KernelCache

        compiled: Any = numba.njit(nogil=True, fastmath=self._liberties)(self._function)
        # Numba caches beside the source, or else in the user's cache folder. With neither, each process compiles.
        with suppress(RuntimeError):
            compiled._cache = KernelCache(self._function)  # type: ignore[no-untyped-call,unused-ignore]
        return compiled

    @property
    def _numba_type_(self) -> Any:
        """Lets one kernel call another."""
        return self.compiled._numba_type_


def kernel(function: _Function) -> _Function:
    """Compile `function` with Numba on first use. It runs without the GIL, so `in_threads` can spread it.

    Numba's own `parallel=True` is avoided: its fallback thread pool aborts the process when two Python
    threads enter it at once, which a server or a pair of folds would do.
    """
    return cast(_Function, _Kernel(function, {"reassoc", "contract"}))


def strict_kernel(function: _Function) -> _Function:
    """A `kernel` whose arithmetic the compiler may not reorder or fuse, so that it rounds as NumPy does."""
    return cast(_Function, _Kernel(function, set()))


def aligned_zeros(shape: tuple[int, ...], dtype: type[np.generic]) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector load of a kernel straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    return raw[-raw.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(shape)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(function: Callable[[_Item], _Result], items: Iterable[_Item], threads: int) -> list[_Result]:
    """`function` of each item, in order."""
    if threads <= 1:
        return [function(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))


def batched(
    items: Iterable[_Item], most_items: int, most_size: int, size: Callable[[Any], int] = len
) -> Iterator[list[_Item]]:
    """`items` in lists that end at whichever limit they reach first."""
    batch: list[_Item] = []
    total = 0
    try:
        for item in items:
            batch.append(item)
            total += size(item)
            if len(batch) >= most_items or total >= most_size:
                yield batch
                batch, total = [], 0
    except InputError:
        if batch:
            yield batch  # The rows before a bad one still get their results.
        raise
    if batch:
        yield batch


def is_full(texts: Sequence[str], most_items: int, most_size: int) -> bool:
    """Whether `batched` ended a batch of several texts at a limit, so that more are likely to follow."""
    return len(texts) >= most_items or (len(texts) > 1 and sum(map(len, texts)) >= most_size)


def streamed(function: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """`function` of each item, in order, on every core and only a few items ahead.

    The first is done alone: it may be the only one, and it loads whatever the others share.
    """
    rest, pending, threads = iter(items), deque[Future[_Result]](), min(cores(), _MOST_THREADS)
    yield from map(function, islice(rest, 1 if threads > 1 else None))
    with ThreadPoolExecutor(threads + 1) as pool:  # One is mostly waiting for the GIL.
        try:
            for item in rest:
                pending.append(pool.submit(function, item))
                if len(pending) > threads + 1:
                    yield pending.popleft().result()
        except InputError:
            yield from (future.result() for future in pending)
            raise
        yield from (future.result() for future in pending)
