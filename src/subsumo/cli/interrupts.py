"""Ctrl-C ends a command with 130 and no traceback, wherever it lands.

Python's own `KeyboardInterrupt` is not enough. In a `__del__` or a callback from C it is printed and forgotten, and in
an import it may become an `ImportError`, which a library may then catch. So it is raised again until it gets through.
"""

import _thread
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

EXIT_CODE = 130

_SECONDS_BETWEEN_TRIES = 0.1
_SECONDS_TO_STOP = 20  # Several times what closing a batch's workers takes. Past it, something hangs.


@contextmanager
def stopping_on_ctrl_c(*, is_whole_program: bool) -> Iterator[None]:
    """After the block, Ctrl-C does what it did before, or ends the process at once if it `is_whole_program`."""
    is_heard = signal.getsignal(signal.SIGINT) is signal.default_int_handler  # A background job ignores it.
    if not is_heard or threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed, ended, report = False, False, sys.unraisablehook

    def on_signal(*_: object) -> None:
        nonlocal pressed
        if ended:
            if is_whole_program and not pressed:
                _exit_now()
            return
        if not pressed:
            pressed = True
            _thread.start_new_thread(insist, ())
        if not is_interruption(sys.exception()):  # Or it would cut short the saving of the rows so far.
            raise KeyboardInterrupt

    def insist() -> None:
        deadline = time.monotonic() + _SECONDS_TO_STOP
        while time.monotonic() < deadline:
            time.sleep(_SECONDS_BETWEEN_TRIES)
            if not ended:
                _thread.interrupt_main()
        if is_whole_program:
            _exit_now()

    signal.signal(signal.SIGINT, on_signal)
    sys.unraisablehook = lambda unraisable: None if pressed else report(unraisable)
    try:
        yield
    except BaseException:
        if pressed:
            raise SystemExit(EXIT_CODE) from None
        raise
    finally:
        ended = True
        if not is_whole_program:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            sys.unraisablehook = report


def is_interruption(error: BaseException | None) -> bool:
    """Whether `error` is Ctrl-C, or came of one."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


def _exit_now() -> None:
    with suppress(OSError, RuntimeError, ValueError):
        sys.stdout.flush()
    os._exit(EXIT_CODE)
