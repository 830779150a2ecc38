"""Progress of long work. The library only reports it; a face, such as the command, chooses how to show it."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

_Item = TypeVar("_Item")
Advance = Callable[[], None]
Listener = Callable[[str, int | None], Advance]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def task(description: str, steps: int | None = None) -> Advance:
    """Announce work of `steps` steps. Call the result, from any thread, after each."""
    listener = _listener.get()
    return listener(description, steps) if listener else lambda: None


def tracked(description: str, items: Iterable[_Item]) -> Iterator[_Item]:
    """`items`, as a task with a step for each."""
    advance = task(description, len(items) if isinstance(items, Sized) else None)
    for item in items:
        yield item
        advance()


@contextmanager
def reported_to(listener: Listener) -> Iterator[None]:
    """Within the block, `listener` hears of each task and returns what to call after each of its steps."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
