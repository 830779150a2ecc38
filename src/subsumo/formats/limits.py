"""The limits on an input, each well above any real judgment. `docs/formats.md` lists them."""

import zipfile
from typing import IO

from subsumo.errors import InputError, LimitError
from subsumo.messages import Message

CHARACTERS = 20_000_000
BYTES = 200_000_000
ARCHIVE_BYTES = 1_000_000_000
ARCHIVE_FILES = 100_000
NESTED_FILES = 3
STYLE_BYTES = 20_000_000
PAGES = 5_000
PIXELS = 80_000_000
NESTING = 1_000
CELLS = 20_000_000
CITATIONS = 1_000_000

_DIRECTORY_ENTRY = b"PK\x01\x02"


def check(what: str, amount: int, limit: int, advice: str = "advice.split") -> None:
    """Refuse an amount that is past its limit.

    Args:
        what: The code of a message that names the unit.
        amount: How much the input has.
        limit: The most that it may have.
        advice: The code of a message that says what to do.

    Example:
        >>> check("unit.pages", 5001, PAGES)
        Traceback (most recent call last):
        subsumo.errors.LimitError: over the limit of 5,000 pages. Split it.
    """
    if amount > limit:
        raise LimitError(Message("over_limit", limit=limit, what=Message(what), advice=Message(advice)))


def open_archive(stream: IO[bytes], unpacked_limit: int | None = None) -> zipfile.ZipFile:
    """A zip or an Office file, if it is within the limits.

    Its stated sizes can be trusted as long as each read names a size, for `zipfile` then unpacks no more.

    Args:
        stream: Its bytes.
        unpacked_limit: The most bytes that it may unpack to, if not `BYTES`.

    Returns:
        The open archive.

    Example:
        >>> import io
        >>> open_archive(io.BytesIO(b"PK\\x05\\x06" + bytes(18))).namelist()
        []
    """
    stream.seek(0)
    # Counted before `zipfile` lists them, which takes many times the memory that they do.
    check("unit.archive_files", stream.read().count(_DIRECTORY_ENTRY), ARCHIVE_FILES, "advice.unpack")
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(Message("file_damaged")) from error
    check("unit.unpacked_bytes", sum(entry.file_size for entry in archive.infolist()), unpacked_limit or BYTES)
    # `zipfile` cannot bound what the other methods unpack to.
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in archive.infolist()):
        raise InputError(Message("packing_unread"))
    return archive
