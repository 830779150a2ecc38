"""Dates and sums of money in a text."""

from dataclasses import dataclass
from typing import Literal

from subsumo.records.base import Passage


@dataclass(frozen=True, kw_only=True)
class Value(Passage):
    """A date or a sum of money, as it is written and in its normal form.

    Attributes:
        kind: "date" or "money".
        value: A date as YYYY-MM-DD, or as YYYY-MM where the text gives no day. A sum as a number.
        currency: A sum's ISO code. It is None for a date.

    Example:
        >>> [day] = subsumo.analyze("The police arrested and beat the applicant on 3 May 2005.").values
        >>> day.text, day.kind, day.value
        ('3 May 2005', 'date', '2005-05-03')
    """

    kind: Literal["date", "money"]
    value: str | float
    currency: str | None = None
