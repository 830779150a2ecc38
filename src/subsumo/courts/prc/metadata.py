"""The court, title, number and date of a PRC judgment."""

import re
from datetime import date
from typing import Any

from subsumo.courts.prc.normalisation import number
from subsumo.courts.prc.sections import CASE_NUMBER, DATE, Outline

_COURT = re.compile(r"[\u4e00-\u9fff]{2,30}法院")


def read_metadata(outline: Outline) -> dict[str, Any]:
    """Those that were found, by their names in `Judgment`."""
    document, heading, signature = outline.document, outline.heading, outline.signature
    text, details = document.text, {}
    if heading:
        before = document.original[
            max(document.offset(heading.start()) - 200, 0) : document.offset(heading.start() + 1) + 1
        ]
        *earlier, last = before.split() if _COURT.fullmatch(before.split()[-1]) else [*before.splitlines()]
        if court := _COURT.fullmatch(re.split("[书案、]", "".join(last.split()))[-1]):
            details["court"] = court[0]
        if earlier and earlier[-1].endswith(("书", "案")):
            details["title"] = earlier[-1].strip()
    at = heading.end() if heading else 0
    if number_ := CASE_NUMBER.search(text, at, at + 60):
        details["number"] = number_[0]
    if signature and (signed := DATE.search(text, signature.start(), signature.end() + 40)):
        details["date"] = _iso_date(signed)
    return details


def _iso_date(written: re.Match[str]) -> str:
    year = "".join(
        str(max("〇一二三四五六七八九".find(digit), 0)) if not digit.isdigit() else digit for digit in written[1]
    )
    try:
        return date(int(year), number(written[2].replace("元", "一")) or 0, number(written[3]) or 0).isoformat()
    except ValueError:
        return ""
