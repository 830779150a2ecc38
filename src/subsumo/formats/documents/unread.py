"""What a document shows that is not in its text."""

from collections import Counter
from functools import reduce

from subsumo.formats.source import Source
from subsumo.messages import Message


def name_unread(source: Source, parts: Counter[str]) -> None:
    """Warn once of all that was not read.

    Args:
        source: The document.
        parts: How many there are of each kind, by the code of the message that names it.

    Example:
        >>> import io, warnings
        >>> with warnings.catch_warnings(record=True, action="always") as caught:
        ...     name_unread(Source("case.docx", io.BytesIO()), Counter({"part.pictures": 2}))
        >>> print(caught[0].message)
        case.docx: Not read: 2 pictures.
    """
    if named := [Message(code, count=count) for code, count in parts.items() if count]:
        listed = reduce(lambda first, second: Message("part.and", first=first, second=second), named)
        source.warn(Message("parts_not_read", parts=listed))
