"""Answering a few cases without Numba, whose import takes half a second, and whose first compiling takes twenty.

A kernel that prediction needs has a reference: the same arithmetic in NumPy, in the same order. The two give the same
bits, so it never shows which one ran. tests/_core/test_references.py holds each pair equal.
"""

import threading
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])

_KEPT_BYTES = 31 << 20  # Just under the most that glibc's threshold rises to by itself.
_long_work = threading.Event()


class _Pair:
    def __init__(
        self, fast: Callable[..., Any], reference: Callable[..., Any], size: Callable[..., int], allowance: int
    ) -> None:
        update_wrapper(self, fast, updated=())
        self.fast, self.reference, self._size, self._allowance = fast, reference, size, allowance

    def __call__(self, *arguments: Any) -> Any:
        if _long_work.is_set() or self._allowance < 0:
            return self.fast(*arguments)
        self._allowance -= self._size(*arguments)  # Threads may miscount, which only delays the change.
        return (self.reference if self._allowance >= 0 else self.fast)(*arguments)


def with_reference(
    reference: Callable[..., Any], *, size: Callable[..., int], allowance: int
) -> Callable[[_Function], _Function]:
    """Call `reference` in place of a kernel, until the `size`s of this process's calls add up to over `allowance`.

    An allowance is about what its reference gets through in half a second, which is what loading Numba costs.
    """

    def paired(fast: _Function) -> _Function:
        return cast(_Function, _Pair(fast, reference, size, allowance))

    return paired


def expect_long_work() -> None:
    """From now on this process uses the kernels at once, as is right for training and for many cases."""
    if not _long_work.is_set():
        # glibc hands a batch's arrays back to the system, and the next batch spends a tenth of its time faulting them
        # in again. Once it has freed one large block, it keeps that much. This block is never touched.
        bytes(_KEPT_BYTES)
    _long_work.set()
