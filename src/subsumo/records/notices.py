"""Warnings and notes in a form that a program can test."""

from dataclasses import dataclass
from typing import Self

from subsumo.messages import Message
from subsumo.records.base import Record


@dataclass(frozen=True, kw_only=True)
class Notice(Record):
    """A warning or a note. Its `code` stays the same from release to release, and its English `message` may not."""

    code: str
    message: str

    @classmethod
    def of(cls, message: str) -> Self:
        """The notice for one of Subsumo's messages. Any other text gets the code "other"."""
        return cls(code=message.code if isinstance(message, Message) else "other", message=message)
