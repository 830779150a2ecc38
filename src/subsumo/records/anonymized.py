"""A text without its identifiers."""

from dataclasses import dataclass

from subsumo.records.base import Record
from subsumo.records.documents import Document


@dataclass(frozen=True, kw_only=True)
class Replacement(Record):
    """One identifier that was replaced. It does not hold the identifier, so a row is as safe to share as its text.

    Attributes:
        start: Where the identifier starts in the input, in code points.
        end: Where it ends there.
        kind: What it was, such as "person", "phone" or "address". `docs/anonymize.md` lists the kinds.
        replacement: What stands in its place.

    Example:
        >>> [phone] = subsumo.anonymize("联系电话13800138000。").replacements
        >>> phone.start, phone.end, phone.kind
        (4, 15, 'phone')
    """

    start: int
    end: int
    kind: str
    replacement: str


@dataclass(frozen=True, kw_only=True)
class Anonymized(Document):
    """A text with its identifiers replaced. One may have been missed, so a person must check it before it is shared.

    Attributes:
        id: The document's id, with any name in it replaced.
        text: The result.
        replacements: What was replaced, in order. Their offsets are into the input.

    Example:
        >>> "13800138000" in subsumo.anonymize("联系电话13800138000。").text
        False
    """

    replacements: tuple[Replacement, ...] = ()
