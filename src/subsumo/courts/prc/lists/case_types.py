"""What kind of PRC case a set of articles belongs to."""

from collections.abc import Collection
from functools import cache

from subsumo.courts.prc.laws import CIVIL_CODE
from subsumo.courts.prc.lists.charges import official_charges
from subsumo.courts.prc.lists.successors import succession

_LAST_CRIMINAL_ARTICLE = 452


def case_type_of(articles: Collection[str]) -> str:
    """The type is "criminal" with an offence, even beside the civil articles of an attached action. It may be "".

    Example:
        >>> case_type_of(["264", "民法典:1165"]), case_type_of(["合同法:107"]), case_type_of(["1", "2"])
        ('criminal', 'civil', '')
    """
    numbers = (int(id_) for id_ in articles if id_.isdecimal() and len(id_) < 10)
    # Bare numbers past the Criminal Law's last are of another law, and then so are the others.
    if not _offences().isdisjoint(articles) and max(numbers, default=0) <= _LAST_CRIMINAL_ARTICLE:
        return "criminal"
    return "civil" if any(id_.startswith(f"{CIVIL_CODE}:") or succession(id_) for id_ in articles) else ""


@cache
def _offences() -> frozenset[str]:
    return frozenset(charge.article for charge in official_charges().values())
