"""The court, title, number, date and instance of a PRC judgment."""

import re
from datetime import date

from subsumo.courts.found import Found
from subsumo.courts.prc.excerpt import Excerpt
from subsumo.courts.prc.normalisation import number
from subsumo.courts.prc.sections import DATE, Outline

_COURT = re.compile(r"[\u4e00-\u9fff×Xx]{2,30}法院\Z")
_ANY_DATE = re.compile(r"[二一\d][^,。审记员]{1,3}年[^,。审记员]{1,8}[月日]|二[〇○O][^,。审记员]{2,9}日")
_END_OF_A_TITLE = re.compile(r".*(?:[判裁调决][决定解]书|案|、|文书网?|稿)")
_INSTANCES = {"再": "retrial", "终": "second", "二": "second", "初": "first", "一": "first"}
_IN_A_NUMBER = re.compile(r"再|终|初")
_IN_A_TITLE = re.compile(r"[再一二](?=审)")
_BY_ROLE = {
    "retrial": re.compile("再审申请人|申请再审人|申诉人"),
    "second": re.compile("上诉人|抗诉机关"),
    "first": re.compile("公诉机关|自诉人|原告|起诉人"),
}
# How far before 法院 its name, and a title above that, may start.
_LONGEST_COURT, _LONGEST_TITLE = 30, 200


def read_metadata(outline: Outline) -> dict[str, Found | None]:
    """The fields "title", "court", "number" and "date"."""
    whole = Excerpt(outline.document, 0, outline.document.text)
    court, date_ = _court(whole, outline), None
    if signature := outline.signature:
        around = signature.start(), signature.end() + 60
        if signed := DATE.search(whole.text, *around) or _ANY_DATE.search(whole.text, *around):
            date_ = whole.found(_iso_date(signed) if signed.re is DATE else None, *signed.span())
    return {
        "title": _title(outline, court),
        "court": court,
        "number": outline.number and whole.found(outline.number[0], *outline.number.span()),
        "date": date_,
    }


def read_instance(outline: Outline) -> Found | None:
    """ "first", "second" or "retrial": by the case number, the title or what the first party is called."""
    whole = Excerpt(outline.document, 0, outline.document.text)
    mark = outline.number and _IN_A_NUMBER.search(whole.text, *outline.number.span())
    if mark := mark or _IN_A_TITLE.search(whole.text, 0, outline.heading_end):
        return whole.found(_INSTANCES[mark[0]], *mark.span())
    roles = (
        (name, role.search(whole.text, 0, outline.narrative or outline.reasoning)) for name, role in _BY_ROLE.items()
    )
    return next((whole.found(name, *role.span()) for name, role in roles if role), None)


def _court(whole: Excerpt, outline: Outline) -> Found | None:
    """The last court that the heading names at the end of a line, or before the kind of document."""
    if outline.heading and outline.heading is outline.title:
        end = outline.heading.start() + len("法院")
    else:
        ends = (named.end() for named in re.finditer("法院", whole.text[: outline.heading_end]))
        kind = outline.title.start() if outline.title else 0
        end = max((at for at in ends if at == kind or whole.text[at] == "、" or whole.follows_a_gap(at)), default=0)
    start = max(end - _LONGEST_COURT, 0)
    if title := _END_OF_A_TITLE.match(whole.text, start, end):
        start = title.end()
    if not (name := _COURT.search(whole.text, start, end)):
        return None
    # The name has a line to itself, though its characters may be spaced out.
    gaps = [at for at in range(name.start() + 1, end - len("某人民法院")) if whole.follows_a_gap(at)]
    first = (
        gaps[-1]
        if 0 < len(gaps) < 3 and not whole.text.endswith(("省", "区", "市", "州"), 0, gaps[-1])
        else name.start()
    )
    first += len("中华人民共和国") * (whole.text.startswith("中华人民共和国", first) and "最高" not in name[0])
    return whole.found(whole.text[first:end], first, end)


def _title(outline: Outline, court: Found | None) -> Found | None:
    """The line above the court's name, or where that is missing, the one that says what kind of document it is."""
    original = outline.document.original
    if not (court or outline.title):
        return None
    end = court.start if court else outline.document.span(*outline.title.span())[1] if outline.title else 0
    before = original[max(end - _LONGEST_TITLE, 0) : end].rstrip()
    line = (before.splitlines() or [""])[-1].strip()
    if not line.endswith(("书", "案", "書")) or len(line) <= len("刑事附带民事判决书"):
        return None
    end = max(end - _LONGEST_TITLE, 0) + len(before)
    return Found(line, end - len(line), end)


def _iso_date(written: re.Match[str]) -> str | None:
    year = "".join(
        str(max("〇一二三四五六七八九".find(digit), 0)) if not digit.isdigit() else digit for digit in written[1]
    )
    try:
        return date(int(year), number(written[2].replace("元", "一")) or 0, number(written[3]) or 0).isoformat()
    except ValueError:
        return None
