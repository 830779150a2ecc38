"""Numba's cache of compiled kernels, made unable to stop a run."""

import logging
from contextlib import suppress
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys

from subsumo.messages import Message

_log = logging.getLogger("subsumo.kernels")


class KernelCache(FunctionCache):  # type: ignore[misc,unused-ignore]
    """Numba's own raises if the disk is full, or if a power cut left one of its files empty. This one compiles."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # Numba's own method first imports all that a compiler needs, which takes a third of a second. A kernel
            # that is compiled already needs only the runtime.
            rtsys.initialize(target_context)  # type: ignore[no-untyped-call,unused-ignore]
            loaded = self._load_overload(sig, target_context)  # type: ignore[no-untyped-call,unused-ignore]
        except Exception:  # Reading a damaged file may raise anything.
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call,unused-ignore]
            loaded = None
        if loaded is None:
            _log.info(Message("compiling"))
        return loaded

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)  # type: ignore[no-untyped-call,unused-ignore]
