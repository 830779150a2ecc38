"""The files in a zip. They are unpacked one at a time, in memory, so their names never reach the disk."""

import zipfile
import zlib
from collections.abc import Container, Iterator
from pathlib import PurePosixPath

from subsumo.errors import InputError
from subsumo.formats import decoding, limits
from subsumo.formats.extensions import BY_EXTENSION, extension
from subsumo.formats.folders import is_litter
from subsumo.formats.source import Source
from subsumo.messages import Message, at

# What `zipfile` raises for an entry whose bytes or place are wrong.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
# Flags of an entry, from section 4.4.4 of the zip specification.
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800


def members(source: Source, extensions: Container[str]) -> Iterator[Source | InputError]:
    """The files of a zip, chosen as those of a folder are.

    Args:
        source: The zip.
        extensions: The endings to take. Other files are counted in a warning.

    Returns:
        Each file in order of name, or an error in the place of one that cannot be unpacked.

    Example:
        >>> import io
        >>> with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        ...     archive.writestr("2024/a.txt", "The facts.")
        >>> [member.name for member in members(Source("cases.zip", packed), {".txt"})]
        ['cases.zip/2024/a.txt']
    """
    archive = open_zip(source, limits.ARCHIVE_BYTES)
    entries = sorted(_named(archive, source.encoding), key=lambda named: named[0])
    beside_pages = {f"{path.parent / path.stem}_files" for path, _ in entries if _is_page(path)}
    others = []
    for path, entry in entries:
        if any(is_litter(part) for part in path.parts if part != "..") or str(path.parent) in beside_pages:
            continue
        if extension(path.name) not in extensions:
            others.append(str(path))
            continue
        source.count_unpacked(0)  # A file inside may have passed the limit, which ends the whole.
        try:
            content = unpack(archive, entry)
        except InputError as error:
            yield type(error)(at(f"{source.name}/{path}", error))
        else:
            yield source.inner(str(path), content)
    if others:
        source.warn(Message("files_passed_over", count=len(others), others=others[0]))


def open_zip(source: Source, unpacked_limit: int | None = None) -> zipfile.ZipFile:
    """As `limits.open_archive`, and what it unpacks to also counts towards the limit of any zip around it.

    Args:
        source: A zip or an Office file.
        unpacked_limit: The most bytes that it may unpack to, if not `limits.BYTES`.

    Returns:
        The open archive.

    Example:
        >>> import io
        >>> zipfile.ZipFile(packed := io.BytesIO(), "w").close()
        >>> open_zip(Source("empty.zip", packed)).namelist()
        []
    """
    archive = limits.open_archive(source.whole(), unpacked_limit)
    source.count_unpacked(sum(entry.file_size for entry in archive.infolist()))
    return archive


def unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """One file's bytes, and never more than the archive says that it has.

    Args:
        archive: An open zip.
        entry: One of its entries.

    Returns:
        The bytes.

    Example:
        >>> import io
        >>> archive = zipfile.ZipFile(io.BytesIO(), "w")
        >>> archive.writestr("a.txt", "The facts.")
        >>> unpack(archive, archive.getinfo("a.txt"))
        b'The facts.'
    """
    limits.check("unit.unpacked_bytes", entry.file_size, limits.BYTES, "advice.unpack")
    if entry.flag_bits & _ENCRYPTED:
        raise InputError(Message("packing_unread"))
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size)
    except DAMAGE as error:
        raise InputError(Message("file_damaged")) from error


def _named(archive: zipfile.ZipFile, given: str | None) -> Iterator[tuple[PurePosixPath, zipfile.ZipInfo]]:
    """Windows writes names in its own code page without saying which, and `zipfile` takes that for the one of DOS."""
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    unmarked = {entry: entry.filename.encode("cp437") for entry in entries if not _has_unicode_name(entry)}
    encoding = decoding.encoding_of(b"\n".join(unmarked.values()), given).name
    for entry in entries:
        name = entry.filename
        if entry in unmarked and not name.isascii():
            name = unmarked[entry].decode(encoding, "backslashreplace")
        yield PurePosixPath(name.replace("\\", "/").lstrip("/")), entry


def _has_unicode_name(entry: zipfile.ZipInfo) -> bool:
    """WinRAR sets no flag and adds the name in an extra field, which `zipfile` reads from Python 3.12 on."""
    return bool(entry.flag_bits & _UTF8_NAME) or entry.filename != zipfile.ZipInfo(entry.orig_filename).filename


def _is_page(path: PurePosixPath) -> bool:
    return BY_EXTENSION.get(extension(path.name)) == "html"
