"""Inputs that are named by a URL, such as s3://bucket/judgments. They go through fsspec."""

import errno
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from posixpath import basename
from typing import IO, Any

from subsumo.errors import OptionError, SubsumoError, require_extra
from subsumo.messages import Message

_URL = re.compile(r"[A-Za-z][\w+.-]+://")


def is_url(name: object) -> bool:
    return isinstance(name, str) and bool(_URL.match(name))


def file_system(name: str) -> tuple[Any, str]:
    """The fsspec file system of a URL or a local path, and the path within it."""
    require_extra("cluster", Message("task.url", name=name), "fsspec")
    import fsspec

    if not is_url(name):
        return fsspec.filesystem("file"), location(name)
    if "::" in name:
        raise OptionError(Message("url_chain", name=name))
    try:
        system, path = fsspec.url_to_fs(name, use_listings_cache=False)
    except (ImportError, OSError, TypeError, ValueError) as error:
        raise OptionError(Message("url_unusable", name=name, error=error)) from error
    return system, path


@contextmanager
def as_os_errors() -> Iterator[None]:
    """Each store has errors of its own, such as for missing credentials, and most have no `strerror`."""
    try:
        yield
    except FileNotFoundError as error:
        raise FileNotFoundError(errno.ENOENT, "No such file or folder") from error
    except Exception as error:
        if isinstance(error, SubsumoError) or getattr(error, "strerror", None):
            raise
        raise OSError(None, f"{type(error).__name__}: {error}".rstrip(". ")) from error


class _Raw(io.RawIOBase):
    """fsspec's files lack parts of Python's interface, such as `readline` with a limit."""

    def __init__(self, file: Any) -> None:
        self._file = file

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return getattr(self._file, "size", 0) is not None  # A web server need not tell the size.

    def readinto(self, buffer: Any) -> int:
        with as_os_errors():
            content = self._file.read(len(buffer))
        buffer[: len(content)] = content
        return len(content)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        with as_os_errors():
            return int(self._file.seek(offset, whence))

    def close(self) -> None:
        self._file.close()
        super().close()


def open_url(url: str) -> IO[bytes]:
    system, path = file_system(url)
    with as_os_errors():
        return io.BufferedReader(_Raw(system.open(path, "rb")))


def location(name: str) -> str:
    """One spelling for each place: a local file's real path, or a store's own form of a URL."""
    if is_url(name):
        system, path = file_system(name)
        if not getattr(system, "local_file", False):
            return str(system.unstrip_protocol(path)).rstrip("/")
        name = path
    return Path(name).resolve().as_posix()


def kind_at(url: str) -> str:
    system, path = file_system(url)
    with as_os_errors():
        try:
            return str(system.info(path)["type"])
        except FileNotFoundError:
            return ""


def walk(url: str) -> Iterator[tuple[str, list[str], list[str]]]:
    """As `os.walk`, from the top down. fsspec's own passes in silence over a subfolder that it cannot list."""
    (system, top), url = file_system(url), url.rstrip("/")
    with as_os_errors():
        listed = system.ls(top, detail=True)
    names = {path: row["type"] for row in listed if (path := row["name"].rstrip("/")) != top.rstrip("/")}
    folders = [basename(path) for path, kind in names.items() if kind == "directory"]
    yield url, folders, [basename(path) for path, kind in names.items() if kind != "directory"]
    for folder in folders:
        yield from walk(f"{url}/{folder}")
