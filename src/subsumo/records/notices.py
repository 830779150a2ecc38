"""Warnings and notes in a form that a program can test."""

from dataclasses import dataclass
from typing import Self

from subsumo.messages import Message
from subsumo.records.base import Record


@dataclass(frozen=True, kw_only=True)
class Notice(Record):
    """A warning or a note.

    Attributes:
        code: What a program should compare. It stays the same from release to release.
        message: Its English wording, which may change.

    Example:
        >>> [notice] = map(Notice.of, next(subsumo.load("echr").suggest([""])).warnings)
        >>> notice.code, notice.message
        ('no_text', 'No text.')
    """

    code: str
    message: str

    @classmethod
    def of(cls, message: str) -> Self:
        """The notice for a message.

        Args:
            message: One of Subsumo's warnings or notes, or any other text.

        Returns:
            A notice with the message's code, or with the code "other".

        Example:
            >>> Notice.of("Check the scan.")
            Notice(code='other', message='Check the scan.')
        """
        return cls(code=message.code if isinstance(message, Message) else "other", message=message)
