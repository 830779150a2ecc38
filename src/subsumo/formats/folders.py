"""The files that a user's paths stand for."""

import io
import os
import warnings
from collections.abc import Callable, Container, Iterable, Iterator
from pathlib import Path
from typing import TypeGuard

from subsumo.errors import InputError, SubsumoWarning, UnreachableError
from subsumo.formats import remote
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.formats.source import STANDARD_INPUT
from subsumo.messages import Message

PathName = str | os.PathLike[str]
Paths = PathName | Iterable[PathName]


def files_in(paths: Iterable[Paths], extensions: Container[str]) -> Iterator[str]:
    """Each file that is named, and the files in each folder.

    Args:
        paths: Files and folders, or lists of them.
        extensions: The endings to take from a folder. Other files are counted in a warning.

    Returns:
        Their names, in order.

    Example:
        >>> Path("case.txt").touch()
        >>> list(files_in(["case.txt"], {".txt"}))
        ['case.txt']
    """
    for name in check_present(paths):
        yield from _folder(name, extensions) if kind_at(name) == "directory" else [name]


def check_present(paths: Iterable[Paths]) -> list[str]:
    """Fail before any work starts if an input is missing.

    Args:
        paths: Files and folders, or lists of them.

    Returns:
        Their names, in one list.

    Example:
        >>> check_present([["."], "-"])
        ['.', '-']
    """
    names = [_name(path) for given in paths for path in (given if _is_several(given) else [given])]
    if missing := [name for name in names if name != STANDARD_INPUT and not kind_at(name)]:
        raise InputError(Message("no_such_file", missing=missing[0]))
    return names


def _is_several(given: object) -> TypeGuard[Iterable[object]]:
    # An open file is iterable too, but its lines are no paths.
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | os.PathLike | io.IOBase)


def _name(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise InputError(Message("not_a_path", value=repr(path)[:60]))
    return os.fsdecode(path)


def kind_at(name: str) -> str:
    """What is at a path or a URL.

    Args:
        name: The path or URL.

    Returns:
        "file", "directory", or "" for nothing.

    Example:
        >>> kind_at("."), kind_at("missing.txt")
        ('directory', '')
    """
    if not remote.is_url(name):
        # Path would raise for a name that is too long, such as a case's text given in its file's place.
        return "directory" if os.path.isdir(name or ".") else "file" if os.path.exists(name) else ""  # noqa: PTH110, PTH112
    try:
        return remote.kind_at(name)
    except OSError as error:
        raise UnreachableError(Message("system_error", name=name, reason=error.strerror)) from error


def is_litter(name: str) -> bool:
    """Whether a file or folder is one that a system or Office leaves beside the user's own.

    Args:
        name: Its name, without the folder that it is in.

    Returns:
        True for hidden files, Office's lock files and the folder that macOS adds to a zip.

    Example:
        >>> is_litter("~$case.docx"), is_litter("case.docx")
        (True, False)
    """
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _folder(top: str, extensions: Container[str]) -> Iterator[str]:
    """Files in order of name, less litter and what a browser saves beside a page."""
    others = []

    def unlisted(error: OSError) -> None:
        if not isinstance(error, PermissionError):  # Such as lost+found, which is no fault.
            raise error
        others.append(error.filename)

    for folder, folders, files in _walked(top, unlisted):
        pages = {Path(name).stem for name in files if BY_EXTENSION.get(extension(name)) == "html"}
        folders[:] = sorted(f for f in folders if not is_litter(f) and f.removesuffix("_files") not in pages - {f})
        for name in sorted(name for name in files if not is_litter(name)):
            # Path would rewrite "./", and the id is the path as given.
            path = f"{folder}/{name}" if remote.is_url(top) else os.path.join(folder, name)  # noqa: PTH118
            if extension(name) in extensions:
                yield path
            else:
                others.append(path)
    if others:
        warnings.warn(Message("files_passed_over", count=len(others), others=others[0]), SubsumoWarning, 2)


def _walked(top: str, unlisted: Callable[[OSError], None]) -> Iterator[tuple[str, list[str], list[str]]]:
    try:
        yield from remote.walk(top) if remote.is_url(top) else os.walk(top, onerror=unlisted)
    except OSError as error:
        raise UnreachableError(Message("cannot_list", top=error.filename or top, reason=error.strerror)) from error
