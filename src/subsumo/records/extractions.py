"""What a judgment decided, field by field."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, Self

from subsumo.records.base import Passage, Record, RowId, with_tuples


class Outcome(StrEnum):
    """How a case ended. `docs/extract.md` says which wording gives which.

    Example:
        >>> Outcome.PARTLY_UPHELD == "partly_upheld"
        True
    """

    CONVICTED = "convicted"
    ACQUITTED = "acquitted"
    UPHELD = "upheld"
    PARTLY_UPHELD = "partly_upheld"
    DISMISSED = "dismissed"
    INADMISSIBLE = "inadmissible"
    WITHDRAWN = "withdrawn"
    SETTLED = "settled"
    PROCEDURAL = "procedural"
    AFFIRMED = "affirmed"
    VARIED = "varied"
    REMITTED = "remitted"
    VIOLATION = "violation"
    NO_VIOLATION = "no_violation"
    STRUCK_OUT = "struck_out"
    JUST_SATISFACTION = "just_satisfaction"


@dataclass(frozen=True, kw_only=True)
class Party(Record):
    """A party to a case, and never its agent.

    Args:
        name: As the text writes it, without the role.
        role: The text's own word, such as 原告. In Strasbourg it is "applicant" or "respondent".

    Example:
        >>> Party(name="甲某", role="原告").to_dict()
        {'name': '甲某', 'role': '原告'}
    """

    name: str
    role: str


@dataclass(frozen=True, kw_only=True)
class Defendant(Record):
    """An accused, with the final, combined sentence that this court's ruling states.

    Args:
        name: As the text writes it.
        charges: As the ruling convicts.
        penalty: 死刑, 死缓, 无期徒刑, 有期徒刑, 拘役, 管制, 单处罚金, 免予刑事处罚 or 无罪.
        months: The term. Days count as thirtieths of a month.
        probation_months: The period of probation, if the term is suspended.
        fine: In yuan.

    Example:
        >>> Defendant(name="甲某", charges=("盗窃罪",), penalty="拘役", months=4).fine is None
        True
    """

    name: str
    charges: tuple[str, ...] = ()
    penalty: str | None = None
    months: float | None = None
    probation_months: float | None = None
    fine: float | None = None


@dataclass(frozen=True, kw_only=True)
class Award(Record):
    """A sum that the operative part orders.

    Args:
        amount: It is None if its figures could not be read.
        currency: An ISO 4217 code.
        head: What the sum is for, such as 货款 or "non-pecuniary damage".

    Example:
        >>> Award(amount=500, currency="EUR").to_dict()
        {'amount': 500, 'currency': 'EUR', 'head': None}
    """

    amount: float | None
    currency: str
    head: str | None = None


# The fields of an `Extraction` that are lists of records.
LISTS: dict[str, type] = {"parties": Party, "defendants": Defendant, "awards": Award, "fees": Award}


@dataclass(frozen=True, kw_only=True)
class Extraction(Record):
    """The fields of one judgment. A value that the text lacks is None, or an empty tuple.

    Args:
        id: The document's id.
        case_type: "criminal", "civil", "administrative", "enforcement" or "human-rights".
        title: The name of the case.
        court: The court's name.
        number: The case number, or the first application's.
        date: The day of the judgment, as YYYY-MM-DD.
        instance: "first", "second" or "retrial".
        cause: The cause of action, or in a criminal case the first charge.
        outcome: One of `Outcome`.
        articles: Those on which the ruling rests.
        parties: In the text's order.
        defendants: Those who stand trial in a criminal case.
        awards: The sums that the operative part orders.
        fees: The court's own fees, which are no awards.
        applications: The numbers of all the applications to Strasbourg.
        respondents: The respondent States, by their usual names.
        formation: "Committee", "Chamber", "Grand Chamber" or "Plenary".
        violated: The articles that Strasbourg found violated.
        not_violated: Those that it found not violated.
        opinions: The headings of the separate opinions.
        fingerprint: The same for copies of one judgment.
        duplicate_of: The id of an earlier copy in the same run.
        unread: The paths of the values that the judgment has, and that could not be read.
        spans: The place of each value, by its path, such as "date" or "defendants.0.fine".

    Example:
        >>> Extraction(id=1, awards=(Award(amount=500, currency="EUR"),)).to_dict()["awards"]
        [{'amount': 500, 'currency': 'EUR', 'head': None}]
    """

    id: RowId = ""
    case_type: str | None = None
    title: str | None = None
    court: str | None = None
    number: str | None = None
    date: str | None = None
    instance: str | None = None
    cause: str | None = None
    outcome: str | None = None
    articles: tuple[str, ...] = ()
    parties: tuple[Party, ...] = ()
    defendants: tuple[Defendant, ...] = ()
    awards: tuple[Award, ...] = ()
    fees: tuple[Award, ...] = ()
    applications: tuple[str, ...] = ()
    respondents: tuple[str, ...] = ()
    formation: str | None = None
    violated: tuple[str, ...] = ()
    not_violated: tuple[str, ...] = ()
    opinions: tuple[str, ...] = ()
    fingerprint: str = ""
    duplicate_of: RowId | None = None
    unread: tuple[str, ...] = ()
    spans: dict[str, Passage] = field(default_factory=dict, repr=False)

    @classmethod
    def from_dict(cls, row: dict[str, Any]) -> Self:
        """The inverse of `to_dict`.

        Args:
            row: A row of `subsumo extract`.

        Example:
            >>> Extraction.from_dict({"id": 1, "parties": [{"name": "甲某", "role": "原告"}]}).parties
            (Party(name='甲某', role='原告'),)
        """
        values: dict[str, Any] = with_tuples(row) | {
            "spans": {path: Passage(**span) for path, span in row.get("spans", {}).items()}
        }
        for name, record in LISTS.items():
            values[name] = tuple(record(**with_tuples(item)) for item in row.get(name, ()))
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        """The row of `subsumo extract`, with lists as JSON has them.

        Example:
            >>> Extraction(articles=("264",)).to_dict()["articles"]
            ['264']
        """
        return {own.name: _plain(getattr(self, own.name)) for own in fields(self)}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, Record | dict):
        return {name: _plain(item) for name, item in (value if isinstance(value, dict) else vars(value)).items()}
    return value
