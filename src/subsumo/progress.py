"""Progress of long work. The library only reports it, and an interface such as the command chooses how to show it."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

_Item = TypeVar("_Item")
Advance = Callable[[], None]
Listener = Callable[[str, int | None], Advance]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def task(description: str, steps: int | None = None) -> Advance:
    """Announce a piece of work to the listener, if there is one.

    Args:
        description: What is being done, for a person to read.
        steps: How many steps it takes, if that is known.

    Returns:
        A function to call after each step, from any thread.

    Example:
        >>> with reported_to(lambda description, steps: lambda: print(description, "advanced")):
        ...     advance = task("Reading", 1)
        >>> advance()
        Reading advanced
    """
    listener = _listener.get()
    return listener(description, steps) if listener else lambda: None


def tracked(description: str, items: Iterable[_Item]) -> Iterator[_Item]:
    """Report a loop as a task with one step for each item.

    Args:
        description: What is being done, for a person to read.
        items: What the loop goes over. Its length, if it has one, is the number of steps.

    Yields:
        The items, unchanged.

    Example:
        >>> list(tracked("Reading", ["a.txt", "b.txt"]))
        ['a.txt', 'b.txt']
    """
    advance = task(description, len(items) if isinstance(items, Sized) else None)
    for item in items:
        yield item
        advance()


@contextmanager
def reported_to(listener: Listener) -> Iterator[None]:
    """Follow the progress of the work inside a `with` block.

    Args:
        listener: Is given each task's description and number of steps, and returns what to call after each step.

    Example:
        >>> def listener(description, steps):
        ...     print(description, steps)
        ...     return lambda: print("one more")
        >>> with reported_to(listener):
        ...     names = list(tracked("Reading", ["a.txt"]))
        Reading 1
        one more
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
