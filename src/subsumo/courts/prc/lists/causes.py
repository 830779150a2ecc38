"""The official causes of civil action (案由), which `causes.tsv` lists in four levels."""

import re
from functools import cache

from subsumo.formats.packaged import packaged_rows


@cache
def official_causes() -> tuple[str, ...]:
    """Their names, in the table's order."""
    return tuple(dict.fromkeys(name for _, name in packaged_rows(__package__, "causes.tsv")))


def cause_in(title: str) -> str | None:
    """The first cause that a title or a heading names.

    Example:
        >>> cause_in("甲某与乙某房屋买卖合同纠纷一审民事判决书")
        '房屋买卖合同纠纷'
    """
    return found[0] if (found := _any_cause().search(title)) else None


@cache
def _any_cause() -> re.Pattern[str]:
    names = sorted((name for name in official_causes() if name.endswith("纠纷")), key=len, reverse=True)
    return re.compile("|".join(map(re.escape, names)))
