"""Which encoding a text is in. chardet tells, and this says which of its answers to trust."""

import codecs
import io
import re
from contextlib import suppress
from typing import NamedTuple

from subsumo.errors import OptionError
from subsumo.messages import Message

# The error handler to decode with. A byte that is not text becomes a lone surrogate, so that its line can be named.
ERRORS = "subsumo.windows"

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32"]
_USUAL = ["gb18030", "big5hkscs", "cp1252"]
_OTHERS = ["utf-16-le", "utf-16-be", "cp874", "cp932", "cp949", "euc_jis_2004", "iso8859-2", "koi8-r"]
_OTHERS += ["cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"]
# What people and web pages mean by an older name: the encoding with Windows' additions, as in a browser.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "ascii": "utf-8"}
_SUPERSETS |= {"iso8859-9": "cp1254", "shift_jis": "cp932", "euc_kr": "cp949", "tis-620": "cp874"}
# Pages often declare one of these and are in another, as when they were saved again. So chardet weighs these.
_OFTEN_MISDECLARED = re.compile(r"utf|gb|cp950|cp1252|iso8859-1\b")

# chardet's own threshold. On pieces of real judgments, no wrong answer for 80 characters or more came near it.
_CONFIDENT = 0.2
# Twenty Chinese characters scored more than this, and so do most lines of English.
_LIKELY = 0.02
# A Chinese judgment with one damaged byte scored under this in every encoding that could still decode it.
_POSSIBLE = 0.005
# With fewer bytes beyond ASCII, as in a table with one accented name, even the right encoding can score less.
_ENOUGH_BYTES = 20
# No text of so many bytes is valid UTF-8 by chance, unless nearly all of it is ASCII.
_LONG_SAMPLE = 1 << 16
# What chardet gives a byte order mark, or UTF-8 with several characters beyond ASCII.
_CERTAIN = 0.99

# A page declares its encoding near its top. Further down, scripts would outweigh its text.
_TOP = 4096
_LONG_ASCII = re.compile(rb"(?<![\t-~])([\t-~]{100})[\t-~]++")
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]")
# chardet rules out GBK and Big5 for the euro sign that Windows added to them. These are its bytes, wherever they
# cannot be the middle of a UTF-8 character, each with a stand-in that is valid in all of the usual encodings.
_EURO_SIGNS = {
    re.compile(rb"\x80(?:(?![\x80-\xbf])|(?<![\xe1-\xf4].)(?<![\xf0-\xf4]..))"): b"\x8aA",
    re.compile(rb"\xa3\xe1(?![\x80-\xbf]{2})"): b"\xa3\xa4",
}


class Encoding(NamedTuple):
    """A name that Python knows, and whether the bytes leave it in doubt."""

    name: str
    is_guess: bool = False


def encoding_of(sample: bytes, given: str | None = None) -> Encoding:
    """The encoding of a text. For one that cannot be told it is UTF-8, which fails at the first byte that is not.

    Args:
        sample: The start of the text.
        given: The user's choice. It yields only to what is certainly Unicode, as a folder may hold both.

    Returns:
        The encoding to decode it with.

    Example:
        >>> encoding_of("被告人到案後如實供述自己的罪行。".encode("big5"))
        Encoding(name='cp950', is_guess=False)
    """
    if _is_long_utf8(sample):
        return Encoding("utf-8-sig" if sample.startswith(codecs.BOM_UTF8) else "utf-8")
    import chardet

    sample = sample[:_TOP] + _LONG_ASCII.sub(rb"\1", sample[_TOP:])
    for euro, stand_in in _EURO_SIGNS.items():
        sample = euro.sub(stand_in, sample)
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample) + 1,
        include_encodings=_UNICODE + _USUAL + _OTHERS,
        prefer_superset=False,
        compat_names=False,
        no_match_encoding=None,
    )
    for rank, guess in enumerate(guesses):
        name, confidence = guess["encoding"], guess["confidence"]
        if given:
            return Encoding(name if name and name.startswith("utf") and confidence >= _CERTAIN else given)
        if name in _USUAL and confidence < _POSSIBLE and len(_BEYOND_ASCII.findall(sample)) >= _ENOUGH_BYTES:
            break
        if name and (name in _USUAL or confidence >= _CONFIDENT):
            # Hong Kong's additions to Big5 are much rarer than Windows' own.
            name = "big5" if name == "big5hkscs" else name
            return Encoding(_SUPERSETS.get(name, name), is_guess=rank > 0 or confidence < _LIKELY)
    return Encoding("utf-8")


def _is_long_utf8(sample: bytes) -> bool:
    """Such a sample needs no chardet, which takes a tenth of a second to load its models and name the language."""
    if len(sample) < _LONG_SAMPLE or b"\0" in sample:
        return False
    try:
        text = codecs.getincrementaldecoder("utf-8")().decode(sample)  # The sample may end inside a character.
    except UnicodeDecodeError:
        return False
    return len(sample) - len(text) >= _ENOUGH_BYTES


def check_encoding(name: str | None) -> str | None:
    """Python's name for an encoding that the user gave.

    Args:
        name: Any of its names, or None.

    Returns:
        The name to decode with, or None for None.

    Example:
        >>> check_encoding("GBK")
        'gb18030'
    """
    if not name:
        return None
    try:
        known = codecs.lookup(io.TextIOWrapper(io.BytesIO(), name).encoding).name
    except (LookupError, TypeError, ValueError):
        raise OptionError(Message("no_such_encoding", name=name)) from None
    return _SUPERSETS.get(known, known)


def declared_encoding(label: str | None) -> str | None:
    """The encoding that a page declares, if it is one to take at its word.

    Args:
        label: The page's name for it, or None.

    Returns:
        The name to decode with, or None if the bytes are to tell.

    Example:
        >>> declared_encoding("ISO-8859-9"), declared_encoding("gb2312"), declared_encoding("no such")
        ('cp1254', None, None)
    """
    with suppress(OptionError):
        if (name := check_encoding(label)) and not _OFTEN_MISDECLARED.match(name) and _reads_ascii(name):
            return name
    return None


def _reads_ascii(name: str) -> bool:
    """The declaration itself was read as ASCII, so an encoding that would read it otherwise is not the page's."""
    try:
        return b"<meta \\u0041~>".decode(name) == "<meta \\u0041~>"
    except UnicodeError:
        return False


def _euro_or_escape(error: UnicodeError) -> tuple[str | bytes, int]:
    """Python's GBK and GB18030 lack the euro sign that Windows writes as 0x80."""
    if isinstance(error, UnicodeDecodeError) and error.encoding.startswith("gb") and error.object[error.start] == 0x80:
        return "€", error.start + 1
    return codecs.lookup_error("surrogateescape")(error)  # type: ignore[arg-type]


codecs.register_error(ERRORS, _euro_or_escape)
