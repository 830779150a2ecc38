"""Inputs that are named by a URL, such as s3://bucket/judgments. They go through fsspec."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from subsumo.errors import OptionError, SubsumoError, require_extra

_URL = re.compile(r"[A-Za-z][\w+.-]+://")


def is_url(name: object) -> bool:
    return isinstance(name, str) and bool(_URL.match(name))


def file_system(name: str) -> tuple[Any, str]:
    """The fsspec file system of a URL or a local path, and the path within it."""
    require_extra("cluster", f"The path {name}", "fsspec")
    import fsspec

    if not is_url(name):
        local = fsspec.filesystem("file")
        return local, local._strip_protocol(name)
    if "::" in name:
        raise OptionError(f"{name} is a chain of URLs. Give a plain one.")
    try:
        system, path = fsspec.url_to_fs(name, use_listings_cache=False)
    except (ImportError, OSError, TypeError, ValueError) as error:
        raise OptionError(f"Cannot use {name}: {error}") from error
    return system, path


@contextmanager
def as_os_errors() -> Iterator[None]:
    """Each store has errors of its own, such as for missing credentials, and most have no `strerror`."""
    try:
        yield
    except Exception as error:
        if isinstance(error, SubsumoError) or getattr(error, "strerror", None):
            raise
        raise OSError(None, f"{type(error).__name__}: {error}".rstrip(". ")) from error


def open_url(url: str) -> IO[bytes]:
    system, path = file_system(url)
    with as_os_errors():
        stream: IO[bytes] = system.open(path, "rb")
    return stream


def kind_at(url: str) -> str:
    """What is there: "file", "directory", or "" for nothing."""
    system, path = file_system(url)
    with as_os_errors():
        try:
            return str(system.info(path)["type"])
        except FileNotFoundError:
            return ""


def walk(url: str) -> Iterator[tuple[str, list[str], list[str]]]:
    """As `os.walk`, from the top down."""
    system, top = file_system(url)
    with as_os_errors():
        for folder, folders, files in system.walk(top, on_error="raise"):
            yield url.rstrip("/") + folder.removeprefix(top.rstrip("/")).rstrip("/"), folders, list(filter(None, files))
