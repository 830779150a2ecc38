"""The `subsumo` command. `commands` lists its parts, and is imported only once Ctrl-C is provided for."""

from importlib import import_module
from typing import Any

from subsumo.cli.interrupts import stopping_on_ctrl_c


def main(arguments: list[str] | None = None) -> None:
    """Run the command, and exit: with 0 for success, 1 for a bad input, 2 for a bad call and 130 after Ctrl-C.

    Args:
        arguments: What follows `subsumo` on the command line. By default, the program's own.

    Example:
        >>> from contextlib import suppress
        >>> with suppress(SystemExit):
        ...     main(["--version"])  # doctest: +ELLIPSIS
        subsumo ...
    """
    with stopping_on_ctrl_c(is_whole_program=arguments is None):
        from subsumo.cli.commands import run

        run(arguments)


def __getattr__(name: str) -> Any:
    if name in ("app", "models", "root"):
        return getattr(import_module("subsumo.cli.commands"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
